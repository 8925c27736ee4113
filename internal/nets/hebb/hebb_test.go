package hebb

import (
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestCovarianceRuleSumsToCovarianceOverEpoch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		activityGenerator := rapid.SliceOfN(rapid.Float64Range(0, 5), 9, 9)
		xs, ys, sum := activityGenerator.Draw(t, "x"), activityGenerator.Draw(t, "y"), 0.0
		for i, x := range xs {
			sum += Rule{stat.Mean(xs, nil), stat.Mean(ys, nil)}.ComputeWeightChange(x, ys[i], 1.0/8)
			nettest.AssertInRange(t, "the plain change for activity that is never negative", Rule{}.ComputeWeightChange(x, ys[i], 1), 0, 25)
		}
		nettest.AssertNear(t, "the change", sum, stat.Covariance(xs, ys, nil), 1e-9)
	})
}

// Δw = 0.5 · (3 − 1) · (1 − 4) = −3.
func TestStepMatchesManualCalculation(t *testing.T) {
	synapse, rule := Synapse{W: 1}, Rule{MeanX: 1, MeanY: 4}
	var trace StepTrace
	nettest.AssertNear(t, "Δw", synapse.TrainStep(3, 1, rule, 0.5, &trace), -3, 0)
	nettest.AssertNear(t, "W", synapse.W, -2, 0)
	if expected := (StepTrace{X: 3, Y: 1, Rule: rule, LearningRate: 0.5, PreviousWeight: 1}); trace != expected {
		t.Errorf("trace is %+v, expected %+v", trace, expected)
	}
}
