package curvefit

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func TestReferenceAndMinimumRMSE(t *testing.T) {
	metrics := scenetest.ComputeResult(t, parseSettings(t, "steps=0")).Metrics
	nettest.AssertNear(t, "the reference's RMSE", metrics["reference_rmse"], 8.724, 5e-4)
	nettest.AssertNear(t, "the least possible RMSE", metrics["floor_rmse"], 1.687, 5e-4)
}

func TestLargeMLPOverfits(t *testing.T) {
	for unitCount, expected := range map[int]float64{8: 6.1, 12: 5.7, 15: 5.0} {
		rmse := nettest.ComputeMedianOverSeeds(5, func(seed int) float64 {
			metrics := scenetest.ComputeResult(t, scenetest.WithSeed(t, parseSettings(t, "units="+strconv.Itoa(unitCount)), seed)).Metrics
			nettest.AssertInRange(t, "the RMSE", metrics["rmse"], 1.687, 8.724)
			nettest.AssertInRange(t, "stray", metrics["stray"], 20, math.Inf(1))
			nettest.AssertInRange(t, "the systems solved", metrics["solves"], 100, 1000)
			return metrics["rmse"]
		})
		nettest.AssertNear(t, "the median RMSE", rmse, expected, 0.6)
	}
}

func TestSingleHiddenUnitApproximatesReference(t *testing.T) {
	metrics := scenetest.ComputeResult(t, parseSettings(t, "units=1")).Metrics
	nettest.AssertNear(t, "the RMSE", metrics["rmse"], 8.45, 0.005)
	nettest.AssertNear(t, "stray", metrics["stray"], 6, 0.2)
}

func TestRMSEIsMonotonicallyDecreasing(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "steps=100")})
	player.SeekTo(run.NewPositionAfter(100))
	history := player.Runs[0].GetHistory().Values
	for i, values := range history[1:] {
		nettest.AssertInRange(t, "the RMSE", values[0], 0, history[i][0])
	}
}

func TestTrainingStopsWithoutFailure(t *testing.T) {
	for assignments, expectedReason := range map[string]string{
		"goal=60": "goal of 60", "data=noisy-sine points=3 units=1": "", "rule=rbf steps=5": "One solve",
	} {
		r := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, assignments)})
		if stopError := r.GetStopError(); stopError == nil || stopError.IsFailure || !strings.Contains(stopError.Reason, expectedReason) {
			t.Errorf("%s: stop error = %+v", assignments, stopError)
		}
	}
	nettest.AssertInRange(t, "the RMSE at the goal", scenetest.ComputeResult(t, parseSettings(t, "goal=60")).Metrics["rmse"],
		7, math.Sqrt(60))
}

func TestRBFNetworkFitsInOneSolve(t *testing.T) {
	defaultMetrics := scenetest.ComputeResult(t, parseSettings(t, "rule=rbf")).Metrics
	nettest.AssertNear(t, "the RMSE", defaultMetrics["rmse"], 7.957, 5e-4)
	nettest.AssertNear(t, "the systems solved", defaultMetrics["solves"], 1, 0)

	interpolatingResult := scenetest.ComputeResult(t, parseSettings(t, "rule=rbf centers=inputs sigma=2 lambda=1e-6"))
	nettest.AssertNear(t, "the centers", float64(len(interpolatingResult.Weights)), 60, 0)
	nettest.AssertNear(t, "the RMSE", interpolatingResult.Metrics["rmse"], 1.687, 5e-4)
	nettest.AssertNear(t, "stray", interpolatingResult.Metrics["stray"], 126, 0.5)
}

func TestResultWeightsAreUnscaled(t *testing.T) {
	terms := map[string]func(w []float64, x float64) float64{
		"steps=20": func(w []float64, x float64) float64 { return w[2] * math.Tanh(w[0]*x+w[1]) },
		"rule=rbf": func(w []float64, x float64) float64 { return w[1] * math.Exp(-(x-w[0])*(x-w[0])/(2*150*150)) },
	}
	for assignments, computeTerm := range terms {
		settingValues := parseSettings(t, assignments)
		result, squaredErrorSum := scenetest.ComputeResult(t, settingValues), 0.0
		for _, row := range settingValues.GetTable().Rows {
			y := result.Metrics["bias"]
			for _, w := range result.Weights {
				y += computeTerm(w, row[0])
			}
			squaredErrorSum += (row[1] - y) * (row[1] - y)
		}
		nettest.AssertNear(t, assignments+": the RMSE", result.Metrics["rmse"], math.Sqrt(squaredErrorSum/71), 1e-8)
	}
}

