// Package codebook implements the prototype layer of competitive networks: weight storage, winner search, updates and
// initialization.
package codebook

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/vec"
)

// Metric selects how the winner for an input is determined.
type Metric uint8

// The metrics.
const (
	Euclidean  Metric = iota // the nearest unit wins
	DotProduct               // the largest w·x wins
)

// Codebook is a set of weight vectors. The searches for a single input (ComputeCosts, FindWinner, FindTwoBestUnits) write
// to an internal buffer and are not safe for concurrent use. The searches over a set of samples do not modify the codebook.
type Codebook struct {
	Metric Metric

	unitCount, dimension int
	weights              []float64 // component-major, so that each kernel loop runs over all units
	disabledUnits        []int     // sorted; copy-on-write
	costBuffer           []float64
}

// NewCodebook returns a codebook with a copy of rows, one row per unit. rows must not be empty.
func NewCodebook(rows [][]float64, metric Metric) *Codebook {
	b := &Codebook{Metric: metric, unitCount: len(rows), dimension: len(rows[0])}
	b.weights = make([]float64, b.unitCount*b.dimension)
	for j, row := range rows {
		b.SetUnitWeights(j, row)
	}
	return b
}

// Clone returns an independent copy.
func (b *Codebook) Clone() *Codebook {
	clone := *b
	clone.weights, clone.costBuffer = slices.Clone(b.weights), nil
	return &clone
}

// cloneForSearch returns a codebook that shares b's weights but not its cost buffer, so that searching it does not modify b.
func (b *Codebook) cloneForSearch() *Codebook {
	clone := *b
	clone.costBuffer = nil
	return &clone
}

// GetUnitCount returns the number of units.
func (b *Codebook) GetUnitCount() int { return b.unitCount }

// GetDimension returns the number of weights of each unit.
func (b *Codebook) GetDimension() int { return b.dimension }

// GetFlatWeights returns all weights in component-major order, without copying.
func (b *Codebook) GetFlatWeights() []float64 { return b.weights }

// GetComponent returns weight k of every unit, without copying.
func (b *Codebook) GetComponent(k int) []float64 { return b.weights[k*b.unitCount : (k+1)*b.unitCount] }

// GetUnitWeights returns a copy of unit j's weights.
func (b *Codebook) GetUnitWeights(j int) []float64 {
	return b.appendUnitWeights(make([]float64, 0, b.dimension), j)
}

func (b *Codebook) appendUnitWeights(destination []float64, j int) []float64 {
	for offset := j; offset < len(b.weights); offset += b.unitCount {
		destination = append(destination, b.weights[offset])
	}
	return destination
}

// GetWeightRows returns a copy of the weights, one row per unit.
func (b *Codebook) GetWeightRows() [][]float64 {
	rows, buffer := make([][]float64, b.unitCount), make([]float64, 0, len(b.weights))
	for j := range rows {
		buffer = b.appendUnitWeights(buffer, j)
		rows[j] = buffer[j*b.dimension : len(buffer) : len(buffer)]
	}
	return rows
}

// SetUnitWeights replaces unit j's weights.
func (b *Codebook) SetUnitWeights(j int, w []float64) {
	for k, v := range w {
		b.weights[k*b.unitCount+j] = v
	}
}

// ToggleDisabled disables unit j, or enables it again. A disabled unit never wins.
func (b *Codebook) ToggleDisabled(j int) {
	index, found := slices.BinarySearch(b.disabledUnits, j)
	if found {
		b.disabledUnits = slices.Delete(slices.Clone(b.disabledUnits), index, index+1)
	} else {
		b.disabledUnits = slices.Insert(slices.Clone(b.disabledUnits), index, j)
	}
}

// GetDisabledUnits returns the indices of the disabled units in ascending order.
func (b *Codebook) GetDisabledUnits() []int { return b.disabledUnits }

// IsDisabled reports whether unit j is disabled.
func (b *Codebook) IsDisabled(j int) bool {
	_, found := slices.BinarySearch(b.disabledUnits, j)
	return found
}

// ComputeCosts returns each unit's cost for x: ‖x − w‖² or −w·x, depending on Metric, and +Inf if disabled. The lowest cost wins.
// The slice is valid until the next search.
func (b *Codebook) ComputeCosts(x []float64) []float64 {
	if b.costBuffer == nil {
		b.costBuffer = make([]float64, b.unitCount)
	}
	clear(b.costBuffer)
	for k, v := range x {
		if b.Metric == DotProduct {
			vec.AddScaled(b.costBuffer, -v, b.GetComponent(k))
		} else {
			vec.AddSquaredDifferences(b.costBuffer, b.GetComponent(k), v)
		}
	}
	for _, j := range b.disabledUnits {
		b.costBuffer[j] = math.Inf(1)
	}
	return b.costBuffer
}

// FindWinner returns the unit with the lowest cost for x (the lowest index in a tie), or −1 if all are disabled.
func (b *Codebook) FindWinner(x []float64) int { return vec.FindMinIndex(b.ComputeCosts(x)) }

// FindTwoBestUnits returns the winner and the runner-up, each −1 if there is none.
func (b *Codebook) FindTwoBestUnits(x []float64) (winner, runnerUp int) {
	costs := b.ComputeCosts(x)
	winner = vec.FindMinIndex(costs)
	if winner < 0 {
		return -1, -1
	}
	costs[winner] = math.Inf(1)
	return winner, vec.FindMinIndex(costs)
}

// ComputeDistance returns ‖x − w‖ for unit j.
func (b *Codebook) ComputeDistance(j int, x []float64) float64 {
	sum := 0.0
	for k, v := range x {
		difference := v - b.weights[k*b.unitCount+j]
		sum += difference * difference
	}
	return math.Sqrt(sum)
}

// UpdateUnit applies w += rate · (x − w) to unit j. A negative rate moves it away from x.
func (b *Codebook) UpdateUnit(j int, x []float64, rate float64) {
	b.UpdateUnits(j, []float64{1}, x, rate)
}

// UpdateUnits applies w += rate · h[i] · (x − w) to unit firstUnit + i, for every i.
func (b *Codebook) UpdateUnits(firstUnit int, h, x []float64, rate float64) {
	for k, v := range slices.Backward(x) { // the winner search left the last components in the CPU cache
		vec.UpdateWeights(b.GetComponent(k)[firstUnit:firstUnit+len(h)], h, rate, v)
	}
}

// minNorm is the norm below which a vector is treated as zero.
const minNorm = 1e-12

// NormalizeVector returns x/‖x‖, or nil if ‖x‖ is below 1e-12.
func NormalizeVector(x []float64) []float64 {
	norm := math.Sqrt(vec.ComputeDotProduct(x, x))
	if norm < minNorm {
		return nil
	}
	return floats.ScaleTo(make([]float64, len(x)), 1/norm, x)
}

// UpdateUnitsNormalized is UpdateUnits followed by normalization of each updated unit. A unit whose updated norm is below 1e-12
// keeps its previous weights.
func (b *Codebook) UpdateUnitsNormalized(firstUnit int, h, x []float64, rate float64) {
	w := make([]float64, 0, b.dimension)
	for i, strength := range h {
		if strength == 0 {
			continue
		}
		w = b.appendUnitWeights(w[:0], firstUnit+i)
		for k := range w {
			w[k] += float64(rate * strength * (x[k] - w[k]))
		}
		if norm := math.Sqrt(vec.ComputeDotProduct(w, w)); norm >= minNorm {
			floats.Scale(1/norm, w)
			b.SetUnitWeights(firstUnit+i, w)
		}
	}
}
