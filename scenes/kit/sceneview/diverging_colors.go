package sceneview

import (
	"math"

	"selforg/internal/i18n"
	"selforg/render"
)

// GetSignColor returns the inhibition color if v is negative, and the weight color otherwise.
func (dc *DrawContext) GetSignColor(v float64) render.Color {
	if v < 0 {
		return dc.Inhibition
	}
	return dc.Weights
}

// GetDivergingColor returns the color for v in [−1, 1]. It is quantized to 12 shades per sign, so that a GIF palette holds them all.
func (dc *DrawContext) GetDivergingColor(v float64) render.Color {
	const shadeCount = 12
	return dc.Inactive.MixWith(dc.GetSignColor(v), math.Round(math.Abs(v)*shadeCount)/shadeCount)
}

// DivergingColorBarHeight is the height that DrawDivergingColorBar requires.
const DivergingColorBarHeight = 22

// DrawDivergingColorBar draws a horizontal color bar for GetDivergingColor in r, labeled from −maxMagnitude to maxMagnitude.
func (dc *DrawContext) DrawDivergingColorBar(c *render.Canvas, r render.Rect, maxMagnitude float64) {
	const cellCount = 13
	r.CutLeft(c.DrawLabel(r, i18n.FormatCompact(-maxMagnitude), dc.GetSmallStyle()) + 5)
	r.CutRight(c.DrawLabel(r, i18n.FormatCompact(maxMagnitude), dc.GetSmallStyle().AlignRight()) + 5)
	bar := render.NewCenteredRect(r.GetCenter(), r.W, 8)
	for i := range cellCount {
		c.FillRect(bar.GetCell(i, cellCount, 1, 0, 0), 0, dc.GetDivergingColor(2*float64(i)/(cellCount-1)-1))
	}
}

// DrawSignedMatrix draws an n × n heat map in r. The getValue callback returns values in [−1, 1].
func (dc *DrawContext) DrawSignedMatrix(c *render.Canvas, r render.Rect, n int, getValue func(row, column int) float64) {
	if r.W/float64(n) >= 6 {
		PixelGrid{r, n, n, n * n}.DrawColors(c, func(i int) render.Color { return dc.GetDivergingColor(getValue(i/n, i%n)) })
		return
	}
	// Subsample a large matrix evenly, and merge adjacent cells of equal color into one rectangle.
	drawnCount := min(n, 100)
	for row := range drawnCount {
		var mergedBounds render.Rect
		var shade render.Color
		for column := range drawnCount {
			cell := r.GetCell(row*drawnCount+column, drawnCount, drawnCount, 0, 0)
			cellShade := dc.GetDivergingColor(getValue(row*n/drawnCount, column*n/drawnCount))
			if cellShade != shade {
				c.FillRect(mergedBounds, 0, shade)
				mergedBounds, shade = cell, cellShade
			}
			mergedBounds.W = cell.GetRight() - mergedBounds.X
		}
		c.FillRect(mergedBounds, 0, shade)
	}
}
