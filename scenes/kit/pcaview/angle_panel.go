package pcaview

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// NewAnglePanel returns a chart of the angle between each output and its reference component. metricKeys holds one curve per
// output.
func NewAnglePanel(name string, metricKeys ...string) sceneview.Panel {
	listCurves := func(dc *sceneview.DrawContext) (curves [][]render.Point) {
		for _, key := range metricKeys[:min(len(metricKeys), len(getBaseModel(dc).Network))] {
			curves = append(curves, dc.GetMetricSeries(key))
		}
		return curves
	}
	return sceneview.Panel{
		ID: "angle", Name: name, MinSize: render.NewPoint(270, 104),
		Help: "How far each weight vector still points from its true component.",
		GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
			var headerText render.Formula
			for _, values := range listCurves(dc) {
				headerText += sceneview.FormatFormula(" [weights:%s]", FormatAngle(values[len(values)-1].Y))
			}
			return []render.Formula{headerText}
		},
		DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
			curves, axis := listCurves(dc), chart.NewAxis(0, 90)
			axis.FormatValue = chart.FormatDegrees
			if len(curves) > 1 {
				r.CutRight(14)
			}
			plot := chart.DrawAxes(c, r, sceneview.NewTimeAxis(dc.Run), axis)
			var endLabels []chart.EndLabel
			for i, values := range slices.Backward(curves) {
				sceneview.DrawSeries(plot, values, 2, GetOutputColor(dc, i))
				endLabels = append(endLabels, chart.EndLabel{
					Value: values[len(values)-1], Text: i18n.FormatInt(i + 1), Color: GetOutputColor(dc, i),
				})
			}
			if len(curves) > 1 {
				plot.DrawEndLabels(endLabels)
			}
		},
	}
}

// FormatAngle formats an angle in degrees, or a dash for NaN.
func FormatAngle(angle float64) string {
	if math.IsNaN(angle) {
		return "–"
	}
	return i18n.FormatFixed(angle, 0) + "°"
}
