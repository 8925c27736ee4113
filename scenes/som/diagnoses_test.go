package som

import (
	"testing"

	"selforg/internal/run"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/scenetest"
)

func TestDiagnosesAppearInTheirLessons(t *testing.T) {
	for _, test := range []struct {
		lessonID   string
		runIndex   int
		expectedID string
	}{
		{"som/twisted-map", 0, twistedDiagnosisID},
		{"som/radius-too-fast", 1, tangledDiagnosisID},
		{"som/fixed-radius", 0, smallRadiusDiagnosisID},
		{"som/fixed-radius", 1, smallRadiusDiagnosisID},
		{"som/u-matrix", 0, competitive.DeadUnitsDiagnosisID},
	} {
		t.Run(test.lessonID, func(t *testing.T) {
			scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, test.lessonID, test.runIndex), test.expectedID)
		})
	}
}

func TestConstantHighRateIsDiagnosed(t *testing.T) {
	s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "rate=0.5 rate-decay=constant radius-end=1.5")
	scenetest.RequireDiagnosis(t, Scene, run.Spec{Settings: s}, competitive.HighRateDiagnosisID)
}

func TestHealthyRunsHaveNoDiagnosis(t *testing.T) {
	for _, assignments := range []string{
		"seed=1", "seed=2", "seed=3", "lattice=hex", "lattice=chain", "rule=batch", "data=triangle", "data=iris", "data=colors",
		"data=named-animals",
	} {
		t.Run(assignments, func(t *testing.T) {
			scenetest.RequireNoDiagnosis(t, Scene, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments))
		})
	}
}
