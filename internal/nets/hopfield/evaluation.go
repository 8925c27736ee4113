package hopfield

import (
	"math/rand/v2"
	"slices"
)

// Evaluation is the recall performance of a network on corrupted copies of a set of patterns.
type Evaluation struct {
	PatternRecallRates []float64   // per pattern, the fraction of its probes that are recalled exactly
	RecallRate         float64     // mean of PatternRecallRates; NaN without patterns
	StableFraction     float64     // fraction of the patterns that are fixed points; NaN without patterns
	MinEnergy          float64     // lowest energy of a pattern, or 0 if none is negative
	Example            RecallTrace // an additional recall of the first pattern; zero without patterns
}

// EvaluateRecall recalls probes that differ from one of patterns in flipCount units.
// It divides probeCount, which must be positive, evenly among the patterns, rounding up.
func (n Network) EvaluateRecall(patterns [][]float64, flipCount, probeCount int, random *rand.Rand) Evaluation {
	evaluation := Evaluation{PatternRecallRates: make([]float64, len(patterns))}
	for i, pattern := range patterns {
		evaluation.MinEnergy = min(evaluation.MinEnergy, n.ComputeEnergy(pattern))
		if i == 0 {
			n.RecallState(CorruptPattern(pattern, flipCount, random), random, &evaluation.Example)
		}
		if !n.IsStable(pattern) {
			continue // a recall ends only in a stable state
		}
		probesPerPattern := (probeCount + len(patterns) - 1) / len(patterns)
		recalledCount := 0
		for range probesPerPattern {
			if slices.Equal(n.RecallState(CorruptPattern(pattern, flipCount, random), random, nil), pattern) {
				recalledCount++
			}
		}
		evaluation.PatternRecallRates[i] = float64(recalledCount) / float64(probesPerPattern)
		evaluation.RecallRate += evaluation.PatternRecallRates[i]
		evaluation.StableFraction++
	}
	evaluation.RecallRate /= float64(len(patterns))
	evaluation.StableFraction /= float64(len(patterns))
	return evaluation
}
