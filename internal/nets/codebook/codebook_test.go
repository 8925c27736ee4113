package codebook_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func assertIntsEqual(t nettest.ErrorReporter, description string, actual []int, expected ...int) {
	t.Helper()
	if !slices.Equal(actual, expected) {
		t.Errorf("%s: %v, expected %v", description, actual, expected)
	}
}

func listTwoBestUnits(b *codebook.Codebook, x ...float64) []int {
	winner, runnerUp := b.FindTwoBestUnits(x)
	return []int{winner, runnerUp}
}

// Small integers are exact in float64 and produce frequent ties.
var integerVectorGenerator = rapid.SliceOfN(rapid.Map(rapid.IntRange(-3, 3), func(n int) float64 { return float64(n) }), 3, 3)

func TestWinnerAndRunnerUpMatchStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(integerVectorGenerator, 2, 12).Draw(t, "weights")
		x := integerVectorGenerator.Draw(t, "x")
		for metric, computeCost := range map[codebook.Metric]func(w []float64) int{
			codebook.Euclidean:  func(w []float64) int { return int(floats.Dot(w, w) - 2*floats.Dot(w, x)) },
			codebook.DotProduct: func(w []float64) int { return -int(floats.Dot(w, x)) },
		} {
			ranking := make([]int, len(rows))
			for j := range ranking {
				ranking[j] = j
			}
			slices.SortStableFunc(ranking, func(a, b int) int { return computeCost(rows[a]) - computeCost(rows[b]) })
			b := codebook.NewCodebook(rows, metric)
			assertIntsEqual(t, "winner, and the two best", append([]int{b.FindWinner(x)}, listTwoBestUnits(b, x...)...),
				ranking[0], ranking[0], ranking[1])
		}
	})
}

func TestNearestUnitVectorHasLargestDotProduct(t *testing.T) {
	unitVectorGenerator := rapid.Map(integerVectorGenerator.Filter(func(x []float64) bool { return floats.Norm(x, 1) > 0 }),
		codebook.NormalizeVector)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(unitVectorGenerator, 1, 8).Draw(t, "weights")
		x := unitVectorGenerator.Draw(t, "x")
		euclideanCodebook := codebook.NewCodebook(rows, codebook.Euclidean)
		dotProductCodebook := codebook.NewCodebook(rows, codebook.DotProduct)
		nettest.AssertNear(t, "d²", math.Pow(euclideanCodebook.ComputeDistance(euclideanCodebook.FindWinner(x), x), 2),
			2-2*floats.Dot(rows[dotProductCodebook.FindWinner(x)], x), 1e-12)
	})
}

func TestDisabledUnitsNeverWin(t *testing.T) {
	b := codebook.NewCodebook([][]float64{{0}, {1}, {5}}, codebook.Euclidean)
	clone := b.Clone()
	b.ToggleDisabled(1)
	assertIntsEqual(t, "without unit 1", listTwoBestUnits(b, 1), 0, 2)
	b.ToggleDisabled(0)
	assertIntsEqual(t, "with one unit left", listTwoBestUnits(b, 1), 2, -1)
	assertIntsEqual(t, "disabled", b.GetDisabledUnits(), 0, 1)
	b.ToggleDisabled(2)
	assertIntsEqual(t, "with none left", listTwoBestUnits(b, 1), -1, -1)
	b.ToggleDisabled(1)
	assertIntsEqual(t, "with unit 1 back", listTwoBestUnits(b, 9), 1, -1)
	assertIntsEqual(t, "in the clone", listTwoBestUnits(clone, 1), 1, 0)
}

func TestWeightAccessorsCopy(t *testing.T) {
	rows := [][]float64{{1, 2}, {3, 4}, {5, 6}}
	b := codebook.NewCodebook(rows, codebook.Euclidean)
	rows[0][0], b.GetUnitWeights(1)[0], b.GetWeightRows()[2][0] = 9, 9, 9
	b.Clone().SetUnitWeights(0, []float64{9, 9})
	nettest.AssertRowsNear(t, "weights", b.GetWeightRows(), [][]float64{{1, 2}, {3, 4}, {5, 6}}, 0)
	nettest.AssertSliceNear(t, "the second component", b.GetComponent(1), []float64{2, 4, 6}, 0)
}

func TestUpdateMovesUnitsTowardInput(t *testing.T) {
	b := codebook.NewCodebook([][]float64{{0, 0}, {0, 0}, {4, 0}, {4, 4}}, codebook.Euclidean)
	b.UpdateUnit(0, []float64{4, 8}, -0.25)
	b.UpdateUnits(1, []float64{1, 0.5}, []float64{8, 4}, 0.5)
	nettest.AssertRowsNear(t, "weights", b.GetWeightRows(), [][]float64{{-1, -2}, {4, 2}, {5, 1}, {4, 4}}, 0)
}

func TestNormalizedUpdatePreservesUnitNorm(t *testing.T) {
	b := codebook.NewCodebook([][]float64{{1, 0}, {0, -1}, {2, 0}}, codebook.DotProduct)
	b.UpdateUnitsNormalized(0, []float64{1, 1, 0}, []float64{0, 1}, 0.5)
	nettest.AssertRowsNear(t, "weights after a normal, a zero-norm and an h = 0 update", b.GetWeightRows(),
		[][]float64{{math.Sqrt(0.5), math.Sqrt(0.5)}, {0, -1}, {2, 0}}, 1e-15)
	nettest.AssertSliceNear(t, "normalized", codebook.NormalizeVector([]float64{3, -4}), []float64{0.6, -0.8}, 1e-15)
	if actual := codebook.NormalizeVector([]float64{1e-13, 0}); actual != nil {
		t.Errorf("a vector below minNorm normalizes to %v, expected nil", actual)
	}
}

func TestAssignmentMatchesManualCalculation(t *testing.T) {
	b := codebook.NewCodebook([][]float64{{0}, {10}, {30}, {50}}, codebook.Euclidean)
	b.ToggleDisabled(3)
	samples, sampleClasses := [][]float64{{1}, {-3}, nil, {8}, {10}, {14}}, []int{1, 0, 0, 2, 2, 1}
	assignment := b.AssignSamples(samples)
	assertIntsEqual(t, "winners", assignment.WinnerIndices, 0, 0, -1, 1, 1, 1)
	assertIntsEqual(t, "FindWinners", b.FindWinners(samples), 0, 0, -1, 1, 1, 1)
	assertIntsEqual(t, "runners-up", assignment.RunnerUpIndices, 1, 1, -1, 0, 0, 0)
	assertIntsEqual(t, "hits", assignment.HitCounts, 2, 3, 0, 0)
	assertIntsEqual(t, "dead", b.FindDeadUnits(assignment), 2)
	assertIntsEqual(t, "nearest samples", b.FindNearestSamples(samples), 0, 4, 5, -1)
	labels := b.ComputeUnitLabels(assignment, samples, sampleClasses)
	assertIntsEqual(t, "labels by tie, majority, nearest sample and none", labels, 0, 2, 1, -1)
	nettest.AssertNear(t, "quantization error", assignment.ComputeQuantizationError(), (1+3+2+0+4)/5.0, 1e-15)
	nettest.AssertNear(t, "accuracy", assignment.ComputeAccuracy(labels, sampleClasses), 3/5.0, 1e-15)
	if qe := b.AssignSamples(nil).ComputeQuantizationError(); !math.IsNaN(qe) {
		t.Errorf("without samples the error is %g, expected it undefined", qe)
	}
}
