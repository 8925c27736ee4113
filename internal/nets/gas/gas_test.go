package gas

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func newCodebook1D(positions ...float64) *codebook.Codebook {
	return codebook.NewCodebook(slices.Collect(slices.Chunk(positions, 1)), codebook.Euclidean)
}

func assertSlicesEqual[T comparable](t *testing.T, description string, actual, expected []T) {
	t.Helper()
	if !slices.Equal(actual, expected) {
		t.Errorf("%s: %v, expected %v", description, actual, expected)
	}
}

func TestUpdateDecaysWithRank(t *testing.T) {
	network := NewNetwork(newCodebook1D(4, -1, 1, 0.5))
	network.Codebook.ToggleDisabled(3)
	var trace StepTrace
	network.TrainNeuralGasStep([]float64{0}, NeuralGasParameters{Rate: 0.5, Lambda: 1, LearnsEdges: true}, &trace)
	assertSlicesEqual(t, "ranking", trace.Ranking, []int{1, 2, 0})
	assertSlicesEqual(t, "costs", trace.Costs, []float64{16, 1, 1, math.Inf(1)})
	assertSlicesEqual(t, "edges", network.Graph, Graph{{A: 1, B: 2}})
	// Half of 1/e is 0.183940, and half of 1/e² is 0.067668.
	nettest.AssertSliceNear(t, "weights", network.Codebook.GetComponent(0), []float64{3.729329, -0.5, 0.816060, 0.5}, 1e-6)
}

func TestZeroRangeUpdatesOnlyWinner(t *testing.T) {
	network := NewNetwork(newCodebook1D(4, 2, 3))
	network.TrainNeuralGasStep([]float64{0}, NeuralGasParameters{Rate: 0.25}, nil)
	assertSlicesEqual(t, "weights", network.Codebook.GetComponent(0), []float64{4, 1.5, 3})
}

func TestHebbianStepConnectsTwoNearestUnits(t *testing.T) {
	network := NewNetwork(newCodebook1D(4, 9, 3))
	network.TrainHebbianStep([]float64{0}, nil)
	assertSlicesEqual(t, "edges", network.Graph, Graph{{A: 0, B: 2}})
	assertSlicesEqual(t, "weights", network.Codebook.GetComponent(0), []float64{4, 9, 3})
}

func TestRankingIsPrefixOfStableSort(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var positions []float64
		var expected []int
		for j, position := range rapid.SliceOfN(rapid.IntRange(0, 20), 2, 60).Draw(t, "positions") {
			positions, expected = append(positions, float64(position)), append(expected, j)
		}
		slices.SortStableFunc(expected, func(a, b int) int { return cmp.Compare(positions[a], positions[b]) })
		lambda := rapid.Float64Range(0, 2).Draw(t, "range")
		actual := RankUnits(newCodebook1D(positions...), []float64{0}, lambda)
		if len(actual) < 2 || !slices.Equal(actual, expected[:len(actual)]) ||
			len(actual) < len(expected) && ComputeRankStrength(len(actual), lambda) > 1e-17 {
			t.Fatalf("the ranking is %v, expected the prefix with nonzero updates of %v", actual, expected)
		}
	})
}

// newChainNetwork returns 1-D units at positions, each connected to the next.
func newChainNetwork(positions ...float64) Network {
	network := NewNetwork(newCodebook1D(positions...))
	for j := 1; j < len(positions); j++ {
		network.Graph.RenewEdge(j, j-1)
	}
	return network
}

