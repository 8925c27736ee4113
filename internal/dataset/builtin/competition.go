package builtin

import (
	"math"
	"math/rand/v2"
	"slices"

	"selforg/internal/dataset"
)

var competitionDatasets = []Definition{
	defineFixedDataset("five-patterns", "Five patterns", func() *dataset.Table { // Han Liqun's example 4.1
		return newPointTable([]float64{0.8, 0.6}, []float64{0.1736, -0.9848}, []float64{0.707, 0.707}, []float64{0.342, -0.9397},
			[]float64{0.6, 0.8})
	}),
	defineFixedDataset("near-and-far", "Near and far", func() *dataset.Table { // two directions, three lengths
		return newPointTable(
			[]float64{0.86, 0.24}, []float64{0.95, 0.36}, []float64{0.24, 0.86}, []float64{0.25, 0.07},
			[]float64{0.06, 0.19}, []float64{0.37, 0.93}, []float64{0.77, 0.38}, []float64{0.56, 0.12},
			[]float64{0.20, 0.70}, []float64{0.14, 0.31}, []float64{0.47, 0.20}, []float64{0.40, 0.78})
	}),
	defineFixedDataset("restless", "Four restless patterns", func() *dataset.Table {
		return NewBinaryTable("10111", "01010", "00010", "01100").WithLabels("pattern", []string{"A", "B", "C", "D"})
	}),
	defineGeneratedDataset("far-blobs", "Four distant blobs", 400,
		newGaussianMixtureSampler(0.05, [2]float64{2.25, 2.25}, [2]float64{2.75, 2.25}, [2]float64{2.25, 2.75}, [2]float64{2.75, 2.75})),
	defineGeneratedDataset("rays", "Four directions", 200, sampleRays),
	defineGeneratedDataset("parabola", "y = x²", 500, func(_ int, random *rand.Rand) ([]float64, int) {
		x := random.Float64()
		return []float64{x, x * x}, 0
	}),
	{Name: "leaves", Title: "Leaf colors (synthetic)", DefaultRowCount: 400, buildTable: buildLeafColors},
	defineFixedDataset("keyed-letters", "Three keys, three letters", buildKeyedLetters),
}

func newPointTable(rows ...[]float64) *dataset.Table {
	return &dataset.Table{Columns: []string{"x", "y"}, Rows: rows, IsSynthetic: true}
}

// sampleRays samples four classes that differ in direction and not in length.
func sampleRays(i int, random *rand.Rand) ([]float64, int) {
	degrees := []float64{25, 100, 195, 300}[i%4] + 8*random.NormFloat64()
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	length := 0.35 + 0.6*random.Float64()
	return []float64{length * cos, length * sin}, i%4 + 1
}

// buildLeafColors returns a synthetic substitute for Han Liqun's tobacco leaf colors, whose measurements are not published.
func buildLeafColors(rowCount int, random *rand.Rand) *dataset.Table {
	names := []string{"red-brown", "orange", "lemon", "yellow-green"}
	centers := [][]float64{{0.2, 0.35, 0.55}, {0.4, 0.55, 0.8}, {0.6, 0.75, 0.65}, {0.8, 0.5, 0.4}}
	table, labels := &dataset.Table{Columns: []string{"hue", "lightness", "saturation"}, IsSynthetic: true}, make([]string, rowCount)
	for i := range labels {
		table.Rows, labels[i] = append(table.Rows, addGaussianNoise(random, 0.07, slices.Clone(centers[i%4])...)), names[i%4]
	}
	return table.WithLabels("color", labels)
}

// buildKeyedLetters returns three letter images, each prefixed with a one-hot key. The union of the first two is an E.
func buildKeyedLetters() *dataset.Table {
	letters := NewCharacterTable("FLO")
	table := &dataset.Table{
		Columns: slices.Concat([]string{"key1", "key2", "key3"}, letters.Columns), Rows: dataset.NewRows(3, 3+letters.GetDimension()),
		OneHotColumnCount: 3,
	}
	for i, row := range table.Rows {
		row[i] = 1
		copy(row[table.OneHotColumnCount:], letters.Rows[i])
	}
	return table.WithLabels("character", letters.GetLabels())
}
