// Package spiking is the spiking winner-take-all scene, in which competing neurons learn receptive fields.
package spiking

import (
	"selforg/internal/settings"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// Scene is the spiking winner-take-all network.
var Scene = &sceneview.Scene{
	ID: "spiking", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "Spiking neurons",
	Summary: "The first neuron to fire silences the others and learns the inputs that drove it.",
	Keywords: []string{
		"SNN", "STDP", "LIF", "leaky integrate-and-fire", "WTA", "winner-take-all", "receptive field", "脉冲", "竞争", "感受野",
	},
	GetDefaultSpeed:   sceneview.UseFixedSpeed(4),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, PhaseSteps: []int{1}, DurationSeconds: 12},
	Panels: []sceneview.Panel{
		spikesPanel, racePanel, fieldsPanel, sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram),
		sceneview.NewSchedulePanel(settings.Rate),
		sceneview.MetricChart{
			Key: purityMetric, Name: "Winner's share", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
		}.BuildPanel(),
		sceneview.MetricChart{
			Key: similarityMetric, Name: "Similarity of fields", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
		}.BuildPanel(),
	},
	GetDefaultPanels: sceneview.UseFixedPanels([]string{"spikes", "fields", similarityMetric}, []string{"race"}),
	DiagramPanelIDs:  []string{"wiring", "fields"},
	BuildAnnotations: buildAnnotations,
	Symbols:          symbols,
}
