package artview

import (
	"selforg/internal/nets/art"
	"selforg/internal/run"
)

// The phases of a step. PhaseRecognize, PhaseCompare and PhaseSearch repeat for each candidate that is reset.
const (
	PhasePresent   = "Present"
	PhaseRecognize = "Recognize"
	PhaseCompare   = "Compare"
	PhaseSearch    = "Search"
	PhaseResonate  = "Resonate"
)

// phaseNames lists each phase once, for the annotations.
var phaseNames = []string{PhasePresent, PhaseRecognize, PhaseCompare, PhaseSearch, PhaseResonate}

const phasesPerTrial = 3

// listSearchPhases returns the animation phases of search. Successive trials get shorter, and the final phase is extended.
func listSearchPhases(search art.SearchTrace) []run.Phase {
	const outcomeSeconds = 1.5
	phases := run.NewUniformPhases(PhasePresent)
	for i, trial := range search.Trials {
		seconds, outcomePhase := max(0.2, 0.9-0.1*float64(i)), PhaseSearch
		if trial.Category == search.Winner {
			outcomePhase = PhaseResonate
		}
		for _, name := range [phasesPerTrial]string{PhaseRecognize, PhaseCompare, outcomePhase} {
			phases = append(phases, run.Phase{Name: name, Seconds: seconds})
		}
	}
	if len(search.Trials) == 0 && !search.IsZeroInput {
		phases = append(phases, run.Phase{Name: PhaseSearch})
	}
	phases[len(phases)-1].Seconds = outcomeSeconds
	return phases
}
