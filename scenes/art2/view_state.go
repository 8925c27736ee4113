package art2

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/art"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// viewState extends the shared ART display state with the displayed F1 activity and template.
type viewState struct {
	artview.ViewState[*art.ART2]
	learningRate float64

	bottomUpF1 *art.F1State // F1 without a top-down signal
	f1         *art.F1State
	template   []float64 // of the current candidate at the displayed iteration; zeros if there is no candidate
	iteration  int       // resonance iteration, from 1; 0 in other phases
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	return dc.GetModel[*model]().newViewState(dc.GetModel[*model]().ComputeViewState(dc))
}

func (m *model) newViewState(baseState artview.ViewState[*art.ART2]) viewState {
	state := viewState{ViewState: baseState, learningRate: m.LearningRate, bottomUpF1: baseState.Network.PresentInput(baseState.X)}
	state.f1, state.template = state.bottomUpF1, state.getCandidateWeights().TopDown
	switch {
	case state.IsLearning:
		// The iteration grows exponentially with time, because the early iterations change the weights most.
		state.learningRate = m.LastTrace.LearningRate
		state.iteration = int(math.Round(math.Pow(float64(state.Network.IterationCount), state.PhaseProgress)))
		state.replayResonance(func(k int, f1 *art.F1State, t []float64) {
			if k == state.iteration {
				state.f1, state.template = f1.Clone(), slices.Clone(t)
			}
		})
	case state.GetTopDownStrength() > 0:
		state.f1 = state.computeComparisonF1(state.getCandidateWeights())
	}
	return state
}

// replayResonance recomputes the candidate's resonance and calls observeIteration after each iteration k, from 1.
func (state viewState) replayResonance(observeIteration func(k int, f1 *art.F1State, t []float64)) {
	f1, k := state.bottomUpF1.Clone(), 0
	state.Network.RunResonance(f1, state.getCandidateWeights(), state.learningRate, func(weights art.Direction) {
		k++
		observeIteration(k, f1, weights.TopDown)
	})
}

// getCandidateWeights returns the current candidate's weights before learning, or those of a free unit if there is no candidate.
func (state viewState) getCandidateWeights() art.Direction {
	if trial, ok := state.GetCurrentTrial(); ok {
		return state.Network.GetUnitWeights(trial.Category)
	}
	return state.Network.FreeWeights
}

// computeComparisonF1 returns the F1 state from which the match with weights is computed.
func (state viewState) computeComparisonF1(weights art.Direction) *art.F1State {
	return state.bottomUpF1.ComputeNextSweep(weights)
}

// getDisplayedWeights returns the weights of unit j; for the current candidate, only its template at the displayed iteration.
func (state viewState) getDisplayedWeights(j int) art.Direction {
	if trial, _ := state.GetCurrentTrial(); j == trial.Category {
		return art.Direction{TopDown: state.template}
	}
	return state.Network.GetUnitWeights(j)
}

// listSuppressedComponents returns the indices of the positive input components that are below θ.
func (state viewState) listSuppressedComponents() (suppressedIndices []int) {
	for i, s := range state.bottomUpF1.S {
		if s > 0 && state.bottomUpF1.SuppressNoise(s) == 0 {
			suppressedIndices = append(suppressedIndices, i)
		}
	}
	return suppressedIndices
}

// computeAngleDegrees returns the angle between the nonzero vectors a and b.
func computeAngleDegrees(a, b []float64) float64 {
	return convertToDegrees(math.Acos(min(1, floats.Dot(a, b)/floats.Norm(a, 2)/floats.Norm(b, 2))))
}
