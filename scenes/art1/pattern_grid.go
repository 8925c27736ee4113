package art1

import (
	"math"

	"selforg/internal/dataset"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const (
	minSlotCount  = 6
	maxSlotCount  = 120
	textRowHeight = 19
)

// computeSlotCount rounds cardCount up to one of a few grid sizes, at most limit, so that cards rarely move.
func computeSlotCount(cardCount, limit int) int {
	for _, slotCount := range [...]int{minSlotCount, 12, 18, 28, 42, 72} {
		if cardCount <= slotCount {
			return min(slotCount, limit)
		}
	}
	return min(maxSlotCount, limit)
}

// cardLayout is the arrangement of text around a card's pattern.
type cardLayout uint8

// The card layouts, largest first.
const (
	layoutCaptioned cardLayout = iota // name and caption above the pattern, clear of its path to F1
	layoutNameAbove
	layoutNameLeft
	layoutPatternOnly
)

// patternGrid is a grid of cards with one pattern each.
type patternGrid struct {
	table                 *dataset.Table
	bounds                render.Rect
	columnCount, rowCount int
	layout                cardLayout
	firstIndex            int     // item index of the first slot
	nameWidth             float64 // width of the widest name
}

// newPatternGrid returns the grid and layout with the largest patterns, weighted in favor of layouts with more text.
func newPatternGrid(table *dataset.Table, r render.Rect, slotCount int, nameWidth float64, layouts ...cardLayout) patternGrid {
	const minFullCaptionWidth = 74 // narrower cards use the short caption variants
	layoutWeights := [...]float64{layoutCaptioned: 1.7, layoutNameAbove: 1, layoutNameLeft: 1, layoutPatternOnly: 0.5}
	bestGrid, bestScore := patternGrid{table: table, bounds: r, columnCount: max(1, slotCount), rowCount: 1, layout: layoutPatternOnly}, 0.0
	for _, layout := range layouts {
		for rowCount := 1; rowCount <= slotCount; rowCount++ {
			grid := patternGrid{
				table: table, bounds: r, columnCount: (slotCount + rowCount - 1) / rowCount, rowCount: rowCount,
				layout: layout, nameWidth: nameWidth,
			}
			nameBounds, patternBounds, _ := grid.splitCardBounds(0)
			if patternBounds.IsEmpty() || layout != layoutPatternOnly && nameBounds.W < nameWidth ||
				layout == layoutCaptioned && nameBounds.W < 52 {
				continue
			}
			score := layoutWeights[layout] * grid.getPixelGrid(0).Area.W
			if layout == layoutCaptioned && nameBounds.W < minFullCaptionWidth {
				score *= 0.7
			}
			if score > bestScore {
				bestGrid, bestScore = grid, score
			}
		}
	}
	return bestGrid
}

func (g patternGrid) getCardBounds(itemIndex int) render.Rect {
	gap := 3.0
	if g.layout == layoutCaptioned {
		gap = 7
	}
	return g.bounds.GetCell(itemIndex-g.firstIndex, g.columnCount, g.rowCount, gap, gap)
}

// splitCardBounds divides the card of itemIndex. nameBounds and captionBounds are empty if the layout has no such text.
func (g patternGrid) splitCardBounds(itemIndex int) (nameBounds, patternBounds, captionBounds render.Rect) {
	patternBounds = g.getCardBounds(itemIndex).Inset(3, 3)
	switch g.layout {
	case layoutCaptioned:
		patternBounds = patternBounds.Inset(3, 2)
		nameBounds, captionBounds = patternBounds.CutTop(textRowHeight), patternBounds.CutTop(textRowHeight)
		patternBounds = patternBounds.Inset(0, 3)
	case layoutNameAbove:
		nameBounds = patternBounds.CutTop(16)
		patternBounds.CutBottom(1)
	case layoutNameLeft:
		nameBounds = patternBounds.CutLeft(math.Ceil(g.nameWidth) + 2)
		patternBounds = patternBounds.Inset(1, 1)
	case layoutPatternOnly:
	}
	return nameBounds, patternBounds, captionBounds
}

func (g patternGrid) getPixelGrid(itemIndex int) sceneview.PixelGrid {
	_, patternBounds, _ := g.splitCardBounds(itemIndex)
	return sceneview.NewPixelGrid(g.table, patternBounds, render.NewPoint(0.5, 0.5))
}
