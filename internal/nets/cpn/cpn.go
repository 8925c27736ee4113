// Package cpn is the counter-propagation network, a learned lookup table. Instars compete for an input as in package wta, and the
// winner's outstar is the output.
package cpn

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/wta"
)

// Network holds the input weights (instars) and output weights (outstars) of the competitive units.
type Network struct {
	Instars   *codebook.Codebook
	Outstars  [][]float64 // one row per unit; rows are copy-on-write
	IsTrained []bool      // whether each outstar has been updated with a positive rate
}

// NewNetwork returns a network with zero outstars of outputCount components.
func NewNetwork(instars *codebook.Codebook, outputCount int) Network {
	unitCount := instars.GetUnitCount()
	return Network{instars, slices.Repeat([][]float64{make([]float64, outputCount)}, unitCount), make([]bool, unitCount)}
}

// Clone returns an independent copy.
func (n Network) Clone() Network { return n.CloneWithInstars(n.Instars.Clone()) }

// CloneWithInstars returns a network with instars and an independent copy of the outstars.
func (n Network) CloneWithInstars(instars *codebook.Codebook) Network {
	return Network{instars, slices.Clone(n.Outstars), slices.Clone(n.IsTrained)}
}

// Stage selects the layer that a step trains.
type Stage uint8

// The stages, in training order.
const (
	StageInstars  Stage = iota // the instars quantize the input space
	StageOutstars              // the instars are frozen, and each outstar converges to its unit's mean target
)

// StepParameters holds the arguments of TrainStep other than the sample.
type StepParameters struct {
	Stage              Stage
	Rule               wta.Rule // updates the winner's instar
	Rate               float64
	Conscience         codebook.Conscience // may be nil
	ConscienceStrength float64
}

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	Input, Target   []float64
	Distances       []float64 // from Input to each instar; nil if Input is nil
	Winner          int       // −1 if there is none
	Rate            float64
	PreviousNetwork Network
}

// TrainStep selects the winner for x, and moves its instar toward x or its outstar toward y, depending on parameters.Stage. It
// returns the winner, or −1 if x is nil or every unit is disabled, and fills trace unless that is nil.
func (n Network) TrainStep(x, y []float64, parameters StepParameters, trace *StepTrace) (winner int) {
	winner, _ = parameters.Conscience.SelectWinner(n.Instars, x, parameters.ConscienceStrength)
	if trace != nil {
		*trace = StepTrace{Input: x, Target: y, Winner: winner, Rate: parameters.Rate, PreviousNetwork: n.Clone()}
		for j := 0; x != nil && j < n.Instars.GetUnitCount(); j++ {
			trace.Distances = append(trace.Distances, n.Instars.ComputeDistance(j, x))
		}
	}
	switch {
	case winner < 0:
	case parameters.Stage == StageInstars:
		parameters.Rule.UpdateWinner(n.Instars, winner, x, parameters.Rate)
	default:
		n.UpdateOutstar(winner, y, parameters.Rate)
	}
	return winner
}

// UpdateOutstar moves the winner's outstar toward the target y:
//
//	o += rate · (y − o)
func (n Network) UpdateOutstar(winner int, y []float64, rate float64) {
	o := slices.Clone(n.Outstars[winner])
	for k := range o {
		o[k] += rate * (y[k] - o[k])
	}
	n.Outstars[winner] = o
	n.IsTrained[winner] = n.IsTrained[winner] || rate > 0
}

// RecallMode selects how the output is computed from the winner c and the runner-up r.
type RecallMode uint8

// The recall modes.
const (
	RecallWinner        RecallMode = iota // o_c
	RecallSuperposition                   // o_c + o_r
	RecallInterpolation                   // (d_r·o_c + d_c·o_r) / (d_c + d_r)
)

// Prediction is the result of recall for one input.
type Prediction struct {
	UnitIndices  []int     // the winner, then the runner-up if it contributes; empty if there is no winner
	Coefficients []float64 // the factor of each unit's outstar in Output
	Output       []float64 // nil if there is no winner
	IsUntrained  bool      // a contributing outstar has never been updated
}

// RecallOutput returns the prediction for x, or the zero Prediction if x is nil. It writes only the search buffer of Instars.
func (n Network) RecallOutput(x []float64, mode RecallMode) Prediction {
	if x == nil {
		return Prediction{}
	}
	c, r := n.Instars.FindTwoBestUnits(x)
	if c < 0 {
		return Prediction{}
	}
	prediction := Prediction{UnitIndices: []int{c}, Coefficients: []float64{1}, Output: make([]float64, len(n.Outstars[c]))}
	switch {
	case r < 0:
	case mode == RecallSuperposition:
		prediction.UnitIndices, prediction.Coefficients = []int{c, r}, []float64{1, 1}
	case mode == RecallInterpolation:
		winnerDistance, runnerUpDistance := n.Instars.ComputeDistance(c, x), n.Instars.ComputeDistance(r, x)
		if distanceSum := winnerDistance + runnerUpDistance; distanceSum > 0 {
			prediction.UnitIndices = []int{c, r}
			prediction.Coefficients = []float64{runnerUpDistance / distanceSum, winnerDistance / distanceSum}
		}
	}
	for i, j := range prediction.UnitIndices {
		floats.AddScaled(prediction.Output, prediction.Coefficients[i], n.Outstars[j])
		prediction.IsUntrained = prediction.IsUntrained || !n.IsTrained[j]
	}
	return prediction
}

// ColumnRange is the half-open range [From, To) of components of a concatenated vector (x, y).
type ColumnRange struct{ From, To int }

// SliceVector returns v[From:To] without copying.
func (r ColumnRange) SliceVector(v []float64) []float64 { return v[r.From:r.To] }

// SelectColumns derives, from a network trained on concatenated vectors, one that competes on inputColumns and returns
// outputColumns. The result is for RecallOutput only.
func (n Network) SelectColumns(inputColumns, outputColumns ColumnRange) Network {
	instars, outstars := n.Instars.GetWeightRows(), make([][]float64, len(n.Outstars))
	for j := range instars {
		instars[j], outstars[j] = inputColumns.SliceVector(instars[j]), outputColumns.SliceVector(n.Outstars[j])
		// Renormalize: slices of unit vectors differ in length, which would bias the dot product.
		if direction := codebook.NormalizeVector(instars[j]); n.Instars.Metric == codebook.DotProduct && direction != nil {
			instars[j] = direction
		}
	}
	subnetwork := Network{codebook.NewCodebook(instars, n.Instars.Metric), outstars, n.IsTrained}
	for _, j := range n.Instars.GetDisabledUnits() {
		subnetwork.Instars.ToggleDisabled(j)
	}
	return subnetwork
}
