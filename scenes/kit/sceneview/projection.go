package sceneview

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/pca"
	"selforg/render"
)

// Camera holds the zoom, pan and rotation of a ScatterPlot. The zero value displays all the data.
type Camera struct {
	Zoom       float64      // base-2 logarithm of the magnification
	Pan        render.Point // in half-widths of the unzoomed view
	Yaw, Pitch float64      // radians, relative to the default orientation
}

// The default orientation of a three-dimensional plot, in radians.
const defaultYaw, defaultPitch = -0.35, 0.3

// isFramedByUser reports whether the user has zoomed or panned.
func (c Camera) isFramedByUser() bool { return c.Zoom != 0 || c.Pan != render.Point{} }

// Projection maps the input space to at most three plot coordinates: unchanged up to three dimensions, and by the first two
// principal components above that. It is immutable, so axes are constant during a run.
type Projection struct {
	dim          int
	getGeometry  func() projectionGeometry
	hasAxisUnits bool // axes are labeled in data units
	showsSurface bool
}

type projectionGeometry struct {
	components         pca.Components // used above three dimensions
	varianceFractions  [2]float64     // variance explained by each component
	center, halfExtent [3]float64
	turningHalfExtent  float64      // of the samples on screen, at defaultPitch and any yaw
	sampleCoordinates  [][3]float64 // cached for ScatterPlot.DrawSamples, because PCA projection is expensive
}

// maxDotCount is the maximum number of samples that a plot draws.
const maxDotCount = 3000

// NewProjection returns the projection whose bounds enclose rows, the rows of table in network units.
func NewProjection(table *dataset.Table, rows [][]float64) *Projection {
	return newProjection(table, rows, false)
}

// NewCenteredProjection is NewProjection with bounds that are centered on the origin and contain the unit circle.
func NewCenteredProjection(table *dataset.Table, rows [][]float64) *Projection {
	return newProjection(table, rows, true)
}

// WithSurface returns a copy of p for a plot whose subject is a shaded surface. In three dimensions such a plot has no bounding
// box, is fitted closely to the samples, and turns in a recording.
func (p *Projection) WithSurface() *Projection {
	surfaceProjection := *p
	surfaceProjection.showsSurface = true
	return &surfaceProjection
}

func newProjection(table *dataset.Table, rows [][]float64, isCentered bool) *Projection {
	projection := &Projection{dim: table.GetDimension(), hasAxisUnits: !table.IsSynthetic && !isCentered}
	projection.getGeometry = sync.OnceValue(func() projectionGeometry {
		var geometry projectionGeometry
		if projection.dim > 3 {
			geometry.fitComponents(dataset.SubsampleRows(rows, maxDotCount), projection.dim)
			if isCentered {
				geometry.components.Mean = make([]float64, projection.dim)
			}
		}
		var coordinateRows [][]float64
		for _, row := range dataset.SubsampleRows(rows, maxDotCount) {
			coordinates := geometry.computeCoordinates(row)
			coordinateRows = append(coordinateRows, coordinates[:])
			geometry.sampleCoordinates = append(geometry.sampleCoordinates, coordinates)
		}
		bounds := dataset.ComputeColumnStatistics(coordinateRows, 3)
		if projection.dim <= 3 {
			bounds = dataset.ComputeColumnStatistics(rows, projection.dim)
		}
		geometry.fitBounds(bounds, table.IsSynthetic, isCentered)
		geometry.fitTurningExtent()
		return geometry
	})
	return projection
}

func (g *projectionGeometry) fitComponents(rows [][]float64, dim int) {
	const maxElementCount = 400_000
	rows = dataset.SubsampleRows(rows, max(50, maxElementCount/dim))
	g.components = pca.ComputeComponents(rows, dim, 2)
	totalDeviation := floats.Norm(dataset.ComputeColumnStatistics(rows, dim).StandardDeviation, 2)
	for i, variance := range g.components.Variances {
		g.varianceFractions[i] = variance / (totalDeviation * totalDeviation)
	}
}

func (g *projectionGeometry) fitBounds(bounds dataset.ColumnStatistics, isSynthetic, isCentered bool) {
	isInUnitCube := isSynthetic && floats.Min(bounds.Min) > -0.1 && floats.Max(bounds.Max) < 1.1
	for k := range bounds.Min {
		lo, hi := bounds.Min[k], bounds.Max[k]
		switch {
		case isCentered:
			hi = max(1.08, math.Abs(lo), math.Abs(hi))
			lo = -hi
		case isInUnitCube:
			lo, hi = min(lo, 0), max(hi, 1)
		}
		g.center[k], g.halfExtent[k] = (lo+hi)/2, (hi-lo)/2
	}
	if centerMagnitude := floats.Norm(g.center[:], math.Inf(1)); floats.Max(g.halfExtent[:]) <= 1e-9*centerMagnitude {
		extent := max(1, centerMagnitude/10) // all points coincide
		g.halfExtent = [3]float64{extent, extent, extent}
	}
}

func (g *projectionGeometry) fitTurningExtent() {
	sinPitch, cosPitch := math.Sincos(defaultPitch)
	g.turningHalfExtent = floats.Max(g.halfExtent[:])
	for _, coordinates := range g.sampleCoordinates {
		axisDistance := math.Hypot(coordinates[0]-g.center[0], coordinates[1]-g.center[1])
		g.turningHalfExtent = max(g.turningHalfExtent, axisDistance, axisDistance*sinPitch+math.Abs(coordinates[2]-g.center[2])*cosPitch)
	}
}

func (g *projectionGeometry) computeCoordinates(x []float64) (coordinates [3]float64) {
	if len(x) > 3 {
		return [3]float64{g.components.ComputeScore(x, 0), g.components.ComputeScore(x, 1)}
	}
	copy(coordinates[:], x)
	return coordinates
}
