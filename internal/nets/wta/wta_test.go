package wta_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
	"selforg/internal/nets/wta"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestOnlyWinnerMovesAndRuleInvariantsHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule, vectorGenerator := wta.Rule(rapid.IntRange(0, 2).Draw(t, "rule")), rapid.SliceOfN(rapid.Float64Range(0.01, 3), 3, 3)
		initialWeights := rapid.SliceOfN(rapid.Map(vectorGenerator, rule.ComputeTarget), 1, 6).Draw(t, "weights")
		x, learningRate := rule.ComputeTarget(vectorGenerator.Draw(t, "x")), rapid.Float64Range(0, 1).Draw(t, "rate")
		weights := codebook.NewCodebook(initialWeights, rule.GetMetric())
		winner := weights.FindWinner(x)
		rule.UpdateWinner(weights, winner, x, learningRate)
		w := weights.GetUnitWeights(winner)
		switch rule {
		case wta.Euclidean:
			nettest.AssertNear(t, "remaining distance", floats.Distance(x, w, 2),
				(1-learningRate)*floats.Distance(x, initialWeights[winner], 2), 1e-12)
		case wta.Normalized:
			nettest.AssertNear(t, "the length", floats.Norm(w, 2), 1, 1e-12)
			nettest.AssertInRange(t, "the match", floats.Dot(w, x), floats.Dot(initialWeights[winner], x)-1e-12, 1+1e-12)
		case wta.SumToOne:
			nettest.AssertNear(t, "the sum", floats.Sum(w), 1, 1e-12)
			nettest.AssertInRange(t, "minimum weight", slices.Min(w), 0, 1)
		}
		nettest.AssertRowsNear(t, "other units", slices.Delete(weights.GetWeightRows(), winner, winner+1),
			slices.Delete(initialWeights, winner, winner+1), 0)
	})
}

func TestTrainStepTraceMatchesManualCalculation(t *testing.T) {
	// Unit 0 is nearer, but the penalties 10 · (0.8 − 0.5) = 3 and −3 change the distances 5 and 10 to 8 and 7.
	weights := codebook.NewCodebook([][]float64{{3, 4}, {-6, 8}}, codebook.Euclidean)
	parameters := wta.Parameters{LearningRate: 0.25, Conscience: codebook.Conscience{0.8, 0.2}, ConscienceStrength: 10}
	var trace wta.StepTrace
	result := wta.Euclidean.TrainStep(weights, []float64{0, 0}, parameters, &trace)
	if expected := (wta.StepResult{Winner: 1, UnbiasedWinner: 0, Displacement: 2.5}); result != expected || trace.StepResult != expected {
		t.Errorf("result %+v with traced result %+v, expected %+v", result, trace.StepResult, expected)
	}
	nettest.AssertSliceNear(t, "scores", trace.Scores, []float64{5, 10}, 1e-12)
	nettest.AssertSliceNear(t, "penalties", trace.Penalties, []float64{3, -3}, 1e-12)
	nettest.AssertRowsNear(t, "previous weights", trace.PreviousCodebook.GetWeightRows(), [][]float64{{3, 4}, {-6, 8}}, 0)
	nettest.AssertRowsNear(t, "weights", weights.GetWeightRows(), [][]float64{{3, 4}, {-4.5, 6}}, 0)
}

func TestZeroVectorHasNoWinnerUnderDotProductRules(t *testing.T) {
	for _, rule := range []wta.Rule{wta.Normalized, wta.SumToOne} {
		weights := codebook.NewCodebook([][]float64{{1, 0}}, rule.GetMetric())
		result := rule.TrainStep(weights, rule.PreprocessInput([]float64{0, 0}), wta.Parameters{LearningRate: 0.5}, &wta.StepTrace{})
		if result.Winner != -1 || !slices.Equal(weights.GetUnitWeights(0), []float64{1, 0}) {
			t.Errorf("rule %d: result %+v with weights %v, expected no winner and no update", rule, result, weights.GetWeightRows())
		}
	}
}
