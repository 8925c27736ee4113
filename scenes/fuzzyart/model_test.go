package fuzzyart

import (
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/scenetest"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

// newMeasuredTable returns a non-synthetic table with two columns.
func newMeasuredTable(rows ...[]float64) *dataset.Table {
	return &dataset.Table{Columns: []string{"a", "b"}, Rows: rows}
}

func TestVigilanceDeterminesBoxCount(t *testing.T) {
	for _, testCase := range []struct {
		vigilance            string
		boxCount, maxSideSum float64
	}{{"0.5", 8, 1}, {"0.75", 28, 0.5}, {"0.9", 87, 0.2}} {
		boxCount := nettest.ComputeMedianOverSeeds(11, func(seed int) float64 {
			settingValues := scenetest.WithSeed(t, parseSettings(t, "data=square points=500 steps=1000 vigilance="+testCase.vigilance),
				seed)
			metrics := scenetest.ComputeResult(t, settingValues).Metrics
			nettest.AssertInRange(t, "the largest box", metrics["largest_box"], 0.9*testCase.maxSideSum, testCase.maxSideSum+1e-8)
			nettest.AssertNear(t, "the unknown fraction", metrics["unknown"], 0, 0)
			return metrics["categories"]
		})
		nettest.AssertNear(t, "the boxes at vigilance "+testCase.vigilance, boxCount, testCase.boxCount, 0.15*testCase.boxCount)
	}
}

// A point inside a box is assigned to a smaller box only if it lies within α of that box. So one epoch suffices as α tends to 0,
// and at the default α a later epoch moves an edge by at most 0.001.
func TestBoxesConvergeInOneEpoch(t *testing.T) {
	for _, vigilance := range []string{"0.5", "0.75", "0.9"} {
		for seed := range 11 {
			settingValues := scenetest.WithSeed(t, parseSettings(t, "data=square points=500 steps=1000 vigilance="+vigilance), seed)
			firstEpochWeights := scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, settingValues, "steps=500")).Weights
			nettest.AssertRowsNear(t, "the boxes after a second epoch", scenetest.ComputeResult(t, settingValues).Weights,
				firstEpochWeights, 0.001)
			nettest.AssertInRange(t, "the last change",
				scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, settingValues, "alpha=1e-6")).Metrics["last_change"], 100, 500)
		}
	}
}

func TestTablesAreScaledAndTheirWeightsComplementCoded(t *testing.T) {
	settingValues := parseSettings(t, "vigilance=0.7 order=cyclic").WithTable(
		newMeasuredTable([]float64{10, -4}, []float64{12, -2}, []float64{20, 4}))
	result := scenetest.ComputeResult(t, settingValues)
	nettest.AssertRowsNear(t, "the weights", result.Weights, [][]float64{{0, 0, 0.8, 0.75}, {1, 1, 0, 0}}, 1e-15)
	if !slices.Equal(result.Winners, []int{0, 0, 1}) || result.Metrics["last_change"] != 3 {
		t.Errorf("the winners are %v, with %v", result.Winners, result.Metrics)
	}
	for name, expected := range map[string]string{
		"iris": dataset.ScalingMinMax, "cloud": dataset.ScalingMinMax, "moons": dataset.ScalingNone, "letters": dataset.ScalingNone,
	} {
		if actual := parseSettings(t, "data="+name).Get(settings.Scale); actual != expected {
			t.Errorf("%s is scaled by %s, expected %s", name, actual, expected)
		}
	}
}

func TestOutOfRangeInputIsClampedWithWarning(t *testing.T) {
	player := scenetest.NewPlayerAt(t,
		parseSettings(t, "order=cyclic").WithTable(newMeasuredTable([]float64{0.2, 0.2}, []float64{0.8, 0.8})), run.NewPositionAfter(2))
	if err := player.ApplyAction(run.Action{Kind: run.ActionPresent, Coordinates: []float64{0, 1}}, false, nil); err != nil {
		t.Fatal(err)
	}
	player.SeekTo(run.Position{Step: 3, Fraction: 1})
	scenetest.RequirePhrases(t, Scene, player, trainingView, "x is clamped to 0 to 1", "(0.00, 1.00, 1.00, 0.00)")
	nettest.AssertSliceNear(t, "the new box", player.Runs[0].ComputeResult().Weights[2], []float64{0, 1, 1, 0}, 0)
	scenetest.RequirePhrases(t, Scene, player, newInferenceView(1, 1), "x is clamped to 0 to 1", "so it is #2")
}

func TestInitialWeightsBecomeBoxes(t *testing.T) {
	settingValues := parseSettings(t, "steps=0").WithTable(newMeasuredTable([]float64{0, 0}, []float64{10, 4}))
	result := scenetest.RunToEnd(t, run.Spec{Settings: settingValues, InitialWeights: [][]float64{{9, 3}}}).ComputeResult()
	nettest.AssertRowsNear(t, "the weights", result.Weights, [][]float64{{0.9, 0.75, 0.1, 0.25}}, 1e-15)
	if !slices.Equal(result.Winners, []int{-1, 0}) {
		t.Errorf("recall gives %v", result.Winners)
	}
}

func TestInvalidInputIsRejectedWithReason(t *testing.T) {
	for expected, spec := range map[string]run.Spec{
		"set scale to minmax": {Settings: parseSettings(t, "data=iris scale=none")},
		"lies outside":        {Settings: parseSettings(t, ""), InitialWeights: [][]float64{{0.5, 1.5}}},
		"raise units":         {Settings: parseSettings(t, "units=1"), InitialWeights: [][]float64{{0, 0}, {1, 1}}},
	} {
		if _, err := run.NewRun(spec); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected one with %q", err, expected)
		}
	}
}
