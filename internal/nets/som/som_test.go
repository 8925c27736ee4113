package som

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
)

// newMapAtLatticePositions returns a map whose weights equal the lattice coordinates of its units.
func newMapAtLatticePositions(l Lattice) *Map {
	weights := make([][]float64, l.GetUnitCount())
	for j := range weights {
		x, y := l.GetUnitPosition(j)
		weights[j] = []float64{x, y}
	}
	return &Map{Codebook: codebook.NewCodebook(weights, codebook.Euclidean), Lattice: l}
}

func TestNeighborhoodShapesContainExpectedUnitCounts(t *testing.T) {
	for shape, expected := range map[Shape]int{Circle: 13, Square: 25, Diamond: 13, Hexagon: 19} {
		for _, center := range []int{40, 31} { // on an even and an odd row
			m := newMapAtLatticePositions(Lattice{RowCount: 9, ColumnCount: 9, IsHexagonal: shape == Hexagon})
			m.Neighborhood = Neighborhood{Shape: shape, Kernel: Bubble}
			if actual := int(floats.Sum(m.ComputeNeighborhood(center, 2).Strengths)); actual != expected {
				t.Errorf("shape %d has %d units within 2 of unit %d, expected %d", shape, actual, center, expected)
			}
		}
	}
}

func TestKernelsMatchManualCalculation(t *testing.T) {
	for _, testCase := range []struct {
		kernel      Kernel
		d, expected float64
	}{
		{Gaussian, 2, 0.6065306597}, {Gaussian, 4, 0.1353352832}, {Bubble, 2, 1}, {Bubble, 2.01, 0}, {TaperedBubble, 1, 0.3678794412},
		{TaperedBubble, 3, 0},
		{TopHat, 2, 1}, {TopHat, 6, -0.05}, {TopHat, 6.1, 0}, {MexicanHat, 1, 0.6618726769}, {MexicanHat, 2, 0},
		{MexicanHat, 2 * math.Sqrt(3), -0.05003},
	} {
		nettest.AssertNear(t, "h", Neighborhood{Kernel: testCase.kernel, InhibitionStrength: 0.05}.EvaluateKernel(testCase.d, 2),
			testCase.expected, 1e-5)
	}
}

func TestTopographicErrorOnNonSquareLattices(t *testing.T) {
	for _, l := range []Lattice{
		{RowCount: 3, ColumnCount: 8}, {RowCount: 8, ColumnCount: 3}, {RowCount: 3, ColumnCount: 8, IsHexagonal: true},
		{RowCount: 8, ColumnCount: 3, IsHexagonal: true},
	} {
		m := newMapAtLatticePositions(l)
		samples := m.Codebook.GetWeightRows()
		if te := l.ComputeTopographicError(m.Codebook.AssignSamples(samples)); te != 0 {
			t.Errorf("%+v in order has TE %g", l, te)
		}
		m.Codebook.SetUnitWeights(0, samples[23])
		m.Codebook.SetUnitWeights(23, samples[0])
		if l.ComputeTopographicError(m.Codebook.AssignSamples(samples)) == 0 {
			t.Errorf("%+v with far units swapped has TE 0", l)
		}
	}
}

func TestUMatrixHasNoBorderEffect(t *testing.T) {
	nettest.AssertSliceNear(t, "U-matrix", newMapAtLatticePositions(Lattice{RowCount: 4, ColumnCount: 4}).ComputeUMatrix(),
		slices.Repeat([]float64{1}, 16), 1e-12)
}

func generateLattice(t *rapid.T) Lattice {
	l := Lattice{
		RowCount: rapid.IntRange(1, 7).Draw(t, "rows"), ColumnCount: rapid.IntRange(1, 7).Draw(t, "cols"),
		IsHexagonal:  rapid.Bool().Draw(t, "hex"),
		WrapsColumns: rapid.Bool().Draw(t, "wrap cols"), WrapsRows: rapid.Bool().Draw(t, "wrap rows"),
	}
	if l.IsHexagonal && l.WrapsRows {
		l.RowCount += l.RowCount % 2
	}
	return l
}

