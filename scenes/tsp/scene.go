// Package tsp is the traveling salesman scene: a ring SOM trained on city coordinates.
package tsp

import (
	"slices"

	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is the traveling salesman.
var Scene = &sceneview.Scene{
	ID: "tsp", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:              "Traveling salesman",
	Summary:           "A ring of units stretches until it passes through every city.",
	GetDefaultSpeed:   func(s settings.Values) float64 { return max(60, float64(s.Get(settings.StepCount))/30) },
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 10},
	Panels: slices.Concat([]sceneview.Panel{
		mapPanel, lengthPanel, orderPanel, sceneview.NewSchedulePanel(settings.Rate, radiusSchedule),
		sceneview.MetricChart{Key: competitive.QuantizationErrorMetric, Name: "Quantization error"}.BuildPanel(),
		sceneview.NewDiagramPanel(func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
			return competitive.ListSampleLegendEntries(dc, "winner and neighbors")
		}, buildNetworkDiagram),
		tourOverlay, namesOverlay,
	}, slices.DeleteFunc(competitive.ListOverlays(), func(p sceneview.Panel) bool { return p.ID == competitive.ClassesOverlayID })),
	GetDefaultPanels: sceneview.UseFixedPanels(
		[]string{"map", "length", "order", "schedule", "qe", tourOverlay.ID, namesOverlay.ID},
		[]string{"map", "length", tourOverlay.ID, namesOverlay.ID}),
	DiagramPanelIDs:  []string{"wiring", "map"},
	BuildAnnotations: buildAnnotations,
	Keywords:         []string{"TSP", "elastic net", "ring", "Kohonen", "SOM", "tour", "route", "optimization", "旅行商", "货郎担", "弹性网"},
	Symbols: competitive.NewSymbols(map[string]sceneview.Symbol{
		"h": {Help: "The neighborhood: 1 at the winner, and less for units farther along the ring.", Role: "winner"},
		"d": {Help: "The number of units between a unit and the winner, along the ring."},
	}),
	Diagnoses: []sceneview.Diagnosis{smallRadiusDiagnosis},
}

// smallRadiusDiagnosis is present once a quarter of the run has passed and σ has never reached a fortieth of the ring.
var smallRadiusDiagnosis = sceneview.Diagnosis{
	ID: "small-radius", Help: "The neighborhood is too small to order the ring, so the tour is long. Start it wider.",
	IsPresent: func(dc *sceneview.DrawContext) bool {
		maxRadius := max(sceneview.FindMaxY(dc.GetMetricSeries(radiusSchedule.Key)), dc.GetScheduledValue(radiusSchedule))
		return competitive.ComputeRunProgress(dc) >= 0.25 && 40*maxRadius < float64(dc.GetModel[*model]().Codebook.GetUnitCount())
	},
}

func computeViewState(dc *sceneview.DrawContext) competitive.SampleViewState {
	m := dc.GetModel[*model]()
	state := m.ComputeQueryViewState(dc)
	if dc.ShowsStepTrace() {
		state = competitive.SampleViewState{
			Input: m.lastTrace.Input, Winner: m.lastTrace.Winner, StrengthFunc: m.lastTrace.Activity.GetStrength,
			InputProgress: dc.GetPhaseProgress(phasePresent), CompetitionProgress: dc.GetPhaseProgress(phaseCompete),
			NeighborhoodProgress: dc.GetPhaseProgress(phaseCooperate),
		}
	}
	if dc.DraggedSettingKey == radiusSchedule.Key { // preview the neighborhood for the dragged radius
		state.PreviewNeighborhood(&m.network, max(0, state.Winner), dc.GetScheduledValue(radiusSchedule))
	}
	return state
}

// buildNetworkDiagram returns the diagram of the ring segment around the winner.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxVisibleUnitCount = 9
	m, state := dc.GetModel[*model](), computeViewState(dc)
	unitIndices := sceneview.SelectNodeIndices(m.Codebook.GetUnitCount(), maxVisibleUnitCount, max(0, state.Winner))
	isUpdating := dc.GetPhaseName() == phaseAdapt
	return state.BuildLateralDiagram(dc, m.Codebook.GetDimension(), unitIndices, m.network.Lattice.AreAdjacent, isUpdating)
}
