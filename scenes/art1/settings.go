package art1

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
)

var betaSetting = settings.NewNumber("beta")

func defineSettings() []*settings.Definition {
	return slices.Concat([]*settings.Definition{
		artview.DefineVigilance(0.01, 0.8),
		artview.DefineRate("λ", "At 1 a template learns an input at once. Lower, it takes several misses to lose a pixel.", 1),
		artview.DefineCapacity(20),
		betaSetting.Define(0.5, settings.Definition{
			Label: "Choice bias", Symbol: "β", Group: settings.LearningGroup, RestartsRun: true,
			Help: "Small, templates inside the input are tried first; large, those that share most with it.",
			Min:  artview.MinPositiveValue, Max: 1, Slider: settings.Slider{Min: 0.01, Max: 1},
		}),
		settings.DefineOrder(settings.OrderCyclic),
	}, settings.DefineCommonSettings(artview.NewStepCountFunc(3), "letters", "alphabet", "numerals", "characters", "animals", "families"))
}

func validateSettings(s settings.Values) error {
	if !s.GetTable().IsBinary() {
		return i18n.Error("ART1 learns patterns of 0s and 1s, and this data has other values: " +
			"choose letters, characters or animals, or a table that holds only 0 and 1")
	}
	return run.ValidateNetworkSize(s.Get(artview.CapacitySetting), s.GetTable().GetDimension())
}

func validateInitialWeights(s settings.Values, templates [][]float64) error {
	for j, template := range templates {
		if !art.IsBinary(template) || art.ComputeL1Norm(template) == 0 {
			return i18n.Errorf("row %d of the starting weights is no template: give only 0s and 1s, with at least one 1", j+1)
		}
	}
	return artview.ValidateInitialCategoryCount(s, templates)
}
