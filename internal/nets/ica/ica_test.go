package ica_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/ica"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func whitenRows(t nettest.ErrorReporter, rows [][]float64) (ica.Whitening, [][]float64) {
	whitening, err := ica.FitWhitening(rows, len(rows[0]))
	if err != nil {
		t.Errorf("FitWhitening: %v", err)
	}
	z := make([][]float64, len(rows))
	for i, x := range rows {
		z[i] = whitening.TransformSample(x)
	}
	return whitening, z
}

func TestFastICAAgreesWithScikitLearn(t *testing.T) {
	fixture := nettest.LoadReference[struct {
		Tolerance float64
		Inputs    [][]float64
		Expected  struct {
			Mean     []float64
			Unmixing [][]float64
		}
	}](t, "fastica")
	whitening, z := whitenRows(t, fixture.Inputs)
	w := ica.NewIdentityMatrix(3)
	for range 50 {
		w.TrainFastICAStep(z, nil)
	}
	nettest.AssertSliceNear(t, "the mean", whitening.Mean, fixture.Expected.Mean, fixture.Tolerance)
	for _, expected := range fixture.Expected.Unmixing {
		minDistance := math.Inf(1) // over all rows, with either sign
		for _, row := range w.MultiplyBy(whitening.V) {
			minDistance = min(minDistance, floats.Distance(row, expected, math.Inf(1)))
			floats.Scale(-1, row)
			minDistance = min(minDistance, floats.Distance(row, expected, math.Inf(1)))
		}
		nettest.AssertNear(t, "distance to the nearest row", minDistance, 0, fixture.Tolerance)
	}
}

// y = (1, 2) and φ(y) = (1, 8), so I − φ(y)yᵀ = [[0 −2] [−8 −15]], which times W is [[0 −2] [−8 −23]].
func TestNaturalGradientStepMatchesManualCalculation(t *testing.T) {
	w := ica.Matrix{{1, 1}, {0, 1}}
	var trace ica.StepTrace
	w.TrainNaturalGradientStep([]float64{-1, 2}, ica.NonlinearityCube, 0.01, &trace)
	nettest.AssertSliceNear(t, "y", trace.Y, []float64{1, 2}, 0)
	nettest.AssertRowsNear(t, "previous W", trace.PreviousWeights, [][]float64{{1, 1}, {0, 1}}, 0)
	nettest.AssertRowsNear(t, "W", w, [][]float64{{1, 0.98}, {-0.08, 0.77}}, 1e-12)
}

func TestFastICAPreservesIdentityCovariance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, n := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.IntRange(2, 5).Draw(t, "signals")
		rows := make([][]float64, 60)
		for i := range rows {
			for sum := 3.0; len(rows[i]) < n; rows[i] = append(rows[i], sum) {
				sum += random.ExpFloat64()
			}
		}
		_, z := whitenRows(t, rows)
		w := ica.NewRandomOrthogonalMatrix(n, random)
		for range 3 {
			gram, covariance := ica.NewZeroMatrix(n), ica.NewZeroMatrix(n)
			for i := range n * n {
				a, b := w[i/n], w[i%n]
				gram[i/n][i%n] = floats.Dot(a, b)
				for _, sample := range z {
					covariance[i/n][i%n] += floats.Dot(a, sample) * floats.Dot(b, sample) / 60
				}
			}
			nettest.AssertRowsNear(t, "WWᵀ", gram, ica.NewIdentityMatrix(n), 1e-12)
			nettest.AssertRowsNear(t, "the outputs' covariance", covariance, ica.NewIdentityMatrix(n), 1e-9)
			w.TrainFastICAStep(z, nil)
		}
	})
}

// cornerSamples are two independent ±1 sources, which have an identity covariance.
var cornerSamples = [][]float64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

// For one source at ±a, the update of its row is a tanh a − (1 − tanh² a).
func TestFastICAStepMatchesManualCalculation(t *testing.T) {
	w := ica.NewIdentityMatrix(2)
	var trace ica.StepTrace
	maxRowChange := w.TrainFastICAStep(cornerSamples, &trace)
	const diagonal = 0.761594155955765 - 0.419974341614026
	nettest.AssertRowsNear(t, "update", trace.FixedPointUpdate, [][]float64{{diagonal, 0}, {0, diagonal}}, 1e-12)
	nettest.AssertRowsNear(t, "W", w, ica.NewIdentityMatrix(2), 1e-12)
	nettest.AssertNear(t, "row change at a fixed point", maxRowChange, 0, 1e-12)
}

// With an amplitude of 0.1 the update is negative, so each row reverses.
func TestMaxRowChangeIgnoresSigns(t *testing.T) {
	w := ica.NewIdentityMatrix(2)
	maxRowChange := w.TrainFastICAStep([][]float64{{0.1, 0.1}, {0.1, -0.1}, {-0.1, 0.1}, {-0.1, -0.1}}, nil)
	nettest.AssertRowsNear(t, "W", w, [][]float64{{-1, 0}, {0, -1}}, 1e-12)
	nettest.AssertNear(t, "row change", maxRowChange, 0, 1e-12)
}

func TestMaxRowChangeIsVersineOfRotation(t *testing.T) {
	w := ica.Matrix{{0.8, 0.6}, {-0.6, 0.8}}
	maxRowChange := w.TrainFastICAStep(cornerSamples, nil)
	rotation := math.Atan(w[0][1]/w[0][0]) - math.Atan(0.6/0.8)
	nettest.AssertInRange(t, "rotation", math.Abs(rotation), 0.01, 1)
	nettest.AssertNear(t, "row change", maxRowChange, 1-math.Cos(rotation), 1e-12)
}

func TestEvaluationMatchesKnownRotation(t *testing.T) {
	identity := ica.NewIdentityMatrix(2)
	sources := ica.NewSources(cornerSamples, identity, ica.Whitening{Mean: []float64{0, 0}, V: identity})
	w := ica.Matrix{{1.2, -1.6}, {0.8, 0.6}}
	outputIndices, absCorrelations := sources.MatchOutputs(w)
	if !slices.Equal(outputIndices, []int{1, 0}) {
		t.Errorf("output indices are %v, expected [1 0]", outputIndices)
	}
	nettest.AssertSliceNear(t, "correlations", absCorrelations, []float64{0.8, 0.8}, 1e-12)
	nettest.AssertNear(t, "worst correlation", sources.ComputeWorstCorrelation(w), 0.8, 1e-12)
	// A ±1 source has an excess kurtosis of −2, and a mixture has −2 (0.8⁴ + 0.6⁴).
	nettest.AssertNear(t, "non-Gaussianity", w.ComputeNonGaussianity(cornerSamples), 1.0784, 1e-12)
}

func TestSingularMixingIsRejected(t *testing.T) {
	// The ratio of the two variances is amplitude².
	for amplitude, expected := range map[float64]error{0: ica.ErrSingular, 9e-6: ica.ErrSingular, 2e-5: nil} {
		rows := slices.Collect(slices.Chunk([]float64{1, 0, -1, 0, 0, amplitude, 0, -amplitude}, 2))
		if _, err := ica.FitWhitening(rows, 2); !errors.Is(err, expected) {
			t.Errorf("amplitude %g: error is %v, expected %v", amplitude, err, expected)
		}
	}
}
