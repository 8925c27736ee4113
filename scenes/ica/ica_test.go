package ica

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

const courseAssignments = "rate=0.01 rate-end=0.0005 steps=20000"

var parseSettings = scenetest.NewSettingsParser(Scene)

func newTable(rows ...[]float64) *dataset.Table {
	return &dataset.Table{Columns: []string{"a", "b"}[:len(rows[0])], Rows: rows}
}

func TestBothMethodsRecoverEverySource(t *testing.T) {
	for _, assignments := range []string{
		"", courseAssignments, "rule=fastica", "data=two-signals", "data=two-bells", "data=two-bells rule=fastica",
	} {
		for seed := 1; seed <= 3; seed++ {
			nettest.AssertInRange(t, assignments+": the worst correlation",
				scenetest.ComputeResult(t, scenetest.WithSeed(t, parseSettings(t, assignments), seed)).Metrics["correlation"], 0.99, 1)
		}
	}
}

func TestWhiteningAloneDoesNotSeparateSources(t *testing.T) {
	medianCorrelation := nettest.ComputeMedianOverSeeds(9, func(seed int) float64 {
		return scenetest.ComputeResult(t, scenetest.WithSeed(t, parseSettings(t, "steps=0"), seed)).Metrics["correlation"]
	})
	nettest.AssertNear(t, "the worst correlation", medianCorrelation, 0.74, 0.02)
}

func TestWeightsRecoverSineSource(t *testing.T) {
	settingValues := parseSettings(t, "steps=5000")
	result := scenetest.ComputeResult(t, settingValues)
	var sine, output []float64
	for k, x := range settingValues.GetTable().Rows {
		sine = append(sine, math.Sqrt2*math.Sin(2*math.Pi*float64(k)/100))
		output = append(output, floats.Dot(result.Weights[int(result.Metrics["s1_output"])-1], x))
	}
	_, gain := stat.LinearRegression(sine, output, nil, false)
	nettest.AssertNear(t, "the gain", result.Metrics["s1_gain"], gain, 0.03)
	nettest.AssertInRange(t, "the worst correlation", result.Metrics["correlation"], math.Abs(stat.Correlation(sine, output, nil))-0.03,
		math.Abs(stat.Correlation(sine, output, nil))+1e-9)
}

func TestScaleSignAndOrderAreNotRecovered(t *testing.T) {
	// With φ = y³ the fixed point has mean y⁴ = 1, and a sine of unit variance has mean s⁴ = 1.5.
	nettest.AssertNear(t, "absolute gain of the sine",
		math.Abs(scenetest.ComputeResult(t, parseSettings(t, courseAssignments)).Metrics["s1_gain"]), math.Pow(1.5, -0.25), 0.02)
	signs, outputNumbers := map[bool]bool{}, map[float64]bool{}
	for seed := 1; seed <= 9; seed++ {
		metrics := scenetest.ComputeResult(t, scenetest.WithSeed(t, parseSettings(t, "rule=fastica"), seed)).Metrics
		signs[metrics["s1_gain"] > 0], outputNumbers[metrics["s1_output"]] = true, true
	}
	if len(signs) < 2 || len(outputNumbers) < 2 {
		t.Errorf("the sine has the signs %v and the output numbers %v, expected at least 2 of each", signs, outputNumbers)
	}
}

func TestOperationCountsAndConvergenceTimes(t *testing.T) {
	for seed := 1; seed <= 9; seed++ {
		r := scenetest.RunToEnd(t, run.Spec{Settings: scenetest.WithSeed(t, parseSettings(t, "rule=fastica"), seed)})
		if stopError := r.GetStopError(); stopError == nil || stopError.IsFailure {
			t.Errorf("seed %d: stop error is %+v, expected convergence", seed, stopError)
		}
		metrics, iterationCount := r.ComputeResult().Metrics, float64(r.GetStep())
		nettest.AssertSliceNear(t, "samples and tanh calls", []float64{metrics["samples_read"], metrics["tanh_calls"]},
			[]float64{5000 * iterationCount, 15000 * iterationCount}, 0)
		nettest.AssertInRange(t, "the number of iterations", iterationCount, 3, 6)
	}

	earlyMetrics := scenetest.ComputeResult(t, parseSettings(t, "rate=0.01 rate-decay=constant steps=200")).Metrics
	nettest.AssertInRange(t, "the worst correlation after 200 samples", earlyMetrics["correlation"], 0.5, 0.99)
	nettest.AssertSliceNear(t, "samples and multiplications", []float64{earlyMetrics["samples_read"], earlyMetrics["multiplications"]},
		[]float64{200, 200 * 45}, 0)
}

