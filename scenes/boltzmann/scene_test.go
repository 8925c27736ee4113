package boltzmann

import (
	"math"
	"slices"
	"testing"

	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

func computeRunMetrics(t *testing.T, assignments string, seed int) map[string]float64 {
	t.Helper()
	return scenetest.ComputeResult(t, scenetest.WithSeed(t, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments), seed)).
		Metrics
}

func TestXORNeedsHiddenUnits(t *testing.T) {
	for seed := 1; seed <= 5; seed++ {
		visibleOnlyMetrics := computeRunMetrics(t, "units=0 rate=0.1 steps=2000", seed)
		nettest.AssertNear(t, "support probability without hidden units", visibleOnlyMetrics["valid"], 0.5, 1e-6)
		nettest.AssertNear(t, "the divergence of a uniform machine", visibleOnlyMetrics["kl"], math.Ln2, 1e-6)
		nettest.AssertNear(t, "chance", visibleOnlyMetrics["chance"], 0.5, 0)
		nettest.AssertNear(t, "maximum correlation difference", visibleOnlyMetrics["gap"], 0, 1e-6)
		nettest.AssertInRange(t, "support probability with 2 hidden units",
			computeRunMetrics(t, "units=2 rate=0.1 steps=2000", seed)["valid"],
			0.97, 0.99)
	}
}

func TestSampledCorrelationsConverge(t *testing.T) {
	nettest.AssertInRange(t, "support probability", computeRunMetrics(t, "rule=sampled steps=600", 1)["valid"], 0.8, 1)
}

func TestANDNeedsNoHiddenUnits(t *testing.T) {
	nettest.AssertInRange(t, "support probability", computeRunMetrics(t, "data=and-rows units=0", 1)["valid"], 0.95, 1)
}

func TestDefaultRateDecreasesKLDivergenceMonotonically(t *testing.T) {
	for _, assignments := range []string{"", "data=one-of-four", "data=families", "data=families units=4 steps=300"} {
		player := scenetest.NewPlayer(t, run.Spec{Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments)})
		for step, previousDivergence := 0, math.Inf(1); step <= player.GetEndStep(); step++ {
			player.SeekTo(run.NewPositionAfter(step))
			divergence := player.Runs[0].ComputeCurves()[1]
			if divergence > previousDivergence+1e-12 {
				t.Fatalf("with %q the divergence rises at step %d", assignments, step)
			}
			previousDivergence = divergence
		}
	}
}

func TestHighTemperatureGivesUniformDistribution(t *testing.T) {
	raiseTemperature := run.Action{Step: 1000, Key: temperatureSetting.Key, Value: settings.NewNumberValue(1000)}
	heatedRun := scenetest.RunToEnd(t, run.Spec{Settings: Scene.GetDefaultSettings(), Actions: []run.Action{raiseTemperature}})
	nettest.AssertNear(t, "support probability", heatedRun.ComputeResult().Metrics["valid"], 0.5, 1e-3)
}

func TestInitialWeightsConnectHiddenToVisibleUnits(t *testing.T) {
	spec := run.Spec{
		Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "steps=0"), InitialWeights: [][]float64{{1, 2, 3}, {4, 5, 6}},
	}
	w := scenetest.RunToEnd(t, spec).ComputeResult().Weights
	nettest.AssertSliceNear(t, "the weights", append(slices.Clone(w[4][:3]), w[1][3]), []float64{4, 5, 6, 2}, 0)
	spec.InitialWeights = spec.InitialWeights[:1]
	if _, err := run.NewRun(spec); err == nil {
		t.Error("1 row of initial weights is accepted for 2 hidden units")
	}
}

func TestSubstitutedFormulasMatchUpdate(t *testing.T) {
	// The data clamps the single unit to +1, so ρ⁺ is 1, and ρ⁻ is the tanh of its bias.
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "units=0 rate=0.25").WithTable(builtin.NewBinaryTable("1")),
	})
	freeCorrelation := math.Tanh(player.Runs[0].ComputeResult().Weights[0][1])
	player.SeekTo(run.NewPositionAfter(1))
	expected := "0.250 · (1.0000 − (" + i18n.FormatFixed(freeCorrelation, 4) + ")) = " + i18n.FormatFixed(0.25*(1-freeCorrelation), 5)
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
}

func TestClickTogglesPatternOrSetsQueryInput(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings()})
	player.PanelIDs = []string{"states"}
	firstBarOffset := render.NewPoint(80, 100)
	commands := scenetest.PressNearLabel(t, Scene, player, sceneview.View{}, "Free states", firstBarOffset)
	if len(commands) != 1 || !slices.Equal(commands[0].Coordinates, []float64{0, 0, 0}) ||
		player.ApplyAction(commands[0].Action, false, nil) != nil {
		t.Fatalf("clicking emits %v, expected one valid toggle of (0, 0, 0)", commands)
	}
	nettest.AssertNear(t, "chance with three rows", player.Runs[0].ComputeResult().Metrics["chance"], 3.0/8, 0)
	commands = scenetest.PressNearLabel(t, Scene, player, sceneview.View{InferenceMode: true}, "Free states", firstBarOffset)
	if len(commands) != 1 || commands[0].Mode != sceneview.ApplyAsQueryInput {
		t.Errorf("clicking in inference mode emits %v, expected one query input", commands)
	}
}

func TestRestartKeepsToggledPatterns(t *testing.T) {
	newToggleAction := func(pattern ...float64) run.Action { return run.Action{Kind: toggleAction, Coordinates: pattern} }
	spec := run.Spec{
		Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "steps=20"),
		Actions:  []run.Action{newToggleAction(0, 0, 0), newToggleAction(1, 0, 0)},
	}
	editedRun := scenetest.RunToEnd(t, spec)
	restartSettings := editedRun.CreateRestartSpec().Settings
	rows := slices.SortedFunc(slices.Values(restartSettings.GetTable().Rows), slices.Compare)
	nettest.AssertRowsNear(t, "the rows", rows, [][]float64{{0, 1, 1}, {1, 0, 0}, {1, 0, 1}, {1, 1, 0}}, 0)
	nettest.AssertRowsNear(t, "the weights after a restart", scenetest.ComputeResult(t, restartSettings).Weights,
		editedRun.ComputeResult().Weights, 0)

	spec.Actions = []run.Action{newToggleAction(0, 0, 0), newToggleAction(0, 1, 1), newToggleAction(1, 0, 1), newToggleAction(1, 1, 0)}
	stopError := scenetest.RunToEnd(t, scenetest.RunToEnd(t, spec).CreateRestartSpec()).GetStopError()
	if stopError == nil || stopError.IsFailure {
		t.Errorf("stop error without patterns is %v, expected a normal stop", stopError)
	}
	spec.Actions = nil
	if scenetest.RunToEnd(t, spec).CreateRestartSpec().Settings.Get(settings.Dataset) != "xor-rows" {
		t.Error("a restart without clicks changes the data")
	}
}
