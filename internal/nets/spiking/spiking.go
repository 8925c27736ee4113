// Package spiking implements a winner-take-all layer of leaky integrate-and-fire
// neurons that learn by spike-timing-dependent plasticity.
package spiking

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// TickCount is the presentation time of a pattern, in ticks of one millisecond.
	TickCount = 100
	// ThresholdDecayFactor multiplies the threshold offsets after each pattern.
	ThresholdDecayFactor = 0.95
)

// SpikeTrain lists, for each tick, the inputs that spike in it.
type SpikeTrain [][]int

// EncodeSpikes rate-codes x, whose values lie in [0, 1]: in each tick, input i spikes with probability spikeProbability · x_i.
func EncodeSpikes(x []float64, spikeProbability float64, random *rand.Rand) SpikeTrain {
	spikeTrain := make(SpikeTrain, TickCount)
	for i, v := range x {
		for tick := 0; v > 0 && tick < TickCount; tick++ {
			if random.Float64() < spikeProbability*v {
				spikeTrain[tick] = append(spikeTrain[tick], i)
			}
		}
	}
	return spikeTrain
}

// Dynamics are the constants that all neurons share.
type Dynamics struct {
	SpikeProbability   float64 // per tick, of an input whose value is 1
	DecayFactor        float64 // multiplies potentials and input traces in each tick
	Threshold          float64
	ThresholdIncrement float64 // added to a neuron's threshold offset by each of its spikes
	HasInhibition      bool    // at most one neuron fires per tick, and it resets all potentials
}

// ComputeDecayFactor returns Dynamics.DecayFactor for timeConstant, in ticks.
func ComputeDecayFactor(timeConstant float64) float64 { return math.Exp(-1 / timeConstant) }

// Layer is a layer of leaky integrate-and-fire neurons with adaptive thresholds.
type Layer struct {
	Dynamics
	Weights          [][]float64 // one row per neuron
	ThresholdOffsets []float64   // θ of each neuron, which is added to Threshold
}

// NewLayer returns a layer with a copy of weights.
func NewLayer(weights [][]float64) *Layer {
	return (&Layer{Weights: weights, ThresholdOffsets: make([]float64, len(weights))}).Clone()
}

// Clone returns a deep copy.
func (l *Layer) Clone() *Layer {
	clone := &Layer{l.Dynamics, make([][]float64, len(l.Weights)), slices.Clone(l.ThresholdOffsets)}
	for j, w := range l.Weights {
		clone.Weights[j] = slices.Clone(w)
	}
	return clone
}

// StepTrace holds the intermediate values of one pattern presentation.
type StepTrace struct {
	Input         []float64 // the argument x, not a copy
	SpikeTrain    SpikeTrain
	LearningRate  float64
	PreviousLayer *Layer // the state before the presentation
	// Indexed by tick and neuron; sampled after integration and before firing.
	Potentials, Thresholds [][]float64
	Spikes                 []Spike
	SpikeCounts            []int // per neuron
}

// Spike is an output spike. In training, InputTraces holds the traces that the update used, and Weights the neuron's updated
// weights.
type Spike struct {
	Tick, NeuronIndex    int
	InputTraces, Weights []float64
}

// ComputeResponse encodes x, whose values lie in [0, 1], and returns each neuron's spike count without changing the layer.
// It fills trace unless that is nil.
func (l *Layer) ComputeResponse(x []float64, random *rand.Rand, trace *StepTrace) []int {
	spikeTrain := EncodeSpikes(x, l.SpikeProbability, random)
	if trace != nil {
		*trace = StepTrace{Input: x, SpikeTrain: spikeTrain, PreviousLayer: l}
	}
	return l.simulateTrain(spikeTrain, trace, nil)
}

// TrainStep is ComputeResponse with plasticity, at learningRate η.
func (l *Layer) TrainStep(x []float64, learningRate float64, random *rand.Rand, trace *StepTrace) []int {
	spikeTrain := EncodeSpikes(x, l.SpikeProbability, random)
	if trace != nil {
		*trace = StepTrace{Input: x, SpikeTrain: spikeTrain, LearningRate: learningRate, PreviousLayer: l.Clone()}
	}
	return l.learnSpikeTrain(spikeTrain, learningRate, trace)
}

// learnSpikeTrain is the learning rule: a neuron that fires moves its weights toward the input traces a, w += η (a − w),
// and its threshold offset increases.
func (l *Layer) learnSpikeTrain(spikeTrain SpikeTrain, learningRate float64, trace *StepTrace) []int {
	inputTraces, nextTraceTick := make([]float64, len(l.Weights[0])), 0
	spikeCounts := l.simulateTrain(spikeTrain, trace, func(spike *Spike) {
		for ; nextTraceTick <= spike.Tick; nextTraceTick++ {
			floats.Scale(l.DecayFactor, inputTraces)
			for _, i := range spikeTrain[nextTraceTick] {
				inputTraces[i] = 1
			}
		}
		w := l.Weights[spike.NeuronIndex]
		for i, a := range inputTraces {
			w[i] += learningRate * (a - w[i])
		}
		l.ThresholdOffsets[spike.NeuronIndex] += l.ThresholdIncrement
		if trace != nil {
			spike.InputTraces, spike.Weights = slices.Clone(inputTraces), slices.Clone(w)
		}
	})
	floats.Scale(ThresholdDecayFactor, l.ThresholdOffsets)
	return spikeCounts
}

// simulateTrain presents spikeTrain, starting from zero potentials, and returns each neuron's spike count.
// It calls onSpike, unless that is nil, for each output spike.
func (l *Layer) simulateTrain(spikeTrain SpikeTrain, trace *StepTrace, onSpike func(*Spike)) []int {
	spikeCounts := make([]int, len(l.Weights))
	v, thresholds := make([]float64, len(l.Weights)), make([]float64, len(l.Weights))
	for tick, spikingInputs := range spikeTrain {
		leadingNeuron := 0
		for j, w := range l.Weights {
			v[j] *= l.DecayFactor
			thresholds[j] = l.Threshold + l.ThresholdOffsets[j]
			for _, i := range spikingInputs {
				v[j] += w[i]
			}
			if v[j]-thresholds[j] > v[leadingNeuron]-thresholds[leadingNeuron] {
				leadingNeuron = j
			}
		}
		if trace != nil {
			trace.Potentials = append(trace.Potentials, slices.Clone(v))
			trace.Thresholds = append(trace.Thresholds, slices.Clone(thresholds))
		}
		for j := range v {
			const roundingTolerance = 1e-9
			if v[j] < thresholds[j]-roundingTolerance || l.HasInhibition && j != leadingNeuron {
				continue
			}
			v[j] = 0
			if l.HasInhibition {
				clear(v)
			}
			spikeCounts[j]++
			spike := Spike{Tick: tick, NeuronIndex: j}
			if onSpike != nil {
				onSpike(&spike)
			}
			if trace != nil {
				trace.Spikes = append(trace.Spikes, spike)
			}
		}
	}
	if trace != nil {
		trace.SpikeCounts = spikeCounts
	}
	return spikeCounts
}

// FindWinner returns the index of the largest of spikeCounts (the lowest index in a tie), or −1 if all are 0.
func FindWinner(spikeCounts []int) int {
	if maxSpikeCount := slices.Max(spikeCounts); maxSpikeCount > 0 {
		return slices.Index(spikeCounts, maxSpikeCount)
	}
	return -1
}
