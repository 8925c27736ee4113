package builtin

import (
	"math"
	"math/rand/v2"

	"selforg/internal/dataset"
)

// cityDatasets are two-dimensional inputs for the traveling salesman problem, clustering and topology learning.
var cityDatasets = []Definition{
	defineGeneratedDataset("cities", "Random cities", 30, newRegionSampler(func(_, _ float64) bool { return true })),
	defineGeneratedDataset("islands", "Cities on islands", 45,
		newGaussianMixtureSampler(0.075, [2]float64{0.2, 0.72}, [2]float64{0.8, 0.76}, [2]float64{0.52, 0.22})),
	defineGeneratedDataset("coast", "Cities on a coast", 60, sampleCoast),
	{Name: "round-cities", Title: "Cities on a circle", DefaultRowCount: 20, buildTable: buildRegularPolygon},
	defineGeneratedDataset("towns", "Five towns", 500,
		newGaussianMixtureSampler(0.09, [2]float64{0.22, 0.74}, [2]float64{0.78, 0.78}, [2]float64{1.3, 0.6},
			[2]float64{0.95, 0.24}, [2]float64{0.42, 0.26})),
	defineGeneratedDataset("shapes", "Areas and lines", 2000, sampleShapes),
}

// sampleCoast samples a noisy closed curve with five lobes.
func sampleCoast(_ int, random *rand.Rand) ([]float64, int) {
	angle := 2 * math.Pi * random.Float64()
	sin, cos := math.Sincos(angle)
	radius := 0.35 + 0.13*math.Sin(5*angle)
	return addGaussianNoise(random, 0.015, 0.5+radius*cos, 0.5+radius*sin), 0
}

// sampleShapes samples a mix of one- and two-dimensional manifolds: a rectangle with an attached curve, a circle and a disk.
func sampleShapes(i int, random *rand.Rand) ([]float64, int) {
	u, v := random.Float64(), random.Float64()
	switch i % 8 {
	case 0:
		return addGaussianNoise(random, 0.006, 0.46+0.53*u, 0.19-0.15*math.Sin(2*math.Pi*u)), 0
	case 1, 2:
		sin, cos := math.Sincos(2 * math.Pi * u)
		return addGaussianNoise(random, 0.006, 0.76+0.22*cos, 0.73+0.22*sin), 0
	case 3:
		sin, cos := math.Sincos(2 * math.Pi * u)
		return []float64{0.2 + 0.17*math.Sqrt(v)*cos, 0.82 + 0.17*math.Sqrt(v)*sin}, 0
	}
	return []float64{0.01 + 0.45*u, 0.01 + 0.48*v}, 0
}

// buildRegularPolygon returns the vertices of a regular polygon, whose shortest tour is known.
func buildRegularPolygon(rowCount int, _ *rand.Rand) *dataset.Table {
	table := &dataset.Table{IsSynthetic: true, Columns: []string{"x", "y"}, Rows: dataset.NewRows(rowCount, 2)}
	for i, row := range table.Rows {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(rowCount))
		row[0], row[1] = 0.5+0.4*cos, 0.5+0.4*sin
	}
	return table
}
