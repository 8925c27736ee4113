package wta

import (
	"testing"

	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/scenetest"
)

func TestDiagnosesAppearInTheirLessonsOnly(t *testing.T) {
	scenetest.RequireNoDiagnosis(t, Scene, Scene.GetDefaultSettings())
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "wta/dead-unit", 0), competitive.DeadUnitsDiagnosisID)
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "wta/conscience", 0), competitive.DeadUnitsDiagnosisID)
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "wta/conscience", 1), "")
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "wta/falling-rate", 0), competitive.HighRateDiagnosisID)
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "wta/falling-rate", 1), "")
}
