package codebook_test

import (
	"slices"
	"testing"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
)

func TestInsertAndRemovePreserveOtherUnits(t *testing.T) {
	b := codebook.NewCodebook([][]float64{{0, 10}, {2, 20}, {4, 30}}, codebook.Euclidean)
	b.ToggleDisabled(2)
	original := b.Clone()
	b.FindWinner([]float64{0, 0})

	b.InsertUnit(1, b.ComputeMidpoint(0, 1))
	b.InsertUnit(4, []float64{9, 9})
	nettest.AssertRowsNear(t, "after inserting", b.GetWeightRows(), [][]float64{{0, 10}, {1, 15}, {2, 20}, {4, 30}, {9, 9}}, 0)
	if winner := b.FindWinner([]float64{9, 8}); winner != 4 || !slices.Equal(b.GetDisabledUnits(), []int{3}) {
		t.Errorf("unit %d wins and %v are disabled, expected 4 and [3]", winner, b.GetDisabledUnits())
	}

	b.RemoveUnit(0)
	if !slices.Equal(b.GetDisabledUnits(), []int{2}) {
		t.Errorf("%v are disabled, expected [2]", b.GetDisabledUnits())
	}
	b.RemoveUnit(2)
	nettest.AssertRowsNear(t, "after removing", b.GetWeightRows(), [][]float64{{1, 15}, {2, 20}, {9, 9}}, 0)
	if len(b.GetDisabledUnits()) != 0 || !slices.Equal(original.GetDisabledUnits(), []int{2}) {
		t.Errorf("%v are disabled, and %v in the clone; expected none and [2]", b.GetDisabledUnits(), original.GetDisabledUnits())
	}
}
