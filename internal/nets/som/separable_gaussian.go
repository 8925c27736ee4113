package som

import (
	"math"

	"selforg/internal/nets/vec"
)

// separableGaussian computes a circular Gaussian neighborhood as the outer product of two 1-D Gaussians. It holds only scratch
// buffers.
type separableGaussian struct {
	horizontalSamples, verticalSamples []float64 // indexed by distance from the center
	columnFactors, rowFactors          []float64
}

// fillRows writes the kernel around unit center to the lattice rows [startRow, endRow) of h.
func (g *separableGaussian) fillRows(h []float64, l Lattice, center, startRow, endRow int, radius float64) {
	subdivisions := 1 // samples per unit width: hexagonal rows are offset by half a unit
	if l.IsHexagonal {
		subdivisions = 2
	}
	if g.horizontalSamples == nil {
		g.horizontalSamples = make([]float64, subdivisions*max(l.ColumnCount, l.RowCount))
		g.verticalSamples = make([]float64, l.RowCount)
		g.columnFactors, g.rowFactors = make([]float64, l.ColumnCount), make([]float64, l.RowCount)
	}
	verticalSamples := g.horizontalSamples
	sampleGaussian(g.horizontalSamples, 1/float64(subdivisions), radius)
	if l.IsHexagonal {
		verticalSamples = g.verticalSamples
		sampleGaussian(verticalSamples, l.GetRowHeight(), radius)
	}
	centerRow, centerColumn := center/l.ColumnCount, center%l.ColumnCount
	// Even and odd rows of a hexagonal lattice have different offsets, so each parity has its own columnFactors.
	for firstRow := startRow; firstRow < min(startRow+subdivisions, endRow); firstRow++ {
		offset := firstRow&(subdivisions-1) - centerRow&(subdivisions-1) - subdivisions*centerColumn
		rowFactors := g.rowFactors[:0]
		for column := range g.columnFactors {
			distance := computeAxisDistance(subdivisions*column+offset, subdivisions*l.ColumnCount, l.WrapsColumns)
			g.columnFactors[column] = g.horizontalSamples[distance]
		}
		for row := firstRow; row < endRow; row += subdivisions {
			rowFactors = append(rowFactors, verticalSamples[computeAxisDistance(row-centerRow, l.RowCount, l.WrapsRows)])
		}
		vec.ComputeOuterProduct(h[firstRow*l.ColumnCount:], subdivisions*l.ColumnCount, rowFactors, g.columnFactors)
	}
}

// sampleGaussian sets values[n] to the Gaussian at n·spacing. That equals q^(n²), where q is the value at spacing, so one
// exponential suffices.
func sampleGaussian(values []float64, spacing, radius float64) {
	q := math.Exp(-spacing * spacing / (2 * radius * radius))
	value, factor := 1.0, q
	for n := range values {
		if float64(n)*spacing > gaussianCutoff*radius {
			clear(values[n:])
			return
		}
		values[n], value, factor = value, value*factor, factor*q*q
	}
}
