// Package knn is the k-nearest-neighbor classifier: every sample is stored, and an input is assigned the majority class of its k
// nearest samples.
package knn

import (
	"math"
	"slices"
	"sort"

	"selforg/internal/nets/vec"
)

// Memory is a k-nearest-neighbor classifier over stored samples. Its methods do not modify it.
type Memory struct {
	Rows         [][]float64
	ClassIndices []int
	ClassCount   int
	K            int // at least 1; while fewer samples are stored, all of them vote
}

// PredictClass returns the majority class among the neighbors of x, or −1 if the memory is empty.
func (m Memory) PredictClass(x []float64) int {
	return FindMajorityClass(m.CountVotes(m.FindNeighbors(x)))
}

// Neighbor is a stored sample and its distance from an input.
type Neighbor struct {
	Index    int
	Distance float64
}

// FindNeighbors returns the K samples nearest to x by ascending distance. Ties go to the lower index.
func (m Memory) FindNeighbors(x []float64) []Neighbor {
	candidates := make([]Neighbor, len(m.Rows))
	for i, row := range m.Rows {
		candidates[i] = Neighbor{i, computeDistance(x, row)}
	}
	return selectNearest(nil, candidates, m.K)
}

// CountVotes returns the number of neighbors in each class.
func (m Memory) CountVotes(neighbors []Neighbor) []int {
	votes := make([]int, m.ClassCount)
	for _, neighbor := range neighbors {
		votes[m.ClassIndices[neighbor.Index]]++
	}
	return votes
}

// FindMajorityClass returns the argmax of votes, the lowest index in a tie, or −1 if all votes are 0.
func FindMajorityClass(votes []int) int {
	if maxVotes := slices.Max(votes); maxVotes > 0 {
		return slices.Index(votes, maxVotes)
	}
	return -1
}

// ComputeCoverHartBound returns the upper bound on the asymptotic 1-NN error for classCount classes. The lower bound is
// bayesError.
func ComputeCoverHartBound(bayesError float64, classCount int) float64 {
	return bayesError * (2 - float64(classCount)*bayesError/float64(classCount-1))
}

// selectNearest returns the k nearest candidates by ascending distance, reusing the capacity of buffer.
func selectNearest(buffer, candidates []Neighbor, k int) []Neighbor {
	neighbors := buffer[:0]
	for _, candidate := range candidates {
		if len(neighbors) == k && candidate.Distance >= neighbors[k-1].Distance {
			continue
		}
		insertionIndex := sort.Search(len(neighbors), func(i int) bool { return neighbors[i].Distance > candidate.Distance })
		neighbors = slices.Insert(neighbors[:min(len(neighbors), k-1)], insertionIndex, candidate)
	}
	return neighbors
}

func computeDistance(a, b []float64) float64 { return math.Sqrt(vec.ComputeSquaredDistance(a, b)) }
