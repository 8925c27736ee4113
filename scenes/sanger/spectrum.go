package sanger

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var spectrumPanel = sceneview.Panel{
	ID: "spectrum", Name: "Share of the variance", DrawContent: drawSpectrum,
	Help: "The share of the variance that each output captures, against the most it can.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{
			{
				Label: i18n.Translate("output"), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
				Help: "The share of the variance that this output captures.", SlideVisibility: sceneview.OnSlideNever,
			},
			{
				Label: i18n.Translate("eigenvalue"), Color: getEigenvalueColor(dc), Swatch: sceneview.SwatchSquare,
				Help: "The share of the variance along the true component.",
			},
		}
	},
}

func getEigenvalueColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Truth, 0.45)
}

// drawSpectrum draws a bar for each eigenvalue, overlaid with the variance of the corresponding output.
func drawSpectrum(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const extraBarCount, minBarWidth = 4, 5
	m := dc.GetModel[*model]()
	barCount := min(len(m.Network)+extraBarCount, m.Sampler.GetDimension(), int(r.W/minBarWidth))
	computeFraction := func(variance float64) float64 { return variance / max(m.TotalVariance, 1e-300) }

	xAxis := chart.Axis{Min: 0.5, Max: float64(barCount) + 0.5}
	for i := 1; i <= barCount; i += 1 + int(30*float64(barCount)/r.W) {
		xAxis.Ticks = append(xAxis.Ticks, float64(i))
	}
	yAxis := sceneview.NewPercentAxis(dc, nil)
	if m.Sampler.GetDimension() > 2 { // 2-D data can be stretched, so it keeps the fixed axis
		yAxis = chart.NewAxis(0, min(1, chart.RoundUpLimit(computeFraction(m.GetEigenvalue(0)))))
		yAxis.FormatValue = chart.FormatPercent
	}
	plot := chart.DrawAxes(c, r, xAxis, yAxis)
	drawBar := func(i int, variance, width float64, color render.Color) {
		top := plot.ProjectPoint(float64(i+1), min(computeFraction(variance), yAxis.Max))
		width *= min(plot.Area.W/float64(barCount), 70)
		c.FillRect(render.Rect{X: top.X - width/2, Y: top.Y, W: width, H: plot.Area.GetBottom() - top.Y}, 0, color)
	}
	for i := range barCount {
		drawBar(i, m.GetEigenvalue(i), 0.84, getEigenvalueColor(dc))
		if i < len(m.Network) {
			drawBar(i, m.Network.ComputeOutputVariance(i, m.EquivalentSamples), 0.42, dc.Weights)
		}
	}
}
