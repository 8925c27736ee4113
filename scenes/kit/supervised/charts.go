package supervised

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// FormatPercent formats fraction as a percentage with one decimal.
func FormatPercent(fraction float64) string { return i18n.FormatFixed(100*fraction, 1) + " %" }

// AccuracyPanel plots the training and test accuracy, and the Bayes accuracy if it is known.
var AccuracyPanel = sceneview.Panel{
	ID: "accuracy", Name: "Accuracy", MinSize: render.NewPoint(230, 125),
	Help: "The share classified correctly: of samples that the network learned from, and of new ones.",
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		plot := TrainTestChart{
			Test: dc.GetMetricSeries(TestAccuracyMetric), Train: dc.GetMetricSeries(TrainingAccuracyMetric), Axis: computeAccuracyAxis(dc),
		}.DrawChart(dc, c, r)
		if getSplit(dc).HasBayesBoundary {
			drawBayesAccuracy(dc, c, plot)
		}
	},
}

// drawBayesAccuracy draws a reference line at BayesAccuracy. The label is in the bottom corner, because the curves converge on
// the line.
func drawBayesAccuracy(dc *sceneview.DrawContext, c *render.Canvas, plot chart.Plot) {
	plot.DrawReferenceLine(BayesAccuracy, dc.Truth)
	text := i18n.Sprintf("ceiling %s %%", i18n.FormatFixed(100*BayesAccuracy, 2))
	style := dc.GetSmallStyle().WithMedium().WithColor(dc.Truth).AlignRight()
	labelPosition := plot.Area.At(1, 1).Shift(0, -11)
	swatchEnd := labelPosition.Shift(-style.MeasureText(text)-6, 0)
	c.FillRect(render.Rect{X: swatchEnd.X - 22, Y: labelPosition.Y - 9, W: labelPosition.X - swatchEnd.X + 22, H: 18}, 0, dc.Background)
	c.DrawDashedPath([]render.Point{swatchEnd.Shift(-18, 0), swatchEnd}, 1.5, dc.Truth)
	c.DrawText(labelPosition, text, style)
}

// drawAccuracyLabel draws the latest accuracy in the top right corner of r, for layouts without an accuracy chart.
func drawAccuracyLabel(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	text := i18n.Sprintf("training %s", FormatPercent(dc.GetLatestMetric(TrainingAccuracyMetric)))
	style := dc.GetHeaderStyle().WithColor(dc.Weights).AlignCenter()
	if testAccuracy := dc.GetLatestMetric(TestAccuracyMetric); !math.IsNaN(testAccuracy) {
		text = i18n.Sprintf("test %s", FormatPercent(testAccuracy))
	} else if math.IsNaN(dc.GetLatestMetric(TrainingAccuracyMetric)) {
		return
	}
	width := style.MeasureText(text) + 18
	labelBounds := render.Rect{X: r.GetRight() - width - 6, Y: r.Y + 6, W: width, H: 26}
	c.FillRect(labelBounds, 13, dc.Background)
	c.DrawLabel(labelBounds, text, style)
}

// computeAccuracyAxis returns an axis that starts at a round value below the initial accuracy, so that it is constant during a
// run.
func computeAccuracyAxis(dc *sceneview.DrawContext) chart.Axis {
	initialAccuracy, axisMax := 1-dc.GetMetricSeries(ErrorRateMetric)[0].Y, 1.0
	if getSplit(dc).HasBayesBoundary {
		axisMax = 0.9
	}
	switch {
	case initialAccuracy >= 0.72:
		return NewPercentAxis(0.7, axisMax)
	case initialAccuracy >= 0.5 || len(getSplit(dc).ClassNames) == 2:
		return NewPercentAxis(0.5, axisMax)
	}
	return sceneview.NewPercentAxis(dc, nil)
}

// NewPercentAxis returns a percentage axis from lo to hi with ticks 0.1 apart.
func NewPercentAxis(lo, hi float64) chart.Axis {
	axis := chart.Axis{Min: lo, Max: hi, FormatValue: chart.FormatPercent}
	for tick := lo; tick < hi+0.01; tick += 0.1 {
		axis.Ticks = append(axis.Ticks, tick)
	}
	return axis
}

// ReferenceLine is a labeled horizontal dashed line in a TrainTestChart.
type ReferenceLine struct {
	Value        float64
	Label        string
	Color        render.Color
	IsLabelAbove bool
}

// TrainTestChart plots a fraction measured on the test set and on the training set. A curve that is nil or ends in NaN is
// omitted.
type TrainTestChart struct {
	Test, Train    []render.Point
	Axis           chart.Axis
	ReferenceLines []ReferenceLine
}

// DrawChart draws the chart in r, below a legend row that shows the latest values.
func (sc TrainTestChart) DrawChart(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) chart.Plot {
	legendBounds := r.CutTop(21)
	plot := chart.DrawAxes(c, r, sceneview.NewTimeAxis(dc.Run), sc.Axis)
	type line struct {
		values []render.Point
		label  string
		color  render.Color
		width  float64
	}
	lines := []line{{sc.Test, "test %s", dc.Weights, 2.2}, {sc.Train, "training %s", dc.Muted, 1.2}}
	lines = slices.DeleteFunc(lines, func(l line) bool { return l.values == nil || math.IsNaN(l.values[len(l.values)-1].Y) })
	for _, l := range lines {
		c.DrawText(legendBounds.CutLeft(104).At(0, 0.35), i18n.Sprintf(l.label, FormatPercent(l.values[len(l.values)-1].Y)),
			dc.GetSmallStyle().WithMedium().WithColor(l.color))
	}
	for _, l := range slices.Backward(lines) {
		sceneview.DrawSeries(plot, l.values, l.width, l.color)
	}
	for _, referenceLine := range sc.ReferenceLines {
		plot.DrawReferenceLine(referenceLine.Value, referenceLine.Color)
		labelPosition := plot.ProjectPoint(plot.X.Max, referenceLine.Value).Shift(0, 13)
		if referenceLine.IsLabelAbove {
			labelPosition.Y -= 26
		}
		c.DrawText(labelPosition, referenceLine.Label, dc.GetSmallStyle().WithMedium().WithColor(referenceLine.Color).AlignRight())
	}
	return plot
}
