package art2

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
)

type model struct{ artview.BaseModel[*art.ART2] }

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if err := artview.ValidateInitialCategoryCount(s, initialWeights); err != nil {
		return nil, err
	}
	network := art.NewART2(s.GetTable().GetDimension(), s.Get(thetaSetting), s.Get(artview.VigilanceSetting),
		s.Get(iterationCountSetting), s.Get(artview.CapacitySetting))
	m := &model{artview.NewBaseModel(s, network)}
	for j, x := range m.Sampler.Scaler.TransformRows(initialWeights...) {
		if !inputDomain.ContainsVector(x) || network.PresentInput(x).IsZeroInput() {
			return nil, i18n.Errorf(
				"row %d of the starting weights is no direction: once scaled, it needs a positive value and no negative one", j+1)
		}
		network.AddCategory(x)
	}
	return m, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.Network.Theta = s.Get(thetaSetting)
	m.Network.IterationCount = s.Get(iterationCountSetting)
}
