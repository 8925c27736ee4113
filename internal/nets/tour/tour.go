// Package tour derives a traveling salesman tour from a ring SOM trained on city coordinates: the cities are visited in the order
// of their winners.
package tour

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/som"
)

// NewRingMap returns the SOM whose lattice connects the units of ring in a cycle. Train it with the cities as inputs.
func NewRingMap(ring *codebook.Codebook) som.Map {
	return som.Map{Codebook: ring, Lattice: som.Lattice{RowCount: 1, ColumnCount: ring.GetUnitCount(), WrapsColumns: true}}
}

// ComputeVisitOrder returns the city indices sorted by winner. Cities with the same winner c are sorted by their projection on
// the ring's tangent, (x − w_c) · (w_{c+1} − w_{c−1}).
func ComputeVisitOrder(ring *codebook.Codebook, cities [][]float64) []int {
	winners, weights := ring.FindWinners(cities), ring.GetWeightRows()
	order, tangentOffsets := make([]int, len(cities)), make([]float64, len(cities))
	for i, c := range winners {
		order[i] = i
		if c < 0 {
			continue
		}
		previous, next := getRingNeighbors(weights, c)
		for k, v := range cities[i] {
			tangentOffsets[i] += (v - weights[c][k]) * (next[k] - previous[k])
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(winners[a], winners[b]), cmp.Compare(tangentOffsets[a], tangentOffsets[b]))
	})
	return order
}

// OrderCities returns cities permuted by order.
func OrderCities(cities [][]float64, order []int) [][]float64 {
	orderedCities := make([][]float64, len(order))
	for i, cityIndex := range order {
		orderedCities[i] = cities[cityIndex]
	}
	return orderedCities
}

// ComputeLength returns the length of the closed polygon through vertices.
func ComputeLength(vertices [][]float64) float64 {
	length := 0.0
	for i, vertex := range vertices {
		length += computeDistance(vertex, vertices[(i+1)%len(vertices)])
	}
	return length
}

// ResizeRing changes ring to unitCount units while approximately preserving its shape: it bisects the longest edge, or removes
// the unit with the shortest detour, repeatedly.
func ResizeRing(ring *codebook.Codebook, unitCount int) {
	for ring.GetUnitCount() != unitCount {
		weights := ring.GetWeightRows()
		edgeLengths, detourLengths := make([]float64, len(weights)), make([]float64, len(weights))
		for j, w := range weights {
			previous, next := getRingNeighbors(weights, j)
			edgeLengths[j] = computeDistance(w, next)
			detourLengths[j] = computeDistance(previous, w) + edgeLengths[j] - computeDistance(previous, next)
		}
		if len(weights) > unitCount {
			ring.RemoveUnit(floats.MinIdx(detourLengths))
		} else {
			j := floats.MaxIdx(edgeLengths)
			ring.InsertUnit(j+1, ring.ComputeMidpoint(j, (j+1)%len(weights)))
		}
	}
}

func getRingNeighbors(ring [][]float64, j int) (previous, next []float64) {
	return ring[(j+len(ring)-1)%len(ring)], ring[(j+1)%len(ring)]
}

func computeDistance(a, b []float64) float64 { return floats.Distance(a, b, 2) }
