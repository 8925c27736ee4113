// Package knn is the scene of the k-nearest-neighbor classifier.
package knn

import (
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// Scene is the k-nearest-neighbor classifier.
var Scene = &sceneview.Scene{
	ID: "knn", Settings: defineSettings(), Metrics: metrics, ValidateCombination: supervised.ValidateSettings, NewModel: newModel,
	Name:              "Nearest neighbors",
	Summary:           "Every sample is stored, and the k nearest vote on an input's class.",
	Keywords:          []string{"k-NN", "kNN", "nearest neighbor", "memory-based learning", "classification", "最近邻", "基于记忆"},
	Symbols:           symbols,
	GetDefaultSpeed:   sceneview.UseFixedSpeed(15),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 12},
	Panels: []sceneview.Panel{
		supervised.NewRegionsPanel(listRegionLegendEntries, drawRegions), errorPanel, supervised.AccuracyPanel,
	},
	GetDefaultPanels: sceneview.UseFixedPanels([]string{"regions", "error"}, []string{"regions", "error"}),
	BuildAnnotations: buildAnnotations,
}