func TestGrowingGasStepMatchesManualCalculation(t *testing.T) {
	trainStep := func(maxAge float64) (Network, StepTrace) {
		network := newChainNetwork(0, 10, 20, 30)
		network.Graph[0].Age, network.Graph[1].Age = 4, 7
		p := GrowingGasParameters{Rate: 0.5, NeighborRate: 0.25, MaxAge: maxAge, InsertionInterval: 100, ErrorDecay: 0.5}
		var trace StepTrace
		network.TrainGrowingGasStep([]float64{12}, 1, p, &trace)
		return network, trace
	}
	network, trace := trainStep(5)
	assertSlicesEqual(t, "edges", network.Graph, Graph{{A: 0, B: 1, Age: 5}, {A: 1, B: 2}, {A: 2, B: 3}})
	assertSlicesEqual(t, "weights", network.Codebook.GetComponent(0), []float64{3, 11, 18, 30})
	assertSlicesEqual(t, "errors", network.Errors, []float64{0, 2, 0, 0})
	assertSlicesEqual(t, "utilities", network.Utilities, []float64{0, 30, 0, 0})
	assertSlicesEqual(t, "updated neighbors", trace.Neighbors, []int{0, 2})
	assertSlicesEqual(t, "initial weights", trace.InitialNetwork.Codebook.GetComponent(0), []float64{0, 10, 20, 30})
	assertSlicesEqual(t, "errors before decay", trace.AdaptedNetwork.Errors, []float64{0, 4, 0, 0})
	assertSlicesEqual(t, "units removed at maxAge 5", trace.Change.RemovedUnits, nil)

	network, trace = trainStep(4)
	assertSlicesEqual(t, "units removed at maxAge 4", trace.Change.RemovedUnits, []int{0})
	nettest.AssertRowsNear(t, "removed weights", trace.Change.RemovedWeights, [][]float64{{3}}, 0)
	assertSlicesEqual(t, "remaining edges", network.Graph, Graph{{A: 0, B: 1}, {A: 1, B: 2}})
	assertSlicesEqual(t, "remaining errors", network.Errors, []float64{2, 0, 0})
}

func TestInsertionSplitsEdgeWithLargestErrors(t *testing.T) {
	network := newChainNetwork(0, 10, 20, 30)
	network.Errors, network.Utilities = []float64{2, 8, 4, 6}, []float64{1, 2, 6, 9}
	network.insertUnit(nil)
	assertSlicesEqual(t, "weights", network.Codebook.GetComponent(0), []float64{0, 10, 20, 30, 15})
	assertSlicesEqual(t, "errors", network.Errors, []float64{2, 4, 2, 6, 3})
	assertSlicesEqual(t, "utilities", network.Utilities, []float64{1, 2, 6, 9, 4})
	assertSlicesEqual(t, "edges", network.Graph, Graph{{A: 0, B: 1}, {A: 2, B: 3}, {A: 1, B: 4}, {A: 2, B: 4}})
}

func TestUtilityRemovalDeletesIsolatedUnitsButKeepsTwo(t *testing.T) {
	network := newChainNetwork(0, 10, 20, 30)
	network.Errors, network.Utilities = []float64{0, 0, 6, 0}, []float64{5, 2, 5, 5}
	assertSlicesEqual(t, "removed at the ratio", network.removeLeastUsefulUnit(3), nil)
	change := UnitChange{RemovedUnits: network.removeLeastUsefulUnit(2.9)}
	assertSlicesEqual(t, "weights", network.Codebook.GetComponent(0), []float64{20, 30})
	assertSlicesEqual(t, "remapped indices", []int{change.RemapIndex(0), change.RemapIndex(1), change.RemapIndex(2), change.RemapIndex(3)},
		[]int{-1, -1, 0, 1})

	star := newChainNetwork(0, 10, 20)
	star.Errors, star.Utilities = []float64{9, 0, 0}, []float64{1, 0, 1}
	star.removeLeastUsefulUnit(3)
	assertSlicesEqual(t, "remaining weights of a star graph", star.Codebook.GetComponent(0), []float64{0, 20})
}

func TestComponentCountIncludesIsolatedUnits(t *testing.T) {
	graph := Graph{{A: 0, B: 3}, {A: 1, B: 2}, {A: 3, B: 5}, {A: 0, B: 5}}
	nettest.AssertNear(t, "components of a triangle, an edge and an isolated unit", float64(graph.CountComponents(6)), 3, 0)
}

func TestGrowingGasRemainsSimpleGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		network, maxAge := NewNetwork(newCodebook1D(0, 1)), float64(rapid.IntRange(0, 3).Draw(t, "age limit"))
		p := GrowingGasParameters{Rate: 0.5, NeighborRate: 0.1, MaxAge: maxAge, InsertionInterval: 1, MaxUnitCount: 100, UtilityRatio: 1}
		for step, v := range rapid.SliceOfN(rapid.Float64Range(-5, 5), 20, 80).Draw(t, "inputs") {
			p.UsesUtility = step%5 == 0
			network.TrainGrowingGasStep([]float64{v}, step+1, p, nil)
			unitCount := network.Codebook.GetUnitCount()
			if unitCount < 2 || len(network.Errors) != unitCount || len(network.Utilities) != unitCount {
				t.Fatalf("%d units have %d errors and %d utilities", unitCount, len(network.Errors), len(network.Utilities))
			}
			for i, e := range network.Graph {
				if e.A < 0 || e.A >= e.B || e.B >= unitCount || network.Graph.FindEdge(e.A, e.B) != i || float64(e.Age) > maxAge {
					t.Fatalf("edge %v of %v is a self-loop, a duplicate, out of range or expired", e, network.Graph)
				}
			}
		}
	})
}

func TestGridSplitsLongestEdgeOfMostFrequentWinner(t *testing.T) {
	b := codebook.NewCodebook([][]float64{{0, 0}, {4, 0}, {0, 3}, {4, 1}}, codebook.Euclidean)
	grid := NewGrid(b, 2)
	p := GridParameters{Radius: 0.7, TargetUnitCount: 9} // rate 0 keeps the weights, and every step inserts
	var trace StepTrace
	grid.TrainStep([]float64{4, 1}, p, &trace)
	assertSlicesEqual(t, "inserted column", trace.Change.InsertedUnits, []int{1, 4})
	assertSlicesEqual(t, "parent units", trace.ParentUnits[:], []int{5, 3})
	nettest.AssertRowsNear(t, "2 × 3 weights", b.GetWeightRows(), [][]float64{{0, 0}, {2, 0}, {4, 0}, {0, 3}, {2, 2}, {4, 1}}, 0)
	assertSlicesEqual(t, "win counts", grid.WinCounts, make([]float64, 6))
	// A diagonal neighbor is at lattice distance 2: exp(−4/0.98).
	nettest.AssertNear(t, "h on the diagonal", trace.Strengths[0], 0.016880, 1e-6)

	result := grid.TrainStep([]float64{0, 3}, p, nil)
	assertSlicesEqual(t, "inserted row", result.Change.InsertedUnits, []int{3, 4, 5})
	lattice := grid.Map.Lattice
	assertSlicesEqual(t, "row, column and edge counts", []int{lattice.RowCount, lattice.ColumnCount, len(grid.Graph)}, []int{3, 3, 12})
	nettest.AssertRowsNear(t, "weights of units 3 to 6", b.GetWeightRows()[3:7], [][]float64{{0, 1.5}, {2, 1}, {4, 0.5}, {0, 3}}, 0)
}

func TestGridRateFactorDecaysExponentiallyDuringFineTuning(t *testing.T) {
	grid := NewGrid(newCodebook1D(0, 1, 2, 3), 2)
	p := GridParameters{TargetUnitCount: 4, FineTuningStepsPerUnit: 1, FinalRateFactor: 1.0 / 16}
	var factors []float64
	for !grid.IsFineTuned(p) {
		grid.TrainStep([]float64{0}, p, nil)
		factors = append(factors, grid.RateFactor)
	}
	nettest.AssertSliceNear(t, "rate factors", factors, []float64{1, 0.5, 0.25, 0.125}, 1e-12)
}
