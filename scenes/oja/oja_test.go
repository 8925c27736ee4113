package oja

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
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func withRows(s settings.Values, rows ...[]float64) settings.Values {
	return s.WithTable(&dataset.Table{Name: "test", Columns: []string{"a", "b"}, Rows: rows})
}

func TestDefaultRunConvergesInAboutFifteenSeconds(t *testing.T) {
	initialMetrics := scenetest.ComputeResult(t, parseSettings(t, "steps=0")).Metrics
	nettest.AssertNear(t, "initial angle", initialMetrics["angle"], 80, 1e-9)
	nettest.AssertNear(t, "initial norm", initialMetrics["length"], 1, 1e-12)
	nettest.AssertInRange(t, "seconds until the angle is below 5°", nettest.ComputeMedianOverSeeds(9, func(seed int) float64 {
		player := scenetest.NewPlayer(t, run.Spec{Settings: scenetest.WithSeed(t, parseSettings(t, ""), seed)})
		player.SeekTo(run.NewPositionAfter(player.GetEndStep()))
		history := player.Runs[0].GetHistory()
		return float64(history.Stride*slices.IndexFunc(history.Values, func(v []float64) bool { return v[0] < 5 })) /
			Scene.GetDefaultSpeed(parseSettings(t, ""))
	}), 12, 18)
}

func TestOjaRuleConvergesToFirstComponent(t *testing.T) {
	for seed := 1; seed <= 5; seed++ {
		actual := scenetest.ComputeResult(t,
			scenetest.WithSeed(t, parseSettings(t, "init=small rate=0.02 rate-end=0.001 steps=10000"), seed)).Metrics
		nettest.AssertInRange(t, "angle", actual["angle"], 0, 0.5)
		nettest.AssertNear(t, "length", actual["length"], 1, 0.005)
		nettest.AssertNear(t, "variance", actual["variance"], actual["eigenvalue"], 0.01)
	}
}

func TestIrisWeightsMatchPublishedComponent(t *testing.T) {
	expected := []float64{0.36138659, -0.08452251, 0.85667061, 0.35828920}
	// The unscaled variance is 4.5 times larger, so the rate is divided by 4.5.
	for _, scale := range []string{"scale=auto", "scale=none rate=0.0018 rate-end=0.00044"} {
		w := scenetest.ComputeResult(t, parseSettings(t, "data=iris steps=20000 "+scale)).Weights[0]
		floats.Scale(math.Copysign(1, w[0]), w)
		nettest.AssertSliceNear(t, "weights with "+scale, w, expected, 0.015)
	}
}

func TestHebbRuleNormExceedsOneMillion(t *testing.T) {
	nettest.AssertInRange(t, "steps", nettest.ComputeMedianOverSeeds(9, func(seed int) float64 {
		settingValues := scenetest.WithSeed(t,
			parseSettings(t, "rule=hebb limit=1e6 init=small rate=0.01 rate-decay=constant steps=10000"), seed)
		return float64(scenetest.RunToEnd(t, run.Spec{Settings: settingValues}).GetStep())
	}), 1600, 2000)
}

func TestOjaRuleRestoresUnitNormAfterHebbDivergence(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "")})
	player.SeekTo(run.NewPositionAfter(1500))
	if err := player.ApplyAction(run.NewSettingAction(ruleSetting.Key, ruleSetting.EncodeValue(ruleHebb)), false, nil); err != nil {
		t.Fatal(err)
	}
	player.SeekTo(run.NewPositionAfter(1500 + 15*60))
	if stopError := player.GetStopError(); stopError == nil || !stopError.IsFailure {
		t.Fatalf("stop error after 15 seconds of rule=hebb is %v, expected a failure", stopError)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "only ever lengthens w")
	if err := player.ApplyAction(run.NewSettingAction(ruleSetting.Key, ruleSetting.EncodeValue(ruleOja)), false, nil); err != nil {
		t.Fatal(err)
	}
	player.SeekTo(run.NewPositionAfter(4000))
	nettest.AssertNear(t, "length", player.Runs[0].ComputeResult().Metrics["length"], 1, 0.02)
}

