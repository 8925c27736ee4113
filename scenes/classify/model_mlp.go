package classify

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/backprop"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

// The phases of backpropagation.
const (
	phasePresent  = "Present"
	phaseForward  = "Forward"
	phaseBackward = "Backward"
	phaseAdapt    = "Adapt"
)

// mlpLearner trains a multilayer perceptron by backpropagation.
type mlpLearner struct {
	net            *backprop.Network
	rate, momentum float64
	switchStep     int
	sampleHistory  run.SampleHistory
	trace          backprop.StepTrace // of the last traced step
}

func newMLPLearner(base *supervised.BaseModel, s settings.Values) *mlpLearner {
	random := s.NewRandomStream(settings.StreamInitialization).NewGenerator()
	return &mlpLearner{
		net:        backprop.NewNetwork(base.Sampler.GetDimension(), s.Get(unitCountSetting), len(base.Split.ClassNames), random),
		switchStep: s.Get(switchStepSetting),
	}
}

func (l *mlpLearner) applySettings(_ *supervised.BaseModel, s settings.Values, _ bool) {
	l.rate, l.momentum = s.Get(rateSetting), s.Get(momentumSetting)
}

func (l *mlpLearner) applyAction(base *supervised.BaseModel, a run.Action) error {
	return base.ApplyAction(a)
}

func (l *mlpLearner) trainStep(base *supervised.BaseModel, step run.StepContext) error {
	x, row, err := l.getNextSample(base, step.StepIndex)
	if err != nil {
		return err
	}
	var trace *backprop.StepTrace
	if step.TraceEnabled {
		trace = &l.trace
	}
	l.net.TrainStep(x, base.Split.GetClassIndex(row), l.rate, l.momentum, trace)
	if run.HasDiverged(l.net.Hidden.Weights, base.Sampler.MaxAbsValue) || run.HasDiverged(l.net.Output.Weights, base.Sampler.MaxAbsValue) {
		return &run.StopError{
			IsFailure: true,
			Reason:    i18n.Translate("The weights have grown out of all bounds. Lower the learning rate or the momentum, and restart."),
		}
	}
	if !step.Headless {
		l.sampleHistory.AddSample(row, -1)
	}
	return nil
}

// getLastClass returns the class that is excluded from training until switchStep.
func (l *mlpLearner) getLastClass() int { return len(l.net.Output.Outputs) - 1 }

// isClassTrained reports whether class is trained in the zero-based step.
func (l *mlpLearner) isClassTrained(class, step int) bool {
	return l.switchStep == 0 || (class == l.getLastClass()) == (step >= l.switchStep)
}

// getNextSample returns the next sample whose class is trained in step.
func (l *mlpLearner) getNextSample(base *supervised.BaseModel, step int) (x []float64, row int, err error) {
	isTrained := func(class int) bool { return l.isClassTrained(class, step) }
	for skippedCount := 0; ; skippedCount++ {
		x, row, err = base.Sampler.ReadSample()
		if err != nil || row < 0 || isTrained(base.Split.GetClassIndex(row)) {
			return x, row, err
		}
		if skippedCount == len(base.Sampler.Rows) && !slices.ContainsFunc(base.Split.TrainingSet.ClassIndices, isTrained) {
			return nil, -1, &run.StopError{
				Reason: i18n.Translate(
					"The classes that are to be taught now have no samples. Add some, or set the switch to the last class to 0."),
			}
		}
	}
}

func (l *mlpLearner) captureClassifier(*supervised.BaseModel) func() classifier {
	net := l.net.Clone()
	return func() classifier { return mlpClassifier{net} }
}

func (l *mlpLearner) Clone() learner {
	clone := *l
	clone.net = l.net.Clone()
	return &clone
}

func (l *mlpLearner) estimateSizeBytes() int {
	return 48 * (len(l.net.Hidden.Weights) + len(l.net.Output.Weights))
}

func (*mlpLearner) getStepNoun() run.StepNoun { return run.SampleNoun }

func (*mlpLearner) listPhaseNames() []string {
	return []string{phasePresent, phaseForward, phaseBackward, phaseAdapt}
}
