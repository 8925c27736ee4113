package codebook_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
)

func TestRandomInitializersCoverTheirRanges(t *testing.T) {
	const rowCount = 500
	random := rand.New(rand.NewPCG(1, 2))
	noisyInputs := make([][]float64, rowCount)
	for i := range noisyInputs {
		noisyInputs[i] = codebook.AddUniformNoise([]float64{0, 7}, 3, random)
	}
	for name, testCase := range map[string]struct {
		rows               [][]float64
		minValue, maxValue float64 // of the second component
	}{
		"uniform":           {codebook.NewUniformWeights(rowCount, 2, -0.1, 0.1, random), -0.1, 0.1},
		"near the centroid": {codebook.NewCentroidWeights(rowCount, []float64{0, 30}, []float64{-1, 0}, []float64{1, 100}, random), 25, 35},
		"noisy":             {noisyInputs, 4, 10},
	} {
		values := codebook.NewCodebook(testCase.rows, codebook.Euclidean).GetComponent(1)
		margin := 0.03 * (testCase.maxValue - testCase.minValue)
		nettest.AssertInRange(t, name+", minimum", slices.Min(values), testCase.minValue, testCase.minValue+margin)
		nettest.AssertInRange(t, name+", maximum", slices.Max(values), testCase.maxValue-margin, testCase.maxValue)
	}
}

func TestSampledWeightsUseDistinctSamplesIfPossible(t *testing.T) {
	samples, random := [][]float64{{1}, {2}, {3}, {4}, {5}, {6}}, rand.New(rand.NewPCG(1, 2))
	for _, unitCount := range []int{6, 200} {
		values := slices.Sorted(slices.Values(slices.Concat(codebook.NewSampledWeights(unitCount, samples, random)...)))
		nettest.AssertNear(t, "the number of units", float64(len(values)), float64(unitCount), 0)
		nettest.AssertSliceNear(t, "the samples used", slices.Compact(values), slices.Concat(samples...), 0)
	}
}

func TestInputBlendingAnnealsToZero(t *testing.T) {
	nettest.AssertRowsNear(t, "weights", codebook.NewIdenticalWeights(2, codebook.NewDiagonalUnitVector(4)),
		[][]float64{{0.5, 0.5, 0.5, 0.5}, {0.5, 0.5, 0.5, 0.5}}, 0)
	for u, expected := range map[float64][]float64{0: {2, 2}, 0.125: {6, 1}, 0.25: {10, 0}, 1: {10, 0}} {
		nettest.AssertSliceNear(t, "the input", codebook.BlendInput([]float64{10, 0}, []float64{2, 2}, codebook.ComputeAnnealingFactor(u)),
			expected, 0)
	}
}

func TestCircleWeightsAreEvenlySpaced(t *testing.T) {
	expected := [][]float64{{3, 2, 7}, {1, 4, 7}, {-1, 2, 7}, {1, 0, 7}}
	nettest.AssertRowsNear(t, "initial weights", codebook.NewCircleWeights(4, []float64{1, 2, 7}, 2), expected, 1e-12)
}
