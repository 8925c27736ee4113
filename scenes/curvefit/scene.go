// Package curvefit is the scene that demonstrates curve fitting and overfitting with a multilayer perceptron or an RBF network.
package curvefit

import (
	"selforg/internal/dataset"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// Scene is curve fitting.
var Scene = &sceneview.Scene{
	ID: "curve-fit", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	ConvertTable: (*dataset.Table).MoveNumericLabelToFeatures,
	Name:         "Curve fitting",
	Summary:      "A perceptron or an RBF network fits a curve; given too much freedom, it fits the noise.",
	Keywords: []string{
		"regression", "function approximation", "Levenberg-Marquardt", "MLP", "RBF", "overfitting", "曲线拟合", "函数逼近", "过拟合",
	},
	Symbols:           symbols,
	GetDefaultSpeed:   getDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 10},
	Panels: []sceneview.Panel{
		fitPanel, errorPanel, deviationPanel, dampingPanel, residualsPanel, unitsPanel, termsOverlay,
		sceneview.NewDiagramPanel(listDiagramLegendEntries, buildDiagram),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "fit"},
	BuildAnnotations: buildAnnotations,
}

func getDefaultSpeed(s settings.Values) float64 {
	if isRBF(s) {
		return sceneview.PhaseByPhaseSpeed
	}
	return 4
}

func getDefaultPanels(s settings.Values, isSlideLayout bool) []string {
	switch {
	case isRBF(s) && isSlideLayout:
		return []string{"fit"}
	case isRBF(s):
		return []string{"fit", "residuals", "units"}
	case isSlideLayout && hasReference(s):
		return []string{"fit", rmseMetric, deviationMetric}
	case isSlideLayout:
		return []string{"fit", rmseMetric, "residuals"}
	}
	return []string{"fit", rmseMetric, deviationMetric, "units", "residuals"}
}
