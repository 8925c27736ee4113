// Package delta is the scene in which one linear unit descends its error surface by the delta rule.
package delta

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// Scene is error-correction learning.
var Scene = &sceneview.Scene{
	ID: "delta", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	ConvertTable: (*dataset.Table).MoveNumericLabelToFeatures,
	Name:         "Delta rule",
	Summary:      "One linear unit learns from its errors, and diverges if its steps are too long.",
	Keywords: []string{
		"LMS", "Widrow-Hoff", "Adaline", "error correction", "gradient descent", "regression", "误差校正", "梯度下降", "回归",
	},
	Symbols:           symbols,
	GetDefaultSpeed:   sceneview.UseFixedSpeed(15),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 10},
	Panels: []sceneview.Panel{
		overviewPanel, fitPanel, surfacePanel, errorFactorPanel,
		sceneview.MetricChart{Key: mseMetric, Name: "Mean squared error", GetTarget: getMinMSE}.BuildPanel(),
		sceneview.NewSchedulePanel(settings.Rate), sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram),
	},
	GetDefaultPanels: sceneview.UseFixedPanels([]string{"overview", "mse", "factor"}, []string{"overview"}),
	DiagramPanelIDs:  []string{"wiring", "fit"},
	BuildAnnotations: buildAnnotations,
}

func getMinMSE(dc *sceneview.DrawContext) float64 { return dc.GetModel[*model]().statistics.minMSE }

// overviewPanel combines the fit and the error surface, because a main panel and a side panel would differ in size.
var overviewPanel = sceneview.Panel{
	ID: "overview", Name: "Fit and error surface", HideHeader: true, MinSize: render.NewPoint(200, 170),
	Help: "The fit to the data, beside the path of the weights down the error surface.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return slices.Concat(listFitLegendEntries(dc), listSurfaceLegendEntries(dc))
	},
	DrawContent: drawOverview,
}

// drawOverview splits r horizontally or, if it is narrow, vertically. If the parts would be too small, it draws only the error
// surface.
func drawOverview(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gap, minWidth, minHeight, axisTitleHeight = 24, 175, 130, 20
	fitBounds, surfaceBounds := r.GetCell(0, 1, 2, 0, 4), r.GetCell(1, 1, 2, 0, 4)
	if r.H <= 0.78*r.W {
		fitBounds, surfaceBounds = r.GetCell(0, 2, 1, gap, 0), r.GetCell(1, 2, 1, gap, 0)
		surfaceBounds.CutBottom(axisTitleHeight) // aligns it with the fit, which has an axis title below it
	}
	if fitBounds.W < minWidth || fitBounds.H < minHeight {
		drawSurface(dc, c, r)
		return
	}
	drawFit(dc, c, fitBounds)
	drawSurface(dc, c, surfaceBounds)
}
