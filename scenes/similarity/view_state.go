package similarity

import (
	"selforg/internal/nets/threshold"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of one metric's cluster search, shared by all panels of a frame.
type viewState struct {
	*tracedClustering
	x               []float64 // nil if no input is displayed
	trace           threshold.SearchTrace
	members         [][]int // per cluster; excludes x before the Assign phase
	comparedCluster int     // index of the cluster being compared with x, or −1
	// Animation progress, from 0 to 1.
	presentProgress, compareProgress, assignProgress float64
}

func computeViewState(dc *sceneview.DrawContext, clustering *tracedClustering) viewState {
	m := dc.GetModel[*model]()
	state := viewState{
		tracedClustering: clustering, members: clustering.Members, comparedCluster: -1, presentProgress: 1, compareProgress: 1,
	}
	state.x = dc.GetScaledQueryInput(&m.Sampler)
	if state.x != nil {
		state.trace = clustering.FindCluster(state.x)
		if !state.trace.IsNewCluster {
			state.comparedCluster = state.trace.ClusterIndex
		}
		return state
	}
	if !dc.ShowsStepTrace() {
		return state
	}
	state.x = m.presentedSamples[len(m.presentedSamples)-1].x
	state.trace = clustering.lastTrace
	state.presentProgress = dc.GetPhaseProgress(phasePresent)
	state.assignProgress = dc.GetPhaseProgress(phaseAssign)
	if comparisonIndex, comparisonCount := dc.PhaseIndex-1, len(state.trace.Comparisons); dc.GetPhaseName() == phaseCompare {
		state.comparedCluster = min(comparisonIndex, comparisonCount-1)
		if comparisonIndex < comparisonCount {
			state.compareProgress = dc.GetEasedProgress()
		}
	}
	if j := state.trace.ClusterIndex; j >= 0 && state.assignProgress == 0 {
		state.members = append([][]int(nil), clustering.Members...)
		state.members[j] = state.members[j][:len(state.members[j])-1]
		if state.trace.IsNewCluster {
			state.members = state.members[:j]
		}
	}
	return state
}

// countComparedClusters returns the number of clusters compared with x up to the current phase.
func (state viewState) countComparedClusters(dc *sceneview.DrawContext) int {
	switch dc.GetPhaseName() {
	case phasePresent:
		return 0
	case phaseCompare:
		return state.comparedCluster + 1
	}
	return len(state.trace.Comparisons)
}
