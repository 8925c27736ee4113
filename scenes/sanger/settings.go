package sanger

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/pcaview"
)

var selectTrainingDefaults pcaview.DefaultsSelector = func(table *dataset.Table) pcaview.TrainingDefaults {
	switch {
	case table.ImageWidth > 0:
		return pcaview.TrainingDefaults{InitialRate: 0.08, FinalRate: 0.008, StepCount: 36_000, StepsPerSecond: 600}
	case table.GetDimension() > 2 && !table.IsSynthetic:
		return pcaview.TrainingDefaults{InitialRate: 0.03, FinalRate: 0.003, StepCount: 18_000, StepsPerSecond: 600}
	case table.GetDimension() > 2:
		return pcaview.TrainingDefaults{InitialRate: 0.015, FinalRate: 0.002, StepCount: 9000, StepsPerSecond: 180}
	}
	return pcaview.TrainingDefaults{InitialRate: 0.02, FinalRate: 0.003, StepCount: 6000, StepsPerSecond: 120}
}

var (
	outputCountSetting   = settings.NewInteger("units")
	retainedCountSetting = settings.NewInteger("keep")
)

func defineSettings() []*settings.Definition {
	const maxOutputCount = 256
	outputCount := outputCountSetting.DefineAuto(getDefaultOutputCount, settings.Definition{
		Label: "Outputs", Help: "How many components are learned; at most one for each column of the data.",
		Group: settings.LearningGroup, Min: 1, Max: maxOutputCount, Slider: settings.Slider{Min: 1, Max: 16}, RestartsRun: true,
	})
	retainedCount := retainedCountSetting.DefineAuto(func(s settings.Values) int { return s.Get(outputCountSetting) }, settings.Definition{
		Label: "Rebuild from", Symbol: "L", Help: "How many of the outputs are used to rebuild a sample. It does not affect learning.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary,
		Min: 1, Max: maxOutputCount, Slider: settings.Slider{Min: 1, Max: 16},
	})
	return slices.Concat(
		[]*settings.Definition{outputCount, retainedCount},
		selectTrainingDefaults.DefineSettings("cloud", "cloud-3d", "moons", "iris", "digits"),
	)
}

func getDefaultOutputCount(s settings.Values) int {
	switch dim := s.GetTable().GetDimension(); {
	case pcaview.ShowsWeightImages(s):
		return min(dim, 8)
	case dim <= 3:
		return dim
	}
	return 2
}

func validateSettings(s settings.Values) error {
	outputCount, dim := s.Get(outputCountSetting), s.GetTable().GetDimension()
	if outputCount > dim {
		return i18n.Errorf("data with %s has no more components than that: lower units from %d to %d or fewer",
			i18n.FormatPlural(dim, "column", "columns"), outputCount, dim)
	}
	return run.ValidateNetworkSize(outputCount, dim)
}
