package sceneview

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/render"
)

// PixelGrid displays a pattern as a grid of squares.
type PixelGrid struct {
	Area                  render.Rect
	ColumnCount, RowCount int

	pixelCount int
}

// GetPatternSize returns the dimensions of the pixel grid for the rows of table.
func GetPatternSize(table *dataset.Table) (columnCount, rowCount int) {
	columnCount = table.ImageWidth
	if columnCount == 0 {
		columnCount = int(math.Sqrt(float64(table.GetDimension())))
		if columnCount*columnCount < table.GetDimension() && table.GetDimension()%columnCount != 0 {
			columnCount++
		}
	}
	return columnCount, (table.GetDimension() + columnCount - 1) / columnCount
}

// NewPixelGrid fits a grid for the rows of table into r. The anchor aligns it: (0, 0) is top left and (0.5, 0.5) is centered.
func NewPixelGrid(table *dataset.Table, r render.Rect, anchor render.Point) PixelGrid {
	columnCount, rowCount := GetPatternSize(table)
	cellSize := min(r.W/float64(columnCount), r.H/float64(rowCount))
	w, h := cellSize*float64(columnCount), cellSize*float64(rowCount)
	area := render.Rect{X: r.X + anchor.X*(r.W-w), Y: r.Y + anchor.Y*(r.H-h), W: w, H: h}
	return PixelGrid{area, columnCount, rowCount, table.GetDimension()}
}

// GetCell returns the bounds of pixel i, including its gap.
func (p PixelGrid) GetCell(i int) render.Rect {
	return p.Area.GetCell(i, p.ColumnCount, p.RowCount, 0, 0)
}

// DrawColors fills pixel i with getColor(i). Squares and gaps have uniform integer sizes in screen pixels.
func (p PixelGrid) DrawColors(c *render.Canvas, getColor func(i int) render.Color) {
	screenPixelSize := c.FromPixels(render.NewPoint(1, 0)).X - c.FromPixels(render.Point{}).X
	cellSize, gap := p.GetCell(0).W, 0.0
	if cellSize >= 4*screenPixelSize {
		cellSize = math.Floor(cellSize/screenPixelSize+1e-6) * screenPixelSize
		gap = math.Ceil(0.08*cellSize/screenPixelSize) * screenPixelSize
	}
	grid := render.NewCenteredRect(p.Area.GetCenter(), cellSize*float64(p.ColumnCount)-gap, cellSize*float64(p.RowCount)-gap)
	c = c.WithTransform(grid.At(0, 0), 1)
	for i := range p.pixelCount {
		x, y := float64(i%p.ColumnCount)*cellSize, float64(i/p.ColumnCount)*cellSize
		c.FillRect(render.Rect{X: x, Y: y, W: cellSize - gap, H: cellSize - gap}, 1.4*gap, getColor(i))
	}
}

// DrawValues draws values from 0 (Inactive) to 1 (onColor).
func (p PixelGrid) DrawValues(c *render.Canvas, values []float64, onColor render.Color) {
	p.DrawColors(c, func(i int) render.Color { return c.Inactive.MixWith(onColor, values[i]) })
}

// EditPattern handles pointer input on a binary pattern: a press toggles a pixel, and a drag paints the new value. It returns a
// modified copy of pattern, or nil if nothing changed.
func (p PixelGrid) EditPattern(dc *DrawContext, c *render.Canvas, pattern []float64) []float64 {
	position, isDragging := dc.TrackDrag(c, "pixels", p.Area)
	if !isDragging {
		return nil
	}
	if i := p.FindIndexAt(position); dc.WasPressed() && i >= 0 {
		dc.pointer.paintValue = 1 - math.Round(pattern[i])
	}
	// Interpolate, because a fast drag crosses several pixels per frame.
	previousPosition := c.FromPixels(dc.pointer.previousPosition)
	editedPattern := slices.Clone(pattern)
	stepCount := max(1, math.Ceil(previousPosition.Dist(position)/p.GetCell(0).W))
	for step := 1.0; step <= stepCount; step++ {
		if i := p.FindIndexAt(previousPosition.Lerp(position, step/stepCount)); i >= 0 {
			editedPattern[i] = dc.pointer.paintValue
		}
	}
	if slices.Equal(editedPattern, pattern) {
		return nil
	}
	return editedPattern
}

// FindIndexAt returns the index of the pixel at position, or −1.
func (p PixelGrid) FindIndexAt(position render.Point) int {
	cellSize := p.GetCell(0).W
	i := int((position.Y-p.Area.Y)/cellSize)*p.ColumnCount + int((position.X-p.Area.X)/cellSize)
	if p.Area.Contains(position) && i < p.pixelCount {
		return i
	}
	return -1
}

// DrawThumbnail draws values from 0 to 1 without gaps and with 15 shades, for small patterns.
func (p PixelGrid) DrawThumbnail(c *render.Canvas, values []float64, onColor render.Color) {
	const shadeCount = 15
	c.FillRect(p.Area, 0, c.Panel)
	for i, v := range values {
		if shade := math.Round(v*shadeCount) / shadeCount; shade > 0 {
			c.FillRect(p.GetCell(i), 0, c.Panel.MixWith(onColor, shade))
		}
	}
}
