package artview

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// MatchChart is the bar chart of each candidate's match against the vigilance. At high speed it shows each category's mean match.
type MatchChart struct {
	MinMatch          float64 // lower limit of the y axis
	DecimalCount      int     // decimals of a match label
	GetSearchProgress func(dc *sceneview.DrawContext) SearchProgress
}

type matchBar struct {
	unitIndex      int
	match          float64
	heightFraction float64 // from 0 to 1
	status         CandidateStatus
}

// NewPanel returns the chart as the panel "match".
func (mc MatchChart) NewPanel() sceneview.Panel {
	return sceneview.Panel{
		ID: "match", Name: "Match against vigilance", HideHeader: true, MinSize: render.NewPoint(200, 140),
		Help:             "How well each category tried so far matches the input; it must reach the dashed vigilance.",
		GetLegendEntries: ListStatusLegendEntries, DrawContent: mc.drawChart,
	}
}

func (mc MatchChart) drawChart(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const minSlotCount = 4
	progress, nextVigilance := mc.GetSearchProgress(dc), dc.Run.GetSettings().Get(VigilanceSetting)
	heading := i18n.Translate("Match against vigilance")
	vigilance := progress.Vigilance
	bars := progress.listBars()
	slotCount := len(progress.Trials)
	if progress.Phase == "" {
		vigilance = nextVigilance
	}
	if dc.ShowsAggregates() {
		heading, bars = i18n.Translate("Mean match so far"), dc.GetModel[Model]().computeTrainingScores().statistics.listBars()
		slotCount = len(bars)
	}
	dc.DrawHeader(c, &r, heading, progress.listStatusTexts(dc)...)

	// The vigilance label is above the plot, so that no bar overlaps it.
	legendBounds, label := r.CutTop(16), sceneview.FormatFormula("[ink:ρ = %s]", FormatVigilance(vigilance))
	if nextVigilance != vigilance {
		label += sceneview.FormatFormula(", then %s", FormatVigilance(nextVigilance))
	}
	label = sceneview.SelectFittingFormula(dc.GetSmallStyle(), legendBounds.W-34, label)
	labelWidth := c.DrawFormula(legendBounds.At(1, 0.4), label, dc.GetSmallStyle().AlignRight())
	legendBounds.CutRight(labelWidth + 7)
	c.DrawDashedPath([]render.Point{legendBounds.At(1, 0.4).Shift(-24, 0), legendBounds.At(1, 0.4)}, 1.6, dc.Foreground)

	slotCount = max(minSlotCount, slotCount)
	minMatch := mc.MinMatch
	if dc.IsSlide && minMatch > 0 { // a small chart cannot resolve a vigilance near 1 on the full axis
		minMatch = max(minMatch, 1-chart.RoundUpLimit(max(0.04, 4*(1-min(vigilance, nextVigilance)))))
	}
	plot := chart.DrawAxes(c, r, chart.Axis{Max: float64(slotCount)}, chart.NewAxis(minMatch, 1))
	for i, b := range bars {
		b.drawBar(dc, c, plot, plot.Area.GetCell(i, slotCount, 1, 0, 0), vigilance, mc.DecimalCount)
	}
	drawBarLabels(dc, c, plot.Area, bars, slotCount)
	if nextVigilance != vigilance {
		plot.DrawReferenceLine(nextVigilance, dc.Data)
	}
	plot.DrawReferenceLine(vigilance, dc.Foreground)
}

// listStatusTexts names the current candidate's status in its color on a slide, whose legend omits the statuses.
func (p SearchProgress) listStatusTexts(dc *sceneview.DrawContext) []render.Formula {
	trial, hasTrial := p.GetCurrentTrial()
	if !hasTrial || !dc.IsSlide {
		return nil
	}
	switch status, _ := p.GetCandidateStatus(trial.Category); status {
	case StatusReset:
		return sceneview.NewFormulaList("[inhibit:%s is reset]", FormatUnitName(trial.Category))
	case StatusResonating:
		return sceneview.NewFormulaList("[truth:%s resonates]", FormatUnitName(trial.Category))
	default:
		return sceneview.NewFormulaList("[winner:%s is chosen]", FormatUnitName(trial.Category))
	}
}

