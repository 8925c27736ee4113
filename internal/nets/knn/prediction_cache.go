package knn

import (
	"math"
	"slices"

	"selforg/internal/nets/vec"
)

// PredictionCache maintains the predictions of Memory.PredictClass for a fixed set of inputs as samples are stored. It recomputes
// only the predictions that a new sample can change.
type PredictionCache struct {
	Inputs      [][]float64
	Predictions []int

	neighborRadii []float64 // per input, an upper bound on the distance to its neighbors
	sampleCount   int       // the number of stored samples at the last update
	k             int
}

// NewPredictionCache returns a cache for inputs whose predictions are −1, as for an empty Memory.
func NewPredictionCache(inputs [][]float64) *PredictionCache {
	return &PredictionCache{Inputs: inputs, Predictions: slices.Repeat([]int{-1}, len(inputs)), neighborRadii: make([]float64, len(inputs))}
}

// PredictClasses returns PredictClass for each of inputs.
func (m Memory) PredictClasses(inputs [][]float64) []int {
	cache := NewPredictionCache(inputs)
	cache.UpdatePredictions(m)
	return cache.Predictions
}

// Clone returns an independent copy.
func (c *PredictionCache) Clone() *PredictionCache {
	clone := *c
	clone.Predictions, clone.neighborRadii = slices.Clone(c.Predictions), slices.Clone(c.neighborRadii)
	return &clone
}

// UpdatePredictions updates the predictions for m and reports whether m changed. m may differ from the previous argument only in
// K and in samples appended or removed at the end.
func (c *PredictionCache) UpdatePredictions(m Memory) bool {
	const maxIncrementalCount = 24 // more new samples would invalidate almost every prediction
	addedCount := len(m.Rows) - c.sampleCount
	if addedCount == 0 && m.K == c.k {
		return false
	}
	needsFullUpdate := addedCount < 0 || addedCount > maxIncrementalCount || m.K != c.k || c.sampleCount < m.K
	var staleIndices []int
	for i := range c.Inputs {
		if needsFullUpdate || c.isInvalidated(i, m) {
			staleIndices = append(staleIndices, i)
		}
	}
	c.sampleCount, c.k = len(m.Rows), m.K
	if len(staleIndices) > 0 {
		candidates := make([]Neighbor, len(m.Rows))
		for i := range candidates {
			candidates[i].Index = i
		}
		s := groupSearch{PredictionCache: c, memory: m, stack: candidates}
		s.classifyGroup(staleIndices, partialVote{votes: make([]int, m.ClassCount), remainingCount: min(m.K, len(m.Rows))}, candidates)
	}
	return true
}

// isInvalidated reports whether a new sample can change prediction i. A sample of the predicted class cannot.
func (c *PredictionCache) isInvalidated(i int, m Memory) bool {
	for j := c.sampleCount; j < len(m.Rows); j++ {
		if m.ClassIndices[j] != c.Predictions[i] &&
			vec.ComputeSquaredDistance(c.Inputs[i], m.Rows[j]) <= c.neighborRadii[i]*c.neighborRadii[i] {
			return true
		}
	}
	return false
}

// groupSearch classifies groups of nearby inputs together, since they have most neighbors in common.
type groupSearch struct {
	*PredictionCache
	memory        Memory
	stack, buffer []Neighbor
}

// partialVote holds the votes of the samples that are neighbors of every input in a group.
type partialVote struct {
	votes          []int
	remainingCount int     // the number of neighbors not yet determined
	maxDistance    float64 // an upper bound on the distance from any input of the group to the counted samples
}

