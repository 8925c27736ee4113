package lvq

import (
	"math"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

func computeMedianAccuracy(t *testing.T, assignments string) float64 {
	t.Helper()
	return scenetest.ComputeMedianMetric(t, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments), 21, "accuracy")
}

func TestAccuracyOnTwoGaussiansMatchesReference(t *testing.T) {
	for assignments, expected := range map[string]float64{
		"steps=0":              0.706, // the median of 300 trials by a separate program; single runs vary by 5 points
		"rate=0.05 steps=5000": 0.791, "rule=olvq1": 0.784, "rule=lvq2.1": 0.796, "rule=lvq3": 0.797,
		"init=box rate=0.05 steps=5000": 0.761, "init=som steps=0": 0.789, "init=som rate=0.05 steps=5000": 0.8,
	} {
		nettest.AssertNear(t, assignments, computeMedianAccuracy(t, assignments), expected, 0.015)
	}
}

// newTwoPointSpec returns a spec with one sample per class, at (0, 0) and (4, 0), and initialWeights as prototypes.
func newTwoPointSpec(t *testing.T, assignments string, initialWeights ...[]float64) run.Spec {
	t.Helper()
	table := dataset.NewEmptyDrawing().AppendRows([][]float64{{0, 0}}, 1).AppendRows([][]float64{{4, 0}}, 2)
	return run.Spec{
		Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(),
			"units=2 order=cyclic rate-decay=constant "+assignments).WithTable(table), InitialWeights: initialWeights,
	}
}

func TestSubstitutedFormulaMatchesUpdate(t *testing.T) {
	player := scenetest.NewPlayer(t, newTwoPointSpec(t, "rate=0.25", []float64{3, 0}, []float64{1, 0}))
	player.SeekTo(run.NewPositionAfter(1))
	nettest.AssertRowsNear(t, "weights", player.Runs[0].ComputeResult().Weights, [][]float64{{3, 0}, {1.25, 0}}, 0)
	expected := "−0.250 · ((0.000, 0.000) − (1.000, 0.000)) = (0.2500, 0.0000)"
	if !strings.Contains(scenetest.GetSceneText(Scene, player, sceneview.View{}), expected) {
		t.Errorf("the formula bar does not contain %q", expected)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{3, 1}},
		"prototype 1 wins and answers class 1")
}

func TestPresentedSampleUsesExplicitOrNearestNeighborClass(t *testing.T) {
	for classNumber, expected := range []float64{1.5, 1.5, 0.5} {
		spec := newTwoPointSpec(t, "rate=0.5 steps=1", []float64{1, 1}, []float64{9, 9})
		spec.Actions = []run.Action{{Kind: run.ActionPresent, UnitIndex: classNumber, Coordinates: []float64{1, 2}}}
		nettest.AssertNear(t, "the winner's y", scenetest.RunToEnd(t, spec).ComputeResult().Weights[0][1], expected, 0)
	}
}

func TestDivergenceStopsAtLastValidState(t *testing.T) {
	trainedRun := scenetest.RunToEnd(t, run.Spec{
		Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "data=blobs units=1 rate=0.9"),
	})
	stopError := trainedRun.GetStopError()
	if stopError == nil || !stopError.IsFailure || run.HasDiverged(trainedRun.ComputeResult().Weights[0], 1) {
		t.Errorf("stop error %v with weights %v", stopError, trainedRun.ComputeResult().Weights)
	}
}

func TestSamplesAddedToEmptyDatasetAreTrained(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings().WithTable(dataset.NewEmptyDrawing())})
	for class, position := range [][]float64{{0.2, 0.2}, {0.8, 0.8}, {0.2, 0.8}} {
		err := player.ApplyAction(run.Action{Kind: run.ActionAdd, ClassNumber: class + 1, Coordinates: position}, false, nil)
		if err != nil {
			t.Fatal(err)
		}
	}
	player.SeekTo(run.NewPositionAfter(200))
	metrics := player.Runs[0].ComputeResult().Metrics
	if metrics["accuracy"] != 2.0/3 || metrics["classes_without_prototype"] != 1 || !math.IsNaN(metrics["test_accuracy"]) {
		t.Errorf("metrics %v", metrics)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "no prototype for class 3")
}

func TestPenToolAddsLabeledSample(t *testing.T) {
	pointer := &sceneview.PointerState{Position: render.NewPoint(300, 300), IsOverView: true, IsButtonDown: true, WasPressed: true}
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings()})
	scenetest.DrawScene(Scene, player, sceneview.View{Tool: sceneview.ToolPen, ToolClassNumber: 2}, pointer)
	if len(pointer.Commands) != 1 || player.ApplyAction(pointer.Commands[0].Action, false, nil) != nil {
		t.Fatalf("commands %v, expected one valid action", pointer.Commands)
	}
	split := player.Runs[0].GetModel().(*model).split
	if !slices.Equal(split.TrainingSet.ClassIndices[500:], []int{1}) || len(split.TestSet.Rows) != 10_000 {
		t.Errorf("new classes %v, and %d test rows", split.TrainingSet.ClassIndices[500:], len(split.TestSet.Rows))
	}
}

func TestApolloniusCircleHasConstantDistanceRatio(t *testing.T) {
	a, b := render.NewPoint(10, 20), render.NewPoint(70, 50)
	for _, p := range computeApolloniusCircle(a, b, 0.7/1.3) {
		nettest.AssertNear(t, "the ratio of distances", p.Dist(a)/p.Dist(b), 0.7/1.3, 1e-12)
	}
}
