// Package delta implements the delta rule of Widrow and Hoff (LMS) for one linear unit.
package delta

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/pca"
	"selforg/internal/nets/vec"
)

// Sample holds the inputs, followed by the target.
type Sample []float64

// GetInputs returns the inputs, without the constant 1.
func (s Sample) GetInputs() []float64 { return s[:len(s)-1] }

// GetTarget returns the target output.
func (s Sample) GetTarget() float64 { return s[len(s)-1] }

// GetAugmentedInput returns element k of x, which is the constant 1 followed by the inputs.
func (s Sample) GetAugmentedInput(k int) float64 {
	if k == 0 {
		return 1
	}
	return s[k-1]
}

// ComputeSquaredNorm returns ‖x‖². An update on s multiplies the error on s by 1 − η‖x‖².
func (s Sample) ComputeSquaredNorm() float64 { return 1 + floats.Dot(s.GetInputs(), s.GetInputs()) }

// Unit holds the bias, followed by one weight per input.
type Unit []float64

// ComputeOutput returns y = w·x.
func (w Unit) ComputeOutput(s Sample) float64 {
	return w[0] + vec.ComputeDotProduct(w[1:], s.GetInputs())
}

// ComputeError returns the error e = target − y.
func (w Unit) ComputeError(s Sample) float64 { return s.GetTarget() - w.ComputeOutput(s) }

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	Sample          Sample
	Output, Error   float64 // before the update
	LearningRate    float64
	PreviousWeights Unit
}

// TrainStep adds Δw = η e x to w, with η = learningRate. If trace is not nil, it receives the intermediate values.
func (w Unit) TrainStep(s Sample, learningRate float64, trace *StepTrace) {
	y := w.ComputeOutput(s)
	e := s.GetTarget() - y
	if trace != nil {
		*trace = StepTrace{Sample: s, Output: y, Error: e, LearningRate: learningRate, PreviousWeights: slices.Clone(w)}
	}
	for k := range w {
		// The conversion prevents a fused multiply-add, which rounds differently.
		w[k] += float64(learningRate * e * s.GetAugmentedInput(k))
	}
}

// ComputeMaxSquaredNorm returns the largest ‖x‖² in samples, or 1 without samples.
// No step increases the error on its sample while η is at most 2 divided by this value.
func ComputeMaxSquaredNorm(samples [][]float64) float64 {
	maxSquaredNorm := 1.0
	for _, s := range samples {
		maxSquaredNorm = max(maxSquaredNorm, Sample(s).ComputeSquaredNorm())
	}
	return maxSquaredNorm
}

// ComputeMSE returns the mean squared error, or NaN without samples.
func (w Unit) ComputeMSE(samples [][]float64) float64 {
	sum := 0.0
	for _, s := range samples {
		e := w.ComputeError(s)
		sum += e * e
	}
	return sum / float64(len(samples))
}

// FitLeastSquares returns the unit that minimizes the mean squared error on samples, each of which has columnCount values. For
// linearly dependent inputs it returns the input weights of minimum norm.
func FitLeastSquares(samples [][]float64, columnCount int) Unit {
	sampleCount, inputs, meanTarget := float64(len(samples)), make([][]float64, len(samples)), 0.0
	for i, s := range samples {
		inputs[i] = Sample(s).GetInputs()
		meanTarget += Sample(s).GetTarget() / sampleCount
	}
	// The principal component scores are uncorrelated, so each slope is an independent regression.
	w, components := make(Unit, columnCount), pca.ComputeComponents(inputs, columnCount-1, columnCount-1)
	for k, axis := range components.Axes {
		covariance := 0.0
		for i, s := range samples {
			covariance += components.ComputeScore(inputs[i], k) * (Sample(s).GetTarget() - meanTarget) / sampleCount
		}
		floats.AddScaled(w[1:], covariance/components.Variances[k], axis)
	}
	w[0] = meanTarget - floats.Dot(w[1:], components.Mean)
	return w
}