// A random direction has a median error of 22.5°, which is a correlation of 0.92.
func TestGaussianSourcesCannotBeSeparated(t *testing.T) {
	for _, method := range []string{courseAssignments, "rule=fastica"} {
		medianCorrelation := nettest.ComputeMedianOverSeeds(11, func(seed int) float64 {
			metrics := scenetest.ComputeResult(t, scenetest.WithSeed(t, parseSettings(t, method+" data=two-noises"), seed)).Metrics
			nettest.AssertInRange(t, "the non-Gaussianity", metrics["kurtosis"], 0, 0.25)
			return metrics["correlation"]
		})
		nettest.AssertInRange(t, method+": the median worst correlation", medianCorrelation, 0.7, 0.97)
	}
}

func TestMismatchedNonlinearityFailsToSeparate(t *testing.T) {
	nettest.AssertInRange(t, "the worst correlation",
		scenetest.ComputeResult(t, parseSettings(t, courseAssignments+" data=two-signals phi=tanh")).Metrics["correlation"], 0.7, 0.8)
}

func TestDivergenceReportsCause(t *testing.T) {
	stopError := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "rate=1")}).GetStopError()
	if stopError == nil || !stopError.IsFailure || !strings.Contains(stopError.Reason, "Lower the rate") {
		t.Errorf("stop error is %+v, expected a divergence that names the rate", stopError)
	}
}

func TestInitialWeightsAreUnmixingMatrix(t *testing.T) {
	inverse := [][]float64{{0.8, -0.45}, {-0.55, 1}} // of the mixing matrix, up to a factor
	result := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "data=two-signals steps=0"), InitialWeights: inverse}).
		ComputeResult()
	nettest.AssertRowsNear(t, "weights", result.Weights, inverse, 1e-12)
	nettest.AssertNear(t, "the worst correlation", result.Metrics["correlation"], 1, 1e-12)
	for expectedMessage, initialWeights := range map[string][][]float64{"give 2": inverse[:1], "independent": {{1, 2}, {2, 4}}} {
		if _, err := run.NewRun(run.Spec{Settings: parseSettings(t, "data=two-signals"), InitialWeights: initialWeights}); err == nil ||
			!strings.Contains(err.Error(), expectedMessage) {
			t.Errorf("initial weights %v: error is %v, expected the substring %q", initialWeights, err, expectedMessage)
		}
	}
}

func TestInvalidDataErrorNamesCorrectiveAction(t *testing.T) {
	for expectedMessage, table := range map[string]*dataset.Table{
		"--columns": newTable([]float64{1}), "leave that column out": newTable([]float64{1, 2}, []float64{2, 4}, []float64{4, 8}),
	} {
		if err := parseSettings(t, "").WithTable(table).Validate(); err == nil || !strings.Contains(err.Error(), expectedMessage) {
			t.Errorf("rows %v: error is %v, expected the substring %q", table.Rows, err, expectedMessage)
		}
	}
}

// The mixtures have standard deviations 2 and 1, so the first sample is z = (1, 1), and the initial W is 2I.
func TestSubstitutedFormulasMatchUpdate(t *testing.T) {
	table := newTable([]float64{2, 1}, []float64{-2, 1}, []float64{2, -1}, []float64{-2, -1})
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: parseSettings(t, "rate=0.01 order=cyclic").WithTable(table), InitialWeights: [][]float64{{1, 0}, {0, 2}},
	})
	for phase, expected := range []string{"z = (1.000, 1.000)", "y = (2.000, 2.000)", "0.0100 · (2.000 − 8.000 · 4.000) = −0.300"} {
		player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
}

func TestHoveringOverSignalSetsQueryInput(t *testing.T) {
	settingValues := parseSettings(t, "")
	player := scenetest.NewPlayer(t, run.Spec{Settings: settingValues})
	pointer := &sceneview.PointerState{Position: render.NewPoint(150, 300), IsOverView: true}
	scenetest.DrawScene(Scene, player, sceneview.View{InferenceMode: true}, pointer)
	if len(pointer.Commands) != 1 || pointer.Commands[0].Mode != sceneview.ApplyAsQueryInput {
		t.Fatalf("hovering emits %v, expected one query input", pointer.Commands)
	}
	rowIndex := slices.IndexFunc(settingValues.GetTable().Rows, func(x []float64) bool {
		return slices.Equal(x, pointer.Commands[0].Coordinates)
	})
	nettest.AssertInRange(t, "the row near the middle of the first column", float64(rowIndex), 60, 100)
}
