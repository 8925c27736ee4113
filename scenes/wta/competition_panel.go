package wta

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/wta"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var competitionPanel = sceneview.Panel{
	ID: "contest", Name: "Contest", HideHeader: true, MinSize: render.NewPoint(200, 140), DrawContent: drawCompetition,
	Help: "How well each unit matches the sample or, at high speed, how often it wins.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		entries := []sceneview.LegendEntry{
			{
				Label: i18n.Translate("weights"), Color: dc.Weights, Help: "One bar for each unit’s weights or score.",
				SlideVisibility: sceneview.OnSlideNever,
			},
			{
				Label: i18n.Translate("winner"), Color: dc.Winner, Help: "The unit that matches the sample best.",
				SlideVisibility: sceneview.OnSlideWithTrace,
			},
		}
		if dc.Run.GetSettings().Get(competitive.ConscienceSetting) {
			entries = append(entries, sceneview.LegendEntry{
				Label: i18n.Translate("score with Q"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
				Help: "The unit’s score after the conscience’s handicap.", SlideVisibility: sceneview.OnSlideNever,
			})
		}
		return entries
	},
}

// applyPenalty returns score made less competitive by the conscience penalty Q.
func (m *model) applyPenalty(score, penalty float64) float64 {
	if m.rule == wta.Euclidean {
		return score + penalty
	}
	return score - penalty
}

// computeScoreAxis returns an axis that covers every score possible for the data, so that it is stable between steps.
func (m *model) computeScoreAxis(weights [][]float64) chart.Axis {
	switch m.rule {
	case wta.Normalized:
		return chart.Axis{Min: -1, Max: 1}
	case wta.SumToOne:
		return chart.Axis{Max: chart.RoundUpLimit(m.Sampler.MaxAbsValue)}
	case wta.Euclidean:
	}
	summary := m.Sampler.Summary
	dataRadius, maxUnitDistance := floats.Distance(summary.Min, summary.Max, 2)/2, 0.0
	for _, w := range weights {
		maxUnitDistance = max(maxUnitDistance, floats.Distance(w, summary.Mean, 2))
	}
	return chart.Axis{Max: chart.RoundUpLimit(dataRadius + max(dataRadius, maxUnitDistance))}
}

// drawCompetition draws each unit's score for the displayed input or, without an input, its fraction of the wins.
func drawCompetition(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	if state.Input == nil {
		dc.DrawHeader(c, &r, i18n.Translate("Share of the wins"))
		winFractions := computeWinFractions(m.GetSnapshot(dc).GetAssignment())
		axis := chart.Axis{Max: max(floats.Max(winFractions), min(1, 2.4/float64(len(winFractions))))}
		bars := newBarChart(dc, c, r, len(winFractions), axis)
		for j, fraction := range winFractions {
			bars.drawBar(j, fraction, dc.Weights)
			bars.drawLabel(j, fraction, chart.FormatPercent(fraction))
		}
		return
	}
	if m.rule == wta.Euclidean {
		dc.DrawHeader(c, &r, i18n.Translate("Distance from x"), sceneview.FormatFormula("the least wins"))
	} else {
		dc.DrawHeader(c, &r, i18n.Translate("Match w · x"), sceneview.FormatFormula("the largest wins"))
	}
	bars := newBarChart(dc, c, r, len(state.previousWeights), m.computeScoreAxis(state.previousWeights))
	for j := range state.previousWeights {
		score, label := state.scores[j], ""
		if state.CompetitionProgress == 0 || m.Codebook.IsDisabled(j) {
			bars.drawBar(j, 0, dc.Weights)
			continue
		}
		if state.CompetitionProgress > 0.5 {
			label = i18n.FormatFixed(score, 2)
		}
		height := score * min(1, 2*state.CompetitionProgress)
		bars.drawBar(j, height, dc.Weights.MixWith(dc.Winner, state.computeWinnerHighlight(j)))
		if state.penalties != nil {
			columnBounds, penalizedScore := bars.computeColumnBounds(j), m.applyPenalty(score, state.penalties[j])
			c.DrawLine(render.NewPoint(columnBounds.X, bars.convertValueToY(penalizedScore)),
				render.NewPoint(columnBounds.GetRight(), bars.convertValueToY(penalizedScore)), 3,
				dc.Inhibition.MultiplyAlpha(state.CompetitionProgress))
			height = max(height, penalizedScore)
		}
		bars.drawLabel(j, height, label)
	}
}

// barChart draws one bar per unit.
type barChart struct {
	dc       *sceneview.DrawContext
	c        *render.Canvas
	bounds   render.Rect
	barCount int
	axis     chart.Axis
}

func newBarChart(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, barCount int, axis chart.Axis) barChart {
	r.CutTop(18)
	r.CutBottom(22)
	b := barChart{dc, c, r, barCount, axis}
	baselineStart := r.At(0, 1-axis.NormalizeValue(0))
	c.DrawHairline(baselineStart, baselineStart.Shift(r.W, 0), 1, dc.Background.MixWith(dc.Muted, 0.5))
	return b
}

func (b barChart) computeColumnBounds(j int) render.Rect {
	cellBounds := b.bounds.GetCell(j, b.barCount, 1, 0, 0)
	return render.NewCenteredRect(cellBounds.GetCenter(), max(min(0.7*cellBounds.W, 64), min(cellBounds.W, 2)), cellBounds.H)
}

// convertValueToY returns the canvas y coordinate of value, clamped to the chart bounds.
func (b barChart) convertValueToY(value float64) float64 {
	return b.bounds.At(0, 1-render.ClampValue(b.axis.NormalizeValue(value), 0, 1)).Y
}

func (b barChart) drawBar(j int, value float64, color render.Color) {
	barBounds, style, columnWidth := b.computeColumnBounds(j), b.dc.GetSmallStyle().AlignCenter(), b.bounds.W/float64(b.barCount)
	barBounds.Y, barBounds.H = min(b.convertValueToY(0), b.convertValueToY(value)), math.Abs(b.convertValueToY(0)-b.convertValueToY(value))
	b.c.FillRect(barBounds, 3, color)
	if unitLabel := strconv.Itoa(j + 1); columnWidth > style.MeasureText(strconv.Itoa(b.barCount))+4 {
		b.c.DrawText(render.NewPoint(barBounds.GetCenter().X, b.bounds.GetBottom()+13), unitLabel, style)
	}
}

// drawLabel draws text above unit j's bar if the column is wider than 44.
func (b barChart) drawLabel(j int, value float64, text string) {
	style := b.dc.GetSmallStyle().AlignCenter().WithColor(b.dc.Foreground)
	if columnWidth := b.bounds.W / float64(b.barCount); columnWidth > 44 {
		b.c.DrawText(render.NewPoint(b.computeColumnBounds(j).GetCenter().X, b.convertValueToY(max(0, value))-11),
			style.SelectFittingText(columnWidth-3, text), style)
	}
}
