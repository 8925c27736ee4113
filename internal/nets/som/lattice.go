package som

import "math"

// Lattice is the arrangement of a map's units, which are numbered row by row.
// A chain is one row, and a ring is a chain that wraps.
type Lattice struct {
	RowCount, ColumnCount int
	IsHexagonal           bool // odd rows are shifted right by half a unit
	WrapsColumns          bool
	WrapsRows             bool // requires an even RowCount if IsHexagonal
}

// Shape selects the distance metric on a lattice.
type Shape uint8

// The shapes of a neighborhood. Square and Diamond are for rectangular lattices, Hexagon for hexagonal ones.
const (
	Circle Shape = iota
	Square
	Diamond
	Hexagon
)

// roundingTolerance is added to a threshold before a distance is compared with it.
const roundingTolerance = 1e-9

// GetUnitCount returns the number of units.
func (l Lattice) GetUnitCount() int { return l.RowCount * l.ColumnCount }

// GetUnitPosition returns the lattice coordinates of unit j. Directly connected units are at distance 1.
func (l Lattice) GetUnitPosition(j int) (x, y float64) {
	row := j / l.ColumnCount
	return float64(j%l.ColumnCount) + l.getRowOffset(row), float64(row) * l.GetRowHeight()
}

// GetRowHeight returns the distance between rows.
func (l Lattice) GetRowHeight() float64 {
	if l.IsHexagonal {
		return math.Sqrt(3) / 2
	}
	return 1
}

func (l Lattice) getRowOffset(row int) float64 {
	if l.IsHexagonal {
		return float64(row&1) / 2
	}
	return 0
}

// computeAxisDistance returns |offset|, or the shorter wraparound distance on an axis of axisLength if wraps is true.
func computeAxisDistance(offset, axisLength int, wraps bool) int {
	offset = max(offset, -offset)
	if wraps && 2*offset > axisLength {
		return axisLength - offset
	}
	return offset
}

// ComputeDistance returns the lattice distance between units a and b.
func (l Lattice) ComputeDistance(a, b int, shape Shape) float64 {
	rowA, rowB := a/l.ColumnCount, b/l.ColumnCount
	halfUnitOffset := 2*(a-rowA*l.ColumnCount-b+rowB*l.ColumnCount) + int(2*(l.getRowOffset(rowA)-l.getRowOffset(rowB)))
	dx := float64(computeAxisDistance(halfUnitOffset, 2*l.ColumnCount, l.WrapsColumns)) / 2
	rowDistance := float64(computeAxisDistance(rowA-rowB, l.RowCount, l.WrapsRows))
	switch shape {
	case Square:
		return max(dx, rowDistance)
	case Diamond:
		return dx + rowDistance
	case Hexagon:
		return max(rowDistance, dx+rowDistance/2)
	default:
		dy := rowDistance * l.GetRowHeight()
		return math.Sqrt(dx*dx + dy*dy)
	}
}

// AreAdjacent reports whether two units are neighbors: up to 2 on a chain, 8 on a rectangular lattice and 6 on a hexagonal one.
func (l Lattice) AreAdjacent(a, b int) bool {
	return l.ComputeDistance(a, b, Square) <= 1+roundingTolerance
}

// Edge connects units A and B, which are at lattice distance 1. IsWraparound is true if it crosses a periodic boundary.
type Edge struct {
	A, B         int
	IsWraparound bool
}

// ListEdges returns each pair of units at circle distance 1, once.
func (l Lattice) ListEdges() []Edge {
	edges := make([]Edge, 0, 3*l.GetUnitCount())
	// On an axis of length 1 or 2, a wraparound edge would be a self-loop or a duplicate.
	wrapsColumns, wrapsRows := l.WrapsColumns && l.ColumnCount > 2, l.WrapsRows && l.RowCount > 2
	for j := range l.GetUnitCount() {
		row, column := j/l.ColumnCount, j%l.ColumnCount
		addEdge := func(targetRow, targetColumn int, wrapsColumns bool) {
			crossesColumnBoundary := targetColumn < 0 || targetColumn == l.ColumnCount
			crossesRowBoundary := targetRow == l.RowCount
			if (!crossesColumnBoundary || wrapsColumns) && (!crossesRowBoundary || wrapsRows) {
				target := targetRow%l.RowCount*l.ColumnCount + (targetColumn+l.ColumnCount)%l.ColumnCount
				edges = append(edges, Edge{j, target, crossesColumnBoundary || crossesRowBoundary})
			}
		}
		addEdge(row, column+1, wrapsColumns)
		addEdge(row+1, column, false)
		if l.IsHexagonal {
			addEdge(row+1, column+row&1*2-1, l.WrapsColumns && l.ColumnCount > 1)
		}
	}
	return edges
}
