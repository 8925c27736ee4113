package hamming

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// applyInhibition is one round of MAXNET, for all units at once:
//
//	y ← max(0, y − ε · Σ others)
func (n Network) applyInhibition(nextActivities, y []float64) {
	totalActivity := floats.Sum(y)
	for j, activity := range y {
		nextActivities[j] = n.clampActivity(activity - float64(n.Epsilon*(totalActivity-activity)))
	}
}

// HasValidEpsilon reports whether 0 < ε < 1/M, which guarantees that the strongest of M units stays active.
func (n Network) HasValidEpsilon() bool {
	return n.Epsilon > 0 && n.Epsilon < 1/float64(len(n.Weights))
}

// MaxRoundCount is the iteration limit of MAXNET.
const MaxRoundCount = 10_000

// Outcome is the reason why MAXNET terminated.
type Outcome uint8

// The outcomes.
const (
	SingleWinner          Outcome = iota // exactly one unit is active
	Tied                                 // all active units are equal and would never separate; the lowest index wins
	NoWinner                             // no unit is active
	IterationLimitReached                // several units are active after MaxRoundCount rounds; the largest activity wins
)

// MaxnetResult is the final state of one MAXNET run.
type MaxnetResult struct {
	Outcome    Outcome
	Winner     int // unit index, or −1 for NoWinner
	RoundCount int
}

// RunMaxnet iterates lateral inhibition from the initial activities in scores, which it does not modify.
func (n Network) RunMaxnet(scores []float64) MaxnetResult {
	return n.iterateMaxnet(scores, func(int, []float64, []float64, bool) {})
}

// roundVisitor receives each MAXNET round. The slices are valid only during the call.
type roundVisitor func(round int, previousActivities, activities []float64, isLastRound bool)

func (n Network) iterateMaxnet(scores []float64, visitRound roundVisitor) MaxnetResult {
	previousActivities, y := slices.Clone(scores), slices.Clone(scores)
	for round := 0; ; round++ {
		outcome, winner := classifyActivities(y)
		isLastRound := outcome != IterationLimitReached || round == MaxRoundCount
		visitRound(round, previousActivities, y, isLastRound)
		if isLastRound {
			return MaxnetResult{outcome, winner, round}
		}
		previousActivities, y = y, previousActivities
		n.applyInhibition(y, previousActivities)
	}
}

// classifyActivities returns the outcome and winner that apply if y is the final activity vector.
func classifyActivities(y []float64) (outcome Outcome, winner int) {
	const relativeTolerance = 1e-12
	firstActiveUnit, strongestUnit, weakestUnit, activeCount := -1, -1, -1, 0
	for j, v := range y {
		if v <= 0 {
			continue
		}
		activeCount++
		switch {
		case activeCount == 1:
			firstActiveUnit, strongestUnit, weakestUnit = j, j, j
		case v > y[strongestUnit]:
			strongestUnit = j
		case v < y[weakestUnit]:
			weakestUnit = j
		}
	}
	switch {
	case activeCount == 0:
		return NoWinner, -1
	case activeCount == 1:
		return SingleWinner, strongestUnit
	case y[strongestUnit]-y[weakestUnit] <= relativeTolerance*y[strongestUnit]:
		return Tied, firstActiveUnit
	}
	return IterationLimitReached, strongestUnit
}

// Round holds the activities before and after one MAXNET iteration. In round 0 both equal the scores.
type Round struct {
	Number                         int
	PreviousActivities, Activities []float64
}

// TraceMaxnet is RunMaxnet with a trace: every round up to the 50th, then geometrically spaced rounds, and the last. The trace
// has fewer than 200 entries.
func (n Network) TraceMaxnet(scores []float64) (MaxnetResult, []Round) {
	var rounds []Round
	nextTracedRound := 0
	result := n.iterateMaxnet(scores, func(round int, previousActivities, activities []float64, isLastRound bool) {
		if round == nextTracedRound || isLastRound {
			rounds = append(rounds, Round{round, slices.Clone(previousActivities), slices.Clone(activities)})
			nextTracedRound += max(1, round/25)
		}
	})
	return result, rounds
}
