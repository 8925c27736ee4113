package kmeans

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/kmeans"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

// The phases of an iteration.
const (
	phaseAssign = "Assign"
	phaseMove   = "Move"
)

type model struct {
	competitive.BaseModel
	lastTrace     *stepTrace           // nil before the first iteration
	isEdited      bool                 // an action changed the centers or the data after the last iteration
	centerHistory []*codebook.Codebook // the centers before each recent iteration, oldest first; copy-on-write
}

// stepTrace is the immutable trace of one iteration, with its difference from the previous one.
type stepTrace struct {
	kmeans.StepTrace
	previousCenters *codebook.Codebook // CentersBefore of the previous iteration; nil in the first
	reassignedCount int                // samples whose winner differs from the previous iteration's
}

func newModel(s settings.Values, initialWeights [][]float64) (run.Model, error) {
	centerCount := s.Get(centerCountSetting)
	latticeSize := competitive.LatticeSize{RowCount: 1, ColumnCount: centerCount}
	base, err := competitive.NewBaseModel(s, initialWeights, latticeSize, codebook.Euclidean)
	if err != nil {
		return nil, err
	}
	if initialWeights == nil && s.Get(competitive.InitializationSetting) == initPlusPlus && len(base.Sampler.Rows) > 0 {
		random := s.NewRandomStream(settings.StreamInitialization).NewGenerator()
		base.Codebook = codebook.NewCodebook(kmeans.SelectPlusPlusCenters(centerCount, base.Sampler.Rows, random), codebook.Euclidean)
	}
	return &model{BaseModel: base}, nil
}

func (m *model) ApplySettings(s settings.Values) {
	m.isEdited = m.isEdited || s.GetTable() != m.Sampler.Table
	m.BaseModel.ApplySettings(s)
}

func (m *model) ApplyAction(a run.Action) error {
	if a.Kind == run.ActionPresent {
		return i18n.Error("k-means learns from all the samples at once: add the point to the data")
	}
	err := m.BaseModel.ApplyAction(a)
	if err == nil {
		m.isEdited = m.isEdited || a.Kind != run.ActionFollow
	}
	return err
}

// TrainStep records a trace even if step.TraceEnabled is false, because the next iteration's metrics depend on it.
func (m *model) TrainStep(step run.StepContext) error {
	const maxHistoryLength = 40
	if _, _, err := m.Sampler.ReadSample(); err != nil { // detects an empty dataset and advances a moving source
		return err
	}
	samples, trace := m.Sampler.GetAllRows(), &stepTrace{}
	if hasMoved := kmeans.TrainStep(m.Codebook, samples, &trace.StepTrace); !hasMoved && !m.Sampler.IsMoving() {
		return m.newConvergenceError()
	}
	if m.lastTrace != nil {
		trace.previousCenters = m.lastTrace.CentersBefore
		trace.reassignedCount = countDifferences(m.getPreviousWinners(samples), trace.Winners)
	}
	recentCenters := m.centerHistory[max(0, len(m.centerHistory)-maxHistoryLength):]
	m.centerHistory = slices.Concat(recentCenters, []*codebook.Codebook{trace.CentersBefore})
	m.lastTrace = trace
	m.isEdited = false
	m.RecordStep(step, -1, -1)
	return nil
}

func (m *model) newConvergenceError() *run.StopError {
	if len(m.Codebook.GetDisabledUnits()) == m.Codebook.GetUnitCount() {
		return &run.StopError{Reason: i18n.Translate("Every center is disabled, so there is nothing to move.")}
	}
	return &run.StopError{Reason: i18n.Translate("Done: no sample changes cluster, and every center is at the mean of its samples.")}
}

// getPreviousWinners returns the winners of samples for the previous iteration's centers. It recomputes them after an edit.
func (m *model) getPreviousWinners(samples [][]float64) []int {
	if m.isEdited {
		return m.lastTrace.CentersBefore.FindWinners(samples)
	}
	return m.lastTrace.Winners
}

func countDifferences(a, b []int) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}

func (m *model) ListPhases() []run.Phase {
	if m.lastTrace == nil {
		return nil
	}
	return []run.Phase{{Name: phaseAssign, Seconds: 1.3}, {Name: phaseMove, Seconds: 1.3}}
}

func (m *model) GetStepNoun() run.StepNoun {
	return run.StepNoun{Singular: "iteration", Plural: "iterations"}
}

func (m *model) GetEpochLength() int { return 1 }

func (m *model) EstimateSizeBytes() int {
	return m.BaseModel.EstimateSizeBytes() + 8*len(m.Sampler.Rows) + 8*len(m.Codebook.GetFlatWeights())*(len(m.centerHistory)+2)
}
