package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/backprop"
	"selforg/internal/nets/kernel"
	"selforg/scenes/kit/supervised"
)

// classifier is an immutable trained network. It gives each class a score, and the highest wins. A point's scores are nil if
// there is no prediction.
type classifier interface {
	// ScorePoints returns the scores of each of points. cache may be nil; see kernel.Classifier.ScorePoints.
	ScorePoints(points [][]float64, cache *kernel.SumCache) [][]float64
	// ScoreGrid returns the scores of the grid xs × ys in row-major order, in a form that is suitable for linear interpolation.
	ScoreGrid(xs, ys []float64) [][]float64
	// getLengthScale returns the shortest distance over which the scores change substantially, which a grid must resolve.
	getLengthScale() float64
	// getTargets returns the target score of the true class and of the other classes.
	getTargets() (trueClassTarget, otherClassTarget float64)
	// listWeightRows returns the weights for a run.Result. scaler converts points to the data's units.
	listWeightRows(scaler dataset.Scaler) [][]float64
}

func scoreInput(c classifier, x []float64) []float64 { return c.ScorePoints([][]float64{x}, nil)[0] }

type mlpClassifier struct{ net *backprop.Network }

func (c mlpClassifier) ScorePoints(points [][]float64, _ *kernel.SumCache) [][]float64 {
	return c.net.ComputeOutputs(points)
}

func (c mlpClassifier) ScoreGrid(xs, ys []float64) [][]float64 {
	return c.net.ComputeOutputs(supervised.Grid{Xs: xs, Ys: ys}.ListPoints())
}

// getLengthScale returns the transition width of the steepest hidden unit.
func (c mlpClassifier) getLengthScale() float64 {
	return 4 / floats.Norm(c.net.Hidden.Weights, math.Inf(1))
}

func (mlpClassifier) getTargets() (trueClassTarget, otherClassTarget float64) {
	return backprop.HighTarget, backprop.LowTarget
}

// listWeightRows returns a row for each hidden unit and then each output unit, with the bias last.
func (c mlpClassifier) listWeightRows(dataset.Scaler) (rows [][]float64) {
	for _, layer := range []backprop.Layer{c.net.Hidden, c.net.Output} {
		rows = slices.AppendSeq(rows, slices.Chunk(slices.Clone(layer.Weights), layer.InputCount+1))
	}
	return rows
}

// kernelClassifier is an RBF network, an SVM or a PNN.
type kernelClassifier struct {
	*kernel.Classifier
	effectiveLambda float64 // the λ with which an RBF network was fitted
}

func (c kernelClassifier) getLengthScale() float64 { return c.GetSigma() }

func (c kernelClassifier) getTargets() (trueClassTarget, otherClassTarget float64) {
	if c.PNN != nil {
		return 1, 0
	}
	return 1, -1
}

// listWeightRows returns each center that has a nonzero weight, followed by its weight in each output.
func (c kernelClassifier) listWeightRows(scaler dataset.Scaler) (rows [][]float64) {
	for j, center := range scaler.InverseTransformRows(c.GetCenters()...) {
		if !c.HasWeight(j) {
			continue
		}
		row := slices.Clone(center)
		for _, output := range c.Outputs {
			row = append(row, output.Weights[j])
		}
		rows = append(rows, row)
	}
	return rows
}
