package hamming

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/hamming"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state of a step or an inference query, shared by all panels of a frame.
type viewState struct {
	*stepTrace // nil if no input is displayed
	// Animation progress, from 0 to 1.
	noiseProgress, matchProgress, outputProgress float64

	roundIndex           float64       // fractional index into Rounds
	round                hamming.Round // the current round, or the last completed one
	activities           []float64     // interpolated, per unit
	phaseStartActivities []float64     // nil outside a Compete phase
	leadingUnit          int           // −1 if no unit is highlighted
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	switch {
	case len(m.network.Weights) == 0:
	case dc.InferenceMode && dc.QueryInput != nil:
		return computeFinalViewState(traceInference(m.network, binarizePattern(dc.QueryInput), -1))
	case dc.InferenceMode && m.lastTrace != nil:
		return computeFinalViewState(traceInference(m.network, m.lastTrace.Input, m.lastTrace.rowIndex))
	case dc.ShowsStepTrace():
		return computeAnimatedViewState(dc, m.lastTrace)
	}
	return viewState{activities: make([]float64, len(m.network.Weights)), leadingUnit: -1}
}

// computeExampleViewState is computeViewState for a panel that needs an input. If dc.ShowsAggregates, it returns the final state
// for a fixed noisy copy of the first pattern.
func computeExampleViewState(dc *sceneview.DrawContext) viewState {
	if m := dc.GetModel[*model](); dc.ShowsAggregates() && len(m.Patterns) > 0 {
		x := hamming.FlipBits(m.Patterns[0], m.flipProbability, m.newEvaluationGenerator())
		return computeFinalViewState(traceInference(computeDisplayedNetwork(dc), x, 0))
	}
	return computeViewState(dc)
}

func computeFinalViewState(trace *stepTrace) viewState {
	lastRoundIndex := len(trace.Rounds) - 1
	return viewState{
		stepTrace: trace, noiseProgress: 1, matchProgress: 1, outputProgress: 1, roundIndex: float64(lastRoundIndex),
		round: trace.Rounds[lastRoundIndex], activities: trace.GetFinalActivities(), leadingUnit: trace.Winner,
	}
}

func computeAnimatedViewState(dc *sceneview.DrawContext, trace *stepTrace) viewState {
	state := viewState{
		stepTrace: trace, matchProgress: dc.GetPhaseProgress(phaseMatch), noiseProgress: 1, round: trace.Rounds[0], leadingUnit: -1,
	}
	switch dc.GetPhaseName() {
	case phasePresent:
		state.noiseProgress = render.ApplyEasing((dc.PhaseFraction - 0.3) / 0.4) // the noise-free pattern is displayed first
		fallthrough
	case phaseMatch:
		state.activities = sceneview.ScaleVector(state.matchProgress, trace.GetScores())
	case phaseCompete:
		startRoundIndex := trace.phaseBoundaries[dc.PhaseIndex-firstCompetePhaseIndex]
		endRoundIndex := trace.phaseBoundaries[dc.PhaseIndex-firstCompetePhaseIndex+1]
		state.roundIndex = float64(startRoundIndex) + dc.GetEasedProgress()*float64(endRoundIndex-startRoundIndex)
		state.phaseStartActivities = trace.Rounds[startRoundIndex].Activities
		state.leadingUnit = trace.findLeadingUnit()
		state.round = trace.Rounds[max(startRoundIndex+1, int(math.Ceil(state.roundIndex)))]
		_, state.activities = trace.interpolateRound(state.roundIndex)
	default:
		state = computeFinalViewState(trace)
		state.outputProgress = dc.GetPhaseProgress(phaseOutput)
	}
	return state
}

// isLeading reports whether unit j is active and is leadingUnit or tied with it.
func (state viewState) isLeading(j int) bool {
	if state.leadingUnit < 0 || state.activities[j] <= 0 {
		return false
	}
	return state.GetScores()[j] == state.GetScores()[state.leadingUnit] ||
		state.Outcome == hamming.Tied && state.GetFinalActivities()[j] > 0
}

func (state viewState) getUnitColor(dc *sceneview.DrawContext, j int) render.Color {
	if state.isLeading(j) {
		return dc.Winner
	}
	return dc.Weights
}