func TestDivergenceReportsCause(t *testing.T) {
	for rule, expectedReason := range map[string]string{"oja": "rate below 0.0050", "hebb": "blows up"} {
		settingValues := withRows(parseSettings(t, "scale=none rate=2 rule="+rule), []float64{10, 10}, []float64{-10, -10})
		r := scenetest.RunToEnd(t, run.Spec{Settings: settingValues})
		if r.GetStopError() == nil || !r.GetStopError().IsFailure {
			t.Fatalf("rule=%s does not stop with a failure", rule)
		}
		if !strings.Contains(r.GetStopError().Reason, expectedReason) {
			t.Errorf("%q is missing from %q", expectedReason, r.GetStopError().Reason)
		}
		nettest.AssertInRange(t, "norm before the divergence", r.ComputeResult().Metrics["length"], 0.99, 2e7)
		scenetest.RequirePhrases(t, Scene, scenetest.NewPlayer(t, r.CreateRestartSpec()), sceneview.View{}, "may blow up")
		correctedSettings := scenetest.ApplyAssignments(t, r.CreateRestartSpec().Settings, "rule=oja rate=0.001")
		nettest.AssertNear(t, "length after a restart", scenetest.ComputeResult(t, correctedSettings).Metrics["length"], 1, 1e-6)
	}
}

func TestConstantDataStopsWithoutFailure(t *testing.T) {
	r := scenetest.RunToEnd(t, run.Spec{Settings: withRows(parseSettings(t, ""), []float64{3, 4}, []float64{3, 4})})
	if r.GetStopError() == nil || r.GetStopError().IsFailure || !math.IsNaN(r.ComputeResult().Metrics["angle"]) {
		t.Errorf("stop error is %v and result is %v, expected a normal stop and a NaN angle", r.GetStopError(), r.ComputeResult())
	}
}

func TestWeightsTrackTransformedData(t *testing.T) {
	// The rows have mean (5, 7), and variance 2 along x and 0.5 along y.
	settingValues := withRows(parseSettings(t, "scale=none steps=6000"), []float64{7, 7}, []float64{3, 7}, []float64{5, 8}, []float64{5, 6})
	for _, testCase := range []struct{ rotate, stretch, degrees, variance float64 }{
		{0, 1, 0, 2}, {30, 1.5, 30, 4.5}, {-60, 0.25, 30, 0.5},
	} {
		actual := scenetest.RunToEnd(t, run.Spec{Settings: settingValues, Actions: []run.Action{
			{Step: 500, Key: pcaview.RotationSetting.Key, Value: settings.NewNumberValue(testCase.rotate)},
			{Step: 500, Key: pcaview.StretchSetting.Key, Value: settings.NewNumberValue(testCase.stretch)},
		}}).ComputeResult()
		nettest.AssertNear(t, "direction", math.Atan(actual.Weights[0][1]/actual.Weights[0][0])*180/math.Pi, testCase.degrees, 0.5)
		nettest.AssertNear(t, "eigenvalue", actual.Metrics["eigenvalue"], testCase.variance, 1e-9)
		nettest.AssertNear(t, "angle", actual.Metrics["angle"], 0, 0.5)
	}
}

func TestFinalRateTracksLateRotation(t *testing.T) {
	r := scenetest.RunToEnd(t, run.Spec{
		Settings: parseSettings(t, ""),
		Actions:  []run.Action{{Step: 1500, Key: pcaview.RotationSetting.Key, Value: settings.NewNumberValue(60)}},
	})
	nettest.AssertNear(t, "angle after the rotation", r.ComputeResult().Metrics["angle"], 60, 6)
	r.SeekTo(1500 + 20*60)
	nettest.AssertInRange(t, "angle 20 seconds later", r.ComputeResult().Metrics["angle"], 0, 6)
}

func TestSubstitutedFormulasMatchUpdate(t *testing.T) {
	settingValues := withRows(parseSettings(t, "scale=none order=cyclic rate=0.1 rate-decay=constant"), []float64{2, 1}, []float64{-2, -1})
	player := scenetest.NewPlayer(t, run.Spec{Settings: settingValues, InitialWeights: [][]float64{{1, 0}}})
	for phase, expected := range []string{
		"= (2.000, 1.000)", "(1.000, 0.000) · (2.000, 1.000) = 2.000",
		"0.100 · 2.000 · (2.000, 1.000) = (0.400, 0.200)", "· (1.000, 0.000) = (0.000, 0.200)",
	} {
		player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{1, 5}}, "= 2.000")
	nettest.AssertRowsNear(t, "weights", player.Runs[0].ComputeResult().Weights, [][]float64{{1, 0.2}}, 1e-15)
}

func TestInitialWeightsRequireOneRow(t *testing.T) {
	if _, err := run.NewRun(run.Spec{Settings: parseSettings(t, ""), InitialWeights: [][]float64{{1, 0}, {0, 1}}}); err == nil {
		t.Error("2 rows of initial weights are accepted for 1 output")
	}
}
