// Package sumtoone is the competitive learning rule in which each unit's weights sum to 1: the winner transfers a fraction of its
// weight to the active inputs.
package sumtoone

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// UpdateWeights moves the winner's weights w toward x/p, where p is the sum of x:
//
//	w += learningRate · (x/p − w)
//
// The update preserves a weight sum of 1. It does nothing if NormalizeSum(x) is nil.
func UpdateWeights(w, x []float64, learningRate float64) {
	for k, fraction := range NormalizeSum(x) {
		w[k] += learningRate * (fraction - w[k])
	}
}

// NormalizeSum returns x divided by its sum, or nil if a value is negative or not finite, or the sum is below 1e-12.
func NormalizeSum(x []float64) []float64 {
	const minSum = 1e-12
	p := floats.Sum(x)
	if !(p >= minSum) || math.IsInf(p, 1) || floats.Min(x) < 0 {
		return nil
	}
	fractions := make([]float64, len(x))
	for k, v := range x {
		fractions[k] = v / p
	}
	return fractions
}

// NewRandomWeights returns unitCount random rows that each sum to 1.
func NewRandomWeights(unitCount, dimension int, random *rand.Rand) [][]float64 {
	weights := make([][]float64, unitCount)
	for j := range weights {
		w := make([]float64, dimension)
		for k := range w {
			w[k] = 1 - random.Float64()
		}
		floats.Scale(1/floats.Sum(w), w)
		weights[j] = w
	}
	return weights
}

// InitializeFromSamples sets each row of weights to a different random sample divided by its sum. Rows beyond len(samples), and
// rows whose sample cannot be normalized, are unchanged.
func InitializeFromSamples(weights, samples [][]float64, random *rand.Rand) {
	for j, sampleIndex := range random.Perm(len(samples))[:min(len(samples), len(weights))] {
		UpdateWeights(weights[j], samples[sampleIndex], 1)
	}
}