// computeUnitOpacity returns 1 while unit j is active, and falls to 0 in the phase in which it becomes inactive.
func (state viewState) computeUnitOpacity(dc *sceneview.DrawContext, j int) float64 {
	switch {
	case state.stepTrace == nil || state.activities[j] > 0 && state.phaseStartActivities == nil:
		return 1
	case state.GetScores()[j] == 0:
		return 1 - state.matchProgress
	case state.phaseStartActivities == nil:
		return 1 - math.Ceil(state.matchProgress)
	case state.phaseStartActivities[j] == 0:
		return 0
	case state.Rounds[state.phaseBoundaries[dc.PhaseIndex-firstCompetePhaseIndex+1]].Activities[j] == 0:
		return state.activities[j] / state.phaseStartActivities[j]
	}
	return 1
}

// getFormulaUnit returns the unit whose values the formula bar substitutes: the hovered unit, or else the leading unit.
func (state viewState) getFormulaUnit(dc *sceneview.DrawContext) int {
	if j := dc.HoveredUnitNumber - 1; j >= 0 && j < len(state.activities) {
		return j
	}
	return state.findLeadingUnit()
}

// computeDisplayedNetwork returns the network with the weights to draw: interpolated during the Adapt phase, and averaged at high
// speed.
func computeDisplayedNetwork(dc *sceneview.DrawContext) hamming.Network {
	m := dc.GetModel[*model]()
	network := m.network
	switch {
	case network.HasStoredPrototypes:
	case dc.ShowsAggregates() && dc.StepsPerSecond != sceneview.StaticImageSpeed:
		network.Weights = slices.Collect(slices.Chunk(m.statistics.meanWeights, m.table.GetDimension()))
	case dc.ShowsStepTrace() && m.lastTrace.Winner >= 0:
		j := m.lastTrace.Winner
		network.Weights = slices.Clone(network.Weights)
		network.Weights[j] = sceneview.InterpolateVectors(m.lastTrace.Network.Weights[j], network.Weights[j],
			dc.GetPhaseProgress(phaseAdapt))
	}
	return network
}

// computeIntensities returns max(0, w[k]) / max(w) for each weight.
func computeIntensities(w []float64) []float64 {
	maxWeight, intensities := max(floats.Max(w), math.SmallestNonzeroFloat64), make([]float64, len(w))
	for k, v := range w {
		intensities[k] = max(0, v) / maxWeight
	}
	return intensities
}

// getMaxScore returns the score of an exact match.
func (m *model) getMaxScore() float64 {
	if m.network.HasStoredPrototypes {
		return float64(m.table.GetDimension())
	}
	return 1
}

// formatRowName returns the label of row rowIndex, or its 1-based number if it has none.
func (m *model) formatRowName(rowIndex int) string {
	if labels := m.table.GetLabels(); labels != nil && labels[rowIndex] != "" {
		return labels[rowIndex]
	}
	return i18n.Sprintf("#%d", rowIndex+1)
}

func (m *model) formatUnitName(j int) string {
	if m.network.HasStoredPrototypes {
		return m.formatRowName(j)
	}
	return strconv.Itoa(j + 1)
}

// formatActivity formats y in at most five characters. A positive y is never rounded to 0.
func formatActivity(y float64) string {
	switch {
	case y == math.Trunc(y) || y >= 100:
		return i18n.FormatFixed(y, 0)
	case y >= 10:
		return i18n.FormatFixed(y, 1)
	case y < 0.005:
		return "<.01"
	}
	return i18n.FormatFixed(y, 2)
}

// findLeadingUnit returns the winner or, if there is none, the unit with the highest score.
func (trace *stepTrace) findLeadingUnit() int {
	if trace.Winner >= 0 {
		return trace.Winner
	}
	return floats.MaxIdx(trace.GetScores())
}

// interpolateRound returns the round number and the activities at a fractional index into Rounds.
func (trace *stepTrace) interpolateRound(index float64) (round float64, y []float64) {
	integerPart, fraction := math.Modf(index)
	previousRound, nextRound := trace.Rounds[int(integerPart)], trace.Rounds[int(math.Ceil(index))]
	round = float64(previousRound.Number) + fraction*float64(nextRound.Number-previousRound.Number)
	return round, sceneview.InterpolateVectors(previousRound.Activities, nextRound.Activities, fraction)
}

// listActiveUnits returns the indices of the positive activities in y.
func listActiveUnits(y []float64) (unitIndices []int) {
	for j, v := range y {
		if v > 0 {
			unitIndices = append(unitIndices, j)
		}
	}
	return unitIndices
}
