package hebb

import (
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

func computeRunMetrics(t *testing.T, assignments string) map[string]float64 {
	t.Helper()
	return scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments)).Metrics
}

func newTable(rows ...[]float64) *dataset.Table {
	return &dataset.Table{Columns: []string{"before", "after"}, Rows: rows}
}

func TestPerfectCorrelationChangesWeightByRateTimesSteps(t *testing.T) {
	for _, rule := range []string{"plain", "covariance"} {
		for correlation, expected := range map[string]float64{"1": 1, "-1": -1} {
			metrics := computeRunMetrics(t, "rate=0.01 steps=100 weight=0.3 rule="+rule+" correlation="+correlation)
			nettest.AssertNear(t, "the change", metrics["change"], expected, 1e-12)
			nettest.AssertNear(t, "the weight", metrics["weight"], 0.3+expected, 1e-12)
			nettest.AssertNear(t, "the expected weight", metrics["expected"], 0.3+expected, 1e-12)
			nettest.AssertNear(t, "the correlation", metrics["correlation"], expected, 1e-12)
		}
	}
}

func TestOnlyCovarianceRuleDecreasesWeightOnNonnegativeActivity(t *testing.T) {
	// With c = −0.6, x and y are both 1 in 10 % of the steps, and the covariance is −0.6 / 4.
	const commonAssignments = "data=on-off-activity correlation=-0.6 steps=20000 rate=0.001 rule="
	hebbMetrics, covarianceMetrics := computeRunMetrics(t, commonAssignments+"plain"), computeRunMetrics(t, commonAssignments+"covariance")
	nettest.AssertNear(t, "the plain rule's weakening steps", hebbMetrics["weakened"], 0, 0)
	nettest.AssertNear(t, "the plain rule's weight", hebbMetrics["weight"], 2, 0.15)
	nettest.AssertNear(t, "the plain rule's expected weight", hebbMetrics["expected"], 2, 1e-9)
	nettest.AssertNear(t, "the covariance rule's weight", covarianceMetrics["weight"], -3, 0.1)
	nettest.AssertNear(t, "the covariance rule's expected weight", covarianceMetrics["expected"], -3, 1e-9)
	nettest.AssertNear(t, "the correlation", hebbMetrics["correlation"], -0.6, 0.02)
}

func TestCustomDataHasNoImposedCorrelation(t *testing.T) {
	settingValues := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "steps=2 order=cyclic rate=0.5").WithTable(
		newTable([]float64{1, 2}, []float64{3, 6}))
	nettest.AssertNear(t, "the plain weight", scenetest.ComputeResult(t, settingValues).Metrics["weight"], 0.5*(2+18), 0)
	nettest.AssertNear(t, "the covariance weight",
		scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, settingValues, "rule=covariance")).Metrics["weight"], 0.5*(2+2), 0)
}

func TestDivergenceStopsAtLastBoundedWeight(t *testing.T) {
	settingValues := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "steps=200000 rate=1").WithTable(
		newTable([]float64{10, 10}, []float64{-10, -10}))
	r := scenetest.RunToEnd(t, run.Spec{Settings: settingValues})
	stopError := r.GetStopError()
	if stopError == nil || !stopError.IsFailure || r.GetStep() != 100_000 || r.ComputeResult().Weights[0][0] != 1e7 {
		t.Errorf("run stops at step %d with %v, expected a failure at step 100000", r.GetStep(), stopError)
	}
}

func TestFullActivityHistoryMergesBins(t *testing.T) {
	history := activityHistory{stride: 1}
	for step := range 300 {
		history.addStep(activityBin{x: float64(step)})
	}
	if history.stride != 4 || history.bins[1].x != 4+5+6+7 || history.bins[74].x != 296+297+298+299 || history.bins[75].x != 0 {
		t.Errorf("history is %v, expected 75 bins with stride 4", history)
	}
}

func TestPresentedPairAppearsInSubstitutedFormula(t *testing.T) {
	settingValues := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(),
		"data=on-off-activity rule=covariance correlation=1 rate=0.1")
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: settingValues, Actions: []run.Action{{Kind: run.ActionPresent, Coordinates: []float64{1, 0}}},
	})
	player.SeekTo(run.NewPositionAfter(1))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "w = 0.0000 + 0.100 · (1 − 0.5) · (0 − 0.5) = −0.0250")
}

func TestClickPresentsPairOrSetsQueryInput(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings()})
	player.PanelIDs = []string{"pairs"}
	commands := scenetest.PressNearLabel(t, Scene, player, sceneview.View{}, "Pairs", render.NewPoint(200, 100))
	if len(commands) != 1 || commands[0].Mode != sceneview.ApplyThenStep || commands[0].Coordinates[0] >= 0 ||
		commands[0].Coordinates[1] <= 0 {
		t.Errorf("clicking the upper left quadrant emits %v, expected one pair with x < 0 < y", commands)
	}
	player.PanelIDs = []string{"wiring"}
	commands = scenetest.PressNearLabel(t, Scene, player, sceneview.View{InferenceMode: true}, "y", render.Point{})
	if len(commands) != 1 || commands[0].Mode != sceneview.ApplyAsQueryInput {
		t.Fatalf("clicking a neuron emits %v, expected one query input", commands)
	}
	nettest.AssertSliceNear(t, "query input", commands[0].Coordinates, []float64{-1, 1}, 0)
}
