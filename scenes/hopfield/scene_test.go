package hopfield

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func computeMetrics(t *testing.T, assignments string) map[string]float64 {
	t.Helper()
	return scenetest.ComputeResult(t, parseSettings(t, assignments)).Metrics
}

func TestRecallFailsAsRandomPatternsAreAdded(t *testing.T) {
	const seedCount = 30
	for storedCount, expectedRange := range map[int][2]float64{5: {0.99, 1}, 10: {0.92, 0.98}, 14: {0.69, 0.79}, 25: {0.04, 0.10}} {
		sum := 0.0
		for seed := range seedCount {
			sum += computeMetrics(t,
				fmt.Sprintf("data=random-patterns stored=%d flips=10 steps=0 seed=%d", storedCount, seed))[recallRateMetric]
		}
		nettest.AssertInRange(t, fmt.Sprintf("recall of %d patterns", storedCount), sum/seedCount, expectedRange[0], expectedRange[1])
	}
}

func TestFiveIconsAreRecalledAndTenAreNot(t *testing.T) {
	nettest.AssertInRange(t, "recall of five icons", computeMetrics(t, "")[recallRateMetric], 0.97, 1)
	nettest.AssertInRange(t, "recall of ten icons", computeMetrics(t, "stored=10")[recallRateMetric], 0, 0.4)
}

func TestInvertedPatternIsStable(t *testing.T) {
	metrics := computeMetrics(t, "flips=100")
	if metrics["wrong"] != 100 || metrics["descent"] != 0 || metrics["sweeps"] != 1 {
		t.Errorf("the metrics are %v", metrics)
	}
}

func TestSinglePatternEnergyMatchesClosedForm(t *testing.T) {
	// With overlap m, E = −(m² − N) / 2N: m is 60 with 20 flips, and 100 at the end.
	metrics := computeMetrics(t, "stored=1")
	nettest.AssertNear(t, "the energy", metrics["energy"], -49.5, 1e-9)
	nettest.AssertNear(t, "the descent", metrics["descent"], 49.5-17.5, 1e-9)
}

func TestGradualStorageYieldsSameWeights(t *testing.T) {
	computeWeights := func(assignments string) [][]float64 {
		return scenetest.ComputeResult(t, parseSettings(t, assignments)).Weights
	}
	nettest.AssertRowsNear(t, "the weights", computeWeights("storing=gradual steps=7"), computeWeights("stored=7"), 0)
}

func TestBipolarAndBinaryDataYieldSameWeights(t *testing.T) {
	bipolarTable := &dataset.Table{Columns: []string{"a", "b", "c"}, Rows: [][]float64{{1, -1, 1}}}
	for _, table := range []*dataset.Table{bipolarTable, builtin.NewBinaryTable("101")} {
		actual := scenetest.ComputeResult(t, Scene.GetDefaultSettings().WithTable(table)).Weights
		nettest.AssertSliceNear(t, "the first unit's weights", actual[0], []float64{0, -1.0 / 3, 1.0 / 3}, 1e-15)
	}
}

func TestInvalidInputIsRejected(t *testing.T) {
	if err := parseSettings(t, "data=iris").Validate(); err == nil {
		t.Error("measurements are accepted")
	}
	if _, err := run.NewRun(run.Spec{Settings: Scene.GetDefaultSettings(), InitialWeights: dataset.NewRows(100, 100)}); err == nil {
		t.Error("starting weights are accepted")
	}
	emptyRun := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "stored=0")})
	stopError := emptyRun.GetStopError()
	if stopError == nil || stopError.IsFailure || !math.IsNaN(emptyRun.ComputeResult().Metrics[recallRateMetric]) {
		t.Errorf("stop error without stored patterns is %v, expected a normal stop", stopError)
	}
}

