package cpn

import (
	"slices"
	"strconv"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/cpn"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var tablePanel = sceneview.Panel{
	ID: "table", Name: "Look-up table", HideHeader: true, MinSize: render.NewPoint(400, 220), AspectRatio: 2.4, DrawContent: drawTable,
	Help: "The network as a look-up table: each unit holds a key and its answer.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		entries := []sceneview.LegendEntry{
			{
				Label: i18n.Translate("weights"), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
				Help: "A unit’s key and the answer stored with it.",
			},
			{
				Label: i18n.Translate("sample"), Color: dc.Sample, Help: "The sample that the network sees now.",
				SlideVisibility: sceneview.OnSlideNever,
			},
			{
				Label: i18n.Translate("winner"), Color: dc.Winner, Help: "The unit that matches the sample best.",
				SlideVisibility: sceneview.OnSlideNever,
			},
		}
		if m := dc.GetModel[*model](); m.hasClassColors() {
			return append(entries, m.listDataLegendEntries(dc)...)
		}
		return append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("answer"), Color: dc.Truth, Swatch: sceneview.SwatchSquare, Help: "What the network outputs.",
		})
	},
}

// tableEntry is one column of the lookup table: a key x above its value y.
type tableEntry struct {
	x, y           []float64 // unscaled; nil if absent
	xLabel, yLabel render.Formula
	xColor, yColor render.Color
}

// drawTable draws each unit's instar above its outstar, between the input column and the prediction column.
func drawTable(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	t, focusIndex := m.data, 0
	if state.row != nil { // the prediction is also displayed in training, so the runner-up is highlighted
		state.prediction = state.predictor.predictRow(state.row)
	}
	if state.CompetitionProgress > 0 {
		focusIndex = max(0, state.Winner)
	}
	units := sceneview.SelectNodeIndices(m.Codebook.GetUnitCount(), max(5, int(r.W/62)-2), focusIndex)
	getColumnBounds := func(i int) render.Rect { return r.GetCell(i, len(units)+2, 1, 8, 0) }
	shapes := t.computeImageShapes()
	heights := computeImageHeights(shapes, getColumnBounds(0))
	r = render.NewCenteredRect(r.GetCenter(), r.W, heights[0]+heights[1]+2*labelHeight+3*entryMargin)
	drawColumn := func(r render.Rect, e tableEntry) [2]sceneview.PixelGrid {
		return m.drawEntry(dc, c, r, e, shapes, heights[0])
	}
	instars := m.Sampler.Scaler.InverseTransformRows(state.net.Instars.GetWeightRows()...)
	recentWinHighlights := m.ComputeRecentWinIntensities(dc)
	for i, j := range units {
		columnBounds := getColumnBounds(i + 1)
		if j < 0 {
			c.DrawLabel(columnBounds, "⋯", dc.GetHeaderStyle().AlignCenter())
			continue
		}
		highlight := max(state.getHighlight(j), 0.5*recentWinHighlights[j])
		c.DrawCard(columnBounds, 8, dc.Background.MixWith(dc.Winner, 0.16*highlight))
		c.StrokeRect(columnBounds, 8, 2.5, dc.Winner.MultiplyAlpha(highlight))
		y, number := state.net.Outstars[j], strconv.Itoa(j+1)
		if t.isBidirectional {
			y = t.y.SliceVector(y)
		}
		drawColumn(columnBounds, tableEntry{
			t.x.SliceVector(instars[j]), y, sceneview.FormatFormula("v_{%s}", number), sceneview.FormatFormula("o_{%s}", number),
			dc.Weights, dc.Weights,
		})
	}
	inputEntry, outputEntry := m.buildInputOutputEntries(dc, state)
	inputPixels := drawColumn(getColumnBounds(0), inputEntry)
	drawColumn(getColumnBounds(len(units)+1), outputEntry)
	if dc.InferenceMode && dc.IsInteractive() && t.fullTable.IsBinary() {
		m.editQueryInput(dc, c, inputPixels)
	}
}

// buildInputOutputEntries returns the table entries of the displayed sample and of its prediction.
func (m *model) buildInputOutputEntries(dc *sceneview.DrawContext, state viewState) (inputEntry, outputEntry tableEntry) {
	t, inputColor := m.data, dc.Inactive.MixWith(dc.Sample, state.InputProgress)
	inputEntry = tableEntry{
		xLabel: sceneview.FormatFormula("input x"), yLabel: sceneview.FormatFormula("target y"), xColor: inputColor, yColor: inputColor,
	}
	outputEntry = tableEntry{
		yLabel: sceneview.FormatFormula("answer"), xColor: dc.Truth, yColor: dc.Inactive.MixWith(dc.Truth, state.CompetitionProgress),
	}
	if state.row == nil {
		return inputEntry, outputEntry
	}
	output := state.prediction.Output
	inputEntry.x, inputEntry.y, outputEntry.y = t.x.SliceVector(state.row), state.target, output
	if !t.isBidirectional {
		return inputEntry, outputEntry
	}
	inputEntry.y, outputEntry.y = t.y.SliceVector(state.row), nil
	if dc.InferenceMode && m.inputChoice == inputX {
		inputEntry.y = nil
	} else if dc.InferenceMode && m.inputChoice == inputY {
		inputEntry.x = nil
	}
	if output != nil {
		recalledRow := make([]float64, t.y.To)
		copy(state.predictor.outputColumns.SliceVector(recalledRow), output)
		if m.inputChoice != inputX {
			outputEntry.x, outputEntry.xLabel = t.x.SliceVector(recalledRow), outputEntry.yLabel
		}
		if m.inputChoice != inputY {
			outputEntry.y = t.y.SliceVector(recalledRow)
		}
	}
	return inputEntry, outputEntry
}

