package gas

import (
	"math"
	"slices"

	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

var (
	ruleSetting              = settings.NewChoice("rule")
	edgeLearningSetting      = settings.NewSwitch("edges")
	neighborRateSetting      = settings.NewNumber("neighbor-rate")
	radiusSetting            = settings.NewNumber("radius")
	unitCountSetting         = settings.NewInteger("units")
	insertionIntervalSetting = settings.NewInteger("grow-every")
	utilityRatioSetting      = settings.NewNumber("utility-ratio")
	errorDecaySetting        = settings.NewNumber("forgetting")
	growthStepsSetting       = settings.NewInteger("grow-after")
	fineTuningStepsSetting   = settings.NewInteger("tuning")
	finalRateFactorSetting   = settings.NewNumber("tuning-end")
	rangeSchedule            = settings.NewSchedule("range")
	maxAgeSchedule           = settings.NewSchedule("max-age")
)

// The choices of ruleSetting.
const (
	ruleNeuralGas             = "ng"
	ruleHebbian               = "chl"
	ruleGrowingGas            = "gng"
	ruleGrowingGasWithUtility = "gng-u"
	ruleGrowingGrid           = "grid"
)

const growthGroup = "Growth"

var (
	isNeuralGas    = ruleSetting.IsOneOf(ruleNeuralGas)
	isGrowingGas   = ruleSetting.IsOneOf(ruleGrowingGas, ruleGrowingGasWithUtility)
	hasUtility     = ruleSetting.IsOneOf(ruleGrowingGasWithUtility)
	isGrowingGrid  = ruleSetting.IsOneOf(ruleGrowingGrid)
	updatesWeights = ruleSetting.IsOneOf(ruleNeuralGas, ruleGrowingGas, ruleGrowingGasWithUtility, ruleGrowingGrid)
)

func hasEdgeAging(s settings.Values) bool {
	return isGrowingGas(s) || isNeuralGas(s) && s.Get(edgeLearningSetting)
}

func defineSettings() []*settings.Definition {
	getDefaultInitialization := settings.SelectByCondition(isNeuralGas, competitive.InitNearCentroid, competitive.InitOnSamples)
	rule := ruleSetting.Define(ruleGrowingGas, settings.Definition{
		Label: "Network", Help: "Whether the units move by rank, stay put and learn edges, or grow in number.",
		Group: settings.LearningGroup, RestartsRun: true,
		Options: []settings.Option{
			{Choice: ruleNeuralGas, Label: "Neural gas"}, {Choice: ruleHebbian, Label: "Competitive Hebbian"},
			{Choice: ruleGrowingGas, Label: "Growing neural gas"}, {Choice: ruleGrowingGasWithUtility, Label: "Growing, with utility"},
			{Choice: ruleGrowingGrid, Label: "Growing grid"},
		},
	})
	return slices.Concat(
		[]*settings.Definition{rule}, defineScheduleSettings(), defineLearningSettings(), defineGrowthSettings(),
		[]*settings.Definition{competitive.NewBasicInitializationSetting(getDefaultInitialization)},
		settings.DefineCommonSettings(getDefaultStepCount, "shapes", "square", "ring", "clusters", "spiral", "circles", "patches", "strip"),
		run.DefineMotionSettings(),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle), settings.DefineScale(competitive.GetStandardScaling)},
	)
}

func defineScheduleSettings() []*settings.Definition {
	rate := settings.DefineRateSchedule(0.05, 0.005, settings.DecayConstant)
	rate.Start.IsVisible = updatesWeights
	lambda := settings.ScheduleDefinition{
		Start: rangeSchedule.Define(10, settings.Definition{
			Label: "Range", Symbol: "λ", Help: "About how many of the nearest units move with the winner.",
			Group: settings.LearningGroup, IsVisible: isNeuralGas,
			Max: 10_000, Slider: settings.Slider{Min: 0.01, Max: 100, IsLogarithmic: true},
		}),
		Middle: 1, End: 0.1, Decay: settings.DecayExponential,
	}
	maxAge := settings.ScheduleDefinition{
		Start: maxAgeSchedule.DefineAuto(settings.SelectByCondition(isNeuralGas, 20.0, 88.0), settings.Definition{
			Label: "Age limit", Symbol: "A", Help: "An edge goes when its units have won this often without renewing it.",
			Group: settings.LearningGroup, IsVisible: hasEdgeAging,
			Max: settings.MaxStepCount, Slider: settings.Slider{Min: 1, Max: 1000, IsLogarithmic: true},
		}),
		Middle: 88, End: 200, Decay: settings.DecayConstant,
	}
	definitions := settings.DefineSchedules(rate, lambda, maxAge)
	settings.Rate.SetAuto(definitions, settings.SelectByCondition(isGrowingGas, 0.05, 0.1))
	getDefaultDecay := settings.SelectByCondition(isNeuralGas, settings.DecayExponential, settings.DecayConstant)
	settings.Rate.Decay.SetAuto(definitions, getDefaultDecay)
	maxAgeSchedule.Decay.SetAuto(definitions, getDefaultDecay)
	return definitions
}

