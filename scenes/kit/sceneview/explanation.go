package sceneview

import (
	"cmp"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
)

// Symbol explains one letter of a scene's formulas.
type Symbol struct {
	Help string // one untranslated sentence
	// Role is the markup color name of the symbol's mark, which is emphasized while the user points at the symbol. The markup of
	// the formula takes precedence.
	Role string
}

var commonSymbols = map[string]Symbol{
	"x": {Help: "The input: the sample that the network sees now.", Role: "sample"},
	"w": {Help: "The weights: what a unit has learned.", Role: "weights"},
	"Δ": {Help: "The change in one step."},
	"Σ": {Help: "The sum over all the terms."},
}

// FindSymbol returns the explanation of letter: from Symbols, or from the visible setting with that Symbol, or the common one of
// x, w, Δ or Σ. Its Help is empty if there is none.
func (s *Scene) FindSymbol(settingValues settings.Values, letter string) Symbol {
	if symbol, ok := s.Symbols[letter]; ok {
		return symbol
	}
	for _, definition := range s.Settings {
		if definition.Symbol == letter && settingValues.IsVisible(definition) {
			return Symbol{Help: definition.Help}
		}
	}
	return commonSymbols[letter]
}

// GetPanelHelp returns the Help of panel, or else that of the metric whose key is the panel's ID.
func (s *Scene) GetPanelHelp(panel *Panel) string {
	for _, metric := range s.Metrics.Definitions {
		if panel.Help == "" && metric.Key == panel.ID {
			return metric.Help
		}
	}
	return panel.Help
}

// explanation is the help text of the element under the pointer.
type explanation struct {
	help      string
	markColor render.Color // of the marks to emphasize; zero for none
}

// ExplainArea shows help, an untranslated sentence, while the pointer is in r. A later call takes precedence. It has no effect
// on a slide.
func (dc *DrawContext) ExplainArea(c *render.Canvas, r render.Rect, help string) {
	dc.explainMark(c, r, help, render.Color{})
}

// explainMark also emphasizes the marks of markColor, in the panels that are drawn after the call.
func (dc *DrawContext) explainMark(c *render.Canvas, r render.Rect, help string, markColor render.Color) {
	if _, isHovered := dc.GetHoverPosition(c, r); isHovered && help != "" && dc.IsInteractive() && !dc.pointer.IsButtonDown {
		dc.pointer.explanation = explanation{help, markColor}
	}
}

// drawExplainedFormula is Canvas.DrawFormula, and explains the symbol under the pointer.
func (dc *DrawContext) drawExplainedFormula(c *render.Canvas, p render.Point, formula render.Formula, style render.TextStyle) float64 {
	const rowHalfHeight = 14
	if _, isHovered := dc.GetHoverPosition(c, render.NewCenteredRect(p, 1e6, 2*rowHalfHeight)); isHovered && dc.IsInteractive() {
		for _, located := range formula.LocateSymbols(p, style) {
			symbol := dc.scene.FindSymbol(dc.Run.GetSettings(), located.Letter)
			dc.explainMark(c, located.Bounds.Inset(-2, 0), symbol.Help, dc.GetRoleColor(cmp.Or(located.Role, symbol.Role), render.Color{}))
		}
	}
	return c.DrawFormula(p, formula, style)
}

// drawExplanation draws the current explanation beside the pointer, inside viewBounds.
func (dc *DrawContext) drawExplanation(c *render.Canvas, viewBounds render.Rect) {
	if dc.pointer == nil || dc.pointer.explanation.help == "" {
		return
	}
	const maxWidth, paddingX, paddingY, pointerGap = 380, 10, 6, 22
	style := dc.GetSmallStyle().WithColor(c.Background)
	text := i18n.Translate(dc.pointer.explanation.help)
	lines, width := style.WrapText(text, maxWidth), 0.0
	for _, line := range lines {
		width = max(width, style.MeasureText(line))
	}
	position := c.FromPixels(dc.pointer.Position)
	bounds := render.Rect{Y: position.Y + pointerGap, W: width + 2*paddingX, H: float64(len(lines))*style.GetLineHeight() + 2*paddingY}
	bounds.X = render.ClampValue(position.X-paddingX, 4, viewBounds.GetRight()-bounds.W-4)
	if bounds.GetBottom() > viewBounds.GetBottom()-4 {
		bounds.Y = position.Y - pointerGap - bounds.H
	}
	c.FillRect(bounds, 6, c.Foreground)
	textBounds := bounds.Inset(paddingX, paddingY)
	for _, line := range lines {
		c.DrawLabel(textBounds.CutTop(style.GetLineHeight()), line, style)
	}
}
