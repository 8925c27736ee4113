package pca_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/pca"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

type referenceFixture struct {
	Tolerance float64
	Inputs    [][]float64
	Expected  struct {
		Mean, Variances    []float64
		Components, Scores [][]float64
	}
}

// padRows extends each row to width columns with fillValue.
func padRows(rows [][]float64, width int, fillValue float64) [][]float64 {
	paddedRows := make([][]float64, len(rows))
	for i, row := range rows {
		paddedRows[i] = slices.Concat(row, slices.Repeat([]float64{fillValue}, width-len(row)))
	}
	return paddedRows
}

func TestIrisMatchesScikitLearn(t *testing.T) {
	fixture := nettest.LoadReference[referenceFixture](t, "pca-iris")
	for name, width := range map[string]int{"unpadded": 4, "among many constant columns": 300} {
		t.Run(name, func(t *testing.T) {
			rows := padRows(fixture.Inputs, width, 7)
			actual := pca.ComputeComponents(rows, width, 6)
			nettest.AssertSliceNear(t, "mean", actual.Mean, padRows([][]float64{fixture.Expected.Mean}, width, 7)[0], fixture.Tolerance)
			nettest.AssertRowsNear(t, "axes", actual.Axes, padRows(fixture.Expected.Components, width, 0), fixture.Tolerance)
			floats.Scale(150.0/149, actual.Variances) // the reference is the sample variance, with divisor n − 1
			nettest.AssertSliceNear(t, "variances", actual.Variances, fixture.Expected.Variances, fixture.Tolerance)
			for i, x := range rows {
				nettest.AssertSliceNear(t, "scores", []float64{actual.ComputeScore(x, 0), actual.ComputeScore(x, 1)},
					fixture.Expected.Scores[i], fixture.Tolerance)
			}
		})
	}
}

func TestComponentsMatchManualCalculation(t *testing.T) {
	rows := [][]float64{{2, 2}, {-2, -2}, {1, -1}, {-1, 1}}
	actual, sqrtHalf := pca.ComputeComponents(rows, 2, 2), math.Sqrt(0.5)
	nettest.AssertSliceNear(t, "variances", actual.Variances, []float64{4, 1}, 1e-12)
	nettest.AssertRowsNear(t, "axes", actual.Axes, [][]float64{{sqrtHalf, sqrtHalf}, {sqrtHalf, -sqrtHalf}}, 1e-12)
	nettest.AssertNear(t, "error with one component", computeReconstructionError(actual, rows, 1), 1, 1e-12)
}

func computeReconstructionError(c pca.Components, rows [][]float64, componentCount int) float64 {
	sum := 0.0
	for _, x := range rows {
		scores := make([]float64, componentCount)
		for i := range scores {
			scores[i] = c.ComputeScore(x, i)
		}
		sum += math.Pow(floats.Distance(x, c.ReconstructSample(scores...), 2), 2)
	}
	return sum / float64(len(rows))
}

// The rows ±√(Nλ)·e, for each of N orthonormal vectors e, have exactly the axes e and the variances λ.
func TestSubspaceIterationFindsLeadingComponents(t *testing.T) {
	const dim = 300
	var rows, axes [][]float64
	var variances []float64
	for i := range dim {
		axis := make([]float64, dim)
		for k := range axis {
			axis[k] = math.Sqrt(2.0/dim) * math.Cos(math.Pi*(float64(i)+0.5)*(float64(k)+0.5)/dim)
		}
		axes, variances = append(axes, axis), append(variances, 1/float64(i+1))
		for _, sign := range []float64{1, -1} {
			rows = append(rows, floats.ScaleTo(make([]float64, dim), sign*math.Sqrt(dim*variances[i]), axis))
		}
	}
	actual := pca.ComputeComponents(rows, dim, 3)
	nettest.AssertSliceNear(t, "variances", actual.Variances, variances[:3], 1e-9)
	for i, axis := range actual.Axes {
		nettest.AssertNear(t, "cosine", math.Abs(floats.Dot(axis, axes[i])), 1, 1e-9)
	}
}

func TestDataWithoutVarianceHasNoComponents(t *testing.T) {
	identicalRows := [][]float64{{0.1, 0.7}, {0.1, 0.7}, {0.1, 0.7}}
	for name, rows := range map[string][][]float64{
		"none": nil, "one": identicalRows[:1], "equal": identicalRows, "equal and wide": padRows(identicalRows, 300, 0.3),
	} {
		x := make([]float64, 2)
		if rows != nil {
			x = rows[0]
		}
		actual := pca.ComputeComponents(rows, len(x), 2)
		if len(actual.Axes) != 0 || actual.ComputeScore(x, 0) != 0 || !slices.Equal(actual.ReconstructSample(5), x) {
			t.Errorf("%s: components are %+v, expected only a mean", name, actual)
		}
	}
}

func TestComponentsAreOrthonormalAndUncorrelated(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dim, rowCount := rapid.IntRange(1, 6).Draw(t, "columns"), rapid.IntRange(2, 30).Draw(t, "rows")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rows := make([][]float64, rowCount)
		for i := range rows {
			for k := range dim {
				rows[i] = append(rows[i], 3+random.NormFloat64()*float64(k+1))
			}
		}
		actual := pca.ComputeComponents(rows, dim, dim)
		if len(actual.Axes) != min(dim, rowCount-1) ||
			!slices.IsSortedFunc(actual.Variances, func(a, b float64) int { return int(math.Copysign(1, b-a)) }) {
			t.Fatalf("variances are %v, expected min(dim, rowCount − 1) values in descending order", actual.Variances)
		}
		for i, a := range actual.Axes {
			nettest.AssertNear(t, "reconstruction error", computeReconstructionError(actual, rows, i),
				floats.Sum(actual.Variances[i:]), 1e-9)
			nettest.AssertNear(t, "largest entry", floats.Max(a), floats.Norm(a, math.Inf(1)), 1e-12)
			for j, b := range actual.Axes {
				expectedDotProduct, covariance := 0.0, 0.0
				if i == j {
					expectedDotProduct = 1
				}
				for _, x := range rows {
					covariance += actual.ComputeScore(x, i) * actual.ComputeScore(x, j) / float64(rowCount)
				}
				nettest.AssertNear(t, "product of axes", floats.Dot(a, b), expectedDotProduct, 1e-9)
				nettest.AssertNear(t, "covariance of scores", covariance, expectedDotProduct*actual.Variances[i], 1e-9)
			}
		}
	})
}
