package codebook

import (
	"math"
	"slices"
)

// Assignment maps a set of samples to the units of a codebook.
type Assignment struct {
	WinnerIndices, RunnerUpIndices []int     // per sample; −1 for none
	Distances                      []float64 // from each sample to its winner; NaN for none
	HitCounts                      []int     // number of samples won, per unit
}

// AssignSamples finds the winner and runner-up of every sample. A nil sample has neither.
func (b *Codebook) AssignSamples(samples [][]float64) Assignment {
	a := Assignment{
		WinnerIndices:   slices.Repeat([]int{-1}, len(samples)),
		RunnerUpIndices: slices.Repeat([]int{-1}, len(samples)),
		Distances:       slices.Repeat([]float64{math.NaN()}, len(samples)),
		HitCounts:       make([]int, b.unitCount),
	}
	searcher := b.cloneForSearch()
	for i, x := range samples {
		if x != nil {
			a.WinnerIndices[i], a.RunnerUpIndices[i] = searcher.FindTwoBestUnits(x)
		}
		if winner := a.WinnerIndices[i]; winner >= 0 {
			a.Distances[i] = b.ComputeDistance(winner, x)
			a.HitCounts[winner]++
		}
	}
	return a
}

// FindWinners returns the winner of each sample; −1 for a nil one.
func (b *Codebook) FindWinners(samples [][]float64) []int {
	winners := make([]int, len(samples))
	searcher := b.cloneForSearch()
	for i, x := range samples {
		winners[i] = -1
		if x != nil {
			winners[i] = searcher.FindWinner(x)
		}
	}
	return winners
}

// ComputeMean averages getValue over the samples that have a winner. It returns NaN if none has.
func (a Assignment) ComputeMean(getValue func(sampleIndex int) float64) float64 {
	sum, count := 0.0, 0.0
	for i, winner := range a.WinnerIndices {
		if winner >= 0 {
			sum, count = sum+getValue(i), count+1
		}
	}
	return sum / count
}

// ComputeQuantizationError returns the mean distance from a sample to its winner.
func (a Assignment) ComputeQuantizationError() float64 {
	return a.ComputeMean(func(i int) float64 { return a.Distances[i] })
}

// ComputeMeanSquaredError returns the mean squared distance from a sample to its winner.
func (a Assignment) ComputeMeanSquaredError() float64 {
	return a.ComputeMean(func(i int) float64 { return a.Distances[i] * a.Distances[i] })
}

// ComputeTopographicError returns the fraction of samples for whose winner and runner-up areAdjacent is false.
func (a Assignment) ComputeTopographicError(areAdjacent func(i, j int) bool) float64 {
	return a.ComputeMean(func(i int) float64 {
		if runnerUp := a.RunnerUpIndices[i]; runnerUp >= 0 && !areAdjacent(a.WinnerIndices[i], runnerUp) {
			return 1
		}
		return 0
	})
}

// FindDeadUnits returns the enabled units that win no sample.
func (b *Codebook) FindDeadUnits(assignment Assignment) []int {
	var deadUnits []int
	for j, hitCount := range assignment.HitCounts {
		if hitCount == 0 && !b.IsDisabled(j) {
			deadUnits = append(deadUnits, j)
		}
	}
	return deadUnits
}

// CountClassVotes returns, for each unit, how many samples of each class it wins. A negative class marks an unlabeled sample, which
// has no vote.
func (a Assignment) CountClassVotes(sampleClasses []int) []map[int]int {
	votes := make([]map[int]int, len(a.HitCounts))
	for i, winner := range a.WinnerIndices {
		if winner < 0 || sampleClasses[i] < 0 {
			continue
		}
		if votes[winner] == nil {
			votes[winner] = map[int]int{}
		}
		votes[winner][sampleClasses[i]]++
	}
	return votes
}

// ComputeUnitLabels returns each unit's majority class among the samples it wins (the lowest in a tie). A unit without votes
// gets the class of its nearest labeled sample, or −1 if there is none.
func (b *Codebook) ComputeUnitLabels(assignment Assignment, samples [][]float64, sampleClasses []int) []int {
	labeledSamples := make([][]float64, len(samples))
	for i, x := range samples {
		if sampleClasses[i] >= 0 {
			labeledSamples[i] = x
		}
	}
	labels := b.FindNearestSamples(labeledSamples)
	for j, votes := range assignment.CountClassVotes(sampleClasses) {
		if labels[j] >= 0 {
			labels[j] = sampleClasses[labels[j]]
		}
		for class, count := range votes {
			if maxCount := votes[labels[j]]; count > maxCount || count == maxCount && class < labels[j] {
				labels[j] = class
			}
		}
	}
	return labels
}

// FindNearestSamples returns, per unit, the index of the sample with the lowest cost, or −1.
func (b *Codebook) FindNearestSamples(samples [][]float64) []int {
	sampleIndices, minCosts := make([]int, b.unitCount), make([]float64, b.unitCount)
	for j := range sampleIndices {
		sampleIndices[j], minCosts[j] = -1, math.Inf(1)
	}
	searcher := b.cloneForSearch()
	for i, x := range samples {
		if x == nil {
			continue
		}
		for j, cost := range searcher.ComputeCosts(x) {
			if cost < minCosts[j] {
				sampleIndices[j], minCosts[j] = i, cost
			}
		}
	}
	return sampleIndices
}

// ComputeAccuracy returns the fraction of the labeled samples with a winner whose class equals the label of that winner.
func (a Assignment) ComputeAccuracy(unitLabels, sampleClasses []int) float64 {
	var correctCount, labeledCount float64
	for i, class := range sampleClasses {
		if winner := a.WinnerIndices[i]; winner >= 0 && class >= 0 {
			labeledCount++
			if unitLabels[winner] == class {
				correctCount++
			}
		}
	}
	return correctCount / labeledCount
}
