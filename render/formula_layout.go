package render

import (
	"strings"
	"unicode"
)

// WrapLines breaks f at spaces outside markup into lines of at most maxWidth. A part without such a space can be wider.
func (f Formula) WrapLines(s TextStyle, maxWidth float64) []Formula {
	var lines []Formula
	lineStart, lastBreak, depth := 0, 0, 0
	for i := 0; i <= len(f); i++ {
		switch {
		case i == len(f) || f[i] == ' ' && depth == 0:
			if lastBreak > lineStart && f[lineStart:i].trimSpaces().MeasureWidth(s) > maxWidth {
				lines, lineStart = append(lines, f[lineStart:lastBreak].trimSpaces()), lastBreak
			}
			lastBreak = i
		case f[i] == '\\' && i+1 < len(f):
			i++
		case f[i] == '[' || f[i] == '{':
			depth++
		case f[i] == ']' || f[i] == '}':
			depth--
		}
	}
	if lastLine := f[lineStart:].trimSpaces(); lastLine != "" {
		lines = append(lines, lastLine)
	}
	return lines
}

func (f Formula) trimSpaces() Formula { return Formula(strings.TrimSpace(string(f))) }

// FormulaSymbol is one letter of a formula that denotes a quantity or an operator, such as w, η or Σ.
type FormulaSymbol struct {
	Letter string
	Role   string // the color name of its markup, or ""
	Bounds Rect
}

// LocateSymbols returns the symbols of f as DrawFormula draws it at p: its Greek letters, and its Latin letters that are not
// part of a word. Subscripts and superscripts have no symbols.
func (f Formula) LocateSymbols(p Point, s TextStyle) []FormulaSymbol {
	var symbols []FormulaSymbol
	x := p.X - f.MeasureWidth(s)*float64(s.Alignment)/2
	for _, span := range f.parseSpans() {
		style, runes := span.deriveStyle(s), []rune(span.text)
		isInWord := func(i int) bool {
			return i >= 0 && i < len(runes) && (unicode.Is(unicode.Latin, runes[i]) || runes[i] == '\'' || runes[i] == '’')
		}
		for i, letter := range runes {
			isSingleLatin := unicode.Is(unicode.Latin, letter) && !isInWord(i-1) && !isInWord(i+1)
			isExponent := letter == 'e' && i > 0 && unicode.IsDigit(runes[i-1])
			if span.baselineShift == 0 && !isExponent && (isSingleLatin || unicode.Is(unicode.Greek, letter)) {
				bounds := Rect{
					X: x + style.MeasureText(string(runes[:i])), Y: p.Y - 0.7*s.Size, W: style.MeasureText(string(letter)), H: 1.4 * s.Size,
				}
				symbols = append(symbols, FormulaSymbol{string(letter), span.role, bounds})
			}
		}
		x += style.MeasureText(span.text)
	}
	return symbols
}
