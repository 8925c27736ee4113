package dataset

import "math"

// SpinEncoding maps between a table's values and spins of −1 or +1.
type SpinEncoding struct{ LowValue, HighValue float64 }

// DetectSpinEncoding returns the encoding of a binary table, a bipolar table, or grayscale images, which are thresholded at their
// midrange. For other tables, ok is false.
func DetectSpinEncoding(t *Table) (encoding SpinEncoding, ok bool) {
	if t.IsBinary() {
		return SpinEncoding{0, 1}, true
	}
	isBipolar, encoding := true, SpinEncoding{math.Inf(1), math.Inf(-1)}
	for _, row := range t.Rows {
		for _, v := range row {
			isBipolar, encoding = isBipolar && math.Abs(v) == 1, SpinEncoding{min(encoding.LowValue, v), max(encoding.HighValue, v)}
		}
	}
	if isBipolar {
		return SpinEncoding{-1, 1}, true
	}
	return encoding, t.ImageWidth > 0 && encoding.LowValue < encoding.HighValue
}

// EncodeValues returns +1 for each value that is nearer to HighValue than to LowValue, and −1 otherwise.
func (c SpinEncoding) EncodeValues(values []float64) []float64 {
	return applyThreshold(values, (c.LowValue+c.HighValue)/2, -1, 1)
}

// DecodeSpins returns HighValue for each positive spin, and LowValue otherwise.
func (c SpinEncoding) DecodeSpins(spins []float64) []float64 {
	return applyThreshold(spins, 0, c.LowValue, c.HighValue)
}

func applyThreshold(values []float64, threshold, low, high float64) []float64 {
	result := make([]float64, len(values))
	for i, v := range values {
		result[i] = low
		if v > threshold {
			result[i] = high
		}
	}
	return result
}
