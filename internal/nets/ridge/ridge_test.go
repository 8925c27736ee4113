package ridge_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/ridge"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

// Ridge regression is plain least squares with √λ·I below A, which gonum solves by QR.
func TestSolutionMatchesAugmentedLeastSquares(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rowCount := rapid.IntRange(0, 12).Draw(t, "rows")
		unknownCount := rapid.IntRange(1, 9).Draw(t, "unknowns")
		lambda := rapid.Float64Range(0.01, 10).Draw(t, "λ")
		problem := ridge.NewProblem(unknownCount)
		a := mat.NewDense(rowCount+unknownCount, unknownCount, nil)
		y := mat.NewVecDense(rowCount+unknownCount, nil)
		for i := range rowCount {
			equation := rapid.SliceOfN(rapid.Float64Range(-3, 3), unknownCount+1, unknownCount+1).Draw(t, "equation")
			problem.AddEquation(equation[:unknownCount], equation[unknownCount])
			a.SetRow(i, equation[:unknownCount])
			y.SetVec(i, equation[unknownCount])
		}
		for k := range unknownCount {
			a.Set(rowCount+k, k, math.Sqrt(lambda))
		}
		var expected mat.VecDense
		problem.SolveWeights(7) // must not modify the problem
		actual := problem.SolveWeights(lambda)
		if expected.SolveVec(a, y) != nil || !mat.EqualApprox(mat.NewVecDense(unknownCount, actual), &expected, 1e-9) {
			t.Fatalf("w = %v, expected %v", actual, expected.RawVector().Data)
		}
	})
}

func TestDuplicateColumnsRequireLambdaAboveRoundingError(t *testing.T) {
	problem := ridge.NewProblem(2)
	problem.AddEquation([]float64{1, 1}, 4)
	if w := problem.SolveWeights(1e-30); w != nil {
		t.Errorf("w = %v, expected nil", w)
	}
	if w := problem.SolveWeights(2); len(w) != 2 || math.Abs(w[0]-1) > 1e-15 || math.Abs(w[1]-1) > 1e-15 {
		t.Errorf("w = %v, expected [1 1]", w)
	}
}
