package hamming

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/hamming"
	"selforg/internal/nets/sumtoone"
	"selforg/internal/run"
	"selforg/internal/settings"
)

type model struct {
	run.BaseModel
	patternSet
	network hamming.Network

	flipProbability  float64
	noiseStream      settings.RandomStream
	evaluationStream settings.RandomStream // never advanced, so every evaluation flips the same bits
	// storedEvaluation is set by ApplySettings if the prototypes are stored, because no step changes it then.
	storedEvaluation hamming.Evaluation

	statistics runningStatistics
	lastTrace  *stepTrace
	lastResult hamming.MaxnetResult // of the last step, traced or not
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	m := &model{
		BaseModel:        run.NewBaseModel(s),
		network:          hamming.Network{HasStoredPrototypes: isStored(s)},
		noiseStream:      *s.NewRandomStream(settings.StreamNoise),
		evaluationStream: *s.NewRandomStream(settings.StreamData),
		lastResult:       hamming.MaxnetResult{Outcome: hamming.NoWinner, Winner: -1},
	}
	if m.network.HasStoredPrototypes {
		if initialWeights != nil {
			return nil, i18n.Error(
				"stored prototypes are the rows of the data, so there are no starting weights: give them with --data, or set rule=learning")
		}
		return m, nil
	}
	var err error
	m.network.Weights, err = createInitialWeights(s, initialWeights)
	return m, err
}

// createInitialWeights returns customWeights normalized to a sum of 1 or, if that is nil, the weights that initializationSetting
// selects.
func createInitialWeights(s settings.Values, customWeights [][]float64) ([][]float64, error) {
	random := s.NewRandomStream(settings.StreamInitialization).NewGenerator()
	weights := sumtoone.NewRandomWeights(getUnitCount(s), s.GetTable().GetDimension(), random)
	if customWeights != nil && len(customWeights) != len(weights) {
		return nil, i18n.Errorf("the starting weights have %d rows and the network has %d units: give one row per unit",
			len(customWeights), len(weights))
	}
	for j, w := range customWeights {
		weights[j] = sumtoone.NormalizeSum(w)
		if weights[j] == nil {
			return nil, i18n.Errorf("row %d of the starting weights cannot be scaled to a sum of 1: give weights of 0 or more, not all 0",
				j+1)
		}
	}
	if customWeights == nil && s.Get(initializationSetting) == initFromSamples {
		sumtoone.InitializeFromSamples(weights, newPatternSet(s.GetTable()).Patterns, random)
	}
	return weights, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	if m.table != s.GetTable() {
		m.patternSet, m.lastTrace = newPatternSet(s.GetTable()), nil
		if m.network.HasStoredPrototypes {
			m.network = hamming.NewStoredNetwork(m.Patterns)
		}
		m.statistics = newRunningStatistics(m.network)
	}
	m.network.Threshold = s.Get(thresholdSetting)
	m.network.Saturation = s.Get(saturationSetting)
	m.network.Epsilon = s.Get(epsilonSetting)
	m.flipProbability = s.Get(noiseSetting)
	if m.network.HasStoredPrototypes {
		m.storedEvaluation = m.EvaluateNetwork(m.network, m.flipProbability, m.newEvaluationGenerator())
	}
}

func (m *model) ApplyAction(a run.Action) error {
	if a.Kind != run.ActionPresent {
		return i18n.Errorf("this scene has no gesture %q", a.Kind)
	}
	if !containsOnly(a.Coordinates, -1, 0, 1) {
		return i18n.Error("a pattern for a Hamming network is made of 0 and 1, or of -1 and 1")
	}
	return m.BaseModel.ApplyAction(a)
}

func (m *model) TrainStep(step run.StepContext) error {
	sample, rowIndex, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	x := binarizePattern(sample)
	if rowIndex >= 0 {
		x = hamming.FlipBits(x, m.flipProbability, m.noiseStream.NewGenerator())
	}
	var trace *hamming.StepTrace
	if step.TraceEnabled {
		trace = new(hamming.StepTrace)
	}
	m.lastResult = m.network.TrainStep(x, m.Rate.AdvanceValue(step), trace)
	m.lastTrace = newStepTrace(trace, rowIndex)
	if !step.Headless {
		m.statistics.recordStep(m.network, x, m.lastResult.Winner)
	}
	return nil
}

// GetRate returns the learning rate of the last step, or 0 for stored prototypes.
func (m *model) GetRate() float64 {
	if m.network.HasStoredPrototypes {
		return 0
	}
	return m.BaseModel.GetRate()
}

func (m *model) ListPhases() []run.Phase {
	if m.lastTrace == nil {
		return nil
	}
	return m.lastTrace.listPhases()
}

func (m *model) DetachState() { m.statistics = m.statistics.Clone() }

func (m *model) EstimateSizeBytes() int {
	valuesPerUnit := 3 * m.table.GetDimension()
	if m.lastTrace != nil {
		valuesPerUnit += 2 * len(m.lastTrace.Rounds)
	}
	return 8*valuesPerUnit*len(m.network.Weights) + m.BaseModel.EstimateSizeBytes()
}
