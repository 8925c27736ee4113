package art_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/art"
	"selforg/internal/nets/nettest"
)

func newUnitVector(degrees float64) []float64 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return []float64{cos, sin}
}

func TestART2LearnsDenoisedDirection(t *testing.T) {
	for theta, expected := range map[float64][]float64{0.1: {8, 6}, 0.7: {10, 0}} {
		for _, x := range [][]float64{{0.8, 0.6}, {4000, 3000}} {
			network := art.NewART2(2, theta, 0.98, 200, 30)
			network.TrainStep(x, 0.6, nil)
			nettest.AssertSliceNear(t, "t", network.Categories[0].TopDown, expected, 1e-3)
			nettest.AssertSliceNear(t, "b", network.Categories[0].BottomUp, expected, 1e-3)
		}
	}
}

// The expected values are calculated manually from s = (0.8, 0.6), u = (1, 0) and w = (10.8, 0.6).
func TestART2SweepAndIterationMatchManualCalculation(t *testing.T) {
	network := art.NewART2(2, 0.7, 0.9, 1, 30)
	f1 := network.PresentInput([]float64{0.8, 0.6})
	nettest.AssertRowsNear(t, "u, w, y, p, q and v", [][]float64{f1.U, f1.W, f1.Y, f1.P, f1.Q, f1.V},
		[][]float64{{1, 0}, {10.8, 0.6}, {0.99846, 0.05547}, {1, 0}, {1, 0}, {10.99846, 0}}, 1e-5)
	trace := network.TrainStep([]float64{0.8, 0.6}, 0.6, nil)
	nettest.AssertSliceNear(t, "the free unit's choice", trace.Choices, []float64{3.53553}, 1e-5)
	nettest.AssertSliceNear(t, "t", network.Categories[0].TopDown, []float64{0.54, 0}, 1e-12)
	nettest.AssertSliceNear(t, "b", network.Categories[0].BottomUp, []float64{3.88462, 3.34462}, 1e-5)
}

func TestVigilanceSplitsSixDirections(t *testing.T) {
	inputs := [][]float64{newUnitVector(10), newUnitVector(12), newUnitVector(45), newUnitVector(47), newUnitVector(80), newUnitVector(78)}
	for vigilance, expected := range map[float64][]int{0.95: {1, 1, 1, 1, 2, 2}, 0.98: {1, 1, 2, 2, 3, 3}} {
		network := art.NewART2(2, 0.1, vigilance, 200, 30)
		trainEpoch(network, inputs, 0.6)
		trainEpoch(network, inputs, 0.6)
		if actual, _ := trainEpoch(network, inputs, 0.6); !slices.Equal(actual, expected) {
			t.Errorf("vigilance %g gives %v, expected %v", vigilance, actual, expected)
		}
	}
}

func TestMatchEqualsVigilanceAtConeAngle(t *testing.T) {
	for vigilance, degrees := range map[float64]float64{0.7: 90, 0.9: 56.7, 0.95: 40.2, 0.98: 25.4, 0.99: 18.0} {
		network := art.NewART2(2, 0, vigilance, 200, 30)
		network.AddCategory(newUnitVector(0))
		nettest.AssertNear(t, "the cone", network.Categories[0].ComputeConeAngle(vigilance)*180/math.Pi, degrees, 0.05)
		if network.RecallCategory(newUnitVector(degrees-0.1)).Winner != 0 ||
			degrees < 90 && network.RecallCategory(newUnitVector(degrees+0.1)).Winner != art.NoWinner {
			t.Errorf("at vigilance %g recall does not end at %g°", vigilance, degrees)
		}
		nettest.AssertNear(t, "the match at a right angle", network.RecallCategory(newUnitVector(90)).Trials[0].Match, 0.746, 0.001)
	}
}

func TestART2IgnoresAnInputWithoutDirection(t *testing.T) {
	network := art.NewART2(2, 0.1, 0.98, 200, 30)
	for _, x := range [][]float64{{0, 0}, {1e-13, 0}, {-1, -2}} {
		if trace := network.TrainStep(x, 0.6, nil); !trace.IsZeroInput || len(network.Categories) > 0 {
			t.Errorf("%v gives %+v", x, trace)
		}
	}
}

func TestART2PreservesInvariants(t *testing.T) {
	minMatch := math.Hypot(1.1, 0.9) / (1 + 0.1*math.Hypot(1, 9)) // of a full template at a right angle to u
	rapid.Check(t, func(t *rapid.T) {
		dimension := rapid.IntRange(1, 6).Draw(t, "dim")
		inputs := rapid.SliceOfN(rapid.SliceOfN(rapid.Float64Range(-1, 50), dimension, dimension), 1, 20).Draw(t, "inputs")
		network := art.NewART2(dimension, rapid.Float64Range(0, 1).Draw(t, "theta")/math.Sqrt(float64(dimension)),
			rapid.Float64Range(0.7, 1).Draw(t, "vigilance"),
			rapid.SampledFrom([]int{1, 5, 200}).Draw(t, "iterations"), rapid.IntRange(1, 8).Draw(t, "capacity"))
		learningRate := rapid.Float64Range(0.01, 1).Draw(t, "rate")
		for _, x := range slices.Repeat(inputs, 2) {
			previousNetwork := network.Clone()
			if recallTrace := network.RecallCategory(x); recallTrace.IsNewCategory || !reflect.DeepEqual(network.Clone(), previousNetwork) {
				t.Fatalf("recall changes the network")
			}
			trace := network.TrainStep(x, learningRate, nil)
			assertTrialsAreValid(t, trace, network.Vigilance)
			for _, trial := range trace.Trials {
				nettest.AssertInRange(t, "R", trial.Match, minMatch-1e-12, 1)
			}
			if trace.IsNewCategory {
				nettest.AssertNear(t, "a free unit's R", trace.Trials[len(trace.Trials)-1].Match, 1, 1e-12)
			}
			nettest.AssertInRange(t, "the categories", float64(len(network.Categories)), 0, float64(network.Capacity))
			for j, category := range network.Categories {
				if j != trace.Winner && !reflect.DeepEqual(category, previousNetwork.GetUnitWeights(j)) {
					t.Fatalf("category %d changes without winning", j)
				}
				nettest.AssertInRange(t, "‖t‖", floats.Norm(category.TopDown, 2), 1e-3, 10+1e-9)
			}
		}
	})
}
