package art2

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

// newPointSettings returns settings that present points in cyclic order.
func newPointSettings(t *testing.T, assignments string, points ...[]float64) settings.Values {
	t.Helper()
	return parseSettings(t, "order=cyclic "+assignments).WithTable(&dataset.Table{
		Columns: []string{"x", "y"}, Rows: points, IsSynthetic: true,
	})
}

func TestVigilanceSplitsTheSixDirections(t *testing.T) {
	for vigilance, expected := range map[string][]int{"0.95": {0, 0, 0, 0, 1, 1}, "0.98": {0, 0, 1, 1, 2, 2}} {
		actual := scenetest.ComputeResult(t, parseSettings(t, "data=six-directions order=cyclic vigilance="+vigilance)).Winners
		if !slices.Equal(actual, expected) {
			t.Errorf("vigilance %s gives %v, expected %v", vigilance, actual, expected)
		}
	}
}

func TestNoiseThresholdIsolatesSpectralPeaks(t *testing.T) {
	for seed := range 10 {
		settingValues := scenetest.WithSeed(t, parseSettings(t, "data=spectra theta=0.25 steps=60"), seed)
		denoisedMetrics := scenetest.ComputeResult(t, settingValues).Metrics
		nettest.AssertSliceNear(t, "the categories and their components",
			[]float64{denoisedMetrics["categories"], denoisedMetrics["components"]}, []float64{3, 3}, 0)
	}
	noisyCategoryCount := nettest.ComputeMedianOverSeeds(11, func(seed int) float64 {
		settingValues := scenetest.WithSeed(t, parseSettings(t, "data=spectra theta=0 steps=60"), seed)
		return scenetest.ComputeResult(t, settingValues).Metrics["categories"]
	})
	nettest.AssertInRange(t, "the categories without a threshold", noisyCategoryCount, 4, 8)
}

func TestThresholdAndIterationsApplyWithoutRestart(t *testing.T) {
	settingValues := newPointSettings(t, "steps=1", []float64{0.8, 0.6})
	for _, testCase := range []struct {
		action   run.Action
		expected []float64
	}{
		{run.NewSettingAction(thetaSetting.Key, thetaSetting.EncodeValue(0.7)), []float64{10, 0}},
		{run.NewSettingAction(iterationCountSetting.Key, iterationCountSetting.EncodeValue(1)), []float64{0.432, 0.324}},
	} {
		result := scenetest.RunToEnd(t, run.Spec{Settings: settingValues, Actions: []run.Action{testCase.action}}).ComputeResult()
		nettest.AssertSliceNear(t, testCase.action.Key, result.Weights[0], testCase.expected, 1e-3)
	}
}

func TestInitialWeightsBecomeFullTemplates(t *testing.T) {
	spec := run.Spec{Settings: newPointSettings(t, "steps=0", []float64{0.3, 0.4}, []float64{1, 0}), InitialWeights: [][]float64{{6, 8}}}
	result := scenetest.RunToEnd(t, spec).ComputeResult()
	nettest.AssertRowsNear(t, "the templates", result.Weights, [][]float64{{6, 8}}, 1e-12)
	nettest.AssertNear(t, "the cone", result.Metrics["cone"], 18, 0.05)
	if !slices.Equal(result.Winners, []int{0, -1}) {
		t.Errorf("recall gives %v", result.Winners)
	}
}

func TestInvalidInputIsRejectedWithReason(t *testing.T) {
	for expected, spec := range map[string]run.Spec{
		"set scale to minmax": {Settings: parseSettings(t, "data=rays scale=none")},
		"0.5 or more":         {Settings: parseSettings(t, "data=iris theta=0.5")},
		"is no direction":     {Settings: parseSettings(t, ""), InitialWeights: [][]float64{{0, 0}}},
		"raise units":         {Settings: parseSettings(t, "units=1"), InitialWeights: [][]float64{{0, 1}, {1, 1}}},
	} {
		if _, err := run.NewRun(spec); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("the error is %v, expected one with %q", err, expected)
		}
	}
}
