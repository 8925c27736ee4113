package tsp

import (
	"math"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// lengthPanel plots the tour length and the ring length, which converge to the same value.
var lengthPanel = sceneview.Panel{
	ID: "length", Name: "Length",
	Help: "The lengths of the ring and of the tour, which meet when the ring passes through every city.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		tourLength, ringLength := dc.GetLatestMetric(tourLengthMetric), dc.GetLatestMetric(ringLengthMetric)
		if math.IsNaN(tourLength) {
			return nil
		}
		return []render.Formula{
			sceneview.FormatFormula("[weights:ring %s]   [truth:tour %s]", i18n.FormatSignificant(ringLength, 3),
				i18n.FormatSignificant(tourLength, 3)), sceneview.FormatFormula("[truth:tour %s]", i18n.FormatSignificant(tourLength, 3)),
		}
	},
	GetLegendEntries: tourOverlay.GetLegendEntries,
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		tourCurve, ringCurve := dc.GetMetricSeries(tourLengthMetric), dc.GetMetricSeries(ringLengthMetric)
		plot := chart.DrawAxes(c, r, sceneview.NewTimeAxis(dc.Run),
			chart.NewAxis(0, chart.RoundUpLimit(max(sceneview.FindMaxY(tourCurve), sceneview.FindMaxY(ringCurve)))))
		sceneview.DrawSeries(plot, ringCurve, 2, dc.Weights)
		sceneview.DrawSeries(plot, tourCurve, 2, dc.Truth)
	},
}

// orderPanel draws the ring in lattice space, as a circle with each city next to its winner.
var orderPanel = sceneview.Panel{
	ID: "order", Name: "Ring laid flat", AspectRatio: 1,
	Help: "The ring as a circle, with each city beside the unit that wins it.",
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula {
		return sceneview.NewFormulaList("each city at its winner")
	},
	GetLegendEntries: mapPanel.GetLegendEntries,
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m, state := dc.GetModel[*model](), computeViewState(dc)
		unitCount, radius := m.Codebook.GetUnitCount(), 0.5*min(r.W, r.H)-10
		unitRadius := render.ClampValue(2.6*radius/float64(unitCount), 0.8, 5)
		getPosition := func(j int, inset float64) render.Point {
			return r.GetCenter().Add(render.NewPolarPoint(radius-inset, -2*math.Pi*float64(j)/float64(unitCount)))
		}
		positions := make([]render.Point, unitCount)
		for j := range positions {
			positions[j] = getPosition(j, 0)
		}
		state.DrawHalos(c, positions, 0, 7)
		c.StrokeCircle(r.GetCenter(), radius, 1.2, dc.Weights)
		cityRadius := max(2.4, 1.3*unitRadius)
		for j, hitCount := range m.GetSnapshot(dc).GetAssignment().HitCounts {
			c.FillCircle(positions[j], unitRadius, dc.Weights)
			for n := range min(hitCount, int(radius/(2*cityRadius+2))-1) {
				c.StrokeCircle(getPosition(j, unitRadius+cityRadius+3+float64(n)*(2*cityRadius+2)), cityRadius, 1.3, dc.Foreground)
			}
		}
		if state.Winner >= 0 {
			c.FillCircle(positions[state.Winner], (unitRadius+3)*state.CompetitionProgress, dc.Winner)
		}
		if j := dc.HoveredUnitNumber - 1; j >= 0 && j < unitCount {
			c.StrokeCircle(positions[j], 8, 2, dc.Foreground)
		}
	},
}
