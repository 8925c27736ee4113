// Package ica implements independent component analysis by the natural-gradient rule and by FastICA.
// Both take whitened samples z and estimate the matrix W that makes the outputs y = Wz independent.
package ica

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Nonlinearity selects the function φ of the natural-gradient rule.
type Nonlinearity uint8

const (
	// NonlinearityCube is φ(y) = y³, for sub-Gaussian sources.
	NonlinearityCube Nonlinearity = iota
	// NonlinearityTanh is φ(y) = tanh y, for super-Gaussian sources.
	NonlinearityTanh
)

// ComputeValue returns φ(y).
func (phi Nonlinearity) ComputeValue(y float64) float64 {
	if phi == NonlinearityCube {
		return y * y * y
	}
	return math.Tanh(y)
}

// StepTrace holds the intermediate values of one step of either method.
type StepTrace struct {
	PreviousWeights Matrix

	// Set by TrainNaturalGradientStep.
	Z, Y         []float64
	Nonlinearity Nonlinearity
	LearningRate float64

	// Set by TrainFastICAStep.
	FixedPointUpdate Matrix // the rows before orthogonalization
	MaxRowChange     float64
}

// TrainNaturalGradientStep adds ΔW = η(I − φ(y)yᵀ)W to w, with y = Wz and η = learningRate.
// If trace is not nil, it receives the intermediate values.
func (w Matrix) TrainNaturalGradientStep(z []float64, phi Nonlinearity, learningRate float64, trace *StepTrace) {
	y := make([]float64, 0, 8) // the constant capacity keeps a small y on the stack
	backProjection := make([]float64, len(w))
	for i, row := range w {
		y = append(y, floats.Dot(row, z))
		floats.AddScaled(backProjection, y[i], row) // yᵀW
	}
	if trace != nil {
		*trace = StepTrace{PreviousWeights: w.Clone(), Z: z, Y: slices.Clone(y), Nonlinearity: phi, LearningRate: learningRate}
	}
	for i, row := range w {
		floats.Scale(1+learningRate, row)
		floats.AddScaled(row, -learningRate*phi.ComputeValue(y[i]), backProjection)
	}
}

// TrainFastICAStep applies one iteration of symmetric FastICA on all samples to the orthogonal matrix w.
// It returns the convergence criterion: the largest 1 − |w·w′| between a row and its previous value.
// If trace is not nil, it receives the intermediate values.
func (w Matrix) TrainFastICAStep(samples [][]float64, trace *StepTrace) (maxRowChange float64) {
	update := w.computeFixedPointUpdate(samples)
	updatedWeights := update.OrthogonalizeRows()
	for i, row := range updatedWeights {
		maxRowChange = max(maxRowChange, 1-math.Abs(floats.Dot(row, w[i])))
	}
	if trace != nil {
		*trace = StepTrace{PreviousWeights: w.Clone(), FixedPointUpdate: update, MaxRowChange: maxRowChange}
	}
	copy(w, updatedWeights)
	return maxRowChange
}

// computeFixedPointUpdate returns mean(z tanh(w·z)) − mean(1 − tanh²(w·z)) w for each row w, with the means taken over samples.
func (w Matrix) computeFixedPointUpdate(samples [][]float64) Matrix {
	update := NewZeroMatrix(len(w))
	for i, row := range w {
		derivativeSum := 0.0
		for _, z := range samples {
			g := math.Tanh(floats.Dot(row, z))
			floats.AddScaled(update[i], g, z)
			derivativeSum += 1 - g*g
		}
		floats.AddScaled(update[i], -derivativeSum, row)
		floats.Scale(1/float64(len(samples)), update[i])
	}
	return update
}

// OperationCounts measures computational cost independently of the machine.
type OperationCounts struct{ Samples, Multiplications, TanhCalls int }

// AddNaturalGradientStep adds the cost of one TrainNaturalGradientStep for n signals.
func (c *OperationCounts) AddNaturalGradientStep(n int, phi Nonlinearity) {
	c.Samples++
	c.Multiplications += 4*n*n + n
	if phi == NonlinearityCube {
		c.Multiplications += 2 * n
	} else {
		c.TanhCalls += n
	}
}

// AddFastICAStep adds the cost of one TrainFastICAStep on sampleCount samples of n signals, excluding the orthogonalization.
func (c *OperationCounts) AddFastICAStep(n, sampleCount int) {
	c.Samples += sampleCount
	c.Multiplications += sampleCount*(2*n*n+n) + 2*n*n
	c.TanhCalls += sampleCount * n
}
