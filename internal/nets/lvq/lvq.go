// Package lvq is Kohonen's learning vector quantization. Each prototype has a
// fixed class. The one nearest to a sample x moves toward it if their classes
// agree (s = +1), and away from it if they do not (s = −1):
//
//	w_c += s · η · (x − w_c)
package lvq

import (
	"math"
	"slices"

	"selforg/internal/nets/codebook"
)

// Rule is a variant of the LVQ update.
type Rule uint8

// The rules.
const (
	LVQ1  Rule = iota
	OLVQ1      // per-prototype learning rates, which fall after a correct and rise after an incorrect prediction
	LVQ21      // updates the two nearest prototypes if exactly one has x's class and x lies in the window between them
	LVQ3       // LVQ21, and if both have x's class, attracts both at Epsilon times the learning rate
)

// IsPaired reports whether the rule updates the two nearest prototypes.
func (r Rule) IsPaired() bool { return r == LVQ21 || r == LVQ3 }

// Network is a codebook with a class label per prototype.
type Network struct {
	Codebook *codebook.Codebook
	Labels   []int // class index per prototype; immutable

	Rule    Rule
	Window  float64 // ω, the relative width of the window
	Epsilon float64 // ε, the fraction of the learning rate that LVQ3 uses when both prototypes have the sample's class

	unitRates []float64 // per-prototype learning rates of OLVQ1
}

// NewNetwork returns an LVQ1 network that trains prototypes in place.
func NewNetwork(prototypes *codebook.Codebook, labels []int) *Network {
	n := &Network{Codebook: prototypes, Labels: labels}
	n.ResetUnitRates()
	return n
}

// CloneWithCodebook returns an independent copy that trains prototypes, which must be a clone of n.Codebook.
func (n *Network) CloneWithCodebook(prototypes *codebook.Codebook) *Network {
	clone := *n
	clone.Codebook, clone.unitRates = prototypes, slices.Clone(n.unitRates)
	return &clone
}

// PredictClass returns the class of the prototype nearest to x, or −1 if all are disabled.
func (n *Network) PredictClass(x []float64) int { return n.GetWinnerClass(n.Codebook.FindWinner(x)) }

// GetWinnerClass returns the class of prototype winner, or −1 if winner is −1.
func (n *Network) GetWinnerClass(winner int) int {
	if winner < 0 {
		return -1
	}
	return n.Labels[winner]
}

// Update is the change that one sample applies to one prototype.
type Update struct {
	UnitIndex int     // −1 if there is no such prototype
	Gain      float64 // w += Gain · (x − w): positive attracts, negative repels
}

// StepTrace holds the intermediate values of one training step.
type StepTrace struct {
	Input            []float64
	Class            int       // of Input
	Distances        []float64 // from Input to each prototype, before the update
	Updates          [2]Update // as returned by TrainStep
	LearningRate     float64
	Window           float64
	PreviousCodebook *codebook.Codebook
}

// TrainStep trains on x and returns the updates of the nearest prototype and, if Rule.IsPaired, of the second nearest. If trace is
// not nil, it receives the intermediate values.
func (n *Network) TrainStep(x []float64, class int, learningRate float64, trace *StepTrace) [2]Update {
	updates := [2]Update{{UnitIndex: -1}, {UnitIndex: -1}}
	if n.Rule.IsPaired() {
		updates = n.computePairUpdates(x, class, learningRate)
	} else if winner := n.Codebook.FindWinner(x); winner >= 0 {
		s, rate := n.computeSign(winner, class), learningRate
		if n.Rule == OLVQ1 {
			rate = n.GetUnitRate(winner, learningRate)
			n.unitRates[winner] = min(learningRate, rate/(1+s*rate))
		}
		updates[0] = Update{winner, s * rate}
	}
	if trace != nil {
		*trace = StepTrace{
			Input: x, Class: class, Distances: n.ComputeDistances(x), Updates: updates,
			LearningRate: learningRate, Window: n.Window, PreviousCodebook: n.Codebook.Clone(),
		}
	}
	for _, update := range updates {
		if update.Gain != 0 {
			n.Codebook.UpdateUnit(update.UnitIndex, x, update.Gain)
		}
	}
	return updates
}

// ComputeDistances returns ‖x − w‖ for each prototype.
func (n *Network) ComputeDistances(x []float64) []float64 {
	distances := make([]float64, len(n.Labels))
	for j := range distances {
		distances[j] = n.Codebook.ComputeDistance(j, x)
	}
	return distances
}

func (n *Network) computePairUpdates(x []float64, class int, learningRate float64) [2]Update {
	winner, runnerUp := n.Codebook.FindTwoBestUnits(x)
	if runnerUp >= 0 {
		winnerSign, runnerUpSign := n.computeSign(winner, class), n.computeSign(runnerUp, class)
		switch {
		case winnerSign != runnerUpSign && n.isInWindow(x, winner, runnerUp):
			return [2]Update{{winner, winnerSign * learningRate}, {runnerUp, runnerUpSign * learningRate}}
		case winnerSign > 0 && runnerUpSign > 0 && n.Rule == LVQ3:
			return [2]Update{{winner, n.Epsilon * learningRate}, {runnerUp, n.Epsilon * learningRate}}
		}
	}
	return [2]Update{{UnitIndex: winner}, {UnitIndex: runnerUp}}
}

func (n *Network) isInWindow(x []float64, winner, runnerUp int) bool {
	return n.Codebook.ComputeDistance(winner, x) > n.Codebook.ComputeDistance(runnerUp, x)*ComputeWindowRatio(n.Window)
}

func (n *Network) computeSign(j, class int) float64 {
	if n.Labels[j] == class {
		return 1
	}
	return -1
}

// ComputeWindowRatio returns (1 − window) / (1 + window). A sample is in the window if the ratio of its two smallest distances
// exceeds this value.
func ComputeWindowRatio(window float64) float64 { return (1 - window) / (1 + window) }

// GetUnitRate returns the current OLVQ1 learning rate of prototype j, at most maxRate.
func (n *Network) GetUnitRate(j int, maxRate float64) float64 { return min(maxRate, n.unitRates[j]) }

// ResetUnitRates makes every prototype's OLVQ1 learning rate equal to the maxRate of its next use.
func (n *Network) ResetUnitRates() {
	n.unitRates = slices.Repeat([]float64{math.Inf(1)}, len(n.Labels))
}
