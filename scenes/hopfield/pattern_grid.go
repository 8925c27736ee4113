package hopfield

import (
	"strconv"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

const (
	maxThumbnailCount = 60
	captionHeight     = 20
)

// drawPatternGrid draws thumbnails of the stored patterns with their names and, if they fit, their recall rates.
func drawPatternGrid(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, view viewState) {
	m := dc.GetModel[*model]()
	patterns, scores := m.memory.patterns, m.memory.getEvaluation()
	countText := sceneview.FormatFormula("%d in %d units", len(patterns), m.table.GetDimension())
	headerTexts := []render.Formula{countText}
	// On a slide, the recall rates would anticipate the result of the first probe.
	showsRates := !dc.IsSlide || dc.Run.GetStep() > 1 || dc.InferenceMode || dc.Run.GetStep() == 1 && dc.GetPhaseProgress(phaseSettle) > 0
	if len(patterns) > 0 && showsRates {
		recallRateText := chart.FormatPercent(scores.RecallRate)
		headerTexts = []render.Formula{
			sceneview.FormatFormula("%s, recalled %s of the time", countText, recallRateText),
			sceneview.FormatFormula("%d, recalled %s", len(patterns), recallRateText), countText,
		}
	}
	dc.DrawHeader(c, &r, i18n.Translate("Stored patterns"), headerTexts...)
	explainHeader(dc, c, r, "The patterns in the weights, each with the share of its probes that are recalled.")

	// Slots are reserved for patterns that will be stored later, so that the thumbnails do not move.
	slotCount := min(max(1, m.targetRowCount+len(m.userPatterns)), maxThumbnailCount)
	columnCount, thumbnailSize, reservedHeight := computePatternGrid(r, slotCount)
	rowCount := (slotCount + columnCount - 1) / columnCount
	r.W, r.H = min(r.W, float64(columnCount)*2.4*thumbnailSize), min(r.H, float64(rowCount)*(thumbnailSize+reservedHeight+6))
	firstIndex := max(0, len(patterns)-maxThumbnailCount)
	for i, pattern := range patterns[firstIndex:] {
		cellBounds := r.GetCell(i, columnCount, rowCount, 6, 6)
		thumbnail := sceneview.NewPixelGrid(m.table,
			render.Rect{X: cellBounds.X, Y: cellBounds.Y, W: thumbnailSize, H: thumbnailSize}.Inset(3, 3), render.NewPoint(0, 0))
		color, isTarget := dc.Weights, view.recallTrace != nil && view.memory == m.memory && view.targetIndex == firstIndex+i
		if isTarget {
			color = dc.Inactive.MixWith(color, dc.GetPhaseProgress(phaseStore))
			c.StrokeRect(thumbnail.Area.Inset(-3, -3), 3, 2, dc.Truth)
		}
		if thumbnailSize < 56 {
			thumbnail.DrawThumbnail(c, convertSpinsToBits(pattern), color)
		} else {
			thumbnail.DrawValues(c, convertSpinsToBits(pattern), color)
		}
		name := i18n.Translate(m.memory.patternNames[firstIndex+i])
		nameStyle := dc.GetSmallStyle().WithMedium().WithColor(dc.Foreground)
		if availableWidth := cellBounds.GetRight() - thumbnail.Area.GetRight() - 10; availableWidth >= 52 && thumbnailSize >= 44 {
			c.DrawText(thumbnail.Area.At(1, 0.5).Shift(10, -10), nameStyle.ElideText(name, availableWidth), nameStyle)
			if showsRates {
				c.DrawText(thumbnail.Area.At(1, 0.5).Shift(10, 10), chart.FormatPercent(scores.PatternRecallRates[firstIndex+i]),
					dc.GetSmallStyle())
			}
		} else if reservedHeight > 0 {
			caption := nameStyle.SelectFittingText(cellBounds.W+2, name, strconv.Itoa(firstIndex+i+1))
			c.DrawText(thumbnail.Area.At(0.5, 1).Shift(0, 14), caption, nameStyle.AlignCenter())
		}
		if dc.WasClicked(c, "pattern "+strconv.Itoa(i), thumbnail.Area) && dc.IsInteractive() {
			dc.SetQueryInput(m.spinEncoding.DecodeSpins(pattern))
		}
	}
}

// computePatternGrid returns the column count that maximizes the size of patternCount square thumbnails in r, that size, and the
// caption height under each.
func computePatternGrid(r render.Rect, patternCount int) (columnCount int, thumbnailSize, reservedHeight float64) {
	for candidateColumnCount := 1; candidateColumnCount <= patternCount; candidateColumnCount++ {
		cellBounds := r.GetCell(0, candidateColumnCount, (patternCount+candidateColumnCount-1)/candidateColumnCount, 6, 6)
		candidateSize, candidateHeight := min(cellBounds.W, cellBounds.H, 110), 0.0
		if cellBounds.W < candidateSize+62 && candidateSize >= 44+captionHeight/2 {
			candidateSize, candidateHeight = min(candidateSize, cellBounds.H-captionHeight), captionHeight
		}
		if candidateSize >= thumbnailSize {
			columnCount, thumbnailSize, reservedHeight = candidateColumnCount, candidateSize, candidateHeight
		}
	}
	return max(columnCount, 1), thumbnailSize, reservedHeight
}
