package hopfield

import (
	"selforg/internal/nets/hopfield"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of a recall, shared by all panels of a frame.
type viewState struct {
	*recallTrace     // nil if no recall is displayed
	startedFlipCount int
	flipProgress     float64 // of the last started flip, from 0 to 1
	currentState     []float64
	// Progress of the presentation and corruption phases, from 0 to 1.
	probeProgress, corruptionProgress float64
	isFlipping                        bool
	hasConverged                      bool
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m, view := dc.GetModel[*model](), viewState{flipProgress: 1, probeProgress: 1, corruptionProgress: 1, hasConverged: true}
	switch {
	case dc.InferenceMode && dc.QueryInput != nil:
		randomStream := m.memory.randomStream
		view.recallTrace = m.memory.traceRecall(m.spinEncoding.EncodeValues(dc.QueryInput), -1, &randomStream)
	case dc.IsHighSpeed():
		if len(m.memory.patterns) > 0 {
			view.recallTrace = &recallTrace{RecallTrace: m.memory.getEvaluation().Example, memory: m.memory}
		}
	case dc.ShowsStepTrace():
		view.recallTrace = m.lastTrace
	}
	if view.recallTrace == nil {
		return viewState{}
	}
	view.startedFlipCount = len(view.Flips)
	if dc.ShowsStepTrace() {
		phase := m.phases[dc.PhaseIndex]
		view.startedFlipCount = phase.startFlipIndex
		view.probeProgress, view.corruptionProgress = dc.GetPhaseProgress(phasePresent), dc.GetPhaseProgress(phaseCorrupt)
		view.isFlipping, view.hasConverged = phase.Name == phaseUpdate, phase.Name == phaseSettle
		if view.isFlipping {
			elapsedFlips := dc.PhaseFraction * float64(phase.endFlipIndex-phase.startFlipIndex)
			view.startedFlipCount = min(phase.startFlipIndex+int(elapsedFlips)+1, phase.endFlipIndex)
			view.flipProgress = elapsedFlips - float64(view.startedFlipCount-phase.startFlipIndex-1)
		}
	}
	view.currentState = view.ComputeStateAfter(view.startedFlipCount)
	return view
}

// isProbeLoaded reports whether the unit states have been initialized from the probe.
func (view viewState) isProbeLoaded() bool { return view.isFlipping || view.hasConverged }

// getCurrentFlip returns the last started flip. It requires isFlipping.
func (view viewState) getCurrentFlip() hopfield.Flip { return view.Flips[view.startedFlipCount-1] }

// isPerfectRecall reports whether the recall has converged to exactly the target pattern.
func (view viewState) isPerfectRecall() bool {
	return view.hasConverged && view.getTargetPattern() != nil &&
		hopfield.ComputeHammingDistance(view.FinalState, view.getTargetPattern()) == 0
}
