// Package art2 is the ART2 scene, which clusters real-valued inputs by direction.
package art2

import (
	"slices"

	"selforg/internal/nets/art"
	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is ART2.
var Scene = &sceneview.Scene{
	ID: "art2", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "ART2",
	Summary: "Inputs lose their length and their noise; each category accepts a cone of directions.",
	Keywords: []string{
		"ART", "adaptive resonance theory", "Carpenter", "Grossberg", "vigilance", "clustering", "自适应共振", "警戒",
		"聚类", "竞争", "analog", "direction", "noise", "模拟", "方向",
	},
	GetDefaultSpeed:   sceneview.UseFixedSpeed(sceneview.PhaseByPhaseSpeed),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, StepCount: 6},
	Panels: slices.Concat([]sceneview.Panel{
		conesPanel, templatesPanel, loopsPanel, convergencePanel,
		artview.MatchChart{
			MinMatch: minVigilance, DecimalCount: matchDecimalCount,
			GetSearchProgress: func(dc *sceneview.DrawContext) artview.SearchProgress {
				return dc.GetModel[*model]().ComputeViewState(dc).SearchProgress
			},
		}.NewPanel(),
		artview.NetworkDiagram{InputSymbol: "s", F1Symbol: "u", ComputeState: computeDiagramState}.NewPanel(),
		competitive.ClassesOverlay.WithCondition(sceneview.IsTwoDimensional),
	}, artview.NewMetricPanels()),
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "match"},
	BuildAnnotations: buildAnnotations,
	Symbols:          symbols,
	Diagnoses:        []sceneview.Diagnosis{artview.ExhaustedDiagnosis},
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	panelIDs := []string{"templates", "loops", "match"}
	if sceneview.IsTwoDimensional(s) { // the cones panel replaces the match chart
		panelIDs = []string{"cones", "loops", "settling"}
	}
	if isSlide {
		return []string{panelIDs[0], "match"}
	}
	return panelIDs
}

func computeDiagramState(dc *sceneview.DrawContext) artview.DiagramState {
	state := computeViewState(dc)
	return artview.DiagramState{
		SearchProgress: state.SearchProgress, InputActivity: sceneview.ScaleVector(state.GetInputProgress(), state.f1.S),
		F1Activity: sceneview.ScaleVector(state.GetInputProgress(), state.f1.U), Deleted: state.Deleted, UnitCount: state.CountUnits(),
		GetTopDownSignal: func(j int) []float64 {
			return sceneview.ScaleVector(1.0/art.MaxTemplateNorm, state.Network.GetUnitWeights(j).TopDown)
		},
	}
}
