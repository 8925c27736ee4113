package similarity

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/nets/threshold"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func applyCustomRows(s settings.Values, rows ...[]float64) settings.Values {
	return s.WithTable(&dataset.Table{Columns: []string{"x", "y"}, Rows: rows, IsSynthetic: true})
}

func assertClusters(t *testing.T, description string, result run.Result, expected ...int) {
	t.Helper()
	if !slices.Equal(result.Winners, expected) || result.Metrics["clusters"] != float64(slices.Max(expected)+1) {
		t.Errorf("%s: %v in %g clusters, expected %v", description, result.Winners, result.Metrics["clusters"], expected)
	}
}

func TestAngleClustersOfFivePatternsMatchReference(t *testing.T) {
	for angle, expected := range map[string][]int{
		"5": {0, 1, 2, 3, 4}, "12": {0, 1, 0, 1, 2}, "30": {0, 1, 0, 1, 0}, "140": {0, 0, 0, 0, 0},
	} {
		assertClusters(t, angle+"°", scenetest.ComputeResult(t, parseSettings(t, "data=five-patterns rule=cosine angle="+angle)),
			expected...)
	}
	result := scenetest.ComputeResult(t, parseSettings(t, "data=five-patterns rule=cosine"))
	nettest.AssertNear(t, "the widest angle", result.Metrics["widest"], 53.13-36.87, 0.01)
	nettest.AssertNear(t, "the largest cluster", result.Metrics["largest_cluster"], 3, 0)
	nettest.AssertSliceNear(t, "the mean of patterns 2 and 4", result.Weights[1], []float64{0.2578, -0.96225}, 1e-12)
}

func TestScalingPatternChangesOnlyEuclideanClusters(t *testing.T) {
	rows := slices.Clone(parseSettings(t, "data=five-patterns").GetTable().Rows)
	assertClusters(t, "by distance", scenetest.ComputeResult(t, applyCustomRows(parseSettings(t, "rule=euclidean"), rows...)),
		0, 1, 0, 1, 0)
	rows[2] = []float64{1.414, 1.414}
	assertClusters(t, "lengthened, by distance", scenetest.ComputeResult(t, applyCustomRows(parseSettings(t, "rule=euclidean"), rows...)),
		0, 1, 2, 1, 0)
	assertClusters(t, "lengthened, by angle", scenetest.ComputeResult(t, applyCustomRows(parseSettings(t, "rule=cosine"), rows...)),
		0, 1, 0, 1, 0)
}

func TestMetricsDifferOnDefaultDataset(t *testing.T) {
	metrics := scenetest.ComputeResult(t, parseSettings(t, "")).Metrics
	nettest.AssertSliceNear(t, "clusters", []float64{metrics["clusters_by_distance"], metrics["clusters_by_angle"]}, []float64{4, 2}, 0)
}

func TestThresholdChangeRecomputesClusters(t *testing.T) {
	trainedRun := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "data=five-patterns rule=cosine angle=140")})
	angleSetting := thresholdSettings[threshold.Angle]
	if err := trainedRun.ApplyAction(run.NewSettingAction(angleSetting.Key, angleSetting.EncodeValue(12))); err != nil {
		t.Fatal(err)
	}
	assertClusters(t, "narrowed after the run", trainedRun.ComputeResult(), 0, 1, 0, 1, 2)
}

func TestEachRowIsPresentedOnceInAnyOrder(t *testing.T) {
	for _, order := range []string{"cyclic", "shuffle", "random"} {
		trainedRun := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "steps=100 order="+order)})
		stopError := trainedRun.GetStopError()
		if trainedRun.GetStep() != 12 || stopError == nil || stopError.IsFailure ||
			slices.Contains(trainedRun.ComputeResult().Winners, -1) {
			t.Errorf("%s: stopped at step %d with %+v and clusters %v", order, trainedRun.GetStep(), stopError,
				trainedRun.ComputeResult().Winners)
		}
	}
}

