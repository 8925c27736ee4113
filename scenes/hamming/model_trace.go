package hamming

import (
	"selforg/internal/nets/hamming"
	"selforg/internal/run"
)

// The phases of a step.
const (
	phasePresent = "Present"
	phaseMatch   = "Match"
	phaseCompete = "Compete"
	phaseOutput  = "Output"
	phaseAdapt   = "Adapt"
)

const firstCompetePhaseIndex = 2

func listPhaseNames(network hamming.Network) []string {
	if network.HasStoredPrototypes {
		return []string{phasePresent, phaseMatch, phaseCompete, phaseOutput}
	}
	return []string{phasePresent, phaseMatch, phaseCompete, phaseOutput, phaseAdapt}
}

// stepTrace is the network's trace of a step or an inference query, divided into phases. It is immutable.
type stepTrace struct {
	hamming.StepTrace
	rowIndex        int   // source row of Input, or −1 for interactive input
	phaseBoundaries []int // indices into Rounds: Compete phase i spans phaseBoundaries[i] to phaseBoundaries[i+1]
}

// newStepTrace returns nil if trace is nil.
func newStepTrace(trace *hamming.StepTrace, rowIndex int) *stepTrace {
	if trace == nil {
		return nil
	}
	return &stepTrace{*trace, rowIndex, computePhaseBoundaries(len(trace.Rounds) - 1)}
}

func traceInference(network hamming.Network, x []float64, rowIndex int) *stepTrace {
	var trace hamming.StepTrace
	network.PredictWinner(x, &trace)
	return newStepTrace(&trace, rowIndex)
}

// computePhaseBoundaries assigns one round to each phase if lastRoundIndex is at most 12. Otherwise the first 4 phases have one
// round each, and the other 8 divide the remaining rounds evenly.
func computePhaseBoundaries(lastRoundIndex int) []int {
	const maxPhaseCount, singleRoundPhaseCount = 12, 4
	boundaries := make([]int, min(lastRoundIndex, maxPhaseCount)+1)
	for i := range boundaries {
		boundaries[i] = i
		if lastRoundIndex > maxPhaseCount && i > singleRoundPhaseCount {
			groupedRoundCount, groupedPhaseCount := lastRoundIndex-singleRoundPhaseCount, maxPhaseCount-singleRoundPhaseCount
			boundaries[i] = singleRoundPhaseCount + (i-singleRoundPhaseCount)*groupedRoundCount/groupedPhaseCount
		}
	}
	return boundaries
}

func (trace *stepTrace) listPhases() []run.Phase {
	phases := []run.Phase{{Name: phasePresent, Seconds: 1.2}, {Name: phaseMatch, Seconds: 1.4}}
	for i := range len(trace.phaseBoundaries) - 1 {
		// Later rounds change the activities less, so their phases are shorter.
		phases = append(phases, run.Phase{Name: phaseCompete, Seconds: max(0.6, 1.2-0.2*float64(i))})
	}
	phases = append(phases, run.Phase{Name: phaseOutput, Seconds: 1.6})
	if !trace.Network.HasStoredPrototypes && trace.Winner >= 0 {
		phases = append(phases, run.NewUniformPhases(phaseAdapt)...)
	}
	return phases
}
