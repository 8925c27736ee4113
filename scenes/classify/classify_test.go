package classify

import (
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// computeMedianMetrics returns the median of each metric over seven seeds.
func computeMedianMetrics(t *testing.T, assignments string) map[string]float64 {
	t.Helper()
	const seedCount = 7
	s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments)
	medianValues := map[string]float64{}
	var results [seedCount]run.Result
	for i := range results {
		results[i] = scenetest.ComputeResult(t, scenetest.WithSeed(t, s, i+1))
	}
	for key := range results[0].Metrics {
		medianValues[key] = nettest.ComputeMedianOverSeeds(seedCount, func(seed int) float64 { return results[seed-1].Metrics[key] })
	}
	return medianValues
}

func TestBackpropagationOnTwoGaussians(t *testing.T) {
	const twoUnits, fourUnits = "rate=0.1 momentum=0 units=2", "rate=0.1 momentum=0 units=4"
	actual := map[string]float64{}
	for assignments, expected := range map[string]float64{"rate=0.01 momentum=0.1": 0.805, twoUnits: 0.801, fourUnits: 0.81} {
		actual[assignments] = computeMedianMetrics(t, assignments)["accuracy"]
		nettest.AssertNear(t, assignments, actual[assignments], expected, 0.015)
	}
	if actual[fourUnits] <= actual[twoUnits] {
		t.Errorf("accuracies = %v, expected a higher one with units=4 than with units=2", actual)
	}
}

// At this rate each run is sensitive to rounding, so the median needs 31 seeds.
func TestHighRateAndMomentumReduceAccuracy(t *testing.T) {
	s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "rate=0.9 momentum=0.9")
	actual := nettest.ComputeMedianOverSeeds(31, func(seed int) float64 {
		return scenetest.ComputeResult(t, scenetest.WithSeed(t, s, seed)).Metrics["accuracy"]
	})
	nettest.AssertNear(t, "the accuracy", actual, 0.78, 0.015)
}

func TestSmallTrainingSetOverfits(t *testing.T) {
	smallSetMetrics := computeMedianMetrics(t, "points=40 units=4 rate=0.1 epochs=2000")
	largeSetMetrics := computeMedianMetrics(t, "points=500 units=4 rate=0.1 epochs=160")
	if smallSetMetrics["mse"] >= largeSetMetrics["mse"] || smallSetMetrics["accuracy"] >= largeSetMetrics["accuracy"] {
		t.Errorf("expected lower mse and accuracy with points=40 (%v) than with points=500 (%v)", smallSetMetrics, largeSetMetrics)
	}
}

func TestKernelNetworksOnTwoGaussians(t *testing.T) {
	for assignments, expected := range map[string]float64{
		"rule=rbf lambda=1e-8": 0.78, "rule=rbf lambda=1": 0.808, "rule=rbf lambda=1000": 0.774, "rule=svm": 0.811,
		"rule=pnn sigma=0.05": 0.739, "rule=pnn sigma=0.5": 0.809, "rule=pnn sigma=5": 0.719,
	} {
		actual := computeMedianMetrics(t, assignments)
		nettest.AssertNear(t, assignments, actual["accuracy"], expected, 0.015)
		if assignments == "rule=svm" {
			nettest.AssertNear(t, "the fraction of support vectors", actual["support_share"], 0.6, 0.05)
			nettest.AssertInRange(t, "the violation", actual["violation"], 0, 1e-4)
		}
	}
}

func TestSequentialTrainingCausesCatastrophicForgetting(t *testing.T) {
	const assignments = "data=restless scale=none units=4 rate=0.5 momentum=0 switch-at=3000 "
	nettest.AssertNear(t, "before the switch", computeMedianMetrics(t, assignments+"steps=3000")["old_accuracy"], 1, 0)
	finalMetrics := computeMedianMetrics(t, assignments+"steps=4000")
	nettest.AssertSliceNear(t, "after the switch", []float64{finalMetrics["old_accuracy"], finalMetrics["accuracy"]},
		[]float64{1.0 / 3, 0.5}, 1e-12)
}

func TestEveryRuleClassifiesIris(t *testing.T) {
	for _, rule := range []string{"mlp epochs=50", "rbf", "svm", "pnn"} {
		s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "data=iris rule="+rule)
		nettest.AssertInRange(t, rule, scenetest.ComputeResult(t, s).Metrics["test_accuracy"], 0.88, 1)
	}
}

