package artview

import (
	"math"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// NewMetricPanels returns the charts of the category count and the reset count.
func NewMetricPanels() []sceneview.Panel {
	return []sceneview.Panel{newCountPanel(categoryCountMetric, categoryCountLabel), newCountPanel(resetCountMetric, resetCountLabel)}
}

func newCountPanel(metricKey, name string) sceneview.Panel {
	return sceneview.MetricChart{
		Key: metricKey, Name: name,
		FormatValue: func(v float64) string { return i18n.FormatInt(int(v)) },
		GetYAxis: func(_ *sceneview.DrawContext, values []render.Point) chart.Axis {
			return chart.NewIntegerAxis(int(math.Ceil(chart.RoundUpLimit(max(4, sceneview.FindMaxY(values))))))
		},
	}.BuildPanel()
}
