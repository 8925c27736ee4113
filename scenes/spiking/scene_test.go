package spiking

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

const fiftyEpochAssignments = "steps=200 units=4 rate=0.02 threshold=2 fatigue=0.02 tau=20 firing=0.1 "

func TestEachLineIsLearnedByDistinctNeuron(t *testing.T) {
	for seed := 1; seed <= 15; seed++ {
		settingValues := scenetest.WithSeed(t, parseSettings(t, fiftyEpochAssignments), seed)
		result := scenetest.ComputeResult(t, settingValues)
		nettest.AssertNear(t, "the neurons in use", result.Metrics["used"], 4, 0)
		nettest.AssertInRange(t, "the minimum purity", result.Metrics["worst"], 0.98, 1)
		for i, line := range settingValues.GetTable().Rows {
			w := result.Weights[result.Winners[i]]
			nettest.AssertInRange(t, "the fraction of the weights on the line", floats.Dot(w, line)/floats.Sum(w), 0.95, 1)
		}
	}
}

func TestNeuronsLearnSameWeightsWithoutInhibition(t *testing.T) {
	for seed := 1; seed <= 15; seed++ {
		metrics := scenetest.ComputeResult(t, scenetest.WithSeed(t, parseSettings(t, fiftyEpochAssignments+"inhibition=off"), seed)).Metrics
		nettest.AssertInRange(t, "the similarity", metrics[similarityMetric], 0.99, 1+1e-12)
		nettest.AssertInRange(t, "the purity", metrics[purityMetric], 0.25, 0.3)
	}
}

func TestZeroInputHasNoWinnerAndKeepsWeights(t *testing.T) {
	initialWeights := [][]float64{{0.3, 0.4}}
	spec := run.Spec{
		Settings:       parseSettings(t, "units=1 steps=3").WithTable(builtin.NewBinaryTable("00")),
		InitialWeights: initialWeights,
	}
	player := scenetest.NewPlayer(t, spec)
	player.SeekTo(run.NewPositionAfter(3))
	result := player.Runs[0].ComputeResult()
	nettest.AssertRowsNear(t, "the weights", result.Weights, initialWeights, 0)
	text := scenetest.GetSceneText(Scene, player, sceneview.View{})
	if result.Winners[0] != -1 || !math.IsNaN(result.Metrics[purityMetric]) || !strings.Contains(text, "none wins") {
		t.Errorf("the result is %v, and the scene text is %s", result, text)
	}
}

func TestFormulasDescribeFirstSpike(t *testing.T) {
	// An input that spikes in every tick: 0.6, then 0.951 · 0.6 + 0.6.
	settingValues := parseSettings(t, "units=1 firing=1 threshold=1 rate=0.25").WithTable(builtin.NewBinaryTable("10"))
	player := scenetest.NewPlayer(t, run.Spec{Settings: settingValues, InitialWeights: [][]float64{{0.6, 0.4}}})
	for phase, expected := range map[int]string{
		2: "neuron 1 at 2 ms: 0.951 · 0.600 + 0.600 = 1.171 ≥ 1.000",
		4: "input 1: 0.25 · (1.00 − 0.600) = 0.1000      input 2: 0.25 · (0.00 − 0.400) = −0.1000",
	} {
		player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
}

func TestInvalidInputIsRejected(t *testing.T) {
	for name, spec := range map[string]run.Spec{
		"negative data": {Settings: parseSettings(t, "data=signed-activity")},
		"too few rows":  {Settings: Scene.GetDefaultSettings(), InitialWeights: dataset.NewRows(3, 25)},
		"a weight beyond 1": {
			Settings:       parseSettings(t, "units=1"),
			InitialWeights: [][]float64{slices.Repeat([]float64{2}, 25)},
		},
	} {
		if _, err := run.NewRun(spec); err == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}

func TestPadPatternCanBePresented(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings()})
	strokeCommands := scenetest.PressNearLabel(t, Scene, player, sceneview.View{}, "One pattern in time", render.NewPoint(-30, 70))
	if len(strokeCommands) != 1 || strokeCommands[0].Mode != sceneview.ApplyAsQueryInput || floats.Sum(strokeCommands[0].Coordinates) != 1 {
		t.Fatalf("a press on the pad issues the commands %v", strokeCommands)
	}
	commands := scenetest.PressNearLabel(t, Scene, player, sceneview.View{QueryInput: strokeCommands[0].Coordinates},
		"Present", render.Point{})
	if len(commands) != 2 || player.ApplyAction(commands[0].Action, false, nil) != nil {
		t.Fatalf("the button issues the commands %v", commands)
	}
	player.SeekTo(run.NewPositionAfter(1))
	nettest.AssertSliceNear(t, "the input", player.Runs[0].GetModel().(*model).lastTrace.Input, strokeCommands[0].Coordinates, 0)
}

func TestRaceMarksEverySpikeOnThreshold(t *testing.T) {
	player := scenetest.NewPlayerAt(t, Scene.GetDefaultSettings(), run.NewPositionAfter(6))
	var thresholdY float64
	var markerYs []float64
	for _, op := range scenetest.DrawScene(Scene, player, sceneview.View{IsSlide: true}, nil).Ops {
		switch {
		case op.Text != nil && op.Text.String == "threshold":
			thresholdY = op.Bounds.GetCenter().Y
		case op.Color == render.LightTheme.Winner && op.Bounds.W < 20 && op.Bounds.H < 20 && op.Bounds.Y > 150:
			markerYs = append(markerYs, op.Bounds.GetCenter().Y)
		}
	}
	expectedCount := len(player.Runs[0].GetModel().(*model).lastTrace.Spikes)
	isOffThreshold := func(y float64) bool { return math.Abs(y-thresholdY) > 4 }
	if expectedCount == 0 || len(markerYs) != expectedCount || slices.ContainsFunc(markerYs, isOffThreshold) {
		t.Errorf("spike markers are at y = %v, expected %d at y = %g", markerYs, expectedCount, thresholdY)
	}
}