func TestUserPatternIsStoredByActionAndRecalled(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "stored=0")})
	strokeCommands := scenetest.PressNearLabel(t, Scene, player, sceneview.View{}, "Probe", render.NewPoint(80, 80))
	if len(strokeCommands) != 1 || strokeCommands[0].Mode != sceneview.ApplyAsQueryInput || floats.Sum(strokeCommands[0].Coordinates) != 1 {
		t.Fatalf("a press on the pad issues the commands %v", strokeCommands)
	}
	commands := scenetest.PressNearLabel(t, Scene, player, sceneview.View{QueryInput: strokeCommands[0].Coordinates},
		"Store", render.Point{})
	if len(commands) != 2 || commands[0].Mode != sceneview.ApplyThenStep || commands[1].Coordinates != nil ||
		player.ApplyAction(commands[0].Action, false, nil) != nil {
		t.Fatalf("the button issues the commands %v", commands)
	}
	replayPlayer := scenetest.NewPlayer(t, player.GetExperiment().Runs[0])
	replayPlayer.SeekTo(run.NewPositionAfter(1))
	text := scenetest.GetSceneText(Scene, replayPlayer, sceneview.View{})
	if replayPlayer.ListPhases()[0].Name != phaseStore || !strings.Contains(text, "“own 1” is back") {
		t.Errorf("the scene text is %s", text)
	}
}

func TestFastPointerDragLeavesNoGaps(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings()})
	pointer := &sceneview.PointerState{Position: render.NewPoint(150, 200), IsOverView: true, IsButtonDown: true, WasPressed: true}
	scenetest.DrawScene(Scene, player, sceneview.View{}, pointer)
	probe := pointer.Commands[0].Coordinates
	pointer.Position.X, pointer.WasPressed = 700, false // leaves the pad within one frame
	scenetest.DrawScene(Scene, player, sceneview.View{QueryInput: probe}, pointer)
	firstIndex := slices.Index(probe, 1)
	remainingCount := 10 - firstIndex%10
	if len(pointer.Commands) != 1 ||
		floats.Sum(pointer.Commands[0].Coordinates[firstIndex:firstIndex+remainingCount]) != float64(remainingCount) {
		t.Errorf("a stroke from pixel %d to the right edge issues the commands %v", firstIndex, pointer.Commands)
	}
}

func TestRestartPreservesUserPatterns(t *testing.T) {
	newStoreActions := func(pixelIndex int) []run.Action {
		pixels := make([]float64, 100)
		pixels[pixelIndex] = 1
		return []run.Action{{Kind: storeActionKind, Coordinates: pixels}}
	}
	for _, assignments := range []string{"", "stored=0", "data=random-patterns", "storing=gradual"} {
		settingValues := parseSettings(t, assignments)
		originalRun := scenetest.RunToEnd(t, run.Spec{Settings: settingValues, Actions: newStoreActions(0)})
		originalRun.SeekTo(11) // one step for each of ten icons, and one for the drawing
		spec := originalRun.CreateRestartSpec()
		nettest.AssertRowsNear(t, "the weights after a restart", scenetest.ComputeResult(t, spec.Settings).Weights,
			originalRun.ComputeResult().Weights, 1e-12)
		if actual, expected := len(spec.Settings.GetTable().Rows), len(settingValues.GetTable().Rows)+1; actual != expected {
			t.Errorf("with %q the data has %d rows, not %d", assignments, actual, expected)
		}
		spec.Actions = newStoreActions(1)
		labels := scenetest.RunToEnd(t, spec).CreateRestartSpec().Settings.GetTable().GetLabels()
		if !slices.Contains(labels, "own 1") || !slices.Contains(labels, "own 2") {
			t.Errorf("with %q a second restart leaves %v", assignments, labels)
		}
	}
	restartedSettings := scenetest.RunToEnd(t, run.Spec{Settings: Scene.GetDefaultSettings()}).CreateRestartSpec().Settings
	if restartedSettings.Get(settings.Dataset) != "icons" {
		t.Error("a restart without drawings changes the data")
	}
}

func TestFlipFormulaMatchesWeights(t *testing.T) {
	// One stored pattern and one inverted pixel: each of the other 99 units contributes 0.01 to the field.
	settingValues := parseSettings(t, "stored=1")
	probe := slices.Clone(settingValues.GetTable().Rows[0])
	probe[0] = 1
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: settingValues, Actions: []run.Action{{Kind: run.ActionPresent, Coordinates: probe}},
	})
	player.SeekTo(run.Position{Step: 1, Phase: 1, Fraction: 1})
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "unit 1: Σ = −0.990, so +1 → −1 and ΔE = −2 · 0.990 = −1.980")
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: probe}, "“house” is back")
}
