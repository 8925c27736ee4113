package boltzmann

import (
	"math"

	"selforg/internal/nets/boltzmann"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of one frame, shared by all panels.
type viewState struct {
	boltzmann.StepTrace
	// One sample of the clamped distribution and one of the free distribution.
	clampedSpins, freeSpins []float64
	visibleDistribution     boltzmann.Distribution // of the free machine's visible units
	queryPattern            int                    // −1 if there is no query input
	// Animation progress, from 0 to 1.
	clampProgress, freeProgress, adaptProgress float64
}

// statesPerPhase is the number of sampled states displayed in one slow-motion phase. More would flicker.
const statesPerPhase = 7

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{
		Parameters: m.parameters, Target: m.target, PreviousMachine: m.machine,
		queryPattern: -1, clampProgress: 1, freeProgress: 1, adaptProgress: 1,
	}
	clampedSequenceIndex, freeSequenceIndex := 0, 0
	switch {
	case dc.ShowsStepTrace():
		state.StepTrace = *m.trace
		state.clampProgress = dc.GetPhaseProgress(phaseClamp)
		state.freeProgress = dc.GetPhaseProgress(phaseRunFree)
		state.adaptProgress = dc.GetPhaseProgress(phaseAdapt)
		clampedSequenceIndex = dc.Run.GetStep()*statesPerPhase + int(state.clampProgress*statesPerPhase)
		freeSequenceIndex = dc.Run.GetStep()*statesPerPhase + int(state.freeProgress*statesPerPhase)
	case dc.IsHighSpeed():
		clampedSequenceIndex = int(float64(dc.Run.GetStep()) / dc.StepsPerSecond) // a new state every second
		freeSequenceIndex = clampedSequenceIndex
	}
	clampedDistribution := state.PreviousMachine.ComputeClampedDistribution(state.Target, state.Temperature)
	freeDistribution := state.PreviousMachine.ComputeFreeDistribution(state.Temperature)
	if state.ClampedCorrelations == nil {
		state.ClampedCorrelations = clampedDistribution.ComputeCorrelations()
		state.FreeCorrelations = freeDistribution.ComputeCorrelations()
	}
	if dc.InferenceMode && dc.QueryInput != nil {
		state.queryPattern = m.encodePattern(dc.QueryInput)
		queryDistribution := make(boltzmann.Distribution, len(m.target))
		queryDistribution[state.queryPattern] = 1
		clampedDistribution = m.machine.ComputeClampedDistribution(queryDistribution, m.parameters.Temperature)
	}
	state.clampedSpins = m.machine.DecodeState(clampedDistribution.FindQuantile(computeGoldenRatioSequence(clampedSequenceIndex, 0.5)))
	state.freeSpins = m.machine.DecodeState(freeDistribution.FindQuantile(computeGoldenRatioSequence(freeSequenceIndex, 0.2)))
	state.visibleDistribution = freeDistribution.ComputeMarginal(m.machine.VisibleCount)
	if dc.ShowsStepTrace() {
		updatedDistribution := m.machine.ComputeVisibleDistribution(m.parameters.Temperature)
		state.visibleDistribution = sceneview.InterpolateVectors(state.visibleDistribution, updatedDistribution, state.adaptProgress)
	}
	return state
}

// computeGoldenRatioSequence returns element index of a low-discrepancy sequence in [0, 1), so that a few quantiles approximate a
// distribution.
func computeGoldenRatioSequence(index int, offset float64) float64 {
	return math.Mod(offset+float64(index)*math.Phi, 1)
}

// interpolateWeight returns w_jk at adaptProgress between its previous and its current value.
func (state viewState) interpolateWeight(m *model, j, k int) float64 {
	return state.PreviousMachine.W[j][k] + state.adaptProgress*(m.machine.W[j][k]-state.PreviousMachine.W[j][k])
}

// showsClampedState reports whether a panel with a single state draws the clamped one: in phaseClamp, and for a query input.
func (state viewState) showsClampedState(dc *sceneview.DrawContext) bool {
	return dc.GetPhaseName() == phaseClamp || state.queryPattern >= 0
}
