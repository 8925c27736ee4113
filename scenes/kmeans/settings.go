package kmeans

import (
	"slices"

	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

var centerCountSetting = settings.NewInteger("units")

const defaultDatasetName = "towns"

// initPlusPlus is the choice of competitive.InitializationSetting for k-means++.
const initPlusPlus = "plus-plus"

// A run stops at convergence, so its step count is only an upper limit.
const (
	syntheticStepLimit = 60
	tableStepLimit     = 200
)

func defineSettings() []*settings.Definition {
	initialization := competitive.NewBasicInitializationSetting(func(settings.Values) string { return competitive.InitOnSamples })
	initialization.Options = append(initialization.Options, settings.Option{Choice: initPlusPlus, Label: "k-means++"})
	initialization.Group = settings.LearningGroup
	initialization.Section = settings.SectionPrimary
	initialization.Help = "Where the centers start, which decides where they end."
	centerCount := centerCountSetting.Define(5, settings.Definition{
		Label: "Centers", Symbol: "k", Help: "The number of clusters to find.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary, RestartsRun: true,
		Min: 1, Max: 10_000, Slider: settings.Slider{Min: 1, Max: 100, IsLogarithmic: true},
	})
	return slices.Concat(
		[]*settings.Definition{centerCount, initialization},
		settings.DefineCommonSettings(getDefaultStepCount, defaultDatasetName, "clusters", "blobs", "square",
			"uneven", "moons", "circles", "ring"),
		run.DefineMotionSettings(), []*settings.Definition{settings.DefineScale(competitive.GetStandardScaling)},
	)
}

func getDefaultStepCount(s settings.Values) int {
	if s.GetTable().IsSynthetic {
		return syntheticStepLimit
	}
	return tableStepLimit
}

func validateSettings(s settings.Values) error {
	return run.ValidateNetworkSize(s.Get(centerCountSetting), s.GetTable().GetDimension())
}