// computeReferenceDistance returns the lattice distance as the minimum over the periodic images of b.
func computeReferenceDistance(l Lattice, a, b int, shape Shape) float64 {
	minDistance := math.Inf(1)
	for verticalPeriod := -1; verticalPeriod <= 1; verticalPeriod++ {
		for horizontalPeriod := -2; horizontalPeriod <= 2; horizontalPeriod++ {
			if verticalPeriod != 0 && !l.WrapsRows || horizontalPeriod != 0 && !l.WrapsColumns {
				continue
			}
			rowA := float64(a / l.ColumnCount)
			colA := float64(a % l.ColumnCount)
			rowB := float64(b/l.ColumnCount + verticalPeriod*l.RowCount)
			colB := float64(b%l.ColumnCount + horizontalPeriod*l.ColumnCount)
			dRow, dCol := rowB-rowA, colB-colA
			dq := dCol - math.Floor(rowB/2) + math.Floor(rowA/2)
			d := map[Shape]float64{
				Circle: math.Hypot(dRow, dCol), Square: max(math.Abs(dRow), math.Abs(dCol)), Diamond: math.Abs(dRow) + math.Abs(dCol),
				Hexagon: (math.Abs(dq) + math.Abs(dRow) + math.Abs(dq+dRow)) / 2,
			}[shape]
			if l.IsHexagonal && shape == Circle {
				d = math.Hypot(dq+dRow/2, dRow*math.Sqrt(3)/2)
			}
			minDistance = min(minDistance, d)
		}
	}
	return minDistance
}

func TestNeighborhoodEqualsKernelOfLatticeDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMapAtLatticePositions(generateLattice(t))
		shapes := map[bool][]Shape{false: {Circle, Square, Diamond}, true: {Circle, Hexagon}}[m.Lattice.IsHexagonal]
		m.Neighborhood = Neighborhood{rapid.SampledFrom(shapes).Draw(t, "shape"), Kernel(rapid.IntRange(0, 4).Draw(t, "kernel")), 0.1}
		center := rapid.IntRange(0, m.Codebook.GetUnitCount()-1).Draw(t, "center")
		radius := float64(rapid.IntRange(0, 30).Draw(t, "radius")) / 10
		activity := m.ComputeNeighborhood(center, radius)
		for j := range m.Codebook.GetUnitCount() {
			d := computeReferenceDistance(m.Lattice, center, j, m.Neighborhood.Shape)
			nettest.AssertNear(t, "distance", m.Lattice.ComputeDistance(j, center, m.Neighborhood.Shape), d, 1e-12)
			nettest.AssertNear(t, "h", activity.GetStrength(j), m.Neighborhood.EvaluateKernel(d, radius), 1e-12)
			if radius == 0 && j != center && activity.GetStrength(j) != 0 || activity.GetStrength(center) != 1 {
				t.Errorf("h is %g at unit %d and %g at the winner", activity.GetStrength(j), j, activity.GetStrength(center))
			}
		}
	})
}

func TestEdgesAreUnitPairsAtDistanceOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, edgeCounts := generateLattice(t), map[[2]int]int{}
		for _, edge := range l.ListEdges() {
			edgeCounts[[2]int{min(edge.A, edge.B), max(edge.A, edge.B)}]++
		}
		for a := range l.GetUnitCount() {
			for b := a; b < l.GetUnitCount(); b++ {
				isAtDistanceOne := math.Abs(computeReferenceDistance(l, a, b, Circle)-1) < 1e-9
				if isAtDistanceOne != (edgeCounts[[2]int{a, b}] == 1) {
					t.Fatalf("%+v: units %d and %d are at distance 1: %t; edge count: %d", l, a, b, isAtDistanceOne,
						edgeCounts[[2]int{a, b}])
				}
			}
		}
	})
}

func TestInnerHexUnitsHaveSixNeighbors(t *testing.T) {
	l := Lattice{RowCount: 5, ColumnCount: 5, IsHexagonal: true}
	for center, expected := range map[int][]int{7: {2, 3, 6, 8, 12, 13}, 12: {6, 7, 11, 13, 16, 17}} {
		for j := range l.GetUnitCount() {
			if j != center && l.AreAdjacent(center, j) != slices.Contains(expected, j) {
				t.Errorf("AreAdjacent is incorrect for units %d and %d", j, center)
			}
		}
	}
}

