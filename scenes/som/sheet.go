package som

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"selforg/internal/dataset"
	"selforg/internal/nets/som"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

const (
	maxTintedUnitCount = 2500
	cellOpacity        = 0.46
	// maxOverdraw limits the cost of a large tangle: no cell is filled if together they would cover the plot this many times.
	maxOverdraw = 16
)

// tintedCell is a face of the lattice with the tint of its lattice position.
type tintedCell struct {
	unitIndices []int
	tint        render.Color
}

// getTintedCells returns the cells of the lattice, or nil if it is one-dimensional or too large.
func getTintedCells(dc *sceneview.DrawContext) []tintedCell {
	lattice := dc.GetModel[*model]().network.Lattice
	return dc.GetViewCache[viewCache]().tintedCells.GetOrCompute(lattice, func() []tintedCell { return computeTintedCells(lattice) })
}

func computeTintedCells(lattice som.Lattice) (cells []tintedCell) {
	if lattice.GetUnitCount() > maxTintedUnitCount {
		return nil
	}
	for _, unitIndices := range lattice.ListCells() {
		var u, v float64
		for _, j := range unitIndices {
			u += float64(j%lattice.ColumnCount) / float64((lattice.ColumnCount-1)*len(unitIndices))
			v += float64(j/lattice.ColumnCount) / float64((lattice.RowCount-1)*len(unitIndices))
		}
		cells = append(cells, tintedCell{unitIndices, render.GetLatticeColor(u, v)})
	}
	return cells
}

// showsLatticeTints reports whether the map's cells have the tints of their lattice positions. Class colors and color data take
// precedence, so that a color has one meaning.
func showsLatticeTints(dc *sceneview.DrawContext) bool {
	return len(getTintedCells(dc)) > 0 && !hasColorData(dc) && dc.GetModel[*model]().Codebook.GetDimension() > 1 &&
		!dc.ShowsOverlay(competitive.ClassesOverlayID)
}

func hasColorData(dc *sceneview.DrawContext) bool {
	return slices.Equal(dc.GetModel[*model]().Sampler.Table.Columns, dataset.ColorColumns)
}

// appendVertices appends the positions of the cell's units to buffer.
func (cell tintedCell) appendVertices(buffer, positions []render.Point) []render.Point {
	for _, j := range cell.unitIndices {
		buffer = append(buffer, positions[j])
	}
	return buffer
}

// computeOverdraw estimates how many times the cells cover area, as half the area of their clipped bounding boxes.
func computeOverdraw(cells []tintedCell, positions []render.Point, area render.Rect) float64 {
	totalArea := 0.0
	for _, cell := range cells {
		lo, hi := area.At(1, 1), area.At(0, 0)
		for _, j := range cell.unitIndices {
			p := positions[j]
			lo, hi = render.NewPoint(min(lo.X, p.X), min(lo.Y, p.Y)), render.NewPoint(max(hi.X, p.X), max(hi.Y, p.Y))
		}
		if bounds := area.Intersect(render.Rect{X: lo.X, Y: lo.Y, W: hi.X - lo.X, H: hi.Y - lo.Y}); !bounds.IsEmpty() {
			totalArea += bounds.W * bounds.H / 2
		}
	}
	return totalArea / (area.W * area.H)
}

// fillCells fills the cells with translucent tints, so that a fold is darker.
func fillCells(c *render.Canvas, cells []tintedCell, positions []render.Point, opacity float64) {
	var buffer [4]render.Point
	for _, cell := range cells {
		c.FillMeshFace(cell.appendVertices(buffer[:0], positions), cell.tint.MultiplyAlpha(opacity))
	}
}

// drawShadedSheet draws the samples and the opaque, shaded cells of a map with three-dimensional weights, from back to front.
func drawShadedSheet(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, weights [][]float64, positions []render.Point, width float64) {
	const sampleDepthBias = 5 // view units; a sample that lies in the sheet is in front of it
	cells, isTinted := getTintedCells(dc), showsLatticeTints(dc)
	rows, drawSample := plot.PrepareSamples(dc.ShowsOverlay(competitive.ClassesOverlayID), dc.Data.MixWith(dc.Muted, 0.45))
	vertices := make([]r3.Vec, len(weights))
	for j, w := range weights {
		vertices[j] = r3.Vec{X: positions[j].X, Y: positions[j].Y, Z: plot.ComputeDepth(w)}
	}
	type mark struct {
		depth float64
		index int // in cells, and then in rows
	}
	marks := make([]mark, 0, len(cells)+len(rows))
	for i, cell := range cells {
		depth := 0.0
		for _, j := range cell.unitIndices {
			depth += vertices[j].Z / float64(len(cell.unitIndices))
		}
		marks = append(marks, mark{depth, i})
	}
	for i, row := range rows {
		marks = append(marks, mark{plot.ComputeDepth(row) - sampleDepthBias, len(cells) + i})
	}
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Or(cmp.Compare(b.depth, a.depth), a.index-b.index) })
	var buffer [5]render.Point
	for _, mark := range marks {
		if mark.index >= len(cells) {
			drawSample(mark.index - len(cells))
			continue
		}
		cell := cells[mark.index]
		color := dc.Background.MixWith(dc.Weights, 0.25)
		if isTinted {
			color = dc.Background.MixWith(cell.tint, 0.66)
		} else if hasColorData(dc) {
			color = sceneview.ConvertToColor(weights[cell.unitIndices[0]]).MixWith(sceneview.ConvertToColor(weights[cell.unitIndices[2]]),
				0.5)
		}
		outline := cell.appendVertices(buffer[:0], positions)
		plot.Canvas.FillMeshFace(outline, color.MixWith(render.Color{R: 10, G: 24, B: 40, A: 255}, cell.computeShade(vertices)))
		plot.Canvas.DrawPath(append(outline, outline[0]), width, dc.Weights)
	}
}

// computeShade returns the darkening of the cell, by Lambert's law on both sides, for a light above and left of the viewer.
// vertices are in screen coordinates, with Z as depth.
func (cell tintedCell) computeShade(vertices []r3.Vec) float64 {
	const maxShade = 0.34
	light, corners := r3.Unit(r3.Vec{X: -0.35, Y: -0.75, Z: -0.55}), cell.unitIndices
	normal := r3.Cross(r3.Sub(vertices[corners[2]], vertices[corners[0]]), r3.Sub(vertices[corners[len(corners)-1]], vertices[corners[1]]))
	if length := r3.Norm(normal); length > 0 {
		return maxShade * (1 - math.Abs(r3.Dot(normal, light))/length)
	}
	return 0
}
