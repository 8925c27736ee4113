package hamming

import (
	"math"
	"slices"
	"testing"

	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/scenes/kit/scenetest"
)

// assertFinalCurveValues runs spec for one step and compares the last value of each curve, found by key, with expectedByKey.
func assertFinalCurveValues(t *testing.T, spec run.Spec, expectedByKey map[string]float64) {
	t.Helper()
	player := scenetest.NewPlayer(t, spec)
	player.SeekTo(run.NewPositionAfter(1))
	entries := player.Runs[0].GetHistory().Values
	for key, expected := range expectedByKey {
		curveIndex := slices.IndexFunc(Scene.ListCurves(), func(curve run.MetricDefinition) bool { return curve.Key == key })
		nettest.AssertNear(t, "curve "+key, entries[len(entries)-1][curveIndex], expected, 1e-12)
	}
}

func TestStoredPrototypeCurvesMatchManualCalculation(t *testing.T) {
	// Each row scores 4 on its own unit and 3 on the other. With ε = 0.2 the runner-up's
	// activity falls to 2.2, 1.52, 0.928, 0.3968 and 0, which is 5 rounds.
	spec := run.Spec{Settings: parseSettings(t, "noise=0 epsilon=0.2 steps=1").WithTable(builtin.NewBinaryTable("1100", "1110"))}
	assertFinalCurveValues(t, spec, map[string]float64{"accuracy": 1, "qe": 0, "rounds": 5, "rate": 0})
}

func TestLearnedPrototypeCurvesMatchManualCalculation(t *testing.T) {
	// Unit 2 moves to (0.45, 0.40, 0.10, 0.05), at squared distance 0.025 from x/p. The scores
	// are then 0.3 and 0.85; with ε = 0.2 the runner-up's activity falls to 0.13 and 0, which is 2 rounds.
	spec := run.Spec{
		Settings:       parseSettings(t, "rule=learning units=2 rate=0.5 epsilon=0.2 steps=1").WithTable(builtin.NewBinaryTable("1100")),
		InitialWeights: [][]float64{{.1, .2, .3, .4}, {.4, .3, .2, .1}},
	}
	assertFinalCurveValues(t, spec, map[string]float64{"qe": math.Sqrt(0.025), "rounds": 2, "rate": 0.5})
}
