package marquardt_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/marquardt"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func generateNetwork(t *rapid.T) (marquardt.Network, *rand.Rand) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	return marquardt.NewRandomNetwork(rapid.IntRange(1, 6).Draw(t, "units"), random), random
}

func TestInitialInflectionPointsAreInInputRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, _ := generateNetwork(t)
		for j := range net.CountUnits() {
			w, b, v := net.GetUnitWeights(j)
			nettest.AssertNear(t, "|w| per unit", math.Abs(w)/float64(net.CountUnits()), 0.7, 1e-12)
			nettest.AssertInRange(t, "the inflection point", -b/w, -1, 1)
			nettest.AssertInRange(t, "v", v, -0.5, 0.5)
		}
	})
}

func TestJacobianMatchesFiniteDifferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const h = 1e-6
		net, _ := generateNetwork(t)
		x, jacobianRow := rapid.Float64Range(-1, 1).Draw(t, "x"), make([]float64, len(net))
		net.ComputeJacobianRow(jacobianRow, x)
		for k := range net {
			networkPlus, networkMinus := slices.Clone(net), slices.Clone(net)
			networkPlus[k], networkMinus[k] = net[k]+h, net[k]-h
			nettest.AssertNear(t, "the slope", jacobianRow[k], (networkPlus.ComputeOutput(x)-networkMinus.ComputeOutput(x))/(2*h), 1e-7)
		}
	})
}

// With no hidden unit J is a column of ones, so two samples give (2 + μ)δ = 1 + 5.
func TestIterationMatchesAnalyticSolution(t *testing.T) {
	trainer := marquardt.Trainer{Network: marquardt.Network{0}, Damping: 1}
	var trace marquardt.StepTrace
	if !trainer.TrainStep([][]float64{{0, 1}, {1, 5}}, &trace) || len(trace.Trials) != 1 || trainer.SolveCount != 1 {
		t.Fatalf("trials = %v and SolveCount = %d, expected one accepted trial", trace.Trials, trainer.SolveCount)
	}
	actual := []float64{trainer.Network[0], trace.PreviousMSE, trace.Trials[0].MSE, trainer.Damping}
	nettest.AssertSliceNear(t, "c, previous MSE, MSE and next μ", actual, []float64{2, 13, 5, 0.1}, 1e-12)
}

func TestOnlyLowerMSEIsAccepted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, random := generateNetwork(t)
		trainer := marquardt.Trainer{Network: net, Damping: 0.001}
		samples := make([][]float64, rapid.IntRange(1, 20).Draw(t, "samples"))
		for i := range samples {
			samples[i] = []float64{2*random.Float64() - 1, 2*random.Float64() - 1}
		}
		for range 15 {
			var trace marquardt.StepTrace
			previous := trainer
			isAccepted := trainer.TrainStep(samples, &trace)
			for i, trial := range trace.Trials {
				nettest.AssertNear(t, "μ / initial μ", trial.Damping/previous.Damping/math.Pow10(i), 1, 1e-12)
				isLower := trial.Network != nil && trial.Network.ComputeMSE(samples) < previous.Network.ComputeMSE(samples)
				if isLower != (isAccepted && i == len(trace.Trials)-1) {
					t.Fatalf("trial %d of %d: isLower = %t, isAccepted = %t", i+1, len(trace.Trials), isLower, isAccepted)
				}
			}
			if !isAccepted {
				return
			}
			nettest.AssertInRange(t, "μ", trainer.Damping, 1e-12, 1e10)
		}
	})
}

func TestTrainingRecoversGeneratingWeights(t *testing.T) {
	var samples [][]float64
	for x := -1.0; x <= 1; x += 0.125 {
		samples = append(samples, []float64{x, 0.2 + 0.6*math.Tanh(3*x-1)})
	}
	trainer := marquardt.Trainer{Network: marquardt.Network{1, 0, 0.3, 0}, Damping: 0.001}
	for range 100 {
		trainer.TrainStep(samples, nil)
	}
	nettest.AssertSliceNear(t, "weights", trainer.Network, []float64{3, -1, 0.6, 0.2}, 1e-8)
}

// Two identical units with large output weights make JᵀJ + μI numerically singular at MinDamping.
func TestSingularSystemIsRejectedTrial(t *testing.T) {
	trainer := marquardt.Trainer{Network: marquardt.Network{1, 0, 1e4, 1, 0, -1e4, 0}, Damping: marquardt.MinDamping}
	var trace marquardt.StepTrace
	trainer.TrainStep([][]float64{{0.5, 1}}, &trace)
	if trace.Trials[0].Network != nil || len(trace.Trials) < 2 {
		t.Errorf("trials = %v, expected a singular trial and then others", trace.Trials)
	}
}
