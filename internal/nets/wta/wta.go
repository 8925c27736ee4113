// Package wta is winner-take-all learning: the unit that matches a sample best moves toward it, and no other moves.
package wta

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/sumtoone"
)

// Rule selects the matching metric and the winner's update.
type Rule uint8

// The rules.
const (
	Euclidean  Rule = iota // the nearest unit wins
	Normalized             // inputs and weights have length 1, and the largest w·x wins
	SumToOne               // inputs are not negative, weights sum to 1, and the largest w·x wins
)

// GetMetric returns the metric that selects the winner.
func (r Rule) GetMetric() codebook.Metric {
	if r == Euclidean {
		return codebook.Euclidean
	}
	return codebook.DotProduct
}

// ComputeTarget returns the vector that the winner moves toward: x, x/‖x‖ or x/Σx. It returns nil if x cannot be normalized.
func (r Rule) ComputeTarget(x []float64) []float64 {
	switch r {
	case Normalized:
		return codebook.NormalizeVector(x)
	case SumToOne:
		return sumtoone.NormalizeSum(x)
	default:
		return x
	}
}

// PreprocessInput returns the input that the units receive for sample x: x/‖x‖ under Normalized, and otherwise x. It returns nil if
// ComputeTarget does.
func (r Rule) PreprocessInput(x []float64) []float64 {
	target := r.ComputeTarget(x)
	if target == nil || r != SumToOne {
		return target
	}
	return x
}

// ComputeScores returns a score for each row w of weights: ‖w − x‖ under Euclidean, where the lowest wins, and otherwise w·x, where
// the highest wins.
func (r Rule) ComputeScores(weights [][]float64, x []float64) []float64 {
	scores := make([]float64, len(weights))
	for j, w := range weights {
		if r == Euclidean {
			scores[j] = floats.Distance(w, x, 2)
		} else {
			scores[j] = floats.Dot(w, x)
		}
	}
	return scores
}

// Parameters holds the values that vary between training steps.
type Parameters struct {
	LearningRate       float64
	Conscience         codebook.Conscience // win frequencies, which TrainStep updates; nil disables the conscience
	ConscienceStrength float64             // Γ
}

// StepResult is the outcome of one training step.
type StepResult struct {
	Winner         int     // the updated unit, or −1 if there is none
	UnbiasedWinner int     // the unit that would have won without the conscience
	Displacement   float64 // ‖Δw‖ of Winner
}

// StepTrace holds the intermediate values of one training step.
type StepTrace struct {
	StepResult
	Input            []float64 // nil if the rule rejected the sample
	Scores           []float64 // see ComputeScores; nil if Input is nil
	Penalties        []float64 // conscience penalty Q per unit; nil without a conscience
	LearningRate     float64
	PreviousCodebook *codebook.Codebook
}

// TrainStep selects the winner for x, a result of PreprocessInput, and updates it in weights. A nil x has no winner. If trace is
// not nil, it receives the intermediate values.
func (r Rule) TrainStep(weights *codebook.Codebook, x []float64, parameters Parameters, trace *StepTrace) StepResult {
	if trace != nil {
		*trace = r.traceCompetition(weights, x, parameters)
	}
	result := StepResult{Winner: -1, UnbiasedWinner: -1}
	if x != nil {
		result.UnbiasedWinner = weights.FindWinner(x)
		result.Winner = result.UnbiasedWinner
		if parameters.Conscience != nil {
			result.Winner, _ = parameters.Conscience.SelectWinner(weights, x, parameters.ConscienceStrength)
		}
	}
	if result.Winner >= 0 {
		previousWeights := weights.GetUnitWeights(result.Winner)
		r.UpdateWinner(weights, result.Winner, x, parameters.LearningRate)
		result.Displacement = weights.ComputeDistance(result.Winner, previousWeights)
	}
	if trace != nil {
		trace.StepResult = result
	}
	return result
}

// traceCompetition returns the fields of a StepTrace that are known before the winner is selected.
func (r Rule) traceCompetition(weights *codebook.Codebook, x []float64, parameters Parameters) StepTrace {
	trace := StepTrace{Input: x, LearningRate: parameters.LearningRate, PreviousCodebook: weights.Clone()}
	if x != nil {
		trace.Scores = r.ComputeScores(weights.GetWeightRows(), x)
	}
	for j := range parameters.Conscience {
		trace.Penalties = append(trace.Penalties, parameters.Conscience.ComputePenalty(j, parameters.ConscienceStrength))
	}
	return trace
}

// UpdateWinner moves unit winner of weights toward x by learningRate. Under Normalized, x must have length 1.
func (r Rule) UpdateWinner(weights *codebook.Codebook, winner int, x []float64, learningRate float64) {
	switch r {
	case Euclidean: // w += η(x − w)
		weights.UpdateUnit(winner, x, learningRate)
	case Normalized: // w += η(x − w), then w /= ‖w‖
		weights.UpdateUnitsNormalized(winner, []float64{1}, x, learningRate)
	case SumToOne: // w += η(x/p − w)
		w := weights.GetUnitWeights(winner)
		sumtoone.UpdateWeights(w, x, learningRate)
		weights.SetUnitWeights(winner, w)
	}
}
