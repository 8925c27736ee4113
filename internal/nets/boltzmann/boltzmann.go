// Package boltzmann implements the Boltzmann machine: stochastic ±1 units whose weights are trained until their free-running
// correlations equal their correlations with the visible units clamped to the data.
package boltzmann

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// MaxUnitCount is the largest unit count for which all states can be enumerated at each step.
const MaxUnitCount = 12

// Matrix holds a number for each pair of units. It is symmetric, with a zero diagonal.
type Matrix [][]float64

func newMatrix(size int) Matrix {
	m := make(Matrix, size)
	for j := range m {
		m[j] = make([]float64, size)
	}
	return m
}

// Machine holds the weights. The visible units come first, then the hidden units, then a bias unit that is fixed at +1.
type Machine struct {
	VisibleCount int
	W            Matrix
}

// NewMachine returns a machine whose weights are uniformly distributed in [−0.5, 0.5).
func NewMachine(visibleCount, hiddenCount int, random *rand.Rand) Machine {
	w := newMatrix(visibleCount + hiddenCount + 1)
	for j := range w {
		for k := range j {
			w[j][k] = random.Float64() - 0.5
			w[k][j] = w[j][k]
		}
	}
	return Machine{visibleCount, w}
}

// CountUnits returns the number of units, excluding the bias unit.
func (m Machine) CountUnits() int { return len(m.W) - 1 }

// Parameters configures one TrainStep.
type Parameters struct {
	LearningRate float64
	Temperature  float64
	// IsSampled selects Gibbs sampling, with ChainCount chains of SweepCount sweeps, instead of enumerating all states.
	IsSampled              bool
	ChainCount, SweepCount int
}

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	Parameters
	Target              Distribution
	PreviousMachine     Machine
	ClampedCorrelations Matrix // ρ⁺
	FreeCorrelations    Matrix // ρ⁻
}

// TrainStep adds Δw_jk = η (ρ⁺_jk − ρ⁻_jk) to the weights, where ρ⁺ are the correlations with the visible units clamped to target
// and ρ⁻ those of the free-running machine. It replaces m.W, so copies of m are unaffected. random is used only if p.IsSampled.
// If trace is not nil, it receives the intermediate values.
func (m *Machine) TrainStep(target Distribution, p Parameters, random *rand.Rand, trace *StepTrace) {
	var clamped, free Matrix
	if p.IsSampled {
		clamped = m.estimateCorrelations(target, p, random)
		free = m.estimateCorrelations(nil, p, random)
	} else {
		clamped, free = m.ComputeExactCorrelations(target, p.Temperature)
	}
	if trace != nil {
		*trace = StepTrace{Parameters: p, Target: target, PreviousMachine: *m, ClampedCorrelations: clamped, FreeCorrelations: free}
	}
	w := newMatrix(len(m.W))
	for j := range w {
		for k := range w {
			w[j][k] = m.W[j][k] + p.LearningRate*(clamped[j][k]-free[j][k])
		}
	}
	m.W = w
}

// ComputeExactCorrelations returns ρ⁺ and ρ⁻ by enumerating all states.
func (m Machine) ComputeExactCorrelations(target Distribution, temperature float64) (clamped, free Matrix) {
	clamped = m.ComputeClampedDistribution(target, temperature).ComputeCorrelations()
	free = m.ComputeFreeDistribution(temperature).ComputeCorrelations()
	return clamped, free
}

// FindMaxDifferencePair returns the units j < k with the largest |clamped[j][k] − free[j][k]|.
func FindMaxDifferencePair(clamped, free Matrix) (j, k int) {
	j, k = 0, 1
	for a := range clamped {
		for b := a + 1; b < len(clamped); b++ {
			if math.Abs(clamped[a][b]-free[a][b]) > math.Abs(clamped[j][k]-free[j][k]) {
				j, k = a, b
			}
		}
	}
	return j, k
}

// DecodeState returns ±1 for each unit, including the bias unit. Unit j is +1 if bit j of state is set.
func (m Machine) DecodeState(state int) []float64 {
	spins := slices.Repeat([]float64{1}, len(m.W))
	for j := range m.CountUnits() {
		spins[j] = float64(state>>j&1*2 - 1)
	}
	return spins
}

// EncodeState is the inverse of DecodeState.
func EncodeState(spins []float64) (state int) {
	for j, s := range spins {
		if s > 0 {
			state |= 1 << j
		}
	}
	return state
}

// ComputeLocalField returns Σ_k w_jk s_k for unit j, with s = spins.
func (m Machine) ComputeLocalField(j int, spins []float64) float64 { return floats.Dot(m.W[j], spins) }

// ComputeActivationProbability returns the probability that a unit with the given local field updates to +1.
func ComputeActivationProbability(field, temperature float64) float64 {
	return 1 / (1 + math.Exp(-2*field/temperature))
}

// estimateCorrelations runs p.ChainCount Gibbs chains from random states, for p.SweepCount sweeps each, and returns the correlations
// of their final states. If target is not nil, each chain's visible units are clamped to a stratified sample of target.
func (m Machine) estimateCorrelations(target Distribution, p Parameters, random *rand.Rand) Matrix {
	stateFrequencies := make(Distribution, 1<<m.CountUnits())
	for chain := range p.ChainCount {
		state, clampedCount := random.IntN(len(stateFrequencies)), 0
		if target != nil {
			clampedCount = m.VisibleCount
			pattern := target.FindQuantile((float64(chain) + random.Float64()) / float64(p.ChainCount))
			state = state>>clampedCount<<clampedCount | pattern
		}
		spins := m.DecodeState(state)
		for range p.SweepCount {
			for j := clampedCount; j < m.CountUnits(); j++ {
				isActive := random.Float64() < ComputeActivationProbability(m.ComputeLocalField(j, spins), p.Temperature)
				spins[j] = -1
				if isActive {
					spins[j] = 1
				}
			}
		}
		stateFrequencies[EncodeState(spins[:m.CountUnits()])] += 1 / float64(p.ChainCount)
	}
	return stateFrequencies.ComputeCorrelations()
}
