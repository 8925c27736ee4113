package ica

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/ica"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const maxPointCount = 700

var scatterPanel = sceneview.Panel{
	ID: "scatter", Name: "Outputs as points", MinSize: render.NewPoint(240, 170), AspectRatio: 1, DrawContent: drawOutputs,
	Help: "Two outputs against each other. They are separated when the sources lie on the axes.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		entries := slices.Concat(listSourceLegendEntries(dc), []sceneview.LegendEntry{newOutputLegendEntry(dc)},
			listSampleLegendEntries(dc))
		if dc.GetModel[*model]().isFastICA && !dc.IsHighSpeed() && !dc.InferenceMode {
			entries = append(entries, sceneview.LegendEntry{
				Label: i18n.Translate("proposed axes"), Color: dc.Winner, Swatch: sceneview.SwatchDashes,
				Help: "The rows of W before they are made orthogonal.", SlideVisibility: sceneview.OnSlideWithTrace,
			})
		}
		return entries
	},
}

var mixturesPanel = sceneview.Panel{
	ID: "mixtures", Name: "Mixtures as points", MinSize: render.NewPoint(240, 170), AspectRatio: 1, DrawContent: drawMixtures,
	Help: "Two mixtures against each other, as the network receives them.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return slices.Concat(listSourceLegendEntries(dc), []sceneview.LegendEntry{newMixtureLegendEntry(dc)}, listSampleLegendEntries(dc))
	},
}

// signalScatterPlot plots one signal against another.
type signalScatterPlot struct {
	canvas                     *render.Canvas
	bounds                     render.Rect
	scale                      float64
	xSignalIndex, ySignalIndex int
}

// drawScatterAxes draws axes labeled with symbol, scaled so that the value axisRange is at the nearest edge of r, and returns the
// plot.
func drawScatterAxes(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, symbol string, axisRange float64) signalScatterPlot {
	r = render.NewCenteredRect(r.GetCenter(), min(r.W, 1.3*r.H), min(r.H, 1.3*r.W))
	c.DrawHairline(r.At(0, 0.5), r.At(1, 0.5), 1, dc.Data)
	c.DrawHairline(r.At(0.5, 0), r.At(0.5, 1), 1, dc.Data)
	xSignalIndex, ySignalIndex := getPlottedSignals(dc.Run.GetSettings())
	labelStyle := dc.GetSmallStyle().WithColor(dc.Foreground).WithMedium()
	c.DrawFormula(r.At(1, 0.5).Shift(0, 12), sceneview.FormatFormula("%s_{%d}", symbol, xSignalIndex+1), labelStyle.AlignRight())
	c.DrawFormula(r.At(0.5, 0).Shift(7, 7), sceneview.FormatFormula("%s_{%d}", symbol, ySignalIndex+1), labelStyle)
	return signalScatterPlot{c.WithClip(r), r, min(r.W, r.H) / 2 / max(axisRange, 1e-300), xSignalIndex, ySignalIndex}
}

func (s signalScatterPlot) projectPoint(a, b float64) render.Point {
	return s.bounds.GetCenter().Shift(a*s.scale, -b*s.scale)
}

func (s signalScatterPlot) drawPoints(rows [][]float64, projectRow func(row []float64) render.Point, color render.Color) {
	radius := render.ClampValue(min(s.bounds.W, s.bounds.H)/150, 1.3, 2.6)
	for _, row := range rows {
		s.canvas.FillCircle(projectRow(row), radius, color)
	}
}

// drawSourceDirections draws column j of gains, multiplied by length, as the direction of source j.
func (s signalScatterPlot) drawSourceDirections(dc *sceneview.DrawContext, gains ica.Matrix, length float64) {
	const minLabelDistance = 24
	labelPositions := []render.Point{s.bounds.At(1, 0.5).Shift(-8, 12), s.bounds.At(0.5, 0).Shift(15, 7)} // the axis labels
	for j := range gains {
		origin, tip := s.projectPoint(0, 0), s.projectPoint(length*gains[s.xSignalIndex][j], length*gains[s.ySignalIndex][j])
		s.canvas.DrawArrow(origin, tip, 2.8, dc.Truth)
		// Offset the label sideways, so that it does not cover the axis to which the arrow converges.
		labelPosition := tip.Add(render.NewPolarPoint(15, math.Atan2(tip.Y-origin.Y, tip.X-origin.X)-0.9))
		isOverlapping := slices.ContainsFunc(labelPositions, func(p render.Point) bool { return p.Dist(labelPosition) < minLabelDistance })
		if tip.Dist(origin) > minLabelDistance && !isOverlapping && s.bounds.Inset(10, 11).Contains(labelPosition) {
			s.canvas.FillCircle(labelPosition.Shift(0, 2), 10, dc.Background.MultiplyAlpha(0.85))
			s.canvas.DrawFormula(labelPosition, sceneview.FormatFormula("[truth:s_{%d}]", j+1), dc.GetSmallStyle().AlignCenter())
			labelPositions = append(labelPositions, labelPosition)
		}
	}
}

