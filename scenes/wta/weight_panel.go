package wta

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var weightPanel = sceneview.Panel{
	ID: "budget", Name: "Weight budgets", HideHeader: true, MinSize: render.NewPoint(420, 220), IsVisible: isSumToOne,
	Help:        "Each unit has a total weight of 1, which it moves onto the inputs of the samples it wins.",
	DrawContent: drawWeightRows,
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{
			{
				Label: i18n.Translate("sample x"), Color: dc.Sample, Help: "The sample that the network sees now.",
				SlideVisibility: sceneview.OnSlideNever,
			},
			{Label: i18n.Translate("weights"), Color: dc.Weights, Help: "One bar for each unit’s weights or score."},
			{
				Label: i18n.Translate("on silent inputs"), Color: getInactiveInputColor(dc),
				Help: "Weight on inputs that are off, which the winner gives up.",
			},
			{
				Label: i18n.Translate("winner"), Color: dc.Winner, Help: "The unit that matches the sample best.",
				SlideVisibility: sceneview.OnSlideWithTrace,
			},
		}
	},
}

func getInactiveInputColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Weights, 0.3)
}

// maxColumnCount is the largest input dimension drawn as columns. Larger inputs are drawn as an image.
const maxColumnCount = 12

// weightRowLayout holds the bounds of the cells in one row of weightPanel.
type weightRowLayout struct{ nameBounds, patternBounds, barBounds, scoreBounds render.Rect }

func (m *model) layoutWeightRow(r render.Rect, height float64) (layout weightRowLayout) {
	r = r.Inset(6, min(9, r.H/9))
	layout.nameBounds, layout.scoreBounds = r.CutLeft(32), r.CutRight(52)
	width := min(0.38*r.W, 44*float64(m.Codebook.GetDimension()))
	if columnCount, rowCount := sceneview.GetPatternSize(m.Sampler.Table); m.Codebook.GetDimension() > maxColumnCount {
		width = render.ClampValue(0.8*height*float64(columnCount)/float64(rowCount), 56, 0.38*r.W)
	}
	layout.patternBounds = r.CutLeft(width)
	r.CutLeft(16)
	layout.barBounds = render.NewCenteredRect(r.GetCenter(), r.W, min(r.H, 44))
	return layout
}

// drawWeightRows draws each unit's weights per input, and as a stacked bar of constant length.
func drawWeightRows(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	headerBounds := r.CutTop(sceneview.HeaderHeight)
	unitIndices := sceneview.SelectNodeIndices(m.Codebook.GetUnitCount(), max(5, int(r.H/38)-1), state.getFocusedUnit())
	rowHeight := r.H / float64(len(unitIndices)+1)
	headerLayout := m.layoutWeightRow(headerBounds, rowHeight)
	c.DrawLabel(headerLayout.patternBounds, i18n.Translate("Inputs"), dc.GetHeaderStyle())
	c.DrawLabel(headerLayout.barBounds, dc.GetHeaderStyle().SelectFittingText(headerLayout.barBounds.W,
		i18n.Translate("End to end, they always sum to 1"), i18n.Translate("End to end: sum 1")), dc.GetHeaderStyle())
	c.DrawLabel(headerLayout.scoreBounds, "w · x", dc.GetHeaderStyle().AlignRight())
	m.drawInput(dc, c, m.layoutWeightRow(r.CutTop(rowHeight), rowHeight), state)

	weights, recentWinStrengths := state.interpolateWeights(m), m.ComputeRecentWinIntensities(dc)
	getColor := func(k int) render.Color {
		if state.Input == nil || state.Input[k] > 0 {
			return dc.Weights
		}
		return dc.Weights.MixWith(getInactiveInputColor(dc), state.InputProgress)
	}
	for _, j := range unitIndices {
		rowBounds := r.CutTop(rowHeight)
		if j < 0 {
			c.DrawLabel(rowBounds, "⋯", dc.GetHeaderStyle().AlignCenter())
			continue
		}
		layout := m.layoutWeightRow(rowBounds, rowHeight)
		c.FillRect(rowBounds.Inset(0, 1), 8, dc.Winner.MultiplyAlpha(0.16*max(state.computeWinnerHighlight(j), recentWinStrengths[j]/2)))
		c.StrokeRect(rowBounds.Inset(0, 1), 8, 2, dc.Winner.MultiplyAlpha(state.computeWinnerHighlight(j)))
		c.DrawFormula(layout.nameBounds.At(0, 0.5),
			sceneview.SelectFittingFormula(dc.GetHeaderStyle(), layout.nameBounds.W+4, sceneview.FormatFormula("[weights:w_{%d}]", j+1)),
			dc.GetHeaderStyle())
		m.drawPattern(dc, c, layout.patternBounds, weights[j], getColor)
		drawStackedBar(dc, c, layout.barBounds, weights[j], getColor)
		switch {
		case m.Codebook.IsDisabled(j):
			c.DrawMarker(layout.scoreBounds.At(0.7, 0.5), 3, 7, dc.Inhibition)
		case state.Input != nil && state.CompetitionProgress > 0.3:
			style := dc.GetHeaderStyle().AlignRight().WithColor(dc.Foreground.MixWith(dc.WinnerText, state.computeWinnerHighlight(j)))
			c.DrawLabel(layout.scoreBounds, style.SelectFittingText(layout.scoreBounds.W-2, i18n.FormatFixed(state.scores[j], 2)), style)
		}
	}
}

