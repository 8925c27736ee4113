package builtin

import (
	"math"
	"math/rand/v2"
	"strconv"

	"selforg/internal/dataset"
)

// pointSampler returns point i of a distribution and its 1-based class, or class 0 if the distribution is unlabeled.
type pointSampler func(i int, random *rand.Rand) (point []float64, class int)

// All distributions except "cloud", "cloud-3d" and "two-gaussians" lie approximately in the unit square or cube.
var distributionDatasets = []Definition{
	defineGeneratedDataset("square", "Square", 1000, newRegionSampler(func(_, _ float64) bool { return true })),
	defineGeneratedDataset("ring", "Ring", 1000,
		newRegionSampler(func(x, y float64) bool { return math.Abs(math.Hypot(x, y)-0.39) < 0.11 })),
	defineGeneratedDataset("clusters", "Clusters", 900,
		newGaussianMixtureSampler(0.06, [2]float64{0.22, 0.72}, [2]float64{0.78, 0.76}, [2]float64{0.52, 0.22})),
	defineGeneratedDataset("spiral", "Spiral", 1000, sampleSpiral),
	defineGeneratedDataset("triangle", "Triangle", 1000, newRegionSampler(func(x, y float64) bool { return 2*math.Abs(x) < 0.5-y })),
	defineGeneratedDataset("cross", "Cross", 1000,
		newRegionSampler(func(x, y float64) bool { return min(math.Abs(x), math.Abs(y)) < 0.14 })),
	defineGeneratedDataset("uneven", "Uneven density", 1000, sampleUnevenDensity),
	defineGeneratedDataset("moons", "Two moons", 1000, sampleMoons),
	defineGeneratedDataset("blobs", "Four blobs", 400,
		newGaussianMixtureSampler(0.05, [2]float64{0.25, 0.25}, [2]float64{0.75, 0.25}, [2]float64{0.25, 0.75}, [2]float64{0.75, 0.75})),
	defineGeneratedDataset("disc", "Disc", 1000, newRegionSampler(func(x, y float64) bool { return math.Hypot(x, y) < 0.5 })),
	defineGeneratedDataset("arc", "Half circle", 1000, sampleArc),
	defineGeneratedDataset("circles", "Two circles", 1000, sampleCircles),
	defineGeneratedDataset("patches", "Two patches", 1000,
		newRegionSampler(func(x, y float64) bool { return x*y > 0 && min(math.Abs(x), math.Abs(y)) > 0.1 })),
	defineGeneratedDataset("checkers", "Checkerboard", 1000,
		newRegionSampler(func(x, y float64) bool { return (int(3*x+1.5)+int(3*y+1.5))%2 == 0 })),
	defineGeneratedDataset("strip", "Long strip", 1000, func(_ int, random *rand.Rand) ([]float64, int) {
		return []float64{4 * random.Float64(), random.Float64()}, 0
	}),
	defineGeneratedDataset("wave", "Wave", 1000,
		newRegionSampler(func(x, y float64) bool { return math.Abs(y-0.36*math.Sin(3*math.Pi*x)) < 0.12 })),
	defineGeneratedDataset("cloud", "Tilted cloud", 1000, sampleTiltedGaussian),
	defineGeneratedDataset("two-gaussians", "Two Gaussians", 500, sampleTwoGaussians),
	defineGeneratedDataset("cloud-3d", "Cloud in 3-D", 1000, sampleTiltedGaussian3D),
	defineGeneratedDataset("sphere", "Sphere", 1500, sampleSphere),
	defineGeneratedDataset("swiss-roll", "Swiss roll", 1500, sampleSwissRoll),
	defineGeneratedDataset("s-curve", "S-curve", 1200, sampleSCurve),
	defineGeneratedDataset("helix", "Helix", 1000, sampleHelix),
	defineGeneratedDataset("colors", "Colors", 1500, func(_ int, random *rand.Rand) ([]float64, int) {
		return []float64{random.Float64(), random.Float64(), random.Float64()}, 0
	}, dataset.ColorColumns...),
}

func defineGeneratedDataset(name, title string, rowCount int, samplePoint pointSampler, columns ...string) Definition {
	buildTable := func(rowCount int, random *rand.Rand) *dataset.Table {
		table := &dataset.Table{IsSynthetic: true, Columns: columns}
		if columns == nil {
			firstPoint, _ := samplePoint(0, rand.New(rand.NewPCG(0, 0)))
			table.Columns = []string{"x", "y", "z"}[:len(firstPoint)]
		}
		table.Rows = dataset.NewRows(rowCount, table.GetDimension())
		var labels []string
		for i, row := range table.Rows {
			point, class := samplePoint(i, random)
			copy(row, point)
			if class > 0 {
				labels = append(labels, strconv.Itoa(class))
			}
		}
		if labels != nil {
			return table.WithLabels("class", labels)
		}
		return table
	}
	return Definition{Name: name, Title: title, DefaultRowCount: rowCount, buildTable: buildTable}
}

// newRegionSampler samples the unit square uniformly where containsPoint is true. Its coordinates are relative to the center.
func newRegionSampler(containsPoint func(x, y float64) bool) pointSampler {
	return func(_ int, random *rand.Rand) ([]float64, int) {
		for {
			if x, y := random.Float64(), random.Float64(); containsPoint(x-0.5, y-0.5) {
				return []float64{x, y}, 0
			}
		}
	}
}

