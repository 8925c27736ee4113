package sceneview

import "selforg/render"

// maxStatusWidth is reserved for the status, so that the title row does not change during a run.
const maxStatusWidth = 230

// drawBannerLayout puts the title and the legend above the panels, and the caption and the formula bar below them. The window
// uses it, and so does a slide with a wide main panel.
func (f *frameContent) drawBannerLayout(r render.Rect) []render.Rect {
	var titleGap render.Rect
	if !f.View.HideTitle {
		titleGap = f.drawTitleRow(&r)
	}
	f.drawBottomBar(&r)
	f.drawDiagnosis(&r)
	f.drawCenteredCaption(&r)

	minMainAreaFraction := 0.5
	if f.View.IsSlide {
		minMainAreaFraction = 0.6
	}
	if f.View.IsSlide && f.dc.IsCompared {
		minMainAreaFraction = 0.95
	}
	// The legend's height reduces the panel area and depends on which panels fit, so the layout runs twice.
	estimatedBounds := r
	estimatedBounds.CutTop(legendRowHeight + 6)
	panelCount := len(layOutPanels(f.panels, estimatedBounds, f.isOptional, minMainAreaFraction))
	legend := f.layOutLegend(panelCount, r.W)
	if f.View.IsSlide && legend.size.Y == legendRowHeight && legend.size.X <= titleGap.W-40 {
		f.drawLegend(legend, titleGap.At(0, 0.5).Shift(0, -legendRowHeight/2))
	} else {
		f.drawLegend(legend, r.CutTop(legend.size.Y).At(0, 0))
	}
	if !f.View.HideTitle {
		r.CutTop(6)
	}
	return layOutPanels(f.panels[:panelCount], r, f.isOptional, minMainAreaFraction)
}

// drawTitleRow cuts a row for the title and the status from the top of r, and returns the unused part between them.
func (f *frameContent) drawTitleRow(r *render.Rect) (gap render.Rect) {
	row := r.CutTop(30)
	gap = row
	statusWidth := f.c.DrawLabel(row, f.getStatus(), f.dc.GetSmallStyle().WithSize(16).AlignRight())
	gap.CutRight(max(maxStatusWidth, statusWidth-32)) // the legend's margin of 40 absorbs a slightly longer status
	row.CutRight(statusWidth + 16)
	style := render.TextStyle{Size: 23, Color: f.dc.Foreground, Weight: render.WeightBold}
	if style.MeasureText(f.getTitle()) > min(gap.W, row.W) {
		style.Size = 18
	}
	gap.CutLeft(f.c.DrawLabel(row, style.ElideText(f.getTitle(), row.W), style) + 24)
	return gap
}

// drawBottomBar cuts the formula bar from the bottom of r.
func (f *frameContent) drawBottomBar(r *render.Rect) {
	switch {
	case !f.showsFormula():
		return
	case f.dc.IsCompared:
		drawComparisonFormulaBar(f.dc, f.c, r.CutBottom(compactFormulaBarHeight), f.annotations)
	case f.View.CompactFormulaBar:
		drawFormulaBar(f.dc, f.c, r.CutBottom(compactFormulaBarHeight), f.annotations)
	case f.View.IsSlide:
		drawFormulaBar(f.dc, f.c, r.CutBottom(slideFormulaBarHeight), f.annotations)
	default:
		drawFormulaBar(f.dc, f.c, r.CutBottom(formulaBarHeight), f.annotations)
	}
	if !f.reservesDiagnosisRow() {
		r.CutBottom(8)
	}
}
