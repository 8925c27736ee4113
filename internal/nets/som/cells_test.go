package som

import (
	"math"
	"testing"
)

func TestCellsAreBoundedByEdges(t *testing.T) {
	for expectedCount, lattice := range map[int]Lattice{
		0: {RowCount: 1, ColumnCount: 5}, 14: {RowCount: 3, ColumnCount: 8}, 24: {RowCount: 5, ColumnCount: 4, IsHexagonal: true},
	} {
		cells := lattice.ListCells()
		if len(cells) != expectedCount {
			t.Errorf("%+v has %d cells, expected %d", lattice, len(cells), expectedCount)
		}
		for _, cell := range cells {
			signedArea := 0.0
			for i, j := range cell {
				x, y := lattice.GetUnitPosition(j)
				nextX, nextY := lattice.GetUnitPosition(cell[(i+1)%len(cell)])
				signedArea += x*nextY - y*nextX
				if math.Abs(math.Hypot(nextX-x, nextY-y)-1) > 1e-9 {
					t.Errorf("%+v: cell %v has a side that is no edge", lattice, cell)
				}
			}
			if signedArea <= 0 {
				t.Errorf("%+v: cell %v is reversed", lattice, cell)
			}
		}
	}
}
