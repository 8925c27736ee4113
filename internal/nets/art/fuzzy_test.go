package art_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/art"
	"selforg/internal/nets/nettest"
)

func TestFuzzyMatchesReferenceImplementation(t *testing.T) {
	type reference struct {
		Tolerance, Vigilance, Alpha, Beta float64
		Inputs                            [][]float64
		Order                             []int
		Expected                          struct {
			Winners []int
			Weights [][]float64
		}
	}
	for _, name := range []string{"fuzzy-art", "fuzzy-art-slow"} {
		t.Run(name, func(t *testing.T) {
			fixture := nettest.LoadReference[reference](t, name)
			network := art.NewFuzzy(len(fixture.Inputs[0]), fixture.Alpha, fixture.Vigilance, 200)
			for step, row := range fixture.Order {
				if actual := network.TrainStep(fixture.Inputs[row], fixture.Beta, nil).Winner; actual != fixture.Expected.Winners[step] {
					t.Fatalf("step %d has winner %d, expected %d", step, actual, fixture.Expected.Winners[step])
				}
			}
			nettest.AssertSliceNear(t, "the weights", slices.Concat(network.Categories...),
				slices.Concat(fixture.Expected.Weights...), fixture.Tolerance)
		})
	}
}

func TestVigilanceLimitsBoxSize(t *testing.T) {
	network := art.NewFuzzy(2, 0.5, 0.75, 20)
	network.TrainStep([]float64{0.2, 0.6}, 1, nil)
	trace := network.TrainStep([]float64{0.5, 0.4}, 1, nil) // side lengths 0.3 and 0.2 sum to exactly the limit
	nettest.AssertSliceNear(t, "the choices", trace.Choices, []float64{1.5 / 2.5, 2 / 4.5}, 1e-15)
	lowerCorner, upperCorner := network.Categories[0].GetCorners()
	nettest.AssertRowsNear(t, "the corners", [][]float64{lowerCorner, upperCorner}, [][]float64{{0.2, 0.4}, {0.5, 0.6}}, 1e-15)

	trace = network.TrainStep([]float64{0.6, 0.5}, 0.1, nil)
	if !trace.IsNewCategory || trace.CountResets() != 1 {
		t.Fatalf("a point beyond the full box gives %+v", trace)
	}
	nettest.AssertNear(t, "its match", trace.Trials[0].Match, 0.7, 1e-15)
	nettest.AssertSliceNear(t, "the new category, even at a low learning rate", network.Categories[1], []float64{0.6, 0.5, 0.4, 0.5}, 1e-15)
}

func TestFreeUnitOutranksDistantBoxAtZeroVigilance(t *testing.T) {
	network := art.NewFuzzy(1, 0.001, 0, 20)
	if resetCount := assertEpochWinners(t, network, [][]float64{{0}, {0.9}, {0.3}}, 1, 2, 1); resetCount != 0 {
		t.Errorf("there are %d resets, expected 0", resetCount)
	}
}

func TestFuzzyPreservesInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dimension := rapid.IntRange(1, 4).Draw(t, "dim")
		points := rapid.SliceOfN(rapid.SliceOfN(rapid.Float64Range(-0.2, 1.2), dimension, dimension), 1, 25).Draw(t, "points")
		network := art.NewFuzzy(dimension, rapid.Float64Range(1e-6, 10).Draw(t, "alpha"), rapid.Float64Range(0, 1).Draw(t, "vigilance"),
			rapid.IntRange(1, 12).Draw(t, "capacity"))
		learningRate := rapid.SampledFrom([]float64{1, 0.5, 0.1}).Draw(t, "rate")
		for _, x := range slices.Repeat(points, 2) {
			previousNetwork := network.Clone()
			if recallTrace := network.RecallCategory(x); recallTrace.IsNewCategory || !reflect.DeepEqual(network.Clone(), previousNetwork) {
				t.Fatalf("recall changes the network")
			}
			trace := network.TrainStep(x, learningRate, nil)
			assertTrialsAreValid(t, trace, network.Vigilance)
			nettest.AssertInRange(t, "the categories", float64(len(network.Categories)), 1, float64(network.Capacity))
			for j, w := range network.Categories {
				if j != trace.Winner && !slices.Equal(w, previousNetwork.GetUnitWeights(j)) {
					t.Fatalf("box %d changes without winning", j)
				}
				sideLengthSum := 0.0
				for i := range w {
					nettest.AssertInRange(t, "a weight", w[i], 0, previousNetwork.GetUnitWeights(j)[i])
					sideLengthSum += 0.5 - w[i]
				}
				nettest.AssertInRange(t, "the sum of the sides", sideLengthSum, -1e-12, float64(dimension)*(1-network.Vigilance)+1e-8)
				nettest.AssertNear(t, "SumSideLengths", w.SumSideLengths(), sideLengthSum, 1e-12)
			}
		}
	})
}
