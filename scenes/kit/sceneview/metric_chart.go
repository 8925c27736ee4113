package sceneview

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
)

// NewTimeAxis returns an axis from step 0 to the final step of r. Its range doubles whenever the current step exceeds it.
func NewTimeAxis(r *run.Run) chart.Axis { return NewTimeAxisWithSpan(r, max(r.GetEndStep(), 2)) }

// NewTimeAxisWithSpan is NewTimeAxis with the initial range span, for runs that stop long before their final step.
func NewTimeAxisWithSpan(r *run.Run, span int) chart.Axis {
	for span < r.GetStep() {
		span *= 2
	}
	return chart.NewIntegerAxis(span)
}

func findMetricIndex(r *run.Run, key string) int {
	return slices.IndexFunc(run.GetDefinition(r.GetSettings()).ListCurves(), func(c run.MetricDefinition) bool { return c.Key == key })
}

// hasMetric reports whether the scene declares the metric key and its history has a value other than NaN, or has only just started.
func (dc *DrawContext) hasMetric(key string) bool {
	index := findMetricIndex(dc.Run, key)
	return index >= 0 && (dc.Run.GetStep() < dc.Run.GetHistory().Stride ||
		slices.ContainsFunc(dc.Run.GetHistory().Values, func(entry []float64) bool { return !math.IsNaN(entry[index]) }))
}

// GetMetricSeries returns the history of the metric key as (step, value) points. The result is never empty. It ends at the
// current step, except while running at high speed.
func (dc *DrawContext) GetMetricSeries(key string) []render.Point {
	index := findMetricIndex(dc.Run, key)
	history := dc.Run.GetHistory()
	values := make([]render.Point, len(history.Values), len(history.Values)+1)
	for i, entry := range history.Values {
		values[i] = render.NewPoint(float64(i*history.Stride), entry[index])
	}
	if !dc.IsHighSpeed() || dc.Run.GetStopError() != nil {
		values = append(values, render.NewPoint(float64(dc.Run.GetStep()), dc.Run.ComputeCurves()[index]))
	}
	return values
}

// GetLatestMetric returns the last value of GetMetricSeries(key).
func (dc *DrawContext) GetLatestMetric(key string) float64 {
	values := dc.GetMetricSeries(key)
	return values[len(values)-1].Y
}

// DrawSeries draws a line through values, with a dot at the last one.
func DrawSeries(plot chart.Plot, values []render.Point, width float64, color render.Color) {
	plot.DrawLine(values, width, color)
	plot.DrawDot(values[len(values)-1], color)
}

// FindMaxY returns the maximum of 0 and the Y of values, ignoring NaN.
func FindMaxY(values []render.Point) float64 {
	maxY := 0.0
	for _, v := range values {
		if v.Y > maxY {
			maxY = v.Y
		}
	}
	return maxY
}

// MetricChart declares a panel that plots one metric against the step.
type MetricChart struct {
	Key, Name string
	// GetSeries returns the points to plot; nil selects DrawContext.GetMetricSeries.
	GetSeries func(dc *DrawContext, key string) []render.Point
	// GetXAxis returns the horizontal axis; nil selects NewTimeAxis.
	GetXAxis func(dc *DrawContext) chart.Axis
	// GetYAxis returns the vertical axis; nil selects 0 to the rounded-up maximum.
	GetYAxis func(dc *DrawContext, values []render.Point) chart.Axis
	// FormatValue formats the latest value; nil selects three significant digits.
	FormatValue func(float64) string
	// GetTarget, if not nil, returns a reference value, which is drawn as a dashed line.
	GetTarget func(dc *DrawContext) float64
	IsVisible func(settings.Values) bool
}

// BuildPanel returns the chart as a panel whose ID is Key.
func (mc MetricChart) BuildPanel() Panel {
	if mc.GetSeries == nil {
		mc.GetSeries = (*DrawContext).GetMetricSeries
	}
	if mc.GetXAxis == nil {
		mc.GetXAxis = func(dc *DrawContext) chart.Axis { return NewTimeAxis(dc.Run) }
	}
	return Panel{
		ID: mc.Key, Name: mc.Name, IsVisible: mc.IsVisible,
		GetHeaderText: func(dc *DrawContext) []render.Formula {
			values := mc.GetSeries(dc, mc.Key)
			latestValue := values[len(values)-1].Y
			switch {
			case math.IsNaN(latestValue):
				return nil
			case mc.FormatValue != nil:
				return []render.Formula{FormatFormula("[weights:%s]", mc.FormatValue(latestValue))}
			}
			return []render.Formula{
				FormatFormula("[weights:%s]", i18n.FormatSignificant(latestValue, 3)),
				FormatFormula("[weights:%s]", i18n.FormatSignificant(latestValue, 2)),
			}
		},
		DrawContent: func(dc *DrawContext, c *render.Canvas, r render.Rect) {
			values := mc.GetSeries(dc, mc.Key)
			yAxis := chart.NewAxis(0, chart.RoundUpLimit(FindMaxY(values)))
			if mc.GetYAxis != nil {
				yAxis = mc.GetYAxis(dc, values)
			}
			plot := chart.DrawAxes(c, r, mc.GetXAxis(dc), yAxis)
			if mc.GetTarget != nil {
				plot.DrawReferenceLine(mc.GetTarget(dc), dc.Truth)
			}
			DrawSeries(plot, values, 2, dc.Weights)
		},
	}
}

// NewPercentAxis is a MetricChart.GetYAxis function that returns an axis from 0 to 100 %.
func NewPercentAxis(*DrawContext, []render.Point) chart.Axis {
	axis := chart.NewAxis(0, 1)
	axis.FormatValue = chart.FormatPercent
	return axis
}

// NewCountAxis returns an integer axis from 0 to a rounded, even limit of at least maxValue.
func NewCountAxis(maxValue float64) chart.Axis {
	return chart.NewIntegerAxis(2 * int(math.Ceil(chart.RoundUpLimit(maxValue)/2)))
}

// UnprojectPlotPoint returns the values at a canvas position. Both axes of plot must be linear.
func UnprojectPlotPoint(plot chart.Plot, position render.Point) (x, y float64) {
	x = plot.X.Min + (plot.X.Max-plot.X.Min)*(position.X-plot.Area.X)/plot.Area.W
	y = plot.Y.Max - (plot.Y.Max-plot.Y.Min)*(position.Y-plot.Area.Y)/plot.Area.H
	return x, y
}