func defineLearningSettings() []*settings.Definition {
	return []*settings.Definition{
		edgeLearningSetting.Define(true, settings.Definition{
			Label: "Learn edges", Help: "Joins each winner to the runner-up. The edges do not affect how the units move.",
			Group: settings.LearningGroup, IsVisible: isNeuralGas,
		}),
		neighborRateSetting.Define(0.0006, settings.Definition{
			Label: "Neighbors' rate", Help: "How far one sample moves the units that have an edge to the winner.",
			Group: settings.LearningGroup, IsVisible: isGrowingGas,
			Max: 1, Slider: settings.Slider{Min: 0.0001, Max: 0.1, IsLogarithmic: true},
		}),
		radiusSetting.Define(0.7, settings.Definition{
			Label: "Neighborhood", Symbol: "σ", Help: "How far along the grid the winner's neighbors learn with it.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, IsVisible: isGrowingGrid,
			Max: 1000, Slider: settings.Slider{Min: 0.1, Max: 5, IsLogarithmic: true},
		}),
	}
}

func defineGrowthSettings() []*settings.Definition {
	return []*settings.Definition{
		unitCountSetting.Define(100, settings.Definition{
			Label: "Units", Symbol: "M", Help: "The number of units, or the number at which a network stops growing.",
			Group: growthGroup, RestartsRun: true,
			Min: 2, Max: 10_000, Slider: settings.Slider{Min: 2, Max: 400, IsLogarithmic: true},
		}),
		insertionIntervalSetting.Define(300, settings.Definition{
			Label: "Grow every", Help: "The samples between one new unit and the next.",
			Group: growthGroup, Section: settings.SectionPrimary, IsVisible: isGrowingGas,
			Min: 1, Max: settings.MaxStepCount, Slider: settings.Slider{Min: 10, Max: 2000, IsLogarithmic: true},
		}),
		utilityRatioSetting.Define(3, settings.Definition{
			Label: "Utility ratio", Symbol: "k", Help: "The least useful unit goes if the largest error is over k times its utility.",
			Group: growthGroup, IsVisible: hasUtility,
			Max: 1e6, Slider: settings.Slider{Min: 0.1, Max: 100, IsLogarithmic: true},
		}),
		errorDecaySetting.Define(0.0005, settings.Definition{
			Label: "Forgetting", Symbol: "β", Help: "The share of its error and utility that each unit loses in a step.",
			Group: growthGroup, Section: settings.SectionAdvanced, IsVisible: isGrowingGas,
			Max: 1, Slider: settings.Slider{Min: 0.0001, Max: 0.1, IsLogarithmic: true},
		}),
		growthStepsSetting.Define(30, settings.Definition{
			Label: "Grow after", Help: "The samples for each unit between one new row or column and the next.",
			Group: growthGroup, Section: settings.SectionPrimary, IsVisible: isGrowingGrid,
			Min: 1, Max: 10_000, Slider: settings.Slider{Min: 1, Max: 200, IsLogarithmic: true},
		}),
		fineTuningStepsSetting.Define(100, settings.Definition{
			Label: "Fine-tuning", Help: "The samples for each unit with which the full grid settles.",
			Group: growthGroup, Section: settings.SectionAdvanced, IsVisible: isGrowingGrid,
			Max: 10_000, Slider: settings.Slider{Max: 500},
		}),
		finalRateFactorSetting.Define(0.05, settings.Definition{
			Label: "Rate left at the end", Symbol: "g", Help: "Fine-tuning multiplies the rate by g, which falls from 1 to this.",
			Group: growthGroup, Section: settings.SectionAdvanced, IsVisible: isGrowingGrid,
			Min: 1e-6, Max: 1, Slider: settings.Slider{Min: 0.001, Max: 1, IsLogarithmic: true},
		}),
	}
}

// getDefaultStepCount returns enough steps for a growing network to reach its unit count with the default growth settings.
func getDefaultStepCount(s settings.Values) int {
	unitCount := s.Get(unitCountSetting)
	switch s.Get(ruleSetting) {
	case ruleNeuralGas:
		return max(5000, 200*unitCount)
	case ruleHebbian:
		return max(1000, 30*unitCount)
	case ruleGrowingGrid:
		return 1000 * max(1, int(math.Round(0.035*math.Pow(float64(unitCount), 1.5)+0.15*float64(unitCount))))
	}
	return max(40_000, 400*unitCount)
}

func validateSettings(s settings.Values) error {
	return run.ValidateNetworkSize(s.Get(unitCountSetting), s.GetTable().GetDimension())
}
