package tsp

import (
	"testing"

	"selforg/scenes/kit/scenetest"
)

func TestDiagnosisAppearsOnlyInFaultyRun(t *testing.T) {
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "tsp/slack-ring", 1), "small-radius")
	scenetest.RequireNoDiagnosis(t, Scene, Scene.GetDefaultSettings())
}
