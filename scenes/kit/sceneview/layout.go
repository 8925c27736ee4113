package sceneview

import (
	"math"

	"selforg/render"
)

const (
	panelGapX = 24
	panelGapY = 12
)

// getRequiredSize returns the minimum size of p, including its header.
func (p *Panel) getRequiredSize() render.Point {
	size := p.MinSize
	if size == (render.Point{}) {
		size = render.NewPoint(200, 104)
	}
	if !p.HideHeader {
		size.Y += HeaderHeight
	}
	return size
}

// computeZoom returns the scale factor, at most 1, at which p fits in r.
func (p *Panel) computeZoom(r render.Rect) float64 {
	return min(1, r.W/p.getRequiredSize().X, r.H/p.getRequiredSize().Y)
}

// computeUsedArea returns the area of r that p uses at its aspect ratio.
func (p *Panel) computeUsedArea(r render.Rect) float64 {
	if p.AspectRatio > 0 {
		r = r.FitAspect(p.AspectRatio)
	}
	return r.W * r.H
}

// panelLayout holds the bounds of each panel, main panel first, and the scores that rank layouts.
type panelLayout struct {
	bounds      []render.Rect
	minZoom     float64 // smallest scale factor of any panel
	mainArea    float64 // the area that the main panel uses
	aspectError float64 // largest log ratio between a side panel's aspect ratio and 1.4
}

func (a panelLayout) isBetterThan(b panelLayout) bool {
	switch {
	case math.Abs(a.minZoom-b.minZoom) > 1e-6:
		return a.minZoom > b.minZoom
	case math.Abs(a.mainArea-b.mainArea) > 0.02*b.mainArea:
		return a.mainArea > b.mainArea
	}
	return a.aspectError < b.aspectError
}

// layOutPanels returns the bounds of panels in r. If isOptional, it omits trailing panels until no panel is scaled down more than
// the main panel alone would be, and the main panel keeps minMainAreaFraction of the area that it would use alone.
func layOutPanels(panels []Panel, r render.Rect, isOptional bool, minMainAreaFraction float64) []render.Rect {
	for panelCount := len(panels); panelCount > 1; panelCount-- {
		var bestLayout panelLayout
		for columnCount := 1; columnCount < panelCount; columnCount++ {
			for _, isBelow := range [...]bool{false, true} {
				if layout := arrangePanels(panels[:panelCount], r, columnCount, isBelow); layout.isBetterThan(bestLayout) {
					bestLayout = layout
				}
			}
		}
		minMainArea := minMainAreaFraction * panels[0].computeUsedArea(r)
		if panelCount == 2 {
			minMainArea *= 0.76 // the first side panel has priority over the main panel's area
		}
		isAcceptable := bestLayout.minZoom >= panels[0].computeZoom(r) && bestLayout.mainArea >= minMainArea
		if bestLayout.bounds != nil && (!isOptional || isAcceptable) {
			return bestLayout.bounds
		}
	}
	return []render.Rect{r}
}

// arrangePanels lays out the side panels in columnCount columns, below the main panel if isBelow and otherwise to its right.
func arrangePanels(panels []Panel, r render.Rect, columnCount int, isBelow bool) panelLayout {
	mainPanel, sidePanels := &panels[0], panels[1:]
	rowCount := (len(sidePanels) + columnCount - 1) / columnCount
	var cellSize render.Point
	for i := range sidePanels {
		cellSize = render.NewPoint(max(cellSize.X, sidePanels[i].getRequiredSize().X), max(cellSize.Y, sidePanels[i].getRequiredSize().Y))
	}
	var grid render.Rect
	if isBelow {
		minGridHeight := float64(rowCount)*(cellSize.Y+panelGapY) - panelGapY
		grid = r.CutBottom(computeSideLength(r.H-panelGapY, mainPanel.getRequiredSize().Y, minGridHeight, r.W/mainPanel.AspectRatio))
		r.CutBottom(panelGapY)
	} else {
		minGridWidth := float64(columnCount)*(cellSize.X+panelGapX) - panelGapX
		grid = r.CutRight(computeSideLength(r.W-panelGapX, mainPanel.getRequiredSize().X, minGridWidth, r.H*mainPanel.AspectRatio))
		r.CutRight(panelGapX)
	}
	layout := panelLayout{bounds: []render.Rect{r}, minZoom: mainPanel.computeZoom(r), mainArea: mainPanel.computeUsedArea(r)}
	for i := range sidePanels {
		bounds := grid.GetCell(i, columnCount, rowCount, panelGapX, panelGapY)
		if i == len(sidePanels)-1 {
			bounds.W = grid.GetRight() - bounds.X // the last panel extends to the end of its row
		}
		layout.bounds = append(layout.bounds, bounds)
		layout.minZoom = min(layout.minZoom, sidePanels[i].computeZoom(bounds))
		layout.aspectError = max(layout.aspectError, math.Abs(math.Log(bounds.W/bounds.H/1.4)))
	}
	return layout
}

// computeSideLength divides length between the main panel and the side panels, and returns the side panels' part. A
// preferredMainLength of 0 or +Inf means no preference.
func computeSideLength(length, minMainLength, minSideLength, preferredMainLength float64) float64 {
	if minMainLength+minSideLength > length {
		return length * minSideLength / (minMainLength + minSideLength)
	}
	if preferredMainLength == 0 || math.IsInf(preferredMainLength, 1) {
		preferredMainLength = 0.7 * length
	}
	return render.ClampValue(length-preferredMainLength, minSideLength, length-minMainLength)
}
