package pcaview

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/oja"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// ScatterPlot draws the input space: the data, the reference components and the weight vectors.
type ScatterPlot struct {
	*sceneview.ScatterPlot
	Origin render.Point

	dc     *sceneview.DrawContext
	model  *BaseModel
	labels []plotLabel
}

type plotLabel struct {
	bounds render.Rect
	text   render.Formula
	color  render.Color
}

// UpdateAnimation holds the scene-specific parts of the scatter panel.
type UpdateAnimation struct {
	// InterpolateWeights returns the weights to display.
	InterpolateWeights func(dc *sceneview.DrawContext) oja.Network
	// DrawUnderlay, if not nil, draws beneath the weight vectors. w is the first of them.
	DrawUnderlay func(dc *sceneview.DrawContext, p *ScatterPlot, w []float64)
	// DrawUpdate draws the phases after PhaseRespond on top of the weights, and ListLegendEntries returns their legend.
	DrawUpdate        func(dc *sceneview.DrawContext, p *ScatterPlot)
	ListLegendEntries func(dc *sceneview.DrawContext) []sceneview.LegendEntry
}

// NewScatterPanel returns the main panel.
func NewScatterPanel(animation UpdateAnimation) sceneview.Panel {
	return sceneview.Panel{
		ID: "plane", Name: "Weights in the input space", HideHeader: true, MinSize: render.NewPoint(230, 200), AspectRatio: 1.3,
		Help:             "The data, with each neuron’s weights as an arrow from its mean.",
		GetLegendEntries: animation.listPlotLegendEntries, DrawContent: animation.drawPlot,
	}
}

func (a UpdateAnimation) listPlotLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := slices.Concat(dc.ListDataLegendEntries(&getBaseModel(dc).Sampler, false), listWeightLegendEntries(dc))
	entries = append(entries, newSampleLegendEntry(dc))
	if len(getBaseModel(dc).Network) == 1 && !dc.IsCompared { // the plot labels every mark in place
		for i := range entries {
			entries[i].SlideVisibility = sceneview.OnSlideNever
		}
	}
	if dc.CompactFormulaBar {
		return entries
	}
	return append(entries, a.ListLegendEntries(dc)...)
}

func (a UpdateAnimation) drawPlot(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m := getBaseModel(dc)
	p := &ScatterPlot{ScatterPlot: dc.NewScatterPlot(c, r, dc.GetProjection(newProjection), &m.Sampler), dc: dc, model: m}
	p.Origin = p.ProjectPoint(make([]float64, m.Sampler.GetDimension()))
	network := a.InterpolateWeights(dc)
	network = network[:min(len(network), MaxAnimatedOutputCount)]
	p.drawBackground()
	if a.DrawUnderlay != nil {
		a.DrawUnderlay(dc, p, network[0])
	}
	if dc.ShowsAggregates() && !dc.IsSlide {
		p.DrawSampleHistory(&m.sampleHistory, nil)
	}
	for i, w := range network {
		p.drawWeightHistory(i, w)
	}
	for i := range network {
		p.drawReferenceComponent(i)
	}
	state := ComputeViewState(dc)
	p.drawProjections(state)
	p.drawWeightVectors(network)
	if dc.ShowsStepTrace() && dc.Run.GetStopError() == nil {
		a.DrawUpdate(dc, p)
	}
	p.drawInput(state)
	p.handlePointer(network)
	p.drawLabels(len(network))
}

// InterpolatePendingStep returns the weights, less the part of the last step that a slow recording has not displayed yet.
func (m *BaseModel) InterpolatePendingStep(dc *sceneview.DrawContext) oja.Network {
	if m.Trace == nil || dc.PendingStepFraction == 0 {
		return m.Network
	}
	network := make(oja.Network, len(m.Network))
	for i, w := range m.Network {
		network[i] = sceneview.InterpolateVectors(w, m.Trace.PreviousWeights[i], dc.PendingStepFraction)
	}
	return network
}

// computeViewRadius returns the radius of the visible region. It excludes outliers, so that unit vectors are drawn large.
func (m *BaseModel) computeViewRadius() float64 {
	if len(m.Network) == 1 && m.Sampler.GetDimension() == 2 {
		return max(1.25, 2.15*m.InitialDeviation) // includes the density curve of the output
	}
	return max(1.25, 1.75*m.InitialDeviation)
}

func newProjection(initialModel baseModelProvider) *sceneview.Projection {
	m := initialModel.getBaseModel()
	extent := m.Sampler.Rows
	if dim := m.Sampler.GetDimension(); dim <= 3 {
		halfWidth := m.computeViewRadius()
		if dim == 3 {
			halfWidth /= 1.45 // a rotated cube projects wider than its side
		}
		extent = [][]float64{slices.Repeat([]float64{halfWidth}, dim)}
	}
	return sceneview.NewCenteredProjection(m.Sampler.Table, extent)
}

func listWeightLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	weightLabel, referenceLabel := i18n.Translate("weight w"), i18n.Translate("true component")
	if len(getBaseModel(dc).Network) > 1 {
		weightLabel, referenceLabel = i18n.Translate("weights w"), i18n.Translate("true components e")
	}
	return []sceneview.LegendEntry{
		{Label: weightLabel, Color: dc.Weights, Swatch: sceneview.SwatchLine, Help: "The direction that a neuron has learned so far."},
		{
			Label: referenceLabel, Color: dc.Truth, Swatch: sceneview.SwatchDashes,
			Help: "A principal component, computed exactly from all the data. The network never sees it.",
		},
	}
}

func newSampleLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("sample x"), Color: dc.Sample,
		Help: "The sample that the network sees now, measured from the mean of the data.", SlideVisibility: sceneview.OnSlideNever,
	}
}

// GetOutputColor returns the color of output i, which is lighter for a larger i.
func GetOutputColor(dc *sceneview.DrawContext, i int) render.Color {
	return dc.Weights.MixWith(dc.Background, 0.22*float64(i))
}

// FormatIndexedSymbol returns symbol with the subscript i + 1, or without a subscript if there is only one output.
func (m *BaseModel) FormatIndexedSymbol(symbol string, i int) render.Formula {
	if len(m.Network) == 1 {
		return render.Formula(symbol)
	}
	return sceneview.FormatFormula("%s_{%d}", symbol, i+1)
}

func (p *ScatterPlot) drawBackground() {
	if p.model.Sampler.GetDimension() != 3 && !p.dc.IsSlide {
		p.Canvas.DrawHairline(render.NewPoint(p.Area.X, p.Origin.Y), render.NewPoint(p.Area.GetRight(), p.Origin.Y), 1, p.dc.Border)
		p.Canvas.DrawHairline(render.NewPoint(p.Origin.X, p.Area.Y), render.NewPoint(p.Origin.X, p.Area.GetBottom()), 1, p.dc.Border)
	}
	p.DrawSamples(false)
	color := p.dc.Background.MixWith(p.dc.Muted, 0.7)
	if p.model.Sampler.GetDimension() != 3 {
		p.Canvas.StrokeCircle(p.Origin, p.Scale, 1.2, color)
		return
	}
	// In 3-D, draw a unit circle through each pair of components; the weights converge to their intersections.
	axes := p.model.ReferenceComponents.Axes
	for i := range axes {
		for _, otherAxis := range axes[:i] {
			a, b := p.ProjectPoint(axes[i]).Sub(p.Origin), p.ProjectPoint(otherAxis).Sub(p.Origin)
			circle := render.NewArcPath(render.Point{}, 1, 0, 2*math.Pi)
			for k, point := range circle {
				circle[k] = p.Origin.Add(a.Mul(point.X)).Add(b.Mul(point.Y))
			}
			p.Canvas.DrawPath(circle, 1, color)
		}
	}
}

func (p *ScatterPlot) drawReferenceComponent(i int) {
	e := p.model.GetAlignedComponent(i)
	if p.ProjectPoint(e).Dist(p.Origin) < 0.05*p.Scale {
		return // the component is missing or parallel to the viewing direction
	}
	length := 0.9 * p.model.computeViewRadius()
	if len(p.model.Network) == 1 {
		length = 1.25 * p.model.computeViewRadius()
	}
	for _, sign := range []float64{1, -1} {
		endPoint := p.ClampToView(p.ProjectPoint(sceneview.ScaleVector(sign*length, e)))
		p.Canvas.DrawDashedPath([]render.Point{p.Origin, endPoint}, 2, p.dc.Truth)
	}
	if len(p.model.Network) > 1 {
		p.AddRadialLabel(p.ClampToView(p.ProjectPoint(sceneview.ScaleVector(-length, e))), p.model.FormatIndexedSymbol("e", i), p.dc.Truth)
	} else if !p.dc.IsCompared {
		endPoint := p.ClampToView(p.ProjectPoint(sceneview.ScaleVector(-length, e)))
		p.AddLabel(endPoint.Shift(0, 16), sceneview.FormatFormula("first component"), p.dc.Truth)
	}
}

// drawWeightHistory draws the trajectory of w. With a single output beyond two dimensions, it also draws a faded arrow every
// arrowInterval entries.
func (p *ScatterPlot) drawWeightHistory(i int, w []float64) {
	const arrowInterval, fadeEntryCount = 20, 50.0
	history, color := &p.model.weightHistory, GetOutputColor(p.dc, i)
	var positions []render.Point
	for index := history.getOldestIndex(); index < history.entryCount; index++ {
		position := p.ProjectPoint(history.getEntry(index)[i])
		opacity := min(1, 0.4+float64(historyCapacity-history.entryCount+index)/fadeEntryCount)
		if index%arrowInterval == 0 && len(p.model.Network) == 1 && len(w) != 2 {
			p.Canvas.DrawArrow(p.Origin, p.ClampToView(position), 1.5, color.MultiplyAlpha(0.36*opacity))
		}
		positions = append(positions, position)
	}
	p.Canvas.DrawPath(append(positions, p.ProjectPoint(w)), 1.8, p.dc.Background.MixWith(color, 0.7))
}

