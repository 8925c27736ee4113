// Package pnn is the probabilistic neural network. Training stores each sample as a pattern unit, and the prediction is the
// class with the highest Parzen density estimate, weighted by its prior:
//
//	score_c ∝ prior_c / n_c · Σ exp(−‖x − x_i‖² / 2σ²)   over the n_c samples of class c
package pnn

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/vec"
)

// Network holds the pattern units. Its methods do not modify it.
type Network struct {
	Patterns     [][]float64
	ClassIndices []int
	ClassCount   int
	Sigma        float64 // the kernel width; positive
	// HasEqualPriors selects uniform class priors. Otherwise the priors are the class frequencies.
	HasEqualPriors bool
}

// ComputeActivations returns each pattern unit's activation for x, divided by the largest one to avoid underflow.
func (n Network) ComputeActivations(x []float64) []float64 {
	activations, minSquaredDistance := make([]float64, len(n.Patterns)), math.Inf(1)
	for i, pattern := range n.Patterns {
		activations[i] = vec.ComputeSquaredDistance(x, pattern)
		minSquaredDistance = min(minSquaredDistance, activations[i])
	}
	for i, squaredDistance := range activations {
		activations[i] = ComputeFlushedExp((minSquaredDistance - squaredDistance) / (2 * n.Sigma * n.Sigma))
	}
	return activations
}

// ComputeFlushedExp is math.Exp, but returns 0 if exponent is below −700, because arithmetic on subnormal numbers is slow.
func ComputeFlushedExp(exponent float64) float64 {
	if exponent < -700 {
		return 0
	}
	return math.Exp(exponent)
}

// SumByClass returns the sum of activations for each class.
func (n Network) SumByClass(activations []float64) []float64 {
	sums := make([]float64, n.ClassCount)
	for i, activation := range activations {
		sums[n.ClassIndices[i]] += activation
	}
	return sums
}

// ComputeClassWeights returns the factor of each class sum: prior / sample count, up to a common factor.
func (n Network) ComputeClassWeights() []float64 {
	classWeights := make([]float64, n.ClassCount)
	for _, class := range n.ClassIndices {
		classWeights[class]++
	}
	for class, sampleCount := range classWeights {
		classWeights[class] = 1
		if n.HasEqualPriors && sampleCount > 0 {
			classWeights[class] = 1 / sampleCount
		}
	}
	return classWeights
}

// ComputeProbabilities returns the posterior probability of each class for x. Patterns must not be empty.
func (n Network) ComputeProbabilities(x []float64) []float64 {
	return NormalizeClassSums(n.SumByClass(n.ComputeActivations(x)), n.ComputeClassWeights())
}

// NormalizeClassSums converts sums to probabilities in place, weighting them by classWeights.
func NormalizeClassSums(sums, classWeights []float64) []float64 {
	floats.Mul(sums, classWeights)
	floats.Scale(1/floats.Sum(sums), sums)
	return sums
}
