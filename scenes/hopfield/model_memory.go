package hopfield

import (
	"selforg/internal/nets/hopfield"
	"selforg/internal/settings"
)

// memory is a network with its stored patterns. It is immutable, so clones of a model share it.
type memory struct {
	network      hopfield.Network
	patterns     [][]float64
	patternNames []string
	flipCount    int                   // units that are inverted to make a probe
	randomStream settings.RandomStream // for probes outside the run; each use starts from a copy
	evaluation   *hopfield.Evaluation  // precomputed, except after a headless step; read it with getEvaluation
}

// getEvaluation returns the recall performance. It always uses the same random probes, so it depends only on the memory.
func (m *memory) getEvaluation() *hopfield.Evaluation {
	if m.evaluation != nil {
		return m.evaluation
	}
	const maxProbeCount, multiplicationBudget = 100, 4_000_000 // the budget, per sweep, keeps the window responsive
	probeCount := min(maxProbeCount, multiplicationBudget/(m.network.CountUnits()*m.network.CountUnits()))
	randomStream := m.randomStream
	return new(m.network.EvaluateRecall(m.patterns, m.flipCount, probeCount, randomStream.NewGenerator()))
}

// recallTrace extends the network's trace with the pattern that the recall is compared with.
type recallTrace struct {
	hopfield.RecallTrace
	memory      *memory
	targetIndex int // index in memory.patterns, or −1 if there are none
}

// traceRecall recalls probe. If targetIndex is negative, the target is the stored pattern nearest to the final state.
func (m *memory) traceRecall(probe []float64, targetIndex int, randomStream *settings.RandomStream) *recallTrace {
	trace := &recallTrace{memory: m, targetIndex: targetIndex}
	finalState := m.network.RecallState(probe, randomStream.NewGenerator(), &trace.RecallTrace)
	if targetIndex < 0 {
		trace.targetIndex = hopfield.FindNearestPattern(m.patterns, finalState)
	}
	return trace
}

// getTargetPattern returns the pattern at targetIndex, or nil if there is none.
func (r *recallTrace) getTargetPattern() []float64 {
	if r.targetIndex < 0 {
		return nil
	}
	return r.memory.patterns[r.targetIndex]
}