func (p *ScatterPlot) drawWeightVectors(network oja.Network) {
	for i, w := range slices.Backward(network) {
		tip := p.ClampToView(p.ProjectPoint(w))
		p.Canvas.DrawLine(p.Origin, p.Origin.MoveToward(tip, max(0, p.Origin.Dist(tip)-14)), 7, p.dc.Background)
		p.Canvas.DrawArrow(p.Origin, tip, 4.2, GetOutputColor(p.dc, i))
	}
	p.Canvas.FillCircle(p.Origin, 3.5, p.dc.Weights)
	for i, w := range network {
		tip := p.ClampToView(p.ProjectPoint(w))
		symbol := p.model.FormatIndexedSymbol("w", i)
		if tip != p.ProjectPoint(w) {
			normLabel := sceneview.FormatFormula("‖%s‖ = %s", symbol, i18n.FormatSignificant(floats.Norm(w, 2), 2))
			p.AddLabel(p.computeLabelPosition(tip.MoveToward(p.Origin, 62), 46, math.Pi/2), normLabel, p.dc.Weights)
		} else if tip.Dist(p.Origin) > 12 {
			p.AddLabel(p.computeLabelPosition(tip, 22, 0.75), symbol, p.dc.Weights)
		}
	}
}

// computeLabelPosition offsets position by distance, in the direction radians counterclockwise from the ray through it from the
// origin.
func (p *ScatterPlot) computeLabelPosition(position render.Point, distance, radians float64) render.Point {
	direction := position.Sub(p.Origin)
	return position.Add(render.NewPolarPoint(distance, math.Atan2(direction.Y, direction.X)-radians))
}

// drawProjections draws the orthogonal projection of the input onto each weight vector.
func (p *ScatterPlot) drawProjections(state ViewState) {
	if state.X == nil || state.OutputProgress == 0 || len(state.Y) > 1 && !p.dc.InferenceMode && p.dc.GetPhaseName() != PhaseRespond {
		return // multiple projections would obscure the later phases
	}
	for i, w := range state.Network[:min(len(state.Network), MaxAnimatedOutputCount)] {
		norm := floats.Norm(w, 2)
		if norm == 0 {
			continue
		}
		x, projectedPoint := p.ProjectPoint(state.X), p.ProjectPoint(sceneview.ScaleVector(state.Y[i]/norm/norm, w))
		markerProgress := render.ClampValue(3*state.OutputProgress-2, 0, 1)
		p.Canvas.DrawLine(p.Origin, projectedPoint, 1.4, GetOutputColor(p.dc, i).MultiplyAlpha(markerProgress))
		p.Canvas.DrawDashedPath([]render.Point{x, x.Lerp(projectedPoint, state.OutputProgress)}, 1.3, p.dc.Sample)
		p.Canvas.FillCircle(projectedPoint, 4*markerProgress, p.dc.Background)
		p.Canvas.StrokeCircle(projectedPoint, 4*markerProgress, 1.8*markerProgress, p.dc.Sample)
		if markerProgress > 0 && (p.dc.InferenceMode || p.dc.GetPhaseName() == PhaseRespond) && p.Area.Contains(projectedPoint) {
			outputLabel := sceneview.FormatFormula("%s = %s", p.model.FormatIndexedSymbol("y", i), i18n.FormatFixed(state.Y[i], 2))
			p.AddLabel(x.MoveToward(projectedPoint, x.Dist(projectedPoint)+32), outputLabel, p.dc.Foreground)
		}
	}
}

// drawInput marks the input or, if it is outside the plot, draws an arrow toward it.
func (p *ScatterPlot) drawInput(state ViewState) {
	if state.X == nil {
		return
	}
	if position := p.ProjectPoint(state.X); p.Area.Contains(position) {
		p.MarkSample(state.X, state.InputProgress)
		if p.dc.GetPhaseName() != PhaseRespond && !p.dc.InferenceMode { // there the output has the label
			p.AddRadialLabel(position, "x", p.dc.Sample)
		}
	} else {
		p.Canvas.DrawArrow(p.ClampToView(position).MoveToward(p.Origin, 20), p.ClampToView(position), 3,
			p.dc.Sample.MultiplyAlpha(state.InputProgress))
	}
}

// ClampToView moves position toward the origin until it is inside the plot.
func (p *ScatterPlot) ClampToView(position render.Point) render.Point {
	area := p.Area.Inset(6, 6)
	if area.Contains(position) || !area.Contains(p.Origin) {
		return position
	}
	computeExitFraction := func(from, to, lo, hi float64) float64 { return max((lo-from)/(to-from), (hi-from)/(to-from)) }
	xFraction := computeExitFraction(p.Origin.X, position.X, area.X, area.GetRight())
	yFraction := computeExitFraction(p.Origin.Y, position.Y, area.Y, area.GetBottom())
	return p.Origin.Lerp(position, min(xFraction, yFraction))
}
