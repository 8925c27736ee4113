package spiking

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func TestThreeTicksMatchManualCalculation(t *testing.T) {
	// Neuron 1 reaches 0.8, 0.4 + 0.6 = 1 and fires, with traces 0.5, 1, 0. Neuron 2 is at 0.65 by then.
	spikeTrain, weights := SpikeTrain{{0}, {1}, {2}}, [][]float64{{0.8, 0.6, 0.2}, {0.5, 0.4, 0.7}}
	layer, trace := NewLayer(weights), &StepTrace{}
	layer.Dynamics = Dynamics{DecayFactor: 0.5, Threshold: 1, ThresholdIncrement: 0.1, HasInhibition: true}
	if spikeCounts := layer.learnSpikeTrain(spikeTrain, 0.5, trace); !slices.Equal(spikeCounts, []int{1, 0}) {
		t.Errorf("the spike counts are %v, expected [1 0]", spikeCounts)
	}
	nettest.AssertRowsNear(t, "the potentials", trace.Potentials, [][]float64{{0.8, 0.5}, {1, 0.65}, {0.1, 0.7}}, 1e-12)
	nettest.AssertRowsNear(t, "the weights", layer.Weights, [][]float64{{0.65, 0.8, 0.1}, {0.5, 0.4, 0.7}}, 1e-12)
	nettest.AssertSliceNear(t, "the thresholds", layer.ThresholdOffsets, []float64{0.095, 0}, 1e-12)

	// Without inhibition, neuron 2 reaches 0.325 + 0.7 and fires too.
	uninhibitedLayer := NewLayer(weights)
	uninhibitedLayer.Dynamics = Dynamics{DecayFactor: 0.5, Threshold: 1}
	if spikeCounts := uninhibitedLayer.simulateTrain(spikeTrain, nil, nil); !slices.Equal(spikeCounts, []int{1, 1}) {
		t.Errorf("without inhibition the spike counts are %v, expected [1 1]", spikeCounts)
	}
}

func TestLowestIndexWinsTieAndNoSpikesGiveNoWinner(t *testing.T) {
	layer := NewLayer([][]float64{{1}, {1}})
	layer.Dynamics = Dynamics{Threshold: 1, HasInhibition: true}
	if spikeCounts := layer.simulateTrain(SpikeTrain{{0}}, nil, nil); !slices.Equal(spikeCounts, []int{1, 0}) {
		t.Errorf("the spike counts are %v, expected [1 0]", spikeCounts)
	}
	if FindWinner([]int{0, 0}) != -1 || FindWinner([]int{1, 3, 3}) != 1 {
		t.Error("FindWinner must return -1 without spikes, and the lowest index in a tie")
	}
}

func TestInputsSpikeInProportionToTheirValues(t *testing.T) {
	random, spikeCounts := rand.New(rand.NewPCG(1, 1)), make([]float64, 3)
	for range 400 {
		for _, i := range slices.Concat(EncodeSpikes([]float64{0, 0.5, 1}, 0.1, random)...) {
			spikeCounts[i] += 1.0 / 400
		}
	}
	nettest.AssertSliceNear(t, "the spikes per pattern", spikeCounts, []float64{0, 5, 10}, 0.4)
}

func TestWeightsStayInBoundsAndOneNeuronFiresAtATime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fractionGenerator := rapid.Float64Range(0, 1)
		patternGenerator := rapid.SliceOfN(fractionGenerator, 6, 6)
		layer := NewLayer(rapid.SliceOfN(patternGenerator, 1, 5).Draw(t, "weights"))
		layer.Dynamics = Dynamics{
			SpikeProbability: fractionGenerator.Draw(t, "spikeProbability"), DecayFactor: ComputeDecayFactor(20),
			Threshold: rapid.Float64Range(0.01, 3).Draw(t, "threshold"), ThresholdIncrement: 0.02, HasInhibition: true,
		}
		x, random := patternGenerator.Draw(t, "x"), rand.New(rand.NewPCG(1, 1))
		previousLayer, trace := layer.Clone(), &StepTrace{}
		layer.ComputeResponse(x, random, nil)
		if !reflect.DeepEqual(layer, previousLayer) {
			t.Error("ComputeResponse changes the layer")
		}
		spikeCounts := layer.TrainStep(x, fractionGenerator.Draw(t, "learningRate"), random, trace)
		if !reflect.DeepEqual(trace.PreviousLayer, previousLayer) || !slices.Equal(trace.SpikeCounts, spikeCounts) {
			t.Errorf("the trace %+v lacks the previous layer or the spike counts %v", trace, spikeCounts)
		}
		for _, w := range slices.Concat(layer.Weights...) {
			nettest.AssertInRange(t, "a weight", w, 0, 1)
		}
		for i := 1; i < len(trace.Spikes); i++ {
			if trace.Spikes[i].Tick == trace.Spikes[i-1].Tick {
				t.Errorf("two spikes in tick %d", trace.Spikes[i].Tick)
			}
		}
	})
}

func TestEvaluationMatchesManualCalculation(t *testing.T) {
	// Every input spikes in every tick. Without leak or inhibition, a neuron fires once per 1 / (w · x) ticks:
	// 100 and 25 times for the first pattern, 0 and 50 times for the second, and never for the third.
	layer := NewLayer([][]float64{{1, 0}, {0.25, 0.5}})
	layer.Dynamics = Dynamics{DecayFactor: 1, Threshold: 1}
	evaluation := layer.EvaluateResponses(NewEvaluationSet([][]float64{{1, 0}, {0, 1}, {0, 0}}, 7, 1, rand.New(rand.NewPCG(1, 1))))
	if expected := []int{0, 1, -1}; !slices.Equal(evaluation.Winners, expected) {
		t.Errorf("Winners is %v, expected %v", evaluation.Winners, expected)
	}
	nettest.AssertNear(t, "Purity", evaluation.Purity, 150.0/175, 1e-15)
	nettest.AssertNear(t, "MinPurity", evaluation.MinPurity, 100.0/125, 1e-15)
	nettest.AssertNear(t, "MeanSpikeCount", evaluation.MeanSpikeCount, 175.0/3, 1e-13)
	nettest.AssertNear(t, "the weight similarity", layer.ComputeWeightSimilarity(), 1/math.Sqrt(5), 1e-15)
}
