package delta

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/delta"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var surfacePanel = sceneview.Panel{
	ID: "surface", Name: "Error surface", HideHeader: true, MinSize: render.NewPoint(200, 170), GetLegendEntries: listSurfaceLegendEntries,
	Help:        "The mean squared error for each pair of weights, and the path that learning takes down it.",
	DrawContent: drawSurface,
}

func listSurfaceLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{
		newWeightsLegendEntry(dc),
		{
			Label: i18n.Translate("minimum"), Color: dc.Truth, Swatch: sceneview.SwatchRing,
			Help: "The weights with the smallest possible error.", SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("contour"), Color: dc.Data, Swatch: sceneview.SwatchLine,
			Help: "Weights that have the same mean squared error.", SlideVisibility: sceneview.OnSlideNever,
		},
	}
	if showsZeroErrorLine(dc) {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("e = 0"), Color: dc.Sample, Swatch: sceneview.SwatchDashes,
			Help: "The weights that would get this sample exactly right.", SlideVisibility: sceneview.OnSlideNever,
		})
	}
	return entries
}

// showsZeroErrorLine reports whether to draw the weights with e = 0 for the current sample. They form a line only if there are
// two weights.
func showsZeroErrorLine(dc *sceneview.DrawContext) bool {
	return len(dc.GetModel[*model]().w) == 2 && !dc.IsHighSpeed() && !dc.InferenceMode
}

func getSurfacePosition(w delta.Unit) render.Point { return render.Point(getPlottedWeights(w)) }

func drawSurface(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	plot := m.drawSurfaceAxes(dc, c, r)
	clippedCanvas, projectWeights := c.WithClip(plot.Area), func(w render.Point) render.Point { return plot.ProjectPoint(w.X, w.Y) }
	if len(m.Sampler.Rows) > 0 {
		m.drawContours(clippedCanvas, plot)
		optimalPosition := projectWeights(getSurfacePosition(m.statistics.optimalWeights))
		clippedCanvas.StrokeCircle(optimalPosition, 8, 2.4, dc.Truth)
	}

	currentPosition, path := projectWeights(getSurfacePosition(state.w)), make([]render.Point, len(m.weightPath))
	for i, w := range m.weightPath {
		path[i] = projectWeights(render.Point(w))
	}
	path[len(path)-1] = currentPosition
	const segmentLength = 32 // short segments let the rasterizer skip the unchanged part of the path
	for i := 0; i < len(path); i += segmentLength {
		clippedCanvas.DrawPath(path[i:min(len(path), i+segmentLength+1)], 1.8, dc.Weights)
	}
	clippedCanvas.FillCircle(path[0], 3.5, dc.Weights)
	if showsZeroErrorLine(dc) && state.errorProgress > 0 {
		// The update is perpendicular to the line e = 0, and covers the fraction η‖x‖² of the distance to it.
		x, previousWeights := render.NewPoint(1, state.sample[0]), getSurfacePosition(m.trace.PreviousWeights)
		projectedPoint := projectWeights(previousWeights.Add(x.Mul(m.trace.Error / state.sample.ComputeSquaredNorm())))
		lineDirection := render.NewPoint(x.Y, x.X).Mul((plot.Area.W + plot.Area.H) / math.Sqrt(state.sample.ComputeSquaredNorm()))
		zeroErrorLine := []render.Point{projectedPoint.Sub(lineDirection), projectedPoint.Add(lineDirection)}
		clippedCanvas.DrawDashedPath(zeroErrorLine, 1.8, dc.Sample.MultiplyAlpha(state.errorProgress))
		previousPosition := projectWeights(previousWeights)
		clippedCanvas.DrawArrow(previousPosition, previousPosition.Lerp(projectedPoint, state.errorProgress), 2.4, dc.Winner)
	}
	clippedCanvas.FillCircle(currentPosition, 7, dc.Background)
	clippedCanvas.FillCircle(currentPosition, 5.5, dc.Weights)

	labelStyle, k := dc.GetSmallStyle().WithColor(dc.Foreground).WithMedium(), getFirstPlottedIndex(m.w)
	for i, labelCenter := range []render.Point{plot.Area.At(1, 1).Shift(-17, -14), plot.Area.At(0, 0).Shift(17, 14)} {
		c.FillRect(render.NewCenteredRect(labelCenter, 32, 26), 0, dc.Background)
		c.DrawFormula(labelCenter.Shift(0, -2), sceneview.FormatFormula("w_{%d}", k+i), labelStyle.AlignCenter())
	}
	m.dragWeights(dc, c, plot)
}

