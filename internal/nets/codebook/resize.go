package codebook

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// InsertUnit inserts a unit with weights w at index. The indices of the following units increase by 1.
func (b *Codebook) InsertUnit(index int, w []float64) {
	for k, v := range slices.Backward(w) {
		b.weights = slices.Insert(b.weights, k*b.unitCount+index, v)
	}
	b.shiftUnitIndices(index, 1)
}

// RemoveUnit removes unit j, which must not be the only one. The indices of the following units decrease by 1.
func (b *Codebook) RemoveUnit(j int) {
	if b.IsDisabled(j) {
		b.ToggleDisabled(j)
	}
	for k := b.dimension - 1; k >= 0; k-- {
		b.weights = slices.Delete(b.weights, k*b.unitCount+j, k*b.unitCount+j+1)
	}
	b.shiftUnitIndices(j, -1)
}

func (b *Codebook) shiftUnitIndices(firstUnit, delta int) {
	b.unitCount, b.costBuffer, b.disabledUnits = b.unitCount+delta, nil, slices.Clone(b.disabledUnits)
	for i, j := range b.disabledUnits {
		if j >= firstUnit {
			b.disabledUnits[i] += delta
		}
	}
}

// ComputeMidpoint returns the point halfway between units i and j.
func (b *Codebook) ComputeMidpoint(i, j int) []float64 {
	w := b.GetUnitWeights(i)
	floats.Add(w, b.GetUnitWeights(j))
	floats.Scale(0.5, w)
	return w
}
