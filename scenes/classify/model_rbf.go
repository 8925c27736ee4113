package classify

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/kernel"
	"selforg/internal/nets/rbf"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

// The phases of the RBF network. The SVM shares the second.
const (
	phaseAddCenter = "Place"
	phaseSolve     = "Solve"
)

// rbfLearner trains a regularized RBF network. Each step adds one sample as a center.
type rbfLearner struct {
	store          supervised.SampleStore
	maxCenterCount int
	sigma, lambda  float64
}

func (l *rbfLearner) applySettings(base *supervised.BaseModel, s settings.Values, isEdited bool) {
	l.sigma, l.lambda = s.Get(sigmaSetting), s.Get(lambdaSetting)
	if isEdited {
		l.store.ApplyDataEdit(&base.Sampler)
	}
}

func (*rbfLearner) applyAction(_ *supervised.BaseModel, a run.Action) error {
	return newUnsupportedActionError(a)
}

func (l *rbfLearner) trainStep(base *supervised.BaseModel, _ run.StepContext) error {
	switch {
	case len(base.Sampler.Rows) == 0:
		return supervised.NewNoDataError()
	case l.store.GetStoredCount() >= l.maxCenterCount || l.store.StoreNextSample() != nil:
		return &run.StopError{Reason: i18n.Translate("Every center is placed. Change σ or λ, and the weights are solved again at once.")}
	}
	return nil
}

func (l *rbfLearner) getCenters() [][]float64 {
	return l.store.GetFirstSamples(min(l.store.GetStoredCount(), l.maxCenterCount)).Rows
}

// captureClassifier defers the fit, which depends only on the centers, the data and the settings.
func (l *rbfLearner) captureClassifier(base *supervised.BaseModel) func() classifier {
	net := rbf.Network{Centers: l.getCenters(), Sigma: l.sigma}
	split, lambda := base.Split, l.lambda
	return func() classifier {
		outputs, effectiveLambda := net.FitClassifier(split.TrainingSet.Rows, split.TrainingSet.ClassIndices, len(split.ClassNames), lambda)
		return kernelClassifier{&kernel.Classifier{Outputs: outputs}, effectiveLambda}
	}
}

func (l *rbfLearner) Clone() learner {
	clone := *l
	return &clone
}

func (*rbfLearner) estimateSizeBytes() int { return 0 }

func (*rbfLearner) getStepNoun() run.StepNoun {
	return run.StepNoun{Singular: "center", Plural: "centers"}
}

func (*rbfLearner) listPhaseNames() []string { return []string{phaseAddCenter, phaseSolve} }
