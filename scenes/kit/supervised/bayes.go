package supervised

import (
	"math"

	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// BayesAccuracy is the accuracy of the Bayes classifier on the two Gaussians, an upper bound for any classifier.
const BayesAccuracy = 0.8151

// The class densities are equal on this circle; the density of class 1 is higher inside it.
var (
	bayesCenter = render.NewPoint(-2.0/3, 0)
	bayesRadius = math.Sqrt(16.0/9 + 8*math.Log(4)/3)
)

// twoGaussiansViewBounds holds two opposite corners of the plotted range. It excludes a few outliers to enlarge the Bayes circle.
var twoGaussiansViewBounds = [][]float64{{-4, -4}, {6.4, 4}}

func drawBayesCircle(plot *sceneview.ScatterPlot, sampler *run.Sampler) {
	circle := render.NewArcPath(bayesCenter, bayesRadius, 0, 2*math.Pi)
	for i, p := range circle {
		circle[i] = plot.ProjectPoint(sampler.Scaler.TransformRows([]float64{p.X, p.Y})[0])
	}
	plot.Canvas.DrawDashedPath(circle, 2.2, plot.Canvas.Truth)
}
