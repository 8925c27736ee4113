package sceneview

import (
	"cmp"

	"selforg/internal/i18n"
	"selforg/render"
)

const (
	formulaBarHeight        = 60
	slideFormulaBarHeight   = 56
	compactFormulaBarHeight = 36
	phaseBadgePadding       = 11
	phaseBadgeGap           = 5
)

// drawFormulaBar draws the step's phases, the current formula, and that formula with the step's values substituted.
func drawFormulaBar(dc *DrawContext, c *render.Canvas, r render.Rect, annotations Annotations) {
	c.FillRect(r, 8, dc.Panel)
	r = r.Inset(12, 4)
	formulaStyle := render.TextStyle{Size: 18, Color: dc.Foreground}
	valueStyle := dc.GetSmallStyle().AlignRight()
	if drawStopReason(dc, c, r) {
		return
	}
	if !dc.ShowsStepTrace() && !dc.InferenceMode || dc.CompactFormulaBar {
		// The rule is left-aligned, so it does not move when the right-aligned values change width.
		ruleWidth := dc.drawExplainedFormula(c, r.At(0, 0.5).Shift(2, 0), annotations.LearningRule, formulaStyle)
		dc.drawExplainedFormula(c, r.At(1, 0.5), SelectFittingFormula(valueStyle, r.W-ruleWidth-24, annotations.SummaryValues), valueStyle)
		return
	}
	formula := cmp.Or(annotations.PhaseFormula, annotations.LearningRule)
	topRow := r.CutTop(r.H - 23)
	if formula.MeasureWidth(formulaStyle) > topRow.W-110 {
		formulaStyle = formulaStyle.WithSize(dc.GetSmallStyle().Size)
	}
	topRow.CutRight(dc.drawExplainedFormula(c, topRow.At(1, 0.5), formula, formulaStyle.AlignRight()) + 12)
	drawStateBadges(dc, c, topRow, annotations)
	c.DrawFormula(r.At(1, 0.5), SelectFittingFormula(valueStyle, r.W, annotations.SubstitutedFormulas...), valueStyle)
}

// drawStopReason draws why the run has stopped, and reports whether it has.
func drawStopReason(dc *DrawContext, c *render.Canvas, r render.Rect) bool {
	stopError := dc.Run.GetStopError()
	if stopError == nil || dc.InferenceMode {
		return false
	}
	style := dc.GetSmallStyle().WithColor(dc.Foreground)
	if stopError.IsFailure {
		style = style.WithColor(dc.Inhibition).WithMedium()
	}
	drawFittedParagraph(c, r, stopError.Reason, style)
	return true
}

// drawStateBadges draws the phases of the step, or the badge of inference mode.
func drawStateBadges(dc *DrawContext, c *render.Canvas, r render.Rect, annotations Annotations) {
	if dc.InferenceMode {
		drawPhaseBadges(dc, c, r, []string{"Test: nothing is learned"}, "Test: nothing is learned", "Test")
	} else {
		drawPhaseBadges(dc, c, r, annotations.PhaseNames, dc.GetPhaseName(), dc.GetPhaseName())
	}
}

// drawFittedParagraph draws text centered vertically in r, reducing the font size (to at least 8) until it fits.
func drawFittedParagraph(c *render.Canvas, r render.Rect, text string, style render.TextStyle) {
	measureHeight := func() float64 { return float64(len(style.WrapText(text, r.W))) * style.GetLineHeight() }
	for measureHeight() > r.H && style.Size > 8 {
		style.Size--
	}
	c.DrawParagraph(render.NewCenteredRect(r.GetCenter(), r.W, measureHeight()), text, style)
}

// drawPhaseBadges draws a badge for each of names and highlights currentName. If they do not fit in r, it draws only fallbackName.
func drawPhaseBadges(dc *DrawContext, c *render.Canvas, r render.Rect, names []string, currentName, fallbackName string) {
	style := dc.GetSmallStyle().WithMedium().AlignCenter()
	requiredWidth := 0.0
	for _, name := range names {
		requiredWidth += style.MeasureText(i18n.Translate(name)) + 2*phaseBadgePadding + phaseBadgeGap
	}
	if requiredWidth > r.W {
		names, currentName = []string{fallbackName}, fallbackName
	}
	r = r.Inset(0, 2)
	for _, name := range names {
		badge := r.CutLeft(style.MeasureText(i18n.Translate(name)) + 2*phaseBadgePadding)
		r.CutLeft(phaseBadgeGap)
		if name == currentName {
			c.FillRect(badge, badge.H/2, dc.Foreground)
			c.DrawLabel(badge, i18n.Translate(name), style.WithColor(dc.Background))
		} else {
			c.DrawCard(badge, badge.H/2, dc.Background)
			c.DrawLabel(badge, i18n.Translate(name), style)
		}
	}
}
