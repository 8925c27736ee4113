package fuzzyart

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
)

var alphaSetting = settings.NewNumber("alpha")

var unitCube = artview.Domain{MaxValue: 1, ClampWarningFormat: "[inhibit:x is clamped to 0 to 1:] %s"}

func defineSettings() []*settings.Definition {
	return slices.Concat([]*settings.Definition{
		artview.DefineVigilance(0, 0.75),
		artview.DefineRate("λ", "At 1 a box stretches all the way to an input. Lower, it goes that share of the way.", 1),
		artview.DefineCapacity(200),
		alphaSetting.Define(0.001, settings.Definition{
			Label: "Choice bias", Symbol: "α", Group: settings.LearningGroup, RestartsRun: true,
			Help: "Small, the box that must grow least is tried first; large, the one that ends smallest.",
			Min:  artview.MinPositiveValue, Max: 1000, Slider: settings.Slider{Min: 0.001, Max: 10, IsLogarithmic: true},
		}),
		settings.DefineOrder(settings.OrderShuffle),
		unitCube.DefineScale(dataset.ScalingMinMax),
	}, settings.DefineCommonSettings(artview.NewStepCountFunc(2), "square", "clusters", "ring", "moons", "helix", "iris"))
}

func validateSettings(s settings.Values) error {
	if unitCube.IsScalingMissing(s) {
		return i18n.Error("this data has values outside 0 to 1, which Fuzzy ART cannot code: set scale to minmax")
	}
	return run.ValidateNetworkSize(s.Get(artview.CapacitySetting), 2*s.GetTable().GetDimension())
}
