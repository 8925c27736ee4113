package wta

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/wta"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var inputSpacePanel = sceneview.Panel{
	ID: "map", Name: "Units in the input space", HideHeader: true, MinSize: render.NewPoint(210, 200), AspectRatio: 1,
	Help:      "The data and the units. Each unit moves toward the samples that it wins.",
	IsVisible: hasInputSpacePanel,
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return dc.GetModel[*model]().ListLegendEntries(dc, "winner")
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		if dc.ShowsOverlay(changedWinnerOverlay.ID) {
			dc.DrawHeader(c, &r, "", m.formatChangedWinnerHeader()...)
		}
		renderer := plotRenderer{
			ScatterPlot: dc.NewScatterPlot(c, r, dc.GetProjection(newProjection), &m.Sampler),
			viewState:   computeViewState(dc), dc: dc, m: m,
		}
		if m.hasArrows() {
			renderer.drawArrows()
		} else {
			renderer.drawPoints()
		}
	},
}

// changedWinnerOverlay marks the samples whose winner changed between their last two presentations.
var changedWinnerOverlay = sceneview.Panel{
	ID: "restless", Name: "Samples that changed their winner", IsOverlay: true, IsVisible: ruleSetting.IsOneOf(ruleEuclidean),
	Help: "Marks the samples that another unit won in the epoch before.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{
			{Label: i18n.Translate("changed winner"), Color: dc.Inhibition, Help: "A sample that another unit won in the epoch before."},
		}
	},
}

func (m *model) formatChangedWinnerHeader() []render.Formula {
	changedFraction := m.history.computeChangedFraction()
	if math.IsNaN(changedFraction) {
		return sceneview.NewFormulaList("first epoch")
	}
	return []render.Formula{
		sceneview.FormatFormula("[inhibit:%s] changed their winner", chart.FormatPercent(changedFraction)),
		sceneview.FormatFormula("[inhibit:%s]", chart.FormatPercent(changedFraction)),
	}
}

// plotRenderer draws the input space of one frame.
type plotRenderer struct {
	*sceneview.ScatterPlot
	viewState
	dc *sceneview.DrawContext
	m  *model
}

// drawPoints draws the units as points in the input space.
func (p *plotRenderer) drawPoints() {
	dc, m := p.dc, p.m
	weights := p.interpolateWeights(m)
	positions := p.ProjectPoints(weights)
	if m.rule == wta.Normalized {
		m.DrawNormalizedSamples(p.ScatterPlot, dc.ShowsOverlay(competitive.ClassesOverlayID))
	} else {
		m.DrawBackground(dc, p.ScatterPlot, positions)
	}
	if dc.ShowsOverlay(changedWinnerOverlay.ID) {
		for rowIndex, entry := range m.history.rows {
			if entry.hasWinnerChanged {
				p.Canvas.FillCircle(p.ProjectPoint(m.Sampler.GetRow(rowIndex)), 3.5, dc.Inhibition)
			}
		}
	}
	p.drawRowNumbers(func(x []float64) render.Point { return p.ProjectPoint(x).Shift(13, -11) }, positions)
	if p.Input != nil && len(positions) <= competitive.MaxNumberedUnitCount {
		for _, position := range m.GetVoronoiSites(positions) {
			p.Canvas.DrawLine(p.ProjectPoint(p.Input), p.ProjectPoint(p.Input).Lerp(position, min(1, 2*p.CompetitionProgress)),
				1, dc.Sample.MultiplyAlpha(0.5*(1-p.adaptProgress)))
		}
	}
	if p.isWinnerUpdated && p.adaptProgress > 0 {
		previousPosition := p.ProjectPoint(p.previousWeights[p.Winner])
		p.Canvas.StrokeCircle(previousPosition, competitive.ComputeUnitRadius(len(positions)), 1.2, dc.Background.MixWith(dc.Weights, 0.5))
		p.Canvas.DrawLine(previousPosition, positions[p.Winner], 2.2, dc.Background.MixWith(dc.Weights, 0.5))
	}
	p.DrawSearchRadius(p.ScatterPlot, positions)
	p.drawUnits(positions)
	if p.Input != nil {
		p.MarkSample(p.Input, p.InputProgress)
	}
	m.HandlePointer(p.ScatterPlot, positions, weights)
}