func drawOutputs(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	rows, axisRange := dataset.SubsampleRows(m.mixtures.z, maxPointCount), 1.0
	xSignalIndex, ySignalIndex := getPlottedSignals(dc.Run.GetSettings())
	for _, z := range rows {
		axisRange = max(axisRange, math.Hypot(z[xSignalIndex], z[ySignalIndex]))
	}
	if !m.isFastICA && m.nonlinearity == ica.NonlinearityTanh {
		axisRange *= 1.5 // tanh converges to a larger output variance
	}
	plot := drawScatterAxes(dc, c, r, "y", axisRange)
	projectRow := func(z []float64) render.Point {
		return plot.projectPoint(floats.Dot(state.w[xSignalIndex], z), floats.Dot(state.w[ySignalIndex], z))
	}
	plot.drawPoints(rows, projectRow, dc.Background.MixWith(dc.Weights, 0.6))
	if m.isFastICA && dc.ShowsStepTrace() {
		origin := plot.projectPoint(0, 0)
		opacity := min(dc.GetPhaseProgress(phaseAverage), 4*(1-dc.GetPhaseProgress(phaseOrthogonalize)))
		for _, row := range [...][]float64{m.trace.FixedPointUpdate[xSignalIndex], m.trace.FixedPointUpdate[ySignalIndex]} {
			halfAxis := projectRow(row).Sub(origin).Mul(axisRange / max(floats.Norm(row, 2), 1e-300))
			plot.canvas.DrawDashedPath([]render.Point{origin.Sub(halfAxis), origin.Add(halfAxis)}, 2.4, dc.Winner.MultiplyAlpha(opacity))
		}
	}
	if m.mixtures.sources != nil {
		plot.drawSourceDirections(dc, m.mixtures.sources.ComputeGains(state.w), min(0.75*axisRange, 2.5))
	}
	if dc.ShowsAggregates() {
		for _, entry := range m.sampleHistory.ListRecentSamples(dc.StepsPerSecond) {
			if entry.Row >= 0 && entry.Row < len(m.mixtures.z) {
				plot.canvas.FillCircle(projectRow(m.mixtures.z[entry.Row]), 3.4, dc.Sample.MultiplyAlpha(entry.ComputeOpacity()))
			}
		}
	}
	if state.z != nil {
		sceneview.MarkSample(plot.canvas, projectRow(state.z), state.separationProgress)
	}
}

func drawMixtures(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	rows, mean, axisRange := dataset.SubsampleRows(m.mixtures.table.Rows, maxPointCount), m.mixtures.whitening.Mean, 0.0
	xSignalIndex, ySignalIndex := getPlottedSignals(dc.Run.GetSettings())
	for _, x := range rows {
		axisRange = max(axisRange, math.Abs(x[xSignalIndex]-mean[xSignalIndex]), math.Abs(x[ySignalIndex]-mean[ySignalIndex]))
	}
	plot := drawScatterAxes(dc, c, r, "x", 1.1*axisRange)
	projectRow := func(x []float64) render.Point {
		return plot.projectPoint(x[xSignalIndex]-mean[xSignalIndex], x[ySignalIndex]-mean[ySignalIndex])
	}
	plot.drawPoints(rows, projectRow, getMixtureColor(dc))
	if m.mixtures.sources != nil {
		plot.drawSourceDirections(dc, m.mixtures.sources.Mixing, 2)
	}
	if state.x != nil {
		sceneview.MarkSample(plot.canvas, projectRow(state.x), state.whiteningProgress)
	}
}
