// Package hebb is the scene in which one synaptic weight integrates the correlation of presynaptic and postsynaptic activity.
package hebb

import (
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// Scene is Hebb's rule.
var Scene = &sceneview.Scene{
	ID: "hebb", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:              "Hebb's rule",
	Summary:           "A synapse grows stronger when the neurons on its two sides fire together.",
	Keywords:          []string{"Hebbian", "synapse", "covariance rule", "correlation", "突触", "协方差"},
	Symbols:           symbols,
	GetDefaultSpeed:   sceneview.UseFixedSpeed(4),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEven, DurationSeconds: 10},
	Panels:            []sceneview.Panel{activityPanel, synapsePanel, pairsPanel, sceneview.NewSchedulePanel(settings.Rate)},
	GetDefaultPanels:  sceneview.UseFixedPanels([]string{"activity", "wiring", "pairs"}, []string{"activity", "wiring", "pairs"}),
	DiagramPanelIDs:   []string{"wiring", "pairs"},
	BuildAnnotations:  buildAnnotations,
}