// drawUnits draws the numbered units and, at high speed, the recent samples.
func (p *plotRenderer) drawUnits(positions []render.Point) {
	dc, m := p.dc, p.m
	radius, recentWinStrengths := competitive.ComputeUnitRadius(len(positions)), m.ComputeRecentWinIntensities(dc)
	if dc.ShowsAggregates() {
		for _, entry := range m.SampleHistory.ListRecentSamples(dc.StepsPerSecond) {
			if x := m.Sampler.GetRow(entry.Row); x != nil && m.rule.PreprocessInput(x) != nil {
				p.Canvas.FillCircle(p.ProjectPoint(m.rule.PreprocessInput(x)), 4, dc.Sample.MultiplyAlpha(entry.ComputeOpacity()))
			}
		}
	}
	m.DrawUnitStatus(dc, p.ScatterPlot, positions, radius*1.2)
	for j, position := range positions {
		p.Canvas.FillCircle(position, radius+6, dc.Winner.MultiplyAlpha(max(p.computeWinnerHighlight(j), 0.6*recentWinStrengths[j])))
	}
	m.DrawNumberedUnits(dc, p.ScatterPlot, positions, p.Winner, func(int) render.Color { return dc.Weights })
}

// drawRowNumbers labels the rows of a short pattern list, omitting labels that would overlap another label or unitPositions.
func (p *plotRenderer) drawRowNumbers(computePosition func(x []float64) render.Point, unitPositions []render.Point) {
	if !isShortPatternList(p.dc.Run.GetSettings()) {
		return
	}
	var labelPositions []render.Point
	for i := range p.m.Sampler.Rows {
		x := p.m.rule.PreprocessInput(p.m.Sampler.GetRow(i))
		if x == nil {
			continue
		}
		position, style := computePosition(x), p.dc.GetSmallStyle().WithMedium().AlignCenter()
		if p.dc.ShowsStepTrace() && i == p.m.lastTrace.rowIndex {
			style = style.WithBold().WithColor(p.dc.Sample)
		}
		hasNeighbor := func(others []render.Point, minDistance float64) bool {
			return slices.ContainsFunc(others, func(other render.Point) bool { return other.Dist(position) < minDistance })
		}
		overlapsLabel := hasNeighbor(labelPositions, 7+style.MeasureText(strconv.Itoa(i+1)))
		if p.Area.Inset(9, 7).Contains(position) && !overlapsLabel && !hasNeighbor(unitPositions, 22) {
			labelPositions = append(labelPositions, position)
			p.Canvas.DrawText(position, strconv.Itoa(i+1), style)
		}
	}
}

// drawArrows draws the units as direction vectors. The winner first moves along the chord toward the input, then is rescaled to
// length 1.
func (p *plotRenderer) drawArrows() {
	dc, m := p.dc, p.m
	weights, origin := m.Codebook.GetWeightRows(), p.ProjectPoint(make([]float64, m.Codebook.GetDimension()))
	if j := p.Winner; p.isWinnerUpdated {
		chordPoint := sceneview.InterpolateVectors(p.previousWeights[j], p.Input, m.lastTrace.LearningRate*min(1, p.adaptProgress/0.6))
		weights[j] = sceneview.InterpolateVectors(chordPoint, weights[j], max(0, p.adaptProgress-0.6)/0.4)
	}
	arrowTips, labelPositions := p.ProjectPoints(weights), make([]render.Point, len(weights))
	for j, tip := range arrowTips {
		labelPositions[j] = origin.Lerp(tip, 0.55)
	}
	p.Canvas.StrokeCircle(origin, p.Scale, 1.4, dc.Background.MixWith(dc.Muted, 0.45))
	if m.Codebook.GetDimension() <= 2 {
		m.DrawBackground(dc, p.ScatterPlot, p.ProjectPoints(p.selectBoundaryWeights(m.Codebook.GetWeightRows())))
		p.drawRowNumbers(func(x []float64) render.Point { return origin.MoveToward(p.ProjectPoint(x), p.Scale+17) }, labelPositions)
	}
	m.DrawNormalizedSamples(p.ScatterPlot, dc.ShowsOverlay(competitive.ClassesOverlayID))
	width := render.ClampValue(competitive.ComputeUnitRadius(len(arrowTips))/3, 1, 3.4)
	if p.Input != nil {
		p.drawProjections(origin, width)
	}
	for j, tip := range m.GetVoronoiSites(arrowTips) {
		p.Canvas.DrawArrow(origin, tip, width, dc.Weights.MixWith(dc.Winner, p.computeWinnerHighlight(j)))
	}
	p.drawUnits(labelPositions)
	m.HandlePointer(p.ScatterPlot, arrowTips, weights)
}

