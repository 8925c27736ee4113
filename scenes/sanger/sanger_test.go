package sanger

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func withRows(s settings.Values, rows ...[]float64) settings.Values {
	return s.WithTable(&dataset.Table{Name: "test", Columns: make([]string, len(rows[0])), Rows: rows})
}

func assertAxesEqualUpToSign(t *testing.T, actual, expected [][]float64, tolerance float64) {
	t.Helper()
	for i, w := range actual {
		floats.Scale(math.Copysign(1, floats.Dot(w, expected[i])), w)
	}
	nettest.AssertRowsNear(t, "weights", actual, expected, tolerance)
}

func TestBothOutputsConvergeToComponents(t *testing.T) {
	for seed := 1; seed <= 5; seed++ {
		actual := scenetest.ComputeResult(t, scenetest.WithSeed(t, parseSettings(t, "rate=0.02 rate-end=0.001 steps=10000"), seed))
		nettest.AssertInRange(t, "largest angle", actual.Metrics["angle"], 0, 0.5)
		for _, w := range actual.Weights {
			nettest.AssertNear(t, "length", floats.Norm(w, 2), 1, 0.005)
		}
	}
}

func TestOutputsConvergeSequentially(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "data=cloud-3d")})
	var convergenceSteps []int
	for step := 0; step <= player.GetEndStep() && len(convergenceSteps) < 3; step += 100 {
		player.SeekTo(run.NewPositionAfter(step))
		if w := player.Runs[0].ComputeResult().Weights[len(convergenceSteps)]; floats.Norm(w, 2) > 0.95 {
			convergenceSteps = append(convergenceSteps, step)
		}
	}
	if len(convergenceSteps) < 3 || convergenceSteps[1] < convergenceSteps[0]+300 || convergenceSteps[2] < convergenceSteps[1]+300 {
		t.Errorf("norms exceed 0.95 at steps %v, expected 3 steps at least 300 apart", convergenceSteps)
	}
	player.SeekTo(run.NewPositionAfter(player.GetEndStep()))
	assertAxesEqualUpToSign(t, player.Runs[0].ComputeResult().Weights, [][]float64{
		{2. / 3, -2. / 3, 1. / 3}, {1. / 3, 2. / 3, 2. / 3}, {2. / 3, 1. / 3, -2. / 3},
	}, 0.1)
}

// The expected values are from scikit-learn.
func TestIrisMatchesScikitLearn(t *testing.T) {
	actual := scenetest.ComputeResult(t, parseSettings(t, "data=iris"))
	assertAxesEqualUpToSign(t, actual.Weights, [][]float64{{0.3614, -0.0845, 0.8567, 0.3583}, {0.6566, 0.7302, -0.1734, -0.0755}}, 0.02)
	nettest.AssertNear(t, "least error", actual.Metrics["least_error"], 0.017102609807929752+0.0052121838732753691, 1e-9)
	nettest.AssertNear(t, "variance explained by the first output",
		scenetest.ComputeResult(t, parseSettings(t, "data=iris keep=1")).Metrics["explained"],
		0.9246, 0.001)
}

// Power iteration on the covariance matrix gives the first eight components 67.39 % of the variance.
func TestDigitReconstructionErrorMatchesExactPCA(t *testing.T) {
	actual := scenetest.ComputeResult(t, parseSettings(t, "data=digits")).Metrics
	nettest.AssertNear(t, "least error", actual["least_error"], 1-0.6739, 0.0001)
	nettest.AssertInRange(t, "error", actual["error"], actual["least_error"], 1.01*actual["least_error"])
	nettest.AssertInRange(t, "largest angle", actual["angle"], 0, 5)
}

func TestHighDimensionalDataConverges(t *testing.T) {
	rows, expected := dataset.NewRows(4, 300), dataset.NewRows(2, 300)
	rows[0][7], rows[1][7], rows[2][299], rows[3][299] = 3, -3, 2, -2
	expected[0][7], expected[1][299] = 1, 1
	actual := scenetest.ComputeResult(t, withRows(parseSettings(t, "units=2 rate=0.05 steps=3000"), rows...))
	assertAxesEqualUpToSign(t, actual.Weights, expected, 0.01)
	nettest.AssertInRange(t, "largest angle", actual.Metrics["angle"], 0, 1)
}

