// Package kernel evaluates classifiers whose outputs are weighted sums of Gaussian kernels on shared centers: RBF networks,
// support vector machines and probabilistic neural networks. It scores points in batches, which is faster than evaluating
// those networks point by point.
package kernel

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/pnn"
	"selforg/internal/nets/rbf"
	"selforg/internal/nets/vec"
)

// Classifier gives each class a score; the highest wins. It is immutable.
type Classifier struct {
	Outputs []rbf.Network // one per class, or a single signed output for two classes
	PNN     *pnn.Network  // nil unless Outputs are class sums that must be normalized to probabilities

	classWeights []float64 // of PNN
}

// NewPNNClassifier returns the classifier whose scores are net.ComputeProbabilities, or nil scores if net has no patterns.
func NewPNNClassifier(net pnn.Network) *Classifier {
	c := &Classifier{PNN: &net, classWeights: net.ComputeClassWeights()}
	for range net.ClassCount {
		c.Outputs = append(c.Outputs, rbf.NewNetwork(net.Patterns, net.Sigma))
	}
	for i, class := range net.ClassIndices {
		c.Outputs[class].Weights[i] = 1
	}
	return c
}

// GetCenters returns the centers that all outputs share.
func (c *Classifier) GetCenters() [][]float64 { return c.Outputs[0].Centers }

// GetSigma returns the kernel width that all outputs share.
func (c *Classifier) GetSigma() float64 { return c.Outputs[0].Sigma }

// HasWeight reports whether center j has a nonzero weight in any output.
func (c *Classifier) HasWeight(j int) bool {
	return slices.ContainsFunc(c.Outputs, func(output rbf.Network) bool { return output.Weights[j] != 0 })
}

// SumCache holds the kernel sums of a classifier at a fixed set of points. The zero value is empty.
type SumCache struct {
	sums       []float64 // output-major
	classifier *Classifier
}

// Clone returns an independent copy.
func (s SumCache) Clone() SumCache { return SumCache{slices.Clone(s.sums), s.classifier} }

// EstimateSizeBytes returns the size of the cached sums.
func (s SumCache) EstimateSizeBytes() int { return 8 * len(s.sums) }

// ScorePoints returns the class scores of each of points. If cache is not nil, it adds only the kernels whose weights differ from
// those of the previous call with cache, which must have had the same points and output count, and a prefix of c's centers.
func (c *Classifier) ScorePoints(points [][]float64, cache *SumCache) [][]float64 {
	const batchSize = 1000 // points per goroutine
	if cache == nil {
		cache = &SumCache{}
	}
	if cache.classifier == nil || cache.classifier.GetSigma() != c.GetSigma() {
		*cache = SumCache{sums: make([]float64, len(points)*len(c.Outputs))}
	}
	var workers sync.WaitGroup
	for startIndex := 0; startIndex < len(points); startIndex += batchSize {
		workers.Go(func() { c.updateSums(cache, points, startIndex, min(len(points), startIndex+batchSize)) })
	}
	workers.Wait()
	cache.classifier = c
	return c.convertSumsToScores(cache.sums, points)
}

// updateSums updates the cached sums of points[startIndex:endIndex] to c's weights.
func (c *Classifier) updateSums(cache *SumCache, points [][]float64, startIndex, endIndex int) {
	activations := make([]float64, endIndex-startIndex)
	for j, center := range c.GetCenters() {
		hasActivations := false
		for k, output := range c.Outputs {
			change := output.Weights[j]
			if cache.classifier != nil && j < len(cache.classifier.GetCenters()) {
				change -= cache.classifier.Outputs[k].Weights[j]
			}
			if change == 0 {
				continue
			}
			if !hasActivations {
				computeActivations(activations, points[startIndex:endIndex], center, output.Sigma)
				hasActivations = true
			}
			floats.AddScaled(cache.sums[k*len(points):][startIndex:endIndex], change, activations)
		}
	}
}

// computeActivations sets activations[i] to the Gaussian kernel between points[i] and center.
func computeActivations(activations []float64, points [][]float64, center []float64, sigma float64) {
	exponentFactor := -1 / (2 * sigma * sigma)
	for i, x := range points {
		activations[i] = pnn.ComputeFlushedExp(exponentFactor * vec.ComputeSquaredDistance(x, center))
	}
}

// ScoreGrid returns the class scores of the two-dimensional grid xs × ys, in row-major order. It exploits that an isotropic
// Gaussian is separable into a row factor and a column factor. For a PNN it returns log probabilities, which, unlike
// probabilities, interpolate smoothly across the decision boundary.
func (c *Classifier) ScoreGrid(xs, ys []float64) [][]float64 {
	sigma := c.GetSigma()
	computeGaussian := func(offset float64) float64 { return pnn.ComputeFlushedExp(-offset * offset / (2 * sigma * sigma)) }
	points := newRows(len(xs)*len(ys), 2)
	for i, point := range points {
		point[0], point[1] = xs[i%len(xs)], ys[i/len(xs)]
	}
	sums := make([]float64, len(points)*len(c.Outputs))
	columnFactors := make([]float64, len(xs))
	for k, output := range c.Outputs {
		for j, center := range output.Centers {
			if output.Weights[j] == 0 {
				continue
			}
			for column, x := range xs {
				columnFactors[column] = computeGaussian(x - center[0])
			}
			for row, y := range ys {
				if rowFactor := computeGaussian(y - center[1]); rowFactor > 0 {
					floats.AddScaled(sums[k*len(points)+row*len(xs):][:len(xs)], output.Weights[j]*rowFactor, columnFactors)
				}
			}
		}
	}
	allScores := c.convertSumsToScores(sums, points)
	if c.PNN != nil {
		for _, scores := range allScores {
			for class, probability := range scores {
				scores[class] = math.Log(max(probability, 1e-300))
			}
		}
	}
	return allScores
}

// convertSumsToScores returns the class scores of each of points. sums holds the kernel sums in output-major order.
func (c *Classifier) convertSumsToScores(sums []float64, points [][]float64) [][]float64 {
	if c.PNN != nil && len(c.GetCenters()) == 0 {
		return make([][]float64, len(points))
	}
	allScores := newRows(len(points), max(2, len(c.Outputs)))
	for i, scores := range allScores {
		for k, output := range c.Outputs {
			scores[k] = sums[k*len(points)+i] + output.GetBias()
		}
		switch {
		case len(c.Outputs) == 1:
			scores[1] = -scores[0]
		case c.PNN == nil:
		case floats.Max(scores) > 1e-280:
			pnn.NormalizeClassSums(scores, c.classWeights)
		default: // the sums underflow far from every pattern
			allScores[i] = c.PNN.ComputeProbabilities(points[i])
		}
	}
	return allScores
}

// newRows returns a zero matrix whose rows share one allocation.
func newRows(rowCount, columnCount int) [][]float64 {
	return slices.AppendSeq(make([][]float64, 0, rowCount), slices.Chunk(make([]float64, rowCount*columnCount), columnCount))
}
