package lvq

import (
	"testing"

	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/scenetest"
)

func TestDeadPrototypesAreDiagnosedAfterBadStartOnly(t *testing.T) {
	scenetest.RequireNoDiagnosis(t, Scene, Scene.GetDefaultSettings())
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "lvq/start-matters", 0), competitive.DeadUnitsDiagnosisID)
}
