package fuzzyart

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// rangesPanel shows each box's range in every column, so it needs no projection.
var rangesPanel = sceneview.Panel{
	ID: "ranges", Name: "Ranges of each box", HideHeader: true, MinSize: artview.MinCardGridSize, GetLegendEntries: listRangeLegendEntries,
	Help: "The lowest and the highest value that each category has learned in each column.",
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m, state := dc.GetModel[*model](), computeViewState(dc)
		artview.CardGrid[*art.Fuzzy]{Model: &m.BaseModel, State: state.ViewState, DrawContent: func(r render.Rect, j int) {
			if m.Sampler.Table.ImageWidth > 0 {
				drawCornerImages(dc, c, r, state, j)
			} else {
				drawRanges(dc, c, r, state, j)
			}
		}}.DrawCards(dc, c, r)
	},
}

func listRangeLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{artview.NewInputLegendEntry(dc, sceneview.SwatchDot)}
	if dc.GetModel[*model]().Sampler.Table.ImageWidth > 0 {
		entries = append(entries,
			sceneview.LegendEntry{
				Label: i18n.Translate("lowest values"), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
				Help: "The lowest value of each pixel among a category's inputs.",
			},
			sceneview.LegendEntry{
				Label: i18n.Translate("highest values"), Color: getUpperCornerColor(dc), Swatch: sceneview.SwatchSquare,
				Help: "The highest value of each pixel among a category's inputs.",
			})
	} else {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("range in each column"), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
			Help: "The span from the lowest to the highest value among a category's inputs.",
		})
	}
	return append(entries, artview.ListStatusLegendEntries(dc)...)
}

func getUpperCornerColor(dc *sceneview.DrawContext) render.Color {
	return dc.Inactive.MixWith(dc.Weights, 0.35)
}

func (state viewState) isCommitted(j int) bool { return j < len(state.Deleted) }

// drawRanges draws one track from 0 to 1 per column, with the range of box j on it and the input as a polyline across the tracks.
func drawRanges(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, j int) {
	r = r.Inset(0, 2)
	dimension := len(state.X)
	getTrackBounds := func(k int) render.Rect {
		slotBounds := r.GetCell(k, dimension, 1, 0, 0)
		return slotBounds.Inset(max(0.15*slotBounds.W, slotBounds.W/2-8), 0)
	}
	drawBars := func(box art.Box, color render.Color) {
		lowerCorner, upperCorner := box.GetCorners()
		for k := range dimension {
			center := getTrackBounds(k).At(0.5, 1-(lowerCorner[k]+upperCorner[k])/2)
			c.FillRect(render.NewCenteredRect(center, getTrackBounds(k).W, 3+(upperCorner[k]-lowerCorner[k])*r.H), 2, color)
		}
	}
	drawBars(make(art.Box, 2*dimension), dc.Inactive)
	if expandedBox := state.computeExpandedBox(j); expandedBox != nil {
		color, _ := state.GetUnitColors(dc, j)
		drawBars(expandedBox, dc.Inactive.MixWith(color, 0.6))
	}
	if state.isCommitted(j) {
		drawBars(state.getDisplayedBox(j), dc.Weights)
	}
	inputPath := make([]render.Point, dimension)
	for k, v := range state.getClampedInput() {
		inputPath[k] = getTrackBounds(k).At(0.5, 1-v)
	}
	c.DrawPath(inputPath, 1.4, dc.Sample.MultiplyAlpha(state.GetInputProgress()))
	for _, position := range inputPath {
		c.FillCircle(position, min(3.5, 0.3*r.W/float64(dimension))*state.GetInputProgress(), dc.Sample)
	}
}

// drawCornerImages draws both corners of box j in one image, and the input beside it if j is the current candidate.
func drawCornerImages(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, j int) {
	table, anchor := dc.GetModel[*model]().Sampler.Table, render.NewPoint(0.5, 0.5)
	if trial, _ := state.GetCurrentTrial(); j == trial.Category {
		sceneview.NewPixelGrid(table, r.CutLeft(r.W/2-2), anchor).DrawValues(c, state.getClampedInput(), dc.Sample)
		r.CutLeft(4)
	}
	lowerCorner := make([]float64, len(state.X))
	upperCorner := slices.Clone(lowerCorner)
	if state.isCommitted(j) {
		lowerCorner, upperCorner = state.getDisplayedBox(j).GetCorners()
	}
	sceneview.NewPixelGrid(table, r, anchor).DrawColors(c, func(i int) render.Color {
		return dc.Inactive.MixWith(getUpperCornerColor(dc), upperCorner[i]).MixWith(dc.Weights, lowerCorner[i])
	})
}
