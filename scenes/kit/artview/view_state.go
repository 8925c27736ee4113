package artview

import (
	"slices"

	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// ViewState is the display state of a training step or an inference query, shared by all panels of a frame.
type ViewState[N Network[N]] struct {
	SearchProgress
	X       []float64 // zero vector if no input is displayed
	Label   string    // of X, if it is a labeled row of the data
	Network N         // state at the start of the search
	// IsLearning is true while the winner is animated toward its updated weights in the BaseModel.
	IsLearning bool

	// Deletions are displayed immediately; a row's category changes when that category resonates.
	Deleted       art.DeletionFlags
	RowCategories []int

	rowLabels []string
}

// ComputeViewState returns the display state for dc.
func (m *BaseModel[N]) ComputeViewState(dc *sceneview.DrawContext) ViewState[N] {
	return m.ComputeViewStateForQuery(dc, dc.GetScaledQueryInput(&m.Sampler))
}

// ComputeViewStateForQuery is ComputeViewState with an explicit queryInput for inference mode, in scaled units, or nil for none.
func (m *BaseModel[N]) ComputeViewStateForQuery(dc *sceneview.DrawContext, queryInput []float64) ViewState[N] {
	switch {
	case dc.InferenceMode && queryInput != nil:
		return m.newRecallViewState(queryInput)
	case !dc.ShowsStepTrace():
		return m.newIdleViewState()
	}
	state, trace := m.newIdleViewState(), m.LastTrace
	state.X = trace.Input
	state.Network = trace.PreviousNetwork
	state.SearchProgress = newCurrentProgress(dc, trace.Search)
	if slices.Equal(m.Sampler.GetRow(trace.rowIndex), state.X) { // the data may have been edited after the step
		state.setLabelFromRow(trace.rowIndex)
	}
	state.IsLearning = state.Phase == PhaseResonate
	if !state.IsLearning {
		state.Deleted = state.Deleted[:len(state.Network.GetCategorySet().Deleted)]
	}
	if !state.IsLearning && !state.IsExhausted() && len(trace.previousRowCategories) == len(m.RowCategories) {
		state.RowCategories = trace.previousRowCategories
	}
	return state
}

// ComputeExampleViewState is ComputeViewState for a panel that needs an input. If dc.ShowsAggregates, it returns the recall of
// the first data row, with isExample set.
func (m *BaseModel[N]) ComputeExampleViewState(dc *sceneview.DrawContext) (state ViewState[N], isExample bool) {
	if dc.ShowsAggregates() && len(m.Sampler.Rows) > 0 {
		return m.newRecallViewState(m.Sampler.Rows[0]), true
	}
	return m.ComputeViewState(dc), false
}

// ListExampleHeaderTexts returns the header variants for a panel that displays the example of ComputeExampleViewState.
func ListExampleHeaderTexts() []render.Formula {
	return []render.Formula{sceneview.FormatFormula("row 1 as an example"), sceneview.FormatFormula("row 1")}
}

func (m *BaseModel[N]) newIdleViewState() ViewState[N] {
	return ViewState[N]{
		X: make([]float64, m.Sampler.GetDimension()), Network: m.Network, Deleted: m.Network.GetCategorySet().Deleted,
		RowCategories: m.RowCategories, rowLabels: builtin.GetLocalizedLabels(m.Sampler.Table),
	}
}

func (m *BaseModel[N]) newRecallViewState(x []float64) ViewState[N] {
	state := m.newIdleViewState()
	state.X, state.SearchProgress = x, newFinalProgress(m.Network.RecallCategory(x))
	if state.rowLabels != nil {
		state.setLabelFromRow(FindRowIndex(m.Sampler.Rows, x))
	}
	return state
}

func (state *ViewState[N]) setLabelFromRow(rowIndex int) {
	if state.rowLabels != nil && rowIndex >= 0 {
		state.Label = state.rowLabels[rowIndex]
	}
}

// CountUnits returns the number of categories, plus 1 if a free unit remains.
func (state ViewState[N]) CountUnits() int {
	if categorySet := state.Network.GetCategorySet(); !categorySet.IsFull() {
		return len(categorySet.Deleted) + 1
	}
	return len(state.Network.GetCategorySet().Deleted)
}

// IsFree reports whether unit j was the first uncommitted unit at the start of the search.
func (state ViewState[N]) IsFree(j int) bool { return j == len(state.Network.GetCategorySet().Deleted) }

// IsDeleted reports whether unit j is a deleted category.
func (state ViewState[N]) IsDeleted(j int) bool { return j < len(state.Deleted) && state.Deleted[j] }

// GroupLabelsByCategory maps each category to the distinct labels of the rows that were last assigned to it.
func (state ViewState[N]) GroupLabelsByCategory() map[int][]string {
	members := map[int][]string{}
	for rowIndex, j := range state.RowCategories {
		if state.rowLabels != nil && state.rowLabels[rowIndex] != "" && !slices.Contains(members[j], state.rowLabels[rowIndex]) {
			members[j] = append(members[j], state.rowLabels[rowIndex])
		}
	}
	return members
}
