package codebook

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/vec"
)

// Conscience penalizes units that win too often. It holds each unit's win frequency; the frequencies sum to 1.
type Conscience []float64

// NewConscience returns equal frequencies.
func NewConscience(unitCount int) Conscience {
	return slices.Repeat([]float64{1 / float64(unitCount)}, unitCount)
}

// ComputePenalty returns Q = Γ(f − 1/M) for unit j, where Γ is strength and M the unit count.
func (f Conscience) ComputePenalty(j int, strength float64) float64 {
	return strength * (f[j] - 1/float64(len(f)))
}

// SelectWinner returns the unit that minimizes ‖x − w‖ + Q (or maximizes w·x − Q) and its penalty Q, and updates the win
// frequencies. A nil Conscience applies no penalty. The winner is −1 if x is nil or all units are disabled.
func (f Conscience) SelectWinner(b *Codebook, x []float64, strength float64) (winner int, penalty float64) {
	const smoothingFactor = 0.01
	switch {
	case x == nil:
		return -1, 0
	case f == nil:
		return b.FindWinner(x), 0
	}
	costs := b.ComputeCosts(x)
	for j := range costs {
		if b.Metric == Euclidean {
			costs[j] = math.Sqrt(costs[j])
		}
		costs[j] += f.ComputePenalty(j, strength)
	}
	winner = vec.FindMinIndex(costs)
	if winner >= 0 {
		penalty = f.ComputePenalty(winner, strength)
		floats.Scale(1-smoothingFactor, f)
		f[winner] += smoothingFactor
	}
	return winner, penalty
}