func TestRBFNetworkRefitsWhenSigmaChanges(t *testing.T) {
	r := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "rule=rbf")})
	if err := r.ApplyAction(run.NewSettingAction(sigmaSetting.Key, settings.NewNumberValue(40))); err != nil {
		t.Fatal(err)
	}
	nettest.AssertRowsNear(t, "weights", r.ComputeResult().Weights,
		scenetest.ComputeResult(t, parseSettings(t, "rule=rbf sigma=40")).Weights, 0)
}

func TestInitialWeightsSetRBFCentersAndAreRejectedForMLP(t *testing.T) {
	initialWeights := [][]float64{{100, 0}, {500, 0}}
	result := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "rule=rbf"), InitialWeights: initialWeights}).ComputeResult()
	weights := result.Weights
	nettest.AssertSliceNear(t, "centers", []float64{weights[0][0], weights[1][0]}, []float64{100, 500}, 0)
	_, err := run.NewRun(run.Spec{Settings: parseSettings(t, ""), InitialWeights: initialWeights})
	if err == nil || !strings.Contains(err.Error(), "--start") {
		t.Errorf("error = %v for an MLP with initial weights, expected one that names --start", err)
	}
}

func TestValidationErrorsSuggestCorrection(t *testing.T) {
	for assignments, expectedHint := range map[string]string{
		"data=iris": "--columns", "units=51": "lower units", "rule=rbf centers=inputs data=wave": "centers=even",
	} {
		if err := parseSettings(t, assignments).Validate(); err == nil || !strings.Contains(err.Error(), expectedHint) {
			t.Errorf("%s: error = %v", assignments, err)
		}
	}
}

func TestCustomDatasetHasNoReference(t *testing.T) {
	table := &dataset.Table{Columns: []string{"t", "v"}, Rows: [][]float64{{0, 1}, {0, 3}, {1, 5}, {1, 5}}}
	metrics := scenetest.ComputeResult(t, parseSettings(t, "units=2").WithTable(table)).Metrics
	nettest.AssertSliceNear(t, "rmse and floor_rmse", []float64{metrics["rmse"], metrics["floor_rmse"]},
		[]float64{math.Sqrt(0.5), math.Sqrt(0.5)}, 1e-6)
	if !math.IsNaN(metrics["stray"]) {
		t.Errorf("stray = %g without a reference, expected NaN", metrics["stray"])
	}
}

func TestFormulaBarShowsRejectedTrials(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "")})
	player.SeekTo(run.NewPositionAfter(1))
	for step := 2; !slices.Contains(player.ListPhases(), run.Phase{Name: "Reject", Seconds: 1}) && step < 20; step++ {
		player.SeekTo(run.NewPositionAfter(step))
	}
	player.SeekTo(run.Position{Step: player.GetPosition().Step, Phase: 2, Fraction: 1})
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "MSE would go from")
}

func TestClickSetsQueryInputOrAddsSample(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "rule=rbf")})
	player.SeekTo(run.NewPositionAfter(1))
	simulateClick := func(view sceneview.View) sceneview.Command {
		pointer := &sceneview.PointerState{Position: render.NewPoint(500, 300), IsOverView: true, IsButtonDown: true, WasPressed: true}
		scenetest.DrawScene(Scene, player, view, pointer)
		if len(pointer.Commands) != 1 {
			t.Fatalf("a click produced %v", pointer.Commands)
		}
		return pointer.Commands[0]
	}
	if queryCommand := simulateClick(sceneview.View{InferenceMode: true}); queryCommand.Mode != sceneview.ApplyAsQueryInput {
		t.Errorf("a click in inference mode produced %v", queryCommand)
	}
	addCommand := simulateClick(sceneview.View{Tool: sceneview.ToolPen})
	if err := player.ApplyAction(addCommand.Action, false, nil); err != nil {
		t.Fatal(err)
	}
	isAtClickPosition := func(op render.Op) bool {
		return op.Kind == render.OpCircle && op.A.Dist(render.NewPoint(500, 300)) < 0.01
	}
	if !slices.ContainsFunc(scenetest.DrawScene(Scene, player, sceneview.View{}, nil).Ops, isAtClickPosition) {
		t.Errorf("sample %v is not drawn at the click position", addCommand.Coordinates)
	}
	// 233.846 (1 − exp(−0.6042)) = 106.05
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{100, 0}}, "106.0")
}
