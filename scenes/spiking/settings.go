package spiking

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

const (
	maxInputCount = 4096
	neuronGroup   = "Neurons"
)

var (
	inhibitionSetting       = settings.NewSwitch("inhibition")
	thresholdSetting        = settings.NewNumber("threshold")
	neuronCountSetting      = settings.NewInteger("units")
	fatigueSetting          = settings.NewNumber("fatigue")
	timeConstantSetting     = settings.NewNumber("tau")
	spikeProbabilitySetting = settings.NewNumber("firing")
)

func defineSettings() []*settings.Definition {
	rate := settings.DefineRateSchedule(0.02, 0.002, settings.DecayConstant)
	rate.Start.Help = "How far one spike moves its neuron's weights."
	neuronSettings := []*settings.Definition{
		inhibitionSetting.Define(true, settings.Definition{
			Label: "Lateral inhibition", Help: "A neuron that fires resets all the others; without it, each resets only itself.",
			Group: neuronGroup, Section: settings.SectionPrimary,
		}),
		thresholdSetting.DefineAuto(computeDefaultThreshold, settings.Definition{
			Label: "Threshold", Help: "The potential at which a rested neuron fires.", Group: neuronGroup, Section: settings.SectionPrimary,
			Min: 0.01, Max: 10_000, Slider: settings.Slider{Min: 0.5, Max: 20, IsLogarithmic: true},
		}),
		neuronCountSetting.DefineAuto(func(s settings.Values) int { return max(4, min(10, len(s.GetTable().Rows))) }, settings.Definition{
			Label: "Neurons", Help: "The number of neurons that compete.", Group: neuronGroup, RestartsRun: true,
			Min: 1, Max: 100, Slider: settings.Slider{Min: 1, Max: 12},
		}),
		fatigueSetting.DefineAuto(computeDefaultFatigue, settings.Definition{
			Label: "Fatigue", Symbol: "Δθ", Help: "How far each spike raises its neuron's threshold, which gives the others a turn.",
			Group: neuronGroup, Max: 100, Slider: settings.Slider{Max: 0.5},
		}),
		timeConstantSetting.Define(20, settings.Definition{
			Label: "Time constant", Symbol: "τ", Help: "The milliseconds in which a potential or a trace leaks to 37 %.",
			Group: neuronGroup, Section: settings.SectionAdvanced,
			Min: 0.1, Max: 10_000, Slider: settings.Slider{Min: 2, Max: 100, IsLogarithmic: true},
		}),
		spikeProbabilitySetting.Define(0.1, settings.Definition{
			Label: "Input firing", Symbol: "p", Help: "The chance that an input of 1 spikes in a millisecond.",
			Group: settings.InputGroup, Section: settings.SectionAdvanced,
			Max: 1, Slider: settings.Slider{Min: 0.01, Max: 0.5, IsLogarithmic: true},
		}),
	}
	return slices.Concat(
		settings.DefineSchedules(rate), neuronSettings,
		settings.DefineCommonSettings(computeDefaultStepCount, "four-lines", "ten-bars", "numerals", "digits"),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle)},
	)
}

func computeDefaultStepCount(s settings.Values) int {
	return 25 * max(4, min(40, len(s.GetTable().Rows)))
}

// computeDefaultThreshold is proportional to the mean number of active inputs, so that firing rates are similar on any data.
func computeDefaultThreshold(s settings.Values) float64 {
	summary := dataset.ComputeColumnStatistics(s.GetTable().Rows, s.GetTable().GetDimension())
	meanActiveCount := floats.Sum(summary.Mean) / max(1, slices.Max(summary.Max))
	return max(0.1, math.Round(4*meanActiveCount)/10)
}

// computeDefaultFatigue is quadratic in the threshold, because larger patterns overlap more and one neuron would win them all.
func computeDefaultFatigue(s settings.Values) float64 {
	threshold := computeDefaultThreshold(s)
	return max(0.02, min(100, math.Round(threshold*threshold/2)/100))
}

func validateSettings(s settings.Values) error {
	table := s.GetTable()
	if table.GetDimension() > maxInputCount {
		return i18n.Errorf("each column needs a row of spikes, and %d are more than the limit of %d: use fewer columns",
			table.GetDimension(), maxInputCount)
	}
	if minValue := slices.Min(dataset.ComputeColumnStatistics(table.Rows, table.GetDimension()).Min); minValue < 0 {
		return i18n.Errorf("the data contains %s; a value sets how often an input spikes, so none can be negative: "+
			"use pictures, or other data from 0 up", i18n.FormatCompact(minValue))
	}
	return nil
}

func validateInitialWeights(initialWeights [][]float64, neuronCount int) error {
	if len(initialWeights) != neuronCount {
		return i18n.Errorf("the starting weights have %d rows and the network has %d neurons: give one row per neuron",
			len(initialWeights), neuronCount)
	}
	for _, w := range slices.Concat(initialWeights...) {
		if w < 0 || w > 1 {
			return i18n.Errorf("a starting weight is %s, and the weights of spiking neurons lie from 0 to 1: scale them into that range",
				i18n.FormatCompact(w))
		}
	}
	return nil
}
