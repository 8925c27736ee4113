package render

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// Alignment is the horizontal position of a line of text relative to its anchor.
type Alignment uint8

// The alignments of text.
const (
	AlignLeft Alignment = iota
	AlignCenter
	AlignRight
)

// TextStyle holds the attributes of text. Its With and Align methods return modified copies.
type TextStyle struct {
	Size      float64
	Color     Color
	Weight    FontWeight
	Alignment Alignment
}

// WithColor returns s with the given color.
func (s TextStyle) WithColor(color Color) TextStyle { s.Color = color; return s }

// WithSize returns s with the given font size.
func (s TextStyle) WithSize(size float64) TextStyle { s.Size = size; return s }

// WithMedium returns s in medium weight.
func (s TextStyle) WithMedium() TextStyle { s.Weight = WeightMedium; return s }

// WithBold returns s in bold.
func (s TextStyle) WithBold() TextStyle { s.Weight = WeightBold; return s }

// AlignCenter returns s centered on its anchor.
func (s TextStyle) AlignCenter() TextStyle { s.Alignment = AlignCenter; return s }

// AlignRight returns s right-aligned to its anchor.
func (s TextStyle) AlignRight() TextStyle { s.Alignment = AlignRight; return s }

// GetLineHeight returns the distance between consecutive baselines.
func (s TextStyle) GetLineHeight() float64 { return 1.35 * s.Size }

// MeasureText returns the advance width of text.
func (s TextStyle) MeasureText(text string) float64 { return shapeText(text, s.Weight).Width * s.Size }

// ElideText truncates text with an ellipsis if it is wider than maxWidth. Use it for user-supplied text, whose length is
// unbounded; built-in text must fit without it.
func (s TextStyle) ElideText(text string, maxWidth float64) string {
	runes := []rune(strings.Map(replaceControlRune, text))
	if maxRuneCount := int(max(maxWidth, 0)/s.Size*8) + 1; len(runes) > maxRuneCount {
		runes = runes[:maxRuneCount] // no glyph is narrower than an eighth of an em
	} else if s.MeasureText(string(runes)) <= maxWidth {
		return string(runes)
	}
	runeCount := sort.Search(len(runes), func(n int) bool { return s.MeasureText(string(runes[:n+1])+"…") > maxWidth })
	return string(runes[:runeCount]) + "…"
}

func replaceControlRune(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// SelectFittingText returns the first of texts that is no wider than maxWidth, or "".
func (s TextStyle) SelectFittingText(maxWidth float64, texts ...string) string {
	for _, text := range texts {
		if s.MeasureText(text) <= maxWidth {
			return text
		}
	}
	return ""
}

// WrapText breaks text into lines no wider than maxWidth. A single word wider than maxWidth is elided.
func (s TextStyle) WrapText(text string, maxWidth float64) []string {
	var lines []string
	line := ""
	flushLine := func() { lines, line = append(lines, s.ElideText(strings.TrimSpace(line), maxWidth)), "" }
	var lineSegmenter segmenter.Segmenter
	const gluedPercent = "\u00a0%" // a percent sign stays with its number
	lineSegmenter.Init([]rune(strings.ReplaceAll(text, " %", gluedPercent)))
	for words := lineSegmenter.LineIterator(); words.Next(); {
		word := words.Line()
		wordText := strings.ReplaceAll(string(word.Text), gluedPercent, " %")
		if line != "" && s.MeasureText(strings.TrimSpace(line+wordText)) > maxWidth {
			flushLine()
		}
		line += wordText
		if word.IsMandatoryBreak {
			flushLine()
		}
	}
	return lines
}

// capHeight is the height of Inter's capitals and digits, in ems.
const capHeight = 0.727

// DrawText draws one line of plain text, its capitals centered on p.Y, and returns its width.
func (c *Canvas) DrawText(p Point, text string, s TextStyle) float64 {
	width := s.MeasureText(text)
	c.drawGlyphs(p.Shift(-width*float64(s.Alignment)/2, s.Size*capHeight/2), text, s)
	return width
}

// DrawLabel draws one line of text in r, centered vertically and aligned by s.Alignment, and returns its width.
func (c *Canvas) DrawLabel(r Rect, text string, s TextStyle) float64 {
	return c.DrawText(r.At(float64(s.Alignment)/2, 0.5), text, s)
}

// DrawParagraph draws text from the top of r, wrapped to r.W, and returns its height.
func (c *Canvas) DrawParagraph(r Rect, text string, s TextStyle) float64 {
	lines := s.WrapText(text, r.W)
	for _, line := range lines {
		c.DrawLabel(r.CutTop(s.GetLineHeight()), line, s)
	}
	return float64(len(lines)) * s.GetLineHeight()
}

func (c *Canvas) drawGlyphs(baseline Point, text string, s TextStyle) {
	shapedText := shapeText(text, s.Weight)
	for _, r := range shapedText.MissingRunes {
		if !slices.Contains(c.list.MissingRunes, r) {
			c.list.MissingRunes = append(c.list.MissingRunes, r)
		}
	}
	size := s.Size * c.scale
	origin := c.ToPixels(baseline)
	origin.Y = math.Round(origin.Y)
	textBounds := shapedText.Bounds
	bounds := Rect{origin.X + textBounds.X*size, origin.Y + textBounds.Y*size, textBounds.W * size, textBounds.H * size}
	c.addOp(Op{Kind: OpText, Color: s.Color, A: origin, Radius: size, Text: shapedText, Bounds: bounds})
}
