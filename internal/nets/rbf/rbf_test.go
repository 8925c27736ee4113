package rbf_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/rbf"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestBasisDecreasesWithEuclideanDistance(t *testing.T) {
	net := rbf.NewNetwork([][]float64{{1, 1}}, 5)
	nettest.AssertNear(t, "the response at the center", net.ComputeBasis(0, []float64{1, 1}), 1, 0)
	nettest.AssertNear(t, "the response one σ away", net.ComputeBasis(0, []float64{4, 5}), 0.6065306597126334, 1e-15)
}

// G is [[1 1] [0 1]], so (GᵀG + I)w = Gᵀy reads [[2 1] [1 3]]w = (3, 4).
func TestFitMatchesAnalyticSolution(t *testing.T) {
	net, err := rbf.NewNetwork([][]float64{{0}}, 1).FitWeights([][]float64{{0}, {100}}, []float64{3, 1}, 1)
	if err != nil {
		t.Fatal(err)
	}
	nettest.AssertSliceNear(t, "weights", net.Weights, []float64{1, 1}, 1e-12)
	nettest.AssertNear(t, "the output at the center", net.ComputeOutput([]float64{0}), 2, 1e-12)
}

func TestOneCenterPerSampleSolvesXOR(t *testing.T) {
	corners, targets := [][]float64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, []float64{-1, 1, 1, -1}
	net, err := rbf.NewNetwork(corners, 0.7).FitWeights(corners, targets, 1e-9)
	if err != nil {
		t.Fatal(err)
	}
	for i, x := range corners {
		nettest.AssertNear(t, "the output", net.ComputeOutput(x), targets[i], 1e-6)
	}
}

func TestFitMinimizesRegularizedCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		dim := rapid.IntRange(1, 4).Draw(t, "dim")
		generatePoints := func(count, dim int) [][]float64 {
			rows := make([][]float64, count)
			for i := range count * dim {
				rows[i/dim] = append(rows[i/dim], random.NormFloat64())
			}
			return rows
		}
		inputs := generatePoints(rapid.SampledFrom([]int{0, 1, 7, 256, 600}).Draw(t, "samples"), dim)
		targets := slices.Concat(generatePoints(len(inputs), 1)...)
		lambda := rapid.Float64Range(1e-4, 10).Draw(t, "lambda")
		net, err := rbf.NewNetwork(generatePoints(rapid.IntRange(0, 5).Draw(t, "centers"), dim), 1).FitWeights(inputs, targets, lambda)
		if err != nil {
			t.Fatal(err)
		}
		computeCost := func() float64 {
			sum := lambda * floats.Dot(net.Weights, net.Weights)
			for i, x := range inputs {
				sum += math.Pow(targets[i]-net.ComputeOutput(x), 2)
			}
			return sum
		}
		minCost := computeCost()
		for k, w := range slices.Clone(net.Weights) {
			for _, perturbation := range []float64{-1e-3, 1e-3} {
				net.Weights[k] = w + perturbation
				if computeCost() <= minCost {
					t.Fatalf("perturbing weight %d by %g does not increase the cost", k, perturbation)
				}
			}
			net.Weights[k] = w
		}
	})
}

func TestDuplicateCentersRequireRegularization(t *testing.T) {
	inputs := [][]float64{{0}, {0}, {0}, {0}}
	if _, err := rbf.NewNetwork(inputs[:2], 1).FitWeights(inputs, []float64{1, 2, 3, 4}, 1e-30); !errors.Is(err, rbf.ErrSingular) {
		t.Errorf("error = %v, expected ErrSingular", err)
	}
}

// The centers are so far apart that G is the identity plus the bias column, and the fit interpolates the targets.
func TestFitClassifierEncodesClassesOneVsRest(t *testing.T) {
	inputs := [][]float64{{0}, {100}, {200}}
	outputs, lambda := rbf.NewNetwork(inputs, 1).FitClassifier(inputs, []int{2, 0, 1}, 3, 1e-9)
	nettest.AssertNear(t, "effective λ", lambda, 1e-9, 0)
	var scores []float64
	for _, output := range outputs {
		scores = append(scores, output.ComputeOutput(inputs[0]))
	}
	nettest.AssertSliceNear(t, "scores of a class 2 sample", scores, []float64{-1, -1, 1}, 1e-6)
}

func TestFitClassifierIncreasesLambdaWhileSingular(t *testing.T) {
	inputs := [][]float64{{0}, {0}, {0}, {0}}
	outputs, lambda := rbf.NewNetwork(inputs[:2], 1).FitClassifier(inputs, []int{0, 0, 0, 1}, 2, 1e-30)
	nettest.AssertInRange(t, "effective λ", lambda, 1e-16, 1e-13)
	nettest.AssertNear(t, "output count", float64(len(outputs)), 1, 0)
}
