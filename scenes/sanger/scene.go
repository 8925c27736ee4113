// Package sanger is the scene in which several neurons find the principal components one after another.
package sanger

import (
	"selforg/internal/settings"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

// Scene is Sanger's rule, also known as the generalized Hebbian algorithm.
var Scene = &sceneview.Scene{
	ID: "sanger", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "Sanger’s rule",
	Summary: "Each neuron learns what those before it leave over, so the components come in order.",
	Keywords: []string{
		"PCA", "GHA", "generalized Hebbian algorithm", "principal component analysis", "compression", "主成分分析", "广义 Hebb 算法",
	},
	Symbols:           symbols,
	GetDefaultSpeed:   selectTrainingDefaults.GetDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 12},
	Panels: []sceneview.Panel{
		pcaview.NewScatterPanel(updateAnimation),
		pcaview.NewImagesPanel(3.6), reconstructionPanel, spectrumPanel,
		pcaview.NewAnglePanel("Angles to the truth", outputAngleMetrics[:]...),
		sceneview.MetricChart{Key: reconstructionErrorMetric, Name: "Rebuilding error", GetTarget: getMinError}.BuildPanel(),
		sceneview.NewSchedulePanel(settings.Rate), pcaview.BarsPanel,
		pcaview.NewNetworkDiagramPanel("subtracted", getSubtractionProgress),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "plane"},
	BuildAnnotations: buildAnnotations,
}

func getMinError(dc *sceneview.DrawContext) float64 { return dc.GetModel[*model]().computeMinError() }

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	switch {
	case pcaview.ShowsWeightImages(s) && isSlide:
		return []string{"components", "rebuilt", "spectrum"}
	case pcaview.ShowsWeightImages(s):
		return []string{"components", "rebuilt", "spectrum", "error"}
	case isSlide:
		return []string{"plane", "angle"}
	case s.GetTable().GetDimension() > 3:
		return []string{"plane", "angle", "spectrum", "weights", "error"}
	}
	return []string{"plane", "angle", "spectrum", "error"}
}
