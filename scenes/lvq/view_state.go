package lvq

import (
	"selforg/internal/nets/lvq"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of a step or an inference query, shared by all panels of a frame.
type viewState struct {
	lvq.StepTrace // Input is nil if no input is displayed, and Class is −1 in inference mode
	// Animation progress, from 0 to 1.
	presentProgress, competeProgress, judgeProgress, adaptProgress float64
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	if dc.ShowsStepTrace() {
		return viewState{
			StepTrace:       *m.lastTrace,
			presentProgress: dc.GetPhaseProgress(phasePresent), competeProgress: dc.GetPhaseProgress(phaseCompete),
			judgeProgress: dc.GetPhaseProgress(phaseJudge), adaptProgress: dc.GetPhaseProgress(phaseAdapt),
		}
	}
	state := viewState{
		Input: dc.GetScaledQueryInput(&m.Sampler), Class: -1, Updates: [2]lvq.Update{{UnitIndex: -1}, {UnitIndex: -1}},
		Window: m.network.Window, PreviousCodebook: m.Codebook, adaptProgress: 1,
	}
	if state.Input != nil {
		state.Distances = m.network.ComputeDistances(state.Input)
		state.Updates[0].UnitIndex = m.Codebook.FindWinners([][]float64{state.Input})[0] // FindWinner would write to the codebook
		state.presentProgress, state.competeProgress = 1, 1
	}
	return state
}
