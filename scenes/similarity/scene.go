// Package similarity is the scene in which the same samples are clustered by distance and by angle.
package similarity

import (
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// Scene is threshold clustering.
var Scene = &sceneview.Scene{
	ID: "similarity", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:              "Similarity",
	Summary:           "Distance and angle disagree about which samples belong together.",
	Keywords:          []string{"cosine", "Euclidean distance", "threshold clustering", "相似度", "余弦", "欧氏距离"},
	Symbols:           symbols,
	GetDefaultSpeed:   getDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingPhasesFirst, StepCount: 12},
	Panels: []sceneview.Panel{
		dualPlotPanel, singlePlotPanel, memberListPanel,
		sceneview.MetricChart{
			Key: clusterCountMetric, Name: "Number of clusters", GetYAxis: computeCountAxis, FormatValue: i18n.FormatCompact,
		}.BuildPanel(),
	},
	GetDefaultPanels: func(s settings.Values, _ bool) []string {
		if len(listDissimilarityMetrics(s)) > 1 {
			return []string{"planes", "members"}
		}
		return []string{"plane", "members", clusterCountMetric}
	},
	BuildAnnotations: buildAnnotations,
}

// maxNumberedSampleCount is the largest dataset whose samples are labeled individually.
const maxNumberedSampleCount = 20

func getDefaultSpeed(s settings.Values) float64 {
	switch rowCount := len(s.GetTable().Rows); {
	case rowCount <= maxNumberedSampleCount:
		return sceneview.PhaseByPhaseSpeed
	case rowCount <= 600:
		return 15
	}
	return 60
}
