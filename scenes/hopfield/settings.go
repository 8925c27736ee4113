package hopfield

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

const (
	maxUnitCount    = 1024
	maxPatternCount = 200
	memoryGroup     = "Memory"
)

var (
	storedCountSetting = settings.NewInteger("stored")
	flipCountSetting   = settings.NewInteger("flips")
	storageSetting     = settings.NewChoice("storing")
)

// The choices of storageSetting.
const (
	storageAtOnce  = "at-once"
	storageGradual = "gradual"
)

var isGradual = storageSetting.IsOneOf(storageGradual)

func defineSettings() []*settings.Definition {
	return slices.Concat([]*settings.Definition{
		storedCountSetting.DefineAuto(computeDefaultStoredCount, settings.Definition{
			Label: "Stored patterns", Symbol: "P", Help: "How many rows of the data are stored; about 0.14 N random ones fit.",
			Group: memoryGroup, Section: settings.SectionPrimary, Max: maxPatternCount, Slider: settings.Slider{Max: 40},
		}),
		flipCountSetting.DefineAuto(func(s settings.Values) int { return s.GetTable().GetDimension() / 5 }, settings.Definition{
			Label: "Flipped pixels", Help: "How many pixels of a stored pattern are flipped to make a probe.",
			Group: memoryGroup, Section: settings.SectionPrimary, Max: maxUnitCount, Slider: settings.Slider{Max: 100},
		}),
		storageSetting.Define(storageAtOnce, settings.Definition{
			Label: "Store", Help: "All patterns before the first probe, or one more at each step until the memory fails.",
			Group: memoryGroup, RestartsRun: true,
			Options: []settings.Option{{Choice: storageAtOnce, Label: "All at once"}, {Choice: storageGradual, Label: "One by one"}},
		}),
	}, settings.DefineCommonSettings(computeDefaultStepCount, "icons", "random-patterns", "letters", "numerals"))
}

// computeDefaultStoredCount returns the row count, except for the built-in datasets that exceed the network's capacity by design.
func computeDefaultStoredCount(s settings.Values) int {
	switch datasetName := s.Get(settings.Dataset); {
	case isGradual(s):
	case datasetName == "icons", datasetName == "random-patterns" && s.GetRawValue(settings.PointCount.Key) == settings.Auto:
		return 5
	case datasetName == "letters", datasetName == "numerals":
		return 3
	}
	return min(len(s.GetTable().Rows), maxPatternCount)
}

func computeDefaultStepCount(s settings.Values) int {
	if isGradual(s) {
		return max(1, s.Get(storedCountSetting))
	}
	return 10
}

func validateSettings(s settings.Values) error {
	if _, ok := dataset.DetectSpinEncoding(s.GetTable()); !ok {
		return i18n.Error("a Hopfield network stores patterns whose values are on or off: use data of 0 and 1, of −1 and 1, or pictures")
	}
	if unitCount := s.GetTable().GetDimension(); unitCount > maxUnitCount {
		return i18n.Errorf("each column needs a unit, and %d are more than the limit of %d: use fewer columns", unitCount, maxUnitCount)
	}
	return nil
}
