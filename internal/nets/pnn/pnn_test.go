package pnn_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/pnn"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestPriorsWeightClassSums(t *testing.T) {
	// With this Sigma, the activation is 1/2 at distance 1 and 1/16 at distance 2.
	net := pnn.Network{Patterns: [][]float64{{1}, {-1}, {2}}, ClassIndices: []int{0, 0, 1}, ClassCount: 3, Sigma: 1 / math.Sqrt(2*math.Ln2)}
	nettest.AssertSliceNear(t, "empirical priors", net.ComputeProbabilities([]float64{0}), []float64{16.0 / 17, 1.0 / 17, 0}, 1e-12)
	net.HasEqualPriors = true
	nettest.AssertSliceNear(t, "equal priors", net.ComputeProbabilities([]float64{0}), []float64{8.0 / 9, 1.0 / 9, 0}, 1e-12)
}

func TestProbabilitiesSumToOneAndNarrowKernelSelectsNearestPattern(t *testing.T) {
	const patternCount = 8
	rapid.Check(t, func(t *rapid.T) {
		net := pnn.Network{ClassIndices: rapid.SliceOfN(rapid.IntRange(0, 2), patternCount, patternCount).Draw(t, "classes"), ClassCount: 3}
		for i := range patternCount {
			net.Patterns = append(net.Patterns, []float64{float64(10 * i), 0})
		}
		nearestIndex := rapid.IntRange(0, patternCount-1).Draw(t, "nearest")
		x := []float64{float64(10*nearestIndex) + rapid.Float64Range(-4.9, 4.9).Draw(t, "x"), rapid.Float64Range(-1000, 1000).Draw(t, "y")}
		net.Sigma = rapid.Float64Range(1e-6, 100).Draw(t, "σ")
		nettest.AssertNear(t, "the sum", floats.Sum(net.ComputeProbabilities(x)), 1, 1e-12)
		net.Sigma = 1e-3
		nettest.AssertNear(t, "the nearest pattern's class", net.ComputeProbabilities(x)[net.ClassIndices[nearestIndex]], 1, 1e-12)
	})
}
