package sceneview

import (
	"cmp"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
)

const (
	maxColumnMainAspectRatio = 1.5 // a wider main panel selects the banner layout
	minSideColumnAspectRatio = 1.5 // a narrower slide has its text below the panels
	minColumnWidth           = 345
	columnGap                = 22
	maxColumnPanelCount      = 2
	maxColumnPanelHeight     = 190 // required by a side panel, with its header
	maxColumnCaptionLines    = 6
)

// fitsColumnLayout reports whether the main panel is about square, and the side panels that must be shown are small.
func (f *frameContent) fitsColumnLayout() bool {
	mainPanel, sidePanels := &f.panels[0], f.panels[1:]
	if f.View.HideTitle || f.SnapshotPlayers != nil || mainPanel.AspectRatio == 0 || mainPanel.AspectRatio > maxColumnMainAspectRatio {
		return false
	}
	if f.isOptional {
		sidePanels = sidePanels[:min(1, len(sidePanels))]
	}
	isLarge := func(p Panel) bool {
		return p.getRequiredSize().X > minColumnWidth || p.getRequiredSize().Y > maxColumnPanelHeight
	}
	return mainPanel.MinSize.X <= 470 && len(sidePanels) <= maxColumnPanelCount && !slices.ContainsFunc(sidePanels, isLarge)
}

// drawSideColumnLayout gives the main panel the full height at the left. Title, caption, legend, side panels and formula form
// a column at the right.
func (f *frameContent) drawSideColumnLayout(r render.Rect) []render.Rect {
	mainBounds := r.CutLeft(min(r.H*max(1, f.panels[0].AspectRatio), r.W-minColumnWidth-columnGap))
	r.CutLeft(columnGap)
	f.drawHeading(&r)
	if f.showsFormula() {
		f.drawFormulaCard(r.CutBottom(f.computeFormulaCardHeight(r.W)))
		r.CutBottom(10)
	}
	sidePanels := f.panels[1:min(len(f.panels), 1+maxColumnPanelCount)]
	legend := f.layOutLegend(1+len(sidePanels), r.W)
	// The scene's summary stands in for captions where it displaces no side panel.
	if f.hasCaptions() || r.H-legend.size.Y > f.measureCaptionHeight(r.W)+maxColumnPanelHeight-40 || len(sidePanels) == 0 {
		f.drawColumnCaption(r.CutTop(f.measureCaptionHeight(r.W)))
	}
	legendBounds := r.CutTop(legend.size.Y + 8)
	sideBounds := layOutColumnPanels(sidePanels, r, f.isOptional)
	f.drawLegend(f.layOutLegend(1+len(sideBounds), r.W), legendBounds.At(0, 0))
	return append([]render.Rect{mainBounds}, sideBounds...)
}

// drawBottomColumnLayout puts the panels at the top of a narrow slide. Below them, title and caption stand beside legend and
// formula.
func (f *frameContent) drawBottomColumnLayout(r render.Rect) []render.Rect {
	panels := f.panels[:min(len(f.panels), 1+maxColumnPanelCount)]
	columnWidth := (r.W - columnGap) / 2
	textHeight := f.measureHeadingHeight(columnWidth)
	if f.hasCaptions() {
		textHeight += f.measureCaptionHeight(columnWidth)
	}
	cardHeight := 0.0
	if f.showsFormula() {
		cardHeight = f.computeFormulaCardHeight(columnWidth)
	}
	rightColumn := r.CutBottom(max(textHeight-8, cardHeight+f.layOutLegend(len(panels), columnWidth).size.Y+6))
	leftColumn := rightColumn.CutLeft(columnWidth)
	rightColumn.CutLeft(columnGap)
	r.CutBottom(12)
	panelBounds := layOutPanels(panels, r, f.isOptional, 0.85)
	for i := 1; i < len(panelBounds); i++ { // a small chart does not stretch to the height of the main panel
		bounds := panelBounds[i]
		panelBounds[i] = render.NewCenteredRect(bounds.GetCenter(), bounds.W, min(bounds.H, max(bounds.W, maxColumnPanelHeight)))
	}

	f.drawHeading(&leftColumn)
	if f.hasCaptions() {
		leftColumn.H += 8
		f.drawColumnCaption(leftColumn)
	}
	f.drawLegend(f.layOutLegend(len(panelBounds), columnWidth), rightColumn.At(0, 0).Shift(0, 3))
	if f.showsFormula() {
		f.drawFormulaCard(rightColumn.CutBottom(cardHeight))
	}
	return panelBounds
}

