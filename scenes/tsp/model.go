package tsp

import (
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/som"
	"selforg/internal/nets/tour"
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

var phaseNames = []string{phasePresent, phaseCompete, phaseCooperate, phaseAdapt}

type model struct {
	competitive.BaseModel
	network som.Map
	radius  run.ScheduledValue

	lastTrace     *som.StepTrace // nil if the last step was not traced
	lastCityIndex int            // −1 for an interactively presented input
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	unitCount := s.Get(unitCountSetting)
	latticeSize := competitive.LatticeSize{RowCount: 1, ColumnCount: unitCount}
	base, err := competitive.NewBaseModel(s, initialWeights, latticeSize, codebook.Euclidean)
	if err != nil {
		return nil, err
	}
	if initialWeights == nil {
		circle := codebook.NewCircleWeights(unitCount, base.Sampler.Summary.Mean, 0.1*computeCityExtent(&base.Sampler))
		base.Codebook = codebook.NewCodebook(circle, codebook.Euclidean)
	}
	return &model{BaseModel: base, network: tour.NewRingMap(base.Codebook)}, nil
}

// computeCityExtent returns the longest side of the cities' bounding box, and at least 1 for synthetic data.
func computeCityExtent(cities *run.Sampler) float64 {
	extent := 0.0
	if cities.Table.IsSynthetic {
		extent = 1
	}
	for k, minValue := range cities.Summary.Min {
		extent = max(extent, cities.Summary.Max[k]-minValue)
	}
	return extent
}

func (m *model) ApplySettings(s settings.Values) {
	m.BaseModel.ApplySettings(s)
	m.radius.ApplySchedule(s, radiusSchedule)
	if unitCount := s.Get(unitCountSetting); unitCount != m.Codebook.GetUnitCount() { // cities were added or removed
		tour.ResizeRing(m.Codebook, unitCount)
		m.RecordResize(true)
		m.network = tour.NewRingMap(m.Codebook)
		m.lastTrace = nil
	}
}

func (m *model) TrainStep(step run.StepContext) error {
	x, cityIndex, err := m.ReadNextInput(step)
	if err != nil {
		return err
	}
	m.lastCityIndex = cityIndex
	m.lastTrace = nil
	if step.TraceEnabled {
		m.lastTrace = &som.StepTrace{}
	}
	p := som.Parameters{Rate: m.Rate.AdvanceValue(step), Radius: m.radius.AdvanceValue(step)}
	m.RecordStep(step, cityIndex, m.network.TrainStep(x, p, m.lastTrace))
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
