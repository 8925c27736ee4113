package spiking

import (
	"selforg/internal/nets/spiking"
	"selforg/scenes/kit/sceneview"
)

// viewState is the display state shared by all panels of a frame.
type viewState struct {
	traces       []*spiking.StepTrace // one for a step or an inference query; several at high speed
	elapsedTicks float64
	// Phase progress, from 0 to 1. The last three apply to the first spike.
	encodeProgress, fireProgress, inhibitProgress, adaptProgress float64
}

const highSpeedPatternCount = 4

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{elapsedTicks: spiking.TickCount, encodeProgress: 1, fireProgress: 1, inhibitProgress: 1, adaptProgress: 1}
	switch {
	case dc.InferenceMode && dc.QueryInput != nil:
		state.traces = m.traceResponses(m.layer, m.scaleInput(dc.QueryInput))
	case dc.IsHighSpeed():
		state.traces = m.traceResponses(m.getSnapshotForSpeed(dc.StepsPerSecond), m.subsampleInputs(highSpeedPatternCount)...)
	case dc.ShowsStepTrace():
		state.traces = []*spiking.StepTrace{m.lastTrace}
		state.encodeProgress = dc.GetPhaseProgress(phaseEncode)
		state.fireProgress = dc.GetPhaseProgress(phaseFire)
		state.inhibitProgress = dc.GetPhaseProgress(phaseInhibit)
		state.adaptProgress = dc.GetPhaseProgress(phaseAdapt)
		if m.lastTrace.Spikes != nil {
			state.elapsedTicks = float64(m.lastTrace.Spikes[0].Tick + 1)
		}
		// Simulated time advances linearly, without easing.
		switch dc.GetPhaseName() {
		case phaseEncode:
			state.elapsedTicks = 0
		case phaseIntegrate:
			state.elapsedTicks *= dc.PhaseFraction
		case phaseRepeat:
			state.elapsedTicks += min(1, dc.PhaseFraction/0.8) * (spiking.TickCount - state.elapsedTicks)
		}
	}
	return state
}

// getSnapshotForSpeed returns a snapshot of the layer that is replaced about every half second at stepsPerSecond. Spike times
// shift with every weight change, so the current layer would make the potentials flicker.
func (m *model) getSnapshotForSpeed(stepsPerSecond float64) *spiking.Layer {
	if stepsPerSecond == sceneview.StaticImageSpeed {
		return m.layer
	}
	level := 0
	for level < len(m.snapshots)-1 && float64(int(2)<<level) < stepsPerSecond/2 {
		level++
	}
	return m.snapshots[level]
}

// traceResponses presents inputs to layer without learning. Every call uses the same random spike trains.
func (m *model) traceResponses(layer *spiking.Layer, inputs ...[]float64) []*spiking.StepTrace {
	traces := make([]*spiking.StepTrace, len(inputs))
	randomStream := m.evaluationStream
	for i, x := range inputs {
		traces[i] = &spiking.StepTrace{}
		layer.ComputeResponse(x, randomStream.NewGenerator(), traces[i])
	}
	return traces
}

// listElapsedSpikes returns the spikes of trace up to elapsedTicks.
func (state viewState) listElapsedSpikes(trace *spiking.StepTrace) []spiking.Spike {
	spikeCount := 0
	for state.fireProgress > 0 && spikeCount < len(trace.Spikes) && float64(trace.Spikes[spikeCount].Tick+1) <= state.elapsedTicks {
		spikeCount++
	}
	return trace.Spikes[:spikeCount]
}

// computeHighlight returns the highlight strength of neuron j: fireProgress if it has the most spikes so far, otherwise 0.
func (state viewState) computeHighlight(dc *sceneview.DrawContext, j int) float64 {
	if len(state.traces) != 1 || dc.IsHighSpeed() {
		return 0
	}
	spikeCounts := make([]int, len(state.traces[0].SpikeCounts))
	for _, spike := range state.listElapsedSpikes(state.traces[0]) {
		spikeCounts[spike.NeuronIndex]++
	}
	if spiking.FindWinner(spikeCounts) != j {
		return 0
	}
	return state.fireProgress
}

// getDisplayedWeights returns the weights of neuron j after the elapsed spikes, interpolated by adaptProgress.
func (state viewState) getDisplayedWeights(dc *sceneview.DrawContext, j int) []float64 {
	m := dc.GetModel[*model]()
	if !dc.ShowsStepTrace() {
		return m.layer.Weights[j]
	}
	w := m.lastTrace.PreviousLayer.Weights[j]
	for _, spike := range state.listElapsedSpikes(m.lastTrace) {
		if spike.NeuronIndex == j {
			w = sceneview.InterpolateVectors(w, spike.Weights, state.adaptProgress)
		}
	}
	return w
}
