package fuzzyart

import (
	"selforg/internal/nets/art"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// viewState extends the shared ART display state with the complement-coded input and the winner's updated weights.
type viewState struct {
	artview.ViewState[*art.Fuzzy]
	codedInput     art.Box // X
	learnedWeights art.Box // nil before the resonance phase and in inference mode
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	return dc.GetModel[*model]().newViewState(dc.GetModel[*model]().ComputeViewState(dc))
}

func (m *model) newViewState(baseState artview.ViewState[*art.Fuzzy]) viewState {
	state := viewState{ViewState: baseState, codedInput: art.EncodeComplement(baseState.X)}
	if state.IsLearning {
		state.learnedWeights = m.Network.Categories[state.Winner]
	}
	return state
}

func (state viewState) getClampedInput() []float64 { return state.codedInput[:len(state.X)] }

// getDisplayedBox returns the box of category j; during learning, the winner's box is interpolated toward learnedWeights.
func (state viewState) getDisplayedBox(j int) art.Box {
	switch {
	case !state.IsLearning || j != state.Winner:
		return state.Network.GetUnitWeights(j)
	case state.IsNewCategory:
		return state.learnedWeights
	}
	return sceneview.InterpolateVectors(state.Network.GetUnitWeights(j), state.learnedWeights, state.PhaseProgress)
}

// getCandidateWeights returns the current candidate's weights before learning, or zeros if there is no candidate.
func (state viewState) getCandidateWeights() art.Box {
	if trial, ok := state.GetCurrentTrial(); ok {
		return state.Network.GetUnitWeights(trial.Category)
	}
	return make(art.Box, len(state.codedInput))
}

// computeExpandedBox returns box j expanded toward the input by the progress of the comparison, or nil if category j is not being
// compared.
func (state viewState) computeExpandedBox(j int) art.Box {
	if trial, _ := state.GetCurrentTrial(); j != trial.Category || state.IsFree(j) || state.Phase == artview.PhaseRecognize {
		return nil
	}
	w, fraction := state.getCandidateWeights(), 1.0
	if state.Phase == artview.PhaseCompare {
		fraction = state.PhaseProgress
	}
	return sceneview.InterpolateVectors(w, w.ComputeFuzzyAnd(state.codedInput), fraction)
}

// computeF1Activity interpolates between X and X ∧ w by the top-down strength.
func (state viewState) computeF1Activity() []float64 {
	return sceneview.InterpolateVectors(state.computeDisplayedInput(), state.getCandidateWeights().ComputeFuzzyAnd(state.codedInput),
		state.GetTopDownStrength())
}

// computeDisplayedInput returns X scaled by its fade-in progress.
func (state viewState) computeDisplayedInput() []float64 {
	return sceneview.ScaleVector(state.GetInputProgress(), state.codedInput)
}

// computeMaxSideSum returns N (1 − vigilance), the upper bound on the sum of a box's side lengths.
func (state viewState) computeMaxSideSum(vigilance float64) float64 {
	return float64(len(state.X)) * (1 - vigilance)
}
