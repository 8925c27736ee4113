// Package ridge solves regularized least squares, (AᵀA + λI) w = Aᵀy, for the RBF network and for Levenberg–Marquardt. These
// systems are often so ill-conditioned that a 1-ulp difference changes the sixth digit of w. gonum's summation order depends on
// the processor, whereas this solver is bit-identical on all. The tests compare it with gonum.
package ridge

import (
	"math"
	"slices"

	"selforg/internal/nets/vec"
)

// Problem holds AᵀA and Aᵀy, so its memory does not grow with the rows of A.
type Problem struct {
	// rows[i] is row i of the upper triangle of AᵀA, followed by component i of Aᵀy.
	rows           [][]float64
	equationBuffer []float64
}

// NewProblem returns a problem with unknownCount unknowns and no equations.
func NewProblem(unknownCount int) *Problem {
	p := &Problem{rows: make([][]float64, unknownCount)}
	for i := range p.rows {
		p.rows[i] = make([]float64, unknownCount-i+1)
	}
	return p
}

// AddEquation accumulates the equation a·w ≈ y.
func (p *Problem) AddEquation(a []float64, y float64) {
	p.equationBuffer = append(append(p.equationBuffer[:0], a...), y)
	for i, row := range p.rows {
		vec.AddScaled(row, a[i], p.equationBuffer[i:])
	}
}

// SolveWeights returns w by symmetric Gaussian elimination, or nil if AᵀA + λI is numerically singular. It does not modify the
// problem.
func (p *Problem) SolveWeights(lambda float64) []float64 {
	const epsilon = 0x1p-52
	rows := make([][]float64, len(p.rows))
	for i, row := range p.rows {
		rows[i] = slices.Clone(row)
		rows[i][0] += lambda
	}
	for i, pivot := range rows {
		if !(pivot[0] > epsilon*p.rows[i][0]) {
			return nil
		}
		for offset, row := range rows[i+1:] {
			vec.AddScaled(row, -pivot[offset+1]/pivot[0], pivot[offset+1:])
		}
	}
	w := make([]float64, len(rows))
	for i, row := range slices.Backward(rows) {
		w[i] = (row[len(row)-1] - vec.ComputeDotProduct(w[i+1:], row[1:])) / row[0]
		if math.IsNaN(w[i]) || math.IsInf(w[i], 0) {
			return nil
		}
	}
	return w
}