func TestSubstitutedFormulasMatchUpdate(t *testing.T) {
	settingValues := withRows(parseSettings(t, "scale=none order=cyclic rate=0.1 rate-decay=constant"), []float64{2, 1}, []float64{-2, -1})
	player := scenetest.NewPlayer(t, run.Spec{Settings: settingValues, InitialWeights: [][]float64{{1, 0}, {0.5, 0.5}}})
	for phase, expected := range []string{
		"= (2.000, 1.000)", "y = (2.000, 1.500)",
		"(2.000, 1.000) − 2.000 · (1.000, 0.000) = (0.000, 1.000)", "0.100 · 2.000 · (0.000, 1.000) = (0.000, 0.200)",
		"(0.000, 1.000) − 1.500 · (0.500, 0.500) = (−0.750, 0.250)", "0.100 · 1.500 · (−0.750, 0.250) = (−0.11",
	} {
		player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
	nettest.AssertRowsNear(t, "weights", player.Runs[0].ComputeResult().Weights, [][]float64{{1, 0.2}, {0.3875, 0.5375}}, 1e-15)
}

func TestErrorsNameCorrectiveAction(t *testing.T) {
	for expectedMessage, spec := range map[string]run.Spec{
		"lower units":        {Settings: parseSettings(t, "units=3")},
		"one row per output": {Settings: parseSettings(t, ""), InitialWeights: [][]float64{{1, 0}}},
	} {
		if _, err := run.NewRun(spec); err == nil || !strings.Contains(err.Error(), expectedMessage) {
			t.Errorf("error is %v, expected the substring %q", err, expectedMessage)
		}
	}
	stopError := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "rate=5")}).GetStopError()
	if stopError == nil || !stopError.IsFailure || !strings.Contains(stopError.Reason, "rate below") {
		t.Errorf("stop error with rate=5 is %v, expected a failure that names a stable rate", stopError)
	}
}

func TestDrawingOnImageSetsQueryInput(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "data=digits")})
	view := sceneview.View{InferenceMode: true, QueryInput: make([]float64, 64)}
	ops := scenetest.DrawScene(Scene, player, view, nil).Ops
	caption := ops[slices.IndexFunc(ops, func(op render.Op) bool { return op.Text != nil && op.Text.String == "input" })]
	pointer := &sceneview.PointerState{
		Position: caption.Bounds.GetCenter().Shift(0, -40), IsOverView: true, IsButtonDown: true, WasPressed: true,
	}
	scenetest.DrawScene(Scene, player, view, pointer)
	if len(pointer.Commands) != 1 || pointer.Commands[0].Mode != sceneview.ApplyAsQueryInput {
		t.Fatalf("commands are %v, expected one query input", pointer.Commands)
	}
	nettest.AssertNear(t, "maximum pixel value", floats.Max(pointer.Commands[0].Coordinates), 16, 1e-9)
	nettest.AssertNear(t, "sum of the pixel values", floats.Sum(pointer.Commands[0].Coordinates), 16, 1e-9)
}

func TestImageLayoutIsValidForAnyOutputCount(t *testing.T) {
	for _, assignments := range []string{
		"data=digits units=1", "data=digits units=3", "data=digits units=16", "data=digits units=64", "data=alphabet units=12",
	} {
		player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, assignments)})
		player.SeekTo(run.NewPositionAfter(2))
		for _, isSlide := range []bool{false, true} {
			for _, layoutError := range rendertest.FindLayoutErrors(
				scenetest.DrawScene(Scene, player, sceneview.View{IsSlide: isSlide}, nil), 15) {
				t.Errorf("%s: %s", assignments, layoutError)
			}
		}
	}
}