// layOutColumnPanels stacks panels in r or puts them in a row, whichever scales them down less. If isOptional, it omits trailing
// panels that would be scaled down.
func layOutColumnPanels(panels []Panel, r render.Rect, isOptional bool) []render.Rect {
	const gap = 16
	if len(panels) == 2 {
		first, second := panels[0].getRequiredSize(), panels[1].getRequiredSize()
		lower, right := r, r
		upper := lower.CutTop((r.H - panelGapY) * first.Y / (first.Y + second.Y))
		lower.CutTop(panelGapY)
		left := right.CutLeft((r.W - gap) * first.X / (first.X + second.X))
		right.CutLeft(gap)
		stackedZoom := min(panels[0].computeZoom(upper), panels[1].computeZoom(lower))
		rowZoom := min(panels[0].computeZoom(left), panels[1].computeZoom(right))
		switch {
		case isOptional && max(stackedZoom, rowZoom) < 1:
			panels = panels[:1]
		case stackedZoom > rowZoom:
			return []render.Rect{upper, lower}
		default:
			height := min(r.H, maxColumnPanelHeight)
			return []render.Rect{left.CutBottom(height), right.CutBottom(height)}
		}
	}
	if len(panels) == 0 || isOptional && panels[0].computeZoom(r) < 1 {
		return nil
	}
	return []render.Rect{r.CutBottom(min(r.H, maxColumnPanelHeight))}
}

// wrapTitle returns the title in one line of a large size if it fits, and otherwise in up to three smaller lines.
func (f *frameContent) wrapTitle(width float64) ([]string, render.TextStyle) {
	style := render.TextStyle{Size: 26, Color: f.dc.Foreground, Weight: render.WeightBold}
	if style.MeasureText(f.getTitle()) > width {
		style.Size = 21
	}
	lines := style.WrapText(f.getTitle(), width)
	if len(lines) > 3 {
		lines = append(lines[:2], style.ElideText(lines[2]+" "+lines[3], width))
	}
	return lines, style
}

const (
	titleLineSpacing = 1.22 // in ems
	statusHeight     = 22
	headingGap       = 8
)

func (f *frameContent) measureHeadingHeight(width float64) float64 {
	lines, style := f.wrapTitle(width)
	return float64(len(lines))*titleLineSpacing*style.Size + statusHeight + headingGap
}

// drawHeading cuts the title and the status from the top of r.
func (f *frameContent) drawHeading(r *render.Rect) {
	lines, style := f.wrapTitle(r.W)
	for _, line := range lines {
		f.c.DrawLabel(r.CutTop(titleLineSpacing*style.Size), line, style)
	}
	f.c.DrawLabel(r.CutTop(statusHeight), f.dc.GetSmallStyle().ElideText(f.getStatus(), r.W), f.dc.GetSmallStyle())
	r.CutTop(headingGap)
}

// getColumnCaption returns the current caption or, in an experiment without captions, the scene's summary.
func (f *frameContent) getColumnCaption() (string, render.TextStyle) {
	text, style := f.getCaption()
	switch {
	case f.View.HideCaptions:
		text = ""
	case !f.hasCaptions() && f.Player.Title == "" && !f.dc.IsCompared:
		text = i18n.Translate(f.scene.Summary)
	}
	return text, style
}

func (f *frameContent) measureCaptionHeight(width float64) float64 {
	text, style := f.getColumnCaption()
	lineCount := len(style.WrapText(text, width))
	if f.hasCaptions() {
		lineCount = min(maxColumnCaptionLines, f.countCaptionLines(width))
	}
	return float64(lineCount)*style.GetLineHeight() + 8*float64(min(1, lineCount))
}

