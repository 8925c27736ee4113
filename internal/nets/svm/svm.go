// Package svm is the support vector machine with a Gaussian kernel, for two classes y = ±1:
//
//	F(x) = Σ α_i y_i K(x_i, x) + b,   0 ≤ α_i ≤ C,   Σ α_i y_i = 0
//
// Machine is trained by sequential minimal optimization: each step selects the maximal violating pair of samples and optimizes
// their α. Classifier combines machines one-vs-rest for any number of classes.
package svm

import (
	"math"
	"slices"

	"selforg/internal/nets/rbf"
)

// Tolerance is the violation below which a machine has converged.
const Tolerance = 1e-4

// Machine is a binary support vector machine with its training samples. The exported fields are read-only.
type Machine struct {
	Y, Alpha []float64
	C        float64

	kernel    rbf.Network // one basis function per sample
	residuals []float64   // y − F(x) of each sample, excluding b
}

// NewMachine returns a machine whose α are all 0.
func NewMachine(samples [][]float64, y []float64, sigma, c float64) *Machine {
	kernel := rbf.Network{Centers: samples, Sigma: sigma}
	return &Machine{Y: y, Alpha: make([]float64, len(y)), C: c, kernel: kernel, residuals: slices.Clone(y)}
}

// Clone returns an independent copy.
func (m *Machine) Clone() *Machine {
	clone := *m
	clone.Alpha, clone.residuals = slices.Clone(m.Alpha), slices.Clone(m.residuals)
	return &clone
}

// WithHyperparameters returns a machine with sigma and c, warm-started from m's α scaled by c / m.C.
func (m *Machine) WithHyperparameters(sigma, c float64) *Machine {
	machine := NewMachine(m.kernel.Centers, m.Y, sigma, c)
	for i, alpha := range m.Alpha {
		if alpha > 0 {
			machine.setAlpha(i, alpha/m.C*c)
		}
	}
	return machine
}

// Pair is the maximal violating pair: the indices of the samples whose α·y should increase and decrease. An index is −1 if no
// sample is feasible.
type Pair struct {
	UpIndex, DownIndex       int
	UpResidual, DownResidual float64
}

// ComputeViolation returns the pair's violation of the optimality (KKT) conditions, which is 0 at the optimum.
func (p Pair) ComputeViolation() float64 { return max(0, p.UpResidual-p.DownResidual) }

// SelectPair returns the maximal violating pair.
func (m *Machine) SelectPair() Pair {
	const tieTolerance = 1e-12 // an optimized pair has equal residuals, and rounding must not break the tie
	p := Pair{-1, -1, math.Inf(-1), math.Inf(1)}
	for i, residual := range m.residuals {
		if residual > p.UpResidual+tieTolerance && m.computeMaxStep(i, 1) > 0 {
			p.UpIndex, p.UpResidual = i, residual
		}
		if residual < p.DownResidual-tieTolerance && m.computeMaxStep(i, -1) > 0 {
			p.DownIndex, p.DownResidual = i, residual
		}
	}
	return p
}

// PairUpdate holds the intermediate values of OptimizePair.
type PairUpdate struct {
	Kernel        float64 // K between the two samples
	UnclippedStep float64 // the optimal change of α·y without the box constraints
	ClippedStep   float64
}

// OptimizePair optimizes the two α of p with all others fixed. The violation of p must be positive.
func (m *Machine) OptimizePair(p Pair) PairUpdate {
	update := PairUpdate{Kernel: m.kernel.ComputeBasis(p.UpIndex, m.kernel.Centers[p.DownIndex])}
	update.UnclippedStep = p.ComputeViolation() / max(2-2*update.Kernel, 1e-12)
	update.ClippedStep = min(update.UnclippedStep, m.computeMaxStep(p.UpIndex, 1), m.computeMaxStep(p.DownIndex, -1))
	m.applyStep(p.UpIndex, update.ClippedStep)
	m.applyStep(p.DownIndex, -update.ClippedStep)
	return update
}

// computeMaxStep returns how far α·y of sample i can increase (direction +1) or decrease (−1) within 0 ≤ α ≤ C.
func (m *Machine) computeMaxStep(i int, direction float64) float64 {
	if m.Y[i] == direction {
		return m.C - m.Alpha[i]
	}
	return m.Alpha[i]
}

// applyStep adds change to α·y of sample i, and snaps α to 0 or C if it is within rounding error of that bound.
func (m *Machine) applyStep(i int, change float64) {
	alpha := m.Alpha[i] + m.Y[i]*change
	if alpha < 1e-14*m.Alpha[i] {
		alpha = 0
	} else if alpha > (1-1e-14)*m.C {
		alpha = m.C
	}
	m.setAlpha(i, alpha)
}

func (m *Machine) setAlpha(i int, alpha float64) {
	change := (alpha - m.Alpha[i]) * m.Y[i]
	for k, x := range m.kernel.Centers {
		m.residuals[k] -= change * m.kernel.ComputeBasis(i, x)
	}
	m.Alpha[i] = alpha
}

// ComputeBias returns b: the mean residual of the samples with 0 < α < C or, if there are none, the midpoint of its feasible
// interval.
func (m *Machine) ComputeBias() float64 {
	sum, freeCount := 0.0, 0.0
	for i, alpha := range m.Alpha {
		if alpha > 0 && alpha < m.C {
			sum += m.residuals[i]
			freeCount++
		}
	}
	switch p := m.SelectPair(); {
	case freeCount > 0:
		return sum / freeCount
	case p.UpIndex >= 0 && p.DownIndex >= 0:
		return (p.UpResidual + p.DownResidual) / 2
	case len(m.Y) > 0: // all samples have the same class
		return m.Y[0]
	}
	return 0
}

// BuildNetwork returns F as an RBF network with one unit per sample. Only support vectors have nonzero weights.
func (m *Machine) BuildNetwork() rbf.Network {
	net := rbf.NewNetwork(m.kernel.Centers, m.kernel.Sigma)
	for i, alpha := range m.Alpha {
		net.Weights[i] = alpha * m.Y[i]
	}
	net.Weights[len(m.Alpha)] = m.ComputeBias()
	return net
}

// ComputeObjective returns the dual objective Σα − ½ ΣΣ α_i α_j y_i y_j K_ij, which no step decreases.
func (m *Machine) ComputeObjective() float64 {
	sum := 0.0
	for i, alpha := range m.Alpha {
		sum += alpha * (1 + m.Y[i]*m.residuals[i]) / 2
	}
	return sum
}