// drawInput draws x and the target x/p of the winner's update. A click flips a pixel of a binary input.
func (m *model) drawInput(dc *sceneview.DrawContext, c *render.Canvas, layout weightRowLayout, state viewState) {
	x, table := make([]float64, m.Codebook.GetDimension()), *m.Sampler.Table
	copy(x, state.Input)
	if len(x) <= maxColumnCount {
		table.ImageWidth = len(x)
	}
	c.DrawFormula(layout.nameBounds.At(0, 0.5), "[sample:x]", dc.GetHeaderStyle())
	pixels := sceneview.NewPixelGrid(&table, layout.patternBounds, render.NewPoint(0.5, 0.5))
	inputColor := dc.Inactive.MixWith(dc.Sample, state.InputProgress)
	if len(x) <= maxColumnCount { // aligned with the weight columns
		pixels.Area = render.NewCenteredRect(layout.patternBounds.GetCenter(), layout.patternBounds.W,
			layout.patternBounds.W/float64(len(x)))
		c = c.WithClip(render.Rect{
			X: layout.nameBounds.X, Y: layout.patternBounds.Y, W: layout.scoreBounds.GetRight() - layout.nameBounds.X,
			H: layout.patternBounds.H,
		})
	}
	pixels.DrawColors(c, func(k int) render.Color {
		return dc.Inactive.MixWith(inputColor, x[k]/max(m.Sampler.MaxAbsValue, 1e-300))
	})
	c.FillRect(layout.barBounds, 3, dc.Panel)
	if state.Input != nil {
		drawStackedBar(dc, c, layout.barBounds, m.rule.ComputeTarget(x), func(int) render.Color { return inputColor })
		c.DrawLabel(layout.scoreBounds, "x / p", dc.GetSmallStyle().AlignRight())
	}
	if !dc.IsInteractive() || dc.ShowsAggregates() || !table.IsBinary() {
		return
	}
	switch editedInput := pixels.EditPattern(dc, c, x); {
	case editedInput == nil:
	case dc.InferenceMode:
		dc.SetQueryInput(editedInput)
	default:
		dc.EmitCommand(sceneview.ApplyBeforeStep, run.Action{Kind: run.ActionPresent, Coordinates: editedInput})
	}
}

// drawPattern draws w as columns or, above maxColumnCount weights, as an image.
func (m *model) drawPattern(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, w []float64, getColor func(k int) render.Color) {
	if len(w) > maxColumnCount {
		maxWeight := max(slices.Max(w), 1e-300)
		sceneview.NewPixelGrid(m.Sampler.Table, r, render.NewPoint(0.5, 0.5)).DrawColors(c, func(k int) render.Color {
			return dc.Inactive.MixWith(dc.Weights, w[k]/maxWeight)
		})
		return
	}
	for k, weight := range w {
		columnBounds := r.GetCell(k, len(w), 1, 0, 0).Inset(2, 0)
		c.FillRect(columnBounds, 3, dc.Inactive.MultiplyAlpha(0.6))
		c.FillRect(columnBounds.CutBottom(weight*columnBounds.H), 3, getColor(k))
	}
}

// drawStackedBar draws fractions as adjacent segments, each labeled if its value fits.
func drawStackedBar(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, fractions []float64, getColor func(k int) render.Color) {
	totalWidth, gap := r.W/max(floats.Sum(fractions), 1e-300), min(1, 20/float64(len(fractions)))
	for k, fraction := range fractions {
		segmentBounds, style := r.CutLeft(fraction*totalWidth), dc.GetSmallStyle().WithMedium().AlignCenter().WithColor(dc.Background)
		if getColor(k) == getInactiveInputColor(dc) {
			style = style.WithColor(dc.Foreground)
		}
		c.FillRect(segmentBounds.Inset(min(gap, segmentBounds.W/4), 0), 3*gap, getColor(k))
		c.DrawLabel(segmentBounds, style.SelectFittingText(segmentBounds.W-5, i18n.FormatFixed(fraction, 2)), style)
	}
}