// drawColumnCaption draws the caption at the top of r, in a smaller size if it is too long.
func (f *frameContent) drawColumnCaption(r render.Rect) {
	text, style := f.getColumnCaption()
	r.H = min(r.H-7, float64(len(style.WrapText(text, r.W)))*style.GetLineHeight()+0.01)
	if text != "" {
		drawFittedParagraph(f.c, r, text, style)
	}
}

const (
	cardPaddingX, cardPaddingY = 12, 6
	cardBadgeHeight            = 27
	cardFormulaHeight          = 29
	cardValueHeight            = 20
)

// wrapCardFormula returns formula in one line of the largest size that fits, or else in several lines of the minimum size.
func (f *frameContent) wrapCardFormula(formula render.Formula, width float64) ([]render.Formula, render.TextStyle) {
	style := render.TextStyle{Size: 19, Color: f.dc.Foreground}
	for formula.MeasureWidth(style) > width && style.Size > f.dc.GetSmallStyle().Size {
		style.Size -= 2
	}
	return formula.WrapLines(style, width), style
}

// computeRuleHeight returns the height of the learning rule and one line of values.
func (f *frameContent) computeRuleHeight(width float64) float64 {
	ruleLines, _ := f.wrapCardFormula(f.annotations.LearningRule, width)
	return float64(cardFormulaHeight + cardValueHeight*len(ruleLines))
}

// computeFormulaCardHeight depends only on the view and the learning rule, so it is constant during a run.
func (f *frameContent) computeFormulaCardHeight(width float64) float64 {
	height := 2*cardPaddingY + f.computeRuleHeight(width-2*cardPaddingX)
	switch {
	case f.dc.IsCompared && f.View.CompactFormulaBar:
		return height - cardValueHeight
	case f.dc.IsCompared:
		return height - cardValueHeight + cardBadgeHeight
	case f.View.CompactFormulaBar:
		return height
	}
	return 2*cardPaddingY + cardBadgeHeight + cardFormulaHeight + 2*cardValueHeight
}

// drawFormulaCard is drawFormulaBar for a narrow column: badges, formula and values stand in separate rows.
func (f *frameContent) drawFormulaCard(r render.Rect) {
	dc, c := f.dc, f.c
	c.FillRect(r, 8, dc.Panel)
	r = r.Inset(cardPaddingX, cardPaddingY)
	if !dc.IsCompared && drawStopReason(dc, c, r) {
		return
	}
	formula, alternatives := f.annotations.LearningRule, []render.Formula{f.annotations.SummaryValues}
	if (dc.ShowsStepTrace() || dc.InferenceMode) && !dc.CompactFormulaBar {
		drawStateBadges(dc, c, r.CutTop(cardBadgeHeight), f.annotations)
		if !dc.IsCompared {
			formula, alternatives = cmp.Or(f.annotations.PhaseFormula, formula), f.annotations.SubstitutedFormulas
		}
	} else if !dc.CompactFormulaBar {
		r.CutTop((r.H - f.computeRuleHeight(r.W)) / 2)
	}
	formulaLines, style := f.wrapCardFormula(formula, r.W)
	for i, line := range formulaLines {
		rowHeight := float64(cardValueHeight)
		if i == 0 {
			rowHeight = cardFormulaHeight
		}
		dc.drawExplainedFormula(c, r.CutTop(rowHeight).At(0, 0.5).Shift(0, -1), line, style)
	}
	if !dc.IsCompared {
		drawWrappedValues(dc, c, r, alternatives)
	}
}

// drawWrappedValues draws the first of alternatives that fits in r when it is wrapped.
func drawWrappedValues(dc *DrawContext, c *render.Canvas, r render.Rect, alternatives []render.Formula) {
	style := dc.GetSmallStyle()
	for _, values := range alternatives {
		lines := values.WrapLines(style, r.W)
		isTooWide := func(line render.Formula) bool { return line.MeasureWidth(style) > r.W }
		if float64(len(lines))*cardValueHeight <= r.H+0.5 && !slices.ContainsFunc(lines, isTooWide) {
			for _, line := range lines {
				c.DrawFormula(r.CutTop(cardValueHeight).At(0, 0.5), line, style)
			}
			return
		}
	}
}
