package backprop_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/backprop"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func trainClone(net *backprop.Network, x []float64, class int, rate, momentum float64) *backprop.Network {
	net = net.Clone()
	net.TrainStep(x, class, rate, momentum, nil)
	return net
}

func computeLoss(net *backprop.Network, x []float64, class int) (sum float64) {
	for k, o := range net.ComputeOutputs([][]float64{x})[0] {
		residual := o - map[bool]float64{true: 0.95, false: 0.05}[k == class]
		sum += residual * residual / 2
	}
	return sum
}

func TestUpdateMatchesFiniteDifferenceGradient(t *testing.T) {
	const epsilon = 1e-6
	rapid.Check(t, func(t *rapid.T) {
		net := backprop.NewNetwork(2, 4, 3, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		x := rapid.SliceOfN(rapid.Float64Range(-3, 3), 2, 2).Draw(t, "x")
		class := rapid.IntRange(0, 2).Draw(t, "class")
		trainedNetwork := trainClone(net, x, class, 1, 0)
		for _, layer := range [][2][]float64{
			{net.Hidden.Weights, trainedNetwork.Hidden.Weights}, {net.Output.Weights, trainedNetwork.Output.Weights},
		} {
			for i, w := range layer[0] {
				layer[0][i] = w + epsilon
				lossPlus := computeLoss(net, x, class)
				layer[0][i] = w - epsilon
				lossMinus := computeLoss(net, x, class)
				layer[0][i] = w
				nettest.AssertNear(t, "Δw", layer[1][i]-w, (lossMinus-lossPlus)/(2*epsilon), 1e-8)
			}
		}
	})
}

func TestMomentumAddsFractionOfPreviousChange(t *testing.T) {
	x, initialNetwork := []float64{1, -2}, backprop.NewNetwork(2, 2, 2, rand.New(rand.NewPCG(1, 2)))
	afterFirstStep := trainClone(initialNetwork, x, 0, 0.5, 0.25)
	afterSecondStep := trainClone(afterFirstStep, x, 1, 0, 0.25)
	for i, w := range afterFirstStep.Hidden.Weights {
		nettest.AssertNear(t, "the second change", afterSecondStep.Hidden.Weights[i]-w, (w-initialNetwork.Hidden.Weights[i])/4, 1e-15)
	}
}

// With zero weights every unit outputs 1/2, so δ = (target − 1/2) / 4 at an output and 0 at the hidden unit.
func TestTraceHoldsValuesBeforeUpdate(t *testing.T) {
	net := backprop.NewNetwork(1, 1, 2, rand.New(rand.NewPCG(1, 2)))
	clear(net.Hidden.Weights)
	clear(net.Output.Weights)
	var trace backprop.StepTrace
	net.TrainStep([]float64{3}, 0, 2, 0, &trace)
	nettest.AssertSliceNear(t, "outputs", trace.Network.Output.Outputs, []float64{0.5, 0.5}, 0)
	nettest.AssertSliceNear(t, "output deltas", trace.Network.Output.Deltas, []float64{0.1125, -0.1125}, 1e-15)
	nettest.AssertSliceNear(t, "previous weights", trace.Network.Output.Weights, []float64{0, 0, 0, 0}, 0)
	nettest.AssertSliceNear(t, "updated weights", net.Output.Weights, []float64{0.1125, 0.225, -0.1125, -0.225}, 1e-15)
}
