// Package pca computes principal components by eigendecomposition of the covariance matrix.
package pca

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Components holds the result of a principal component analysis.
type Components struct {
	Mean []float64
	// Axes are unit vectors in descending order of variance; the element of largest magnitude in each is positive. Axes with zero
	// variance are omitted, so constant data has none.
	Axes      [][]float64
	Variances []float64 // population variance along each axis
}

// ComputeComponents returns up to maxComponentCount principal components of rows, each of which has dim values.
func ComputeComponents(rows [][]float64, dim, maxComponentCount int) Components {
	components := Components{Mean: make([]float64, dim)}
	if len(rows) == 0 {
		return components
	}
	// Subtracting rows[0] first centers a constant column to exactly 0.
	centeredRows := mat.NewDense(len(rows), dim, nil)
	for i, row := range rows {
		floats.AddScaled(components.Mean, 1/float64(len(rows)), floats.SubTo(centeredRows.RawRowView(i), row, rows[0]))
	}
	for i := range rows {
		floats.Sub(centeredRows.RawRowView(i), components.Mean)
	}
	floats.Add(components.Mean, rows[0])

	basis, projectedRows := projectOntoSubspace(centeredRows, maxComponentCount)
	var covariance mat.SymDense
	covariance.SymOuterK(1/float64(len(rows)), projectedRows.T())
	var eigen mat.EigenSym
	if !eigen.Factorize(&covariance, true) {
		return components
	}
	var eigenvectors mat.Dense
	eigen.VectorsTo(&eigenvectors)
	if basis != nil {
		subspaceEigenvectors := eigenvectors
		eigenvectors = mat.Dense{}
		eigenvectors.Mul(basis.T(), &subspaceEigenvectors)
	}
	variances := eigen.Values(nil)
	minVariance := 1e-12 * variances[len(variances)-1] // the eigenvalues are in ascending order
	for i := len(variances) - 1; i >= 0 && len(components.Axes) < maxComponentCount && variances[i] > minVariance; i-- {
		components.Axes = append(components.Axes, normalizeSign(mat.Col(nil, i, &eigenvectors)))
		components.Variances = append(components.Variances, variances[i])
	}
	return components
}

// projectOntoSubspace finds a basis that spans the leading componentCount components by subspace iteration, because a full
// decomposition costs O(dim³). It returns the basis vectors as rows, and centeredRows in that basis. If dim is small enough for a
// full decomposition, it returns nil and centeredRows.
func projectOntoSubspace(centeredRows *mat.Dense, componentCount int) (basis, projectedRows *mat.Dense) {
	const maxExactDim, oversampleCount, iterationCount = 256, 10, 24
	sampleCount, dim := centeredRows.Dims()
	if dim <= max(maxExactDim, componentCount+oversampleCount) {
		return nil, centeredRows
	}
	basis = mat.NewDense(componentCount+oversampleCount, dim, nil)
	projectedRows = mat.NewDense(sampleCount, componentCount+oversampleCount, nil)
	random := rand.New(rand.NewPCG(1, 1))
	for i, elements := 0, basis.RawMatrix().Data; i < len(elements); i++ {
		elements[i] = random.NormFloat64()
	}
	for iteration := 0; ; iteration++ {
		orthonormalizeRows(basis)
		projectedRows.Mul(centeredRows, basis.T())
		if iteration == iterationCount {
			return basis, projectedRows
		}
		basis.Mul(projectedRows.T(), centeredRows)
	}
}

// orthonormalizeRows applies Gram–Schmidt to the rows of m in place. A linearly dependent row becomes zero.
func orthonormalizeRows(m *mat.Dense) {
	rowCount, _ := m.Dims()
	for i := range rowCount {
		row := m.RawRowView(i)
		originalNorm := floats.Norm(row, 2)
		for j := range i {
			floats.AddScaled(row, -floats.Dot(row, m.RawRowView(j)), m.RawRowView(j))
		}
		if residualNorm := floats.Norm(row, 2); residualNorm > 1e-7*originalNorm {
			floats.Scale(1/residualNorm, row)
		} else {
			clear(row)
		}
	}
}

func normalizeSign(axis []float64) []float64 {
	dominantElement := 0.0
	for _, v := range axis {
		if math.Abs(v) > math.Abs(dominantElement)+1e-12 {
			dominantElement = v
		}
	}
	floats.Scale(math.Copysign(1, dominantElement), axis)
	return axis
}

// ComputeScore returns the projection of x − Mean onto Axes[i], or 0 if i ≥ len(Axes).
func (c Components) ComputeScore(x []float64, i int) float64 {
	if i >= len(c.Axes) {
		return 0
	}
	return floats.Dot(x, c.Axes[i]) - floats.Dot(c.Mean, c.Axes[i])
}

// ReconstructSample returns Mean + Σ scores[i]·Axes[i]. Scores beyond len(Axes) are ignored.
func (c Components) ReconstructSample(scores ...float64) []float64 {
	x := append([]float64(nil), c.Mean...)
	for i, score := range scores[:min(len(scores), len(c.Axes))] {
		floats.AddScaled(x, score, c.Axes[i])
	}
	return x
}
