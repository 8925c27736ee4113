package hopfield

import (
	"math"
	"slices"
)

// Flip is an update in which a unit takes the sign of its field. It lowers the energy by 2·|Field|.
type Flip struct {
	UnitIndex   int
	SweepNumber int // from 1
	Field       float64
}

// RecallTrace holds the intermediate values of one call of RecallState.
type RecallTrace struct {
	Network           Network
	Probe, FinalState []float64
	Flips             []Flip // in order of execution
}

// CountSweeps returns the number of sweeps, including the last, which changes nothing.
func (t *RecallTrace) CountSweeps() int {
	if len(t.Flips) == 0 {
		return 1
	}
	return t.Flips[len(t.Flips)-1].SweepNumber + 1
}

// ComputeStateAfter returns the state after the first flipCount flips.
func (t *RecallTrace) ComputeStateAfter(flipCount int) []float64 {
	state := slices.Clone(t.Probe)
	for _, flip := range t.Flips[:flipCount] {
		state[flip.UnitIndex] *= -1
	}
	return state
}

// ComputeEnergies returns the energy of the probe, followed by the energy after each flip.
func (t *RecallTrace) ComputeEnergies() []float64 {
	energies := []float64{t.Network.ComputeEnergy(t.Probe)}
	for i, flip := range t.Flips {
		energies = append(energies, energies[i]-2*math.Abs(flip.Field))
	}
	return energies
}
