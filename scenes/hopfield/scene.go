// Package hopfield is the Hopfield network scene, which restores corrupted patterns.
package hopfield

import (
	"selforg/internal/settings"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// Scene is the Hopfield network.
var Scene = &sceneview.Scene{
	ID: "hopfield", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "Hopfield network",
	Summary: "A damaged pattern runs downhill in energy to the stored one.",
	Keywords: []string{
		"associative memory", "content-addressable", "attractor", "energy", "Hebb", "Ising", "霍普菲尔德", "联想记忆", "吸引子", "能量",
	},
	GetDefaultSpeed:   getDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, PhaseSteps: []int{1, 2}, StepCount: 3},
	Panels: []sceneview.Panel{
		recallPanel, weightsPanel, sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram),
		sceneview.MetricChart{
			Key: recallRateMetric, Name: "Perfect recalls", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
		}.BuildPanel(),
		sceneview.MetricChart{
			Key: stableFractionMetric, Name: "Stable patterns", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
		}.BuildPanel(),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "weights"},
	BuildAnnotations: buildAnnotations,
	Symbols:          symbols,
}

func getDefaultSpeed(s settings.Values) float64 {
	if isGradual(s) {
		return 1
	}
	return sceneview.PhaseByPhaseSpeed
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	switch {
	case !isSlide:
		return []string{"memory", "weights", recallRateMetric}
	case isGradual(s):
		return []string{"memory", recallRateMetric}
	}
	return []string{"memory"}
}
