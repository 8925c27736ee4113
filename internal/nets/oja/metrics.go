package oja

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/pca"
)

// ComputeWeightNorm returns ‖wᵢ‖.
func (n Network) ComputeWeightNorm(i int) float64 { return floats.Norm(n[i], 2) }

// ComputeAngle returns the angle between wᵢ and components.Axes[i], from 0 to 90 degrees, or NaN if wᵢ is zero or the axis does
// not exist. If the eigenvalue is repeated, it is the angle to the eigenspace.
func (n Network) ComputeAngle(i int, components pca.Components) float64 {
	if i >= len(components.Axes) || n.ComputeWeightNorm(i) == 0 {
		return math.NaN()
	}
	var eigenspace Network
	for k, variance := range components.Variances {
		if math.Abs(variance-components.Variances[i]) <= 1e-9*components.Variances[i] {
			eigenspace = append(eigenspace, components.Axes[k])
		}
	}
	projection := eigenspace.ReconstructInput(n[i])
	return math.Atan2(floats.Distance(n[i], projection, 2), floats.Norm(projection, 2)) * 180 / math.Pi
}

// ComputeOutputVariance returns the mean of yᵢ² over samples, or NaN if there are none.
func (n Network) ComputeOutputVariance(i int, samples [][]float64) float64 {
	return computeMeanSquare(samples, func(x []float64) float64 { return floats.Dot(n[i], x) })
}

// ComputeReconstructionError returns the mean of ‖x − ReconstructInput(x)‖² over samples, or NaN if there are none.
func (n Network) ComputeReconstructionError(samples [][]float64) float64 {
	return computeMeanSquare(samples, func(x []float64) float64 { return floats.Distance(x, n.ReconstructInput(x), 2) })
}

func computeMeanSquare(samples [][]float64, computeValue func(x []float64) float64) float64 {
	sum := 0.0
	for _, x := range samples {
		v := computeValue(x)
		sum += v * v
	}
	return sum / float64(len(samples))
}

// ComputeEquivalentSamples returns one sample per axis, with the same covariance as the data if components is complete. They then
// give the same ComputeOutputVariance and ComputeReconstructionError as the data, at a cost independent of its row count.
func ComputeEquivalentSamples(components pca.Components) [][]float64 {
	samples := Network(components.Axes).Clone()
	for k, sample := range samples {
		floats.Scale(math.Sqrt(components.Variances[k]*float64(len(samples))), sample)
	}
	return samples
}

// NewRotatedVector returns the first axis of components, rotated by degrees toward the second axis or, without one, toward a
// coordinate axis.
func NewRotatedVector(components pca.Components, degrees float64) []float64 {
	vector := make([]float64, len(components.Mean))
	vector[0] = 1
	if len(components.Axes) > 0 {
		vector = slices.Clone(components.Axes[0])
	}
	if len(vector) == 1 {
		return vector
	}
	orthogonalVector := make([]float64, len(vector))
	orthogonalVector[floats.MinIdx(floats.MulTo(make([]float64, len(vector)), vector, vector))] = 1
	if len(components.Axes) > 1 {
		copy(orthogonalVector, components.Axes[1])
	}
	floats.AddScaled(orthogonalVector, -floats.Dot(orthogonalVector, vector), vector)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	floats.Scale(cos, vector)
	floats.AddScaled(vector, sin/floats.Norm(orthogonalVector, 2), orthogonalVector)
	return vector
}
