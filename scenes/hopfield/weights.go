package hopfield

import (
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var weightsPanel = sceneview.Panel{
	ID: "weights", Name: "Weights", MinSize: render.NewPoint(200, 130), AspectRatio: 1, DrawContent: drawWeights,
	Help: "The weight between each pair of units: positive if they mostly agree in the stored patterns.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		if j := dc.HoveredUnitNumber - 1; j >= 0 && j < dc.GetModel[*model]().table.GetDimension() {
			return sceneview.NewFormulaList("of unit %d", j+1)
		}
		return []render.Formula{"w_{jk}"}
	},
}

// computeMaxWeight returns P / N, the magnitude of a weight on which all stored patterns agree.
func (m *memory) computeMaxWeight() float64 {
	return float64(max(1, len(m.patterns))) / float64(m.network.CountUnits())
}

// drawWeights draws the weight matrix or, while a unit is hovered, that unit's weights in the pattern's shape.
func drawWeights(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m := dc.GetModel[*model]()
	network, maxWeight := m.memory.network, m.memory.computeMaxWeight()
	dc.DrawDivergingColorBar(c, r.CutBottom(sceneview.DivergingColorBarHeight), maxWeight)
	r.CutBottom(4)
	if j := dc.HoveredUnitNumber - 1; j >= 0 && j < network.CountUnits() {
		pixelGrid := sceneview.NewPixelGrid(m.table, r, render.NewPoint(0.5, 0.5))
		pixelGrid.DrawColors(c, func(k int) render.Color { return dc.GetDivergingColor(network.GetWeight(j, k) / maxWeight) })
		c.StrokeRect(pixelGrid.GetCell(j), 2, 2, dc.Winner)
		return
	}
	dc.DrawSignedMatrix(c, r.FitAspect(1), network.CountUnits(), func(j, k int) float64 { return network.GetWeight(j, k) / maxWeight })
}
