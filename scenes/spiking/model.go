package spiking

import (
	"selforg/internal/dataset"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/spiking"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// The phases of a step. The first five occur in every tick, but are animated only for the first spike.
const (
	phaseEncode    = "Encode"
	phaseIntegrate = "Integrate"
	phaseFire      = "Fire"
	phaseInhibit   = "Inhibit"
	phaseAdapt     = "Adapt"
	phaseRepeat    = "Repeat"
)

const evaluationTrainCount = 64

type model struct {
	run.BaseModel
	layer          *spiking.Layer
	noiseStream    settings.RandomStream
	fullScaleValue float64 // the data value that maps to an input of 1

	evaluationSet    spiking.EvaluationSet // copy-on-write
	evaluationStream settings.RandomStream // for spike trains outside the run; each use starts from a copy

	lastTrace *spiking.StepTrace // nil unless the last step was traced
	// snapshots[level] is the layer after the last step that is a multiple of 2^(level+1). Snapshots are immutable.
	snapshots [16]*spiking.Layer
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	neuronCount := s.Get(neuronCountSetting)
	if initialWeights == nil {
		random := s.NewRandomStream(settings.StreamInitialization).NewGenerator()
		initialWeights = codebook.NewUniformWeights(neuronCount, s.GetTable().GetDimension(), 0.2, 0.4, random)
	} else if err := validateInitialWeights(initialWeights, neuronCount); err != nil {
		return nil, err
	}
	baseModel := run.NewBaseModel(s)
	return &model{
		BaseModel:        baseModel,
		layer:            spiking.NewLayer(initialWeights),
		noiseStream:      *s.NewRandomStream(settings.StreamNoise),
		fullScaleValue:   max(1, baseModel.Sampler.MaxAbsValue),
		evaluationStream: *s.NewRandomStream(settings.StreamInitialization),
	}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	spikeProbability := s.Get(spikeProbabilitySetting)
	isEvaluationSetStale := m.evaluationSet == nil || s.GetTable() != m.Sampler.Table || spikeProbability != m.layer.SpikeProbability
	m.BaseModel.ApplySettings(s)
	m.layer.Dynamics = spiking.Dynamics{
		SpikeProbability:   spikeProbability,
		DecayFactor:        spiking.ComputeDecayFactor(s.Get(timeConstantSetting)),
		Threshold:          s.Get(thresholdSetting),
		ThresholdIncrement: s.Get(fatigueSetting),
		HasInhibition:      s.Get(inhibitionSetting),
	}
	if isEvaluationSetStale {
		randomStream := m.evaluationStream
		inputs := m.subsampleInputs(evaluationTrainCount)
		m.evaluationSet = spiking.NewEvaluationSet(inputs, evaluationTrainCount, spikeProbability, randomStream.NewGenerator())
	}
	m.saveSnapshot(0)
}

// saveSnapshot stores a copy of the layer at every level of snapshots whose period divides stepCount.
func (m *model) saveSnapshot(stepCount int) {
	if stepCount%2 == 1 {
		return
	}
	layer := m.layer.Clone()
	for level := 0; level < len(m.snapshots) && stepCount%(2<<level) == 0; level++ {
		m.snapshots[level] = layer
	}
}

// scaleInput divides row by fullScaleValue and clamps the result to [0, 1].
func (m *model) scaleInput(row []float64) []float64 {
	x := make([]float64, len(row))
	for i, v := range row {
		x[i] = min(max(v/m.fullScaleValue, 0), 1)
	}
	return x
}

func (m *model) TrainStep(step run.StepContext) error {
	row, _, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	m.lastTrace = nil
	if step.TraceEnabled {
		m.lastTrace = &spiking.StepTrace{}
	}
	m.layer.TrainStep(m.scaleInput(row), m.Rate.AdvanceValue(step), m.noiseStream.NewGenerator(), m.lastTrace)
	if !step.Headless {
		m.saveSnapshot(step.StepIndex + 1)
	}
	return nil
}

func (m *model) ListPhases() []run.Phase {
	if m.lastTrace == nil {
		return nil
	}
	phases := []run.Phase{{Name: phaseEncode, Seconds: 1.2}, {Name: phaseIntegrate, Seconds: 2}}
	if m.lastTrace.Spikes == nil {
		return phases
	}
	phases = append(phases, run.Phase{Name: phaseFire, Seconds: 1})
	if m.lastTrace.PreviousLayer.HasInhibition {
		phases = append(phases, run.Phase{Name: phaseInhibit, Seconds: 1})
	}
	return append(phases, run.Phase{Name: phaseAdapt, Seconds: 1.5}, run.Phase{Name: phaseRepeat, Seconds: 2.5})
}

func (m *model) GetStepNoun() run.StepNoun {
	return run.StepNoun{Singular: "pattern", Plural: "patterns"}
}

func (m *model) DetachState() { m.layer = m.layer.Clone() }

func (m *model) EstimateSizeBytes() int {
	return 8*len(m.layer.Weights)*(len(m.layer.Weights[0])+8)*(2+len(m.snapshots)/2) + m.BaseModel.EstimateSizeBytes()
}

// subsampleInputs returns scaleInput of at most maxCount data rows.
func (m *model) subsampleInputs(maxCount int) [][]float64 {
	var inputs [][]float64
	for _, row := range dataset.SubsampleRows(m.Sampler.Rows, maxCount) {
		inputs = append(inputs, m.scaleInput(row))
	}
	return inputs
}
