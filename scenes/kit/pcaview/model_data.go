package pcaview

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/oja"
	"selforg/internal/nets/pca"
)

// InputDistribution holds the statistics of the network's inputs, which are scaled, centered and, in 2-D, stretched and rotated.
// Its slices are copy-on-write.
type InputDistribution struct {
	ReferenceComponents pca.Components
	TotalVariance       float64 // summed over all columns
	// EquivalentSamples replaces the rows in metrics that are computed often. Above 256 columns it is a subsample of the rows.
	EquivalentSamples [][]float64
	// InitialDeviation is the standard deviation along the first component of the untransformed data at step 0.
	InitialDeviation float64

	maxRowNorm       float64
	initialAxisAngle float64 // of that first component, in radians
	transform        dataTransform
}

// dataTransform stretches 2-D data along its first component, and then rotates it counterclockwise.
type dataTransform struct{ rotationDegrees, stretchFactor float64 }

var identityTransform = dataTransform{0, 1}

// initializeDistribution computes the statistics of the untransformed data.
func (m *BaseModel) initializeDistribution() {
	m.InitialDeviation = 1
	m.applyTransform(identityTransform)
	if axes := m.ReferenceComponents.Axes; len(axes) > 0 {
		m.InitialDeviation = math.Sqrt(m.ReferenceComponents.Variances[0])
		if m.Sampler.GetDimension() == 2 {
			m.initialAxisAngle = math.Atan2(axes[0][1], axes[0][0])
		}
	}
}

// applyTransform replaces the sampler's rows with the centered and transformed table, and recomputes the statistics.
func (m *BaseModel) applyTransform(transform dataTransform) {
	// Above maxExactDim columns, computing all components is too slow.
	const maxExactDim, extraComponentCount, subsampleSize = 256, 8, 200
	table := m.Sampler.Table
	scaler := m.Sampler.Scaler.WithCentering(table)
	rows := scaler.TransformRows(table.Rows...)
	m.transform = transform
	m.maxRowNorm, m.TotalVariance = 0, 0
	initialSin, initialCos := math.Sincos(m.initialAxisAngle)
	sin, cos := math.Sincos(m.getStretchAngle())
	for _, x := range rows {
		if transform != identityTransform {
			majorCoordinate := transform.stretchFactor * (x[0]*initialCos + x[1]*initialSin)
			minorCoordinate := x[1]*initialCos - x[0]*initialSin
			x[0], x[1] = majorCoordinate*cos-minorCoordinate*sin, majorCoordinate*sin+minorCoordinate*cos
		}
		m.maxRowNorm = max(m.maxRowNorm, floats.Norm(x, 2))
		m.TotalVariance += floats.Dot(x, x) / float64(len(rows))
	}
	m.Sampler.Scaler, m.Sampler.Rows = scaler, rows
	if dim := table.GetDimension(); dim > maxExactDim {
		m.ReferenceComponents = pca.ComputeComponents(rows, dim, len(m.Network)+extraComponentCount)
		m.EquivalentSamples = dataset.SubsampleRows(rows, subsampleSize)
	} else {
		m.ReferenceComponents = pca.ComputeComponents(rows, dim, dim)
		m.EquivalentSamples = oja.ComputeEquivalentSamples(m.ReferenceComponents)
	}
}

// getStretchAngle returns the direction of the stretched axis after the rotation, in radians.
func (d *InputDistribution) getStretchAngle() float64 {
	return d.initialAxisAngle + d.transform.rotationDegrees*math.Pi/180
}

// computeMaxStableRate returns the largest learning rate at which no sample makes a unit weight vector overshoot.
func (d *InputDistribution) computeMaxStableRate() float64 { return 1 / (d.maxRowNorm * d.maxRowNorm) }

// GetEigenvalue returns the variance along reference component i, or 0 if it does not exist.
func (d *InputDistribution) GetEigenvalue(i int) float64 {
	if i >= len(d.ReferenceComponents.Variances) {
		return 0
	}
	return d.ReferenceComponents.Variances[i]
}
