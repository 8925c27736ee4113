package hebb

import (
	"math"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var activityPanel = sceneview.Panel{
	ID: "activity", Name: "Activity and weight", MinSize: render.NewPoint(340, 240), DrawContent: drawActivity,
	Help: "Both activities in each step, their product, and the weight that adds the products up.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return append(listSynapseLegendEntries(dc), sceneview.LegendEntry{
			Label: i18n.Translate("expected w"), Color: dc.Truth, Swatch: sceneview.SwatchDashes,
			Help: "The weight that the average change per step would give.",
		})
	},
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		m := dc.GetModel[*model]()
		correlation := m.statistics.computeCorrelation()
		if math.IsNaN(correlation) {
			return nil
		}
		headerText := sceneview.FormatFormula("correlation so far [ink:%s]", i18n.FormatFixed(correlation, 2))
		if m.activityHistory.stride > 1 {
			return []render.Formula{
				sceneview.FormatFormula("means of %s steps;  %s", i18n.FormatInt(m.activityHistory.stride), headerText), headerText,
			}
		}
		return []render.Formula{headerText}
	},
}

// computeWeightRange returns the half-range of the weight axis. It covers a whole run at the initial rate with perfectly
// correlated x and y, so that changing the correlation or the rule does not rescale the axis.
func computeWeightRange(dc *sceneview.DrawContext) float64 {
	m := dc.GetModel[*model]()
	maxMeanProduct := m.source.StandardDeviation[0]*m.source.StandardDeviation[1] + math.Abs(m.source.Mean[0]*m.source.Mean[1])
	initialRate := dc.Run.GetSettings().Get(settings.Rate.Setting)
	weightRange := math.Abs(m.initialWeight) + initialRate*maxMeanProduct*float64(dc.Run.GetScheduleProgress().TotalSteps)
	for _, point := range append(dc.GetMetricSeries(weightMetric), render.NewPoint(0, m.synapse.W)) {
		weightRange = max(weightRange, math.Abs(point.Y))
	}
	return chart.RoundUpLimit(weightRange)
}

// formatWeight formats w with a number of decimals that depends only on weightRange, so that the text width is stable.
func formatWeight(w, weightRange float64) string {
	return i18n.FormatFixed(w, max(0, min(5, 2-int(math.Floor(math.Log10(weightRange))))))
}

// drawActivity draws x, y and their product as three tracks above the weight, all on one time axis.
func drawActivity(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state, weightRange := dc.GetModel[*model](), computeViewState(dc), computeWeightRange(dc)
	trackBounds := r.CutTop(0.46 * r.H)
	r.CutTop(6)
	yAxis := chart.NewAxis(-weightRange, weightRange)
	r.CutLeft(max(0, 56-dc.GetSmallStyle().MeasureText(yAxis.FormatTick(-weightRange))))
	plot := chart.DrawAxes(c, r, sceneview.NewTimeAxis(dc.Run), yAxis)
	plot.DrawDashedLine(dc.GetMetricSeries(expectedWeightMetric), 1.6, dc.Truth)
	weights, step := dc.GetMetricSeries(weightMetric), float64(dc.Run.GetStep())
	if dc.ShowsStepTrace() {
		for len(weights) > 1 && weights[len(weights)-1].X >= step {
			weights = weights[:len(weights)-1]
		}
		weights = append(weights, render.NewPoint(step-1+dc.GetPhaseProgress(phaseAdapt), state.w))
	}
	sceneview.DrawSeries(plot, weights, 2.5, dc.Foreground)
	c.DrawFormula(plot.Area.At(0, 0).Shift(8, 13), sceneview.FormatFormula("[ink:w = %s]", formatWeight(state.w, weightRange)),
		dc.GetSmallStyle())

	trackBounds.X, trackBounds.W = plot.Area.X, plot.Area.W
	source := m.source
	lastBarProgress := []float64{1, 1, 1}
	maxProduct := source.computeMaxDeviation(0, m.rule.MeanX) * source.computeMaxDeviation(1, m.rule.MeanY)
	if dc.ShowsStepTrace() && m.activityHistory.stride == 1 {
		lastBarProgress = []float64{state.activityProgress, state.activityProgress, state.productProgress}
	}
	for i, track := range []activityTrack{
		{
			"[sample:x]", source.computeMaxDeviation(0, 0), source.Min[0] < 0, m.rule.MeanX,
			func(b activityBin) (float64, render.Color) { return b.x, dc.Sample },
		},
		{
			"[winner:y]", source.computeMaxDeviation(1, 0), source.Min[1] < 0, m.rule.MeanY,
			func(b activityBin) (float64, render.Color) { return b.y, dc.Winner },
		},
		{
			sceneview.FormatFormula("product"), maxProduct, true, 0,
			func(b activityBin) (float64, render.Color) { return b.product, dc.GetSignColor(b.product) },
		},
	} {
		track.drawBars(dc, c, trackBounds.GetCell(i, 1, 3, 0, 8), plot.X, lastBarProgress[i])
	}
}

// activityTrack is a row of bars, one per bin of the activity history.
type activityTrack struct {
	label        render.Formula
	maxMagnitude float64
	isSigned     bool
	mean         float64 // subtracted by the rule
	getBar       func(activityBin) (float64, render.Color)
}

// drawBars draws the track, with the height of the last bar multiplied by lastBarProgress.
func (t activityTrack) drawBars(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, timeAxis chart.Axis, lastBarProgress float64) {
	history, valueAxis := &dc.GetModel[*model]().activityHistory, chart.NewAxis(0, t.maxMagnitude)
	if t.isSigned {
		valueAxis.Min = -t.maxMagnitude
	}
	getY := func(v float64) float64 {
		return r.GetBottom() - r.H*render.ClampValue(valueAxis.NormalizeValue(v), 0, 1)
	}
	c.FillRect(r.Inset(0, -2), 3, dc.Panel)
	c.DrawFormula(r.At(0, 0.5).Shift(-8, 0), t.label, dc.GetSmallStyle().AlignRight())
	c.DrawHairline(render.NewPoint(r.X, getY(0)), render.NewPoint(r.GetRight(), getY(0)), 1, dc.Border)
	binWidth := r.W * timeAxis.NormalizeValue(float64(history.stride))
	for i := 0; i*history.stride < history.stepCount; i++ {
		binStepCount := min(history.stride, history.stepCount-i*history.stride)
		if binStepCount < history.stride && dc.IsHighSpeed() && dc.StepsPerSecond != sceneview.StaticImageSpeed {
			break // the mean of an incomplete bin would flicker
		}
		sum, color := t.getBar(history.bins[i])
		if i == history.stepCount-1 {
			sum *= lastBarProgress
		}
		if x := r.X + r.W*timeAxis.NormalizeValue(float64(i*history.stride)+float64(binStepCount)/2); sum != 0 {
			c.DrawHairline(render.NewPoint(x, getY(0)), render.NewPoint(x, getY(sum/float64(binStepCount))), min(0.65*binWidth, 24), color)
		}
	}
	if t.mean != 0 {
		c.DrawHairline(render.NewPoint(r.X, getY(t.mean)), render.NewPoint(r.GetRight(), getY(t.mean)), 1, dc.Muted)
	}
}
