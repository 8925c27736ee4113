package sceneview

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/run"
	"selforg/render"
)

// XYPlot plots one variable against another, in data units and with independent axis scales. It supports the zoom, pan and tools
// of a ScatterPlot.
type XYPlot struct {
	Canvas *render.Canvas // clipped to Area
	Area   render.Rect

	scatterPlot *ScatterPlot // its unit is one view unit at zoom 0
	unitSize    [2]float64   // size of one scatterPlot unit, in data units
}

// NewXYPlot draws axes for the two columnNames in r, enclosing bounds with a margin, and returns the plot. It draws the first of
// notes that fits at the top right.
func (dc *DrawContext) NewXYPlot(
	c *render.Canvas, r render.Rect, columnNames []string, bounds dataset.ColumnStatistics, notes ...render.Formula,
) *XYPlot {
	area := r
	area.CutLeft(52)
	area.CutBottom(42)
	area.CutTop(24)
	p := &XYPlot{Canvas: c.WithClip(area), Area: area}
	p.scatterPlot = &ScatterPlot{
		Canvas: p.Canvas, Area: area, Scale: math.Exp2(dc.Camera.Zoom), dc: dc, dim: 2, viewBasis: [2][3]float64{{1, 0, 0}, {0, 1, 0}},
		origin: area.GetCenter().Add(dc.Camera.Pan.Mul(min(area.W, area.H) / 2)),
	}
	for k, axisLength := range [2]float64{area.W / 1.05, area.H / 1.26} {
		midpoint, span := (bounds.Min[k]+bounds.Max[k])/2, bounds.Max[k]-bounds.Min[k]
		if span <= 1e-9*math.Abs(midpoint) {
			span = max(2, math.Abs(midpoint)/5) // all values are equal
		}
		p.unitSize[k] = span / max(axisLength, 1)
		p.scatterPlot.geometry.center[k] = midpoint / p.unitSize[k]
	}
	unitTable := &dataset.Table{Columns: columnNames, Rows: [][]float64{{0, 0}, p.unitSize[:]}}
	p.scatterPlot.sampler = &run.Sampler{Table: unitTable, Scaler: dataset.NewScaler(dataset.ScalingMinMax, unitTable)}
	p.scatterPlot.drawAxes(c, r)
	style := dc.GetSmallStyle().AlignRight()
	maxNoteWidth := r.W - style.WithMedium().MeasureText(columnNames[1]) - 16
	c.DrawFormula(r.At(1, 0).Shift(0, 9), SelectFittingFormula(style, maxNoteWidth, notes...), style)
	return p
}

// ProjectPoint returns the canvas position of the values (x, y).
func (p *XYPlot) ProjectPoint(x, y float64) render.Point {
	return p.scatterPlot.projectCoordinates([3]float64{x / p.unitSize[0], y / p.unitSize[1]})
}

// GetXRange returns the values of x at the left and right edges.
func (p *XYPlot) GetXRange() (left, right float64) {
	return p.scatterPlot.unprojectToDataUnits(p.Area.At(0, 0))[0], p.scatterPlot.unprojectToDataUnits(p.Area.At(1, 0))[0]
}

// DrawSamples draws a dot for each of rows, subsampled to maxDotCount.
func (p *XYPlot) DrawSamples(rows [][]float64) {
	rows = dataset.SubsampleRows(rows, maxDotCount)
	radius := computeDotRadius(p.Area, len(rows))
	for _, row := range rows {
		p.Canvas.FillCircle(p.ProjectPoint(row[0], row[1]), radius, p.Canvas.Data)
	}
}

// HandlePointer handles inference, zoom and data editing. If canPresent, a click presents a sample. Call it after drawing.
func (p *XYPlot) HandlePointer(canPresent bool) {
	p.scatterPlot.HandlePointer(PointerOptions{CanPresent: canPresent})
}
