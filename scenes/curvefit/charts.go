package curvefit

import (
	"cmp"
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/marquardt"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var errorPanel = sceneview.MetricChart{
	Key: rmseMetric, Name: "Error on the data", IsVisible: isMLP,
	GetYAxis: func(dc *sceneview.DrawContext, _ []render.Point) chart.Axis {
		return chart.NewAxis(0, chart.RoundUpLimit(1.5*dc.GetModel[modelView]().getProblem().estimateResidualScale()))
	},
	GetTarget: func(dc *sceneview.DrawContext) float64 {
		p := dc.GetModel[modelView]().getProblem()
		return p.estimateRMSE(p.computeReference)
	},
}.BuildPanel()

var deviationPanel = sceneview.MetricChart{
	Key: deviationMetric, Name: "Gap to the reference", IsVisible: func(s settings.Values) bool { return isMLP(s) && hasReference(s) },
	GetYAxis: func(dc *sceneview.DrawContext, values []render.Point) chart.Axis {
		return chart.NewAxis(0,
			chart.RoundUpLimit(max(dc.GetModel[modelView]().getProblem().computeTargetRange(), sceneview.FindMaxY(values))))
	},
}.BuildPanel()

var dampingPanel = sceneview.MetricChart{
	Key: dampingMetric, Name: "Damping μ", IsVisible: isMLP,
	GetYAxis: func(*sceneview.DrawContext, []render.Point) chart.Axis {
		return chart.Axis{
			Min: marquardt.MinDamping, Max: marquardt.MaxDamping, IsLogarithmic: true,
			Ticks: []float64{marquardt.MinDamping, 1, marquardt.MaxDamping},
		}
	},
	FormatValue: i18n.FormatCompact,
}.BuildPanel()

func (p *problem) computeTargetRange() float64 {
	return cmp.Or(p.getDataSummary().Max[1]-p.getDataSummary().Min[1], 1)
}

// estimateResidualScale returns the typical residual of a good fit, for axes that must be constant during a run.
func (p *problem) estimateResidualScale() float64 {
	if rmse := p.estimateRMSE(p.computeReference); rmse > 0 {
		return rmse
	}
	return 0.6 * p.getDataSummary().StandardDeviation[1]
}

// drawInputChart draws chart axes in r whose x axis spans the input range.
func (p *problem) drawInputChart(c *render.Canvas, r render.Rect, y chart.Axis) chart.Plot {
	lo, hi := p.getDataSummary().Min[0], p.getDataSummary().Max[0]
	margin := cmp.Or(0.025*(hi-lo), max(1, math.Abs(lo)/10))
	return chart.DrawAxes(c, r, chart.NewAutoTickAxis(lo-margin, hi+margin, 4), y)
}

var residualsPanel = sceneview.Panel{
	ID: "residuals", Name: "Residuals",
	Help: "What is left over at each measurement. A good fit leaves no pattern.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{newResidualLegendEntry(dc)}
	},
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula { return sceneview.NewFormulaList("data − network") },
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		p, net := dc.GetModel[modelView]().getProblem(), dc.GetModel[modelView]().getDisplayedNetwork(dc)
		axisLimit := chart.RoundUpLimit(3 * p.estimateResidualScale())
		plot := p.drawInputChart(c, r, chart.NewAxis(-axisLimit, axisLimit))
		for _, row := range dataset.SubsampleRows(p.Sampler.Rows, maxResidualCount) {
			if fraction := plot.X.NormalizeValue(row[0]); fraction >= 0 && fraction <= 1 {
				plot.DrawLine([]render.Point{{X: row[0]}, {X: row[0], Y: row[1] - net.computeOutput(row[0])}},
					1.6, dc.Sample.MultiplyAlpha(computeResidualOpacity(dc)/0.7))
			}
		}
	},
}

var unitsPanel = sceneview.Panel{
	ID: "units", Name: "Hidden units",
	Help: "The output of each hidden unit across the inputs.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		if isRBF(dc.Run.GetSettings()) {
			return []render.Formula{sceneview.FormatFormula("Gaussian bumps"), "G"}
		}
		return []render.Formula{"tanh(wx + b)", "tanh"}
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		p := dc.GetModel[modelView]().getProblem()
		net := dc.GetModel[modelView]().getDisplayedNetwork(dc)
		yAxis := chart.NewAxis(-1, 1)
		if isRBF(dc.Run.GetSettings()) {
			yAxis = chart.NewAxis(0, 1)
		}
		plot := p.drawInputChart(c, r, yAxis)
		x, hasQuery := getQueryInput(dc)
		for _, j := range subsampleUnits(net) {
			computeActivation := func(x float64) float64 { return net.computeActivation(j, x) }
			c.DrawPath(sampleCurve(computeActivation, plot.X.Min, plot.X.Max, int(1.5*plot.Area.W), plot.ProjectPoint),
				1.4, dc.Background.MixWith(dc.Weights, 0.75))
		}
		for _, j := range subsampleUnits(net) {
			if hasQuery {
				plot.DrawDot(render.NewPoint(x, net.computeActivation(j, x)), dc.Sample)
			}
		}
	},
}
