package delta

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

func defineSettings() []*settings.Definition {
	rate := settings.DefineRateSchedule(0.025, 0.002, settings.DecayConstant)
	rate.Start.Max, rate.Start.Slider.Max = 2, 2
	scale := settings.DefineScale(func(settings.Values) string { return dataset.ScalingStandard })
	return slices.Concat(
		settings.DefineSchedules(rate),
		settings.DefineCommonSettings(getDefaultStepCount, "noisy-line", "tilted-plane", "rabbit-lens"),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle), scale},
	)
}

func getDefaultStepCount(s settings.Values) int {
	if s.GetTable().GetDimension() > 2 {
		return 800
	}
	return 400
}

func validateSettings(s settings.Values) error {
	const maxColumnCount = 500
	if dim := s.GetTable().GetDimension(); dim < 2 || dim > maxColumnCount {
		return i18n.Errorf(
			"the delta rule needs 2 to %d columns, the inputs and then the target, and this data has %d: choose other data, or "+
				"columns of a file when importing (--columns)", maxColumnCount, dim)
	}
	return nil
}
