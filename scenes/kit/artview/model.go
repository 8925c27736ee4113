// Package artview is the library of the adaptive resonance theory scenes: the base model, the phases of a search, and the panels
// that display one.
package artview

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// Network is the interface that all networks of package art implement.
type Network[N any] interface {
	TrainStep(x []float64, learningRate float64, trace *art.StepTrace[N]) art.SearchTrace
	RecallCategory(x []float64) art.SearchTrace
	GetCategorySet() *art.CategorySet
	Clone() N
}

// maxTrackedRowCount bounds the length of BaseModel.RowCategories.
const maxTrackedRowCount = 200

// BaseModel is a complete run.Model that trains an ART network. A scene's model embeds it.
type BaseModel[N Network[N]] struct {
	run.BaseModel
	Network      N
	LearningRate float64

	Statistics    RunningStatistics
	SampleHistory run.SampleHistory
	RowCategories []int         // the most recent winner of each of the first rows, or art.NoWinner
	LastTrace     *StepTrace[N] // nil unless the last step was traced

	winnerHistory winnerHistory
}

// StepTrace extends the network's trace with the model's state before the step.
type StepTrace[N any] struct {
	art.StepTrace[N]

	rowIndex              int // −1 if the input is not a data row
	previousRowCategories []int
	previousWinnerHistory winnerHistory
}

// NewBaseModel returns a model that trains network on the table of s.
func NewBaseModel[N Network[N]](s settings.Values, network N) BaseModel[N] {
	return BaseModel[N]{BaseModel: run.NewBaseModel(s), Network: network}
}

// ApplySettings reads the vigilance, the capacity and the learning rate. A new table clears the per-row histories.
func (m *BaseModel[N]) ApplySettings(s settings.Values) {
	if m.RowCategories == nil || s.GetTable() != m.Sampler.Table {
		m.RowCategories = slices.Repeat([]int{art.NoWinner}, min(len(s.GetTable().Rows), maxTrackedRowCount))
		m.winnerHistory = winnerHistory{}
	}
	m.BaseModel.ApplySettings(s)
	categorySet := m.Network.GetCategorySet()
	categorySet.Vigilance = s.Get(VigilanceSetting)
	categorySet.Capacity = s.Get(CapacitySetting)
	m.LearningRate = s.Get(RateSetting)
}

// ApplyAction toggles a category's deletion flag for run.ActionDisable, and passes other actions to the sampler.
func (m *BaseModel[N]) ApplyAction(action run.Action) error {
	if action.Kind != run.ActionDisable {
		return m.BaseModel.ApplyAction(action)
	}
	deletionFlags := m.Network.GetCategorySet().Deleted
	if action.UnitIndex >= len(deletionFlags) && action.UnitIndex < maxCategoryCount {
		return i18n.Errorf("unit %d is not a category yet: %w", action.UnitIndex, run.ErrInvalidState)
	}
	if err := action.ValidateUnitIndex(maxCategoryCount); err != nil {
		return err
	}
	deletionFlags[action.UnitIndex] = !deletionFlags[action.UnitIndex]
	return nil
}

// TrainStep trains the network on the next sample and updates the statistics and histories.
func (m *BaseModel[N]) TrainStep(step run.StepContext) error {
	x, sampledRowIndex, err := m.Sampler.ReadSample()
	if err != nil {
		return err
	}
	rowIndex := sampledRowIndex
	if rowIndex < 0 { // an interactively presented input can still equal a data row
		rowIndex = FindRowIndex(m.Sampler.Rows[:len(m.RowCategories)], x)
	}
	var networkTrace *art.StepTrace[N]
	m.LastTrace = nil
	if step.TraceEnabled {
		m.LastTrace = &StepTrace[N]{
			rowIndex: rowIndex, previousRowCategories: slices.Clone(m.RowCategories), previousWinnerHistory: m.winnerHistory,
		}
		networkTrace = &m.LastTrace.StepTrace
	}
	search := m.Network.TrainStep(x, m.LearningRate, networkTrace)
	m.Statistics.RecordSearch(search)
	m.winnerHistory.recordWinner(sampledRowIndex, len(m.Sampler.Rows), search.Winner)
	m.SampleHistory.AddSample(rowIndex, search.Winner)
	if rowIndex >= 0 && rowIndex < len(m.RowCategories) {
		m.RowCategories[rowIndex] = search.Winner
	}
	return nil
}

// ListPhases returns the phases of the last search, or nil if it was not traced.
func (m *BaseModel[N]) ListPhases() []run.Phase {
	if m.LastTrace == nil {
		return nil
	}
	return listSearchPhases(m.LastTrace.Search)
}

// DetachState implements run.StateDetacher.
func (m *BaseModel[N]) DetachState() {
	m.Network = m.Network.Clone()
	m.Statistics = m.Statistics.Clone()
	m.RowCategories = slices.Clone(m.RowCategories)
}

// EstimateSizeBytes covers the categories, the histories and the sampler.
func (m *BaseModel[N]) EstimateSizeBytes() int {
	const bytesPerColumn, categoryOverheadBytes, historyBytes = 3 * 8, 100, 1900
	categoryBytes := bytesPerColumn*m.Sampler.GetDimension() + categoryOverheadBytes
	return len(m.Network.GetCategorySet().Deleted)*categoryBytes + 8*len(m.RowCategories) + historyBytes + m.BaseModel.EstimateSizeBytes()
}

// FindRowIndex returns the index of the first row that equals x, or −1.
func FindRowIndex(rows [][]float64, x []float64) int {
	return slices.IndexFunc(rows, func(row []float64) bool { return slices.Equal(row, x) })
}
