package lvq

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/lvq"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/supervised"
)

// The phases of a step.
const (
	phasePresent = "Present"
	phaseCompete = "Compete"
	phaseJudge   = "Judge"
	phaseAdapt   = "Adapt"
)

var phaseNames = []string{phasePresent, phaseCompete, phaseJudge, phaseAdapt}

type model struct {
	competitive.BaseModel
	split   supervised.TrainTestSplit
	network *lvq.Network // trains Codebook

	lastGain  float64 // of the winner in the last step: positive for attraction, negative for repulsion
	lastTrace *lvq.StepTrace
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	split, sampler := supervised.NewTrainTestSplit(s)
	latticeSize := competitive.LatticeSize{RowCount: 1, ColumnCount: s.Get(unitCountSetting)}
	baseModel, err := competitive.NewBaseModel(split.WithTrainingData(s), initialWeights, latticeSize, codebook.Euclidean)
	if err != nil {
		return nil, err
	}
	m := &model{BaseModel: baseModel, split: split}
	m.Sampler = sampler
	m.network = lvq.NewNetwork(m.Codebook, lvq.NewCyclicLabels(m.Codebook.GetUnitCount(), len(split.ClassNames)))
	m.initializePrototypes(s, initialWeights != nil)
	return m, nil
}

// initializePrototypes applies the initialization method in s. If hasCustomWeights, it can change only the labels.
func (m *model) initializePrototypes(s settings.Values, hasCustomWeights bool) {
	method := s.Get(competitive.InitializationSetting)
	random := s.NewRandomStream(settings.StreamInitialization).NewGenerator()
	set := lvq.TrainingSet{Rows: m.split.TrainingSet.Rows, ClassIndices: m.split.TrainingSet.ClassIndices}
	if len(set.Rows) == 0 {
		method = initBox
	}
	switch {
	case hasCustomWeights && method == initSOM:
		m.network.LabelByMajority(set)
	case hasCustomWeights:
	case method == initSOM:
		m.network.PretrainSOM(set, random)
	default:
		// The prototypes of a class without training samples keep these uniform weights.
		m.network.InitializeUniformly(m.Sampler.Summary.Min, m.Sampler.Summary.Max, random)
		if method != initBox {
			m.network.InitializeFromSamples(set, random)
		}
		if method == initLVQ1 {
			m.network.PretrainLVQ1(set, random)
		}
	}
}

func (m *model) GetTrainingData() (*supervised.TrainTestSplit, *run.Sampler) {
	return &m.split, &m.Sampler
}

func (m *model) ApplySettings(s settings.Values) {
	m.split.ApplySettings(s, &m.Sampler)
	m.BaseModel.ApplySettings(m.split.WithTrainingData(s))
	m.network.Rule = rulesByChoice[s.Get(ruleSetting)]
	m.network.Window = s.Get(windowSetting)
	m.network.Epsilon = s.Get(epsilonSetting)
}

func (m *model) ApplyAction(a run.Action) error {
	if a.Kind == run.ActionPresent {
		return m.split.ApplyAction(a, &m.Sampler)
	}
	return m.BaseModel.ApplyAction(a)
}

func (m *model) TrainStep(step run.StepContext) error {
	x, rowIndex, err := m.ReadNextInput(step)
	if err != nil {
		return err
	}
	if step.ElapsedSteps == 0 {
		m.network.ResetUnitRates()
	}
	m.lastTrace = nil
	if step.TraceEnabled {
		m.lastTrace = new(lvq.StepTrace)
	}
	updates := m.network.TrainStep(x, m.split.GetClassIndex(rowIndex), m.Rate.AdvanceValue(step), m.lastTrace)
	for _, update := range updates {
		if update.Gain < 0 && run.HasDiverged(m.Codebook.GetUnitWeights(update.UnitIndex), m.Sampler.MaxAbsValue) {
			reason := i18n.Translate(
				"Repulsion has driven a prototype out of all bounds. Lower the learning rate, or add prototypes, and restart.")
			return &run.StopError{IsFailure: true, Reason: reason}
		}
	}
	m.lastGain = updates[0].Gain
	updatedWinner := -1
	if m.lastGain != 0 {
		updatedWinner = updates[0].UnitIndex
	}
	m.RecordStep(step, rowIndex, updatedWinner)
	return nil
}

func (m *model) ListPhases() []run.Phase {
	if m.lastTrace == nil {
		return nil
	}
	return run.NewUniformPhases(phaseNames...)
}

func (m *model) DetachState() {
	m.BaseModel.DetachState()
	m.network = m.network.CloneWithCodebook(m.Codebook)
}

// listUnrepresentedClasses returns the classes that have training samples but no enabled prototype.
func (m *model) listUnrepresentedClasses() []int {
	hasPrototype := make([]bool, len(m.split.ClassNames))
	for j, class := range m.network.Labels {
		hasPrototype[class] = hasPrototype[class] || !m.Codebook.IsDisabled(j)
	}
	var classIndices []int
	for class := range hasPrototype {
		if !hasPrototype[class] && slices.Contains(m.split.TrainingSet.ClassIndices, class) {
			classIndices = append(classIndices, class)
		}
	}
	return classIndices
}
