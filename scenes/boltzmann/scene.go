// Package boltzmann is the scene in which a Boltzmann machine learns the distribution of its data.
package boltzmann

import (
	"selforg/internal/settings"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// Scene is the Boltzmann machine.
var Scene = &sceneview.Scene{
	ID: "boltzmann", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:              "Boltzmann machine",
	Summary:           "Noisy units learn to behave, running free, as they do with the data clamped on.",
	Keywords:          []string{"stochastic", "Gibbs sampling", "energy", "hidden units", "XOR", "玻尔兹曼", "随机", "异或"},
	Symbols:           symbols,
	GetDefaultSpeed:   sceneview.UseFixedSpeed(30),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEven, DurationSeconds: 12},
	Panels: []sceneview.Panel{
		machinePanel, statesPanel, sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram),
		sceneview.NewSchedulePanel(settings.Rate),
		sceneview.MetricChart{
			Key: supportProbabilityMetric, Name: "Time on the data", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
		}.BuildPanel(),
		sceneview.MetricChart{Key: divergenceMetric, Name: "KL divergence"}.BuildPanel(),
	},
	GetDefaultPanels: sceneview.UseFixedPanels([]string{"machine", "valid", "kl"}, []string{"machine"}),
	DiagramPanelIDs:  []string{"wiring", "states"},
	BuildAnnotations: buildAnnotations,
}
