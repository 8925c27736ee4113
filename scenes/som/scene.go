// Package som is the self-organizing map scene.
package som

import (
	"slices"

	"selforg/internal/settings"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is the self-organizing map.
var Scene = &sceneview.Scene{
	ID: "som", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:              "Self-organizing map",
	Summary:           "A lattice of units unfolds over its inputs, keeping neighbors together.",
	GetDefaultSpeed:   getDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, SlowStepCount: 30, DurationSeconds: 12},
	Panels: slices.Concat([]sceneview.Panel{
		mapPanel, gridPanel, uMatrixPanel, kernelPanel, sceneview.NewSchedulePanel(settings.Rate, radiusSchedule),
		sceneview.MetricChart{Key: competitive.QuantizationErrorMetric, Name: "Quantization error"}.BuildPanel(),
		sceneview.MetricChart{
			Key: competitive.TopographicErrorMetric, Name: "Topographic error", GetYAxis: sceneview.NewPercentAxis,
			FormatValue: chart.FormatPercent,
		}.BuildPanel(),
		hitsPanel, labelsPanel, classVotesPanel, responsePanel, electrodePanel, componentsPanel, weightsPanel,
		sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram), principalComponentOverlay,
	}, competitive.ListOverlays()),
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "map"},
	BuildAnnotations: buildAnnotations,
	Diagnoses:        diagnoses,
	Keywords: []string{
		"SOM", "SOFM", "Kohonen", "feature map", "topology", "U-matrix", "competitive", "manifold", "自组织", "科霍宁", "竞争", "拓扑",
	},
	Symbols: competitive.NewSymbols(map[string]sceneview.Symbol{
		"h": {Help: "The neighborhood: 1 at the winner, and less for units farther from it on the lattice.", Role: "winner"},
		"d": {Help: "The distance from a unit to the winner, measured on the lattice."},
	}),
}

func getDefaultSpeed(s settings.Values) float64 {
	if isBatch(s) {
		return 1
	}
	return 60
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	const minUMatrixUnitCount = 9 // fewer units show no ridge
	table := s.GetTable()
	var panelIDs []string
	switch {
	case table.OneHotColumnCount > 0:
		panelIDs = []string{"response", "electrode", "u-matrix"}
	case hasImageOrColorData(s):
		panelIDs = []string{"weights", "u-matrix", "labels", "qe", "te"}
	case table.GetDimension() > 3 && getLattice(s).GetUnitCount() < minUMatrixUnitCount:
		panelIDs = []string{"map", "qe", "hits", competitive.ClassesOverlayID}
	case table.GetDimension() > 3 && table.HasClasses():
		panelIDs = []string{"labels", "map", "u-matrix", "hits", "qe", competitive.ClassesOverlayID}
	case table.GetDimension() > 3:
		panelIDs = []string{"map", "u-matrix", "grid", "hits", "qe"}
	case isSlide && isOneDimensional(s):
		return []string{"map", "qe"}
	case isSlide:
		return []string{"map", "grid", "qe"}
	default:
		return []string{"map", "grid", "qe", "schedule", "te"}
	}
	if isSlide {
		return append(panelIDs[:2:2], competitive.ClassesOverlayID)
	}
	return panelIDs
}

// computeViewState returns the display state of the last step, or of the query in inference mode.
func computeViewState(dc *sceneview.DrawContext) competitive.SampleViewState {
	m := dc.GetModel[*model]()
	state := m.ComputeQueryViewState(dc)
	if dc.ShowsStepTrace() && m.lastTrace.Input != nil {
		state = competitive.SampleViewState{
			Input: m.lastTrace.Input, Winner: m.lastTrace.Winner, StrengthFunc: m.lastTrace.Activity.GetStrength,
			InputProgress: dc.GetPhaseProgress(phasePresent), CompetitionProgress: dc.GetPhaseProgress(phaseCompete),
			NeighborhoodProgress: dc.GetPhaseProgress(phaseCooperate),
		}
	}
	// While the σ slider is dragged, preview the neighborhood around the winner or, if none is displayed, around the central
	// unit.
	if lattice := m.network.Lattice; dc.DraggedSettingKey == radiusSchedule.Key {
		center := state.Winner
		if center < 0 {
			center = lattice.RowCount/2*lattice.ColumnCount + lattice.ColumnCount/2
		}
		state.PreviewNeighborhood(&m.network, center, dc.GetScheduledValue(radiusSchedule))
	}
	return state
}
