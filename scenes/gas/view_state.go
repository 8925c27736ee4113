package gas

import (
	"slices"

	"selforg/internal/nets/gas"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of a training step or a query, shared by all panels of a frame.
type viewState struct {
	competitive.SampleViewState
	runnerUp  int // −1 if none is displayed
	network   gas.Network
	winCounts []float64
	// isBeforeUnitChange is true in the phases before the step's removals and insertions take effect. Unit indices are then those
	// from the start of the step.
	isBeforeUnitChange bool
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{SampleViewState: m.ComputeQueryViewState(dc), runnerUp: -1, network: m.network, winCounts: m.grid.WinCounts}
	if state.Input != nil && m.usesRunnerUp() {
		state.runnerUp = m.Codebook.AssignSamples([][]float64{state.Input}).RunnerUpIndices[0]
	}
	if !dc.ShowsStepTrace() {
		return state
	}
	trace, phase := m.lastTrace, dc.GetPhaseName()
	state.SampleViewState = competitive.SampleViewState{
		Input: trace.Input, Winner: trace.Winner, InputProgress: dc.GetPhaseProgress(phasePresent),
		CompetitionProgress: min(dc.GetPhaseProgress(phaseCompete), dc.GetPhaseProgress(phaseRank)),
	}
	state.runnerUp, state.isBeforeUnitChange = trace.RunnerUp, phase != phaseGrow && phase != phaseDecay
	if !state.isBeforeUnitChange {
		state.Winner = trace.Change.RemapIndex(trace.Winner)
		state.runnerUp = trace.Change.RemapIndex(trace.RunnerUp)
		return state
	}
	state.network, state.winCounts = trace.AdaptedNetwork, trace.WinCounts
	if dc.GetPhaseProgress(phaseConnect) < 1 {
		state.network = trace.InitialNetwork
	}
	state.network.Codebook = trace.AdaptedNetwork.Codebook
	if trace.Change.IsEmpty() {
		state.network.Codebook = m.Codebook // includes units dragged since the step
	}
	if m.hasEdgeLearningDisabled() {
		state.network.Graph = nil
	}
	if strengths := trace.listDisplayedStrengths(); strengths != nil {
		state.StrengthFunc = func(j int) float64 { return strengths[j] }
		neighborhoodPhaseIndex := slices.IndexFunc(trace.phaseNames, func(name string) bool {
			return name == phaseRank || name == phaseCooperate || name == phaseAdapt
		})
		state.NeighborhoodProgress = dc.GetPhaseProgress(trace.phaseNames[neighborhoodPhaseIndex])
	}
	return state
}

// listDisplayedStrengths returns each unit's update strength for display, or nil if the step updates no weights.
func (t *stepTrace) listDisplayedStrengths() []float64 {
	const displayedNeighborStrength = 0.15 // the true ratio of the two rates is too small to be visible
	if t.Strengths != nil || t.rule == ruleHebbian || t.Winner < 0 {
		return t.Strengths
	}
	strengths := make([]float64, len(t.Costs))
	strengths[t.Winner] = 1
	for _, j := range t.Neighbors {
		strengths[j] = displayedNeighborStrength
	}
	return strengths
}

// usesRunnerUp reports whether the rule connects the winner to the runner-up.
func (p *parameters) usesRunnerUp() bool { return slices.Contains(p.listPhaseNames(), phaseConnect) }
