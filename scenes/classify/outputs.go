package classify

import (
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// The size limits of the output table.
const maxTableRowCount, maxTableOutputCount = 8, 5

// hasOutputTable reports whether the rule is mlp and the data fits the output table.
func hasOutputTable(s settings.Values) bool {
	rowCount := len(s.GetTable().Rows)
	return isMLP(s) && rowCount > 0 && rowCount <= maxTableRowCount && supervised.CountClasses(s) <= maxTableOutputCount
}

var outputsPanel = sceneview.Panel{
	ID: "outputs", Name: "Outputs for each sample", IsVisible: hasOutputTable, MinSize: render.NewPoint(400, 240),
	Help:        "The network’s outputs for each sample, which show what it still remembers.",
	AspectRatio: 1.5, DrawContent: drawOutputTable,
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{
			{
				Label: i18n.Translate("being taught"), Color: dc.Sample, Swatch: sceneview.SwatchSquare,
				Help: "The samples that training uses at present.",
			},
			{
				Label: i18n.Translate("largest output"), Color: dc.Winner, Swatch: sceneview.SwatchSquare,
				Help: "The class that the network answers.",
			},
			{
				Label: i18n.Translate("its own class"), Color: dc.Truth, Swatch: sceneview.SwatchDashes,
				Help: "The output that should be the largest.",
			},
		}
	},
}

// drawOutputTable draws one row per training sample: its inputs, a bar per output, and whether the prediction is correct.
func drawOutputTable(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m := dc.GetModel[*model]()
	p, trainingSet := m.learner.(*mlpLearner), m.Split.TrainingSet
	outputCount := min(len(p.net.Output.Outputs), maxTableOutputCount)
	rowCount := min(len(trainingSet.Rows), maxTableRowCount)
	formatClassName := func(class int, width float64) string {
		return dc.GetHeaderStyle().ElideText(m.Split.ClassNames[class], width)
	}
	inputWidth, resultWidth, barBounds := r.W*0.27, 58.0, r
	barBounds.CutLeft(inputWidth)
	barBounds.CutRight(resultWidth)
	headerBounds := barBounds.CutTop(22)
	r.CutTop(22)
	for k := range outputCount {
		cell := headerBounds.GetCell(k, outputCount, 1, 8, 0)
		c.DrawLabel(cell, formatClassName(k, cell.W), dc.GetSmallStyle().WithMedium().AlignCenter())
	}
	for i := range rowCount {
		rowBounds, class := r.GetCell(i, 1, rowCount, 0, 8), trainingSet.ClassIndices[i]
		inputBounds, color := rowBounds.CutLeft(inputWidth), dc.Data
		if p.isClassTrained(class, max(0, dc.Run.GetStep()-1)) {
			color = dc.Sample
		}
		inputBounds.CutRight(12)
		c.DrawLabel(inputBounds.CutLeft(26), formatClassName(class, 24), dc.GetHeaderStyle())
		drawInputs(c, inputBounds, trainingSet.Rows[i], &m.Sampler, color)

		scores := scoreInput(getCurrentView(dc).classifier, trainingSet.Rows[i])
		predictedClass := supervised.FindBestClass(scores)
		resultLabel, style := i18n.Translate("right"), dc.GetHeaderStyle().WithColor(dc.Truth).AlignRight()
		if predictedClass != class {
			resultLabel, style = i18n.Translate("wrong"), style.WithColor(dc.Inhibition)
		}
		c.DrawLabel(rowBounds.CutRight(resultWidth), resultLabel, style)
		for k, score := range scores[:outputCount] {
			drawOutputBar(dc, c, rowBounds.GetCell(k, outputCount, 1, 8, 0), score, k == predictedClass, k == class)
		}
	}
}

// drawInputs draws x as a row of squares whose intensity is the min-max normalized component.
func drawInputs(c *render.Canvas, r render.Rect, x []float64, sampler *run.Sampler, color render.Color) {
	componentIndices := sceneview.SelectNodeIndices(len(x), 8, 0)
	r = render.NewCenteredRect(r.GetCenter(), r.W, min(r.H, r.W/float64(len(componentIndices))-2))
	for i, k := range componentIndices {
		if k >= 0 {
			lo, hi := sampler.Summary.Min[k], sampler.Summary.Max[k]
			c.FillRect(r.GetCell(i, len(componentIndices), 1, 2, 0), 2,
				c.Inactive.MixWith(color, render.ClampValue((x[k]-lo)/max(hi-lo, 1e-300), 0, 1)))
		}
	}
}

// drawOutputBar fills r from the bottom in proportion to output, which is in [0, 1].
func drawOutputBar(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, output float64, isLargest, isTarget bool) {
	bar, color := r, dc.Data
	if isLargest {
		color = dc.Winner
	}
	c.FillRect(r, 3, dc.Panel)
	c.FillRect(bar.CutBottom(output*r.H), 3, color)
	if isTarget {
		c.DrawDashedPath([]render.Point{r.At(0, 0), r.At(1, 0), r.At(1, 1), r.At(0, 1), r.At(0, 0)}, 2, dc.Truth)
	}
}
