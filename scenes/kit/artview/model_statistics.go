package artview

import (
	"slices"

	"selforg/internal/nets/art"
)

// RunningStatistics accumulates the search outcomes of a run.
type RunningStatistics struct {
	ResetCount        int
	UnclassifiedCount int // inputs with neither a matching category nor a free unit

	matchMeans []runningMean // per category, over the inputs that it has won
}

type runningMean struct{ sum, count float64 }

// RecordSearch adds the outcome of search.
func (s *RunningStatistics) RecordSearch(search art.SearchTrace) {
	s.ResetCount += search.CountResets()
	if search.Winner == art.NoWinner {
		if !search.IsZeroInput {
			s.UnclassifiedCount++
		}
		return
	}
	for len(s.matchMeans) <= search.Winner {
		s.matchMeans = append(s.matchMeans, runningMean{})
	}
	s.matchMeans[search.Winner].sum += search.Trials[len(search.Trials)-1].Match
	s.matchMeans[search.Winner].count++
}

// Clone returns a deep copy.
func (s RunningStatistics) Clone() RunningStatistics {
	s.matchMeans = slices.Clone(s.matchMeans)
	return s
}
