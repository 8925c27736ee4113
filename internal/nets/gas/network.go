// Package gas implements the competitive networks that learn their topology or their size from the data:
//
//   - neural gas and competitive Hebbian learning (Martinetz and Schulten, 1991), in neural_gas.go;
//   - growing neural gas, with and without utility (Fritzke, 1995 and 1997), in growing_gas.go;
//   - growing grid (Fritzke, 1995), in growing_grid.go.
package gas

import (
	"slices"

	"selforg/internal/nets/codebook"
)

// Network is a codebook with a graph over its units.
type Network struct {
	Codebook *codebook.Codebook
	Graph    Graph
	// Errors holds each unit's decayed sum of squared distances from the inputs that it won, and Utilities the amount by
	// which that sum would have been larger without the unit. Only the growing neural gas uses them.
	Errors, Utilities []float64
}

// NewNetwork returns a network on b without edges.
func NewNetwork(b *codebook.Codebook) Network {
	return Network{Codebook: b, Errors: make([]float64, b.GetUnitCount()), Utilities: make([]float64, b.GetUnitCount())}
}

// CloneWithCodebook returns an independent copy of n that uses the codebook b.
func (n *Network) CloneWithCodebook(b *codebook.Codebook) Network {
	return Network{b, slices.Clone(n.Graph), slices.Clone(n.Errors), slices.Clone(n.Utilities)}
}

// StepResult is what every step reports, with or without a trace. Unit indices are those from before the step.
type StepResult struct {
	Winner, RunnerUp int // −1 for none
	Change           UnitChange
}

// StepTrace holds the intermediate values of one step. Unit indices are those from before the step, except in ParentUnits.
type StepTrace struct {
	StepResult
	Input []float64
	Costs []float64 // squared distance per unit; +Inf if disabled
	Rate  float64   // the winner's learning rate

	Ranking   []int     // neural gas: the nearest units, in order
	Strengths []float64 // neural gas and growing grid: the factor on Rate, per unit
	Neighbors []int     // growing neural gas: the units updated at the neighbor rate

	// InitialNetwork is a copy from the start of the step. AdaptedNetwork is a copy from after the weight and edge updates,
	// before any removal or insertion.
	InitialNetwork, AdaptedNetwork Network
	WinCounts                      []float64 // growing grid: at the time of AdaptedNetwork

	HasUtilityRemoval bool         // a unit was removed for low utility
	ParentUnits       [2]int       // q and f, between which units were inserted, by their indices after the step
	ParentWeights     [2][]float64 // growing neural gas: the weights of q and f
	InsertedWeights   []float64    // growing neural gas: their midpoint
}

// recordInitialState resets the trace for a step of n on x. It does nothing if t is nil.
func (t *StepTrace) recordInitialState(n *Network, x []float64, rate float64) {
	if t != nil {
		costs := slices.Clone(n.Codebook.ComputeCosts(x))
		*t = StepTrace{Input: x, Costs: costs, Rate: rate, InitialNetwork: n.CloneWithCodebook(n.Codebook.Clone())}
	}
}

// recordAdaptedState stores a copy of n in AdaptedNetwork. It does nothing if t is nil.
func (t *StepTrace) recordAdaptedState(n *Network) {
	if t != nil {
		t.AdaptedNetwork = n.CloneWithCodebook(n.Codebook.Clone())
	}
}

// recordResult stores result, unless t is nil, and returns it.
func (t *StepTrace) recordResult(result StepResult) StepResult {
	if t != nil {
		t.StepResult = result
	}
	return result
}

// UnitChange lists the units that a step removed and then inserted, each by its index at the time of that operation.
type UnitChange struct {
	RemovedUnits, InsertedUnits []int
	RemovedWeights              [][]float64 // in the order of the units' indices before the step
}

// IsEmpty reports whether no unit was removed or inserted.
func (c UnitChange) IsEmpty() bool { return len(c.RemovedUnits)+len(c.InsertedUnits) == 0 }

// RemapIndex returns the index of unit j after the change, or −1 if it was removed.
func (c UnitChange) RemapIndex(j int) int {
	for _, removedUnit := range c.RemovedUnits {
		j = remapAfterRemoval(j, removedUnit)
	}
	for _, insertedUnit := range c.InsertedUnits {
		if j >= insertedUnit {
			j++
		}
	}
	return j
}

// remapAfterRemoval returns the index of unit j after removedUnit is removed, or −1 if j is removedUnit.
func remapAfterRemoval(j, removedUnit int) int {
	switch {
	case j == removedUnit:
		return -1
	case j > removedUnit:
		return j - 1
	}
	return j
}
