// Package hamming is the Hamming network: a feed-forward layer scores how well
// each unit matches the input, and MAXNET finds the best by lateral inhibition alone.
package hamming

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/sumtoone"
)

// Network is a Hamming network with inputs of 0 and 1. Weights is copy-on-write, so assignment clones the network.
type Network struct {
	// Weights has one row per unit: a bipolar prototype if HasStoredPrototypes, otherwise weights that sum to 1.
	Weights             [][]float64
	HasStoredPrototypes bool

	Threshold  float64 // θ, of the matching layer only
	Saturation float64 // S, the maximum activity
	Epsilon    float64 // ε, the weight of each lateral inhibitory connection
}

// NewStoredNetwork returns a network with one unit per pattern. The caller sets Threshold, Saturation and Epsilon.
func NewStoredNetwork(patterns [][]float64) Network {
	n := Network{HasStoredPrototypes: true}
	for _, pattern := range patterns {
		n.Weights = append(n.Weights, ConvertToBipolar(pattern))
	}
	return n
}

// StepTrace holds the intermediate values of one call of PredictWinner or TrainStep.
type StepTrace struct {
	MaxnetResult
	Network      Network // before the weight update
	Input        []float64
	NetInputs    []float64 // per unit, before Threshold and Saturation apply
	Rounds       []Round   // see TraceMaxnet
	LearningRate float64   // 0 if no unit was updated
}

// GetScores returns the initial MAXNET activities.
func (t *StepTrace) GetScores() []float64 { return t.Rounds[0].Activities }

// GetFinalActivities returns the activities after the last MAXNET round.
func (t *StepTrace) GetFinalActivities() []float64 { return t.Rounds[len(t.Rounds)-1].Activities }

// PredictWinner scores every unit for x and runs MAXNET. If trace is not nil, it receives the intermediate values.
func (n Network) PredictWinner(x []float64, trace *StepTrace) MaxnetResult {
	scores := n.ComputeScores(x)
	if trace == nil {
		return n.RunMaxnet(scores)
	}
	result, rounds := n.TraceMaxnet(scores)
	*trace = StepTrace{MaxnetResult: result, Network: n, Input: x, NetInputs: n.ComputeNetInputs(x), Rounds: rounds}
	return result
}

// TrainStep is PredictWinner followed by the sum-to-one update of the winner. Stored prototypes are never updated.
func (n *Network) TrainStep(x []float64, learningRate float64, trace *StepTrace) MaxnetResult {
	result := n.PredictWinner(x, trace)
	if n.HasStoredPrototypes || result.Winner < 0 {
		return result
	}
	n.Weights = slices.Clone(n.Weights)
	n.Weights[result.Winner] = slices.Clone(n.Weights[result.Winner])
	sumtoone.UpdateWeights(n.Weights[result.Winner], x, learningRate)
	if trace != nil {
		trace.LearningRate = learningRate
	}
	return result
}

// ComputeNetInputs returns each unit's net input for x:
//
//	stored:    (N + e·x) / 2, with x as ±1, which is N minus the Hamming distance
//	learning:  w·x
func (n Network) ComputeNetInputs(x []float64) []float64 {
	if n.HasStoredPrototypes {
		x = ConvertToBipolar(x)
	}
	netInputs := make([]float64, len(n.Weights))
	for j, w := range n.Weights {
		netInputs[j] = floats.Dot(w, x)
		if n.HasStoredPrototypes {
			netInputs[j] = (float64(len(x)) + netInputs[j]) / 2
		}
	}
	return netInputs
}

// ComputeScores returns the initial MAXNET activities for x: min(S, max(0, net input − θ)).
func (n Network) ComputeScores(x []float64) []float64 {
	y := n.ComputeNetInputs(x)
	for j, netInput := range y {
		y[j] = n.clampActivity(netInput - n.Threshold)
	}
	return y
}

func (n Network) clampActivity(v float64) float64 { return min(n.Saturation, max(0, v)) }

// ComputeDistance returns the Hamming distance from x to the stored prototype j, or ‖x/p − w‖ for a learned one, where p is the
// sum of x. It returns NaN if j is −1.
func (n Network) ComputeDistance(j int, x []float64) float64 {
	switch {
	case j < 0:
		return math.NaN()
	case n.HasStoredPrototypes:
		return floats.Distance(n.Weights[j], ConvertToBipolar(x), 1) / 2
	}
	return floats.Distance(n.Weights[j], sumtoone.NormalizeSum(x), 2)
}

// ConvertToBipolar maps each 0 in bits to −1 and each 1 to 1.
func ConvertToBipolar(bits []float64) []float64 {
	signs := make([]float64, len(bits))
	for k, bit := range bits {
		signs[k] = 2*bit - 1
	}
	return signs
}
