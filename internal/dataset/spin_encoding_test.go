package dataset

import (
	"slices"
	"testing"
)

func TestDetectSpinEncodingAcceptsBinaryBipolarAndImageData(t *testing.T) {
	for name, testCase := range map[string]struct {
		row        []float64
		imageWidth int
		expected   []float64 // nil if no encoding is expected
	}{
		"bits":         {[]float64{0, 1, 1}, 0, []float64{-1, 1, 1}},
		"signs":        {[]float64{1, -1, 1}, 0, []float64{1, -1, 1}},
		"all low":      {[]float64{-1, -1, -1}, 0, []float64{-1, -1, -1}},
		"gray picture": {[]float64{0, 7, 16}, 3, []float64{-1, -1, 1}},
		"measurements": {[]float64{0, 7, 16}, 0, nil},
		"three levels": {[]float64{-1, 0, 1}, 0, nil},
	} {
		table := &Table{Columns: []string{"a", "b", "c"}, Rows: [][]float64{testCase.row}, ImageWidth: testCase.imageWidth}
		encoding, ok := DetectSpinEncoding(table)
		if ok != (testCase.expected != nil) {
			t.Errorf("%s: ok = %t", name, ok)
		}
		if !ok {
			continue
		}
		spins := encoding.EncodeValues(testCase.row)
		roundTripSpins := encoding.EncodeValues(encoding.DecodeSpins(spins))
		if !slices.Equal(spins, testCase.expected) || !slices.Equal(roundTripSpins, spins) {
			t.Errorf("%s: spins = %v, after a round trip %v; expected %v", name, spins, roundTripSpins, testCase.expected)
		}
	}
}
