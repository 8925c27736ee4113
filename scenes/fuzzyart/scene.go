// Package fuzzyart is the Fuzzy ART scene, which covers the inputs with hyperboxes.
package fuzzyart

import (
	"slices"

	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is Fuzzy ART.
var Scene = &sceneview.Scene{
	ID: "fuzzy-art", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "Fuzzy ART",
	Summary: "Boxes grow around the inputs until vigilance stops them; then a new one is born.",
	Keywords: []string{
		"ART", "adaptive resonance theory", "Carpenter", "Grossberg", "vigilance", "clustering", "自适应共振", "警戒",
		"聚类", "竞争", "Rosen", "hyperbox", "complement coding", "模糊", "补码",
	},
	GetDefaultSpeed:   sceneview.UseFixedSpeed(sceneview.PhaseByPhaseSpeed),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, StepCount: 8},
	Panels: slices.Concat([]sceneview.Panel{
		boxesPanel, rangesPanel, codingPanel,
		artview.MatchChart{
			DecimalCount:      2,
			GetSearchProgress: func(dc *sceneview.DrawContext) artview.SearchProgress { return computeViewState(dc).SearchProgress },
		}.NewPanel(),
		artview.NetworkDiagram{InputSymbol: "X", F1Symbol: "z", ComputeState: computeDiagramState}.NewPanel(), competitive.ClassesOverlay,
	}, artview.NewMetricPanels()),
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "match"},
	BuildAnnotations: buildAnnotations,
	Symbols:          symbols,
	Diagnoses:        []sceneview.Diagnosis{artview.ExhaustedDiagnosis},
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	switch dimension := s.GetTable().GetDimension(); {
	case dimension <= 3 && isSlide:
		return []string{"boxes", "match"}
	case dimension <= 3:
		return []string{"boxes", "coding", "match"}
	case dimension <= maxProjectedDimension && !isSlide:
		return []string{"ranges", "match", "boxes", competitive.ClassesOverlayID}
	}
	return []string{"ranges", "match"}
}

func computeDiagramState(dc *sceneview.DrawContext) artview.DiagramState {
	state := computeViewState(dc)
	return artview.DiagramState{
		SearchProgress: state.SearchProgress, InputActivity: state.computeDisplayedInput(), F1Activity: state.computeF1Activity(),
		Deleted: state.Deleted, UnitCount: state.CountUnits(),
		GetTopDownSignal: func(j int) []float64 { return state.Network.GetUnitWeights(j) },
	}
}
