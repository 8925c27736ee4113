package kernel_test

import (
	"math"
	"testing"

	"selforg/internal/nets/kernel"
	"selforg/internal/nets/nettest"
	"selforg/internal/nets/pnn"
	"selforg/internal/nets/rbf"
)

// halvingSigma is the width at which a kernel is 2^(−d²) at distance d.
var halvingSigma = 1 / math.Sqrt(2*math.Ln2)

func newBinaryClassifier(sigma float64, weights ...float64) *kernel.Classifier {
	centers := [][]float64{{0, 0}, {1, 1}}[:len(weights)-1]
	return &kernel.Classifier{Outputs: []rbf.Network{{Centers: centers, Sigma: sigma, Weights: weights}}}
}

func TestGridAndPointScoresMatchAnalyticValues(t *testing.T) {
	classifier := newBinaryClassifier(halvingSigma, 8, -4, 1)
	expected := [][]float64{{8, -8}, {3, -3}, {3, -3}, {-1, 1}}
	points := [][]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
	nettest.AssertRowsNear(t, "point scores", classifier.ScorePoints(points, nil), expected, 1e-12)
	nettest.AssertRowsNear(t, "grid scores", classifier.ScoreGrid([]float64{0, 1}, []float64{0, 1}), expected, 1e-12)
}

func TestCachedScoresMatchUncachedScores(t *testing.T) {
	points := make([][]float64, 2500) // three batches
	for i := range points {
		points[i] = []float64{float64(i) / 1000, 0.5}
	}
	var cache kernel.SumCache
	for _, classifier := range []*kernel.Classifier{
		newBinaryClassifier(1, 2, 0), newBinaryClassifier(1, 2, -1, 0), newBinaryClassifier(1, 0, 3, 1), newBinaryClassifier(2, 0, 3, 1),
	} {
		nettest.AssertRowsNear(t, "scores", classifier.ScorePoints(points, &cache), classifier.ScorePoints(points, nil), 1e-12)
	}
}

func TestPNNScoresAreProbabilitiesDespiteUnderflow(t *testing.T) {
	net := pnn.Network{Patterns: [][]float64{{0}, {1}}, ClassIndices: []int{0, 1}, ClassCount: 2, Sigma: halvingSigma}
	scores := kernel.NewPNNClassifier(net).ScorePoints([][]float64{{0}, {1000}}, nil)
	nettest.AssertRowsNear(t, "scores", scores, [][]float64{{2.0 / 3, 1.0 / 3}, {0, 1}}, 1e-12)

	scores = kernel.NewPNNClassifier(pnn.Network{ClassCount: 2, Sigma: 1}).ScorePoints([][]float64{{0}}, nil)
	if scores[0] != nil {
		t.Errorf("scores = %v without patterns, expected nil", scores[0])
	}
}
