// Package threshold is sequential threshold clustering: a sample joins the first cluster whose members are all within a
// dissimilarity threshold of it.
package threshold

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/vec"
)

// Metric is a dissimilarity function of two vectors.
type Metric uint8

// The metrics.
const (
	Distance Metric = iota // ‖a − b‖
	Angle                  // arccos(a·b / ‖a‖‖b‖), in degrees
)

// preprocessSample returns x for Distance. For Angle it returns x/‖x‖, or nil if x has no direction.
func (m Metric) preprocessSample(x []float64) []float64 {
	if m == Angle {
		return codebook.NormalizeVector(x)
	}
	return x
}

// computeDissimilarity applies the metric to a and b, which are results of preprocessSample.
func (m Metric) computeDissimilarity(a, b []float64) float64 {
	if m == Distance {
		return floats.Distance(a, b, 2)
	}
	// This equals arccos(a·b), which would lose half its digits near 0° and 180°.
	sum := floats.AddTo(make([]float64, len(a)), a, b)
	return 2 * math.Atan2(floats.Distance(a, b, 2), floats.Norm(sum, 2)) * 180 / math.Pi
}

// Clustering is the state of the algorithm. Samples and clusters are indexed from 0 in order of arrival.
type Clustering struct {
	Metric    Metric
	Threshold float64 // maximum dissimilarity of two members of one cluster

	Members     [][]int // sample indices per cluster
	MaxDiameter float64 // largest dissimilarity of two members of one cluster
	samples     [][]float64
}

// Comparison is the result of comparing a sample with one cluster.
type Comparison struct {
	FarthestMember int     // sample index of the most dissimilar member
	Dissimilarity  float64 // between the sample and FarthestMember
}

// SearchTrace holds the comparisons that assign a sample to a cluster.
type SearchTrace struct {
	Comparisons  []Comparison // indexed by cluster, up to the first that accepts the sample
	ClusterIndex int          // −1 if the metric is undefined for the sample
	IsNewCluster bool         // no existing cluster accepted the sample
}

// IsWithinThreshold reports whether dissimilarity is at most Threshold, with a tolerance of 1e-9.
func (c *Clustering) IsWithinThreshold(dissimilarity float64) bool {
	return dissimilarity <= c.Threshold+1e-9
}

// FindCluster compares x with the clusters in order of creation. It does not modify c.
func (c *Clustering) FindCluster(x []float64) SearchTrace {
	x = c.Metric.preprocessSample(x)
	if x == nil {
		return SearchTrace{ClusterIndex: -1}
	}
	var comparisons []Comparison
	for j, members := range c.Members {
		comparisons = append(comparisons, c.compareWithCluster(x, members))
		if c.IsWithinThreshold(comparisons[j].Dissimilarity) {
			return SearchTrace{Comparisons: comparisons, ClusterIndex: j}
		}
	}
	return SearchTrace{Comparisons: comparisons, ClusterIndex: len(c.Members), IsNewCluster: true}
}

// compareWithCluster finds the farthest member by distance, which for unit vectors grows with the angle: d² = 2 − 2a·b.
func (c *Clustering) compareWithCluster(x []float64, members []int) Comparison {
	farthestMember, maxSquaredDistance := -1, -1.0
	for _, i := range members {
		if squaredDistance := vec.ComputeSquaredDistance(c.samples[i], x); squaredDistance > maxSquaredDistance {
			farthestMember, maxSquaredDistance = i, squaredDistance
		}
	}
	return Comparison{farthestMember, c.Metric.computeDissimilarity(x, c.samples[farthestMember])}
}

// AddSample adds x to the cluster that FindCluster returns. The caller must not modify x afterward.
func (c *Clustering) AddSample(x []float64) SearchTrace {
	trace := c.FindCluster(x)
	switch j := trace.ClusterIndex; {
	case trace.IsNewCluster:
		c.Members = append(c.Members, []int{len(c.samples)})
	case j >= 0:
		c.Members[j], c.MaxDiameter = append(c.Members[j], len(c.samples)), max(c.MaxDiameter, trace.Comparisons[j].Dissimilarity)
	}
	c.samples = append(c.samples, c.Metric.preprocessSample(x))
	return trace
}

// ComputeDissimilarity compares x with the cluster member sampleIndex. For Angle, x must be nonzero.
func (c *Clustering) ComputeDissimilarity(x []float64, sampleIndex int) float64 {
	return c.Metric.computeDissimilarity(c.Metric.preprocessSample(x), c.samples[sampleIndex])
}

// Clone returns an independent copy.
func (c *Clustering) Clone() Clustering {
	clone := *c
	clone.samples, clone.Members = slices.Clip(c.samples), make([][]int, len(c.Members))
	for j, members := range c.Members {
		clone.Members[j] = slices.Clip(members) // append-only, so the clone can share the existing elements
	}
	return clone
}
