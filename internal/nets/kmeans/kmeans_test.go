package kmeans_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/kmeans"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestIterationsMatchScikitLearn(t *testing.T) {
	reference := nettest.LoadReference[struct {
		Tolerance      float64
		Inputs         [][]float64
		InitialCenters [][]float64 `json:"initial_centres"` //nolint:misspell // the file's key
		Expected       struct {
			CentersAfterFirstIteration [][]float64 `json:"centres_after_first_iteration"` //nolint:misspell // the file's key
			FinalCenters               [][]float64 `json:"centres"`                       //nolint:misspell // the file's key
			Assignment                 []int
			Inertia                    float64
		}
	}](t, "kmeans")
	centers, expected := codebook.NewCodebook(reference.InitialCenters, codebook.Euclidean), reference.Expected
	hasMoved := kmeans.TrainStep(centers, reference.Inputs, nil)
	nettest.AssertRowsNear(t, "after one iteration", centers.GetWeightRows(), expected.CentersAfterFirstIteration, reference.Tolerance)
	for hasMoved {
		hasMoved = kmeans.TrainStep(centers, reference.Inputs, nil)
	}
	assignment := centers.AssignSamples(reference.Inputs)
	nettest.AssertRowsNear(t, "at the end", centers.GetWeightRows(), expected.FinalCenters, reference.Tolerance)
	nettest.AssertNear(t, "inertia", kmeans.ComputeInertia(assignment), expected.Inertia, reference.Tolerance)
	if !slices.Equal(assignment.WinnerIndices, expected.Assignment) {
		t.Errorf("the assignment is %v, expected %v", assignment.WinnerIndices, expected.Assignment)
	}
}

func TestTiesSelectFirstCenterAndEmptyClusterIsUnchanged(t *testing.T) {
	centers := codebook.NewCodebook([][]float64{{0}, {2}, {50}}, codebook.Euclidean)
	kmeans.TrainStep(centers, [][]float64{{1}, {4}}, nil)
	nettest.AssertRowsNear(t, "centers", centers.GetWeightRows(), [][]float64{{1}, {4}, {50}}, 0)
}

func TestInertiaNeverIncreases(t *testing.T) {
	pointsGenerator := rapid.SliceOfN(rapid.SliceOfN(rapid.Float64Range(-5, 5), 3, 3), 1, 30)
	rapid.Check(t, func(t *rapid.T) {
		centers := codebook.NewCodebook(pointsGenerator.Draw(t, "centers"), codebook.Euclidean)
		samples := pointsGenerator.Draw(t, "samples")
		for range 10 {
			previousInertia := kmeans.ComputeInertia(centers.AssignSamples(samples))
			kmeans.TrainStep(centers, samples, nil)
			nettest.AssertInRange(t, "inertia", kmeans.ComputeInertia(centers.AssignSamples(samples)), 0, previousInertia+1e-9)
		}
	})
}

func TestPlusPlusSamplesBySquaredDistance(t *testing.T) {
	random, counts := rand.New(rand.NewPCG(1, 1)), map[[2]float64]float64{}
	for range 6000 {
		centers := kmeans.SelectPlusPlusCenters(2, [][]float64{{0}, {1}, {3}}, random)
		counts[[2]float64{centers[0][0], centers[1][0]}]++
	}
	nettest.AssertNear(t, "3 after 0", counts[[2]float64{0, 3}]/2000, 9.0/10, 0.06)
	nettest.AssertNear(t, "0 after 1", counts[[2]float64{1, 0}]/2000, 1.0/5, 0.03)
	nettest.AssertNear(t, "the same sample twice", counts[[2]float64{0, 0}], 0, 0)
	nettest.AssertRowsNear(t, "more centers than samples", kmeans.SelectPlusPlusCenters(3, [][]float64{{7}}, random),
		[][]float64{{7}, {7}, {7}}, 0)
}

func TestTraceHoldsAssignmentAndClusterSums(t *testing.T) {
	centers := codebook.NewCodebook([][]float64{{0}, {2}}, codebook.Euclidean)
	samples := [][]float64{{0}, {2}, {10}, {12}}
	var trace kmeans.StepTrace
	kmeans.TrainStep(centers, samples, &trace)
	kmeans.TrainStep(centers, samples, nil) // must not overwrite the trace
	if !slices.Equal(trace.Winners, []int{0, 1, 1, 1}) || trace.Clusters[1].Size != 3 || trace.Clusters[1].Sum[0] != 24 {
		t.Errorf("trace is %+v, expected 3 samples with sum 24 in cluster 1", trace)
	}
	nettest.AssertRowsNear(t, "centers before", trace.CentersBefore.GetWeightRows(), [][]float64{{0}, {2}}, 0)
	nettest.AssertRowsNear(t, "centers after", trace.CentersAfter.GetWeightRows(), [][]float64{{0}, {8}}, 0)
}

func TestClustersAreNumberedByFirstAppearance(t *testing.T) {
	actual := kmeans.ClusterSamples([][]float64{{9}, {0}, {9.1}, {5}, {0.1}}, 3, 10, 20, rand.New(rand.NewPCG(1, 1)))
	if expected := []int{0, 1, 0, 2, 1}; !slices.Equal(actual, expected) {
		t.Errorf("clusters are %v, expected %v", actual, expected)
	}
}
