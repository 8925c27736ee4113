// Package som implements Kohonen's self-organizing map. For each input x, the unit c with the nearest weights wins, and
// every unit j is updated according to its lattice distance d from c:
//
//	w_j += η · h(d(j, c)) · (x − w_j)
package som

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
)

// Map is a codebook whose units are arranged on a lattice.
type Map struct {
	Codebook     *codebook.Codebook
	Lattice      Lattice
	Neighborhood Neighborhood

	strengthBuffer []float64
	gaussian       separableGaussian
}

// Parameters are the values that one online step uses.
type Parameters struct {
	Rate, Radius float64 // η and σ
	// Conscience penalizes frequent winners by ConscienceStrength, and is updated by the step. It may be nil.
	Conscience         codebook.Conscience
	ConscienceStrength float64
}

// StepTrace holds the intermediate values of one step.
type StepTrace struct {
	Rate, Radius     float64
	PreviousCodebook *codebook.Codebook

	Input    []float64 // nil in a batch step
	Costs    []float64 // per unit, as Codebook.ComputeCosts defines them
	Winner   int       // −1 for none
	Penalty  float64   // the winner's conscience penalty
	Activity Activity

	BatchWinners []int // per sample of a batch step
}

// CloneWithCodebook returns a map with m's lattice and neighborhood, separate scratch buffers, and the codebook b.
func (m *Map) CloneWithCodebook(b *codebook.Codebook) Map {
	return Map{Codebook: b, Lattice: m.Lattice, Neighborhood: m.Neighborhood}
}

// TrainStep runs one online step on x: competition, cooperation and adaptation. It returns the winner, or −1 without
// an update if x is nil or all units are disabled. trace may be nil.
func (m *Map) TrainStep(x []float64, p Parameters, trace *StepTrace) (winner int) {
	winner, penalty := p.Conscience.SelectWinner(m.Codebook, x, p.ConscienceStrength)
	if trace != nil {
		*trace = StepTrace{Rate: p.Rate, Radius: p.Radius, PreviousCodebook: m.Codebook.Clone(), Input: x, Winner: winner, Penalty: penalty}
	}
	if winner < 0 {
		return -1
	}
	activity := m.ComputeActivity(x, winner, p.Radius)
	if trace != nil {
		trace.Costs = slices.Clone(m.Codebook.ComputeCosts(x))
		trace.Activity = activity.Clone()
	}
	m.UpdateWeights(x, activity, p.Rate)
	return winner
}

// TrainBatch runs one epoch of the batch algorithm: it assigns all samples, then applies UpdateBatch. trace may be nil.
func (m *Map) TrainBatch(samples [][]float64, radius float64, trace *StepTrace) {
	winners := m.Codebook.FindWinners(samples)
	if trace != nil {
		*trace = StepTrace{Radius: radius, PreviousCodebook: m.Codebook.Clone(), Winner: -1, BatchWinners: winners}
	}
	m.UpdateBatch(samples, winners, radius)
}

// Activity holds h for the consecutive units starting at FirstUnit. h is 0 for all other units.
type Activity struct {
	FirstUnit int
	Strengths []float64
}

// GetStrength returns h for unit j.
func (a Activity) GetStrength(j int) float64 {
	if j < a.FirstUnit || j >= a.FirstUnit+len(a.Strengths) {
		return 0
	}
	return a.Strengths[j-a.FirstUnit]
}

// Clone returns a copy that does not share the map's scratch buffer.
func (a Activity) Clone() Activity { return Activity{a.FirstUnit, slices.Clone(a.Strengths)} }

