package art1

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
)

type model struct{ artview.BaseModel[*art.ART1] }

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if err := validateInitialWeights(s, initialWeights); err != nil {
		return nil, err
	}
	network := art.NewART1(s.GetTable().GetDimension(), s.Get(betaSetting), s.Get(artview.VigilanceSetting), s.Get(artview.CapacitySetting))
	for _, template := range initialWeights {
		network.AddCategory(template)
	}
	return &model{artview.NewBaseModel(s, network)}, nil
}

func (m *model) ApplyAction(action run.Action) error {
	if action.Kind != run.ActionDisable && !art.IsBinary(action.Coordinates) {
		return i18n.Error("ART1 takes only patterns of 0s and 1s")
	}
	return m.BaseModel.ApplyAction(action)
}