// selectBoundaryWeights returns previousWeights until the Adapt phase ends and then updatedWeights, so that the Voronoi
// boundaries change once per step.
func (p *plotRenderer) selectBoundaryWeights(updatedWeights [][]float64) [][]float64 {
	if p.isWinnerUpdated && p.adaptProgress < 1 {
		return p.previousWeights
	}
	return updatedWeights
}

// drawProjections draws the input, its projection w·x onto each unit, and the chord that the winner moves along.
func (p *plotRenderer) drawProjections(origin render.Point, width float64) {
	dc, tip := p.dc, p.ProjectPoint(p.Input)
	for j, w := range p.previousWeights {
		if len(p.previousWeights) > competitive.MaxNumberedUnitCount || p.m.Codebook.IsDisabled(j) || p.adaptProgress > 0 {
			continue
		}
		projectedPoint := origin.Lerp(p.ProjectPoint(w), floats.Dot(w, p.Input))
		p.Canvas.DrawLine(origin, origin.Lerp(projectedPoint, p.CompetitionProgress), 1, dc.Sample.MultiplyAlpha(0.5))
		p.Canvas.DrawDashedPath([]render.Point{tip, tip.Lerp(projectedPoint, p.CompetitionProgress)}, 1.2, dc.Sample)
	}
	if p.isWinnerUpdated && p.adaptProgress > 0 {
		previousTip := p.ProjectPoint(p.previousWeights[p.Winner])
		p.Canvas.DrawArrow(origin, previousTip, width, dc.Background.MixWith(dc.Weights, 0.25))
		p.Canvas.DrawDashedPath([]render.Point{previousTip, tip}, 1.2, dc.Muted)
	}
	p.Canvas.DrawArrow(origin, origin.Lerp(tip, p.InputProgress), 3, dc.Sample)
}

// newProjection returns a projection of the unit circle, or of the data with a margin for labels and for distant initial weights.
func newProjection(m *model) *sceneview.Projection {
	table, summary := m.Sampler.Table, m.Sampler.Summary
	switch {
	case m.hasArrows():
		return sceneview.NewCenteredProjection(table, [][]float64{slices.Repeat([]float64{1.16}, m.Codebook.GetDimension())})
	case m.rule == wta.Normalized:
		return sceneview.NewProjection(table, m.GetNormalizedSamples())
	case m.Codebook.GetDimension() > 3:
		return m.NewDefaultProjection()
	}
	corners, marginFactor := [][]float64{summary.Min, summary.Max}, 1.04
	extremePoints := m.Codebook.GetWeightRows()
	if isShortPatternTable(table) {
		extremePoints, marginFactor = append(extremePoints, corners...), 1.2
	}
	for _, x := range extremePoints {
		corners = append(corners, sceneview.InterpolateVectors(summary.Mean, x, marginFactor))
	}
	return sceneview.NewProjection(table, corners)
}

// hasArrows reports whether the units are drawn as direction vectors. Above 3 dimensions their projections would be too short.
func (m *model) hasArrows() bool { return m.rule == wta.Normalized && m.Codebook.GetDimension() <= 3 }
