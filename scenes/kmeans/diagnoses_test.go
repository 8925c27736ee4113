package kmeans

import (
	"testing"

	"selforg/internal/run"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/scenetest"
)

func TestDiagnosisAppearsOnlyInFaultyRun(t *testing.T) {
	s := Scene.GetDefaultSettings()
	weights := [][]float64{{0.2, 0.2}, {0.4, 0.6}, {0.6, 0.3}, {0.8, 0.7}, {50, 50}}
	scenetest.RequireDiagnosis(t, Scene, run.Spec{Settings: s, InitialWeights: weights}, competitive.DeadUnitsDiagnosisID)
	scenetest.RequireNoDiagnosis(t, Scene, Scene.GetDefaultSettings())
}
