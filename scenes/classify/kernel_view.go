package classify

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// listStepLegendEntries returns the legend entry of the samples that a step highlights or, in inference mode, of the query input.
// A compact legend has neither.
func listStepLegendEntries(dc *sceneview.DrawContext, label string) []sceneview.LegendEntry {
	switch {
	case dc.InferenceMode:
		return []sceneview.LegendEntry{supervised.NewSampleLegendEntry(dc)}
	case dc.CompactFormulaBar:
		return nil
	}
	return []sceneview.LegendEntry{
		{Label: i18n.Translate(label), Color: dc.Winner, SlideVisibility: sceneview.OnSlideWithTrace, Help: "What this step changes."},
	}
}

// drawCenters circles each of centers. The radius decreases with the sample density.
func drawCenters(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, centers [][]float64) {
	sampleSpacing := min(plot.Area.W, plot.Area.H) / math.Sqrt(float64(len(dc.GetModel[*model]().Sampler.Rows)))
	radius := render.ClampValue(0.27*sampleSpacing, 2.5, 7.5)
	for _, center := range dataset.SubsampleRows(centers, 3000) {
		plot.Canvas.StrokeCircle(plot.ProjectPoint(center), radius, max(0.8, radius/4.5), dc.Weights)
	}
}

// drawSigmaCircle draws a circle of radius sigma around x, unless x has more than two dimensions and the projection distorts
// distances.
func drawSigmaCircle(plot *sceneview.ScatterPlot, x []float64, sigma float64, color render.Color) {
	if len(x) <= 2 {
		plot.Canvas.StrokeCircle(plot.ProjectPoint(x), sigma*plot.Scale, 1.5, color)
	}
}

func drawQueryInput(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, sigma float64) {
	if x := dc.GetScaledQueryInput(&dc.GetModel[*model]().Sampler); x != nil {
		drawSigmaCircle(plot, x, sigma, dc.Sample)
		plot.MarkSample(x, 1)
	}
}

// formatOutputFormulas formats the output and the prediction for the query input, or returns nil without one.
func formatOutputFormulas(dc *sceneview.DrawContext) []render.Formula {
	m := dc.GetModel[*model]()
	x := dc.GetScaledQueryInput(&m.Sampler)
	if x == nil {
		return nil
	}
	scores := scoreInput(getCurrentView(dc).classifier, x)
	predictedClass := supervised.FindBestClass(scores)
	predictionText := supervised.FormatPrediction(dc, predictedClass, -1)
	if len(scores) == 2 {
		return []render.Formula{
			sceneview.FormatFormula("F%s = %s, so %s", i18n.FormatVector(x, 3), i18n.FormatFixed(scores[0], 3), predictionText),
			predictionText,
		}
	}
	return []render.Formula{
		sceneview.FormatFormula("the largest F%s is %s, so %s", i18n.FormatVector(x, 3), i18n.FormatFixed(scores[predictedClass], 3),
			predictionText), predictionText,
	}
}
