package classify

import (
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

// learner is the training procedure of one choice of ruleSetting.
type learner interface {
	// applySettings reads the live settings. isEdited reports that the data in base has changed.
	applySettings(base *supervised.BaseModel, s settings.Values, isEdited bool)
	applyAction(base *supervised.BaseModel, a run.Action) error
	trainStep(base *supervised.BaseModel, step run.StepContext) error
	// captureClassifier returns a function that builds the current classifier, regardless of later steps and settings.
	captureClassifier(base *supervised.BaseModel) func() classifier

	getStepNoun() run.StepNoun
	listPhaseNames() []string // the classifier changes in the last phase
	estimateSizeBytes() int
	Clone() learner
}

type model struct {
	supervised.BaseModel
	learner learner
	// buildPreviousClassifier builds the classifier from before the last step. It is nil unless that step was traced.
	buildPreviousClassifier func() classifier
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if initialWeights != nil {
		return nil, i18n.Error(
			"classify takes no starting weights, since they are not points like the data: leave out --start, and change the seed for " +
				"another start")
	}
	m := &model{BaseModel: supervised.NewBaseModel(s)}
	switch s.Get(ruleSetting) {
	case ruleMLP:
		m.learner = newMLPLearner(&m.BaseModel, s)
	case ruleRBF:
		m.learner = &rbfLearner{store: supervised.NewSampleStore(m.Sampler), maxCenterCount: s.Get(unitCountSetting)}
	case ruleSVM:
		m.learner = &svmLearner{}
	default:
		m.learner = &pnnLearner{store: supervised.NewSampleStore(m.Sampler)}
	}
	return m, nil
}

func (m *model) ApplySettings(s settings.Values) {
	isEdited := m.Split.ApplySettings(s, &m.Sampler)
	if isEdited {
		m.buildPreviousClassifier = nil
	}
	m.learner.applySettings(&m.BaseModel, s, isEdited)
}

func (m *model) ApplyAction(a run.Action) error { return m.learner.applyAction(&m.BaseModel, a) }

func newUnsupportedActionError(a run.Action) error {
	return i18n.Errorf("this classifier learns from all the samples at once, so it has no gesture %q", a.Kind)
}

func (m *model) TrainStep(step run.StepContext) error {
	m.buildPreviousClassifier = nil
	if step.TraceEnabled {
		m.buildPreviousClassifier = m.learner.captureClassifier(&m.BaseModel)
	}
	return m.learner.trainStep(&m.BaseModel, step)
}

func (m *model) buildClassifier() classifier { return m.learner.captureClassifier(&m.BaseModel)() }

func (m *model) ListPhases() []run.Phase {
	if m.buildPreviousClassifier == nil {
		return nil
	}
	return run.NewUniformPhases(m.learner.listPhaseNames()...)
}

func (m *model) GetStepNoun() run.StepNoun { return m.learner.getStepNoun() }

func (m *model) GetEpochLength() int {
	if m.GetStepNoun() != run.SampleNoun { // each step of a batch learner uses all the data
		return 1
	}
	return m.BaseModel.GetEpochLength()
}

func (m *model) DetachState() { m.learner = m.learner.Clone() }

func (m *model) EstimateSizeBytes() int {
	return 4096 + m.BaseModel.EstimateSizeBytes() + m.learner.estimateSizeBytes()
}
