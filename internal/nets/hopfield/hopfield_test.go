package hopfield

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestWeightsAndEnergyMatchManualCalculation(t *testing.T) {
	network := NewNetwork(4).StorePatterns([]float64{1, 1, -1, -1}).StorePatterns([]float64{1, -1, 1, -1})
	for j, row := range [][]float64{{0, 0, 0, -0.5}, {0, 0, -0.5, 0}, {0, -0.5, 0, 0}, {-0.5, 0, 0, 0}} {
		for k, expected := range row {
			nettest.AssertNear(t, "a weight", network.GetWeight(j, k), expected, 0)
		}
	}
	nettest.AssertNear(t, "the energy of a pattern", network.ComputeEnergy([]float64{1, 1, -1, -1}), -1, 0)
	nettest.AssertNear(t, "the energy of all on", network.ComputeEnergy([]float64{1, 1, 1, 1}), 1, 0)
}

func TestUnitWithZeroFieldKeepsItsState(t *testing.T) {
	// The two patterns cancel in every weight of the first unit.
	network := NewNetwork(3).StorePatterns([]float64{1, 1, 1}, []float64{-1, 1, 1})
	for _, probe := range [][]float64{{1, 1, 1}, {-1, 1, 1}} {
		var trace RecallTrace
		state := network.RecallState(probe, rand.New(rand.NewPCG(1, 1)), &trace)
		if !slices.Equal(state, probe) || trace.Flips != nil || trace.CountSweeps() != 1 {
			t.Errorf("probe %v converges to %v after the flips %v, expected no flips", probe, state, trace.Flips)
		}
	}
}

func TestRecallDecreasesEnergyUntilStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unitCount := rapid.IntRange(1, 30).Draw(t, "units")
		patternGenerator := rapid.SliceOfN(rapid.SampledFrom([]float64{-1, 1}), unitCount, unitCount)
		network := NewNetwork(unitCount).StorePatterns(rapid.SliceOfN(patternGenerator, 0, 12).Draw(t, "patterns")...)
		probe := patternGenerator.Draw(t, "probe")
		var trace RecallTrace
		state := network.RecallState(slices.Clone(probe), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), &trace)
		energies := trace.ComputeEnergies()
		for i, flip := range trace.Flips {
			previousEnergy := network.ComputeEnergy(probe)
			probe[flip.UnitIndex] *= -1
			nettest.AssertInRange(t, "the energy decrease", previousEnergy-network.ComputeEnergy(probe), 1e-9, math.Inf(1))
			nettest.AssertNear(t, "the energy decrease", previousEnergy-network.ComputeEnergy(probe), 2*math.Abs(flip.Field), 1e-9)
			nettest.AssertNear(t, "the traced energy", energies[i+1], network.ComputeEnergy(probe), 1e-9)
			nettest.AssertSliceNear(t, "the traced state", trace.ComputeStateAfter(i+1), probe, 0)
		}
		if !slices.Equal(probe, state) || !network.IsStable(state) {
			t.Errorf("the flips lead to %v, and recall ends in %v", probe, state)
		}
		floats.Scale(-1, state)
		if !network.IsStable(state) {
			t.Errorf("the inverse of a stable state is not stable")
		}
	})
}

func TestCorruptPatternFlipsRequestedCount(t *testing.T) {
	pattern := slices.Repeat([]float64{1}, 20)
	for flipCount, expected := range map[int]int{0: 0, 7: 7, 20: 20, 99: 20} {
		probe := CorruptPattern(pattern, flipCount, rand.New(rand.NewPCG(1, 1)))
		actual := floats.Count(func(s float64) bool { return s < 0 }, probe)
		if actual != expected || ComputeHammingDistance(probe, pattern) != expected {
			t.Errorf("flipCount %d inverts %d units, expected %d", flipCount, actual, expected)
		}
	}
}

func TestEvaluationScoresStableAndUnstablePatterns(t *testing.T) {
	// With one stored pattern, a probe converges to it if fewer than half of the units are flipped, and to its inverse if more are.
	storedPattern := []float64{1, 1, 1, 1, -1, -1, -1, -1}
	unstablePattern := []float64{-1, 1, 1, 1, -1, -1, -1, -1}
	network := NewNetwork(8).StorePatterns(storedPattern)
	for flipCount, expectedRate := range map[int]float64{2: 1, 6: 0} {
		evaluation := network.EvaluateRecall([][]float64{storedPattern, unstablePattern}, flipCount, 9, rand.New(rand.NewPCG(1, 1)))
		nettest.AssertSliceNear(t, "PatternRecallRates", evaluation.PatternRecallRates, []float64{expectedRate, 0}, 0)
		nettest.AssertNear(t, "RecallRate", evaluation.RecallRate, expectedRate/2, 0)
		nettest.AssertNear(t, "StableFraction", evaluation.StableFraction, 0.5, 0)
		nettest.AssertNear(t, "MinEnergy", evaluation.MinEnergy, -3.5, 0) // −(N − 1) / 2
		nettest.AssertNear(t, "the example's flip count", float64(len(evaluation.Example.Flips)), 2, 0)
	}
	if evaluation := network.EvaluateRecall(nil, 2, 9, nil); !math.IsNaN(evaluation.RecallRate) {
		t.Errorf("RecallRate without patterns is %g, expected NaN", evaluation.RecallRate)
	}
}

func TestFindNearestPatternPrefersLowestIndex(t *testing.T) {
	state := []float64{1, 1, 1}
	if actual := FindNearestPattern([][]float64{{-1, -1, 1}, {1, -1, 1}, {1, 1, -1}}, state); actual != 1 {
		t.Errorf("the nearest index is %d, expected 1", actual)
	}
	if actual := FindNearestPattern(nil, state); actual != -1 {
		t.Errorf("the nearest index without patterns is %d, expected -1", actual)
	}
}
