// Package kmeans implements Lloyd's k-means, also known as LBG. An iteration assigns every sample to its nearest center,
// and then updates the centers:
//
//	w_j = the mean of the samples assigned to j
package kmeans

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
)

// Cluster holds the count and the sum of the samples assigned to one center.
type Cluster struct {
	Size int
	Sum  []float64
}

// StepTrace holds the intermediate values of one iteration.
type StepTrace struct {
	CentersBefore, CentersAfter *codebook.Codebook
	Winners                     []int // per sample
	Clusters                    []Cluster
}

// TrainStep runs one iteration on centers and reports whether any center changed. trace may be nil.
func TrainStep(centers *codebook.Codebook, samples [][]float64, trace *StepTrace) (hasMoved bool) {
	winners := centers.FindWinners(samples)
	clusters := accumulateClusters(centers, samples, winners)
	if trace != nil {
		*trace = StepTrace{CentersBefore: centers.Clone(), Winners: winners, Clusters: clusters}
	}
	hasMoved = updateCenters(centers, clusters)
	if trace != nil {
		trace.CentersAfter = centers.Clone()
	}
	return hasMoved
}

// IsConverged reports whether an iteration would leave centers unchanged. winners must be the current assignment of samples.
func IsConverged(centers *codebook.Codebook, samples [][]float64, winners []int) bool {
	return !updateCenters(centers.Clone(), accumulateClusters(centers, samples, winners))
}

// ClusterSamples returns each sample's cluster in the lowest-inertia result of restartCount runs from k-means++ centers,
// each of at most maxIterationCount iterations. Clusters are numbered in order of first appearance. samples must not be empty.
func ClusterSamples(samples [][]float64, clusterCount, restartCount, maxIterationCount int, random *rand.Rand) []int {
	minInertia, bestClusters := math.Inf(1), make([]int, len(samples))
	for range restartCount {
		centers := codebook.NewCodebook(SelectPlusPlusCenters(clusterCount, samples, random), codebook.Euclidean)
		for range maxIterationCount {
			if !TrainStep(centers, samples, nil) {
				break
			}
		}
		assignment := centers.AssignSamples(samples)
		if inertia := ComputeInertia(assignment); inertia < minInertia {
			minInertia, bestClusters = inertia, assignment.WinnerIndices
		}
	}
	var clusterOrder []int
	for i, cluster := range bestClusters {
		if !slices.Contains(clusterOrder, cluster) {
			clusterOrder = append(clusterOrder, cluster)
		}
		bestClusters[i] = slices.Index(clusterOrder, cluster)
	}
	return bestClusters
}

// accumulateClusters returns the count and sum of each center's samples. Samples with winner −1 are skipped.
func accumulateClusters(centers *codebook.Codebook, samples [][]float64, winners []int) []Cluster {
	clusters := make([]Cluster, centers.GetUnitCount())
	for j := range clusters {
		clusters[j].Sum = make([]float64, centers.GetDimension())
	}
	for i, j := range winners {
		if j >= 0 {
			clusters[j].Size++
			floats.Add(clusters[j].Sum, samples[i])
		}
	}
	return clusters
}

// updateCenters sets each center with a nonempty cluster to the cluster's mean, and reports whether any center changed.
func updateCenters(centers *codebook.Codebook, clusters []Cluster) (hasMoved bool) {
	for j, cluster := range clusters {
		if cluster.Size == 0 {
			continue
		}
		mean := make([]float64, len(cluster.Sum))
		for k, sum := range cluster.Sum {
			mean[k] = sum / float64(cluster.Size)
		}
		hasMoved = hasMoved || !slices.Equal(mean, centers.GetUnitWeights(j))
		centers.SetUnitWeights(j, mean)
	}
	return hasMoved
}

// ComputeInertia returns the sum of squared distances from the samples to their winners, or NaN if no sample has a winner. An
// iteration never increases it.
func ComputeInertia(assignment codebook.Assignment) float64 {
	return float64(len(assignment.WinnerIndices)) * assignment.ComputeMeanSquaredError()
}

// SelectPlusPlusCenters is k-means++ initialization: each center is a sample, drawn with probability proportional to its squared
// distance from the nearest previous center. samples must not be empty.
func SelectPlusPlusCenters(centerCount int, samples [][]float64, random *rand.Rand) [][]float64 {
	sampleCodebook := codebook.NewCodebook(samples, codebook.Euclidean)
	minSquaredDistances := slices.Repeat([]float64{math.Inf(1)}, len(samples))
	cumulativeSums := make([]float64, len(samples))
	centers := [][]float64{samples[random.IntN(len(samples))]}
	for len(centers) < centerCount {
		for i, squaredDistance := range sampleCodebook.ComputeCosts(centers[len(centers)-1]) {
			minSquaredDistances[i] = min(minSquaredDistances[i], squaredDistance)
		}
		floats.CumSum(cumulativeSums, minSquaredDistances)
		sampleIndex, _ := slices.BinarySearch(cumulativeSums, (1-random.Float64())*cumulativeSums[len(cumulativeSums)-1])
		centers = append(centers, samples[sampleIndex])
	}
	return centers
}
