// Package marquardt fits a multilayer perceptron with one input, tanh hidden units and one linear output by the
// Levenberg–Marquardt method. The method amplifies rounding errors, so explicit float64 conversions prevent fused multiply-add,
// and every processor gives the same bits.
package marquardt

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/ridge"
	"selforg/internal/nets/vec"
)

// Network is the network y = c + Σ v·tanh(wx + b), stored as w, b and v of each hidden unit, followed by c. Its methods do not
// modify it.
type Network []float64

// NewRandomNetwork returns a network of unitCount hidden units with inflection points uniform in [−1, 1] and |w| = 0.7·unitCount.
func NewRandomNetwork(unitCount int, random *rand.Rand) Network {
	var n Network
	for range unitCount {
		w := math.Copysign(0.7*float64(unitCount), random.Float64()-0.5)
		n = append(n, w, -w*(2*random.Float64()-1), random.Float64()-0.5)
	}
	return append(n, random.Float64()-0.5)
}

// CountUnits returns the number of hidden units.
func (n Network) CountUnits() int { return len(n) / 3 }

// GetUnitWeights returns hidden unit j's input weight, bias and output weight.
func (n Network) GetUnitWeights(j int) (w, b, v float64) { return n[3*j], n[3*j+1], n[3*j+2] }

// GetBias returns the output's bias c.
func (n Network) GetBias() float64 { return n[len(n)-1] }

// ComputeActivation returns the activation of hidden unit j for x.
func (n Network) ComputeActivation(j int, x float64) float64 {
	w, b, _ := n.GetUnitWeights(j)
	return vec.ComputeTanh(float64(w*x) + b)
}

// ComputeOutput returns the network output for x.
func (n Network) ComputeOutput(x float64) float64 {
	y := n.GetBias()
	for j := range n.CountUnits() {
		_, _, v := n.GetUnitWeights(j)
		y += float64(v * n.ComputeActivation(j, x))
	}
	return y
}

// ComputeJacobianRow sets row to the derivatives of the output for x with respect to each weight.
func (n Network) ComputeJacobianRow(row []float64, x float64) {
	for j := range n.CountUnits() {
		_, _, v := n.GetUnitWeights(j)
		h := n.ComputeActivation(j, x)
		slope := v * (1 - float64(h*h))
		row[3*j], row[3*j+1], row[3*j+2] = slope*x, slope, h
	}
	row[len(n)-1] = 1
}

// ComputeMSE returns the mean squared error on samples, each an input and its target.
func (n Network) ComputeMSE(samples [][]float64) float64 {
	sum := 0.0
	for _, sample := range samples {
		e := sample[1] - n.ComputeOutput(sample[0])
		sum += float64(e * e)
	}
	return sum / float64(len(samples))
}

// The limits of the damping μ.
const (
	MinDamping = 1e-12
	MaxDamping = 1e10
)

// Trial is the candidate update for one damping value.
type Trial struct {
	Damping float64
	Network Network // nil if the system is singular
	MSE     float64 // +Inf if the system is singular
}

// Trainer is the state of the Levenberg–Marquardt method. Assignment clones it.
type Trainer struct {
	Network    Network
	Damping    float64 // μ of the next iteration's first trial
	SolveCount int     // the number of linear systems solved in accepted iterations
}

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	PreviousNetwork Network
	PreviousMSE     float64
	Trials          []Trial // by ascending damping; only the last can be accepted
}

// TrainStep runs one iteration on samples. It solves (JᵀJ + μI)δ = Jᵀe, multiplying μ by 10 until the step δ lowers the MSE,
// and reports whether one did. If μ exceeds MaxDamping first, t is unchanged. It fills trace unless that is nil.
func (t *Trainer) TrainStep(samples [][]float64, trace *StepTrace) (isAccepted bool) {
	problem := t.Network.buildLinearSystem(samples)
	previousMSE := t.Network.ComputeMSE(samples)
	if trace != nil {
		*trace = StepTrace{PreviousNetwork: t.Network, PreviousMSE: previousMSE}
	}
	trialCount := 0
	for damping := t.Damping; damping <= MaxDamping; damping *= 10 {
		trial := Trial{Damping: damping, MSE: math.Inf(1)}
		if step := problem.SolveWeights(damping); step != nil {
			trial.Network = floats.AddTo(step, t.Network, step)
			trial.MSE = trial.Network.ComputeMSE(samples)
		}
		trialCount++
		if trace != nil {
			trace.Trials = append(trace.Trials, trial)
		}
		if trial.MSE < previousMSE {
			*t = Trainer{Network: trial.Network, Damping: trial.ComputeNextDamping(), SolveCount: t.SolveCount + trialCount}
			return true
		}
	}
	return false
}

// ComputeNextDamping returns the initial damping of the iteration after an accepted trial.
func (t Trial) ComputeNextDamping() float64 { return max(t.Damping/10, MinDamping) }

// buildLinearSystem returns the least-squares problem Jδ ≈ e.
func (n Network) buildLinearSystem(samples [][]float64) *ridge.Problem {
	problem, jacobianRow := ridge.NewProblem(len(n)), make([]float64, len(n))
	for _, sample := range samples {
		n.ComputeJacobianRow(jacobianRow, sample[0])
		problem.AddEquation(jacobianRow, sample[1]-n.ComputeOutput(sample[0]))
	}
	return problem
}
