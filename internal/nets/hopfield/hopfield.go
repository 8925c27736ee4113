// Package hopfield implements the Hopfield network: an associative memory for patterns of ±1 that restores a corrupted pattern by
// energy descent.
package hopfield

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Network is a fully connected set of units. It is immutable: StorePatterns returns a new Network.
type Network struct {
	// scaledWeights holds N·w. The values are integers, so a zero field has no rounding error.
	scaledWeights [][]float64
}

// NewNetwork returns a network of unitCount units with zero weights.
func NewNetwork(unitCount int) Network {
	scaledWeights := make([][]float64, unitCount)
	for j := range scaledWeights {
		scaledWeights[j] = make([]float64, unitCount)
	}
	return Network{scaledWeights}
}

// CountUnits returns N, the number of units.
func (n Network) CountUnits() int { return len(n.scaledWeights) }

// GetWeight returns w_jk.
func (n Network) GetWeight(j, k int) float64 { return n.scaledWeights[j][k] / float64(n.CountUnits()) }

// StorePatterns returns a copy of the network with patterns added: Δw_jk = ξ_j ξ_k / N, and w_jj = 0.
func (n Network) StorePatterns(patterns ...[]float64) Network {
	scaledWeights := make([][]float64, n.CountUnits())
	for j := range scaledWeights {
		scaledWeights[j] = slices.Clone(n.scaledWeights[j])
		for _, pattern := range patterns {
			floats.AddScaled(scaledWeights[j], pattern[j], pattern)
		}
		scaledWeights[j][j] = 0
	}
	return Network{scaledWeights}
}

// ComputeField returns the local field of unit j in state: Σ_k w_jk s_k.
func (n Network) ComputeField(j int, state []float64) float64 {
	return floats.Dot(n.scaledWeights[j], state) / float64(n.CountUnits())
}

// ComputeEnergy returns −½ ΣΣ w_jk s_j s_k.
func (n Network) ComputeEnergy(state []float64) float64 {
	sum := 0.0
	for j, s := range state {
		sum -= s * floats.Dot(n.scaledWeights[j], state)
	}
	return sum / float64(2*n.CountUnits())
}

// IsStable reports whether state is a fixed point of the update rule.
func (n Network) IsStable(state []float64) bool {
	for j, s := range state {
		if s*n.ComputeField(j, state) < 0 {
			return false
		}
	}
	return true
}

// RecallState returns the stable state that probe converges to. It updates the units one at a time, s_j ← sign(Σ_k w_jk s_k),
// in a new random order each sweep, until a sweep changes nothing. A unit whose field is 0 keeps its state.
// It fills trace unless that is nil.
func (n Network) RecallState(probe []float64, random *rand.Rand, trace *RecallTrace) []float64 {
	state := slices.Clone(probe)
	var flips []Flip
	for sweepNumber, hasChanged := 1, true; hasChanged; sweepNumber++ {
		hasChanged = false
		for _, j := range random.Perm(n.CountUnits()) {
			if field := n.ComputeField(j, state); field*state[j] < 0 {
				state[j] = -state[j]
				hasChanged = true
				if trace != nil {
					flips = append(flips, Flip{j, sweepNumber, field})
				}
			}
		}
	}
	if trace != nil {
		*trace = RecallTrace{Network: n, Probe: probe, FinalState: state, Flips: flips}
	}
	return state
}

// CorruptPattern returns a copy of pattern with min(flipCount, len(pattern)) distinct random units inverted.
func CorruptPattern(pattern []float64, flipCount int, random *rand.Rand) []float64 {
	probe := slices.Clone(pattern)
	for _, j := range random.Perm(len(probe))[:min(flipCount, len(probe))] {
		probe[j] = -probe[j]
	}
	return probe
}

// ComputeHammingDistance returns the number of units in which the ±1 patterns a and b differ.
func ComputeHammingDistance(a, b []float64) int { return (len(a) - int(floats.Dot(a, b))) / 2 }

// FindNearestPattern returns the index of the first of patterns with the smallest Hamming distance from state, or −1 if there is none.
func FindNearestPattern(patterns [][]float64, state []float64) int {
	nearestIndex, minDistance := -1, math.MaxInt
	for i, pattern := range patterns {
		if distance := ComputeHammingDistance(state, pattern); distance < minDistance {
			nearestIndex, minDistance = i, distance
		}
	}
	return nearestIndex
}
