package wta

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/wta"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

// The phases of a step.
const (
	phasePresent = "Present"
	phaseCompete = "Compete"
	phaseAdapt   = "Adapt"
)

var phaseNames = []string{phasePresent, phaseCompete, phaseAdapt}

type model struct {
	competitive.BaseModel
	rule      wta.Rule
	history   winnerHistory
	lastTrace *stepTrace
}

// stepTrace is the trace of a step with the source row of its input, which is −1 for interactive input.
type stepTrace struct {
	wta.StepTrace
	rowIndex int
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	m := &model{rule: getRule(s)}
	latticeSize := competitive.LatticeSize{RowCount: 1, ColumnCount: s.Get(unitCountSetting)}
	if initialWeights == nil && s.Get(competitive.InitializationSetting) == initEvenlySpaced {
		circleWeights := codebook.NewCircleWeights(latticeSize.ColumnCount, []float64{0, 0}, 1)
		initialWeights = run.NewSampler(s).Scaler.InverseTransformRows(circleWeights...)
	}
	var err error
	m.BaseModel, err = competitive.NewBaseModel(s, initialWeights, latticeSize, m.rule.GetMetric())
	if err != nil {
		return nil, err
	}
	weights := m.Codebook.GetWeightRows()
	if initialWeights != nil {
		weights = m.Sampler.Scaler.TransformRows(initialWeights...)
	}
	for j, w := range weights {
		w = m.rule.ComputeTarget(w)
		if w == nil && initialWeights != nil {
			return nil, i18n.Errorf("row %d of the starting weights: %w", j+1, errInvalidVector)
		}
		m.Codebook.SetUnitWeights(j, w)
	}
	return m, nil
}

var errInvalidVector = i18n.Error("this rule needs a vector that is not all 0 and, for sum-to-one, has no negative value")

func (m *model) ApplySettings(s settings.Values) {
	previousTable := m.Sampler.Table
	m.BaseModel.ApplySettings(s)
	if m.Sampler.Table != previousTable || m.history.rows == nil {
		m.history.resetRows(len(m.Sampler.Rows))
	}
}

func (m *model) ApplyAction(a run.Action) error {
	if a.Kind != run.ActionMove || m.rule != wta.SumToOne {
		return m.BaseModel.ApplyAction(a)
	}
	if err := a.ValidateCoordinates(m.Codebook.GetDimension()); err != nil {
		return err
	}
	if m.rule.ComputeTarget(a.Coordinates) == nil {
		return errInvalidVector
	}
	err := m.BaseModel.ApplyAction(a)
	if err == nil {
		m.Codebook.SetUnitWeights(a.UnitIndex, m.rule.ComputeTarget(a.Coordinates))
	}
	return err
}

// readNextSample returns the next preprocessed input, or nil if the rule rejects the sample.
func (m *model) readNextSample(step run.StepContext) (x []float64, rowIndex int, err error) {
	if m.rule != wta.SumToOne {
		return m.ReadNextInput(step)
	}
	x, rowIndex, err = m.Sampler.ReadSample()
	if err != nil {
		return nil, rowIndex, err
	}
	return m.rule.PreprocessInput(x), rowIndex, nil
}

func (m *model) TrainStep(step run.StepContext) error {
	parameters := wta.Parameters{LearningRate: m.Rate.AdvanceValue(step)}
	parameters.Conscience, parameters.ConscienceStrength = m.GetConscience(step.ScheduleProgress)
	x, rowIndex, err := m.readNextSample(step)
	if err != nil {
		return err
	}
	var trace *wta.StepTrace
	m.lastTrace = nil
	if step.TraceEnabled {
		m.lastTrace = &stepTrace{rowIndex: rowIndex}
		trace = &m.lastTrace.StepTrace
	}
	result := m.rule.TrainStep(m.Codebook, x, parameters, trace)
	if result.Winner >= 0 {
		m.history.recordRow(rowIndex, result.UnbiasedWinner, result.Displacement) // metrics ignore the conscience
	}
	if !step.Headless {
		m.history.recordStep(step.StepIndex, rowIndex, result.Winner, m.computeAngles())
	}
	m.RecordStep(step, rowIndex, result.Winner)
	return nil
}

func computeAngleDegrees(w []float64) float64 { return math.Atan2(w[1], w[0]) * 180 / math.Pi }

// computeAngles returns the directions, in degrees, of the first getAngleCount units.
func (m *model) computeAngles() (angles [maxAngleCount]float64) {
	for j := range m.getAngleCount() {
		angles[j] = computeAngleDegrees(m.Codebook.GetUnitWeights(j))
	}
	return angles
}

// getAngleCount returns the number of units whose angle is reported, which is 0 unless the weights lie on the unit circle.
func (m *model) getAngleCount() int {
	if m.rule != wta.Normalized || m.Codebook.GetDimension() != 2 {
		return 0
	}
	return min(maxAngleCount, m.Codebook.GetUnitCount())
}

func (m *model) ListPhases() []run.Phase {
	if m.lastTrace == nil {
		return nil
	}
	return run.NewUniformPhases(phaseNames...)
}

func (m *model) DetachState() {
	m.BaseModel.DetachState()
	m.history.rows = slices.Clone(m.history.rows)
}

func (m *model) EstimateSizeBytes() int {
	return m.BaseModel.EstimateSizeBytes() + m.history.estimateSizeBytes()
}
