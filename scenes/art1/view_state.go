package art1

import (
	"selforg/internal/nets/art"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// viewState extends the shared ART display state with the winner's updated weights.
type viewState struct {
	artview.ViewState[*art.ART1]
	// learnedWeights is nil before the resonance phase and in inference mode.
	learnedWeights *art.Category
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m, queryInput := dc.GetModel[*model](), dc.QueryInput
	if !art.IsBinary(queryInput) {
		queryInput = nil
	}
	state := viewState{ViewState: m.ComputeViewStateForQuery(dc, queryInput)}
	if state.IsLearning {
		state.learnedWeights = &m.Network.Categories[state.Winner]
	}
	return state
}

// getCandidateTemplate returns the template of the current candidate, or zeros if there is none.
func (state viewState) getCandidateTemplate() []float64 {
	if trial, ok := state.GetCurrentTrial(); ok {
		return state.Network.GetUnitWeights(trial.Category).Template
	}
	return make([]float64, len(state.X))
}

// computeIntersection returns x AND τ, the F1 activity under the current candidate's template.
func (state viewState) computeIntersection() []float64 {
	return art.ComputeF1Activity(state.X, 0, state.getCandidateTemplate())
}

// computeDisplayedInput returns x scaled by its fade-in progress.
func (state viewState) computeDisplayedInput() []float64 {
	return sceneview.ScaleVector(state.GetInputProgress(), state.X)
}

// computeF1Activity interpolates between the F1 activity without and with the top-down template.
func (state viewState) computeF1Activity() []float64 {
	zeros := make([]float64, len(state.X))
	bottomUpActivity := sceneview.InterpolateVectors(zeros, art.ComputeF1Activity(state.X, 1, zeros), state.GetInputProgress())
	return sceneview.InterpolateVectors(bottomUpActivity, state.computeIntersection(), state.GetTopDownStrength())
}

// listErodedPixels returns the indices of the pixels that this step removes from the winner's template.
func (state viewState) listErodedPixels() []int {
	var erodedPixels []int
	for i, previousBit := range state.getCandidateTemplate() {
		if state.learnedWeights != nil && previousBit > state.learnedWeights.Template[i] {
			erodedPixels = append(erodedPixels, i)
		}
	}
	return erodedPixels
}
