package delta_test

import (
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/delta"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

// y = 1 + 2·3 − 1 = 6 and e = 4, so Δw = 0.1 · 4 · (1, 3, 1).
func TestStepMatchesManualCalculation(t *testing.T) {
	w := delta.Unit{1, 2, -1}
	var trace delta.StepTrace
	w.TrainStep(delta.Sample{3, 1, 10}, 0.1, &trace)
	nettest.AssertSliceNear(t, "output, error and rate", []float64{trace.Output, trace.Error, trace.LearningRate}, []float64{6, 4, 0.1}, 0)
	nettest.AssertSliceNear(t, "previous weights", trace.PreviousWeights, []float64{1, 2, -1}, 0)
	nettest.AssertSliceNear(t, "weights", w, []float64{1.4, 3.2, -0.6}, 1e-12)
}

func TestUpdateScalesSampleError(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		columnCount := rapid.IntRange(2, 6).Draw(t, "length")
		vectorGenerator := rapid.SliceOfN(rapid.Float64Range(-3, 3), columnCount, columnCount)
		w := delta.Unit(vectorGenerator.Draw(t, "w"))
		s := delta.Sample(vectorGenerator.Draw(t, "sample"))
		learningRate := rapid.Float64Range(0, 2).Draw(t, "rate")
		previousError := w.ComputeError(s)
		w.TrainStep(s, learningRate, nil)
		nettest.AssertNear(t, "the error", w.ComputeError(s), previousError*(1-learningRate*s.ComputeSquaredNorm()), 1e-9)
	})
}

func TestLeastSquaresFitMatchesReference(t *testing.T) {
	// Anscombe's first set, whose regression line is y = 3.0001 + 0.5001x.
	anscombe := [][]float64{
		{10, 8.04}, {8, 6.95}, {13, 7.58}, {9, 8.81}, {11, 8.33}, {14, 9.96}, {6, 7.24}, {4, 4.26}, {12, 10.84}, {7, 4.82}, {5, 5.68},
	}
	nettest.AssertSliceNear(t, "the line", delta.FitLeastSquares(anscombe, 2), []float64{3.0001, 0.5001}, 5e-5)
	nettest.AssertSliceNear(t, "a plane", delta.FitLeastSquares([][]float64{{0, 0, 1}, {1, 0, 3}, {1, 1, 0}}, 3),
		[]float64{1, 2, -3}, 1e-12)
	nettest.AssertSliceNear(t, "identical inputs", delta.FitLeastSquares([][]float64{{0, 0, 1}, {1, 1, 5}}, 3), []float64{1, 2, 2}, 1e-12)
	nettest.AssertSliceNear(t, "no samples", delta.FitLeastSquares(nil, 2), []float64{0, 0}, 0)
}

func TestMaxSquaredNormIncludesBiasAndExcludesTarget(t *testing.T) {
	nettest.AssertNear(t, "two samples", delta.ComputeMaxSquaredNorm([][]float64{{1, 2, 100}, {3, -4, 0}}), 26, 0)
	nettest.AssertNear(t, "no samples", delta.ComputeMaxSquaredNorm(nil), 1, 0)
}
