package som

import (
	"math"

	"selforg/internal/nets/som"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// latticeLayout maps each unit of a lattice to a cell in a panel, with row 0 at the top.
type latticeLayout struct {
	lattice        som.Lattice
	bounds         render.Rect
	cellSize       float64 // distance between adjacent cell centers
	columnsPerLine int     // a longer chain wraps into lines of alternating direction
}

func newLatticeLayout(lattice som.Lattice, r render.Rect) latticeLayout {
	layout := latticeLayout{lattice: lattice, columnsPerLine: lattice.ColumnCount}
	w, h := float64(lattice.ColumnCount), float64(lattice.RowCount)
	switch unitCount := float64(lattice.GetUnitCount()); {
	case layout.isRing():
		w = unitCount/math.Pi + 1.2
		h = w
	case lattice.RowCount == 1 && unitCount > 12:
		layout.columnsPerLine = int(math.Ceil(math.Sqrt(unitCount * max(1, r.W/r.H))))
		w, h = float64(layout.columnsPerLine), math.Ceil(unitCount/float64(layout.columnsPerLine))
	case lattice.IsHexagonal:
		w, h = w+0.5, (h-1)*lattice.GetRowHeight()+2/math.Sqrt(3)
	}
	const maxCellSize = 90
	layout.bounds = render.NewCenteredRect(r.GetCenter(), min(r.W, w*maxCellSize), r.H).FitAspect(w / h)
	layout.cellSize = layout.bounds.W / w
	return layout
}

func (l latticeLayout) isRing() bool {
	return l.lattice.RowCount == 1 && l.lattice.WrapsColumns && l.lattice.ColumnCount > 3 && l.lattice.ColumnCount <= 80
}

func (l latticeLayout) getCellCenter(j int) render.Point {
	x, y := l.lattice.GetUnitPosition(j)
	switch {
	case l.isRing():
		angle := 2*math.Pi*x/float64(l.lattice.ColumnCount) - math.Pi/2
		return l.bounds.GetCenter().Add(render.NewPolarPoint(l.bounds.W/2-0.6*l.cellSize, angle))
	case l.columnsPerLine < l.lattice.ColumnCount:
		x, y = float64(j%l.columnsPerLine), float64(j/l.columnsPerLine)
		if j/l.columnsPerLine%2 == 1 {
			x = float64(l.columnsPerLine-1) - x
		}
	case l.lattice.IsHexagonal:
		y += 1/math.Sqrt(3) - 0.5
	}
	return l.bounds.At(0, 0).Shift((x+0.5)*l.cellSize, (y+0.5)*l.cellSize)
}

func (l latticeLayout) fillCell(c *render.Canvas, j int, color render.Color) {
	switch center := l.getCellCenter(j); {
	case l.isRing():
		c.FillCircle(center, 0.55*l.cellSize, color)
	case l.lattice.IsHexagonal && l.lattice.RowCount > 1 && l.cellSize > 5:
		c.FillHexagon(center, l.cellSize/math.Sqrt(3)+0.3, color)
	default:
		c.FillRect(render.NewCenteredRect(center, l.cellSize, l.cellSize*l.lattice.GetRowHeight()), 0, color)
	}
}

// drawChainPath connects consecutive cells of a 1-D lattice.
func (l latticeLayout) drawChainPath(c *render.Canvas, color render.Color) {
	if l.lattice.RowCount > 1 || l.lattice.ColumnCount > sceneview.MaxVoronoiSiteCount {
		return
	}
	for j := 1; j < l.lattice.ColumnCount; j++ {
		c.DrawLine(l.getCellCenter(j-1), l.getCellCenter(j), 1.2, color)
	}
}

// drawMarkersAndHandlePointer marks the disabled units, the winner and the hovered unit, and hit-tests the pointer against the
// cells.
func (l latticeLayout) drawMarkersAndHandlePointer(dc *sceneview.DrawContext, c *render.Canvas) {
	for _, j := range dc.GetModel[*model]().Codebook.GetDisabledUnits() {
		l.fillCell(c, j, dc.Background)
		c.DrawMarker(l.getCellCenter(j), 3, 0.28*l.cellSize, dc.Inhibition)
	}
	radius := max(4, 0.5*l.cellSize)
	if state := computeViewState(dc); state.Winner >= 0 && state.CompetitionProgress == 1 {
		c.StrokeCircle(l.getCellCenter(state.Winner), radius, 4, dc.Background)
		c.StrokeCircle(l.getCellCenter(state.Winner), radius, 2.2, dc.Winner)
	}
	if j := dc.HoveredUnitNumber - 1; j >= 0 && j < l.lattice.GetUnitCount() {
		c.StrokeCircle(l.getCellCenter(j), radius, 4, dc.Background)
		c.StrokeCircle(l.getCellCenter(j), radius, 2, dc.Foreground)
	}
	if pointerPosition, isHovered := dc.GetHoverPosition(c, l.bounds); isHovered {
		nearestUnit := 0
		for j := range l.lattice.GetUnitCount() {
			if l.getCellCenter(j).Dist(pointerPosition) < l.getCellCenter(nearestUnit).Dist(pointerPosition) {
				nearestUnit = j
			}
		}
		if l.getCellCenter(nearestUnit).Dist(pointerPosition) < 0.72*l.cellSize { // the distance to a cell's corner
			handleUnitHover(dc, nearestUnit)
		}
	}
}

// handleUnitHover sets unit j as hovered, and toggles it if the disable tool is clicked.
func handleUnitHover(dc *sceneview.DrawContext, j int) {
	dc.SetHoveredUnit(j)
	if dc.Tool == sceneview.ToolDisable && dc.WasPressed() && !dc.InferenceMode {
		dc.EmitCommand(sceneview.ApplyImmediately, run.Action{Kind: run.ActionDisable, UnitIndex: j})
	}
}

// drawHeatMap draws one value per unit, with a color bar from minValue to maxValue. NaN is drawn in the inactive color.
func drawHeatMap(
	dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, values []float64, minValue, maxValue float64,
	formatValue func(float64) string,
) {
	r.CutRight(chart.ColorBarWidth + 4)
	layout := newLatticeLayout(dc.GetModel[*model]().network.Lattice, r)
	layout.fillHeatMapCells(c, values, minValue, maxValue)
	layout.drawMarkersAndHandlePointer(dc, c)
	colorBarBounds := render.NewCenteredRect(layout.bounds.GetCenter(), 0, max(layout.bounds.H, min(r.H, 60)))
	colorBarBounds.X, colorBarBounds.W = layout.bounds.GetRight()+8, chart.ColorBarWidth
	chart.DrawColorBar(c, colorBarBounds, formatValue(minValue), formatValue(maxValue))
}

func (l latticeLayout) fillHeatMapCells(c *render.Canvas, values []float64, minValue, maxValue float64) {
	for j, v := range values {
		if math.IsNaN(v) {
			l.fillCell(c, j, c.Inactive)
		} else {
			l.fillCell(c, j, render.GetViridisColor((v-minValue)/(maxValue-minValue)))
		}
	}
	l.drawChainPath(c, render.White.MultiplyAlpha(0.5))
}
