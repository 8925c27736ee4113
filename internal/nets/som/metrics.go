package som

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/vec"
)

// ComputeTopographicError returns the fraction of samples whose winner and runner-up are not adjacent.
func (l Lattice) ComputeTopographicError(assignment codebook.Assignment) float64 {
	return assignment.ComputeTopographicError(l.AreAdjacent)
}

// ComputeUMatrix returns each unit's mean weight distance to the enabled units that share an edge with it; NaN if there are none
// or the unit is disabled.
func (m *Map) ComputeUMatrix() []float64 {
	weights := m.Codebook.GetWeightRows()
	sums, counts := make([]float64, len(weights)), make([]float64, len(weights))
	for _, edge := range m.Lattice.ListEdges() {
		if m.Codebook.IsDisabled(edge.A) || m.Codebook.IsDisabled(edge.B) {
			continue
		}
		squaredDistance := vec.ComputeSquaredDistance(weights[edge.A], weights[edge.B])
		for _, j := range [...]int{edge.A, edge.B} {
			sums[j] += math.Sqrt(squaredDistance)
			counts[j]++
		}
	}
	floats.Div(sums, counts)
	return sums
}

// ComputeRidgeRatio returns the mean U-matrix value of the units without hits divided by that of the other units, or NaN
// if either group is empty. It is also NaN if the divisor has vanished, which happens on duplicate rows: the neighbors of each
// winner converge to the same point, and the ratio then measures only the training time and the rounding error.
func (m *Map) ComputeRidgeRatio(assignment codebook.Assignment) float64 {
	const maxRatio = 1000
	var deadSum, deadCount, activeSum, activeCount float64
	for j, distance := range m.ComputeUMatrix() {
		switch {
		case math.IsNaN(distance):
		case assignment.HitCounts[j] == 0:
			deadSum += distance
			deadCount++
		default:
			activeSum += distance
			activeCount++
		}
	}
	if ratio := deadSum / deadCount / (activeSum / activeCount); ratio <= maxRatio {
		return ratio
	}
	return math.NaN()
}

// CountEdgeCrossings counts the pairs of lattice edges that intersect in a 2-D input space. Its cost is quadratic in the edge count.
func (m *Map) CountEdgeCrossings() (count int) {
	w, edges := m.Codebook.GetWeightRows(), m.Lattice.ListEdges()
	computeOrientation := func(a, b, p []float64) float64 { return (b[0]-a[0])*(p[1]-a[1]) - (b[1]-a[1])*(p[0]-a[0]) }
	separatesEndpoints := func(e, other Edge) bool {
		return computeOrientation(w[e.A], w[e.B], w[other.A])*computeOrientation(w[e.A], w[e.B], w[other.B]) < 0
	}
	for i, e := range edges {
		for _, other := range edges[:i] {
			sharesEndpoint := e.A == other.A || e.A == other.B || e.B == other.A || e.B == other.B
			if !sharesEndpoint && separatesEndpoints(e, other) && separatesEndpoints(other, e) {
				count++
			}
		}
	}
	return count
}
