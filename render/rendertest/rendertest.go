// Package rendertest detects layout and text errors in a display list.
package rendertest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"selforg/render"
)

// ListTexts returns every string in list, in drawing order.
func ListTexts(list *render.DisplayList) []string {
	var texts []string
	for i := range list.Ops {
		if text := list.Ops[i].Text; text != nil {
			texts = append(texts, text.String)
		}
	}
	return texts
}

var invalidTextPattern = regexp.MustCompile(`\bNaN\b|\bInf\b|%!|[\[\]](weights|sample|winner)|[_^]\{`)

// FindInvalidOutput returns a message for each text that contains NaN, Inf, a formatting error, raw markup, or a character
// that the embedded fonts lack.
func FindInvalidOutput(list *render.DisplayList) []string {
	var messages []string
	for i := range list.Ops {
		if text := list.Ops[i].Text; text != nil && (text.NeedsFallbackFont || invalidTextPattern.MatchString(text.String)) {
			messages = append(messages, fmt.Sprintf("%q contains an invalid number, raw markup or a missing glyph", text.String))
		}
	}
	return messages
}

var elidedTextPattern = regexp.MustCompile(`[\pL\pN ]…$`)

// FindLayoutErrors returns a message for each text that is invalid (see FindInvalidOutput), clipped, elided, smaller than
// minFontSize pixels, or overlaps another text.
func FindLayoutErrors(list *render.DisplayList, minFontSize float64) []string {
	messages := FindInvalidOutput(list)
	var previousOps []*render.Op
	for i := range list.Ops {
		op := &list.Ops[i]
		if op.Text == nil {
			continue
		}
		reportError := func(format string, args ...any) {
			messages = append(messages, fmt.Sprintf("%q at (%.0f, %.0f) ", op.Text.String, op.A.X, op.A.Y)+fmt.Sprintf(format, args...))
		}
		textBounds := op.Bounds.Inset(0.3, 0.3)
		if visibleBounds := textBounds.Intersect(op.Clip); visibleBounds.W < textBounds.W-1e-6 || visibleBounds.H < textBounds.H-1e-6 {
			reportError("is clipped")
		}
		if elidedTextPattern.MatchString(op.Text.String) && !strings.HasSuffix(op.Text.String, ", …") &&
			op.Text.Weight != render.WeightMedium {
			reportError("is elided")
		}
		if size := op.Radius; size < minFontSize-0.01 && (!op.IsScript || size < minFontSize*render.ScriptScale-0.01) {
			reportError("is only %.1f px", size)
		}
		for _, previousOp := range previousOps {
			// Consecutive spans of a formula may overlap slightly.
			overlap := textBounds.Intersect(previousOp.Bounds)
			if !overlap.IsEmpty() && (overlap.W > 0.12*op.Radius || previousOp != &list.Ops[i-1]) {
				reportError("overlaps %q", previousOp.Text.String)
			}
		}
		previousOps = append(previousOps, op)
	}
	return messages
}

var (
	englishWordPattern = regexp.MustCompile(`\b[A-Z]?[a-z]{3,}\b`)
	// untranslatedTerms are the words that Chinese textbooks also write in Latin letters.
	untranslatedTerms = strings.Fields(`exp max min argmin argmax cos sin arccos tanh log sign sgn net
		Selforg Kohonen Oja Sanger Hebb Hopfield Hamming Boltzmann Voronoi Delaunay Cover Hart Levenberg Marquardt
		Ctrl Shift Space Home End Esc Tab toml csv tsv txt dat data xlsx png jpg jpeg gif ffmpeg`)
)

// FindUntranslatedTexts returns a message for each text that contains an English word. Words that occur in dataStrings are allowed.
func FindUntranslatedTexts(list *render.DisplayList, dataStrings []string) []string {
	var messages []string
	for _, text := range ListTexts(list) {
		for _, word := range englishWordPattern.FindAllString(text, -1) {
			containsWord := func(dataString string) bool { return strings.Contains(dataString, word) }
			if !slices.Contains(untranslatedTerms, word) && !slices.ContainsFunc(dataStrings, containsWord) {
				messages = append(messages, fmt.Sprintf("%q is not translated", text))
				break
			}
		}
	}
	return messages
}
