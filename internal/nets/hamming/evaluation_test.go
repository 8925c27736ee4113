package hamming_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"selforg/internal/nets/hamming"
	"selforg/internal/nets/nettest"
)

func newGenerator(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func TestAccuracyOfOppositePatternsIsBinomial(t *testing.T) {
	// The prediction is correct if at most one of three bits flips: 0.8³ + 3 · 0.2 · 0.8² = 0.896.
	set := hamming.EvaluationSet{Patterns: [][]float64{{0, 0, 0}, {1, 1, 1}}, SampledIndices: []int{0, 1}}
	network := hamming.NewStoredNetwork(set.Patterns)
	network.Saturation, network.Epsilon = 3, 0.4
	medianAccuracy := nettest.ComputeMedianOverSeeds(21, func(seed int) float64 {
		accuracy := set.EvaluateNetwork(network, 0.2, newGenerator(seed)).Accuracy
		nettest.AssertNear(t, "baseline accuracy", set.ComputeBaselineAccuracy(0.2, newGenerator(seed)), accuracy, 0)
		return accuracy
	})
	nettest.AssertNear(t, "median accuracy", medianAccuracy, 0.896, 0.015)
}

func TestLearnedUnitPredictsMajorityLabel(t *testing.T) {
	// Unit 0 wins the first three patterns, two of which have label "a". The zero pattern has no winner.
	set := hamming.EvaluationSet{
		Patterns: [][]float64{{1, 0}, {1, 0}, {1, 0}, {0, 0}}, Labels: []string{"a", "a", "b", "b"}, SampledIndices: []int{0, 1, 2, 3},
	}
	network := hamming.Network{Weights: [][]float64{{0.9, 0.1}, {0, 1}}, Saturation: 2, Epsilon: 0.2}
	evaluation := set.EvaluateNetwork(network, 0, newGenerator(1))
	nettest.AssertNear(t, "accuracy", evaluation.Accuracy, 0.5, 0)
	nettest.AssertNear(t, "fraction without winner", evaluation.NoWinnerFraction, 0.25, 0)
	nettest.AssertNear(t, "mean distance", evaluation.MeanDistance, math.Sqrt(0.02), 1e-15)
	if !slices.Equal(evaluation.WinCounts, []int{3, 0}) {
		t.Errorf("win counts %v, expected [3 0]", evaluation.WinCounts)
	}
	set.Labels = nil
	if accuracy := set.EvaluateNetwork(network, 0, newGenerator(1)).Accuracy; !math.IsNaN(accuracy) {
		t.Errorf("accuracy without labels is %g, expected NaN", accuracy)
	}
}
