package hamming

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// EvaluationSampleCount is the minimum number of noisy samples in an evaluation.
const EvaluationSampleCount = 300

// FlipBits returns pattern with each bit flipped with the given probability. It consumes one random number per bit, so a higher
// probability flips a superset.
func FlipBits(pattern []float64, probability float64, random *rand.Rand) []float64 {
	x := slices.Clone(pattern)
	for k := range x {
		if random.Float64() < probability {
			x[k] = 1 - x[k]
		}
	}
	return x
}

// EvaluationSet is a set of patterns from which noisy test samples are generated.
type EvaluationSet struct {
	Patterns       [][]float64 // values are 0 or 1; a network with stored prototypes has one unit per pattern
	Labels         []string    // per pattern, "" for an unlabeled one; or nil
	SampledIndices []int       // the patterns to test
}

// Evaluation holds means and fractions over the noisy samples. An undefined value is NaN.
type Evaluation struct {
	Accuracy         float64
	MeanDistance     float64 // from a sample to its winner; see Network.ComputeDistance
	MeanRoundCount   float64
	TieFraction      float64
	NoWinnerFraction float64
	WinCounts        []int // per unit
}

// AreEquivalent reports whether patterns i and j have equal bits or equal labels.
func (s EvaluationSet) AreEquivalent(i, j int) bool {
	return s.Labels != nil && s.Labels[i] != "" && s.Labels[i] == s.Labels[j] || slices.Equal(s.Patterns[i], s.Patterns[j])
}

// EvaluateNetwork runs network on copies of the sampled patterns in which each bit is flipped with flipProbability.
func (s EvaluationSet) EvaluateNetwork(network Network, flipProbability float64, random *rand.Rand) Evaluation {
	var sampleCount, scoredCount, winCount, tieCount, roundCount, distanceSum float64
	patternsByWinner := make([][]int, len(network.Weights))
	for patternIndex, x := range s.generateNoisySamples(flipProbability, random) {
		result := network.PredictWinner(x, nil)
		sampleCount++
		if network.HasStoredPrototypes || s.Labels != nil && s.Labels[patternIndex] != "" {
			scoredCount++
		}
		roundCount += float64(result.RoundCount)
		if result.Outcome == Tied {
			tieCount++
		}
		if result.Winner >= 0 {
			winCount++
			distanceSum += network.ComputeDistance(result.Winner, x)
			patternsByWinner[result.Winner] = append(patternsByWinner[result.Winner], patternIndex)
		}
	}
	correctCount := 0.0
	winCounts := make([]int, len(patternsByWinner))
	for j, patternIndices := range patternsByWinner {
		correctCount += s.countCorrectPredictions(network, j, patternIndices)
		winCounts[j] = len(patternIndices)
	}
	return Evaluation{
		Accuracy:         correctCount / scoredCount,
		MeanDistance:     distanceSum / winCount,
		MeanRoundCount:   roundCount / sampleCount,
		TieFraction:      tieCount / sampleCount,
		NoWinnerFraction: (sampleCount - winCount) / sampleCount,
		WinCounts:        winCounts,
	}
}

// ComputeBaselineAccuracy returns the accuracy of a nearest-pattern classifier on the samples that EvaluateNetwork uses.
func (s EvaluationSet) ComputeBaselineAccuracy(flipProbability float64, random *rand.Rand) float64 {
	network := NewStoredNetwork(s.Patterns)
	var sampleCount, correctCount float64
	for patternIndex, x := range s.generateNoisySamples(flipProbability, random) {
		sampleCount++
		if s.AreEquivalent(patternIndex, floats.MaxIdx(network.ComputeNetInputs(x))) {
			correctCount++
		}
	}
	return correctCount / sampleCount
}

// generateNoisySamples yields each sampled pattern's index with a noisy copy. If flipProbability is positive, it repeats the
// patterns until there are at least EvaluationSampleCount copies.
func (s EvaluationSet) generateNoisySamples(flipProbability float64, random *rand.Rand) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		passCount := 1
		if patternCount := len(s.SampledIndices); flipProbability > 0 && patternCount > 0 {
			passCount = (EvaluationSampleCount + patternCount - 1) / patternCount
		}
		for range passCount {
			for _, patternIndex := range s.SampledIndices {
				if !yield(patternIndex, FlipBits(s.Patterns[patternIndex], flipProbability, random)) {
					return
				}
			}
		}
	}
}

// countCorrectPredictions returns how many of patternIndices, the samples won by unit j, are classified correctly. A learned unit
// predicts its majority label, so without Labels the count is NaN.
func (s EvaluationSet) countCorrectPredictions(network Network, j int, patternIndices []int) float64 {
	correctCount := 0.0
	if network.HasStoredPrototypes {
		for _, patternIndex := range patternIndices {
			if s.AreEquivalent(patternIndex, j) {
				correctCount++
			}
		}
		return correctCount
	}
	if s.Labels == nil {
		return math.NaN()
	}
	voteCounts := map[string]float64{}
	for _, patternIndex := range patternIndices {
		if label := s.Labels[patternIndex]; label != "" {
			voteCounts[label]++
			correctCount = max(correctCount, voteCounts[label])
		}
	}
	return correctCount
}
