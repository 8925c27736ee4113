package hebb

import (
	"selforg/internal/nets/hebb"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of one frame, shared by all panels.
type viewState struct {
	hebb.StepTrace
	w float64 // interpolated within the step
	// Animation progress, from 0 to 1. Both are 0 if no pair is displayed.
	activityProgress, productProgress float64
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{Rule: m.rule, w: m.synapse.W}
	switch {
	case dc.InferenceMode && dc.QueryInput != nil:
		state.X, state.Y = dc.QueryInput[0], dc.QueryInput[1]
		state.activityProgress, state.productProgress = 1, 1
	case dc.ShowsStepTrace():
		state.StepTrace = *m.trace
		state.w = m.trace.PreviousWeight + dc.GetPhaseProgress(phaseAdapt)*(m.synapse.W-m.trace.PreviousWeight)
		state.activityProgress = dc.GetPhaseProgress(phaseFire)
		state.productProgress = dc.GetPhaseProgress(phaseMultiply)
	}
	return state
}

func (state viewState) computeProduct() float64 {
	return state.Rule.ComputeWeightChange(state.X, state.Y, 1)
}