func TestOrderedChainRemainsOrderedAndWithinInputRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		initialWeights := slices.Sorted(slices.Values(rapid.SliceOfN(rapid.Float64Range(0, 1), 2, 12).Draw(t, "weights")))
		m := &Map{
			Codebook: codebook.NewCodebook(slices.Collect(slices.Chunk(initialWeights, 1)), codebook.Euclidean),
			Lattice:  Lattice{RowCount: 1, ColumnCount: len(initialWeights)},
		}
		for range 20 {
			x := []float64{rapid.Float64Range(0, 1).Draw(t, "x")}
			previousWeights, winner := slices.Clone(m.Codebook.GetFlatWeights()), m.Codebook.FindWinner(x)
			if slices.ContainsFunc(previousWeights[winner+1:], func(w float64) bool { return w-previousWeights[winner] < 1e-9 }) {
				return // among equal weights the lowest index wins, which can break the order
			}
			m.UpdateWeights(x, m.ComputeActivity(x, winner, rapid.Float64Range(0, 5).Draw(t, "radius")),
				rapid.Float64Range(0, 1).Draw(t, "rate"))
			for j, w := range m.Codebook.GetFlatWeights() {
				if w < -1e-12 || w > 1+1e-12 || j > 0 && w < m.Codebook.GetFlatWeights()[j-1]-1e-12 {
					t.Fatalf("%v became %v", previousWeights, m.Codebook.GetFlatWeights())
				}
			}
		}
	})
}

func TestInhibitoryUpdateIsBoundedByWinnerDistance(t *testing.T) {
	m := &Map{
		Codebook: codebook.NewCodebook([][]float64{{1}, {10}, {0.5}}, codebook.Euclidean), Lattice: Lattice{RowCount: 1, ColumnCount: 3},
		Neighborhood: Neighborhood{Kernel: TopHat, InhibitionStrength: 0.2},
	}
	x := []float64{2}
	m.UpdateWeights(x, m.ComputeActivity(x, 0, 0.5), 0.5)
	nettest.AssertSliceNear(t, "weights", m.Codebook.GetFlatWeights(), []float64{1.5, 10.1, 0.5}, 1e-12)
}

func TestDisabledUnitNeitherWinsNorMoves(t *testing.T) {
	m := newMapAtLatticePositions(Lattice{RowCount: 1, ColumnCount: 3})
	m.Codebook.ToggleDisabled(1)
	x := []float64{1.2, 1}
	winner := m.Codebook.FindWinner(x)
	m.UpdateWeights(x, m.ComputeActivity(x, winner, 5), 0.5)
	if winner != 2 || !slices.Equal(m.Codebook.GetUnitWeights(1), []float64{1, 0}) || m.Codebook.GetUnitWeights(0)[1] == 0 {
		t.Errorf("winner %d, weights %v", winner, m.Codebook.GetWeightRows())
	}
}

func TestBatchUpdateWithZeroRadiusEqualsKMeans(t *testing.T) {
	samples := [][]float64{{0}, {2}, {10}, {12}}
	m := &Map{
		Codebook: codebook.NewCodebook([][]float64{{0}, {2}, {99}}, codebook.Euclidean), Lattice: Lattice{RowCount: 1, ColumnCount: 3},
	}
	for _, expected := range [][]float64{{0, 8, 99}, {1, 11, 99}} {
		m.UpdateBatch(samples, m.Codebook.FindWinners(samples), 0)
		nettest.AssertSliceNear(t, "weights", m.Codebook.GetFlatWeights(), expected, 1e-12)
	}
}

func TestTraceHoldsIntermediateValues(t *testing.T) {
	m := newMapAtLatticePositions(Lattice{RowCount: 1, ColumnCount: 3})
	var trace StepTrace
	winner := m.TrainStep([]float64{2, 1}, Parameters{Rate: 0.5, Radius: 1}, &trace)
	if winner != 2 || trace.Winner != 2 {
		t.Errorf("winner is %d and trace.Winner is %d, expected 2", winner, trace.Winner)
	}
	// exp(−2) is 0.135335 and exp(−1/2) is 0.606531.
	nettest.AssertSliceNear(t, "second component", m.Codebook.GetComponent(1), []float64{0.067668, 0.303265, 0.5}, 1e-6)

	m.TrainStep([]float64{0, 0}, Parameters{Rate: 0.5, Radius: 3}, nil) // must not overwrite the trace
	nettest.AssertSliceNear(t, "costs", trace.Costs, []float64{5, 2, 1}, 0)
	nettest.AssertSliceNear(t, "h", trace.Activity.Strengths, []float64{0.135335, 0.606531, 1}, 1e-6)
	nettest.AssertRowsNear(t, "previous weights", trace.PreviousCodebook.GetWeightRows(), [][]float64{{0, 0}, {1, 0}, {2, 0}}, 0)
}

func TestUntracedStepDoesNotAllocate(t *testing.T) {
	m, x := newMapAtLatticePositions(Lattice{RowCount: 5, ColumnCount: 5}), []float64{2, 1}
	if count := testing.AllocsPerRun(10, func() { m.TrainStep(x, Parameters{Rate: 0.5, Radius: 1}, nil) }); count != 0 {
		t.Errorf("a step makes %g allocations, expected 0", count)
	}
}
