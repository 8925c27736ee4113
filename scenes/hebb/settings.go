package hebb

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/settings"
)

var (
	correlationSetting   = settings.NewNumber("correlation")
	ruleSetting          = settings.NewChoice("rule")
	initialWeightSetting = settings.NewNumber("weight")
)

// The choices of ruleSetting.
const (
	rulePlain      = "plain"
	ruleCovariance = "covariance"
)

var (
	isCovariance      = ruleSetting.IsOneOf(ruleCovariance)
	isActivityDataset = settings.Dataset.IsOneOf("signed-activity", "on-off-activity")
)

func defineSettings() []*settings.Definition {
	// Other datasets have their own correlation, so none is added by default.
	correlation := correlationSetting.DefineAuto(settings.SelectByCondition(isActivityDataset, 0.6, 0), settings.Definition{
		Label: "Correlation", Symbol: "c", Help: "The share of steps in which y copies x or, if negative, does the opposite.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: -1, Max: 1, Slider: settings.Slider{Min: -1, Max: 1},
	})
	rule := ruleSetting.Define(rulePlain, settings.Definition{
		Label: "Rule", Help: "The product of the two activities, or of their departures from their means.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary,
		Options: []settings.Option{{Choice: rulePlain, Label: "Plain"}, {Choice: ruleCovariance, Label: "Covariance"}},
	})
	rate := settings.DefineRateSchedule(0.01, 0.001, settings.DecayConstant)
	rate.Start.Help = "How far one pair of activities moves the weight."
	initialWeight := initialWeightSetting.Define(0, settings.Definition{
		Label: "Starting weight", Help: "The weight before the first step.",
		Group: settings.LearningGroup, Section: settings.SectionAdvanced,
		Min: -1000, Max: 1000, Slider: settings.Slider{Min: -1, Max: 1}, RestartsRun: true,
	})
	return slices.Concat(
		[]*settings.Definition{correlation, rule}, settings.DefineSchedules(rate), []*settings.Definition{initialWeight},
		settings.DefineCommonSettings(settings.NewFixedStepCount(100), "signed-activity", "on-off-activity", "cloud", "square"),
		[]*settings.Definition{settings.DefineOrder(settings.OrderRandom)},
	)
}

func validateSettings(s settings.Values) error {
	if dim := s.GetTable().GetDimension(); dim != 2 {
		return i18n.Errorf(
			"a synapse needs 2 columns, the activity before it and after it, and this data has %d: choose two when importing (--columns)",
			dim)
	}
	return nil
}
