package ica

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/ica"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of a step. With either method, W changes in the last phase.
const (
	phaseWhiten        = "Whiten"
	phaseSeparate      = "Separate"
	phaseAdapt         = "Adapt"
	phaseAverage       = "Average"
	phaseOrthogonalize = "Orthogonalize"
)

type model struct {
	run.BaseModel
	mixtures        *whitenedData
	w               ica.Matrix
	isFastICA       bool
	operationCounts ica.OperationCounts
	trace           *ica.StepTrace

	// Natural gradient only.
	nonlinearity  ica.Nonlinearity
	lastSample    []float64 // before whitening
	sampleHistory run.SampleHistory

	// FastICA only.
	maxRowChange, tolerance float64
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	n := s.GetTable().GetDimension()
	m := &model{
		BaseModel: run.NewBaseModel(s), mixtures: newWhitenedData(s.GetTable()), w: ica.NewIdentityMatrix(n),
		isFastICA: isFastICA(s), maxRowChange: math.Inf(1),
	}
	switch {
	case initialWeights != nil:
		return m, m.setInitialWeights(initialWeights)
	case s.Get(initializationSetting) == initializationRandom:
		m.w = ica.NewRandomOrthogonalMatrix(n, s.NewRandomStream(settings.StreamInitialization).NewGenerator())
	}
	return m, nil
}

// setInitialWeights sets W from unmixing, which applies to the centered, unwhitened data.
func (m *model) setInitialWeights(unmixing ica.Matrix) error {
	if len(unmixing) != len(m.w) {
		return i18n.Errorf("the starting weights have %d rows: give %d, one per output", len(unmixing), len(m.w))
	}
	inverseWhitening, _ := m.mixtures.whitening.V.ComputeInverse()
	m.w = unmixing.MultiplyBy(inverseWhitening)
	if _, isInvertible := m.w.ComputeInverse(); !isInvertible {
		return i18n.Error("the starting weights are a singular matrix, which cannot separate the mixtures: give linearly independent rows")
	}
	if m.isFastICA {
		m.w = m.w.OrthogonalizeRows()
	}
	return nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	if s.GetTable() != m.mixtures.table {
		m.mixtures = newWhitenedData(s.GetTable())
		m.maxRowChange = math.Inf(1)
	}
	m.tolerance = s.Get(toleranceSetting)
	m.nonlinearity = ica.NonlinearityTanh
	if s.Get(nonlinearitySetting) == nonlinearityCube {
		m.nonlinearity = ica.NonlinearityCube
	}
}

func (m *model) ApplyAction(a run.Action) error {
	if m.isFastICA {
		return i18n.Errorf("FastICA learns from all samples at once, and has no gesture %q", a.Kind)
	}
	return m.BaseModel.ApplyAction(a)
}

func (m *model) TrainStep(step run.StepContext) error {
	x, rowIndex, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	m.trace = nil
	if step.TraceEnabled {
		m.trace = &ica.StepTrace{}
	}
	if m.isFastICA {
		return m.trainFastICAStep(step)
	}
	return m.trainNaturalGradientStep(step, x, rowIndex)
}

// trainNaturalGradientStep trains on the mixtures x. rowIndex is −1 if x is not a row of the table.
func (m *model) trainNaturalGradientStep(step run.StepContext, x []float64, rowIndex int) error {
	var z []float64
	if rowIndex >= 0 {
		z = m.mixtures.z[rowIndex]
	} else {
		z = m.mixtures.whitening.TransformSample(x)
	}
	m.w.TrainNaturalGradientStep(z, m.nonlinearity, m.Rate.AdvanceValue(step), m.trace)
	if slices.ContainsFunc(m.w, func(row []float64) bool { return run.HasDiverged(row, 1) }) {
		return &run.StopError{
			IsFailure: true,
			Reason: i18n.Translate(
				"The weights blew up: a large output makes φ(y)y so large that the step overshoots. Lower the rate η, or take φ = " +
					"tanh y for peaked signals, and restart."),
		}
	}
	m.operationCounts.AddNaturalGradientStep(len(m.w), m.nonlinearity)
	m.lastSample = x
	if !step.Headless {
		m.sampleHistory.AddSample(rowIndex, -1)
	}
	return nil
}

func (m *model) trainFastICAStep(step run.StepContext) error {
	if m.maxRowChange < m.tolerance {
		iterations := i18n.FormatPlural(step.StepIndex, "iteration", "iterations")
		return &run.StopError{Reason: i18n.Sprintf("FastICA has converged after %s: no row of W turns any more.", iterations)}
	}
	m.maxRowChange = m.w.TrainFastICAStep(m.mixtures.z, m.trace)
	m.operationCounts.AddFastICAStep(len(m.w), len(m.mixtures.z))
	return nil
}

func (m *model) listPhaseNames() []string {
	if m.isFastICA {
		return []string{phaseSeparate, phaseAverage, phaseOrthogonalize}
	}
	return []string{phaseWhiten, phaseSeparate, phaseAdapt}
}

func (m *model) ListPhases() []run.Phase {
	if m.trace == nil {
		return nil
	}
	phases := run.NewUniformPhases(m.listPhaseNames()...)
	if m.isFastICA {
		phases[1].Seconds, phases[2].Seconds = 1.5, 2.5 // FastICA takes few iterations, each with a large change of W
	}
	return phases
}

func (m *model) GetStepNoun() run.StepNoun {
	if m.isFastICA {
		return run.StepNoun{Singular: "iteration", Plural: "iterations"}
	}
	return run.SampleNoun
}

func (m *model) GetEpochLength() int {
	if m.isFastICA {
		return 1
	}
	return m.BaseModel.GetEpochLength()
}

func (m *model) DetachState() { m.w = m.w.Clone() }

func (m *model) EstimateSizeBytes() int {
	return 2048 + m.BaseModel.EstimateSizeBytes() + 24*len(m.w)*len(m.w)
}
