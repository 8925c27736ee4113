package fuzzyart

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// codingPanel shows layer F1 as a table of bars: the coded input, the candidate's weights, and their element-wise minimum.
var codingPanel = sceneview.Panel{
	ID: "coding", Name: "F1: complement coding", HideHeader: true, MinSize: render.NewPoint(290, 140), DrawContent: drawCoding,
	Help: "The input and its complement, the candidate's weights, and the smaller of the two in each column.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{artview.NewInputLegendEntry(dc, sceneview.SwatchDot), newBoxLegendEntry(dc)}
	},
}

func drawCoding(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const nameWidth, sumWidth = 54, 46
	m := dc.GetModel[*model]()
	baseState, isExample := m.ComputeExampleViewState(dc)
	state := m.newViewState(baseState)
	trial, hasTrial := state.GetCurrentTrial()
	var headerTexts []render.Formula
	switch name := artview.FormatUnitName(trial.Category); {
	case isExample:
		headerTexts = artview.ListExampleHeaderTexts()
	case state.IsFree(trial.Category):
		headerTexts = []render.Formula{sceneview.FormatFormula("w of the free unit %s", name), sceneview.FormatFormula("free unit")}
	case hasTrial:
		headerTexts = sceneview.NewFormulaList("w of %s", name)
	}
	dc.DrawHeader(c, &r, i18n.Translate("F1 · complement code"), headerTexts...)

	headerBounds := r.CutTop(18)
	headerBounds.CutLeft(nameWidth)
	c.DrawLabel(headerBounds.CutRight(sumWidth), i18n.Translate("sum"), dc.GetSmallStyle().AlignRight())
	c.DrawFormula(headerBounds.At(0.25, 0.4), "x", dc.GetSmallStyle().AlignCenter())
	c.DrawFormula(headerBounds.At(0.75, 0.4), "1 − x", dc.GetSmallStyle().AlignCenter())

	templateProgress, comparisonProgress := 0.0, 0.0
	if hasTrial {
		templateProgress, comparisonProgress = 1, 1
	}
	switch state.Phase {
	case artview.PhaseRecognize:
		templateProgress, comparisonProgress = state.PhaseProgress, 0
	case artview.PhaseCompare:
		comparisonProgress = state.PhaseProgress
	}
	for i, row := range []struct {
		name     render.Formula
		values   []float64
		progress float64
		color    render.Color
	}{
		{"[sample:X]", state.codedInput, state.GetInputProgress(), dc.Sample},
		{"[weights:w]", state.getCandidateWeights(), templateProgress, dc.Weights},
		{"[ink:X ∧ w]", state.getCandidateWeights().ComputeFuzzyAnd(state.codedInput), comparisonProgress, dc.Foreground},
	} {
		rowBounds := r.GetCell(i, 1, 3, 0, 5)
		c.DrawFormula(rowBounds.CutLeft(nameWidth).At(0, 0.5), row.name, dc.GetSmallStyle())
		if sumBounds := rowBounds.CutRight(sumWidth); row.progress == 1 {
			style, norm := dc.GetSmallStyle().WithBold().WithColor(dc.Foreground).AlignRight(), art.ComputeL1Norm(row.values)
			c.DrawLabel(sumBounds, style.SelectFittingText(sumBounds.W-4, i18n.FormatFixed(norm, 2), i18n.FormatFixed(norm, 1),
				i18n.FormatFixed(norm, 0)), style)
		}
		for halfIndex := range 2 {
			drawGauges(dc, c, rowBounds.GetCell(halfIndex, 2, 1, 10, 0), row.values[halfIndex*len(state.X):][:len(state.X)],
				row.progress, row.color)
		}
	}
}

// drawGauges draws values in [0, 1], scaled by progress: as horizontal gauges with numbers if these fit, and as vertical bars
// otherwise.
func drawGauges(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, values []float64, progress float64, color render.Color) {
	const numberWidth, maxGaugeHeight = 34, 52
	gap := min(4, 0.15*r.W/float64(len(values)))
	for k, v := range values {
		gaugeBounds := r.GetCell(k, len(values), 1, gap, 0)
		if gaugeBounds.W < numberWidth {
			c.FillRect(gaugeBounds, 1, dc.Inactive)
			c.FillRect(gaugeBounds.CutBottom(v*progress*gaugeBounds.H), 1, color)
			continue
		}
		gaugeBounds = render.NewCenteredRect(gaugeBounds.GetCenter(), gaugeBounds.W, min(gaugeBounds.H, maxGaugeHeight))
		fillBounds := gaugeBounds
		fillBounds.W *= v * progress
		c.FillRect(gaugeBounds, 2, dc.Panel)
		c.FillRect(fillBounds, 2, dc.Background.MixWith(color, 0.28))
		c.FillRect(fillBounds.CutBottom(5), 2, color)
		if progress == 1 {
			c.DrawText(gaugeBounds.GetCenter().Shift(0, -2), i18n.FormatFixed(v, 2),
				dc.GetSmallStyle().WithColor(dc.Foreground).AlignCenter())
		}
	}
}
