package codebook

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Each initializer returns weights for NewCodebook, one row per unit.

func generateRows(unitCount, dimension int, computeWeight func(j, k int) float64) [][]float64 {
	rows := make([][]float64, unitCount)
	for j := range rows {
		rows[j] = make([]float64, dimension)
		for k := range dimension {
			rows[j][k] = computeWeight(j, k)
		}
	}
	return rows
}

// NewUniformWeights draws every weight uniformly from [minValue, maxValue].
func NewUniformWeights(unitCount, dimension int, minValue, maxValue float64, random *rand.Rand) [][]float64 {
	return generateRows(unitCount, dimension, func(_, _ int) float64 { return minValue + (maxValue-minValue)*random.Float64() })
}

// NewSampledWeights copies random samples: without replacement, unless unitCount exceeds len(samples). samples must not be empty.
func NewSampledWeights(unitCount int, samples [][]float64, random *rand.Rand) [][]float64 {
	sampleIndices := random.Perm(len(samples))
	if unitCount > len(samples) {
		sampleIndices = make([]int, unitCount)
		for j := range sampleIndices {
			sampleIndices[j] = random.IntN(len(samples))
		}
	}
	return generateRows(unitCount, len(samples[0]), func(j, k int) float64 { return samples[sampleIndices[j]][k] })
}

// NewCentroidWeights draws each weight uniformly around mean, within ±5 % of its component's range.
func NewCentroidWeights(unitCount int, mean, minValues, maxValues []float64, random *rand.Rand) [][]float64 {
	return generateRows(unitCount, len(mean), func(_, k int) float64 {
		return mean[k] + 0.1*(random.Float64()-0.5)*(maxValues[k]-minValues[k])
	})
}

// NewIdenticalWeights returns unitCount copies of w.
func NewIdenticalWeights(unitCount int, w []float64) [][]float64 {
	return generateRows(unitCount, len(w), func(_, k int) float64 { return w[k] })
}

// NewDiagonalUnitVector returns the unit vector whose components are all equal.
func NewDiagonalUnitVector(dimension int) []float64 {
	return slices.Repeat([]float64{1 / math.Sqrt(float64(dimension))}, dimension)
}

// ComputeAnnealingFactor returns g = max(0, 1 − 4u), where u is the completed fraction of the run.
func ComputeAnnealingFactor(u float64) float64 { return max(0, 1-4*u) }

// BlendInput returns (1 − g)·x + g·w, which separates units with identical weights w gradually as g decreases.
func BlendInput(x, w []float64, g float64) []float64 {
	return generateRows(1, len(x), func(_, k int) float64 { return (1-g)*x[k] + g*w[k] })[0]
}

// AddUniformNoise returns a copy of x with uniform noise in ±amplitude added to each component.
func AddUniformNoise(x []float64, amplitude float64, random *rand.Rand) []float64 {
	return generateRows(1, len(x), func(_, k int) float64 { return x[k] + amplitude*(2*random.Float64()-1) })[0]
}

// NewCircleWeights returns weights evenly spaced on a circle around center, in the first two components.
func NewCircleWeights(unitCount int, center []float64, radius float64) [][]float64 {
	weights := make([][]float64, unitCount)
	for j := range weights {
		sin, cos := math.Sincos(2 * math.Pi * float64(j) / float64(unitCount))
		weights[j] = slices.Clone(center)
		weights[j][0] += radius * cos
		weights[j][1] += radius * sin
	}
	return weights
}
