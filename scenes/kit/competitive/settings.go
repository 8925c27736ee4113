package competitive

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/settings"
)

// The settings that NewInitializationSettings defines.
var (
	InitializationSetting     = settings.NewChoice("init")
	InputNoiseSetting         = settings.NewNumber("input-noise")
	ConscienceSetting         = settings.NewSwitch("conscience")
	ConscienceStrengthSetting = settings.NewNumber("conscience-strength")
)

// The choices of InitializationSetting.
const (
	InitSmallRandom    = "small"
	InitUnitRandom     = "unit"
	InitOnSamples      = "samples"
	InitNearCentroid   = "centroid"
	InitIdentical      = "identical"
	InitInputNoise     = "noise"
	InitWithConscience = "conscience"
	InitPCA            = "pca"
)

const initializationGroup = "Start"

// NewInitializationSettings defines the initialization and conscience settings. getDefault returns the default method.
func NewInitializationSettings(getDefault func(settings.Values) string) []*settings.Definition {
	return []*settings.Definition{
		InitializationSetting.DefineAuto(getDefault, settings.Definition{
			Label: "Starting weights", Help: "Where the units are before the first sample.",
			Group: initializationGroup, Section: settings.SectionAdvanced, RestartsRun: true,
			Options: []settings.Option{
				{Choice: InitNearCentroid, Label: "Near the centroid"}, {Choice: InitOnSamples, Label: "On samples"},
				{Choice: InitSmallRandom, Label: "Small random"}, {Choice: InitUnitRandom, Label: "Random in 0 to 1"},
				{Choice: InitIdentical, Label: "Identical weights"}, {Choice: InitInputNoise, Label: "Annealed input noise"},
				{Choice: InitWithConscience, Label: "Small, with conscience"}, {Choice: InitPCA, Label: "Principal components"},
			},
		}),
		InputNoiseSetting.Define(0.1, settings.Definition{
			Label: "Input noise", Symbol: "ν", Help: "Added to the inputs at first; gone after a quarter of the run.",
			Group: initializationGroup, Section: settings.SectionAdvanced,
			Max: 1000, Slider: settings.Slider{Max: 4}, IsVisible: InitializationSetting.IsOneOf(InitInputNoise),
		}),
		ConscienceSetting.DefineAuto(InitializationSetting.IsOneOf(InitWithConscience), settings.Definition{
			Label: "Conscience", Help: "Handicaps units that win too often, so that none stays dead.",
			Group: initializationGroup, Section: settings.SectionAdvanced,
		}),
		ConscienceStrengthSetting.Define(10, settings.Definition{
			Label: "Conscience strength", Symbol: "Γ", Help: "The handicap at the start; it falls to 0 over the run.",
			Group: initializationGroup, Section: settings.SectionAdvanced,
			Max: 100, Slider: settings.Slider{Max: 100}, IsVisible: ConscienceSetting.IsOneOf(true),
		}),
	}
}

// NewBasicInitializationSetting defines InitializationSetting without the methods that need a conscience or input annealing.
func NewBasicInitializationSetting(getDefault func(settings.Values) string) *settings.Definition {
	definition := InitializationSetting.FindDefinition(NewInitializationSettings(getDefault))
	definition.Options = slices.DeleteFunc(definition.Options, func(o settings.Option) bool {
		return o.Choice == InitIdentical || o.Choice == InitInputNoise || o.Choice == InitWithConscience
	})
	return definition
}

// GetStandardScaling returns the default scaling method of most competitive scenes.
func GetStandardScaling(settings.Values) string { return dataset.ScalingStandard }

// HasClasses is the visibility predicate of panels that need classes.
func HasClasses(s settings.Values) bool { return s.GetTable().HasClasses() }
