package render

import "strings"

// Formula is text with markup:
//
//	w_{c}  d^{2}      a subscript, a superscript
//	[weights:w_{c}]   bold, in the theme's color of that name: ink, muted, weights, sample, winner, truth or inhibit
//	\[                the next character as it is
//
// Escape user-supplied text with EscapeMarkup before inserting it.
type Formula string

var markupEscaper = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)

// EscapeMarkup escapes text so that a Formula displays it literally.
func EscapeMarkup(text string) string { return markupEscaper.Replace(text) }

// ScriptScale is the size of subscripts and superscripts relative to the text size.
const ScriptScale = 0.72

type textSpan struct {
	text          string
	role          string
	baselineShift float64 // in ems, positive upward; nonzero in a subscript or superscript
}

func (f Formula) parseSpans() []textSpan {
	var spans []textSpan
	var currentSpan textSpan
	var text strings.Builder
	startSpan := func(role string, baselineShift float64) {
		currentSpan.text = text.String()
		if currentSpan.text != "" {
			spans = append(spans, currentSpan)
		}
		currentSpan = textSpan{role: role, baselineShift: baselineShift}
		text.Reset()
	}
	for remainingText := string(f); remainingText != ""; remainingText = remainingText[1:] {
		switch {
		case remainingText[0] == '\\' && len(remainingText) > 1:
			remainingText = remainingText[1:]
			text.WriteByte(remainingText[0])
		case remainingText[0] == '[' && strings.Contains(remainingText, ":"):
			colonIndex := strings.IndexByte(remainingText, ':')
			startSpan(remainingText[1:colonIndex], currentSpan.baselineShift)
			remainingText = remainingText[colonIndex:]
		case remainingText[0] == ']':
			startSpan("", currentSpan.baselineShift)
		case strings.HasPrefix(remainingText, "_{"):
			startSpan(currentSpan.role, -0.2)
			remainingText = remainingText[1:]
		case strings.HasPrefix(remainingText, "^{"):
			startSpan(currentSpan.role, 0.38)
			remainingText = remainingText[1:]
		case remainingText[0] == '}':
			startSpan(currentSpan.role, 0)
		default:
			text.WriteByte(remainingText[0])
		}
	}
	startSpan("", 0)
	return spans
}

func (span textSpan) deriveStyle(s TextStyle) TextStyle {
	if span.role != "" {
		s.Weight = WeightBold
	}
	if span.baselineShift != 0 {
		s.Size *= ScriptScale
	}
	return s
}

// MeasureWidth returns the width of f in style s.
func (f Formula) MeasureWidth(s TextStyle) float64 {
	width := 0.0
	for _, span := range f.parseSpans() {
		width += span.deriveStyle(s).MeasureText(span.text)
	}
	return width
}

// DrawFormula draws f anchored at p, like DrawText, and returns its width.
func (c *Canvas) DrawFormula(p Point, f Formula, s TextStyle) float64 {
	width := f.MeasureWidth(s)
	penPosition := p.Shift(-width*float64(s.Alignment)/2, s.Size*capHeight/2)
	for _, span := range f.parseSpans() {
		style := span.deriveStyle(s).WithColor(c.GetRoleColor(span.role, s.Color))
		opCount := len(c.list.Ops)
		c.drawGlyphs(penPosition.Shift(0, -span.baselineShift*s.Size), span.text, style)
		if len(c.list.Ops) > opCount {
			c.list.Ops[opCount].IsScript = span.baselineShift != 0
		}
		penPosition.X += style.MeasureText(span.text)
	}
	return width
}

// GetRoleColor returns the color that the markup name selects, or defaultColor for an unknown name.
func (t *Theme) GetRoleColor(name string, defaultColor Color) Color {
	switch name {
	case "ink":
		return t.Foreground
	case "muted":
		return t.Muted
	case "weights":
		return t.Weights
	case "sample":
		return t.Sample
	case "winner":
		return t.WinnerText
	case "truth":
		return t.Truth
	case "inhibit":
		return t.Inhibition
	}
	return defaultColor
}
