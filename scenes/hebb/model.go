package hebb

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/hebb"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of a step.
const (
	phaseFire     = "Fire"
	phaseMultiply = "Multiply"
	phaseAdapt    = "Adapt"
)

var phaseNames = []string{phaseFire, phaseMultiply, phaseAdapt}

// model modifies no slice or pointer target in place, so it needs no DetachState.
type model struct {
	run.BaseModel
	synapse        hebb.Synapse
	rule           hebb.Rule
	initialWeight  float64
	expectedWeight float64 // initialWeight plus the expected Δw of every step
	trace          *hebb.StepTrace

	source      activitySource
	sourceTable *dataset.Table // from which source was computed
	noiseStream settings.RandomStream

	decreaseCount   int // steps with Δw < 0
	statistics      runningStatistics
	activityHistory activityHistory
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	if initialWeights != nil {
		return nil, i18n.Error("a synapse has a single weight: in place of a table of starting weights, give --set weight=VALUE")
	}
	w := s.Get(initialWeightSetting)
	m := &model{
		BaseModel: run.NewBaseModel(s), synapse: hebb.Synapse{W: w}, initialWeight: w, expectedWeight: w,
		noiseStream: *s.NewRandomStream(settings.StreamNoise),
	}
	m.activityHistory.stride = 1 + max(0, s.Get(settings.StepCount)-1)/len(m.activityHistory.bins)
	return m, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	if m.sourceTable != s.GetTable() {
		m.sourceTable, m.source = s.GetTable(), newActivitySource(m.Sampler.Rows)
	}
	m.source.correlation = s.Get(correlationSetting)
	m.rule = hebb.Rule{}
	if isCovariance(s) {
		m.rule = m.source.getCovarianceRule()
	}
}

func (m *model) TrainStep(step run.StepContext) error {
	sample, rowIndex, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	p := activityPair{sample[0], sample[1]}
	if m.noiseStream.NewGenerator().Float64() < math.Abs(m.source.correlation) && rowIndex >= 0 {
		p = m.source.newCorrelatedPair(p.x)
	}
	learningRate := m.Rate.AdvanceValue(step)
	m.trace = nil
	if step.TraceEnabled {
		m.trace = &hebb.StepTrace{}
	}
	change := m.synapse.TrainStep(p.x, p.y, m.rule, learningRate, m.trace)
	m.expectedWeight += learningRate * m.source.computeExpectedChange(m.rule)
	if run.HasDiverged([]float64{m.synapse.W}, m.Sampler.MaxAbsValue) {
		return &run.StopError{
			IsFailure: true,
			Reason: i18n.Translate(
				"Nothing in Hebb's rule holds the weight back, and it has grown out of all bounds. Lower the learning rate and restart."),
		}
	}
	if change < 0 {
		m.decreaseCount++
	}
	m.statistics.addPair(p)
	m.activityHistory.addStep(activityBin{p.x, p.y, m.rule.ComputeWeightChange(p.x, p.y, 1)})
	return nil
}

func (m *model) ListPhases() []run.Phase {
	if m.trace == nil {
		return nil
	}
	return run.NewUniformPhases(phaseNames...)
}

func (m *model) EstimateSizeBytes() int {
	return 24*len(m.activityHistory.bins) + m.BaseModel.EstimateSizeBytes()
}
