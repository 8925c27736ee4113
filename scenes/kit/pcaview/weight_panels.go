package pcaview

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// BarsPanel draws the weights of the first outputs as bars, with a mark at each reference value.
var BarsPanel = sceneview.Panel{
	ID: "weights", Name: "Weights, column by column", MinSize: render.NewPoint(240, 110), GetLegendEntries: listWeightLegendEntries,
	Help:        "The weight on each column, beside the value of the true component.",
	DrawContent: drawBars,
	IsVisible:   func(s settings.Values) bool { return !ShowsWeightImages(s) },
}

func drawBars(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m := getBaseModel(dc)
	columnNames, outputCount := m.Sampler.Table.Columns, min(len(m.Network), MaxAnimatedOutputCount)
	if outputCount > 1 {
		r.CutTop(20)
	}
	var labelBounds render.Rect
	if style := dc.GetSmallStyle().WithMedium(); r.H/float64(len(columnNames)) >= style.GetLineHeight() {
		maxLabelWidth := 0.0
		for _, name := range columnNames {
			maxLabelWidth = max(maxLabelWidth, style.MeasureText(style.ElideText(name, 0.45*r.W)))
		}
		labelBounds = r.CutLeft(maxLabelWidth + 10)
		for k, name := range columnNames {
			c.DrawLabel(labelBounds.GetCell(k, 1, len(columnNames), 0, 0), style.ElideText(name, maxLabelWidth+1), style)
		}
	}
	for i := range outputCount {
		outputBounds, e := r.GetCell(i, outputCount, 1, 10, 0), m.GetAlignedComponent(i)
		c.DrawHairline(outputBounds.At(0.5, 0), outputBounds.At(0.5, 1), 1, dc.Border)
		if outputCount > 1 {
			c.DrawFormula(outputBounds.At(0.5, 0).Shift(0, -12), m.FormatIndexedSymbol("w", i),
				dc.GetSmallStyle().WithMedium().WithColor(dc.Weights).AlignCenter())
		}
		for k, weight := range m.Network[i] {
			rowBounds := outputBounds.GetCell(k, 1, len(columnNames), 0, 0)
			getPosition := func(v float64) render.Point { return rowBounds.At(0.5+render.ClampValue(v/2.1, -0.5, 0.5), 0.5) }
			height := min(0.6*rowBounds.H, 26)
			barEnd, barStart := getPosition(weight), getPosition(0)
			c.FillRect(render.NewCenteredRect(barEnd.Lerp(barStart, 0.5), barEnd.Dist(barStart), height), 0, GetOutputColor(dc, i))
			c.DrawLine(getPosition(e[k]).Shift(0, -0.68*height), getPosition(e[k]).Shift(0, 0.68*height), 2.5, dc.Truth)
		}
	}
}

// NewImagesPanel returns a panel with the weight images above the reference components. aspectRatio is its preferred width-to-height ratio.
func NewImagesPanel(aspectRatio float64) sceneview.Panel {
	return sceneview.Panel{
		ID: "components", Name: "Components as images", HideHeader: true, MinSize: render.NewPoint(300, 150), AspectRatio: aspectRatio,
		Help:      "Each neuron’s weights drawn as an image, beside the true components.",
		IsVisible: ShowsWeightImages, GetLegendEntries: listSignLegendEntries, DrawContent: drawImages,
	}
}

