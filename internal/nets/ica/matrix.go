package ica

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Matrix is a square matrix, stored as rows.
type Matrix [][]float64

// NewZeroMatrix returns the n × n matrix of zeros.
func NewZeroMatrix(n int) Matrix { return slices.Collect(slices.Chunk(make([]float64, n*n), n)) }

// NewIdentityMatrix returns the n × n identity.
func NewIdentityMatrix(n int) Matrix {
	w := NewZeroMatrix(n)
	for i := range n {
		w[i][i] = 1
	}
	return w
}

// NewRandomOrthogonalMatrix returns a uniformly distributed orthogonal n × n matrix.
func NewRandomOrthogonalMatrix(n int, random *rand.Rand) Matrix {
	w := NewZeroMatrix(n)
	for i := range n * n {
		w[i/n][i%n] = random.NormFloat64()
	}
	return w.OrthogonalizeRows()
}

// Clone returns a deep copy.
func (w Matrix) Clone() Matrix { return slices.Collect(slices.Chunk(slices.Concat(w...), len(w))) }

// MultiplyBy returns the product WB.
func (w Matrix) MultiplyBy(b Matrix) Matrix {
	product := NewZeroMatrix(len(w))
	for i, row := range w {
		for k, v := range row {
			floats.AddScaled(product[i], v, b[k])
		}
	}
	return product
}

// MultiplyVector returns the product Wz.
func (w Matrix) MultiplyVector(z []float64) []float64 { return ProjectRows(w, z) }

// ProjectRows returns the dot product of each row with direction.
func ProjectRows(rows [][]float64, direction []float64) []float64 {
	values := make([]float64, len(rows))
	for k, row := range rows {
		values[k] = floats.Dot(row, direction)
	}
	return values
}

// ComputeInverse returns W⁻¹, and false if W is singular or nearly so.
func (w Matrix) ComputeInverse() (Matrix, bool) {
	var inverse mat.Dense
	if inverse.Inverse(w.convertToDense()) != nil {
		return nil, false
	}
	return convertFromDense(&inverse), true
}

// OrthogonalizeRows returns (WWᵀ)^(−1/2) W, the orthogonal matrix nearest to W. It is computed as UVᵀ from W = USVᵀ, which also
// exists for a singular W.
func (w Matrix) OrthogonalizeRows() Matrix {
	var svd mat.SVD
	if !svd.Factorize(w.convertToDense(), mat.SVDThin) {
		return NewIdentityMatrix(len(w))
	}
	var u, v, product mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	product.Mul(&u, v.T())
	return convertFromDense(&product)
}

func (w Matrix) convertToDense() *mat.Dense { return mat.NewDense(len(w), len(w), slices.Concat(w...)) }

func convertFromDense(m *mat.Dense) Matrix {
	w := NewZeroMatrix(m.RawMatrix().Rows)
	for i, row := range w {
		mat.Row(row, i, m)
	}
	return w
}