func TestMetricsUpdateWhenSigmaChanges(t *testing.T) {
	for _, rule := range []string{"rbf", "pnn"} {
		s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "points=40 test-points=2500 rule="+rule)
		player := scenetest.NewPlayer(t, run.Spec{
			Settings: s, Actions: []run.Action{{Step: 20, Key: sigmaSetting.Key, Value: settings.NewNumberValue(1)}},
		})
		player.SeekTo(run.NewPositionAfter(40))
		expected := scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, s, "sigma=1")).Metrics
		history := player.Runs[0].GetHistory().Values
		nettest.AssertSliceNear(t, rule, history[len(history)-1][:4], []float64{
			expected["test_accuracy"], expected["train_accuracy"], expected["error"], expected["mse"],
		}, 1e-9)
	}
}

func TestGridScoresMatchNetworkOutputs(t *testing.T) {
	grid := supervised.Grid{Xs: []float64{-3, 0, 1.5, 40}, Ys: []float64{2, 0, -1}}
	for _, rule := range []string{"rbf", "svm", "pnn sigma=0.02"} {
		s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "points=60 rule="+rule)
		trainedClassifier := scenetest.RunToEnd(t, run.Spec{Settings: s}).GetModel().(*model).buildClassifier().(kernelClassifier)
		for i, scores := range trainedClassifier.ScoreGrid(grid.Xs, grid.Ys) {
			if x := grid.ListPoints()[i]; trainedClassifier.PNN == nil {
				nettest.AssertNear(t, rule, scores[0], trainedClassifier.Outputs[0].ComputeOutput(x), 1e-9)
			} else if supervised.FindBestClass(scores) != supervised.FindBestClass(trainedClassifier.PNN.ComputeProbabilities(x)) {
				t.Errorf("%s has the wrong class at %v", rule, x)
			}
		}
	}
}

func TestFormulaBarSubstitutesValuesForEachRule(t *testing.T) {
	// With σ = 1, K = exp(−1/2) between the two samples.
	table := dataset.NewEmptyDrawing().AppendRows([][]float64{{0, 0}}, 1).AppendRows([][]float64{{1, 0}}, 2)
	for _, testCase := range []struct {
		rule     string
		position run.Position
		expected string
	}{
		{"svm", run.NewPositionAfter(1), "2.0000 / (2 − 2 · 0.6065) = 2.5415, cut to 1.0000"},
		{"rbf", run.Position{Step: 2}, "the sample at (1.000, 0.000) becomes center 2"},
		{"pnn", run.Position{Step: 2, Phase: 1}, "= 0.607"},
		{"mlp", run.Position{Step: 2, Phase: 2}, "output 1: (0.05 − "},
	} {
		s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "sigma=1 order=cyclic rule="+testCase.rule)
		player := scenetest.NewPlayer(t, run.Spec{Settings: s.WithTable(table)})
		player.SeekTo(testCase.position)
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, testCase.expected)
	}
}

// BenchmarkDragSigma changes σ in every frame, which invalidates every cached kernel sum.
func BenchmarkDragSigma(b *testing.B) {
	for _, rule := range []string{"rbf", "svm", "pnn"} {
		b.Run(rule, func(b *testing.B) {
			player := scenetest.NewPlayer(b, run.Spec{Settings: scenetest.ApplyAssignments(b, Scene.GetDefaultSettings(), "rule="+rule)})
			player.SeekTo(run.NewPositionAfter(player.GetEndStep()))
			for i := 0; b.Loop(); i++ {
				_ = player.ApplyAction(run.NewSettingAction(sigmaSetting.Key, settings.NewNumberValue(0.1*float64(1+i%20))), false, nil)
				scenetest.DrawScene(Scene, player, sceneview.View{}, nil)
			}
		})
	}
}

func TestQuadraticRulesRejectLargeTable(t *testing.T) {
	for rule, isRejected := range map[string]bool{"svm": true, "pnn": true, "mlp": false} {
		err := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "points=50001 rule="+rule).Validate()
		if (err != nil) != isRejected {
			t.Errorf("%s: %v", rule, err)
		}
	}
}