func drawImages(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const rowLabelWidth, captionHeight, gap, minImageWidth = 62, 24, 7, 44
	m := getBaseModel(dc)
	table := m.Sampler.Table
	pixelColumnCount, pixelRowCount := sceneview.GetPatternSize(table)
	heightRatio := float64(pixelRowCount) / float64(pixelColumnCount)
	if len(m.Network) == 1 {
		imageWidth := min((r.W-2*gap)/2, (r.H-captionHeight)/heightRatio)
		r = render.NewCenteredRect(r.GetCenter(), 2*imageWidth+2*gap, imageWidth*heightRatio+captionHeight)
		for k, name := range []string{i18n.Translate("learned"), i18n.Translate("exact")} {
			cell := r.GetCell(k, 2, 1, 2*gap, 0)
			c.DrawLabel(cell.CutBottom(captionHeight), name, dc.GetSmallStyle().WithMedium().WithColor(dc.Foreground).AlignCenter())
			m.drawWeightImage(dc, c, cell, [][]float64{m.Network[0], m.GetAlignedComponent(0)}[k], 0)
		}
		return
	}

	// Choose the row count that maximizes the image size. Pairs that would be narrower than minImageWidth are omitted.
	maxColumnCount := int((r.W - rowLabelWidth) / minImageWidth)
	maxRowCount := max(1, int(r.H/(2*minImageWidth*heightRatio+captionHeight+gap)))
	pairCount := min(len(m.Network), maxColumnCount*maxRowCount)
	imageWidth, columnCount := 0.0, pairCount
	for rowCount := 1; rowCount <= pairCount; rowCount++ {
		pairsPerRow := (pairCount + rowCount - 1) / rowCount
		candidateWidth := min((r.W-rowLabelWidth)/float64(pairsPerRow)-gap, (r.H/float64(rowCount)-captionHeight-gap)/2/heightRatio)
		if candidateWidth > imageWidth {
			imageWidth, columnCount = candidateWidth, pairsPerRow
		}
	}
	rowCount := (pairCount + columnCount - 1) / columnCount
	r = render.NewCenteredRect(r.GetCenter(), rowLabelWidth+float64(columnCount)*(imageWidth+gap),
		float64(rowCount)*(2*imageWidth*heightRatio+captionHeight+gap))
	labelBounds := r.CutLeft(rowLabelWidth)
	for i := range pairCount {
		cell := r.GetCell(i, columnCount, rowCount, 0, 0)
		cell.CutLeft(gap)
		angle, style := FormatAngle(m.Network.ComputeAngle(i, m.ReferenceComponents)), dc.GetSmallStyle().AlignCenter()
		caption := sceneview.FormatFormula("[weights:w_{%d}] %s", i+1, angle)
		if sceneview.FormatFormula("[weights:w_{%d}] %s", pairCount, FormatAngle(90)).MeasureWidth(style) > cell.W+gap-4 {
			caption = render.Formula(angle)
		}
		c.DrawFormula(cell.CutTop(captionHeight).GetCenter(), caption, style)
		for k, name := range []string{i18n.Translate("learned"), i18n.Translate("exact")} {
			imageBounds := cell.GetCell(k, 1, 2, 0, gap)
			m.drawWeightImage(dc, c, imageBounds, [][]float64{m.Network[i], m.GetAlignedComponent(i)}[k], i)
			if i%columnCount == 0 {
				c.DrawText(render.NewPoint(labelBounds.GetRight(), imageBounds.GetCenter().Y), name,
					dc.GetSmallStyle().WithMedium().WithColor(dc.Foreground).AlignRight())
			}
		}
	}
}

// drawWeightImage draws weights, normalized by the largest magnitude in reference component i.
func (m *BaseModel) drawWeightImage(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, weights []float64, i int) {
	const shadeCount = 15
	maxMagnitude := max(floats.Norm(m.GetAlignedComponent(i), math.Inf(1)), 1/math.Sqrt(float64(len(weights))))
	pixels := sceneview.NewPixelGrid(m.Sampler.Table, r, render.NewPoint(0.5, 0.5))
	c.FillRect(pixels.Area, 0, dc.Panel)
	for k, weight := range weights {
		if shade := math.Round(shadeCount*math.Abs(weight)/maxMagnitude) / shadeCount; shade > 0 {
			c.FillRect(pixels.GetCell(k), 0, dc.Panel.MixWith(dc.GetSignColor(weight), shade))
		}
	}
}
