package art2

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var conesPanel = sceneview.Panel{
	ID: "cones", Name: "Directions and their cones", HideHeader: true, MinSize: render.NewPoint(200, 190), AspectRatio: 1,
	Help:      "Each category accepts the directions within a cone around its template.",
	IsVisible: sceneview.IsTwoDimensional, DrawContent: drawCones,
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return dc.GetModel[*model]().ListPlotLegendEntries(dc, newActivityLegendEntry(dc), newTemplateLegendEntry(dc),
			newNoiseLegendEntry(dc))
	},
}

func newActivityLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	entry := artview.NewF1LegendEntry(dc, sceneview.SwatchDot)
	if dc.IsSlide {
		entry.Label, entry.SlideVisibility = i18n.Translate("direction u"), sceneview.OnSlideWithTrace
	}
	return entry
}

func newTemplateLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return artview.NewTemplateLegendEntry(dc, sceneview.SwatchLine)
}

func newNoiseLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("noise"), Color: getNoiseColor(dc), Swatch: sceneview.SwatchSquare,
		Help: "Components below the threshold θ, which F1 sets to 0.",
	}
}

func getNoiseColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Inhibition, 0.28)
}

// quadrantPlot draws directions in the first quadrant of a scatter plot. Angles run from the first axis to the second; lengths
// are fractions of radius.
type quadrantPlot struct {
	*sceneview.ScatterPlot
	origin render.Point
	radius float64
}

func (q quadrantPlot) getPosition(length, angle float64) render.Point {
	return q.origin.Add(render.NewPolarPoint(length*q.radius, -angle))
}

// computeArc returns the points of an arc from startAngle to endAngle, clipped to the quadrant.
func (q quadrantPlot) computeArc(length, startAngle, endAngle float64) []render.Point {
	return render.NewArcPath(q.origin, length*q.radius, -max(0, startAngle), -min(math.Pi/2, endAngle))
}

func (q quadrantPlot) drawSector(startAngle, endAngle float64, color render.Color) {
	q.Canvas.FillPolygon(append(q.computeArc(1, startAngle, endAngle), q.origin), color)
}

// computeArrowTip returns the end of a template's arrow, which lies on the arc if the template is fully learned.
func (q quadrantPlot) computeArrowTip(weights art.Direction) render.Point {
	return q.getPosition(floats.Norm(weights.TopDown, 2)/art.MaxTemplateNorm, computePolarAngle(weights.TopDown))
}

// getArcRadius returns the radius, in data units, of the arc on which directions are drawn.
func (m *model) getArcRadius() float64 { return max(1, m.Sampler.MaxAbsValue) }

// newProjection returns a projection that contains the arc and the category names around it.
func newProjection(m *model) *sceneview.Projection {
	const minFraction, maxFraction = -0.03, 1.2 // of the arc's radius
	lowerCorner := slices.Repeat([]float64{minFraction * m.getArcRadius()}, m.Sampler.GetDimension())
	upperCorner := slices.Repeat([]float64{maxFraction * m.getArcRadius()}, m.Sampler.GetDimension())
	return sceneview.NewProjection(m.Sampler.Table, [][]float64{lowerCorner, upperCorner})
}

func drawCones(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	scatterPlot := dc.NewScatterPlot(c, r, dc.GetProjection(newProjection), &m.Sampler)
	q := quadrantPlot{scatterPlot, scatterPlot.ProjectPoint([]float64{0, 0}), m.getArcRadius() * scatterPlot.Scale}
	theta, vigilance := state.Network.Theta, state.Vigilance
	if state.Phase == "" || dc.DraggedSettingKey != "" { // preview the current values while a slider is dragged
		theta, vigilance = m.Network.Theta, m.Network.Vigilance
	}
	order := state.ComputeDrawingOrder()
	q.drawAcceptanceCones(dc, state, order, vigilance)
	q.drawBackground(dc, theta)
	q.DrawSamples(dc.ShowsOverlay(competitive.ClassesOverlayID))
	trial, _ := state.GetCurrentTrial()
	for _, j := range order {
		color, _ := state.GetUnitColors(dc, j)
		width := render.ClampValue(9/math.Sqrt(float64(len(order))), 1.2, 2.6)
		if j == trial.Category {
			width = 3.6
		}
		q.Canvas.DrawArrow(q.origin, q.computeArrowTip(state.getDisplayedWeights(j)), width, color)
	}
	if dc.ShowsAggregates() {
		q.DrawSampleHistory(&m.SampleHistory, nil)
	}
	handles := sceneview.PointerOptions{CanPresent: true, CanDisable: true}
	for j, isDeleted := range state.Deleted {
		tip := q.computeArrowTip(state.getDisplayedWeights(j))
		handles.UnitPositions = append(handles.UnitPositions, tip)
		handles.Weights = append(handles.Weights, q.UnprojectPoint(tip))
		if isDeleted {
			q.Canvas.DrawMarker(tip, 3, 5, dc.Muted)
		}
	}
	q.drawInput(dc, state)
	q.drawUnitNames(dc, state, order)
	q.HandlePointer(handles)
}

