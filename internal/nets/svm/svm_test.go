package svm_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/svm"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

type referenceCase struct {
	Tolerance, C, Gamma float64
	Inputs, Queries     [][]float64
	Labels              []float64
	Expected            struct {
		Alpha          []float64
		Bias           float64
		DecisionValues []float64 `json:"decision_values"`
	}
}

func trainUntilConverged(m *svm.Machine, tolerance float64) *svm.Machine {
	for pair := m.SelectPair(); pair.ComputeViolation() >= tolerance; pair = m.SelectPair() {
		m.OptimizePair(pair)
	}
	return m
}

func TestSolutionMatchesScikitLearn(t *testing.T) {
	fixture := nettest.LoadReference[referenceCase](t, "svm-rbf")
	sigma := math.Sqrt(1 / (2 * fixture.Gamma))
	initialMachine := trainUntilConverged(svm.NewMachine(fixture.Inputs, fixture.Labels, 2, 0.1), svm.Tolerance)
	for name, m := range map[string]*svm.Machine{
		"from 0":     svm.NewMachine(fixture.Inputs, fixture.Labels, sigma, fixture.C),
		"warm start": initialMachine.WithHyperparameters(sigma, fixture.C),
	} {
		net := trainUntilConverged(m, svm.Tolerance).BuildNetwork()
		nettest.AssertNear(t, name+": b", net.GetBias(), fixture.Expected.Bias, fixture.Tolerance)
		for i, x := range fixture.Queries {
			nettest.AssertNear(t, name+": F", net.ComputeOutput(x), fixture.Expected.DecisionValues[i], fixture.Tolerance)
		}
		// F is insensitive to the split of α between nearby samples, so α converges later. scikit-learn ran with tolerance 1e-12.
		nettest.AssertSliceNear(t, name+": α", trainUntilConverged(m, 1e-10).Alpha, fixture.Expected.Alpha, fixture.Tolerance)
	}
}

func TestStepsAreFeasibleAndObjectiveIsMonotonic(t *testing.T) {
	const sampleCount = 12
	pointGenerator := rapid.SliceOfN(rapid.Float64Range(-2, 2), 2, 2)
	rapid.Check(t, func(t *rapid.T) {
		y := rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 1}), sampleCount, sampleCount).Draw(t, "y")
		m := svm.NewMachine(rapid.SliceOfN(pointGenerator, sampleCount, sampleCount).Draw(t, "x"), y,
			rapid.Float64Range(0.1, 3).Draw(t, "σ"), rapid.Float64Range(0.01, 10).Draw(t, "C"))
		for step := 0; step < 100 && m.SelectPair().ComputeViolation() >= svm.Tolerance; step++ {
			previousObjective := m.ComputeObjective()
			m.OptimizePair(m.SelectPair())
			nettest.AssertNear(t, "Σαy", floats.Dot(m.Alpha, y), 0, 1e-9)
			nettest.AssertInRange(t, "minimum α", floats.Min(m.Alpha), 0, m.C)
			nettest.AssertInRange(t, "maximum α", floats.Max(m.Alpha), 0, m.C)
			nettest.AssertInRange(t, "the objective", m.ComputeObjective(), previousObjective-1e-9, math.Inf(1))
		}
	})
}

func TestTwoSamplesMatchAnalyticSolution(t *testing.T) {
	// With K = 1/2 between them the objective is 2α − α²/2, which is largest at α = 2 unless C is less.
	samples := [][]float64{{0}, {math.Sqrt(2 * math.Ln2)}}
	for c, expected := range map[float64][2]float64{10: {2, 2}, 1: {1, 1.5}} {
		m := trainUntilConverged(svm.NewMachine(samples, []float64{1, -1}, 1, c), svm.Tolerance)
		nettest.AssertSliceNear(t, "α, objective and b", []float64{m.Alpha[0], m.Alpha[1], m.ComputeObjective(), m.ComputeBias()},
			[]float64{expected[0], expected[0], expected[1], 0}, 1e-12)
	}
}

// With K = 1/2 and residuals ±1, the unclipped step is 2 / (2 − 2K) = 2, which C = 1 clips to 1.
func TestTraceRecordsClippedStep(t *testing.T) {
	classifier := svm.NewClassifier([][]float64{{0}, {math.Sqrt(2 * math.Ln2)}}, []int{0, 1}, 2, 1, 1)
	var trace svm.StepTrace
	if classifier.TrainStep(&trace) || !classifier.TrainStep(nil) {
		t.Fatal("expected convergence after exactly one step")
	}
	actual := []float64{trace.ComputeViolation(), trace.Kernel, trace.UnclippedStep, trace.ClippedStep}
	nettest.AssertSliceNear(t, "violation, K and steps", actual, []float64{2, 0.5, 2, 1}, 1e-12)
	nettest.AssertRowsNear(t, "α", [][]float64{trace.PreviousAlphas[:], trace.Alphas[:]}, [][]float64{{0, 0}, {1, 1}}, 0)
}

// For three distant samples K = I, so each machine has α = 4/3 for its own sample, 2/3 for the others, and objective 4/3.
func TestOneVsRestMatchesAnalyticSolution(t *testing.T) {
	classifier := svm.NewClassifier([][]float64{{0}, {100}, {200}}, []int{0, 1, 2}, 3, 1, 10)
	initialClassifier := classifier.Clone()
	for range 200 {
		classifier.TrainStep(nil)
	}
	nettest.AssertSliceNear(t, "α of machine 1", classifier[1].Alpha, []float64{2.0 / 3, 4.0 / 3, 2.0 / 3}, 1e-3)
	nettest.AssertNear(t, "objective", classifier.ComputeObjective(), 4, 1e-6)
	nettest.AssertNear(t, "support vector count", float64(len(classifier.ListSupportVectors())), 3, 0)
	nettest.AssertNear(t, "objective of the clone", initialClassifier.ComputeObjective(), 0, 0)
}
