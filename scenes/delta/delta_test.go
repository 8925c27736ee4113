package delta

import (
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func newTable(rows ...[]float64) *dataset.Table {
	return &dataset.Table{Columns: []string{"a", "b", "c", "d"}[:len(rows[0])], Rows: rows}
}

func TestLowRateConvergesAndHighRateDiverges(t *testing.T) {
	for seed := 1; seed <= 5; seed++ {
		settingValues := scenetest.WithSeed(t, parseSettings(t, "data=tilted-plane steps=2000 rate=0.05"), seed)
		metrics := scenetest.ComputeResult(t, settingValues).Metrics
		nettest.AssertSliceNear(t, "weights, distance and error",
			[]float64{metrics["w0"], metrics["w1"], metrics["w2"], metrics["distance"], metrics["mse"]}, []float64{0.5, 2, -1, 0, 0}, 1e-9)
		nettest.AssertInRange(t, "the safe rate", metrics["safe_rate"], 2.0/3, 0.8)

		r := scenetest.RunToEnd(t, run.Spec{Settings: scenetest.ApplyAssignments(t, settingValues, "rate=1.5")})
		if stopError := r.GetStopError(); stopError == nil || !stopError.IsFailure {
			t.Errorf("seed %d: stop error with rate=1.5 is %+v, expected a failure", seed, stopError)
		}
		nettest.AssertInRange(t, "the worst factor", r.ComputeResult().Metrics["worst_factor"], -3.5, -2.75)
	}
}

func TestDivergenceKeepsBoundedWeightsAndReportsStableRate(t *testing.T) {
	settingValues := parseSettings(t, "rate=2 scale=none").WithTable(newTable([]float64{10, 10}, []float64{-10, -10}))
	r := scenetest.RunToEnd(t, run.Spec{Settings: settingValues})
	// ‖x‖² is 101, so the error factor is 1 − 202 and the largest stable rate is 2/101.
	stopError := r.GetStopError()
	if stopError == nil || !stopError.IsFailure || !strings.Contains(stopError.Reason, "−201") ||
		!strings.Contains(stopError.Reason, "0.020") {
		t.Fatalf("stop error is %+v, expected a failure with the factor −201 and the rate 0.020", stopError)
	}
	nettest.AssertSliceNear(t, "the last weights", r.ComputeResult().Weights[0], []float64{0, 0}, 1e7)
	nettest.AssertSliceNear(t, "weights after a restart",
		scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, settingValues, "rate=0.015")).Weights[0], []float64{0, 1}, 1e-3)
}

func TestDefaultsConvergeToLeastSquaresFit(t *testing.T) {
	metrics := scenetest.ComputeResult(t, parseSettings(t, "")).Metrics
	nettest.AssertInRange(t, "the distance from the best weights", metrics["distance"], 0, 0.15)
	nettest.AssertNear(t, "the least error, which is the noise's variance", metrics["least_mse"], 0.16, 0.06)
}

func TestInitialAndFinalWeightsUseDataUnits(t *testing.T) {
	// The target is 7 + 0.1a − 20b.
	table := newTable([]float64{100, 1, -3}, []float64{300, 1.5, 7}, []float64{200, 3, -33}, []float64{500, 2, 17})
	for _, scale := range []string{"standard", "minmax"} {
		settingValues := parseSettings(t, "rate=0.2 steps=3000 scale="+scale).WithTable(table)
		nettest.AssertSliceNear(t, "learned weights", scenetest.ComputeResult(t, settingValues).Weights[0], []float64{7, 0.1, -20}, 1e-6)
		initializedRun := scenetest.RunToEnd(t, run.Spec{
			Settings: scenetest.ApplyAssignments(t, settingValues, "steps=0"), InitialWeights: [][]float64{{9, 0.1, -20}},
		})
		nettest.AssertNear(t, "MSE with the initial bias offset by 2", initializedRun.ComputeResult().Metrics["mse"], 4, 1e-9)
	}
}

func TestInvalidInputErrorNamesCorrectiveAction(t *testing.T) {
	if err := parseSettings(t, "").WithTable(newTable([]float64{1})).Validate(); err == nil || !strings.Contains(err.Error(), "target") {
		t.Errorf("error for 1 column is %v, expected it to name the target", err)
	}
	if _, err := run.NewRun(run.Spec{Settings: parseSettings(t, ""), InitialWeights: [][]float64{{0, 0}, {1, 1}}}); err == nil ||
		!strings.Contains(err.Error(), "one row") {
		t.Errorf("error for 2 rows of initial weights is %v, expected it to require one row", err)
	}
}

func TestSubstitutedFormulasMatchUpdate(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: parseSettings(t, "rate=0.25 scale=none").WithTable(newTable([]float64{2, 3})), InitialWeights: [][]float64{{1, -1}},
	})
	for phase, expected := range []string{
		"(1.000, −1.000) · (1, 2.000) = −1.000", "3.000 − (−1.000) = 4.000", "0.25 · 4.000 · (1, 2.000) = (1.0000, 2.0000)",
	} {
		player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{5, 0}},
		"(2.000, 1.000) · (1, 5.000) = 7.000")
}

func TestDraggingOnErrorSurfaceSetsWeights(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "data=rabbit-lens")})
	player.PanelIDs = []string{"surface"}
	player.SeekTo(run.NewPositionAfter(10))
	pointer := &sceneview.PointerState{Position: render.NewPoint(500, 300), IsOverView: true, IsButtonDown: true, WasPressed: true}
	scenetest.DrawScene(Scene, player, sceneview.View{}, pointer)
	if len(pointer.Commands) != 1 {
		t.Fatalf("pressing emits %v, expected one command", pointer.Commands)
	}
	if err := player.ApplyAction(pointer.Commands[0].Action, false, nil); err != nil {
		t.Fatal(err)
	}
	pointer.WasPressed = false
	scenetest.DrawScene(Scene, player, sceneview.View{}, pointer)
	if pointer.Commands != nil {
		t.Errorf("holding the pointer still emits %v, expected no command", pointer.Commands)
	}
}

func TestHoveringOverOutputSetsQueryInput(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: parseSettings(t, "").WithTable(newTable([]float64{1, 2, 3, 0}, []float64{4, 5, 6, 10})),
	})
	player.PanelIDs = []string{"fit"}
	pointer := &sceneview.PointerState{Position: render.NewPoint(1100, 300), IsOverView: true}
	scenetest.DrawScene(Scene, player, sceneview.View{InferenceMode: true}, pointer)
	if len(pointer.Commands) != 1 {
		t.Fatalf("hovering emits %v, expected one command", pointer.Commands)
	}
	nettest.AssertSliceNear(t, "query input", pointer.Commands[0].Coordinates, []float64{4, 5, 6, 10}, 0)
}
