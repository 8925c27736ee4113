package sceneview

import (
	"selforg/internal/dataset"
	"selforg/render"
)

// Grid divides an area into cells, in row-major order.
type Grid struct {
	Area                   render.Rect
	CellCount, ColumnCount int
	GapX, GapY             float64
}

// FindBestGrid returns the grid of cellCount cells in r that maximizes scoreCell. Ties go to the fewest columns.
func FindBestGrid(r render.Rect, cellCount int, gapX, gapY float64, scoreCell func(cell render.Rect) float64) Grid {
	bestGrid := Grid{r, max(1, cellCount), 1, gapX, gapY}
	for candidate := bestGrid; candidate.ColumnCount <= cellCount; candidate.ColumnCount++ {
		if scoreCell(candidate.GetCell(0)) > scoreCell(bestGrid.GetCell(0)) {
			bestGrid = candidate
		}
	}
	return bestGrid
}

// GetRowCount returns the number of rows.
func (g Grid) GetRowCount() int { return (g.CellCount + g.ColumnCount - 1) / g.ColumnCount }

// GetCell returns the bounds of cell i.
func (g Grid) GetCell(i int) render.Rect {
	return g.Area.GetCell(i, g.ColumnCount, g.GetRowCount(), g.GapX, g.GapY)
}

// NewPatternGrid returns the grid in r that displays patternCount rows of table as the largest pixel grids.
func NewPatternGrid(table *dataset.Table, r render.Rect, patternCount int, gap float64) Grid {
	return FindBestGrid(r, patternCount, gap, gap, func(cell render.Rect) float64 {
		return NewPixelGrid(table, cell, render.Point{}).Area.W
	})
}
