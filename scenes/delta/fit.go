package delta

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/delta"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var fitPanel = sceneview.Panel{
	ID: "fit", Name: "Fit", HideHeader: true, MinSize: render.NewPoint(200, 170), GetLegendEntries: listFitLegendEntries,
	Help:        "The data, and what the unit predicts for it.",
	DrawContent: drawFit,
}

func newWeightsLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("weights"), Color: dc.Weights, Swatch: sceneview.SwatchLine,
		Help: "What the unit computes with its present weights.",
	}
}

func newSampleLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("sample"), Color: dc.Sample, Help: "The sample that the unit learns from now.",
		SlideVisibility: sceneview.OnSlideNever,
	}
}

func listFitLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{
		{Label: i18n.Translate("data"), Color: dc.Data, Help: "The samples, each with its target."}, newWeightsLegendEntry(dc),
		{
			Label: i18n.Translate("best fit"), Color: dc.Truth, Swatch: sceneview.SwatchDashes,
			Help: "The least-squares solution, which the unit approaches.",
		}, newSampleLegendEntry(dc),
	}
	if len(dc.GetModel[*model]().w) > 3 {
		entries = []sceneview.LegendEntry{
			{Label: i18n.Translate("responses"), Color: dc.Weights, Help: "Each sample’s output against its target."},
			{
				Label: i18n.Translate("no error"), Color: dc.Truth, Swatch: sceneview.SwatchDashes,
				Help: "Where the output equals the target.",
			}, newSampleLegendEntry(dc),
		}
	}
	if !dc.IsHighSpeed() && !dc.InferenceMode {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("error"), Color: dc.Winner, Swatch: sceneview.SwatchLine,
			Help: "The gap between this sample’s target and the output.", SlideVisibility: sceneview.OnSlideWithTrace,
		})
	}
	return entries
}

// drawFit draws a line for one input, a plane for two, and the outputs against their targets for more.
func drawFit(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	switch m := dc.GetModel[*model](); len(m.w) {
	case 2:
		m.drawLine(dc, c, r)
	case 3:
		m.drawPlane(dc, c, r)
	default:
		m.drawResponses(dc, c, r)
	}
}

// formatEquation formats the weights w, which are in data units and have one or two inputs.
func formatEquation(w delta.Unit) render.Formula {
	formula := sceneview.FormatFormula("y = [weights:%s]", formatCoefficient(w[0]))
	for k, v := range w[1:] {
		sign, input := "+", render.Formula("x")
		if v < 0 {
			sign = "−"
		}
		if len(w) > 2 {
			input = sceneview.FormatFormula("x_{%d}", k+1)
		}
		formula += sceneview.FormatFormula(" %s [weights:%s] %s", sign, formatCoefficient(math.Abs(v)), input)
	}
	return formula
}

// formatCoefficient formats v with two decimals where possible, so that the text width is stable during training.
func formatCoefficient(v float64) string {
	if magnitude := math.Abs(v); magnitude > 0 && magnitude < 0.005 || magnitude >= 100 {
		return i18n.FormatSignificant(v, 2)
	}
	return i18n.FormatFixed(v, 2)
}

