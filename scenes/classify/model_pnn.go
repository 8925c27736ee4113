package classify

import (
	"selforg/internal/nets/kernel"
	"selforg/internal/nets/pnn"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

// The phases of the PNN that follow phasePresent.
const (
	phaseMatch  = "Match"
	phaseSum    = "Sum"
	phaseDecide = "Decide"
	phaseStore  = "Store"
)

// pnnLearner trains a probabilistic neural network. Each step stores one sample as a pattern unit.
type pnnLearner struct {
	store          supervised.SampleStore
	sigma          float64
	hasEqualPriors bool
}

func (l *pnnLearner) applySettings(base *supervised.BaseModel, s settings.Values, isEdited bool) {
	l.sigma, l.hasEqualPriors = s.Get(sigmaSetting), s.Get(priorsSetting) == priorsEqual
	if isEdited {
		l.store.ApplyDataEdit(&base.Sampler)
	}
}

func (l *pnnLearner) applyAction(base *supervised.BaseModel, a run.Action) error {
	return l.store.ApplyAction(a, &base.Split, base.Sampler)
}

func (l *pnnLearner) trainStep(*supervised.BaseModel, run.StepContext) error {
	return l.store.StoreNextSample()
}

func (l *pnnLearner) captureClassifier(base *supervised.BaseModel) func() classifier {
	samples := l.store.GetFirstSamples(l.store.GetStoredCount())
	net := pnn.Network{
		Patterns: samples.Rows, ClassIndices: samples.ClassIndices, ClassCount: len(base.Split.ClassNames),
		Sigma: l.sigma, HasEqualPriors: l.hasEqualPriors,
	}
	return func() classifier { return kernelClassifier{Classifier: kernel.NewPNNClassifier(net)} }
}

func (l *pnnLearner) Clone() learner {
	clone := *l
	return &clone
}

func (*pnnLearner) estimateSizeBytes() int { return 0 }

func (*pnnLearner) getStepNoun() run.StepNoun { return run.SampleNoun }

func (*pnnLearner) listPhaseNames() []string {
	return []string{phasePresent, phaseMatch, phaseSum, phaseDecide, phaseStore}
}
