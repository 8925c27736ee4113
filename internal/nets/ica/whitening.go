package ica

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/pca"
)

// Whitening is the transform z = V(x − Mean), which gives the mixtures x an identity covariance.
type Whitening struct {
	Mean []float64
	V    Matrix // the principal axes, each divided by its standard deviation
}

// ErrSingular reports that the covariance matrix of the mixtures is singular or ill-conditioned.
var ErrSingular = errors.New("the covariance matrix of the mixtures is singular")

// FitWhitening fits a Whitening to rows of n mixtures. Without rows it returns the identity transform. The only error is
// ErrSingular.
func FitWhitening(rows [][]float64, n int) (Whitening, error) {
	if len(rows) == 0 {
		return Whitening{make([]float64, n), NewIdentityMatrix(n)}, nil
	}
	components := pca.ComputeComponents(rows, n, n)
	if len(components.Axes) < n || components.Variances[n-1] < 1e-10*components.Variances[0] {
		return Whitening{}, ErrSingular
	}
	for i, axis := range components.Axes {
		floats.Scale(1/math.Sqrt(components.Variances[i]), axis)
	}
	return Whitening{components.Mean, components.Axes}, nil
}

// TransformSample returns z for the mixtures x.
func (w Whitening) TransformSample(x []float64) []float64 {
	return w.V.MultiplyVector(floats.SubTo(make([]float64, len(x)), x, w.Mean))
}
