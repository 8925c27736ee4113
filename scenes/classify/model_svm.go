package classify

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/kernel"
	"selforg/internal/nets/svm"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

const phaseSelect = "Select"

// svmLearner trains a one-vs-rest support vector machine. Each step optimizes one pair of samples.
type svmLearner struct {
	machines    svm.Classifier
	sigma, cost float64
	trace       svm.StepTrace // of the last traced step
}

// applySettings restarts from α = 0 if isEdited, and warm-starts from the current α if σ or C changed.
func (l *svmLearner) applySettings(base *supervised.BaseModel, s settings.Values, isEdited bool) {
	sigma, cost := s.Get(sigmaSetting), s.Get(costSetting)
	if isEdited || l.machines == nil {
		trainingSet := base.Split.TrainingSet
		l.machines = svm.NewClassifier(trainingSet.Rows, trainingSet.ClassIndices, len(base.Split.ClassNames), sigma, cost)
	} else if sigma != l.sigma || cost != l.cost {
		l.machines = l.machines.WithHyperparameters(sigma, cost)
	}
	l.sigma, l.cost = sigma, cost
}

func (l *svmLearner) trainStep(base *supervised.BaseModel, step run.StepContext) error {
	if len(base.Sampler.Rows) == 0 {
		return supervised.NewNoDataError()
	}
	var trace *svm.StepTrace
	if step.TraceEnabled {
		trace = &l.trace
	}
	if isConverged := l.machines.TrainStep(trace); isConverged {
		return &run.StopError{Reason: i18n.Translate("The margin is optimal: no pair of samples can improve it. Change σ or C to go on.")}
	}
	return nil
}

func (l *svmLearner) captureClassifier(*supervised.BaseModel) func() classifier {
	outputs := l.machines.BuildNetworks()
	return func() classifier { return kernelClassifier{Classifier: &kernel.Classifier{Outputs: outputs}} }
}

func (l *svmLearner) Clone() learner {
	clone := *l
	clone.machines = l.machines.Clone()
	return &clone
}

func (*svmLearner) applyAction(_ *supervised.BaseModel, a run.Action) error {
	return newUnsupportedActionError(a)
}

func (l *svmLearner) estimateSizeBytes() int {
	return 24 * len(l.machines) * len(l.machines[0].Alpha)
}

func (*svmLearner) getStepNoun() run.StepNoun {
	return run.StepNoun{Singular: "iteration", Plural: "iterations"}
}

func (*svmLearner) listPhaseNames() []string { return []string{phaseSelect, phaseSolve} }
