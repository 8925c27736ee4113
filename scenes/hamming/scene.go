// Package hamming is the scene in which a Hamming network scores a noisy pattern against its prototypes, and MAXNET iteratively
// selects the best match.
package hamming

import (
	"selforg/internal/settings"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// Scene is the Hamming network.
var Scene = &sceneview.Scene{
	ID: "hamming", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "Hamming network",
	Summary: "Units score their match with a noisy pattern, then inhibit one another until one is left.",
	Keywords: []string{
		"MAXNET", "Lippmann", "Hamming distance", "lateral inhibition", "template matching", "noise", "汉明", "海明", "竞争", "侧抑制", "模板匹配",
	},
	GetDefaultSpeed:   sceneview.UseFixedSpeed(sceneview.PhaseByPhaseSpeed),
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, PhaseSteps: []int{1, 2}, StepCount: 3},
	Panels: []sceneview.Panel{
		competitionPanel, activityPanel, tolerancePanel,
		sceneview.MetricChart{
			Key: accuracyMetric, Name: "Accuracy", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
			IsVisible: hasAccuracy,
		}.BuildPanel(),
		sceneview.MetricChart{Key: distanceMetric, Name: "Distance to the winner"}.BuildPanel(),
		sceneview.MetricChart{Key: roundCountMetric, Name: "Rounds per contest"}.BuildPanel(),
		sceneview.NewSchedulePanel(settings.Rate).WithCondition(isLearning),
		newDiagramPanel(),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "activity"},
	BuildAnnotations: buildAnnotations,
	Symbols:          symbols,
	Diagnoses:        []sceneview.Diagnosis{deadUnitsDiagnosis},
}

func hasAccuracy(s settings.Values) bool { return isStored(s) || s.GetTable().HasClasses() }

func getDefaultPanels(s settings.Values, isSlide bool) []string {
	switch {
	case isSlide:
		return []string{"contest"}
	case isStored(s):
		return []string{"contest", "activity", "tolerance"}
	}
	return []string{"contest", "activity", distanceMetric}
}
