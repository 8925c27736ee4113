package hamming

import (
	"slices"

	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// deadUnitsDiagnosis is present in the second half of a run if a learned unit wins no pattern.
var deadUnitsDiagnosis = sceneview.Diagnosis{
	ID:   competitive.DeadUnitsDiagnosisID,
	Help: "Some units are dead: they win no pattern. Start from samples, or use fewer units.",
	IsPresent: func(dc *sceneview.DrawContext) bool {
		m := dc.GetModel[*model]()
		return !m.network.HasStoredPrototypes && len(m.Patterns) > 0 && dc.Run.GetStep() > 0 &&
			competitive.ComputeRunProgress(dc) >= 0.5 && slices.Contains(getEvaluation(dc).WinCounts, 0)
	},
}
