package dataset

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Feature scaling methods.
const (
	ScalingNone     = "none"
	ScalingStandard = "standard" // each column to mean 0 and deviation 1
	ScalingMinMax   = "minmax"   // each column onto [0, 1]
	ScalingCommon   = "common"   // centered, then divided by one factor for all columns, which preserves angles
)

// Scaler converts between a table's original units and scaled network inputs. The zero value is the identity.
type Scaler struct{ offsets, divisors []float64 }

// NewScaler fits the scaling method to t. A constant column is only shifted.
func NewScaler(method string, t *Table) Scaler {
	if method == ScalingNone {
		return Scaler{}
	}
	statistics := ComputeColumnStatistics(t.Rows, t.GetDimension())
	s := Scaler{statistics.Mean, statistics.StandardDeviation}
	switch method {
	case ScalingMinMax:
		s.offsets = statistics.Min
		floats.SubTo(s.divisors, statistics.Max, statistics.Min)
	case ScalingCommon:
		totalDeviation := floats.Norm(statistics.StandardDeviation, 2) // so the variances sum to 1
		for k := range s.divisors {
			s.divisors[k] = totalDeviation
		}
	}
	for k, divisor := range s.divisors {
		if divisor < math.SmallestNonzeroFloat64 {
			s.divisors[k] = 1
		}
	}
	return s
}

// TransformRows returns rows in scaled units. The result may alias rows.
func (s Scaler) TransformRows(rows ...[]float64) [][]float64 {
	return s.mapValues(rows, func(v float64, k int) float64 { return (v - s.offsets[k]) / s.divisors[k] })
}

// InverseTransformRows returns rows in the original units. The result may alias rows.
func (s Scaler) InverseTransformRows(rows ...[]float64) [][]float64 {
	return s.mapValues(rows, s.InverseTransformValue)
}

// InverseTransformValue converts the scaled value v of column k to the original units.
func (s Scaler) InverseTransformValue(v float64, k int) float64 {
	if s.divisors == nil {
		return v
	}
	return v*s.divisors[k] + s.offsets[k]
}

func (s Scaler) mapValues(rows [][]float64, convertValue func(v float64, k int) float64) [][]float64 {
	if s.divisors == nil {
		return rows
	}
	result := NewRows(len(rows), len(s.divisors))
	for i, row := range rows {
		for k, v := range row {
			result[i][k] = convertValue(v, k)
		}
	}
	return result
}

// WithCentering returns a scaler with the same divisors that maps the mean of t to the origin.
func (s Scaler) WithCentering(t *Table) Scaler {
	s.offsets = ComputeColumnStatistics(t.Rows, t.GetDimension()).Mean
	if s.divisors == nil {
		s.divisors = slices.Repeat([]float64{1}, t.GetDimension())
	}
	return s
}
