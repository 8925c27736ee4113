// Package gas is the scene of the neural gas and the growing networks, which learn their topology and size from the data.
package gas

import (
	"slices"

	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is the neural gas, competitive Hebbian learning, growing neural gas and growing grid.
var Scene = &sceneview.Scene{
	ID: "gas", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:              "Neural gas",
	Summary:           "Units spread over the data, learn its shape as a graph, and grow where the error is largest.",
	GetDefaultSpeed:   func(s settings.Values) float64 { return max(60, float64(s.Get(settings.StepCount))/40) },
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 12},
	Panels:            slices.Concat([]sceneview.Panel{mapPanel}, listSidePanels(), competitive.ListOverlays()),
	GetDefaultPanels:  getDefaultPanels,
	DiagramPanelIDs:   []string{"wiring", "map"},
	BuildAnnotations:  buildAnnotations,
	Keywords: []string{
		"NG", "GNG", "GNG-U", "CHL", "growing neural gas", "growing grid", "Fritzke", "Martinetz", "competitive Hebbian", "Delaunay",
		"topology", "神经气", "生长", "竞争", "拓扑",
	},
	Symbols:   symbols,
	Diagnoses: []sceneview.Diagnosis{newStrandedUnitsDiagnosis()},
}

var symbols = competitive.NewSymbols(map[string]sceneview.Symbol{
	"h": {Help: "The neighborhood: 1 at the winner, and less for units farther from it on the lattice.", Role: "winner"},
	"d": {Help: "The distance to the winner: from the sample in a gas, and along the lattice in a grid."},
	"k": {Help: "In the neural gas, a unit's rank: how many are nearer. With utility, the ratio at which a unit is removed."},
	"r": {Help: "The runner-up: the second nearest unit to the sample.", Role: "winner"},
	"E": {Help: "A unit's error: the fading sum of its squared distances to the samples that it has won."},
	"U": {Help: "A unit's utility: how much the error would rise without it."},
	"g": {Help: "A factor on the rate: 1 while the grid grows, then falling as it is fine-tuned."},
})

// newStrandedUnitsDiagnosis returns the dead-unit diagnosis of a growing gas, for which utility is the remedy.
func newStrandedUnitsDiagnosis() sceneview.Diagnosis {
	diagnosis := competitive.NewDeadUnitsDiagnosis("Many units are dead, stranded away from the data. The rule with utility removes them.",
		0.25)
	hasDeadUnits := diagnosis.IsPresent
	diagnosis.IsPresent = func(dc *sceneview.DrawContext) bool {
		return dc.GetModel[*model]().rule == ruleGrowingGas && hasDeadUnits(dc)
	}
	return diagnosis
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	panels := map[string][]string{
		ruleNeuralGas:             {"map", "ranks", "qe", "schedule", "edges"},
		ruleHebbian:               {"map", "edges", "components", "te"},
		ruleGrowingGas:            {"map", "errors", "qe", "units", "components"},
		ruleGrowingGasWithUtility: {"map", "utilities", "qe", "errors", "units"},
		ruleGrowingGrid:           {"map", "units", "qe", "wins", "te"},
	}[s.Get(ruleSetting)]
	if isSlide {
		panels = panels[:2]
		if isGrowingGas(s) {
			panels[1] = "qe"
		}
	}
	if s.Get(ruleSetting) == ruleHebbian {
		panels = append(panels, competitive.VoronoiOverlayID)
	}
	if s.GetTable().GetDimension() > 3 {
		panels = append(panels, competitive.ClassesOverlayID)
	}
	return panels
}
