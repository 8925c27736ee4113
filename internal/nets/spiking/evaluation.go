package spiking

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// EvaluationSet holds fixed spike trains, indexed by pattern, on which a layer is evaluated without learning.
type EvaluationSet [][]SpikeTrain

// NewEvaluationSet encodes each of inputs trainCount / len(inputs) times.
func NewEvaluationSet(inputs [][]float64, trainCount int, spikeProbability float64, random *rand.Rand) EvaluationSet {
	evaluationSet := make(EvaluationSet, len(inputs))
	for i, x := range inputs {
		for range trainCount / len(inputs) {
			evaluationSet[i] = append(evaluationSet[i], EncodeSpikes(x, spikeProbability, random))
		}
	}
	return evaluationSet
}

// Evaluation is the response of a layer to an EvaluationSet. Both purities are NaN if no neuron fires.
type Evaluation struct {
	Winners        []int   // per pattern, the result of FindWinner over all its spike trains
	Purity         float64 // fraction of all output spikes that come from the pattern's winner
	MinPurity      float64 // the lowest purity of a single pattern
	MeanSpikeCount float64 // output spikes per spike train
}

// EvaluateResponses presents every spike train of evaluationSet without changing the layer.
func (l *Layer) EvaluateResponses(evaluationSet EvaluationSet) Evaluation {
	evaluation := Evaluation{MinPurity: math.NaN()}
	var winnerSpikeCount, totalSpikeCount, trainCount int
	for _, spikeTrains := range evaluationSet {
		spikeCounts := make([]int, len(l.Weights))
		patternSpikeCount := 0
		for _, spikeTrain := range spikeTrains {
			for j, spikeCount := range l.simulateTrain(spikeTrain, nil, nil) {
				spikeCounts[j] += spikeCount
				patternSpikeCount += spikeCount
			}
		}
		maxSpikeCount := slices.Max(spikeCounts)
		purity := float64(maxSpikeCount) / float64(patternSpikeCount)
		if math.IsNaN(evaluation.MinPurity) || purity < evaluation.MinPurity {
			evaluation.MinPurity = purity
		}
		evaluation.Winners = append(evaluation.Winners, FindWinner(spikeCounts))
		winnerSpikeCount += maxSpikeCount
		totalSpikeCount += patternSpikeCount
		trainCount += len(spikeTrains)
	}
	evaluation.Purity = float64(winnerSpikeCount) / float64(totalSpikeCount)
	evaluation.MeanSpikeCount = float64(totalSpikeCount) / float64(trainCount)
	return evaluation
}

// ComputeWeightSimilarity returns the mean cosine between the weights of two neurons, or NaN if there is only one.
func (l *Layer) ComputeWeightSimilarity() float64 {
	cosineSum, pairCount := 0.0, 0
	for j, a := range l.Weights {
		for _, b := range l.Weights[:j] {
			cosineSum += floats.Dot(a, b) / math.Sqrt(floats.Dot(a, a)*floats.Dot(b, b))
			pairCount++
		}
	}
	return cosineSum / float64(pairCount)
}
