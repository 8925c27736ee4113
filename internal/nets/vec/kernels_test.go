package vec

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestKernelsMatchManualCalculation(t *testing.T) {
	w, sums := []float64{0, 1, 2, 3, 4}, []float64{1, 1, 1, 1, 1}
	AddSquaredDifferences(sums, w, 2.5)
	UpdateWeights(w, []float64{1, 0, 1, -1, 0.5}, 0.5, 2)
	if !slices.Equal(sums, []float64{7.25, 3.25, 1.25, 1.25, 3.25}) || FindMinIndex(sums) != 2 ||
		!slices.Equal(w, []float64{1, 1, 2, 3.5, 3.5}) {
		t.Errorf("sums %v, minimum index %d, weights %v", sums, FindMinIndex(sums), w)
	}
}

func TestOuterProductMatchesManualCalculation(t *testing.T) {
	matrix := make([]float64, 12)
	ComputeOuterProduct(matrix, 6, []float64{1, -2}, []float64{1, 2, 3, 4, 5})
	if !slices.Equal(matrix, []float64{1, 2, 3, 4, 5, 0, -2, -4, -6, -8, -10, 0}) {
		t.Errorf("outer product is %v", matrix)
	}
}

func TestSIMDAndScalarKernelsAreBitIdentical(t *testing.T) {
	isSIMDAvailable := hasSIMD
	defer func() { hasSIMD = isSIMDAvailable }()
	valueGenerator := rapid.OneOf(rapid.Float64Range(-3, 3), rapid.SampledFrom([]float64{0, 1, math.Inf(1), math.NaN()}))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 21).Draw(t, "n")
		a := rapid.SliceOfN(valueGenerator, n, n).Draw(t, "a")
		b := rapid.SliceOfN(valueGenerator, n, n).Draw(t, "b")
		x, rate := rapid.Float64Range(-3, 3).Draw(t, "x"), rapid.Float64Range(0, 1).Draw(t, "rate")
		formatResults := func(isSIMDEnabled bool) string {
			hasSIMD = isSIMDEnabled
			sums, w, outerProduct := slices.Clone(a), slices.Clone(a), make([]float64, 2*n+1)
			AddSquaredDifferences(sums, b, x)
			UpdateWeights(w, b, rate, x)
			ComputeOuterProduct(outerProduct, n+1, []float64{x, rate}, a)
			return fmt.Sprintf("%x %x %x %d", sums, w, outerProduct, FindMinIndex(a))
		}
		if simdResults, scalarResults := formatResults(isSIMDAvailable), formatResults(false); simdResults != scalarResults {
			t.Fatalf("%s\n%s", simdResults, scalarResults)
		}
	})
}
