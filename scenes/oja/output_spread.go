package oja

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/render"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

// drawOutputSpread draws the line of w, the projections of some samples onto it, and the density of all projections.
func drawOutputSpread(dc *sceneview.DrawContext, p *pcaview.ScatterPlot, w []float64) {
	const densitySampleCount, markedSampleCount, deviationCount = 400, 24, 3.0
	m := dc.GetModel[*model]()
	norm := floats.Norm(w, 2)
	if len(w) != 2 || !(norm > 1e-9) || len(m.Sampler.Rows) == 0 {
		return
	}
	direction := sceneview.ScaleVector(1/norm, w)
	// projectOffset maps coordinates along w and to its left to the canvas.
	projectOffset := func(along, across float64) render.Point {
		return p.ProjectPoint([]float64{along*direction[0] - across*direction[1], along*direction[1] + across*direction[0]})
	}
	var projections []float64
	for _, x := range m.Sampler.SubsampleRows(densitySampleCount) {
		projections = append(projections, floats.Dot(x, direction))
	}
	deviation := floats.Norm(projections, 2) / math.Sqrt(float64(len(projections)))
	if !(deviation > 1e-6*m.InitialDeviation) {
		return
	}
	halfLength, peakHeight := deviationCount*deviation, 0.75*m.InitialDeviation
	densities := estimateRelativeDensities(projections, halfLength, 0.3*deviation)
	outline := make([]render.Point, len(densities))
	for i, density := range densities {
		outline[i] = projectOffset(halfLength*(2*float64(i)/float64(len(densities)-1)-1), peakHeight*density)
	}
	axisStart, axisEnd := projectOffset(-halfLength, 0), projectOffset(halfLength, 0)
	p.Canvas.FillPolygon(append(outline, axisEnd, axisStart), dc.Weights.MultiplyAlpha(0.14))
	p.Canvas.DrawPath(outline, 1.2, dc.Weights)
	p.Canvas.DrawLine(axisStart, axisEnd, 1, dc.Weights)
	for _, x := range m.Sampler.SubsampleRows(markedSampleCount) {
		foot := projectOffset(floats.Dot(x, direction), 0)
		p.Canvas.DrawLine(p.ProjectPoint(x), foot, 0.6, dc.Data)
		p.Canvas.FillCircle(foot, 2.4, dc.Weights)
	}
	if !dc.IsCompared {
		p.AddRadialLabel(projectOffset(0, peakHeight), sceneview.FormatFormula("spread of the output y"), dc.Weights)
	}
}

// estimateRelativeDensities returns a Gaussian kernel density estimate of values at evenly spaced points from −halfLength to
// halfLength, divided by its maximum.
func estimateRelativeDensities(values []float64, halfLength, bandwidth float64) []float64 {
	const pointCount = 65
	densities := make([]float64, pointCount)
	for i := range densities {
		position := halfLength * (2*float64(i)/(pointCount-1) - 1)
		for _, value := range values {
			if z := (value - position) / bandwidth; math.Abs(z) < 4 {
				densities[i] += math.Exp(-z * z / 2)
			}
		}
	}
	floats.Scale(1/floats.Max(densities), densities)
	return densities
}
