package knn

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/knn"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

// The phases of a step.
const (
	phasePresent = "Present"
	phaseSearch  = "Search"
	phaseVote    = "Vote"
	phaseStore   = "Store"
)

var phaseNames = []string{phasePresent, phaseSearch, phaseVote, phaseStore}

type model struct {
	supervised.BaseModel
	store    supervised.SampleStore
	k        int
	hasTrace bool // the most recent sample was stored by a traced step
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if initialWeights != nil {
		return nil, i18n.Error("knn has no weights to start from, since its memory is the data itself: leave out --start")
	}
	base := supervised.NewBaseModel(s)
	return &model{BaseModel: base, store: supervised.NewSampleStore(base.Sampler)}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.k = s.Get(neighborCountSetting)
	if m.Split.ApplySettings(s, &m.Sampler) {
		m.store.ApplyDataEdit(&m.Sampler)
		m.hasTrace = false
	}
}

func (m *model) ApplyAction(a run.Action) error { return m.store.ApplyAction(a, &m.Split, m.Sampler) }

func (m *model) TrainStep(step run.StepContext) error {
	m.hasTrace = step.TraceEnabled
	return m.store.StoreNextSample()
}

func (m *model) ListPhases() []run.Phase {
	if !m.hasTrace {
		return nil
	}
	return run.NewUniformPhases(phaseNames...)
}

// getMemory returns the classifier that consists of the first storedCount samples.
func (m *model) getMemory(storedCount int) knn.Memory {
	samples := m.store.GetFirstSamples(storedCount)
	return knn.Memory{Rows: samples.Rows, ClassIndices: samples.ClassIndices, ClassCount: len(m.Split.ClassNames), K: m.k}
}
