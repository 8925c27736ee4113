// Package lvq is the scene in which labeled prototypes are attracted by samples of their class and repelled by the others.
package lvq

import (
	"slices"

	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// Scene is learning vector quantization.
var Scene = &sceneview.Scene{
	ID: "lvq", Settings: defineSettings(), Metrics: metrics, ValidateCombination: supervised.ValidateSettings, NewModel: newModel,
	Name:    "LVQ",
	Summary: "Labeled prototypes are drawn to their own class and driven from the others.",
	Keywords: []string{
		"LVQ1", "LVQ2", "LVQ3", "OLVQ", "Kohonen", "learning vector quantization", "prototype", "classification", "学习向量量化", "竞争",
	},
	Symbols: symbols,
	Diagnoses: []sceneview.Diagnosis{
		competitive.NewDeadUnitsDiagnosis("Some prototypes win no sample, so they are wasted. Start them on samples of their class.", 0.5),
	},
	GetDefaultSpeed:   getDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 10},
	Panels: append([]sceneview.Panel{
		supervised.NewRegionsPanel(listPlotLegendEntries, drawScatterPlot), supervised.AccuracyPanel, ratesPanel,
		sceneview.NewSchedulePanel(settings.Rate),
		sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram),
	}, slices.DeleteFunc(competitive.ListOverlays(), func(p sceneview.Panel) bool { return p.ID != competitive.DeadUnitsOverlayID })...),
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "regions"},
	BuildAnnotations: buildAnnotations,
}

func getDefaultSpeed(s settings.Values) float64 {
	if isOptimized(s) {
		return 15
	}
	return 60
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	switch {
	case isOptimized(s):
		return []string{"regions", "accuracy", "rates"}
	case isSlide:
		return []string{"regions", "accuracy"}
	}
	return []string{"regions", "accuracy", "schedule"}
}
