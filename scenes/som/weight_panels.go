package som

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var componentsPanel = sceneview.Panel{
	ID: "components", Name: "Component planes", MinSize: render.NewPoint(260, 200),
	Help: "One picture of the lattice for each column of the data, colored by that weight.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		if dimension := dc.GetModel[*model]().Codebook.GetDimension(); dimension > maxComponentPlaneCount {
			return sceneview.NewFormulaList("the first %d of %s", maxComponentPlaneCount, i18n.FormatInt(dimension))
		}
		return sceneview.NewFormulaList("each over its column's range")
	},
	DrawContent: drawComponentPlanes,
}

const maxComponentPlaneCount = 16

func drawComponentPlanes(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const nameHeight = 20
	m := dc.GetModel[*model]()
	chart.DrawColorBar(c, r.CutRight(chart.ColorBarWidth-10).Inset(0, r.H/4), i18n.Translate("low"), i18n.Translate("high"))
	r.CutRight(8)
	getPlaneSize := func(cell render.Rect) float64 { return min(cell.W, cell.H-nameHeight) }
	grid := sceneview.FindBestGrid(r, min(m.Codebook.GetDimension(), maxComponentPlaneCount), 8, 4, getPlaneSize)
	for k := range grid.CellCount {
		cell := grid.GetCell(k)
		cell = render.NewCenteredRect(cell.GetCenter(), cell.W, max(0, getPlaneSize(cell))+nameHeight)
		c.DrawLabel(cell.CutTop(nameHeight), dc.GetSmallStyle().ElideText(m.Sampler.Table.Columns[k], cell.W),
			dc.GetSmallStyle().AlignCenter())
		minValue, maxValue := m.Sampler.Summary.Min[k], m.Sampler.Summary.Max[k]
		if usesDotProduct(dc.Run.GetSettings()) {
			minValue, maxValue = slices.Min(m.Codebook.GetComponent(k)), slices.Max(m.Codebook.GetComponent(k))
		}
		layout := newLatticeLayout(m.network.Lattice, cell)
		layout.fillHeatMapCells(c, m.Codebook.GetComponent(k), minValue, maxValue)
		layout.drawMarkersAndHandlePointer(dc, c)
	}
}

func hasImageOrColorData(s settings.Values) bool {
	return s.GetTable().ImageWidth > 0 || slices.Equal(s.GetTable().Columns, dataset.ColorColumns)
}

var weightsPanel = sceneview.Panel{
	ID: "weights", Name: "Weights of each unit", MinSize: render.NewPoint(200, 180), AspectRatio: 0.95,
	Help:      "What each unit has learned, drawn at its position on the lattice.",
	IsVisible: func(s settings.Values) bool { return hasImageOrColorData(s) || s.GetTable().GetDimension() >= 3 },
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		if table := dc.GetModel[*model]().Sampler.Table; table.GetDimension() == 3 {
			return []render.Formula{sceneview.FormatFormula("as red, green and blue"), sceneview.FormatFormula("as colors")}
		}
		return sceneview.NewFormulaList("as pictures")
	},
	DrawContent: drawWeights,
}

func drawWeights(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const maxPixelCount = 40_000
	m := dc.GetModel[*model]()
	layout, table, summary := newLatticeLayout(m.network.Lattice, r), m.Sampler.Table, m.Sampler.Summary
	weights := m.Codebook.GetWeightRows()
	if table.ImageWidth > 0 { // pixels share one scale, in the data's units
		weights = m.Sampler.Scaler.InverseTransformRows(weights...)
		extremes := m.Sampler.Scaler.InverseTransformRows(summary.Min, summary.Max)
		if usesDotProduct(dc.Run.GetSettings()) {
			extremes = [][]float64{{0}, {findNonnegativeMax(m.Codebook.GetFlatWeights())}}
		}
		summary.Min = slices.Repeat([]float64{slices.Min(extremes[0])}, table.GetDimension())
		summary.Max = slices.Repeat([]float64{slices.Max(extremes[1])}, table.GetDimension())
	}
	// Above maxPixelCount, draw only every stride-th row and column, enlarged.
	stride := int(math.Ceil(math.Sqrt(float64(len(weights)*table.GetDimension()) / maxPixelCount)))
	for j, w := range weights {
		for k := range w {
			w[k] = (w[k] - summary.Min[k]) / max(summary.Max[k]-summary.Min[k], 1e-300)
		}
		switch row, column := j/layout.lattice.ColumnCount, j%layout.lattice.ColumnCount; {
		case len(w) == 3:
			layout.fillCell(c, j, sceneview.ConvertToColor(w))
		case row%stride == stride/2 && column%stride == stride/2:
			imageSize := 0.88 * layout.cellSize * layout.lattice.GetRowHeight() * float64(stride)
			sceneview.NewPixelGrid(table, render.NewCenteredRect(layout.getCellCenter(j), imageSize, imageSize),
				render.NewPoint(0.5, 0.5)).DrawThumbnail(c, w, dc.Weights)
		}
	}
	layout.drawMarkersAndHandlePointer(dc, c)
}
