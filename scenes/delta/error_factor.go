package delta

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/delta"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// errorFactorPanel is a histogram of 1 − η‖x‖², the factor by which a step multiplies its sample's error. Values below −1 predict
// divergence.
var errorFactorPanel = sceneview.Panel{
	ID: "factor", Name: "Error factor",
	Help: "What one step multiplies a sample’s error by. Beyond ±1 the error grows.",
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula {
		return []render.Formula{sceneview.FormatFormula("1 − η‖x‖^{2} of each sample"), "1 − η‖x‖^{2}"}
	},
	DrawContent: drawErrorFactors,
}

func drawErrorFactors(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const binCount, minFactor = 40, -3.0
	m, rate := dc.GetModel[*model](), dc.GetScheduledValue(settings.Rate)
	plot := chart.DrawAxes(c, r, chart.Axis{Min: minFactor, Max: 1, Ticks: []float64{minFactor, -1, 0, 1}}, chart.Axis{Max: 1})
	plot.Area.CutTop(-8)
	unstableBounds := plot.Area.GetCell(0, 2, 1, 0, 0)
	c.FillRect(unstableBounds, 0, dc.Background.MixWith(dc.Inhibition, 0.1))
	c.DrawHairline(plot.Area.At(0, 1), plot.Area.At(1, 1), 1, dc.Border)
	labelBounds := plot.Area.CutTop(24)
	c.DrawLabel(labelBounds.GetCell(0, 2, 1, 0, 0),
		dc.GetSmallStyle().SelectFittingText(unstableBounds.W-8, i18n.Translate("error grows"), i18n.Translate("grows")),
		dc.GetSmallStyle().WithColor(dc.Inhibition).AlignCenter())
	c.DrawLabel(labelBounds.GetCell(1, 2, 1, 0, 0),
		dc.GetSmallStyle().SelectFittingText(unstableBounds.W-8, i18n.Translate("error shrinks"), i18n.Translate("shrinks")),
		dc.GetSmallStyle().WithColor(dc.Weights).AlignCenter())

	computeAxisFraction := func(s delta.Sample) float64 {
		return render.ClampValue(plot.X.NormalizeValue(1-rate*s.ComputeSquaredNorm()), 0, 1)
	}
	counts := make([]float64, binCount)
	for _, s := range dataset.SubsampleRows(m.Sampler.Rows, maxMetricSampleCount) {
		counts[min(int(binCount*computeAxisFraction(s)), binCount-1)]++
	}
	for i, count := range counts {
		bar, color := plot.Area.GetCell(i, binCount, 1, 1, 0), dc.Weights
		if i < binCount/2 {
			color = dc.Inhibition
		}
		if count > 0 {
			c.FillRect(bar.CutBottom(max(2, bar.H*count/slices.Max(counts))), 0, color)
		}
	}
	if state := computeViewState(dc); state.inputProgress > 0 {
		c.FillCircle(plot.Area.At(computeAxisFraction(state.sample), 1), 5*state.inputProgress, dc.Sample)
	}
}
