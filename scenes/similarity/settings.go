package similarity

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/threshold"
	"selforg/internal/settings"
)

var (
	ruleSetting       = settings.NewChoice("rule")
	thresholdSettings = [...]settings.Setting[float64]{
		threshold.Distance: settings.NewNumber("distance"),
		threshold.Angle:    settings.NewNumber("angle"),
	}
)

// The choices of ruleSetting.
const (
	ruleBoth      = "both"
	ruleEuclidean = "euclidean"
	ruleCosine    = "cosine"
)

func listDissimilarityMetrics(s settings.Values) []threshold.Metric {
	switch s.Get(ruleSetting) {
	case ruleEuclidean:
		return []threshold.Metric{threshold.Distance}
	case ruleCosine:
		return []threshold.Metric{threshold.Angle}
	}
	return []threshold.Metric{threshold.Distance, threshold.Angle}
}

func defineSettings() []*settings.Definition {
	const group = "Similarity"
	maxDistance := thresholdSettings[threshold.Distance].Define(0.3, settings.Definition{
		Label: "Largest distance", Symbol: "D", Help: "How far apart two members of a cluster may be.",
		Group: group, Section: settings.SectionPrimary, IsVisible: ruleSetting.IsOneOf(ruleBoth, ruleEuclidean),
		Min: 1e-9, Max: 1e9, Slider: settings.Slider{Min: 0.02, Max: 5, IsLogarithmic: true},
	})
	maxAngle := thresholdSettings[threshold.Angle].Define(30, settings.Definition{
		Label: "Largest angle", Symbol: "ψmax", Help: "How many degrees apart two members of a cluster may point.",
		Group: group, Section: settings.SectionPrimary, IsVisible: ruleSetting.IsOneOf(ruleBoth, ruleCosine),
		Max: 180, Slider: settings.Slider{Max: 180},
	})
	rule := ruleSetting.Define(ruleBoth, settings.Definition{
		Label: "Compare by", Help: "Euclidean distance, the angle whose cosine is compared, or both side by side.",
		Group: group, RestartsRun: true,
		Options: []settings.Option{
			{Choice: ruleBoth, Label: "Both"}, {Choice: ruleEuclidean, Label: "Distance"}, {Choice: ruleCosine, Label: "Angle"},
		},
	})
	// The data is unscaled by default, because centering would change every angle.
	scale := settings.DefineScale(func(settings.Values) string { return dataset.ScalingNone })
	return slices.Concat(
		[]*settings.Definition{maxDistance, maxAngle, rule},
		settings.DefineCommonSettings(getDefaultStepCount, "near-and-far", "five-patterns", "rays", "blobs", "clusters", "arc"),
		[]*settings.Definition{settings.DefineOrder(settings.OrderCyclic), scale},
	)
}

func getDefaultStepCount(s settings.Values) int { return max(1, len(s.GetTable().Rows)) }

func validateSettings(s settings.Values) error {
	const maxRowCount = 5000
	if rowCount := len(s.GetTable().Rows); rowCount > maxRowCount {
		return i18n.Errorf(
			"threshold clustering compares every pair of samples, so it takes at most %d and this data has %d: use fewer rows",
			maxRowCount, rowCount)
	}
	return nil
}
