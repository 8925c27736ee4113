package sumtoone_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/sumtoone"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestUpdateMatchesManualCalculation(t *testing.T) {
	for name, testCase := range map[string]struct{ x, expected []float64 }{
		"binary":   {[]float64{1, 1, 0, 0}, []float64{.45, .40, .10, .05}},
		"graded":   {[]float64{3, 0, 0, 1}, []float64{.575, .15, .10, .175}},
		"blank":    {[]float64{0, 0, 0, 0}, []float64{.4, .3, .2, .1}},
		"negative": {[]float64{2, -1, 0, 0}, []float64{.4, .3, .2, .1}},
		"NaN":      {[]float64{1, math.NaN(), 0, 0}, []float64{.4, .3, .2, .1}},
		"infinite": {[]float64{1, math.Inf(1), 0, 0}, []float64{.4, .3, .2, .1}},
	} {
		w := []float64{.4, .3, .2, .1}
		sumtoone.UpdateWeights(w, testCase.x, 0.5)
		nettest.AssertSliceNear(t, name, w, testCase.expected, 1e-15)
	}
}

func TestUpdatePreservesWeightSum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dimension := rapid.IntRange(1, 40).Draw(t, "dimension")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, w := range sumtoone.NewRandomWeights(3, dimension, random) {
			nettest.AssertNear(t, "the sum at the start", floats.Sum(w), 1, 1e-12)
			for range 5 {
				previousWeights := slices.Clone(w)
				sumtoone.UpdateWeights(w, rapid.SliceOfN(rapid.Float64Range(0, 9), dimension, dimension).Draw(t, "x"),
					rapid.Float64Range(0, 1).Draw(t, "rate"))
				nettest.AssertNear(t, "the sum of the changes", floats.Sum(w)-floats.Sum(previousWeights), 0, 1e-12)
				nettest.AssertInRange(t, "minimum weight", floats.Min(w), 0, 1+1e-12)
			}
		}
	})
}
