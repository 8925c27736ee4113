// Package backprop is a classifier with one hidden layer of logistic units, trained by online backpropagation with momentum:
//
//	δ = (target − o) · o(1 − o)   at an output
//	δ = h(1 − h) · Σ w δ          at a hidden unit
//	Δw = μ · Δw_prev + η · δ · input
package backprop

import (
	"math"
	"math/rand/v2"
	"slices"
)

// The target outputs for the true class and for the other classes. A logistic unit cannot reach 1 or 0.
const (
	HighTarget = 0.95
	LowTarget  = 0.05
)

// Layer is a layer of logistic units, with the values of its last forward and backward pass.
type Layer struct {
	InputCount    int
	Weights       []float64 // row-major; each unit has one weight per input, then the bias
	WeightChanges []float64 // the last Δw of each weight
	Outputs       []float64
	Deltas        []float64
}

// Network has one output per class; the largest output is the prediction.
type Network struct{ Hidden, Output Layer }

// NewNetwork returns a network with weights sampled uniformly from [−0.5, 0.5].
func NewNetwork(inputCount, hiddenCount, classCount int, random *rand.Rand) *Network {
	return &Network{newLayer(inputCount, hiddenCount, random), newLayer(hiddenCount, classCount, random)}
}

func newLayer(inputCount, unitCount int, random *rand.Rand) Layer {
	weightCount := unitCount * (inputCount + 1)
	l := Layer{
		InputCount:    inputCount,
		Weights:       make([]float64, weightCount),
		WeightChanges: make([]float64, weightCount),
		Outputs:       make([]float64, unitCount),
		Deltas:        make([]float64, unitCount),
	}
	for i := range l.Weights {
		l.Weights[i] = random.Float64() - 0.5
	}
	return l
}

// Clone returns an independent copy.
func (n *Network) Clone() *Network {
	cloneLayer := func(l Layer) Layer {
		return Layer{l.InputCount, slices.Clone(l.Weights), slices.Clone(l.WeightChanges), slices.Clone(l.Outputs), slices.Clone(l.Deltas)}
	}
	return &Network{cloneLayer(n.Hidden), cloneLayer(n.Output)}
}

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	Input          []float64
	Class          int
	Rate, Momentum float64
	Network        *Network // a copy with this step's outputs and deltas, before the weight update
}

// TrainStep trains on the sample x of class: forward pass, backward pass, weight update. It fills trace unless that is nil.
func (n *Network) TrainStep(x []float64, class int, rate, momentum float64, trace *StepTrace) {
	n.RunForwardPass(x)
	n.runBackwardPass(class)
	if trace != nil {
		*trace = StepTrace{Input: x, Class: class, Rate: rate, Momentum: momentum, Network: n.Clone()}
	}
	n.Hidden.updateWeights(x, rate, momentum)
	n.Output.updateWeights(n.Hidden.Outputs, rate, momentum)
}

// ComputeOutputs returns the network outputs for each of inputs. It does not modify the network.
func (n *Network) ComputeOutputs(inputs [][]float64) [][]float64 {
	classCount := len(n.Output.Outputs)
	outputs, values := make([][]float64, len(inputs)), make([]float64, len(inputs)*classCount)
	hiddenOutputs := make([]float64, len(n.Hidden.Outputs))
	for i, x := range inputs {
		outputs[i] = values[i*classCount:][:classCount:classCount]
		n.Hidden.computeOutputs(hiddenOutputs, x)
		n.Output.computeOutputs(outputs[i], hiddenOutputs)
	}
	return outputs
}

// RunForwardPass sets the Outputs of both layers for x.
func (n *Network) RunForwardPass(x []float64) {
	n.Hidden.computeOutputs(n.Hidden.Outputs, x)
	n.Output.computeOutputs(n.Output.Outputs, n.Hidden.Outputs)
}

// runBackwardPass sets the Deltas of both layers, given the class of the last input.
func (n *Network) runBackwardPass(class int) {
	for k, o := range n.Output.Outputs {
		n.Output.Deltas[k] = (GetTarget(k, class) - o) * o * (1 - o)
	}
	for j, h := range n.Hidden.Outputs {
		weightedDeltaSum := 0.0
		for k, delta := range n.Output.Deltas {
			weightedDeltaSum += n.Output.GetUnitWeights(k)[j] * delta
		}
		n.Hidden.Deltas[j] = h * (1 - h) * weightedDeltaSum
	}
}

// GetTarget returns the target of output k for a sample of class.
func GetTarget(k, class int) float64 {
	if k == class {
		return HighTarget
	}
	return LowTarget
}

// GetUnitWeights returns unit j's weights followed by its bias, without copying.
func (l *Layer) GetUnitWeights(j int) []float64 {
	return l.Weights[j*(l.InputCount+1):][:l.InputCount+1]
}

func (l *Layer) computeOutputs(outputs, inputs []float64) {
	for j := range outputs {
		w := l.GetUnitWeights(j)
		sum := w[len(inputs)]
		for i, input := range inputs {
			sum += w[i] * input
		}
		outputs[j] = 1 / (1 + math.Exp(-sum))
	}
}

func (l *Layer) updateWeights(inputs []float64, rate, momentum float64) {
	for j, delta := range l.Deltas {
		w, change := l.GetUnitWeights(j), l.WeightChanges[j*(l.InputCount+1):]
		for i := range w {
			input := 1.0 // the constant input of the bias
			if i < len(inputs) {
				input = inputs[i]
			}
			change[i] = momentum*change[i] + rate*delta*input
			w[i] += change[i]
		}
	}
}
