package sceneview

import (
	"gonum.org/v1/gonum/floats"
)

// InterpolateVectors returns a + fraction·(b − a).
func InterpolateVectors(a, b []float64, fraction float64) []float64 {
	v := make([]float64, len(a))
	for k := range v {
		v[k] = a[k] + fraction*(b[k]-a[k])
	}
	return v
}

// ScaleVector returns factor · v.
func ScaleVector(factor float64, v []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(v)), factor, v)
}
