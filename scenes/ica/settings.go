package ica

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/nets/ica"
	"selforg/internal/settings"
)

const (
	viewGroup      = "Picture"
	maxColumnCount = 64
)

var (
	ruleSetting           = settings.NewChoice("rule")
	nonlinearitySetting   = settings.NewChoice("phi")
	toleranceSetting      = settings.NewNumber("tolerance")
	initializationSetting = settings.NewChoice("init")
	waveformLengthSetting = settings.NewInteger("shown")
	xSignalSetting        = settings.NewInteger("across")
	ySignalSetting        = settings.NewInteger("up")
)

// The choices of ruleSetting, nonlinearitySetting and initializationSetting.
const (
	ruleNaturalGradient = "natural"
	ruleFastICA         = "fastica"

	nonlinearityCube = "cube"
	nonlinearityTanh = "tanh"

	initializationIdentity = "identity"
	initializationRandom   = "random"
)

var (
	isNaturalGradient = ruleSetting.IsOneOf(ruleNaturalGradient)
	isFastICA         = ruleSetting.IsOneOf(ruleFastICA)
)

func hasSources(s settings.Values) bool { return builtin.FindMixingMatrix(s.GetTable()) != nil }

func defineSettings() []*settings.Definition {
	rule := ruleSetting.Define(ruleNaturalGradient, settings.Definition{
		Label: "Method", Help: "A learning rule that takes one sample at a time, or a batch method with no rate.",
		Group: settings.LearningGroup, Section: settings.SectionPrimary, RestartsRun: true,
		Options: []settings.Option{{Choice: ruleNaturalGradient, Label: "Natural gradient"}, {Choice: ruleFastICA, Label: "FastICA"}},
	})
	rate := settings.DefineRateSchedule(0.0004, 0.0003, settings.DecayExponential)
	rate.Start.IsVisible = isNaturalGradient
	rate.Start.Slider = settings.Slider{Min: 0.0001, Max: 0.2, IsLogarithmic: true}
	nonlinearity := nonlinearitySetting.DefineAuto(getDefaultNonlinearity, settings.Definition{
		Label: "Nonlinearity", Symbol: "φ", Help: "y³ separates flat sources, and tanh y peaked ones.",
		Group: settings.LearningGroup, IsVisible: isNaturalGradient,
		Options: []settings.Option{{Choice: nonlinearityCube, Label: "y³"}, {Choice: nonlinearityTanh, Label: "tanh y"}},
	})
	tolerance := toleranceSetting.Define(1e-6, settings.Definition{
		Label: "Tolerance", Help: "FastICA stops when every row has 1 − |w·w′| below this.",
		Group: settings.LearningGroup, Section: settings.SectionAdvanced, IsVisible: isFastICA,
		Max: 1, Slider: settings.Slider{Min: 1e-12, Max: 0.01, IsLogarithmic: true},
	})
	getDefaultInitialization := settings.SelectByCondition(isFastICA, initializationRandom, initializationIdentity)
	initialization := initializationSetting.DefineAuto(getDefaultInitialization, settings.Definition{
		Label: "Start", Help: "W begins as the identity, which leaves the whitened mixtures, or as a random rotation.",
		Group: settings.LearningGroup, Section: settings.SectionAdvanced, RestartsRun: true,
		Options: []settings.Option{{Choice: initializationIdentity, Label: "Identity"}, {Choice: initializationRandom, Label: "Random"}},
	})
	order := settings.DefineOrder(settings.OrderShuffle)
	order.IsVisible = isNaturalGradient
	waveformLength := waveformLengthSetting.Define(160, settings.Definition{
		Label: "Moments shown", Help: "How many of the first rows are drawn as waves. Learning uses all of them.",
		Group: viewGroup, Section: settings.SectionAdvanced,
		Min: 2, Max: 2000, Slider: settings.Slider{Min: 20, Max: 1000, IsLogarithmic: true},
	})
	xSignal := defineAxisSetting(xSignalSetting, "Signal across", func(settings.Values) int { return 1 })
	ySignal := defineAxisSetting(ySignalSetting, "Signal up", func(s settings.Values) int { return s.GetTable().GetDimension() })
	getDefaultStepCount := settings.SelectByCondition(isFastICA, 200, 20_000)
	return slices.Concat(
		[]*settings.Definition{rule}, settings.DefineSchedules(rate), []*settings.Definition{nonlinearity, tolerance, initialization},
		settings.DefineCommonSettings(getDefaultStepCount, "three-signals", "two-signals", "two-bells", "two-noises"),
		[]*settings.Definition{order, waveformLength, xSignal, ySignal},
	)
}

func defineAxisSetting(setting settings.Setting[int], label string, getDefault func(settings.Values) int) *settings.Definition {
	return setting.DefineAuto(getDefault, settings.Definition{
		Label: label, Help: "Which signal the scatter plots have on this axis.", Group: viewGroup, Section: settings.SectionAdvanced,
		Min: 1, Max: maxColumnCount, Slider: settings.Slider{Min: 1, Max: 8},
		IsVisible: func(s settings.Values) bool { return s.GetTable().GetDimension() > 2 },
	})
}

// getPlottedSignals returns the zero-based indices of the two signals in the scatter plots.
func getPlottedSignals(s settings.Values) (xSignalIndex, ySignalIndex int) {
	n := s.GetTable().GetDimension()
	if n == 2 {
		return 0, 1
	}
	return min(s.Get(xSignalSetting), n) - 1, min(s.Get(ySignalSetting), n) - 1
}

// getDefaultNonlinearity selects tanh if the mixtures' total excess kurtosis is positive, which indicates super-Gaussian sources.
func getDefaultNonlinearity(s settings.Values) string {
	rows := dataset.SubsampleRows(s.GetTable().Rows, maxMetricSampleCount)
	mixture := make([]float64, len(rows))
	totalKurtosis := 0.0
	for k := range s.GetTable().GetDimension() {
		for i, x := range rows {
			mixture[i] = x[k]
		}
		totalKurtosis += ica.ComputeKurtosis(mixture)
	}
	if totalKurtosis > 0 {
		return nonlinearityTanh
	}
	return nonlinearityCube
}

func validateSettings(s settings.Values) error {
	table := s.GetTable()
	if table.GetDimension() < 2 || table.GetDimension() > maxColumnCount {
		return i18n.Errorf(
			"ICA needs 2 to %d columns, one for each mixture, and this data has %d: choose other data, or columns of a file when "+
				"importing (--columns)", maxColumnCount, table.GetDimension())
	}
	if _, err := ica.FitWhitening(table.Rows, table.GetDimension()); err != nil {
		return i18n.Error(
			"these columns cannot be separated, because one is constant, or a combination of the others: leave that column out, or " +
				"give more rows")
	}
	return nil
}
