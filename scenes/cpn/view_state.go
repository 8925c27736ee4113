package cpn

import (
	"slices"

	"selforg/internal/nets/cpn"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of a step or a query, shared by all panels of a frame.
type viewState struct {
	competitive.SampleViewState
	net           cpn.Network // interpolated by adaptProgress between the weights before and after the step
	predictor     predictor   // over net
	row           []float64
	target        []float64 // nil except in an outstar update
	prediction    cpn.Prediction
	adaptProgress float64 // from 0 to 1
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{Winner: -1, net: m.net}
	if dc.ShowsStepTrace() {
		trace := m.trace
		state.SampleViewState = competitive.SampleViewState{
			Input: trace.Input, Winner: trace.Winner, InputProgress: dc.GetPhaseProgress(phasePresent),
			CompetitionProgress: dc.GetPhaseProgress(phaseCompete),
		}
		state.row, state.adaptProgress = trace.row, dc.GetPhaseProgress(m.listPhaseNames()[2])
		if m.isOutstarStage() {
			state.target = trace.Target
		}
		if j := trace.Winner; j >= 0 && state.adaptProgress < 1 {
			state.net = trace.PreviousNetwork.Clone()
			instar := sceneview.InterpolateVectors(state.net.Instars.GetUnitWeights(j), m.Codebook.GetUnitWeights(j), state.adaptProgress)
			state.net.Instars.SetUnitWeights(j, instar)
			state.net.Outstars[j] = sceneview.InterpolateVectors(state.net.Outstars[j], m.net.Outstars[j], state.adaptProgress)
		}
	}
	state.predictor = m.newPredictor(state.net, m.inputChoice)
	if dc.InferenceMode && dc.QueryInput != nil {
		state.SampleViewState = competitive.SampleViewState{
			Input: state.predictor.prepareInput(dc.QueryInput), Winner: -1, InputProgress: 1, CompetitionProgress: 1,
		}
		state.row, state.prediction = dc.QueryInput, state.predictor.predictRow(dc.QueryInput)
		if state.prediction.UnitIndices != nil {
			state.Winner = state.prediction.UnitIndices[0]
		}
	}
	return state
}

// getHighlight returns the winner highlight of unit j, from 0 to 1.
func (state viewState) getHighlight(j int) float64 {
	switch i := slices.Index(state.prediction.UnitIndices, j); {
	case j == state.Winner:
		return state.CompetitionProgress
	case i > 0:
		return 0.6 * state.CompetitionProgress
	}
	return 0
}
