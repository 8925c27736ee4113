package gas

import (
	"slices"

	"selforg/scenes/kit/sceneview"
)

// buildNetworkDiagram returns the diagram of the winner and its graph neighbors.
func buildNetworkDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	const maxVisibleUnitCount = 8
	state := computeViewState(dc)
	centerUnit, unitCount := max(0, state.Winner), state.network.Codebook.GetUnitCount()
	unitIndices := []int{centerUnit}
	addUnits := func(candidates ...int) {
		for _, j := range candidates {
			if j >= 0 && j < unitCount && len(unitIndices) < maxVisibleUnitCount && !slices.Contains(unitIndices, j) {
				unitIndices = append(unitIndices, j)
			}
		}
	}
	addUnits(state.runnerUp)
	if dc.ShowsStepTrace() {
		addUnits(dc.GetModel[*model]().lastTrace.Ranking...)
	}
	addUnits(state.network.Graph.ListNeighbors(centerUnit)...)
	for j := range maxVisibleUnitCount {
		addUnits(j)
	}
	slices.Sort(unitIndices)
	if len(unitIndices) < unitCount {
		unitIndices = append(unitIndices, -1)
	}
	areConnected := func(a, b int) bool { return state.network.Graph.FindEdge(a, b) >= 0 }
	return state.BuildLateralDiagram(dc, state.network.Codebook.GetDimension(), unitIndices, areConnected, dc.GetPhaseName() == phaseAdapt)
}