// FormatVigilance formats vigilance with at least two decimals.
func FormatVigilance(vigilance float64) string {
	if compactText := i18n.FormatCompact(vigilance); len(compactText) > len("0.00") {
		return compactText
	}
	return i18n.FormatFixed(vigilance, 2)
}

func (p SearchProgress) listBars() []matchBar {
	var bars []matchBar
	for i, trial := range p.Trials[:p.StartedTrialCount] {
		b := matchBar{unitIndex: trial.Category, match: trial.Match, heightFraction: 1}
		b.status, _ = p.GetCandidateStatus(b.unitIndex)
		if b.status == StatusChosen && i == p.StartedTrialCount-1 {
			b.heightFraction = p.GetProgressInPhase(PhaseCompare)
		}
		bars = append(bars, b)
	}
	return bars
}

func (s RunningStatistics) listBars() []matchBar {
	var bars []matchBar
	for j, matchMean := range s.matchMeans {
		if matchMean.count > 0 {
			bars = append(bars, matchBar{j, matchMean.sum / matchMean.count, 1, StatusResonating})
		}
	}
	return bars
}

func (b matchBar) drawBar(
	dc *sceneview.DrawContext, c *render.Canvas, plot chart.Plot, slotBounds render.Rect, vigilance float64, decimalCount int,
) {
	const clearance = 11 // from the center of a label to a bar edge or the vigilance line
	color, textColor := b.status.GetColors(dc.Theme)
	barBounds := slotBounds.Inset(max(0.07*slotBounds.W, (slotBounds.W-64)/2), 0)
	barBounds = barBounds.CutBottom(max(1.5, barBounds.H*plot.Y.NormalizeValue(b.match)) * b.heightFraction)
	c.FillRect(barBounds, 3, color)

	style, text := dc.GetSmallStyle().WithBold().AlignCenter().WithColor(dc.Background), i18n.FormatFixed(b.match, decimalCount)
	if b.heightFraction < 1 || style.MeasureText(text) > barBounds.W-1 {
		return
	}
	position, vigilanceY := barBounds.At(0.5, 0).Shift(0, clearance+1), plot.ProjectPoint(0, vigilance).Y
	overlapsVigilanceLine := func() bool { return position.Y > vigilanceY-clearance && position.Y < vigilanceY+clearance }
	if overlapsVigilanceLine() {
		position.Y = vigilanceY + clearance + 1
	}
	switch {
	case position.Y > barBounds.GetBottom()-clearance+2:
		position.Y, style = barBounds.Y-clearance, style.WithColor(textColor)
		if overlapsVigilanceLine() {
			position.Y = vigilanceY - clearance
		}
	case b.status == StatusChosen:
		style = style.WithColor(render.LightTheme.Foreground) // the bar color is light in every theme
	}
	c.DrawText(position, text, style)
}

// drawBarLabels draws unit names under the bars: always the last, and as many others as fit.
func drawBarLabels(dc *sceneview.DrawContext, c *render.Canvas, plotBounds render.Rect, bars []matchBar, slotCount int) {
	style := dc.GetSmallStyle()
	names := make([]string, len(bars))
	maxLabelWidth := 0.0
	for i, b := range bars {
		names[i] = FormatUnitName(b.unitIndex)
		maxLabelWidth = max(maxLabelWidth, style.MeasureText(names[i]))
	}
	computeLabelX := func(i int) float64 {
		width := style.MeasureText(names[i])
		return min(plotBounds.GetCell(i, slotCount, 1, 0, 0).GetCenter().X-width/2, plotBounds.GetRight()+5-width)
	}
	labelStride, lastIndex := int((maxLabelWidth+7)*float64(slotCount)/plotBounds.W)+1, len(bars)-1
	for i, name := range names {
		if i == lastIndex || i%labelStride == 0 && computeLabelX(i)+style.MeasureText(name)+7 <= computeLabelX(lastIndex) {
			c.DrawText(render.NewPoint(computeLabelX(i), plotBounds.GetBottom()+15), name, style)
		}
	}
}