// drawBackground draws the axes, the arc, and the sectors in which theta suppresses an input's smaller component.
func (q quadrantPlot) drawBackground(dc *sceneview.DrawContext, theta float64) {
	q.drawSector(0, math.Asin(theta), getNoiseColor(dc))
	q.drawSector(math.Acos(theta), math.Pi/2, getNoiseColor(dc))
	q.Canvas.DrawPath([]render.Point{q.getPosition(1, 0), q.origin, q.getPosition(1, math.Pi/2)}, 1, dc.Data)
	q.Canvas.DrawPath(q.computeArc(1, 0, math.Pi/2), 1, dc.Data)
}

// drawAcceptanceCones shades the directions that each category accepts. Cones overlap, so each is repeated as an arc in the first
// free lane outside the unit arc.
func (q quadrantPlot) drawAcceptanceCones(dc *sceneview.DrawContext, state viewState, order []int, vigilance float64) {
	const laneCount, laneWidth = 3, 0.022
	laneEndAngles := slices.Repeat([]float64{math.Inf(-1)}, laneCount)
	sortedOrder := slices.SortedFunc(slices.Values(order), func(a, b int) int {
		return cmp.Compare(computePolarAngle(state.getDisplayedWeights(a).TopDown), computePolarAngle(state.getDisplayedWeights(b).TopDown))
	})
	trial, _ := state.GetCurrentTrial()
	for _, j := range sortedOrder {
		weights := state.getDisplayedWeights(j)
		centerAngle, halfAngle := computePolarAngle(weights.TopDown), weights.ComputeConeAngle(vigilance)
		color, _ := state.GetUnitColors(dc, j)
		if j == trial.Category {
			q.drawSector(centerAngle-halfAngle, centerAngle+halfAngle, color.MultiplyAlpha(0.2))
		} else {
			q.drawSector(centerAngle-halfAngle, centerAngle+halfAngle, color.MultiplyAlpha(min(0.09, 0.4/float64(len(order)))))
		}
		laneIndex := slices.IndexFunc(laneEndAngles, func(endAngle float64) bool { return endAngle < centerAngle-halfAngle-0.02 })
		if laneIndex < 0 {
			laneIndex = floats.MinIdx(laneEndAngles)
		}
		laneEndAngles[laneIndex] = centerAngle + halfAngle
		q.Canvas.DrawPath(q.computeArc(1+laneWidth*float64(laneIndex+1), centerAngle-halfAngle, centerAngle+halfAngle),
			min(3, 0.7*laneWidth*q.radius), color)
	}
}

// drawInput draws x and a marker for the F1 activity, which moves to the arc (normalization), along it (noise suppression), and
// toward the template (resonance).
func (q quadrantPlot) drawInput(dc *sceneview.DrawContext, state viewState) {
	if state.Phase == "" || state.IsZeroInput {
		q.MarkSample(state.X, state.GetInputProgress())
		return
	}
	inputPosition := q.ProjectPoint(state.X)
	sAngle := computePolarAngle(state.f1.S)
	uAngle := computePolarAngle(state.f1.U)
	normalizationProgress := render.ClampValue(2*state.GetInputProgress(), 0, 1)
	denoisingProgress := render.ClampValue(2*state.GetInputProgress()-1, 0, 1)
	markerPosition := inputPosition.Lerp(q.getPosition(1, sAngle), normalizationProgress)
	q.Canvas.DrawDashedPath([]render.Point{inputPosition, markerPosition}, 1.6, dc.Sample)
	if denoisingProgress > 0 {
		markerPosition = q.getPosition(1, sAngle+denoisingProgress*(uAngle-sAngle))
		q.Canvas.DrawPath(render.NewArcPath(q.origin, q.radius, -sAngle, -sAngle-denoisingProgress*(uAngle-sAngle)), 1.6, dc.Sample)
	}
	if trial, _ := state.GetCurrentTrial(); state.IsFree(trial.Category) && !state.IsLearning {
		color, _ := state.GetUnitColors(dc, trial.Category)
		q.Canvas.StrokeCircle(markerPosition, 11, 3, color)
	}
	q.MarkSample(state.X, normalizationProgress)
	q.Canvas.FillCircle(markerPosition, 5.5*normalizationProgress, dc.Background)
	q.Canvas.FillCircle(markerPosition, 4.2*normalizationProgress, dc.Foreground)
}

// drawUnitNames labels the current candidate first, then as many other categories as fit.
func (q quadrantPlot) drawUnitNames(dc *sceneview.DrawContext, state viewState, order []int) {
	labelLayout := artview.LabelLayout{Plot: q.ScatterPlot}
	drawName := func(j int, direction []float64) {
		_, color := state.GetUnitColors(dc, j)
		position := q.getPosition(1.07+15/q.radius, computePolarAngle(direction))
		labelLayout.DrawLabel(artview.FormatUnitName(j), dc.GetSmallStyle().WithBold().WithColor(color), position,
			position.Shift(-8, 0), position.Shift(8, 6), position.Shift(-8, -8))
	}
	if trial, _ := state.GetCurrentTrial(); state.IsFree(trial.Category) && !state.IsLearning {
		drawName(trial.Category, state.f1.U)
	}
	for _, j := range slices.Backward(order) {
		drawName(j, state.getDisplayedWeights(j).TopDown)
	}
}
