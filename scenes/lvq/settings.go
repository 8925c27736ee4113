package lvq

import (
	"slices"

	"selforg/internal/nets/lvq"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/supervised"
)

var (
	ruleSetting      = settings.NewChoice("rule")
	windowSetting    = settings.NewNumber("window")
	epsilonSetting   = settings.NewNumber("epsilon")
	unitCountSetting = settings.NewInteger("units")
)

// The choices of ruleSetting.
const (
	ruleLVQ1  = "lvq1"
	ruleOLVQ1 = "olvq1"
	ruleLVQ21 = "lvq2.1"
	ruleLVQ3  = "lvq3"
)

// The initialization methods besides competitive.InitOnSamples.
const (
	initBox  = "box"
	initSOM  = "som"
	initLVQ1 = "lvq1"
)

var rulesByChoice = map[string]lvq.Rule{ruleLVQ1: lvq.LVQ1, ruleOLVQ1: lvq.OLVQ1, ruleLVQ21: lvq.LVQ21, ruleLVQ3: lvq.LVQ3}

var (
	isOptimized = ruleSetting.IsOneOf(ruleOLVQ1)
	isPaired    = ruleSetting.IsOneOf(ruleLVQ21, ruleLVQ3)
)

func defineSettings() []*settings.Definition {
	rule := ruleSetting.Define(ruleLVQ1, settings.Definition{
		Label: "Rule", Help: "Whether the nearest prototype moves, at a common rate or its own, or the two nearest.",
		Group: settings.LearningGroup, RestartsRun: true,
		Options: []settings.Option{
			{Choice: ruleLVQ1, Label: "LVQ1"}, {Choice: ruleOLVQ1, Label: "OLVQ1"},
			{Choice: ruleLVQ21, Label: "LVQ2.1"}, {Choice: ruleLVQ3, Label: "LVQ3"},
		},
	})
	window := windowSetting.Define(0.3, settings.Definition{
		Label: "Window", Symbol: "ω", Help: "How far from the boundary a sample may lie and still move it.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary, Max: 1, Slider: settings.Slider{Max: 1}, IsVisible: isPaired,
	})
	epsilon := epsilonSetting.Define(0.2, settings.Definition{
		Label: "Stabilizer", Symbol: "ε", Help: "The share of the rate that is used when both prototypes are right.",
		Group: settings.LearningGroup, Max: 1, Slider: settings.Slider{Min: 0.1, Max: 0.5}, IsVisible: ruleSetting.IsOneOf(ruleLVQ3),
	})
	return slices.Concat(
		[]*settings.Definition{rule}, defineRateSettings(), []*settings.Definition{window, epsilon},
		definePrototypeSettings(), supervised.DefineSettings(getDefaultStepCount),
	)
}

func defineRateSettings() []*settings.Definition {
	rateSchedule := settings.DefineRateSchedule(0, 0, settings.DecayLinear)
	rateSchedule.Middle = 0.02
	definitions := settings.DefineSchedules(rateSchedule)
	settings.Rate.SetAuto(definitions, func(s settings.Values) float64 {
		return map[string]float64{ruleLVQ1: 0.2, ruleOLVQ1: 0.3, ruleLVQ21: 0.02, ruleLVQ3: 0.02}[s.Get(ruleSetting)]
	})
	settings.Rate.Decay.SetAuto(definitions, settings.SelectByCondition(isOptimized, settings.DecayConstant, settings.DecayLinear))
	// Only a linear decay can reach 0.
	settings.Rate.End.SetAuto(definitions, settings.SelectByCondition(settings.Rate.Decay.IsOneOf(settings.DecayLinear), 0, 0.001))
	return definitions
}

func definePrototypeSettings() []*settings.Definition {
	const group = "Prototypes"
	getDefaultUnitCount := func(s settings.Values) int { return 8 * supervised.CountClasses(s) }
	getDefaultInitialization := settings.SelectByCondition(isPaired, initLVQ1, competitive.InitOnSamples)
	return []*settings.Definition{
		unitCountSetting.DefineAuto(getDefaultUnitCount, settings.Definition{
			Label: "Prototypes", Symbol: "M", Help: "Their number in all; the classes get them in turn. Automatically, 8 per class.",
			Group: group, Section: settings.SectionPrimary, RestartsRun: true,
			Min: 1, Max: 10_000, Slider: settings.Slider{Min: 2, Max: 200, IsLogarithmic: true},
		}),
		competitive.InitializationSetting.DefineAuto(getDefaultInitialization, settings.Definition{
			Label: "Starting weights", Help: "On samples of their class, anywhere in the data's box, a labeled SOM, or after LVQ1.",
			Group: group, RestartsRun: true,
			Options: []settings.Option{
				{Choice: competitive.InitOnSamples, Label: "Samples"}, {Choice: initBox, Label: "Box"},
				{Choice: initSOM, Label: "SOM"}, {Choice: initLVQ1, Label: "LVQ1"},
			},
		}),
	}
}

func getDefaultStepCount(s settings.Values) int {
	switch {
	case isOptimized(s):
		return 40 * s.Get(unitCountSetting)
	case isPaired(s):
		return 2000
	}
	return 3000
}
