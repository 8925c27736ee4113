package kmeans

import (
	"slices"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func newFourSampleSpec(t *testing.T, assignments string) run.Spec {
	t.Helper()
	table := &dataset.Table{Columns: []string{"x"}, Rows: [][]float64{{0}, {2}, {10}, {12}}}
	return run.Spec{Settings: parseSettings(t, "units=2 "+assignments).WithTable(table), InitialWeights: [][]float64{{0}, {2}}}
}

func TestFourSamplesConvergeInTwoIterations(t *testing.T) {
	for _, scale := range []string{dataset.ScalingNone, dataset.ScalingStandard} {
		firstResult := scenetest.RunToEnd(t, newFourSampleSpec(t, "steps=1 scale="+scale)).ComputeResult()
		nettest.AssertRowsNear(t, "after one iteration", firstResult.Weights, [][]float64{{0}, {8}}, 1e-12)
		nettest.AssertNear(t, "converged after one iteration", firstResult.Metrics["converged"], 0, 0)

		r := scenetest.RunToEnd(t, newFourSampleSpec(t, "scale="+scale))
		nettest.AssertRowsNear(t, "at the end", r.ComputeResult().Weights, [][]float64{{1}, {11}}, 1e-12)
		nettest.AssertNear(t, "converged", r.ComputeResult().Metrics["converged"], 1, 0)
		if stopError := r.GetStopError(); r.GetStep() != 2 || stopError == nil || stopError.IsFailure {
			t.Errorf("the run stops at step %d with %+v, expected a success at step 2", r.GetStep(), stopError)
		}
	}
	finalMetrics := scenetest.RunToEnd(t, newFourSampleSpec(t, "scale=none")).ComputeResult().Metrics
	nettest.AssertNear(t, "inertia", finalMetrics["inertia"], 4, 0)
	nettest.AssertNear(t, "qe", finalMetrics["qe"], 1, 0)
}

func TestFormulaBarShowsSubstitutedValues(t *testing.T) {
	player := scenetest.NewPlayer(t, newFourSampleSpec(t, "scale=none"))
	for position, expected := range map[run.Position]string{
		{Step: 1, Phase: 1, Fraction: 1}: "center 2 moves furthest, to the mean of its samples: (24.00) / 3 = (8.000)",
		{Step: 2, Phase: 0, Fraction: 1}: "1  of 4 change cluster",
		run.NewPositionAfter(3):          "Done: no sample changes cluster",
	} {
		player.SeekTo(position)
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
	player.SeekTo(run.NewPositionAfter(2))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{7}},
		"unit 2 wins: ‖(7.000) − (11.000)‖ = 4.000")
}

func TestInitializationDeterminesLocalOptimum(t *testing.T) {
	defaultMetrics := scenetest.ComputeResult(t, parseSettings(t, "")).Metrics
	smallInitMetrics := scenetest.ComputeResult(t, parseSettings(t, "init=small")).Metrics
	nettest.AssertInRange(t, "accuracy of the defaults", defaultMetrics["accuracy"], 0.98, 1)
	nettest.AssertInRange(t, "dead units with init=small", smallInitMetrics["dead_units"], 1, 4)
	nettest.AssertInRange(t, "inertia ratio of init=small to the default", smallInitMetrics["inertia"]/defaultMetrics["inertia"], 2, 10)

	countFailures := func(method string) (count float64) {
		for seed := range 60 {
			s := scenetest.WithSeed(t, parseSettings(t, "data=blobs units=4 init="+method), seed)
			if scenetest.ComputeResult(t, s).Metrics["accuracy"] < 0.9 {
				count++
			}
		}
		return count
	}
	nettest.AssertInRange(t, "failure count of k-means++", countFailures("plus-plus"), 0, countFailures("samples")/2)
}

func TestUserActionResumesConvergedRun(t *testing.T) {
	for _, a := range []run.Action{
		{Kind: run.ActionMove, Coordinates: []float64{1.3, 0.6}}, {Kind: run.ActionDisable, UnitIndex: 1},
		{Kind: run.ActionAdd, Coordinates: []float64{1.4, 0.1}}, {Kind: run.ActionErase, Coordinates: []float64{0.2, 0.8, 0.1, 0.1}},
	} {
		r := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "")})
		convergenceStep := r.GetStep()
		if err := r.ApplyAction(a); err != nil {
			t.Fatal(err)
		}
		r.SeekTo(200)
		if r.GetStep() == convergenceStep || r.GetStopError() == nil {
			t.Errorf("after %s at step %d the run reaches step %d, expected it to resume and converge", a.Kind,
				convergenceStep, r.GetStep())
		}
	}
}

func TestMovingSourceNeverConverges(t *testing.T) {
	r := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "data=square units=1 motion=jump")})
	if r.GetStopError() != nil {
		t.Errorf("the run stops at step %d", r.GetStep())
	}
	nettest.AssertRowsNear(t, "the center", r.ComputeResult().Weights, [][]float64{{0.85, 0.85}}, 0.01)
}

func TestDraggingCenterProducesMoveAction(t *testing.T) {
	table := dataset.NewEmptyDrawing().AppendRows([][]float64{{0, 0}, {1, 1}}, 0)
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: parseSettings(t, "units=1").WithTable(table), InitialWeights: [][]float64{{0.5, 0.5}},
	})
	player.PanelIDs = []string{"map"}
	pointer := &sceneview.PointerState{Position: render.NewPoint(640, 356), IsOverView: true, IsButtonDown: true, WasPressed: true}
	scenetest.DrawScene(Scene, player, sceneview.View{}, pointer)
	pointer.WasPressed, pointer.Position = false, render.NewPoint(740, 356)
	scenetest.DrawScene(Scene, player, sceneview.View{}, pointer)
	isMoveToRight := func(c sceneview.Command) bool { return c.Kind == run.ActionMove && c.Coordinates[0] > 0.6 }
	if !slices.ContainsFunc(pointer.Commands, isMoveToRight) {
		t.Errorf("dragging produces %+v, expected a move to the right", pointer.Commands)
	}
}