// ComputeActivity returns h for input x: ComputeNeighborhood with bounded inhibition. The result is valid until the next call.
func (m *Map) ComputeActivity(x []float64, winner int, radius float64) Activity {
	activity := m.ComputeNeighborhood(winner, radius)
	if m.Neighborhood.HasInhibition() {
		// Limit each unit's repulsion to the winner's distance from x. Unbounded repulsion makes the weights diverge.
		winnerDistance := m.Codebook.ComputeDistance(winner, x)
		for i, h := range activity.Strengths {
			if h >= 0 {
				continue
			}
			if distance := m.Codebook.ComputeDistance(activity.FirstUnit+i, x); distance > winnerDistance {
				activity.Strengths[i] *= winnerDistance / distance
			}
		}
	}
	return activity
}

// UpdateWeights applies w += rate · h · (x − w). With the dot product metric, x must be normalized, and the weights are
// renormalized.
func (m *Map) UpdateWeights(x []float64, activity Activity, rate float64) {
	if m.Codebook.Metric == codebook.DotProduct {
		m.Codebook.UpdateUnitsNormalized(activity.FirstUnit, activity.Strengths, x, rate)
	} else {
		m.Codebook.UpdateUnits(activity.FirstUnit, activity.Strengths, x, rate)
	}
}

// ComputeNeighborhood returns the kernel values around unit center, with 0 for disabled units. The result is valid until the next
// call.
func (m *Map) ComputeNeighborhood(center int, radius float64) Activity {
	l, n := m.Lattice, m.Neighborhood
	if m.strengthBuffer == nil {
		m.strengthBuffer = make([]float64, l.GetUnitCount())
	}
	centerRow, startRow, endRow := center/l.ColumnCount, 0, l.RowCount
	if rowRadius := int(min(n.computeSupportRadius(radius)/l.GetRowHeight(), float64(l.RowCount))); !l.WrapsRows {
		startRow, endRow = max(0, centerRow-rowRadius), min(l.RowCount, centerRow+rowRadius+1)
	}
	if n.Kernel == Gaussian && n.Shape == Circle {
		m.gaussian.fillRows(m.strengthBuffer, l, center, startRow, endRow, radius)
	} else {
		for j := startRow * l.ColumnCount; j < endRow*l.ColumnCount; j++ {
			m.strengthBuffer[j] = n.EvaluateKernel(l.ComputeDistance(j, center, n.Shape), radius)
		}
	}
	for _, j := range m.Codebook.GetDisabledUnits() {
		m.strengthBuffer[j] = 0
	}
	return Activity{startRow * l.ColumnCount, m.strengthBuffer[startRow*l.ColumnCount : endRow*l.ColumnCount]}
}

// UpdateBatch sets every unit to the mean of samples, each weighted by the kernel around its winner. A unit with total weight 0
// is unchanged. The kernel must be nonnegative.
func (m *Map) UpdateBatch(samples [][]float64, winners []int, radius float64) {
	unitCount, dimension := m.Codebook.GetUnitCount(), m.Codebook.GetDimension()
	sampleSums := make([][]float64, unitCount) // per unit: the sum of its samples, followed by their count
	for i, winner := range winners {
		if winner < 0 {
			continue
		}
		if sampleSums[winner] == nil {
			sampleSums[winner] = make([]float64, dimension+1)
		}
		floats.Add(sampleSums[winner][:dimension], samples[i])
		sampleSums[winner][dimension]++
	}
	weightedSums := make([]float64, (dimension+1)*unitCount)
	for winner, sampleSum := range sampleSums {
		if sampleSum != nil {
			activity := m.ComputeNeighborhood(winner, radius)
			for k, v := range sampleSum {
				floats.AddScaled(weightedSums[k*unitCount+activity.FirstUnit:][:len(activity.Strengths)], v, activity.Strengths)
			}
		}
	}
	for j, totalStrength := range weightedSums[dimension*unitCount:] {
		mean := make([]float64, dimension)
		for k := range mean {
			mean[k] = weightedSums[k*unitCount+j] / totalStrength
		}
		if totalStrength > 0 && m.Codebook.Metric == codebook.DotProduct {
			mean = codebook.NormalizeVector(mean)
		}
		if totalStrength > 0 {
			m.Codebook.SetUnitWeights(j, mean)
		}
	}
}
