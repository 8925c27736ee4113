package art1

import (
	"slices"
	"strconv"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// layOutF2 returns the grid of slotCount cards below the header of r. With more units than that, it is the page that contains the
// current candidate.
func layOutF2(dc *sceneview.DrawContext, r render.Rect, state viewState, slotCount int) patternGrid {
	firstIndex, _ := state.FindCandidatePage(dc, slotCount)
	r.CutTop(sceneview.HeaderHeight)
	nameWidth := dc.GetSmallStyle().WithBold().MeasureText(strconv.Itoa(firstIndex + slotCount))
	grid := newPatternGrid(dc.GetModel[*model]().Sampler.Table, r, slotCount, nameWidth,
		layoutCaptioned, layoutNameAbove, layoutNameLeft, layoutPatternOnly)
	grid.firstIndex = firstIndex
	return grid
}

// drawF2 draws the header at the top of r, and one card per category in grid.
func drawF2(
	dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, grid patternGrid, slotCount int, moving movingPattern,
) {
	firstIndex, heading := state.FindCandidatePage(dc, slotCount)
	dc.DrawHeader(c, &r, heading, state.listF2HeaderTexts(dc)...)
	members := state.GroupLabelsByCategory()
	for j := firstIndex; j < firstIndex+grid.columnCount*grid.rowCount; j++ {
		switch {
		case j < min(state.CountUnits(), firstIndex+slotCount):
			drawCategory(dc, c, grid, j, state, members[j], moving)
		case j >= state.CountUnits() && j < state.Network.Capacity:
			c.FillRect(grid.getCardBounds(j), 6, dc.Panel)
			if _, _, captionBounds := grid.splitCardBounds(j); !captionBounds.IsEmpty() && !moving.overlapsRect(captionBounds) {
				c.DrawLabel(captionBounds, i18n.Translate("free"), dc.GetSmallStyle().WithMedium().AlignCenter())
			}
		}
	}
}

func drawCategory(
	dc *sceneview.DrawContext, c *render.Canvas, grid patternGrid, j int, state viewState, members []string, moving movingPattern,
) {
	cardBounds, isCommitted := grid.getCardBounds(j), j < len(state.Deleted)
	isDeleted := isCommitted && state.Deleted[j]
	nameStyle, captionStyle := state.DrawCardBorder(dc, c, cardBounds, j)
	pixelGrid := grid.getPixelGrid(j)
	pixelGrid.DrawColors(c, state.newPixelColorFunc(dc, j, isDeleted))
	if isDeleted {
		c.DrawMarker(pixelGrid.Area.GetCenter(), 3, min(10, pixelGrid.Area.W/3), dc.Muted)
	}

	nameBounds, _, captionBounds := grid.splitCardBounds(j)
	_, isHovered := dc.GetHoverPosition(c, cardBounds)
	isDeletable := isHovered && isCommitted && dc.IsInteractive() && !dc.InferenceMode
	switch {
	case moving.overlapsRect(nameBounds) || moving.overlapsRect(captionBounds):
	case grid.layout == layoutCaptioned:
		if dc.IsSlide {
			nameStyle = nameStyle.AlignCenter()
		}
		nameWidth := c.DrawLabel(nameBounds, artview.FormatUnitName(j), nameStyle)
		captions := state.ListCardCaptions(j, members)
		if status, _ := state.GetCandidateStatus(j); dc.IsSlide && state.Phase == artview.PhaseRecognize && !isDeleted &&
			status != artview.StatusReset && j < len(state.Choices) {
			captions = slices.Insert(captions, 0, i18n.Sprintf("score %s", i18n.FormatFixed(state.Choices[j], 2)))
		}
		if !isDeletable && !dc.IsSlide {
			state.DrawChoiceValue(dc, c, nameBounds, nameWidth, j)
		}
		c.DrawLabel(captionBounds, captionStyle.SelectFittingText(captionBounds.W+4, captions...), captionStyle)
	case grid.layout != layoutPatternOnly:
		c.DrawLabel(nameBounds, strconv.Itoa(j+1), nameStyle.AlignCenter())
	}
	if isDeletable {
		artview.DrawDeleteButton(dc, c, cardBounds, j, isDeleted)
	}
}

// newPixelColorFunc returns a function that gives the color of pixel i of the template of unit j.
func (state viewState) newPixelColorFunc(dc *sceneview.DrawContext, j int, isDeleted bool) func(i int) render.Color {
	const inactiveStrength = 0.22 // for free and deleted units
	weights, strength := state.Network.GetUnitWeights(j), 1.0
	if isDeleted || j == len(state.Network.Categories) {
		strength = inactiveStrength
	}
	computeColor := func(category art.Category, i int, strength float64) render.Color {
		return dc.Inactive.MixWith(dc.Weights, strength*category.Template[i]*category.TopDown[i])
	}
	if state.learnedWeights == nil || j != state.Winner || isDeleted {
		return func(i int) render.Color { return computeColor(weights, i, strength) }
	}
	return func(i int) render.Color {
		updatedColor := computeColor(*state.learnedWeights, i, 1)
		if !state.IsNewCategory && weights.Template[i] > state.learnedWeights.Template[i] {
			updatedColor = getErodedColor(dc)
		}
		return computeColor(weights, i, strength).MixWith(updatedColor, 2*state.PhaseProgress-1)
	}
}
