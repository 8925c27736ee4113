package boltzmann

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

var xorDistribution = Distribution{0.25, 0, 0, 0.25, 0, 0.25, 0.25, 0}

func TestTwoUnitsHaveIsingCorrelation(t *testing.T) {
	coupledMachine := Machine{2, Matrix{{0, 0.6, 0}, {0.6, 0, 0}, {0, 0, 0}}}
	nettest.AssertNear(t, "the correlation", coupledMachine.ComputeFreeDistribution(2).ComputeCorrelations()[0][1], math.Tanh(0.3), 1e-12)
	biasedMachine := Machine{1, Matrix{{0, -0.8}, {-0.8, 0}}}
	nettest.AssertNear(t, "the mean", biasedMachine.ComputeFreeDistribution(1).ComputeCorrelations()[0][1], math.Tanh(-0.8), 1e-12)
	nettest.AssertNear(t, "activation probability", ComputeActivationProbability(-0.8, 1), (1+math.Tanh(-0.8))/2, 1e-12)
}

func TestLearningRuleIsGradientOfKLDivergence(t *testing.T) {
	const temperature, h = 1.5, 1e-5
	m := NewMachine(3, 2, rand.New(rand.NewPCG(1, 1)))
	updatedMachine := m
	updatedMachine.TrainStep(xorDistribution, Parameters{LearningRate: 1, Temperature: temperature}, nil, nil)
	for j := range m.W {
		for k := range j {
			w := m.W[j][k]
			computeDivergence := func(v float64) float64 {
				m.W[j][k], m.W[k][j] = v, v
				return m.ComputeFreeDistribution(temperature).ComputeMarginal(3).ComputeKLDivergence(xorDistribution)
			}
			derivative := (computeDivergence(w+h) - computeDivergence(w-h)) / (2 * h)
			computeDivergence(w)
			nettest.AssertNear(t, "the change", updatedMachine.W[j][k]-w, -temperature*derivative, 1e-8)
		}
	}
}

func TestGibbsSamplingMatchesEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	m := NewMachine(3, 2, random)
	clamped, free := m.ComputeExactCorrelations(xorDistribution, 0.8)
	var trace StepTrace
	m.TrainStep(xorDistribution, Parameters{Temperature: 0.8, IsSampled: true, ChainCount: 20_000, SweepCount: 10}, random, &trace)
	nettest.AssertRowsNear(t, "free correlations", trace.FreeCorrelations, free, 0.03)
	nettest.AssertRowsNear(t, "clamped correlations", trace.ClampedCorrelations, clamped, 0.03)
}

func TestMaxDifferencePairUsesAbsoluteDifference(t *testing.T) {
	clamped := Matrix{{0, 0.5, 0}, {0.5, 0, -0.3}, {0, -0.3, 0}}
	free := Matrix{{0, 0, 0}, {0, 0, 0.4}, {0, 0.4, 0}}
	if j, k := FindMaxDifferencePair(clamped, free); j != 1 || k != 2 {
		t.Errorf("pair is (%d, %d), expected (1, 2)", j, k)
	}
}

func TestWeightsStaySymmetricAndCorrelationsBounded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m, temperature := NewMachine(3, rapid.IntRange(0, 3).Draw(t, "hidden"), random), rapid.Float64Range(1e-3, 10).Draw(t, "temperature")
		for step := range 6 {
			nettest.AssertNear(t, "the total", floats.Sum(m.ComputeFreeDistribution(temperature)), 1, 1e-12)
			nettest.AssertSliceNear(t, "the clamped units", m.ComputeClampedDistribution(xorDistribution, temperature).ComputeMarginal(3),
				xorDistribution, 1e-12)
			var trace StepTrace
			parameters := Parameters{LearningRate: 0.5, Temperature: temperature, IsSampled: step%2 == 1, ChainCount: 7, SweepCount: 2}
			m.TrainStep(xorDistribution, parameters, random, &trace)
			for j := range m.W {
				nettest.AssertNear(t, "the diagonal", m.W[j][j], 0, 0)
				for k := range m.W {
					nettest.AssertNear(t, "transposed weight", m.W[j][k], m.W[k][j], 0)
					nettest.AssertInRange(t, "a clamped correlation", trace.ClampedCorrelations[j][k], -1, 1)
					nettest.AssertInRange(t, "a free correlation", trace.FreeCorrelations[j][k], -1, 1)
				}
			}
		}
	})
}
