package fuzzyart

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/artview"
)

type model struct {
	artview.BaseModel[*art.Fuzzy]
	lastChangeStep int // the last step, from 1, that changed a weight
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if err := artview.ValidateInitialCategoryCount(s, initialWeights); err != nil {
		return nil, err
	}
	network := art.NewFuzzy(s.GetTable().GetDimension(), s.Get(alphaSetting), s.Get(artview.VigilanceSetting),
		s.Get(artview.CapacitySetting))
	m := &model{BaseModel: artview.NewBaseModel(s, network)}
	for j, x := range m.Sampler.Scaler.TransformRows(initialWeights...) {
		if !unitCube.ContainsVector(x) {
			return nil, i18n.Errorf(
				"row %d of the starting weights lies outside the range that is scaled onto 0 to 1: give points within it", j+1)
		}
		m.Network.AddCategory(x)
	}
	return m, nil
}

func (m *model) TrainStep(step run.StepContext) error {
	previousChangeCount := m.Network.ChangeCount
	err := m.BaseModel.TrainStep(step)
	if m.Network.ChangeCount > previousChangeCount {
		m.lastChangeStep = step.StepIndex + 1
	}
	return err
}
