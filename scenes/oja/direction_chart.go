package oja

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var directionPanel = sceneview.Panel{
	ID: "directions", Name: "Variance of y, by direction", MinSize: render.NewPoint(260, 104), IsVisible: sceneview.IsTwoDimensional,
	Help: "How much the output would vary for each direction of w. Learning climbs to the peak, the first component.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		point := dc.GetModel[*model]().locateDirection(interpolateWeights(dc)[0])
		return sceneview.NewFormulaList("[weights:%s]", i18n.FormatSignificant(point.Y, 2))
	},
	DrawContent: drawDirectionChart,
}

// computeDirectionVariance returns the variance of two-dimensional data along the direction at degrees from its first component.
func (m *model) computeDirectionVariance(degrees float64) float64 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return m.GetEigenvalue(0)*cos*cos + m.GetEigenvalue(1)*sin*sin
}

// locateDirection returns the signed angle from the first component to the line of w, within ±90 degrees, and the variance there.
func (m *model) locateDirection(w []float64) render.Point {
	e := m.GetAlignedComponent(0)
	degrees := math.Remainder(math.Atan2(e[0]*w[1]-e[1]*w[0], floats.Dot(e, w))*180/math.Pi, 180)
	return render.NewPoint(degrees, m.computeDirectionVariance(degrees))
}

func drawDirectionChart(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m := dc.GetModel[*model]()
	sampleCurve := func(fromDegrees, toDegrees float64) []render.Point {
		const segmentCount = 45
		points := make([]render.Point, segmentCount+1)
		for i := range points {
			degrees := fromDegrees + (toDegrees-fromDegrees)*float64(i)/segmentCount
			points[i] = render.NewPoint(degrees, m.computeDirectionVariance(degrees))
		}
		return points
	}
	angleAxis := chart.NewAxis(-90, 90)
	angleAxis.FormatValue = chart.FormatDegrees
	maxVariance := 1.1 * max(m.GetEigenvalue(0), m.InitialDeviation*m.InitialDeviation)
	plot := chart.DrawAxes(c, r, angleAxis, chart.Axis{Max: maxVariance, Ticks: []float64{0}})
	plot.DrawDashedLine([]render.Point{{}, {Y: m.GetEigenvalue(0)}}, 1.6, dc.Truth)
	plot.DrawLine(sampleCurve(-90, 90), 1.6, dc.Muted)
	start := m.locateDirection(dc.Run.GetInitialModel().(*model).Network[0])
	current := m.locateDirection(interpolateWeights(dc)[0])
	plot.DrawLine(sampleCurve(start.X, current.X), 2.8, dc.Weights)
	c.FillCircle(plot.ProjectPoint(current.X, current.Y), 6.5, dc.Background)
	c.FillCircle(plot.ProjectPoint(current.X, current.Y), 5, dc.Weights)
}
