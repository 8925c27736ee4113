package knn

import (
	"selforg/internal/nets/knn"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of a step or a query, shared by all panels of a frame.
type viewState struct {
	x         []float64 // nil if no input is displayed
	class     int       // the class of x; −1 in inference mode
	memory    knn.Memory
	neighbors []knn.Neighbor
	// Phase progress, from 0 to 1.
	presentProgress, searchProgress, voteProgress, storeProgress float64
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	storedCount := m.store.GetStoredCount()
	state := viewState{
		x: dc.GetScaledQueryInput(&m.Sampler), class: -1, memory: m.getMemory(storedCount), presentProgress: 1,
		searchProgress: 1, voteProgress: 1,
	}
	if dc.ShowsStepTrace() { // the newest sample is classified before it is stored
		state = viewState{
			x: state.memory.Rows[storedCount-1], class: state.memory.ClassIndices[storedCount-1], memory: m.getMemory(storedCount - 1),
			presentProgress: dc.GetPhaseProgress(phasePresent), searchProgress: dc.GetPhaseProgress(phaseSearch),
			voteProgress: dc.GetPhaseProgress(phaseVote), storeProgress: dc.GetPhaseProgress(phaseStore),
		}
	}
	if state.x != nil {
		state.neighbors = state.memory.FindNeighbors(state.x)
	}
	return state
}
