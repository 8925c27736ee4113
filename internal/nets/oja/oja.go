// Package oja finds principal components by Hebbian learning, one sample at a
// time and without a covariance matrix. Samples must be centered on their mean.
package oja

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Network is a layer of linear units, with one weight vector per output.
type Network [][]float64

// Rule selects the weight update.
type Rule uint8

const (
	// RuleOja is Δwᵢ = η yᵢ (x − y₁w₁ − … − yᵢwᵢ): Oja's rule for one output, and Sanger's rule for several.
	RuleOja Rule = iota
	// RuleHebb is Δwᵢ = η yᵢ x. The weights rotate toward the first component, and their norm is unbounded.
	RuleHebb
)

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	X, Y            []float64
	LearningRate    float64
	PreviousWeights Network
	Residuals       [][]float64 // Residuals[i] = x − y₁w₁ − … − yᵢwᵢ; nil for RuleHebb
}

// ComputeHebbianWeights returns PreviousWeights updated by the Hebbian term η yᵢ x alone.
func (t *StepTrace) ComputeHebbianWeights() Network {
	weights := t.PreviousWeights.Clone()
	weights.applyHebbRule(t.X, t.Y, t.LearningRate)
	return weights
}

// TrainStep updates n in place from the sample x, with η = learningRate. If trace is not nil, it receives the intermediate values.
func (n Network) TrainStep(x []float64, rule Rule, learningRate float64, trace *StepTrace) {
	y := n.ComputeOutputs(x)
	if trace != nil {
		*trace = StepTrace{X: x, Y: y, LearningRate: learningRate, PreviousWeights: n.Clone()}
	}
	if rule == RuleHebb {
		n.applyHebbRule(x, y, learningRate)
		return
	}
	residual := slices.Clone(x)
	for i, w := range n {
		floats.AddScaled(residual, -y[i], w)
		floats.AddScaled(w, learningRate*y[i], residual)
		if trace != nil {
			trace.Residuals = append(trace.Residuals, slices.Clone(residual))
		}
	}
}

// ComputeOutputs returns the outputs yᵢ = wᵢ · x.
func (n Network) ComputeOutputs(x []float64) []float64 {
	y := make([]float64, len(n))
	for i, w := range n {
		y[i] = floats.Dot(w, x)
	}
	return y
}

func (n Network) applyHebbRule(x, y []float64, learningRate float64) {
	for i, w := range n {
		floats.AddScaled(w, learningRate*y[i], x)
	}
}

// ReconstructInput returns Σ yᵢwᵢ for the outputs y of x.
func (n Network) ReconstructInput(x []float64) []float64 {
	reconstruction := make([]float64, len(x))
	for i, y := range n.ComputeOutputs(x) {
		floats.AddScaled(reconstruction, y, n[i])
	}
	return reconstruction
}

// Clone returns a deep copy.
func (n Network) Clone() Network {
	clone := make(Network, len(n))
	for i, w := range n {
		clone[i] = slices.Clone(w)
	}
	return clone
}
