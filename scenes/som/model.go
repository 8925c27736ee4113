package som

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/som"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

// The phases of a step.
const (
	phasePresent   = "Present"
	phaseCompete   = "Compete"
	phaseCooperate = "Cooperate"
	phaseAdapt     = "Adapt"
)

var (
	onlinePhaseNames = []string{phasePresent, phaseCompete, phaseCooperate, phaseAdapt}
	batchPhaseNames  = []string{phaseCompete, phaseAdapt}
)

type model struct {
	competitive.BaseModel
	network som.Map
	edges   []som.Edge // of network.Lattice; immutable
	isBatch bool

	settingValues settings.Values
	radius        run.ScheduledValue
	lastTrace     *som.StepTrace // nil if the last step was not traced
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	lattice := getLattice(s)
	latticeSize := competitive.LatticeSize{RowCount: lattice.RowCount, ColumnCount: lattice.ColumnCount}
	base, err := competitive.NewBaseModel(s, initialWeights, latticeSize, getDistanceMetric(s))
	if err != nil {
		return nil, err
	}
	network := som.Map{Codebook: base.Codebook, Lattice: lattice}
	return &model{BaseModel: base, network: network, edges: lattice.ListEdges(), isBatch: isBatch(s)}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.settingValues = s
	m.network.Neighborhood = getNeighborhood(s)
	m.radius.ApplySchedule(s, radiusSchedule)
}

func (m *model) TrainStep(step run.StepContext) error {
	p := som.Parameters{Rate: m.Rate.AdvanceValue(step), Radius: m.radius.AdvanceValue(step)}
	m.lastTrace = nil
	if step.TraceEnabled {
		m.lastTrace = &som.StepTrace{}
	}
	if m.isBatch {
		return m.trainBatch(step, p.Radius)
	}
	x, rowIndex, err := m.ReadNextInput(step)
	if err != nil {
		return err
	}
	p.Conscience, p.ConscienceStrength = m.GetConscience(step.ScheduleProgress)
	winner := m.network.TrainStep(x, p, m.lastTrace)
	if m.network.Neighborhood.HasInhibition() && run.HasDiverged(m.Codebook.GetFlatWeights(), m.Sampler.MaxAbsValue) {
		reason := i18n.Translate("The kernel's rim has pushed units out of all bounds. Lower the inhibition κ and restart.")
		return &run.StopError{IsFailure: true, Reason: reason}
	}
	m.RecordStep(step, rowIndex, winner)
	return nil
}

func (m *model) trainBatch(step run.StepContext, radius float64) error {
	if _, _, err := m.Sampler.ReadSample(); err != nil { // detects an empty dataset and advances a moving source
		return err
	}
	m.network.TrainBatch(m.NormalizeInputs(m.Sampler.GetAllRows()), radius, m.lastTrace)
	m.RecordStep(step, -1, -1)
	return nil
}

func (m *model) listPhaseNames() []string {
	if m.isBatch {
		return batchPhaseNames
	}
	return onlinePhaseNames
}

func (m *model) ListPhases() []run.Phase {
	if m.lastTrace == nil {
		return nil
	}
	return run.NewUniformPhases(m.listPhaseNames()...)
}

func (m *model) GetStepNoun() run.StepNoun {
	if m.isBatch {
		return run.StepNoun{Singular: "epoch", Plural: "epochs"}
	}
	return run.SampleNoun
}

func (m *model) GetEpochLength() int {
	if m.isBatch {
		return 1
	}
	return m.Sampler.GetEpochLength()
}

func (m *model) DetachState() {
	m.BaseModel.DetachState()
	m.network = m.network.CloneWithCodebook(m.Codebook)
}
