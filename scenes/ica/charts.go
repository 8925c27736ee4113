package ica

import (
	"math"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var correlationPanel = sceneview.MetricChart{
	Key: correlationMetric, Name: "Worst correlation", IsVisible: hasSources, GetXAxis: computeTimeAxis,
	GetYAxis:    func(*sceneview.DrawContext, []render.Point) chart.Axis { return chart.NewAxis(0.5, 1) },
	FormatValue: func(v float64) string { return i18n.FormatFixed(v, 3) },
}.BuildPanel()

var kurtosisPanel = sceneview.MetricChart{
	Key: kurtosisMetric, Name: "Non-Gaussianity", GetXAxis: computeTimeAxis,
	GetYAxis: func(_ *sceneview.DrawContext, values []render.Point) chart.Axis {
		return chart.NewAxis(0, chart.RoundUpLimit(max(2, sceneview.FindMaxY(values))))
	},
}.BuildPanel()

// computeTimeAxis returns the step axis. For FastICA it spans the iterations taken, not the much larger step limit.
func computeTimeAxis(dc *sceneview.DrawContext) chart.Axis {
	if dc.GetModel[*model]().isFastICA {
		return sceneview.NewTimeAxisWithSpan(dc.Run, 8)
	}
	return sceneview.NewTimeAxis(dc.Run)
}

func listSignLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("positive"), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
			Help: "The source enters the output as it is.",
		},
		{
			Label: i18n.Translate("negative"), Color: dc.Inhibition, Swatch: sceneview.SwatchSquare,
			Help: "The source enters the output upside down.",
		},
	}
}

// gainsPanel shows the gain from each source to each output. After separation it is a permutation matrix with arbitrary scales
// and signs.
var gainsPanel = sceneview.Panel{
	ID: "gains", Name: "Sources in each output", MinSize: render.NewPoint(200, 130), IsVisible: hasSources,
	Help:             "How much of each source is in each output. One strong cell in a row is a clean separation.",
	GetLegendEntries: listSignLegendEntries,
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		if m.mixtures.sources == nil {
			return
		}
		n, labelStyle := len(m.w), dc.GetSmallStyle().WithColor(dc.Foreground).WithMedium().AlignCenter()
		r.CutTop(24)
		r.CutLeft(26)
		for i, row := range m.mixtures.sources.ComputeGains(computeViewState(dc).w) {
			c.DrawFormula(r.GetCell(i, n, 1, 4, 4).At(0.5, 0).Shift(0, -14), sceneview.FormatFormula("s_{%d}", i+1), labelStyle)
			c.DrawFormula(r.GetCell(i, 1, n, 4, 4).At(0, 0.5).Shift(-15, 0), sceneview.FormatFormula("y_{%d}", i+1), labelStyle)
			for j, gain := range row {
				cell := r.GetCell(i*n+j, n, n, 4, 4)
				c.FillRect(cell, 5, dc.Panel.MixWith(dc.GetSignColor(gain), 0.55*min(1, math.Abs(gain))))
				c.DrawLabel(cell, labelStyle.SelectFittingText(cell.W, i18n.FormatFixed(gain, 2), i18n.FormatSignificant(gain, 1)),
					labelStyle)
			}
		}
	},
}
