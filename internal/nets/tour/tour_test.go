package tour_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
	"selforg/internal/nets/tour"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestCitiesWithSameWinnerAreOrderedAlongTangent(t *testing.T) {
	ring := codebook.NewCodebook([][]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, codebook.Euclidean)
	cities := [][]float64{{-0.2, 1}, {1, 0.3}, {0, -2}, {0.2, 1}, {1.5, -0.3}}
	if actual, expected := tour.ComputeVisitOrder(ring, cities), []int{4, 1, 3, 0, 2}; !slices.Equal(actual, expected) {
		t.Errorf("the tour is %v, expected %v", actual, expected)
	}
}

func TestLengthIncludesClosingEdge(t *testing.T) {
	cities := [][]float64{{0, 0}, {3, 4}, {3, 0}, {0, 4}}
	nettest.AssertNear(t, "perimeter tour", tour.ComputeLength(tour.OrderCities(cities, []int{0, 2, 1, 3})), 14, 1e-12)
	nettest.AssertNear(t, "crossing", tour.ComputeLength(cities), 18, 1e-12)
	nettest.AssertNear(t, "no cities", tour.ComputeLength(nil), 0, 0)
}

func newPointsGenerator(minCount int) *rapid.Generator[[][]float64] {
	coordinateGenerator := rapid.Map(rapid.IntRange(-3, 3), func(n int) float64 { return float64(n) })
	return rapid.SliceOfN(rapid.SliceOfN(coordinateGenerator, 2, 2), minCount, 20)
}

func TestVisitOrderIsPermutation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ring := codebook.NewCodebook(newPointsGenerator(1).Draw(t, "ring"), codebook.Euclidean)
		cities := newPointsGenerator(0).Draw(t, "cities")
		ring.ToggleDisabled(0)
		order := slices.Sorted(slices.Values(tour.ComputeVisitOrder(ring, cities)))
		for i := range cities {
			if len(order) != len(cities) || order[i] != i {
				t.Fatalf("%d cities are visited as %v", len(cities), order)
			}
		}
	})
}

func TestResizeRingPreservesShape(t *testing.T) {
	corners := [][]float64{{0, 0}, {4, 0}, {4, 1}, {0, 3}}
	ring := codebook.NewCodebook(corners, codebook.Euclidean)
	tour.ResizeRing(ring, 11)
	nettest.AssertNear(t, "units", float64(ring.GetUnitCount()), 11, 0)
	nettest.AssertNear(t, "length", tour.ComputeLength(ring.GetWeightRows()), 8+math.Sqrt(20), 1e-12)
	tour.ResizeRing(ring, 4)
	nettest.AssertRowsNear(t, "corners", ring.GetWeightRows(), corners, 0)
}