func newGaussianMixtureSampler(deviation float64, centers ...[2]float64) pointSampler {
	return func(i int, random *rand.Rand) ([]float64, int) {
		center := centers[i%len(centers)]
		return addGaussianNoise(random, deviation, center[0], center[1]), i%len(centers) + 1
	}
}

func addGaussianNoise(random *rand.Rand, deviation float64, point ...float64) []float64 {
	for k := range point {
		point[k] += deviation * random.NormFloat64()
	}
	return point
}

func sampleSpiral(_ int, random *rand.Rand) ([]float64, int) {
	curveParameter := math.Sqrt(0.02 + 0.98*random.Float64()) // uniform in arc length
	sin, cos := math.Sincos(4 * math.Pi * curveParameter)
	return addGaussianNoise(random, 0.012, 0.44+0.52*curveParameter*cos, 0.56+0.52*curveParameter*sin), 0
}

// sampleUnevenDensity samples the unit square with 80 % of the points in the left half.
func sampleUnevenDensity(i int, random *rand.Rand) ([]float64, int) {
	x := random.Float64() / 2
	if i%5 == 4 {
		x += 0.5
	}
	return []float64{x, random.Float64()}, 0
}

func sampleMoons(i int, random *rand.Rand) ([]float64, int) {
	sin, cos := math.Sincos(math.Pi * random.Float64())
	sign := float64(1 - 2*(i%2))
	return addGaussianNoise(random, 0.022, 0.5+sign*(0.3*cos-0.15), 0.5+sign*(0.42*sin-0.1)), i%2 + 1
}

// sampleArc samples the upper half of the unit circle, with noise.
func sampleArc(_ int, random *rand.Rand) ([]float64, int) {
	sin, cos := math.Sincos(math.Pi * random.Float64())
	return addGaussianNoise(random, 0.03, cos, sin), 0
}

func sampleCircles(i int, random *rand.Rand) ([]float64, int) {
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	radius := []float64{0.18, 0.45}[i%2]
	return addGaussianNoise(random, 0.018, 0.5+radius*cos, 0.5+radius*sin), i%2 + 1
}

// sampleTiltedGaussian samples a Gaussian with standard deviation 1 along the 30° axis and 0.5 perpendicular to it.
func sampleTiltedGaussian(_ int, random *rand.Rand) ([]float64, int) {
	sin, cos := math.Sincos(math.Pi / 6)
	majorCoordinate, minorCoordinate := random.NormFloat64(), 0.5*random.NormFloat64()
	return []float64{majorCoordinate*cos - minorCoordinate*sin, majorCoordinate*sin + minorCoordinate*cos}, 0
}

// sampleTiltedGaussian3D samples a Gaussian with standard deviations 1, 0.7 and 0.45 along three rotated axes.
func sampleTiltedGaussian3D(_ int, random *rand.Rand) ([]float64, int) {
	a, b, c := random.NormFloat64()/3, 0.7*random.NormFloat64()/3, 0.45*random.NormFloat64()/3
	return []float64{2*a + b + 2*c, -2*a + 2*b + c, a + 2*b - 2*c}, 0
}

func sampleTwoGaussians(i int, random *rand.Rand) ([]float64, int) {
	if i%2 == 0 {
		return addGaussianNoise(random, 1, 0, 0), 1
	}
	return addGaussianNoise(random, 2, 2, 0), 2
}

func sampleSphere(_ int, random *rand.Rand) ([]float64, int) {
	z := 2*random.Float64() - 1
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	radius := math.Sqrt(1-z*z) / 2
	return []float64{0.5 + radius*cos, 0.5 + radius*sin, 0.5 + z/2}, 0
}

func sampleSwissRoll(_ int, random *rand.Rand) ([]float64, int) {
	curveParameter := math.Sqrt(1.0/9 + 8.0/9*random.Float64())
	sin, cos := math.Sincos(4.5 * math.Pi * curveParameter)
	return []float64{0.5 + 0.5*curveParameter*cos, 0.2 + 0.6*random.Float64(), 0.5 + 0.5*curveParameter*sin}, 0
}

// sampleSCurve samples a strip that is bent into two elliptical arcs of 225°, with noise.
func sampleSCurve(_ int, random *rand.Rand) ([]float64, int) {
	const halfWidth, halfHeight, arcAngle = 0.31, 0.26, 1.25 * math.Pi
	angle := arcAngle * (2*random.Float64() - 1)
	sin, cos := math.Sincos(angle)
	x := halfWidth * sin
	z := math.Copysign(halfHeight*(1-cos), -angle) - 0.1*x // the shear slopes the middle of the S
	return addGaussianNoise(random, 0.006, 0.5+x, 0.25+0.5*random.Float64(), 0.5+z), 0
}

func sampleHelix(_ int, random *rand.Rand) ([]float64, int) {
	z := random.Float64()
	sin, cos := math.Sincos(5 * math.Pi * z)
	return addGaussianNoise(random, 0.012, 0.5+0.4*cos, 0.5+0.4*sin, z), 0
}
