package builtin

import (
	"math"
	"math/rand/v2"
	"strconv"

	"selforg/internal/dataset"
)

// directionDatasets have nonnegative values and classes that differ in direction, not in length.
var directionDatasets = []Definition{
	defineGeneratedDataset("fan", "Three directions", 60, func(i int, random *rand.Rand) ([]float64, int) {
		degrees := []float64{10, 45, 80}[i%3] + 3.5*random.NormFloat64()
		return convertPolarToCartesian(0.25+0.7*random.Float64(), max(0, min(90, degrees))), i%3 + 1
	}),
	defineFixedDataset("six-directions", "Six directions", func() *dataset.Table {
		return newPointTable(convertPolarToCartesian(1, 10), convertPolarToCartesian(1, 12), convertPolarToCartesian(1, 45),
			convertPolarToCartesian(1, 47), convertPolarToCartesian(1, 80), convertPolarToCartesian(1, 78))
	}),
	{Name: "spectra", Title: "Noisy spectra", DefaultRowCount: 60, buildTable: buildSpectra},
}

func convertPolarToCartesian(length, degrees float64) []float64 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return []float64{length * cos, length * sin}
}

// buildSpectra returns three peak patterns at random amplitudes, with noise in the other bands.
func buildSpectra(rowCount int, random *rand.Rand) *dataset.Table {
	peaks := [][]float64{
		{0.7, 1, 0.7, 0, 0, 0, 0, 0, 0, 0, 0, 0},
		{0, 0, 0, 0, 0.8, 1, 0, 0, 0, 0, 0, 0.7},
		{0, 0, 0.7, 0, 0, 0, 0, 0, 1, 0.8, 0, 0},
	}
	table, labels := &dataset.Table{Rows: dataset.NewRows(rowCount, len(peaks[0])), IsSynthetic: true}, make([]string, rowCount)
	for k := range peaks[0] {
		table.Columns = append(table.Columns, "x"+strconv.Itoa(k+1))
	}
	for i, row := range table.Rows {
		amplitude := 0.3 + 0.7*random.Float64()
		for k, peak := range peaks[i%3] {
			row[k] = amplitude * max(peak, 0.35*random.Float64())
		}
		labels[i] = string(rune('X' + i%3))
	}
	return table.WithLabels("source", labels)
}
