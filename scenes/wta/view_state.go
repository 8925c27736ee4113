package wta

import (
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of a step or an inference query, shared by all panels of a frame.
type viewState struct {
	competitive.SampleViewState
	previousWeights [][]float64 // before the update
	scores          []float64   // per unit; nil without an input
	penalties       []float64   // nil without a conscience
	adaptProgress   float64     // from 0 to 1
	isWinnerUpdated bool
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{Winner: -1, previousWeights: m.Codebook.GetWeightRows()}
	queryInput := dc.GetScaledQueryInput(&m.Sampler)
	if queryInput != nil {
		queryInput = m.rule.PreprocessInput(queryInput)
	}
	switch trace := m.lastTrace; {
	case queryInput != nil:
		winner := m.Codebook.FindWinners([][]float64{queryInput})[0] // FindWinner would write to the codebook
		state.SampleViewState = competitive.SampleViewState{
			Input: queryInput, Winner: winner, InputProgress: 1, CompetitionProgress: 1,
		}
		state.scores = m.rule.ComputeScores(state.previousWeights, queryInput)
	case dc.ShowsStepTrace() && trace.Input != nil:
		state.SampleViewState = competitive.SampleViewState{
			Input: trace.Input, Winner: trace.Winner,
			InputProgress: dc.GetPhaseProgress(phasePresent), CompetitionProgress: dc.GetPhaseProgress(phaseCompete),
		}
		state.previousWeights = trace.PreviousCodebook.GetWeightRows()
		state.scores, state.penalties = trace.Scores, trace.Penalties
		state.adaptProgress = dc.GetPhaseProgress(phaseAdapt)
		state.isWinnerUpdated = trace.Winner >= 0
	}
	return state
}

// interpolateWeights returns the weights to draw, with the winner's interpolated by adaptProgress.
func (state viewState) interpolateWeights(m *model) [][]float64 {
	weights := m.Codebook.GetWeightRows()
	if state.isWinnerUpdated {
		weights[state.Winner] = sceneview.InterpolateVectors(state.previousWeights[state.Winner], weights[state.Winner],
			state.adaptProgress)
	}
	return weights
}

// computeWinnerHighlight returns unit j's highlight strength, which for the winner rises from 0 to 1 in the last third of the
// Compete phase.
func (state viewState) computeWinnerHighlight(j int) float64 {
	if j != state.Winner {
		return 0
	}
	return render.ClampValue(3*state.CompetitionProgress-2, 0, 1)
}

// getFocusedUnit returns the unit that a truncated unit list must include.
func (state viewState) getFocusedUnit() int {
	if state.CompetitionProgress == 0 {
		return 0
	}
	return max(0, state.Winner)
}
