// Package chart draws axes, curves and color scales on a canvas.
package chart

import (
	"math"

	"selforg/internal/i18n"
)

// TextSize is the minimum font size in a scene view, in view units.
const TextSize = 15

// Axis is a value range with tick positions.
type Axis struct {
	Min, Max      float64
	Ticks         []float64
	IsLogarithmic bool
	FormatValue   func(float64) string // nil selects i18n.FormatCompact
}

// NewAxis returns an axis from lo to hi with ticks at both ends and at the midpoint.
func NewAxis(lo, hi float64) Axis {
	return Axis{Min: lo, Max: hi, Ticks: []float64{lo, (lo + hi) / 2, hi}}
}

// NewIntegerAxis returns an axis from 0 to n with integer ticks.
func NewIntegerAxis(n int) Axis {
	axis := NewAxis(0, float64(max(n, 1)))
	if n%2 == 1 || n == 0 {
		axis.Ticks = []float64{0, axis.Max}
	}
	axis.FormatValue = func(v float64) string {
		if v >= 1e6 {
			return i18n.Sprintf("%s M", i18n.FormatCompact(v/1e6))
		}
		return i18n.FormatInt(int(v))
	}
	return axis
}

// RoundUpLimit returns the smallest of 1, 1.2, 1.6, 2, 3, 4, 6 and 8 times a power of ten that is at least v, or 1 if v is not
// positive and finite. Half of each limit is also a short decimal, for the midpoint tick.
func RoundUpLimit(v float64) float64 {
	if !(v > 1e-300 && v < 1e300) {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range [...]float64{1, 1.2, 1.6, 2, 3, 4, 6, 8} {
		if factor*power >= v*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// NewAutoTickAxis returns an axis from lo to hi with about maxTickCount ticks, at multiples of 1, 2 or 5 times a power of ten.
func NewAutoTickAxis(lo, hi float64, maxTickCount int) Axis {
	axis := Axis{Min: lo, Max: hi}
	minStep := (hi - lo) / float64(max(maxTickCount, 1))
	if !(minStep > 1e-300 && minStep < 1e300) {
		return axis
	}
	step := math.Pow(10, math.Floor(math.Log10(minStep)))
	for _, factor := range [...]float64{1, 2, 5, 10} {
		if factor*step >= minStep {
			step *= factor
			break
		}
	}
	for i, firstTickIndex := 0.0, math.Ceil(lo/step); (firstTickIndex+i)*step <= hi && int(i) <= maxTickCount; i++ {
		axis.Ticks = append(axis.Ticks, (firstTickIndex+i)*step)
	}
	if maxMagnitude := max(math.Abs(lo), math.Abs(hi)); maxMagnitude < 1e6 && step > 1e-6 {
		axis.FormatValue = func(v float64) string { return i18n.FormatFixed(v, max(0, -int(math.Floor(math.Log10(step)+1e-9)))) }
	}
	return axis
}

// NormalizeValue maps v to its fraction of the axis: 0 at Min and 1 at Max.
func (a Axis) NormalizeValue(v float64) float64 {
	if a.IsLogarithmic {
		return math.Log(max(v, 1e-300)/a.Min) / math.Log(a.Max/a.Min)
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// FormatTick returns the label of the tick at v.
func (a Axis) FormatTick(v float64) string {
	if a.FormatValue != nil {
		return a.FormatValue(v)
	}
	return i18n.FormatCompact(v)
}
