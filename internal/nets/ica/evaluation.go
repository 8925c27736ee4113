package ica

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// ComputeKurtosis returns the excess kurtosis of signal: 0 if it is Gaussian, negative if sub-Gaussian, positive if super-Gaussian.
func ComputeKurtosis(signal []float64) float64 {
	mean, deviation := stat.PopMeanStdDev(signal, nil)
	sum := 0.0
	for _, value := range signal {
		u := (value - mean) / deviation
		sum += u * u * u * u
	}
	return sum/float64(len(signal)) - 3
}

// ComputeNonGaussianity returns the mean absolute excess kurtosis of the outputs on the whitened samples.
func (w Matrix) ComputeNonGaussianity(samples [][]float64) float64 {
	sum := 0.0
	for _, row := range w {
		sum += math.Abs(ComputeKurtosis(ProjectRows(samples, row)))
	}
	return sum / float64(len(w))
}

// Sources evaluates a separation against the true sources s of mixtures x = As.
type Sources struct {
	Mixing   Matrix // A
	Unmixing Matrix // A⁻¹

	whitenedMixing Matrix // VA, which maps s to z
	correlations   Matrix // element (i, j) correlates zᵢ with sⱼ
}

// NewSources recovers the sources of rows from the invertible matrix mixing. whitening must be fitted to rows.
func NewSources(rows [][]float64, mixing Matrix, whitening Whitening) *Sources {
	s := &Sources{Mixing: mixing, whitenedMixing: whitening.V.MultiplyBy(mixing), correlations: NewZeroMatrix(len(mixing))}
	s.Unmixing, _ = mixing.ComputeInverse()
	for i, row := range s.correlations {
		whitenedSignal := ProjectRows(rows, whitening.V[i])
		for j := range row {
			row[j] = stat.Correlation(whitenedSignal, ProjectRows(rows, s.Unmixing[j]), nil)
		}
	}
	return s
}

// ComputeGains returns WVA, whose element (i, j) is the gain from source j to output i.
func (s *Sources) ComputeGains(w Matrix) Matrix { return w.MultiplyBy(s.whitenedMixing) }

// ComputeCorrelations returns the matrix whose element (i, j) is the correlation of output i of w with source j.
func (s *Sources) ComputeCorrelations(w Matrix) Matrix {
	correlations := w.MultiplyBy(s.correlations)
	for i, row := range correlations {
		deviation := floats.Norm(w[i], 2) // of output i, because z has an identity covariance
		floats.Scale(1/max(deviation, 1e-300), row)
	}
	return correlations
}

// MatchOutputs returns, for each source, the index of the output with the largest absolute correlation, and that correlation.
func (s *Sources) MatchOutputs(w Matrix) (outputIndices []int, absCorrelations []float64) {
	correlations := s.ComputeCorrelations(w)
	column := make([]float64, len(w))
	for j := range correlations {
		for i, row := range correlations {
			column[i] = math.Abs(row[j])
		}
		outputIndex := floats.MaxIdx(column)
		outputIndices = append(outputIndices, outputIndex)
		absCorrelations = append(absCorrelations, column[outputIndex])
	}
	return outputIndices, absCorrelations
}

// ComputeWorstCorrelation returns the smallest absolute correlation of a source with its matching output, at most 1.
func (s *Sources) ComputeWorstCorrelation(w Matrix) float64 {
	_, absCorrelations := s.MatchOutputs(w)
	return min(1, slices.Min(absCorrelations))
}
