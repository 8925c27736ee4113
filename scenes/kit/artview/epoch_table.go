package artview

import "selforg/scenes/kit/sceneview"

// epochTableWinners is the size that the table requires. Converting to it checks the size of winnerHistory at compile time.
type epochTableWinners [sceneview.RetainedEpochCount][sceneview.MaxEpochTableRowCount]int16

// NewEpochTable returns the category of each row in each recent epoch, up to the displayed phase.
func (m *BaseModel[N]) NewEpochTable(dc *sceneview.DrawContext) sceneview.EpochTable {
	history := m.winnerHistory
	if dc.ShowsStepTrace() && !m.ComputeViewState(dc).IsLearning {
		history = m.LastTrace.previousWinnerHistory
	}
	winners := epochTableWinners(history.winners)
	return sceneview.EpochTable{
		Sampler: &m.Sampler, PresentedCount: history.presentationCount,
		GetWinnerNumber: func(epoch, rowIndex int) int { return int(winners[epoch%len(winners)][rowIndex]) },
	}
}
