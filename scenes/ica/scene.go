// Package ica is the scene in which independent component analysis separates mixed signals.
package ica

import (
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// Scene is independent component analysis.
var Scene = &sceneview.Scene{
	ID: "ica", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "ICA",
	Summary: "Mixed signals come apart, by the natural-gradient rule or by FastICA.",
	Keywords: []string{
		"ICA", "FastICA", "independent component analysis", "blind source separation", "cocktail party", "独立成分分析", "盲源分离",
	},
	Symbols:           symbols,
	GetDefaultSpeed:   getDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEven, DurationSeconds: 10},
	Panels: []sceneview.Panel{
		signalsPanel, scatterPanel, mixturesPanel, correlationPanel, kurtosisPanel, gainsPanel,
		sceneview.NewSchedulePanel(settings.Rate).WithCondition(isNaturalGradient),
		sceneview.NewDiagramPanel(listSignLegendEntries, buildNetworkDiagram),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "scatter"},
	BuildAnnotations: buildAnnotations,
}

func getDefaultSpeed(s settings.Values) float64 {
	if isFastICA(s) {
		return sceneview.PhaseByPhaseSpeed
	}
	return 600
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	switch {
	case isSlide:
		return []string{"signals", "scatter"}
	case hasSources(s):
		return []string{"signals", "scatter", "correlation"}
	}
	return []string{"signals", "scatter", "kurtosis"}
}
