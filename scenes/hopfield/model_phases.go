package hopfield

import (
	"selforg/internal/nets/hopfield"
	"selforg/internal/run"
)

// The phases of a step.
const (
	phaseStore   = "Store"
	phasePresent = "Present"
	phaseCorrupt = "Corrupt"
	phaseUpdate  = "Update"
	phaseSettle  = "Settle"
)

// flipPhase is a phase with the half-open range of the flips that it animates.
type flipPhase struct {
	run.Phase
	startFlipIndex, endFlipIndex int
}

// listFlipPhases returns the phases of a recall: initialPhaseNames, the first flip alone so that its formula can be read, the
// remaining flips of each sweep, and phaseSettle.
func listFlipPhases(initialPhaseNames []string, flips []hopfield.Flip) []flipPhase {
	const secondsPerFlip, minSeconds, maxSeconds = 0.2, 1.2, 4
	var phases []flipPhase
	for _, phase := range run.NewUniformPhases(initialPhaseNames...) {
		phases = append(phases, flipPhase{Phase: phase})
	}
	for startIndex, endIndex := 0, 1; startIndex < len(flips); startIndex, endIndex = endIndex, endIndex+1 {
		for startIndex > 0 && endIndex < len(flips) && flips[endIndex].SweepNumber == flips[startIndex].SweepNumber {
			endIndex++
		}
		seconds := min(max(secondsPerFlip*float64(endIndex-startIndex), minSeconds), maxSeconds)
		phases = append(phases, flipPhase{run.Phase{Name: phaseUpdate, Seconds: seconds}, startIndex, endIndex})
	}
	return append(phases, flipPhase{run.Phase{Name: phaseSettle, Seconds: 1.5}, len(flips), len(flips)})
}

func (m *model) ListPhases() []run.Phase {
	var phases []run.Phase
	for _, phase := range m.phases {
		phases = append(phases, phase.Phase)
	}
	return phases
}
