package pcaview

import (
	"selforg/internal/nets/oja"
	"selforg/scenes/kit/sceneview"
)

type baseModelProvider interface{ getBaseModel() *BaseModel }

// getBaseModel returns the BaseModel that the displayed model embeds.
func getBaseModel(dc *sceneview.DrawContext) *BaseModel {
	return dc.GetModel[baseModelProvider]().getBaseModel()
}

// ViewState is the display state of one frame, shared by all panels.
type ViewState struct {
	X, Y    []float64   // nil if no input is displayed
	Network oja.Network // the weights that produced Y
	// Animation progress of X and Y, from 0 to 1.
	InputProgress, OutputProgress float64
}

// ComputeViewState returns the display state of the query input or of the traced step.
func ComputeViewState(dc *sceneview.DrawContext) ViewState {
	m := getBaseModel(dc)
	if x := dc.GetScaledQueryInput(&m.Sampler); x != nil {
		return ViewState{X: x, Y: m.Network.ComputeOutputs(x), Network: m.Network, InputProgress: 1, OutputProgress: 1}
	}
	if dc.ShowsStepTrace() {
		return ViewState{
			X: m.Trace.X, Y: m.Trace.Y, Network: m.Trace.PreviousWeights,
			InputProgress: dc.GetPhaseProgress(PhasePresent), OutputProgress: dc.GetPhaseProgress(PhaseRespond),
		}
	}
	return ViewState{Network: m.Network}
}
