package delta

import (
	"selforg/internal/nets/delta"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of one frame, in scaled units.
type viewState struct {
	w      delta.Unit   // interpolated within the step
	sample delta.Sample // nil if no sample is displayed
	// Animation progress, from 0 to 1.
	inputProgress, outputProgress, errorProgress float64
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	switch queryInput := dc.GetScaledQueryInput(&m.Sampler); {
	case queryInput != nil:
		return viewState{w: m.w, sample: queryInput, outputProgress: 1}
	case !dc.ShowsStepTrace():
		return viewState{w: m.w}
	}
	w := sceneview.InterpolateVectors(m.trace.PreviousWeights, m.w, dc.GetPhaseProgress(phaseAdapt))
	return viewState{
		w:              w,
		sample:         m.trace.Sample,
		inputProgress:  min(1, 2*dc.GetPhaseProgress(phaseRespond)),
		outputProgress: max(0, 2*dc.GetPhaseProgress(phaseRespond)-1),
		errorProgress:  dc.GetPhaseProgress(phaseCompare),
	}
}
