package artview

import (
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// The settings that every ART scene has.
var (
	VigilanceSetting = settings.NewNumber("vigilance")
	CapacitySetting  = settings.NewInteger("units")
	RateSetting      = settings.NewNumber("rate")
)

const maxCategoryCount = 1000

// MinPositiveValue is the lower limit of a setting that must be positive.
const MinPositiveValue = 1e-6

// DefineVigilance declares VigilanceSetting, ρ, with the range from minValue to 1.
func DefineVigilance(minValue, defaultValue float64) *settings.Definition {
	return VigilanceSetting.Define(defaultValue, settings.Definition{
		Label: "Vigilance", Symbol: "ρ", Help: "How well a category must match the input. Higher gives more and finer categories.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary,
		Min: minValue, Max: 1, Slider: settings.Slider{Min: minValue, Max: 1},
	})
}

// DefineCapacity declares CapacitySetting, the size of F2. Its automatic value is the row count, but at least minDefault.
func DefineCapacity(minDefault int) *settings.Definition {
	computeDefault := func(s settings.Values) int { return min(max(minDefault, len(s.GetTable().Rows)), maxCategoryCount) }
	return CapacitySetting.DefineAuto(computeDefault, settings.Definition{
		Label: "Capacity", Help: "The most categories there can be. After that, an input that fits none is unclassified.",
		Group: settings.LearningGroup, Min: 1, Max: maxCategoryCount, Slider: settings.Slider{Min: 1, Max: 60},
	})
}

// DefineRate declares RateSetting, the constant learning rate.
func DefineRate(symbol, help string, defaultValue float64) *settings.Definition {
	return RateSetting.Define(defaultValue, settings.Definition{
		Label: "Learning rate", Symbol: symbol, Help: help, Group: settings.LearningGroup, Section: settings.SectionPrimary,
		Min: MinPositiveValue, Max: 1, Slider: settings.Slider{Min: 0.05, Max: 1},
	})
}

// NewStepCountFunc returns the default step count for settings.DefineCommonSettings: epochCount passes over the data.
func NewStepCountFunc(epochCount int) func(settings.Values) int {
	return func(s settings.Values) int { return epochCount * max(1, len(s.GetTable().Rows)) }
}

// ValidateInitialCategoryCount returns an error if initialWeights has more rows than the capacity.
func ValidateInitialCategoryCount(s settings.Values, initialWeights [][]float64) error {
	if capacity := s.Get(CapacitySetting); len(initialWeights) > capacity {
		return i18n.Errorf("there are %d starting categories and the capacity is %d: raise %s",
			len(initialWeights), capacity, CapacitySetting.Key)
	}
	return nil
}