const (
	labelHeight = 26
	entryMargin = 7
)

// computeImageShapes returns empty tables that define the image shapes of x and y. An x of up to 4 components is one row; a y of
// up to 6 is one column.
func (t *trainingData) computeImageShapes() [2]*dataset.Table {
	x := dataset.Table{Columns: t.fullTable.Columns[:t.x.To], ImageWidth: t.instarTable.ImageWidth}
	y := *t.outputTable
	if x.GetDimension() <= 4 {
		x.ImageWidth = x.GetDimension()
	}
	if y.GetDimension() <= 6 {
		y.ImageWidth = 1
	}
	return [2]*dataset.Table{&x, &y}
}

// computeImageHeights returns the heights of the x and y images within columnBounds.
func computeImageHeights(shapes [2]*dataset.Table, columnBounds render.Rect) (heights [2]float64) {
	availableHeight := columnBounds.H - 2*labelHeight - 3*entryMargin
	for i, maxFraction := range [2]float64{0.4, 1} {
		columnCount, rowCount := sceneview.GetPatternSize(shapes[i])
		heights[i] = min(maxFraction*availableHeight, float64(rowCount)*min(56, (columnBounds.W-2*entryMargin)/float64(columnCount)))
		availableHeight -= heights[i]
	}
	return heights
}

// drawEntry draws e in r, and returns the pixel grids of x and y.
func (m *model) drawEntry(
	dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, e tableEntry, shapes [2]*dataset.Table, xHeight float64,
) (pixels [2]sceneview.PixelGrid) {
	t, style := m.data, dc.GetSmallStyle().WithColor(dc.Foreground).AlignCenter()
	r = r.Inset(entryMargin, entryMargin)
	c.DrawFormula(r.CutTop(labelHeight).GetCenter(), sceneview.SelectFittingFormula(style, r.W+20, e.xLabel), style)
	pixels[0] = sceneview.NewPixelGrid(shapes[0], r.CutTop(xHeight), render.NewPoint(0.5, 0))
	r.CutTop(entryMargin)
	c.DrawFormula(r.CutTop(labelHeight).GetCenter(), sceneview.SelectFittingFormula(style, r.W+20, e.yLabel), style)
	pixels[1] = sceneview.NewPixelGrid(shapes[1], r, render.NewPoint(0.5, 0))
	if e.xLabel != "" {
		pixels[0].DrawColors(c, func(k int) render.Color { return dc.Inactive.MixWith(e.xColor, t.normalizeComponent(e.x, k, t.x)) })
	}
	pixels[1].DrawColors(c, func(k int) render.Color {
		if m.hasClassColors() {
			return dc.Inactive.MixWith(dc.GetSeriesColor(k), t.normalizeComponent(e.y, k, t.y))
		}
		return dc.Inactive.MixWith(e.yColor, t.normalizeComponent(e.y, k, t.y))
	})
	return pixels
}

// normalizeComponent maps values[k] to [0, 1] over the range of its data column, extended to include 0. It returns 0 if values is
// nil.
func (t *trainingData) normalizeComponent(values []float64, k int, columns cpn.ColumnRange) float64 {
	if values == nil {
		return 0
	}
	if columns.From == columns.To {
		return values[k]
	}
	lo, hi := min(0, t.bounds.Min[columns.From+k]), max(0, t.bounds.Max[columns.From+k])
	if lo == hi {
		hi = 1
	}
	return (values[k] - lo) / (hi - lo)
}

// editQueryInput lets the pointer toggle the pixels of the query input.
func (m *model) editQueryInput(dc *sceneview.DrawContext, c *render.Canvas, pixels [2]sceneview.PixelGrid) {
	queryInput, columns, i := make([]float64, m.data.fullTable.GetDimension()), m.data.x, 0
	copy(queryInput, dc.QueryInput)
	if _, isOverY := dc.GetHoverPosition(c, pixels[1].Area); isOverY && m.data.isBidirectional {
		columns, i = m.data.y, 1
	}
	if editedValues := pixels[i].EditPattern(dc, c, columns.SliceVector(queryInput)); editedValues != nil {
		dc.SetQueryInput(slices.Replace(queryInput, columns.From, columns.To, editedValues...))
	}
}
