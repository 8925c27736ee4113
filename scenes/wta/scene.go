// Package wta is the scene in which units compete for each sample and only the winner learns.
package wta

import (
	"slices"

	"selforg/internal/settings"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is winner-take-all learning.
var Scene = &sceneview.Scene{
	ID: "wta", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:     "Winner takes all",
	Summary:  "Units compete for each sample, and only the winner moves toward it.",
	Keywords: []string{"WTA", "competitive learning", "Kohonen layer", "instar", "conscience", "vector quantization", "竞争", "竞争学习", "胜者为王"},
	Symbols:  symbols,
	Diagnoses: []sceneview.Diagnosis{
		competitive.NewDeadUnitsDiagnosis("A dead unit never wins, so it never learns. Start on samples, or turn on the conscience.", 0.4),
		competitive.NewHighRateDiagnosis(competitive.QuantizationErrorMetric),
	},
	GetDefaultSpeed: func(s settings.Values) float64 {
		if isShortPatternList(s) {
			return sceneview.PhaseByPhaseSpeed
		}
		if s.Get(settings.StepCount) > 1000 {
			return 60
		}
		return 15
	},
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 10},
	Panels: slices.Concat([]sceneview.Panel{
		inputSpacePanel, weightPanel, competitionPanel, stepsPanel, sceneview.NewEpochsPanel(buildEpochTable),
		sceneview.MetricChart{Key: competitive.QuantizationErrorMetric, Name: "Quantization error"}.BuildPanel(),
		sceneview.MetricChart{
			Key: changedWinnerMetric, Name: "Changed their winner", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
		}.BuildPanel(),
		sceneview.NewSchedulePanel(settings.Rate), sceneview.NewDiagramPanel(listDiagramLegendEntries, buildNetworkDiagram),
	}, listOverlays()),
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "contest"},
	BuildAnnotations: buildAnnotations,
}

// listOverlays returns the overlays of the input space panel, which is hidden under the sum-to-one rule.
func listOverlays() []sceneview.Panel {
	panels := competitive.ListOverlays()
	for i, panel := range panels {
		panels[i] = panel.WithCondition(hasInputSpacePanel)
	}
	return append(panels, changedWinnerOverlay)
}

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	panelIDs := []string{"map", "contest", competitive.QuantizationErrorMetric, "schedule"}
	if s.Get(settings.StepCount) >= 3*len(s.GetTable().Rows) { // the metric is undefined before the second epoch
		panelIDs = append(panelIDs, changedWinnerMetric)
	}
	switch {
	case isSumToOne(s) && sceneview.FitsEpochTable(s):
		return []string{"budget", "epochs"}
	case isSumToOne(s):
		return []string{"budget", competitive.QuantizationErrorMetric}
	case isShortPatternList(s) && stepsPanel.IsVisible(s):
		panelIDs = []string{"map", "steps"}
	case isShortPatternList(s) && isSlide:
		panelIDs = []string{"map", "contest"}
	case isShortPatternList(s):
		panelIDs = []string{"map", "contest", "epochs"}
	case isSlide:
		panelIDs = panelIDs[:3]
	}
	if !isNormalized(s) {
		panelIDs = append(panelIDs, competitive.TrailsOverlayID)
	}
	if s.GetTable().GetDimension() > 2 {
		panelIDs = append(panelIDs, competitive.ClassesOverlayID)
	}
	return append(panelIDs, competitive.VoronoiOverlayID, competitive.DeadUnitsOverlayID)
}
