package hamming

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

const (
	networkGroup = "Network"
	maxUnitCount = 256
)

var (
	ruleSetting           = settings.NewChoice("rule")
	unitCountSetting      = settings.NewInteger("units")
	epsilonSetting        = settings.NewNumber("epsilon")
	thresholdSetting      = settings.NewNumber("threshold")
	saturationSetting     = settings.NewNumber("saturation")
	initializationSetting = settings.NewChoice("init")
	noiseSetting          = settings.NewNumber("noise")
)

// The choices of ruleSetting and initializationSetting.
const (
	ruleStored      = "stored"
	ruleLearning    = "learning"
	initRandom      = "random"
	initFromSamples = "samples"
)

var (
	isStored   = ruleSetting.IsOneOf(ruleStored)
	isLearning = ruleSetting.IsOneOf(ruleLearning)
)

func defineSettings() []*settings.Definition {
	rateSchedule := settings.DefineRateSchedule(0.5, 0.01, settings.DecayConstant)
	rateSchedule.Start.IsVisible = isLearning
	noise := noiseSetting.DefineAuto(settings.SelectByCondition(isStored, 0.12, 0), settings.Definition{
		Label: "Noise", Help: "The chance that each pixel of a sample is flipped.",
		Group: settings.InputGroup, Section: settings.SectionPrimary, Max: 1, Slider: settings.Slider{Max: 0.5},
	})
	definitions := slices.Concat(
		defineNetworkSettings(), settings.DefineSchedules(rateSchedule), []*settings.Definition{noise},
		settings.DefineCommonSettings(getDefaultStepCount, "letters", "numerals", "alphabet", "characters", "animals", "families"),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle)},
	)
	// Letters have so many pixels in common that the first unit to learn one would win all of them.
	settings.Dataset.SetAuto(definitions, settings.SelectByCondition(isStored, "letters", "families"))
	return definitions
}

func defineNetworkSettings() []*settings.Definition {
	computeDefaultEpsilon := func(s settings.Values) float64 { return 0.8 / float64(max(1, getUnitCount(s))) }
	getDefaultSaturation := func(s settings.Values) float64 { return float64(s.GetTable().GetDimension()) }
	return []*settings.Definition{
		ruleSetting.Define(ruleStored, settings.Definition{
			Label: "Prototypes", Help: "A unit stores each pattern of the data, or a few units learn to group the patterns.",
			Group: networkGroup, RestartsRun: true,
			Options: []settings.Option{{Choice: ruleStored, Label: "Stored"}, {Choice: ruleLearning, Label: "Learned"}},
		}),
		unitCountSetting.Define(4, settings.Definition{
			Label: "Units", Symbol: "M", Help: "The number of units that compete for the patterns.",
			Group: networkGroup, Min: 1, Max: maxUnitCount, Slider: settings.Slider{Min: 1, Max: 12}, RestartsRun: true,
			IsVisible: isLearning,
		}),
		epsilonSetting.DefineAuto(computeDefaultEpsilon, settings.Definition{
			Label: "Inhibition", Symbol: "ε", Help: "How strongly units inhibit one another; below 1/M, the best of M units survives.",
			Group: networkGroup, Section: settings.SectionPrimary, Max: 10,
			Slider: settings.Slider{Min: 0.002, Max: 1, IsLogarithmic: true},
		}),
		thresholdSetting.Define(0, settings.Definition{
			Label: "Threshold", Symbol: "θ", Help: "Taken off every match score; a unit that scores no more stays silent.",
			Group: networkGroup, Section: settings.SectionAdvanced, Max: 1e6, Slider: settings.Slider{Max: 35},
		}),
		saturationSetting.DefineAuto(getDefaultSaturation, settings.Definition{
			Label: "Saturation", Symbol: "S", Help: "The highest activity; units that reach it tie.",
			Group: networkGroup, Section: settings.SectionAdvanced, Min: 0.001, Max: 1e6, Slider: settings.Slider{Min: 0.1, Max: 35},
		}),
		initializationSetting.Define(initRandom, settings.Definition{
			Label: "Starting weights", Help: "Random weights often leave units dead; weights taken from samples seldom do.",
			Group: networkGroup, Section: settings.SectionAdvanced, RestartsRun: true, IsVisible: isLearning,
			Options: []settings.Option{{Choice: initRandom, Label: "Random"}, {Choice: initFromSamples, Label: "On samples"}},
		}),
	}
}

func getDefaultStepCount(s settings.Values) int {
	if isStored(s) {
		return 60
	}
	const epochCount = 20
	return epochCount * max(1, len(s.GetTable().Rows))
}

func getUnitCount(s settings.Values) int {
	if isStored(s) {
		return len(s.GetTable().Rows)
	}
	return s.Get(unitCountSetting)
}

func validateSettings(s settings.Values) error {
	table := s.GetTable()
	if _, isBinary := detectOffValue(table); !isBinary {
		return i18n.Error("a Hamming network compares patterns of 0 and 1, or of -1 and 1, and this data has other values: " +
			"use such a table, or a pattern set such as letters")
	}
	if getUnitCount(s) > maxUnitCount {
		return i18n.Errorf(
			"each row is stored in a unit of its own, and %d rows are more than the limit of %d: use fewer rows, or rule=learning",
			len(table.Rows), maxUnitCount)
	}
	return run.ValidateNetworkSize(getUnitCount(s), table.GetDimension())
}