// classifyGroup classifies the inputs indexed by group, whose undetermined neighbors are all in candidates. It bisects the group
// if the predictions can differ.
func (s *groupSearch) classifyGroup(group []int, vote partialVote, candidates []Neighbor) {
	if vote.remainingCount == 0 {
		s.setPredictions(group, -1, 0)
		return
	}
	center, radius, splitAxis := s.computeBoundingBall(group)
	for i, candidate := range candidates {
		candidates[i].Distance = computeDistance(center, s.memory.Rows[candidate.Index])
	}
	s.buffer = selectNearest(s.buffer, candidates, vote.remainingCount)
	kthDistance := s.buffer[vote.remainingCount-1].Distance
	tolerance := radius + 1e-9*(radius+kthDistance) // includes rounding error
	neighborRadius, stackSize := max(vote.maxDistance, kthDistance+tolerance), len(s.stack)
	vote.votes = slices.Clone(vote.votes)
	if radius == 0 {
		for _, neighbor := range s.buffer {
			vote.votes[s.memory.ClassIndices[neighbor.Index]]++
		}
		s.setPredictions(group, FindMajorityClass(vote.votes), neighborRadius)
		return
	}
	// By the triangle inequality, each distance from an input differs from the distance from center by at most radius.
	for _, candidate := range candidates {
		if candidate.Distance < kthDistance-2*tolerance {
			vote.votes[s.memory.ClassIndices[candidate.Index]]++
			vote.remainingCount--
			vote.maxDistance = max(vote.maxDistance, candidate.Distance+tolerance)
		} else if candidate.Distance <= kthDistance+2*tolerance {
			s.stack = append(s.stack, candidate)
		}
	}
	undecided := s.stack[stackSize:]
	if class, isCertain := vote.findCertainWinner(s.memory.CountVotes(undecided), len(undecided)); isCertain {
		s.setPredictions(group, class, neighborRadius)
	} else {
		splitIndex := s.partitionGroup(group, splitAxis, center[splitAxis])
		s.classifyGroup(group[:splitIndex], vote, undecided)
		s.classifyGroup(group[splitIndex:], vote, undecided)
	}
	s.stack = s.stack[:stackSize]
}

// findCertainWinner returns the class that wins for every choice of the remaining neighbors, if there is one. counts holds the
// number of candidates per class.
func (v partialVote) findCertainWinner(counts []int, candidateCount int) (winner int, isCertain bool) {
	computeMinVotes := func(class int) int { return v.votes[class] + max(0, v.remainingCount-(candidateCount-counts[class])) }
	for class := range counts {
		if computeMinVotes(class) > computeMinVotes(winner) {
			winner = class
		}
	}
	for class, count := range counts {
		if class != winner && v.votes[class]+min(v.remainingCount, count) >= computeMinVotes(winner) {
			return -1, false
		}
	}
	return winner, true
}

func (s *groupSearch) setPredictions(group []int, class int, neighborRadius float64) {
	for _, i := range group {
		s.Predictions[i], s.neighborRadii[i] = class, neighborRadius
	}
}

// computeBoundingBall returns a ball that contains the inputs indexed by group, and the axis of their largest extent. On that
// axis, center exceeds the minimum unless all inputs are equal.
func (s *groupSearch) computeBoundingBall(group []int) (center []float64, radius float64, splitAxis int) {
	center = make([]float64, len(s.Inputs[0]))
	maxExtent := 0.0
	for k := range center {
		lo, hi := math.Inf(1), math.Inf(-1)
		for _, i := range group {
			v := s.Inputs[i][k]
			if v < lo {
				lo = v
			}
			if v > hi {
				hi = v
			}
		}
		center[k] = (lo + hi) / 2
		if center[k] == lo {
			center[k] = hi
		}
		radius = math.Hypot(radius, max(center[k]-lo, hi-center[k]))
		if hi-lo > maxExtent {
			splitAxis, maxExtent = k, hi-lo
		}
	}
	return center, radius, splitAxis
}

// partitionGroup moves the indices of the inputs whose component k is below pivot to the front of group, and returns their count.
func (s *groupSearch) partitionGroup(group []int, k int, pivot float64) (lowerCount int) {
	for groupIndex, i := range group {
		if s.Inputs[i][k] < pivot {
			group[groupIndex], group[lowerCount] = group[lowerCount], i
			lowerCount++
		}
	}
	return lowerCount
}
