package hamming

import (
	"math"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/scenes/kit/scenetest"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func newBipolarPairTable() *dataset.Table {
	return &dataset.Table{Columns: []string{"a", "b", "c", "d"}, Rows: [][]float64{{1, -1, -1, -1}, {-1, -1, -1, 1}}}
}

func TestTwoUnitsSeparateFamiliesAndFourLeaveDeadUnits(t *testing.T) {
	const seedCount = 200
	separatedRunCount, splitRunCount, deadUnitRunCount := 0.0, 0.0, 0.0
	for seed := 1; seed <= seedCount; seed++ {
		baseSettings := scenetest.WithSeed(t, parseSettings(t, "rule=learning data=families order=cyclic rate=0.5 steps=120"), seed)
		winners := scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, baseSettings, "units=2")).Winners
		if slices.Equal(winners, []int{winners[0], winners[0], winners[0], 1 - winners[0], 1 - winners[0], 1 - winners[0]}) {
			separatedRunCount++
		}
		deadUnitCount := scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, baseSettings, "units=4")).Metrics["dead_units"]
		if deadUnitCount > 0 {
			deadUnitRunCount++
		}
		if deadUnitCount < 2 {
			splitRunCount++
		}
	}
	nettest.AssertInRange(t, "fraction of runs in which 2 units separate the families", separatedRunCount/seedCount, 0.95, 1)
	nettest.AssertInRange(t, "fraction of runs in which 4 units include a dead one", deadUnitRunCount/seedCount, 0.95, 1)
	nettest.AssertInRange(t, "fraction of runs in which 4 units split a family", splitRunCount/seedCount, 0.1, 0.3)
}

func TestAccuracyOfOppositePatternsIsBinomial(t *testing.T) {
	// The prediction is correct if at most one of three pixels flips: 0.8³ + 3 · 0.2 · 0.8² = 0.896.
	accuracy := nettest.ComputeMedianOverSeeds(9, func(seed int) float64 {
		settingValues := parseSettings(t, "noise=0.2").WithTable(builtin.NewBinaryTable("000", "111"))
		return scenetest.ComputeResult(t, scenetest.WithSeed(t, settingValues, seed)).Metrics["accuracy"]
	})
	nettest.AssertNear(t, "accuracy", accuracy, 0.896, 0.015)
}

func TestNoiseFreePatternsAreClassifiedCorrectly(t *testing.T) {
	result := scenetest.ComputeResult(t, parseSettings(t, "data=characters noise=0"))
	for rowIndex, winner := range result.Winners {
		if winner != rowIndex || result.Distances[rowIndex] != 0 {
			t.Errorf("row %d goes to unit %d at distance %g", rowIndex, winner, result.Distances[rowIndex])
		}
	}
	nettest.AssertNear(t, "accuracy", result.Metrics["accuracy"], 1, 0)
	// Owl and hawk have the same features, and so have horse and zebra.
	nettest.AssertNear(t, "ties among animals", scenetest.ComputeResult(t, parseSettings(t, "data=animals noise=0")).Metrics["ties"],
		4.0/16, 0)
	overinhibitedMetrics := scenetest.ComputeResult(t, parseSettings(t, "epsilon=0.7")).Metrics
	if overinhibitedMetrics["unanswered"] != 1 || overinhibitedMetrics["accuracy"] != 0 || !math.IsNaN(overinhibitedMetrics["qe"]) {
		t.Errorf("with too much inhibition the metrics are %v", overinhibitedMetrics)
	}
}

func TestIncreasingNoisePreservesExistingFlips(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings()})
	player.SeekTo(run.Position{Step: 2, Phase: 1})
	previousTrace := player.Runs[0].GetModel().(*model).lastTrace
	if err := player.ApplyAction(run.NewSettingAction(noiseSetting.Key, noiseSetting.EncodeValue(0.4)), true, nil); err != nil {
		t.Fatal(err)
	}
	m := player.Runs[0].GetModel().(*model)
	for k, originalBit := range m.Patterns[previousTrace.rowIndex] {
		if previousTrace.Input[k] != originalBit && m.lastTrace.Input[k] == originalBit {
			t.Errorf("pixel %d flipped back", k)
		}
	}
	if m.lastTrace.rowIndex != previousTrace.rowIndex || slices.Equal(m.lastTrace.Input, previousTrace.Input) {
		t.Error("expected the same row with additional flipped bits")
	}
}

func TestWeightsAreReportedInDatasetEncoding(t *testing.T) {
	nettest.AssertRowsNear(t, "prototypes",
		scenetest.ComputeResult(t, Scene.GetDefaultSettings().WithTable(newBipolarPairTable())).Weights, newBipolarPairTable().Rows, 0)
}

func TestInitialWeightsAreNormalizedAndTrained(t *testing.T) {
	spec := run.Spec{
		Settings:       parseSettings(t, "rule=learning units=2 steps=1").WithTable(builtin.NewBinaryTable("1100")),
		InitialWeights: [][]float64{{1, 2, 3, 4}, {4, 3, 2, 1}},
	}
	nettest.AssertRowsNear(t, "weights", scenetest.RunToEnd(t, spec).ComputeResult().Weights,
		[][]float64{{.1, .2, .3, .4}, {.45, .40, .10, .05}}, 1e-15)
}

func TestInvalidSpecErrorsSuggestCorrection(t *testing.T) {
	learningSettings := parseSettings(t, "rule=learning units=1").WithTable(builtin.NewBinaryTable("10"))
	mixedEncodingTable := &dataset.Table{Columns: []string{"a", "b"}, Rows: [][]float64{{1, 0}, {-1, 1}}}
	for expectedMessage, spec := range map[string]run.Spec{
		"such as letters":  {Settings: parseSettings(t, "data=iris")},
		"has other values": {Settings: Scene.GetDefaultSettings().WithTable(mixedEncodingTable)},
		"use fewer rows":   {Settings: Scene.GetDefaultSettings().WithTable(builtin.NewBinaryTable(slices.Repeat([]string{"10"}, 257)...))},
		"with --data": {
			Settings: Scene.GetDefaultSettings().WithTable(builtin.NewBinaryTable("10")), InitialWeights: [][]float64{{1, 0}},
		},
		"one row per unit": {Settings: learningSettings, InitialWeights: [][]float64{{1, 0}, {0, 1}}},
		"0 or more":        {Settings: learningSettings, InitialWeights: [][]float64{{2, -1}}},
	} {
		if _, err := run.NewRun(spec); err == nil || !strings.Contains(err.Error(), expectedMessage) {
			t.Errorf("error %v, expected a message containing %q", err, expectedMessage)
		}
	}
	player := scenetest.NewPlayer(t, run.Spec{Settings: learningSettings})
	if err := player.ApplyAction(run.Action{Kind: run.ActionPresent, Coordinates: []float64{0.3, 1}}, false, nil); err == nil {
		t.Error("an input with the value 0.3 was accepted, expected an error")
	}
}
