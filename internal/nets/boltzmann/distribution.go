package boltzmann

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
)

// Distribution holds a probability for each encoded state.
type Distribution []float64

// computeEnergies returns E = −½ ΣΣ w_jk s_j s_k for every state.
func (m Machine) computeEnergies() []float64 {
	energies, spins := make([]float64, 1<<m.CountUnits()), m.DecodeState(0)
	for j, s := range spins {
		energies[0] -= s * m.ComputeLocalField(j, spins) / 2
	}
	// In Gray-code order, consecutive states differ in one unit.
	for i, state := 1, 0; i < len(energies); i++ {
		j := bits.TrailingZeros(uint(i))
		energies[state^1<<j] = energies[state] + 2*spins[j]*m.ComputeLocalField(j, spins)
		state, spins[j] = state^1<<j, -spins[j]
	}
	return energies
}

// assignBoltzmannProbabilities distributes totalProbability over the states firstState, firstState + stride, … in proportion to
// exp(−E/temperature).
func (d Distribution) assignBoltzmannProbabilities(energies []float64, firstState, stride int, temperature, totalProbability float64) {
	minEnergy, partitionSum := math.Inf(1), 0.0
	for state := firstState; state < len(d); state += stride {
		minEnergy = min(minEnergy, energies[state])
	}
	for state := firstState; state < len(d); state += stride {
		d[state] = math.Exp((minEnergy - energies[state]) / temperature)
		partitionSum += d[state]
	}
	for state := firstState; state < len(d); state += stride {
		d[state] *= totalProbability / partitionSum
	}
}

// ComputeFreeDistribution returns the equilibrium distribution with no unit clamped.
func (m Machine) ComputeFreeDistribution(temperature float64) Distribution {
	d := make(Distribution, 1<<m.CountUnits())
	d.assignBoltzmannProbabilities(m.computeEnergies(), 0, 1, temperature, 1)
	return d
}

// ComputeVisibleDistribution returns the marginal of ComputeFreeDistribution over the visible units.
func (m Machine) ComputeVisibleDistribution(temperature float64) Distribution {
	return m.ComputeFreeDistribution(temperature).ComputeMarginal(m.VisibleCount)
}

// ComputeClampedDistribution returns the equilibrium distribution with the visible units clamped to the distribution target.
func (m Machine) ComputeClampedDistribution(target Distribution, temperature float64) Distribution {
	d, energies := make(Distribution, 1<<m.CountUnits()), m.computeEnergies()
	for pattern, probability := range target {
		if probability > 0 {
			d.assignBoltzmannProbabilities(energies, pattern, len(target), temperature, probability)
		}
	}
	return d
}

// ComputeCorrelations returns the mean of s_j s_k for each pair j ≠ k, including the bias unit.
func (d Distribution) ComputeCorrelations() Matrix {
	unitCount := bits.Len(uint(len(d))) - 1
	rho := newMatrix(unitCount + 1)
	for j := range rho {
		for k := range j {
			sum := 0.0
			for state, p := range d {
				state |= 1 << unitCount
				sum += p * float64(1-(state>>j^state>>k)&1*2)
			}
			rho[j][k] = max(-1, min(1, sum)) // the sum can exceed ±1 by rounding
			rho[k][j] = rho[j][k]
		}
	}
	return rho
}

// ComputeMarginal returns the distribution of the first unitCount units.
func (d Distribution) ComputeMarginal(unitCount int) Distribution {
	marginal := make(Distribution, 1<<unitCount)
	for state, p := range d {
		marginal[state%len(marginal)] += p
	}
	return marginal
}

// FindQuantile returns the first state whose cumulative probability exceeds u. For u uniform in [0, 1), the result is a sample of
// d.
func (d Distribution) FindQuantile(u float64) int {
	lastState := 0
	for state, p := range d {
		if p > 0 {
			lastState, u = state, u-p
			if u < 0 {
				break
			}
		}
	}
	return lastState
}

// ComputeSupportProbability returns the probability under d of the states with a positive probability in target, or NaN if there
// are none.
func (d Distribution) ComputeSupportProbability(target Distribution) float64 {
	return sumOverSupport(target, func(state int) float64 { return d[state] })
}

// ComputeKLDivergence returns Σ p ln(p/q) with p = target and q = d, or NaN if target is all zero. The learning rule is gradient
// descent on it.
func (d Distribution) ComputeKLDivergence(target Distribution) float64 {
	const minProbability = 1e-300 // keeps the result finite if d[state] underflows at a low temperature
	return max(0, sumOverSupport(target, func(state int) float64 {
		return target[state] * math.Log(target[state]/max(d[state], minProbability))
	}))
}

func sumOverSupport(target Distribution, computeTerm func(state int) float64) (sum float64) {
	if floats.Max(target) == 0 {
		return math.NaN()
	}
	for state, p := range target {
		if p > 0 {
			sum += computeTerm(state)
		}
	}
	return sum
}