func (m *model) drawLine(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	state := computeViewState(dc)
	w := m.weightScaler.convertToDataUnits(state.w)
	graph := dc.NewXYPlot(c, r, m.Sampler.Table.Columns, getAxisRanges(dc).dataBounds, formatEquation(w))
	left, right := graph.GetXRange()
	projectLine := func(w delta.Unit) []render.Point {
		return []render.Point{graph.ProjectPoint(left, w[0]+w[1]*left), graph.ProjectPoint(right, w[0]+w[1]*right)}
	}
	for _, step := range [...]int{0, 5, 10, 20, 40, 80, 160} { // earlier lines
		if step < len(m.weightPath)-1 {
			earlierWeights := m.weightScaler.convertToDataUnits(delta.Unit{m.weightPath[step].X, m.weightPath[step].Y})
			graph.Canvas.DrawPath(projectLine(earlierWeights), 1.2, dc.Weights.MultiplyAlpha(0.22))
		}
	}
	graph.DrawSamples(m.Sampler.Table.Rows)
	if len(m.Sampler.Rows) > 0 {
		graph.Canvas.DrawDashedPath(projectLine(m.weightScaler.convertToDataUnits(m.statistics.optimalWeights)), 2, dc.Truth)
	}
	graph.Canvas.DrawPath(projectLine(w), 3, dc.Weights)
	m.drawSamples(dc, graph.Canvas, state, func(s delta.Sample, y float64) render.Point {
		return graph.ProjectPoint(m.Sampler.Scaler.InverseTransformValue(s[0], 0), m.Sampler.Scaler.InverseTransformValue(y, 1))
	})
	graph.HandlePointer(true)
}

// drawSamples marks the recent samples, or the current sample with its output and error. projectSample returns the position of
// the inputs of s at the output value y.
func (m *model) drawSamples(
	dc *sceneview.DrawContext, c *render.Canvas, state viewState, projectSample func(s delta.Sample, y float64) render.Point,
) {
	if dc.ShowsAggregates() {
		for _, entry := range m.sampleHistory.ListRecentSamples(dc.StepsPerSecond) {
			if s := delta.Sample(m.Sampler.GetRow(entry.Row)); s != nil {
				c.FillCircle(projectSample(s, s.GetTarget()), 4, dc.Sample.MultiplyAlpha(entry.ComputeOpacity()))
			}
		}
	}
	if state.sample == nil {
		return
	}
	targetPosition := projectSample(state.sample, state.sample.GetTarget())
	outputPosition := projectSample(state.sample, state.w.ComputeOutput(state.sample))
	if state.errorProgress > 0 {
		c.DrawLine(outputPosition, outputPosition.Lerp(targetPosition, state.errorProgress), 4, dc.Winner)
	}
	outputColor := dc.Weights
	if dc.InferenceMode {
		outputColor = dc.Sample
	}
	c.FillCircle(outputPosition, 7*state.outputProgress, dc.Background)
	c.FillCircle(outputPosition, 5.5*state.outputProgress, outputColor)
	sceneview.MarkSample(c, targetPosition, state.inputProgress)
}

