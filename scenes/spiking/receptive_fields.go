package spiking

import (
	"math"
	"strconv"

	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var fieldsPanel = sceneview.Panel{
	ID: "fields", Name: "Receptive fields", MinSize: render.NewPoint(200, 120), DrawContent: drawFields,
	Help: "Each neuron's weights in the shape of the input: the pattern that it responds to.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{newWeightsLegendEntry(dc, sceneview.SwatchSquare), newSpikeLegendEntry(dc)}
	},
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula { return sceneview.NewFormulaList("w from 0 to 1") },
}

// drawFields draws each neuron's weights in the input's shape.
func drawFields(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gap, captionHeight = 10, 20
	m, state := dc.GetModel[*model](), computeViewState(dc)
	grid := sceneview.NewPatternGrid(m.Sampler.Table, r, len(m.layer.Weights), gap)
	fieldSize := sceneview.NewPixelGrid(m.Sampler.Table, grid.GetCell(0), render.Point{}).Area
	hasCaptions := fieldSize.W > 22 && r.H/float64(grid.GetRowCount()) > fieldSize.H+gap+1.2*captionHeight
	for j := range m.layer.Weights {
		fieldBounds := drawField(dc, c, grid.GetCell(j), state, j, render.NewPoint(0.5, 0.3))
		if hasCaptions {
			c.DrawText(fieldBounds.At(0.5, 1).Shift(0, 14), strconv.Itoa(j+1), dc.GetSmallStyle().AlignCenter())
		}
	}
}

// drawField draws the weights of neuron j in r, outlined while it has the most spikes, and returns their bounds.
func drawField(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, j int, anchor render.Point) render.Rect {
	const shadeCount = 20 // few enough for a GIF palette to represent them exactly
	pixelGrid, w := sceneview.NewPixelGrid(dc.GetModel[*model]().Sampler.Table, r, anchor), state.getDisplayedWeights(dc, j)
	if pixelGrid.GetCell(0).W < 5 {
		pixelGrid.DrawThumbnail(c, w, dc.Weights)
	} else {
		pixelGrid.DrawColors(c, func(i int) render.Color {
			return dc.Inactive.MixWith(dc.Weights, math.Round(w[i]*shadeCount)/shadeCount)
		})
	}
	c.StrokeRect(pixelGrid.Area.Inset(-2.5, -2.5), 4, 2.5, dc.Winner.MultiplyAlpha(state.computeHighlight(dc, j)))
	return pixelGrid.Area
}
