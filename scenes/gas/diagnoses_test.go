package gas

import (
	"testing"

	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/scenetest"
)

func TestDiagnosisAppearsOnlyInFaultyRun(t *testing.T) {
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "gas/utility", 0), competitive.DeadUnitsDiagnosisID)
	scenetest.RequireNoDiagnosis(t, Scene, Scene.GetDefaultSettings())
}