func (m *model) drawPlane(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gridDivisionCount, maxResidualLineCount = 6, 200
	state, ranges := computeViewState(dc), getAxisRanges(dc)
	w := m.weightScaler.convertToDataUnits(state.w)
	c.DrawFormula(r.At(0.5, 0).Shift(0, 9), sceneview.SelectFittingFormula(dc.GetSmallStyle(), r.W, formatEquation(w)),
		dc.GetSmallStyle().AlignCenter())
	r.CutTop(20)
	plot := dc.NewScatterPlot(c, r, ranges.cubeProjection, &run.Sampler{
		Table: m.Sampler.Table, Scaler: ranges.cubeScaler, Rows: ranges.cubeRows,
	})
	// projectOntoPlane returns the screen position of the plane w above the point (a, b) of the cube's base.
	projectOntoPlane := func(w delta.Unit, a, b float64) render.Point {
		dataPoint := ranges.cubeScaler.InverseTransformRows([]float64{a, b, 0})[0]
		dataPoint[2] = w.ComputeOutput(dataPoint)
		return plot.ProjectPoint(ranges.cubeScaler.TransformRows(dataPoint)[0])
	}
	computeOutline := func(w delta.Unit) []render.Point {
		return []render.Point{
			projectOntoPlane(w, 0, 0), projectOntoPlane(w, 1, 0), projectOntoPlane(w, 1, 1), projectOntoPlane(w, 0, 1),
			projectOntoPlane(w, 0, 0),
		}
	}
	for _, x := range dataset.SubsampleRows(ranges.cubeRows, maxResidualLineCount) {
		plot.Canvas.DrawLine(plot.ProjectPoint(x), projectOntoPlane(w, x[0], x[1]), 1, dc.Border)
	}
	plot.DrawSamples(false)
	plot.Canvas.DrawDashedPath(computeOutline(m.weightScaler.convertToDataUnits(m.statistics.optimalWeights)), 2, dc.Truth)
	plot.Canvas.FillPolygon(computeOutline(w), dc.Weights.MultiplyAlpha(0.1))
	for i := 1.0; i < gridDivisionCount; i++ {
		plot.Canvas.DrawLine(projectOntoPlane(w, i/gridDivisionCount, 0), projectOntoPlane(w, i/gridDivisionCount, 1),
			1, dc.Weights.MultiplyAlpha(0.5))
		plot.Canvas.DrawLine(projectOntoPlane(w, 0, i/gridDivisionCount), projectOntoPlane(w, 1, i/gridDivisionCount),
			1, dc.Weights.MultiplyAlpha(0.5))
	}
	plot.Canvas.DrawPath(computeOutline(w), 2.4, dc.Weights)
	m.drawSamples(dc, plot.Canvas, state, func(s delta.Sample, y float64) render.Point {
		return plot.ProjectPoint(ranges.cubeScaler.TransformRows(m.Sampler.Scaler.InverseTransformRows([]float64{s[0], s[1], y})...)[0])
	})
	for k, labelPoint := range [][]float64{{0.55, -0.22, 0}, {-0.14, 0.4, 0}, {0, 1, 1.07}} {
		plot.Canvas.DrawFormula(plot.ProjectPoint(labelPoint), []render.Formula{"x_{1}", "x_{2}", "y"}[k],
			dc.GetSmallStyle().WithColor(dc.Foreground).WithMedium().AlignCenter())
	}
	plot.HandlePointer(sceneview.PointerOptions{})
}

func (m *model) drawResponses(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	state, targetIndex, bounds := computeViewState(dc), len(m.w)-1, getAxisRanges(dc).dataBounds
	lo, hi := bounds.Min[targetIndex], bounds.Max[targetIndex]
	graph := dc.NewXYPlot(c, r, []string{m.Sampler.Table.Columns[targetIndex], i18n.Translate("response y")},
		dataset.ColumnStatistics{Min: []float64{lo, lo}, Max: []float64{hi, hi}})
	projectSample := func(s delta.Sample, y float64) render.Point {
		return graph.ProjectPoint(m.Sampler.Scaler.InverseTransformValue(s.GetTarget(), targetIndex),
			m.Sampler.Scaler.InverseTransformValue(y, targetIndex))
	}
	left, right := graph.GetXRange()
	graph.Canvas.DrawDashedPath([]render.Point{graph.ProjectPoint(left, left), graph.ProjectPoint(right, right)}, 2, dc.Truth)
	pointerPosition, isHovered := dc.GetHoverPosition(c, graph.Area)
	var nearestRow []float64
	minDistance, rows := math.Inf(1), dataset.SubsampleRows(m.Sampler.Rows, maxMetricSampleCount)
	for i, s := range rows {
		position := projectSample(s, state.w.ComputeOutput(s))
		graph.Canvas.FillCircle(position, render.ClampValue(40/math.Sqrt(float64(len(rows))), 1.4, 3.5), dc.Weights.MultiplyAlpha(0.6))
		if distance := position.Dist(pointerPosition); distance < minDistance {
			nearestRow, minDistance = m.Sampler.Table.Rows[dataset.ComputeStratifiedIndex(i, len(rows), len(m.Sampler.Rows))], distance
		}
	}
	m.drawSamples(dc, graph.Canvas, state, projectSample)
	if dc.InferenceMode && isHovered && nearestRow != nil && !slices.Equal(nearestRow, dc.QueryInput) {
		dc.SetQueryInput(nearestRow)
	}
}
