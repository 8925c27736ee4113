package sanger

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

var reconstructionPanel = sceneview.Panel{
	ID: "rebuilt", Name: "Rebuilt", MinSize: render.NewPoint(200, 104), IsVisible: pcaview.ShowsWeightImages,
	Help:        "Samples, and the same samples rebuilt from the first outputs.",
	DrawContent: drawReconstructions,
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		m := dc.GetModel[*model]()
		shortText := sceneview.FormatFormula("from %d of %s", m.retainedOutputCount, i18n.FormatInt(m.Sampler.GetDimension()))
		if dc.InferenceMode && dc.IsInteractive() {
			return []render.Formula{sceneview.FormatFormula("draw on the first input"), shortText}
		}
		return []render.Formula{
			sceneview.FormatFormula("from %d numbers in place of %s", m.retainedOutputCount, i18n.FormatInt(m.Sampler.GetDimension())),
			shortText,
		}
	},
}

// drawReconstructions draws inputs next to their reconstructions by the network and by exact PCA. The first is the current input,
// if any; the others are fixed rows.
func drawReconstructions(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const captionHeight, gap, groupGap, minImageWidth, maxImageWidth = 22, 4, 16, 58, 110
	m, state := dc.GetModel[*model](), pcaview.ComputeViewState(dc)
	if len(m.Sampler.Rows) == 0 {
		return
	}
	pixelColumnCount, pixelRowCount := sceneview.GetPatternSize(m.Sampler.Table)
	heightRatio := float64(pixelRowCount) / float64(pixelColumnCount)
	columnCount := max(1, int((r.W+groupGap)/(3*minImageWidth+2*gap+groupGap)))
	imageWidth := min(((r.W+groupGap)/float64(columnCount)-groupGap-2*gap)/3, (r.H-captionHeight)/heightRatio, maxImageWidth)
	rowCount := max(1, int((r.H-captionHeight+gap)/(imageWidth*heightRatio+gap)))
	r = render.NewCenteredRect(r.GetCenter(), r.W, float64(rowCount)*(imageWidth*heightRatio+gap)-gap+captionHeight)
	captionBounds := r.CutBottom(captionHeight)

	for n := range columnCount * rowCount {
		x := m.Sampler.Rows[dataset.ComputeStratifiedIndex(n, columnCount*rowCount, len(m.Sampler.Rows))%len(m.Sampler.Rows)]
		inputColor := dc.Foreground
		if n == 0 && state.X != nil {
			x, inputColor = state.X, dc.Sample
		}
		cell := r.GetCell(n, columnCount, rowCount, groupGap, gap)
		for k, variant := range []struct {
			name  string
			x     []float64
			color render.Color
		}{
			{"input", x, inputColor}, {"learned", m.Network[:m.retainedOutputCount].ReconstructInput(x), dc.Weights},
			{"exact", m.getReferenceNetwork().ReconstructInput(x), dc.Truth},
		} {
			imageBounds := render.NewCenteredRect(cell.GetCenter(), 3*max(imageWidth, minImageWidth)+2*gap, cell.H).GetCell(k, 3, 1, gap, 0)
			pixels := sceneview.NewPixelGrid(m.Sampler.Table, imageBounds, render.NewPoint(0.5, 0.5))
			pixels.DrawThumbnail(c, m.convertToPixels(variant.x), variant.color)
			if n < columnCount {
				c.DrawText(render.NewPoint(imageBounds.GetCenter().X, captionBounds.At(0, 0.6).Y), i18n.Translate(variant.name),
					dc.GetSmallStyle().AlignCenter())
			}
			if n == 0 && k == 0 && dc.InferenceMode {
				m.editQueryImage(dc, c, pixels, x)
			}
		}
	}
}

// convertToPixels maps the scaled sample x to pixel intensities from 0 to 1.
func (m *model) convertToPixels(x []float64) []float64 {
	pixels := m.Sampler.Scaler.InverseTransformRows(x)[0]
	for k, v := range pixels {
		pixels[k] = render.ClampValue((v-m.minDataValue)/m.dataRange, 0, 1)
	}
	return pixels
}

// editQueryImage lets the user draw on the image of x, and sets the result as the query input.
func (m *model) editQueryImage(dc *sceneview.DrawContext, c *render.Canvas, pixels sceneview.PixelGrid, x []float64) {
	if editedPixels := pixels.EditPattern(dc, c, m.convertToPixels(x)); editedPixels != nil {
		const roundingScale = 1e12 // removes the rounding error that scaling and its inverse leave in a zero pixel
		for k, v := range editedPixels {
			editedPixels[k] = m.minDataValue + m.dataRange*math.Round(roundingScale*v)/roundingScale
		}
		dc.SetQueryInput(editedPixels)
	}
}
