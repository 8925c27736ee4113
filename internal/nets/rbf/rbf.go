// Package rbf is the regularized radial basis function network: Gaussian basis functions at fixed centers, and a linear output
// fitted by ridge regression.
package rbf

import (
	"errors"
	"math"
	"slices"

	"selforg/internal/nets/ridge"
	"selforg/internal/nets/vec"
)

// Network is an RBF network for inputs of any dimension. Its methods do not modify it, so copies may share its slices.
type Network struct {
	Centers [][]float64
	Sigma   float64   // the width of every basis function; positive
	Weights []float64 // one for each center, then the bias
}

// NewNetwork returns a network whose weights are all 0.
func NewNetwork(centers [][]float64, sigma float64) Network {
	return Network{centers, sigma, make([]float64, len(centers)+1)}
}

// ComputeBasis returns the activation of unit k for x: exp(−‖x − c‖² / 2σ²).
func (n Network) ComputeBasis(k int, x []float64) float64 { return math.Exp(n.computeExponent(k, x)) }

func (n Network) computeExponent(k int, x []float64) float64 {
	squaredDistance := 0.0
	for i, c := range n.Centers[k] {
		difference := (x[i] - c) / n.Sigma
		squaredDistance += float64(difference * difference)
	}
	return -squaredDistance / 2
}

// GetBias returns the weight of the constant input 1.
func (n Network) GetBias() float64 { return n.Weights[len(n.Centers)] }

// ComputeOutput returns the network output for x.
func (n Network) ComputeOutput(x []float64) float64 {
	y := n.GetBias()
	for k := range n.Centers {
		y += n.Weights[k] * n.ComputeBasis(k, x)
	}
	return y
}

// ErrSingular reports that GᵀG + λI is numerically singular: the basis functions are nearly collinear and λ is below the rounding
// error.
var ErrSingular = errors.New("GᵀG + λI is numerically singular: increase lambda")

// FitWeights returns the network with the weights w = (GᵀG + λI)⁻¹ Gᵀy, where G has one row per input: the activations, then 1.
// lambda must be positive. If inputs is empty, the weights are 0. The only error is ErrSingular.
func (n Network) FitWeights(inputs [][]float64, targets []float64, lambda float64) (Network, error) {
	problem, activations := ridge.NewProblem(len(n.Centers)+1), slices.Repeat([]float64{1}, len(n.Centers)+1)
	for i, x := range inputs {
		for k := range n.Centers {
			activations[k] = vec.ComputeExp(n.computeExponent(k, x)) // ComputeBasis, but bit-identical on every processor
		}
		problem.AddEquation(activations, targets[i])
	}
	weights := problem.SolveWeights(lambda)
	if weights == nil {
		return n, ErrSingular
	}
	return Network{n.Centers, n.Sigma, weights}, nil
}
