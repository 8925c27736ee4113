package hamming

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/hamming"
)

// runningStatistics holds the moving averages displayed at high speed. The last quarter of the run has most of the weight, so
// they converge at any speed.
type runningStatistics struct {
	stepCount    int
	winFractions []float64 // per unit
	meanWeights  []float64 // row-major; nil for stored prototypes
}

func newRunningStatistics(network hamming.Network) runningStatistics {
	s := runningStatistics{winFractions: make([]float64, len(network.Weights))}
	if !network.HasStoredPrototypes {
		s.meanWeights = slices.Concat(network.Weights...)
	}
	return s
}

func (s *runningStatistics) recordStep(network hamming.Network, x []float64, winner int) {
	smoothingFactor := 3 / float64(s.stepCount+3)
	updateMean := func(mean, values []float64) {
		floats.Scale(1-smoothingFactor, mean)
		floats.AddScaled(mean, smoothingFactor, values)
	}
	s.stepCount++
	floats.Scale(1-smoothingFactor, s.winFractions)
	if winner >= 0 {
		s.winFractions[winner] += smoothingFactor
	}
	for j := range len(s.meanWeights) / len(x) {
		updateMean(s.meanWeights[j*len(x):][:len(x)], network.Weights[j])
	}
}

func (s *runningStatistics) Clone() runningStatistics {
	return runningStatistics{s.stepCount, slices.Clone(s.winFractions), slices.Clone(s.meanWeights)}
}