// drawSurfaceAxes draws axes that include the initial and the optimal weights. Both have the same scale, which preserves angles.
func (m *model) drawSurfaceAxes(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) chart.Plot {
	const yLabelWidth = 44
	var headerTexts []render.Formula
	switch {
	case len(m.w) > 2:
		headerTexts = []render.Formula{sceneview.FormatFormula("other weights at their best"), sceneview.FormatFormula("a slice")}
	case dc.Run.GetSettings().Get(settings.Scale) != dataset.ScalingNone:
		headerTexts = []render.Formula{sceneview.FormatFormula("of the scaled data"), sceneview.FormatFormula("scaled")}
	}
	headerBounds := r.CutTop(24)
	headerBounds.CutLeft(yLabelWidth)
	dc.DrawHeader(c, &headerBounds, i18n.Translate("Error surface"), headerTexts...)
	r.CutBottom(22)
	r.CutLeft(yLabelWidth)

	ranges := getAxisRanges(dc)
	displacement := ranges.optimalPosition.Sub(ranges.initialPosition)
	weightPerPixel := max((math.Abs(displacement.X)+0.6*ranges.weightDistance)/r.W,
		(math.Abs(displacement.Y)+0.6*ranges.weightDistance)/r.H)
	center, halfExtent := ranges.initialPosition.Lerp(ranges.optimalPosition, 0.58), render.NewPoint(r.W, r.H).Mul(weightPerPixel/2)
	plot := chart.Plot{
		Area: r,
		X:    chart.NewAutoTickAxis(center.X-halfExtent.X, center.X+halfExtent.X, int(r.W/60)),
		Y:    chart.NewAutoTickAxis(center.Y-halfExtent.Y, center.Y+halfExtent.Y, int(r.H/45)),
	}
	for _, tick := range plot.X.Ticks {
		label := dc.GetSmallStyle().SelectFittingText(56, plot.X.FormatTick(tick), i18n.FormatSignificant(tick, 1))
		x := min(plot.ProjectPoint(tick, 0).X, r.GetRight()-dc.GetSmallStyle().MeasureText(label)/2)
		c.DrawText(render.NewPoint(x, r.GetBottom()+11), label, dc.GetSmallStyle().AlignCenter())
	}
	for _, tick := range plot.Y.Ticks {
		label := dc.GetSmallStyle().SelectFittingText(yLabelWidth, plot.Y.FormatTick(tick), i18n.FormatSignificant(tick, 1))
		y := render.ClampValue(plot.ProjectPoint(0, tick).Y, r.Y+7, r.GetBottom()-4)
		c.DrawText(render.NewPoint(r.X-4, y), label, dc.GetSmallStyle().AlignRight())
	}
	c.StrokeRect(r, 0, 1, dc.Border)
	return plot
}

// drawContours draws ellipses of equal mean squared error, evenly spaced out to the farthest corner.
func (m *model) drawContours(c *render.Canvas, plot chart.Plot) {
	const contourCount, vertexCount = 10, 72
	optimum, moments := getSurfacePosition(m.statistics.optimalWeights), m.statistics.secondMoments
	angle := math.Atan2(2*moments[1], moments[0]-moments[2]) / 2
	mean := (moments[0] + moments[2]) / 2
	halfDifference := math.Hypot((moments[0]-moments[2])/2, moments[1])
	maxEigenvalue, minEigenvalue := mean+halfDifference, max(mean-halfDifference, 1e-4*mean) // of the second-moment matrix
	maxLevel := 0.0
	for _, x := range []float64{plot.X.Min - optimum.X, plot.X.Max - optimum.X} {
		for _, y := range []float64{plot.Y.Min - optimum.Y, plot.Y.Max - optimum.Y} {
			maxLevel = max(maxLevel, math.Sqrt(moments[0]*x*x+2*moments[1]*x*y+moments[2]*y*y))
		}
	}
	minorAxis := render.NewPolarPoint(maxLevel/math.Sqrt(maxEigenvalue), angle)
	majorAxis := render.NewPolarPoint(maxLevel/math.Sqrt(minEigenvalue), angle+math.Pi/2)
	for contour := 1.0; contour < contourCount; contour++ {
		outline := make([]render.Point, vertexCount+1)
		for i := range outline {
			circlePoint := render.NewPolarPoint(contour/contourCount, 2*math.Pi*float64(i)/vertexCount)
			w := optimum.Add(minorAxis.Mul(circlePoint.X)).Add(majorAxis.Mul(circlePoint.Y))
			outline[i] = plot.ProjectPoint(w.X, w.Y)
		}
		c.DrawPath(outline, 1.3, c.Background.MixWith(c.Data, 1-0.06*contour))
	}
}

// dragWeights moves the two plotted weights to the dragged position.
func (m *model) dragWeights(dc *sceneview.DrawContext, c *render.Canvas, plot chart.Plot) {
	if dc.InferenceMode {
		return
	}
	// The plot's position makes the ID unique among compared runs.
	corner := c.ToPixels(plot.Area.At(0, 0))
	dragPosition, isDragged := dc.TrackDrag(c, "surface "+i18n.FormatVector([]float64{corner.X, corner.Y}, 0), plot.Area)
	if !isDragged || !plot.Area.Contains(dragPosition) {
		return
	}
	w, k := slices.Clone(m.w), getFirstPlottedIndex(m.w)
	if dragPosition.Dist(plot.ProjectPoint(w[k], w[k+1])) > 0.01 {
		w[k], w[k+1] = sceneview.UnprojectPlotPoint(plot, dragPosition)
		dc.EmitCommand(sceneview.ApplyImmediately, run.Action{Kind: run.ActionMove, Coordinates: m.weightScaler.convertToDataUnits(w)})
	}
}
