package builtin

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
)

// Regression datasets have their target in the last column. Mixtures have one row per time step.
var signalDatasets = []Definition{
	defineNoisyCurveDataset("noisy-sine", "Noisy sine", 30, 0, 10, 0.2),
	defineNoisyCurveDataset("noisy-step", "Noisy step", 60, 0, 10, 0.08),
	defineNoisyCurveDataset("noisy-line", "Noisy line", 80, -1, 2, 0.4),
	defineGeneratedDataset("tilted-plane", "Tilted plane", 200, func(_ int, random *rand.Rand) ([]float64, int) {
		x1, x2 := 2*random.Float64()-1, 2*random.Float64()-1
		return []float64{x1, x2, 0.5 + 2*x1 - x2}, 0
	}, "x₁", "x₂", "target"),
	defineMixtureDataset("three-signals", "Three mixed signals", func(k float64, random *rand.Rand) []float64 {
		return []float64{
			math.Sqrt2 * math.Sin(2*math.Pi*k/100), math.Copysign(1, 36.5-math.Mod(k, 74)), standardizeUniform(random.Float64()),
		}
	}),
	defineMixtureDataset("two-signals", "Two mixed signals", func(k float64, _ *rand.Rand) []float64 {
		// a sawtooth and a triangle
		return []float64{standardizeUniform(math.Mod(k/61.8, 1)), standardizeUniform(math.Abs(math.Mod(k/22.3, 2) - 1))}
	}),
	defineMixtureDataset("two-bells", "Two mixed bells", func(k float64, _ *rand.Rand) []float64 {
		return []float64{computeDampedSine(k, 97.3, 7.1), computeDampedSine(k+90, 131.7, 16.3)}
	}),
	defineMixtureDataset("two-noises", "Two mixed Gaussian noises", func(_ float64, random *rand.Rand) []float64 {
		return []float64{random.NormFloat64(), random.NormFloat64()}
	}),
}

var referenceFunctions = map[string]func(x float64) float64{
	// The least-squares fit of a(1 − exp(−bt)).
	"rabbit-lens": func(days float64) float64 { return 233.846 * (1 - math.Exp(-0.006042*days)) },
	"noisy-line":  func(x float64) float64 { return 2*x - 0.5 },
	"noisy-sine":  math.Sin,
	"noisy-step":  func(x float64) float64 { return (1 + math.Copysign(1, x-5)) / 2 },
}

// FindReferenceFunction returns the noise-free function of the two-column built-in dataset t, or nil.
func FindReferenceFunction(t *dataset.Table) func(x float64) float64 {
	return referenceFunctions[t.Name]
}

// defineNoisyCurveDataset samples referenceFunctions[name] on [minX, maxX] and adds Gaussian noise of the given standard
// deviation.
func defineNoisyCurveDataset(name, title string, rowCount int, minX, maxX, deviation float64) Definition {
	return defineGeneratedDataset(name, title, rowCount, func(_ int, random *rand.Rand) ([]float64, int) {
		x := minX + (maxX-minX)*random.Float64()
		return []float64{x, referenceFunctions[name](x) + deviation*random.NormFloat64()}, 0
	})
}

var twoSourceMixingMatrix = [][]float64{{1, 0.45}, {0.55, 0.8}}

var mixingMatrices = map[string][][]float64{
	"three-signals": {{0.56, 0.79, -0.37}, {-0.75, 0.65, 0.86}, {0.17, 0.32, -0.48}},
	"two-signals":   twoSourceMixingMatrix, "two-bells": twoSourceMixingMatrix, "two-noises": twoSourceMixingMatrix,
}

// FindMixingMatrix returns the rows of A for a built-in mixture x = As of independent sources, or nil.
func FindMixingMatrix(t *dataset.Table) [][]float64 {
	if mixing := mixingMatrices[t.Name]; len(mixing) == t.GetDimension() {
		return mixing
	}
	return nil
}

// defineMixtureDataset multiplies mixingMatrices[name] by the sources at each time step k. The sources have mean 0 and variance
// 1.
func defineMixtureDataset(name, title string, sampleSources func(k float64, random *rand.Rand) []float64) Definition {
	return defineGeneratedDataset(name, title, 5000, func(k int, random *rand.Rand) (x []float64, _ int) {
		s := sampleSources(float64(k), random)
		for _, row := range mixingMatrices[name] {
			x = append(x, floats.Dot(row, s))
		}
		return x, 0
	}, []string{"x₁", "x₂", "x₃"}[:len(mixingMatrices[name])]...)
}

// standardizeUniform maps u, uniform on [0, 1], to mean 0 and variance 1.
func standardizeUniform(u float64) float64 { return math.Sqrt(12) * (u - 0.5) }

// computeDampedSine returns, at time step k, a sine of the given period that restarts every interval steps and decays
// exponentially.
func computeDampedSine(k, interval, period float64) float64 {
	timeSinceOnset := math.Mod(k, interval)
	return 4.5 * math.Exp(-5*timeSinceOnset/interval) * math.Sin(2*math.Pi*timeSinceOnset/period)
}
