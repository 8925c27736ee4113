package oja_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/oja"
	"selforg/internal/nets/pca"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

// testSamples have variance 4 along (1, 1) and 1 along (1, −1).
var testSamples = [][]float64{{2, 2}, {-2, -2}, {1, -1}, {-1, 1}}

func TestStepMatchesManualCalculation(t *testing.T) {
	x, initialNetwork := []float64{2, 1}, oja.Network{{1, 0}, {0.5, 0.5}}
	hebbianWeights := [][]float64{{1.4, 0.2}, {0.8, 0.65}}

	hebbNetwork := initialNetwork.Clone()
	hebbNetwork.TrainStep(x, oja.RuleHebb, 0.1, nil)
	nettest.AssertRowsNear(t, "weights after RuleHebb", hebbNetwork, hebbianWeights, 1e-15)

	// The residual of the second output uses the weights of the first from before the update.
	network := initialNetwork.Clone()
	var trace oja.StepTrace
	network.TrainStep(x, oja.RuleOja, 0.1, &trace)
	nettest.AssertRowsNear(t, "weights after RuleOja", network, [][]float64{{1, 0.2}, {0.3875, 0.5375}}, 1e-15)
	nettest.AssertSliceNear(t, "outputs", trace.Y, []float64{2, 1.5}, 0)
	nettest.AssertRowsNear(t, "residuals", trace.Residuals, [][]float64{{0, 1}, {-0.75, 0.25}}, 1e-15)
	nettest.AssertRowsNear(t, "Hebbian weights", trace.ComputeHebbianWeights(), hebbianWeights, 1e-15)
	nettest.AssertRowsNear(t, "previous weights", trace.PreviousWeights, initialNetwork, 0)
	nettest.AssertSliceNear(t, "input", trace.X, []float64{2, 1}, 0)
}

func TestRulesSatisfyInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dim := rapid.IntRange(1, 5).Draw(t, "inputs")
		vectorGenerator := rapid.SliceOfN(rapid.Float64Range(-2, 2), dim, dim)
		initialNetwork, x := oja.Network(rapid.SliceOfN(vectorGenerator, 1, dim).Draw(t, "weights")), vectorGenerator.Draw(t, "x")
		learningRate := rapid.Float64Range(0, 1).Draw(t, "rate")
		trainClone := func(network oja.Network, x []float64) oja.Network {
			network = network.Clone()
			network.TrainStep(x, oja.RuleOja, learningRate, nil)
			return network
		}
		trainedNetwork := trainClone(initialNetwork, x)
		nettest.AssertSliceNear(t, "the first output, alone", trainClone(initialNetwork[:1], x)[0], trainedNetwork[0], 0)
		nettest.AssertRowsNear(t, "learning from −x", trainClone(initialNetwork, floats.ScaleTo(make([]float64, dim), -1, x)),
			trainedNetwork, 0)
		nettest.AssertSliceNear(t, "zero weights", trainClone(oja.Network{make([]float64, dim)}, x)[0], make([]float64, dim), 0)

		hebbNetwork := initialNetwork.Clone()
		hebbNetwork.TrainStep(x, oja.RuleHebb, learningRate, nil)
		nettest.AssertInRange(t, "length under Hebb", hebbNetwork.ComputeWeightNorm(0),
			initialNetwork.ComputeWeightNorm(0)-1e-12, math.Inf(1))
	})
}

func TestWeightsConvergeToOrderedComponents(t *testing.T) {
	network, sqrtHalf := oja.Network{{0.1, -0.05}, {0.08, 0.02}}, math.Sqrt(0.5)
	for step := range 40_000 {
		x := testSamples[step%4]
		network.TrainStep(x, oja.RuleOja, 0.001, nil)
	}
	for _, w := range network {
		floats.Scale(math.Copysign(1, w[0]), w) // the sign of a component is arbitrary
	}
	nettest.AssertRowsNear(t, "weights", network, [][]float64{{sqrtHalf, sqrtHalf}, {sqrtHalf, -sqrtHalf}}, 1e-6)
	nettest.AssertNear(t, "first variance", network.ComputeOutputVariance(0, testSamples), 4, 1e-5)
	nettest.AssertNear(t, "second variance", network.ComputeOutputVariance(1, testSamples), 1, 1e-5)
	nettest.AssertNear(t, "error with one output", network[:1].ComputeReconstructionError(testSamples), 1, 1e-5)
	nettest.AssertNear(t, "error with both", network.ComputeReconstructionError(testSamples), 0, 1e-5)
}

func TestAngleIsMeasuredToEigenspace(t *testing.T) {
	components := pca.ComputeComponents(testSamples, 2, 2)
	for _, testCase := range []struct{ x, y, expected float64 }{{3, 0, 45}, {-1, -1, 0}, {1, -1, 90}, {1, math.Sqrt(3), 15}} {
		nettest.AssertNear(t, "angle", oja.Network{{testCase.x, testCase.y}}.ComputeAngle(0, components), testCase.expected, 1e-9)
	}
	if !math.IsNaN(oja.Network{{0, 0}}.ComputeAngle(0, components)) ||
		!math.IsNaN(oja.Network{{1, 0}}.ComputeAngle(0, pca.ComputeComponents(nil, 2, 2))) {
		t.Error("the angle is not NaN for zero weights or a missing component")
	}
	degenerateComponents := pca.ComputeComponents([][]float64{{2, 0, 0}, {-2, 0, 0}, {0, 2, 0}, {0, -2, 0}, {0, 0, 1}, {0, 0, -1}}, 3, 3)
	nettest.AssertNear(t, "angle to a plane of equal variances", oja.Network{{3, 4, 5}}.ComputeAngle(0, degenerateComponents), 45, 1e-9)
}

func TestEquivalentSamplesPreserveMetrics(t *testing.T) {
	rows := slices.Concat(testSamples, [][]float64{{3, 0}, {-3, 0}})
	network, equivalentSamples := oja.Network{{0.3, -1.2}}, oja.ComputeEquivalentSamples(pca.ComputeComponents(rows, 2, 2))
	nettest.AssertNear(t, "variance", network.ComputeOutputVariance(0, equivalentSamples), (1.8*1.8+1.5*1.5+0.9*0.9)/3, 1e-12)
	nettest.AssertNear(t, "error", network.ComputeReconstructionError(equivalentSamples), network.ComputeReconstructionError(rows), 1e-12)
}

func TestRotatedVectorHasUnitNormAndGivenAngle(t *testing.T) {
	for name, rows := range map[string][][]float64{
		"a cloud": testSamples, "a line": {{1, 2, 3}, {-1, -2, -3}}, "an axis": {{1, 0}, {-1, 0}},
	} {
		components := pca.ComputeComponents(rows, len(rows[0]), 2)
		w := oja.NewRotatedVector(components, 60)
		nettest.AssertNear(t, name+": length", floats.Norm(w, 2), 1, 1e-12)
		nettest.AssertNear(t, name+": cosine", floats.Dot(w, components.Axes[0]), 0.5, 1e-12)
	}
}
