// Package cpn is the scene in which a counter-propagation network learns a lookup table in two stages.
package cpn

import (
	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// Scene is the counter-propagation network.
var Scene = &sceneview.Scene{
	ID: "cpn", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	ConvertTable: (*dataset.Table).MoveContinuousLabelToFeatures,
	Name:         "Counter-propagation",
	Summary:      "Instars divide the inputs among them; then each outstar learns its answer.",
	Keywords: []string{
		"CPN", "counterpropagation", "Hecht-Nielsen", "Grossberg", "instar", "outstar", "look-up table", "对偶传播", "内星", "外星", "竞争",
	},
	Symbols: symbols,
	GetDefaultSpeed: func(s settings.Values) float64 {
		if isSmallTable(s) {
			return 2
		}
		return 60
	},
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEven, DurationSeconds: 12},
	Panels: []sceneview.Panel{
		mapPanel, tablePanel, wiringPanel,
		sceneview.MetricChart{
			Key: rmseMetric, Name: "Error of the answers", FormatValue: func(v float64) string { return i18n.FormatSignificant(v, 2) },
		}.BuildPanel(),
		sceneview.MetricChart{
			Key: accuracyMetric, Name: "Accuracy", GetYAxis: sceneview.NewPercentAxis, FormatValue: chart.FormatPercent,
			IsVisible: isClassTarget,
		}.BuildPanel(),
		sceneview.MetricChart{Key: competitive.QuantizationErrorMetric, Name: "Quantization error"}.BuildPanel(),
		sceneview.NewSchedulePanel(settings.Rate, outstarRateSetting),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "map"},
	BuildAnnotations: buildAnnotations,
}

func getDefaultPanels(s settings.Values, isSlideLayout bool) []string {
	switch {
	case isClassTarget(s) && isSlideLayout:
		return []string{"map", accuracyMetric}
	case s.GetTable().GetDimension() == 2 && isSlideLayout:
		return []string{"map", rmseMetric}
	case isClassTarget(s):
		return []string{"map", "wiring", accuracyMetric}
	case s.GetTable().GetDimension() == 2:
		return []string{"map", "wiring", rmseMetric}
	case isSlideLayout:
		return []string{"table"}
	}
	return []string{"table", rmseMetric}
}