func TestDatasetEditsPreservePresentedSamples(t *testing.T) {
	trainedRun := scenetest.RunToEnd(t, run.Spec{
		Settings: applyCustomRows(parseSettings(t, "rule=euclidean steps=9"), []float64{0, 0}, []float64{0.25, 0},
			[]float64{0.5, 0}, []float64{5, 5}),
		Actions: []run.Action{
			{Step: 3, Kind: run.ActionErase, Coordinates: []float64{0, 0, 0.1, 0.1}},
			{Step: 3, Kind: run.ActionAdd, Coordinates: []float64{5, 5.1}},
			{Step: 5, Kind: run.ActionPresent, Coordinates: []float64{0.4, 0}},
		},
	})
	result := trainedRun.ComputeResult()
	assertClusters(t, "after erasing the first point", result, 0, 0, 1, 1)
	if trainedRun.GetStep() != 6 || result.Metrics["largest_cluster"] != 3 {
		t.Errorf("took %d steps and the largest cluster has %g, expected 6 and 3", trainedRun.GetStep(), result.Metrics["largest_cluster"])
	}
}

func TestFormulaBarShowsEachComparison(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "data=five-patterns rule=cosine")})
	for phase, expected := range []string{
		"(0.342, −0.940)", "A is m = (0.707, 0.707): ψ =  115.0° > 30.0°", "B is m = (0.174, −0.985): ψ =  10.0° ≤ 30.0°", "x joins B",
	} {
		player.SeekTo(run.Position{Step: 4, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
	previousWinners := player.Runs[0].ComputeResult().Winners
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{3, 3}}, "ψ =  8.1° ≤ 30.0°")
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{-1, 0}}, "no cluster would take x")
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{0, 0}}, "no direction")
	if currentWinners := player.Runs[0].ComputeResult().Winners; !reflect.DeepEqual(previousWinners, currentWinners) {
		t.Errorf("inference changed the clusters from %v to %v", previousWinners, currentWinners)
	}
}

func TestHandleDragSetsThreshold(t *testing.T) {
	for rule, dissimilarityMetric := range map[string]threshold.Metric{ruleEuclidean: threshold.Distance, ruleCosine: threshold.Angle} {
		key := thresholdSettings[dissimilarityMetric].Key
		player := scenetest.NewPlayer(t, run.Spec{
			Settings: applyCustomRows(parseSettings(t, "rule="+rule), []float64{0.5, 0.5}, []float64{1, 1}),
		})
		player.SeekTo(run.NewPositionAfter(1))
		var handlePosition, samplePosition render.Point
		for _, op := range scenetest.DrawScene(Scene, player, sceneview.View{}, &sceneview.PointerState{}).Ops {
			switch {
			case op.Kind != render.OpCircle || op.Color != render.LightTheme.Sample:
			case op.Width > 0:
				handlePosition = op.A // the last ring
			default:
				samplePosition = op.A // the last disc
			}
		}
		// Dragging halfway to the sample halves the distance threshold; dragging straight up gives an angle of 45°.
		dragTarget, minExpected, maxExpected := samplePosition.Lerp(handlePosition, 0.5), 0.1499, 0.1501
		if rule == ruleCosine {
			dragTarget, minExpected, maxExpected = samplePosition.Shift(0, -1e6), 45, 45
		}
		pointer := &sceneview.PointerState{Position: handlePosition, IsOverView: true, IsButtonDown: true, WasPressed: true}
		scenetest.DrawScene(Scene, player, sceneview.View{}, pointer)
		pointer.Position, pointer.WasPressed = dragTarget, false
		scenetest.DrawScene(Scene, player, sceneview.View{}, pointer)
		if len(pointer.Commands) != 1 || pointer.Commands[0].Key != key {
			t.Fatalf("%s: the drag emitted %+v", rule, pointer.Commands)
		}
		nettest.AssertInRange(t, key, pointer.Commands[0].Value.Number, minExpected, maxExpected)
	}
}

func TestInvalidSpecsAreRejected(t *testing.T) {
	for expected, spec := range map[string]run.Spec{
		"no weights":   {Settings: parseSettings(t, ""), InitialWeights: [][]float64{{1, 0}}},
		"at most 5000": {Settings: parseSettings(t, "data=square points=5001")},
	} {
		if _, err := run.NewRun(spec); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error %v, expected a message containing %q", err, expected)
		}
	}
}
