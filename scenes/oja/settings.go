package oja

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/settings"
	"selforg/scenes/kit/pcaview"
)

var selectTrainingDefaults pcaview.DefaultsSelector = func(table *dataset.Table) pcaview.TrainingDefaults {
	switch {
	case table.ImageWidth > 0:
		return pcaview.TrainingDefaults{InitialRate: 0.1, FinalRate: 0.002, StepCount: 18_000, StepsPerSecond: 600}
	case table.GetDimension() > 2:
		return pcaview.TrainingDefaults{InitialRate: 0.008, FinalRate: 0.002, StepCount: 2400, StepsPerSecond: 60}
	}
	return pcaview.TrainingDefaults{InitialRate: 0.008, FinalRate: 0.004, StepCount: 1500, StepsPerSecond: 60}
}

var (
	ruleSetting           = settings.NewChoice("rule")
	maxNormSetting        = settings.NewNumber("limit")
	initializationSetting = settings.NewChoice("init")
)

// The choices of ruleSetting and initializationSetting.
const (
	ruleOja  = "oja"
	ruleHebb = "hebb"

	initializationRotated = "askew"
	initializationRandom  = "small"
)

var isHebb = ruleSetting.IsOneOf(ruleHebb)

func defineSettings() []*settings.Definition {
	rule := ruleSetting.Define(ruleOja, settings.Definition{
		Label: "Rule", Help: "Plain Hebb only strengthens. Oja’s rule also forgets, which holds the length at 1.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary,
		Options: []settings.Option{{Choice: ruleOja, Label: "Oja"}, {Choice: ruleHebb, Label: "Plain Hebb"}},
	})
	maxNorm := maxNormSetting.Define(10, settings.Definition{
		Label: "Halt at length", Help: "Plain Hebb is stopped when w grows longer than this.",
		Group: settings.LearningGroup, Section: settings.SectionAdvanced, IsVisible: isHebb,
		Min: 1, Max: 1e6, Slider: settings.Slider{Min: 2, Max: 1e6, IsLogarithmic: true},
	})
	initialization := initializationSetting.Define(initializationRotated, settings.Definition{
		Label: "Starting weights", Help: "A unit vector 80° from the true component, or random weights within ±0.1.",
		Group: settings.LearningGroup, Section: settings.SectionAdvanced, RestartsRun: true,
		Options: []settings.Option{
			{Choice: initializationRotated, Label: "80° off"}, {Choice: initializationRandom, Label: "Small random"},
		},
	})
	return slices.Concat(
		[]*settings.Definition{rule},
		selectTrainingDefaults.DefineSettings("cloud", "cloud-3d", "strip", "moons", "disc", "iris", "digits"),
		[]*settings.Definition{maxNorm, initialization},
	)
}
