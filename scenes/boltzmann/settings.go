package boltzmann

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/boltzmann"
	"selforg/internal/settings"
)

var (
	temperatureSetting = settings.NewNumber("temperature")
	hiddenCountSetting = settings.NewInteger("units")
	ruleSetting        = settings.NewChoice("rule")
	chainCountSetting  = settings.NewInteger("starts")
	sweepCountSetting  = settings.NewInteger("sweeps")
)

// The choices of ruleSetting.
const (
	ruleExact   = "exact"
	ruleSampled = "sampled"
)

var isSampled = ruleSetting.IsOneOf(ruleSampled)

func defineSettings() []*settings.Definition {
	rate := settings.DefineRateSchedule(0.1, 0.01, settings.DecayConstant)
	rate.Start.Help = "How far a difference of correlations moves a weight."
	settings.Rate.SetAuto([]*settings.Definition{rate.Start}, getDefaultRate)
	temperature := temperatureSetting.Define(1, settings.Definition{
		Label: "Temperature", Symbol: "Θ", Help: "The noise in the units: hot, all states are alike; cold, only the lowest occur.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary,
		Min: 0.001, Max: 1000, Slider: settings.Slider{Min: 0.2, Max: 10, IsLogarithmic: true},
	})
	hiddenCount := hiddenCountSetting.Define(2, settings.Definition{
		Label: "Hidden units", Help: "Units that the data never sets; without them only pairwise relations can be learned.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary, RestartsRun: true,
		Max: boltzmann.MaxUnitCount - 1, Slider: settings.Slider{Max: 8},
	})
	rule := ruleSetting.Define(ruleExact, settings.Definition{
		Label: "Correlations", Help: "Summed exactly over every state, or measured by letting the units run.",
		Group:   settings.LearningGroup,
		Options: []settings.Option{{Choice: ruleExact, Label: "Exact"}, {Choice: ruleSampled, Label: "Sampled"}},
	})
	chainCount := chainCountSetting.Define(100, settings.Definition{
		Label: "Random starts", Help: "How many states each correlation is measured from.",
		Group: settings.LearningGroup, Section: settings.SectionAdvanced, IsVisible: isSampled,
		Min: 1, Max: 10_000, Slider: settings.Slider{Min: 4, Max: 1000, IsLogarithmic: true},
	})
	sweepCount := sweepCountSetting.Define(10, settings.Definition{
		Label: "Sweeps", Help: "How often each unit is updated after a random start.",
		Group: settings.LearningGroup, Section: settings.SectionAdvanced, IsVisible: isSampled,
		Min: 1, Max: 1000, Slider: settings.Slider{Min: 1, Max: 100, IsLogarithmic: true},
	})
	return slices.Concat(
		settings.DefineSchedules(rate), []*settings.Definition{temperature, hiddenCount, rule, chainCount, sweepCount},
		settings.DefineCommonSettings(settings.NewFixedStepCount(1000), "xor-rows", "and-rows", "one-of-four", "families"),
	)
}

// getDefaultRate returns a rate that is inversely proportional to the weight count, at most 0.1. A larger rate makes the
// simultaneous updates of a large machine overshoot.
func getDefaultRate(s settings.Values) float64 {
	unitCount := float64(s.GetTable().GetDimension() + s.Get(hiddenCountSetting))
	return min(0.1, math.Round(400/(unitCount*(unitCount+1)))/100)
}

func validateSettings(s settings.Values) error {
	if _, ok := dataset.DetectSpinEncoding(s.GetTable()); !ok {
		return i18n.Error("the units of a Boltzmann machine are on or off: use data of 0 and 1, or of −1 and 1")
	}
	visibleCount, hiddenCount := s.GetTable().GetDimension(), s.Get(hiddenCountSetting)
	if visibleCount+hiddenCount > boltzmann.MaxUnitCount {
		return i18n.Errorf(
			"%d visible and %d hidden units have too many states to count: use fewer columns or hidden units, up to %d in all",
			visibleCount, hiddenCount, boltzmann.MaxUnitCount)
	}
	return nil
}
