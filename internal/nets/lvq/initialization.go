package lvq

import (
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/som"
)

// pretrainingStepCount is the number of training steps of PretrainSOM and PretrainLVQ1.
const pretrainingStepCount = 5000

// TrainingSet is a list of samples with their classes.
type TrainingSet struct {
	Rows         [][]float64
	ClassIndices []int // per row
}

// NewCyclicLabels returns the class j mod classCount for each of unitCount prototypes.
func NewCyclicLabels(unitCount, classCount int) []int {
	labels := make([]int, unitCount)
	for j := range labels {
		labels[j] = j % classCount
	}
	return labels
}

// InitializeUniformly draws weight k of every prototype uniformly from [minValues[k], maxValues[k]].
func (n *Network) InitializeUniformly(minValues, maxValues []float64, random *rand.Rand) {
	for j, w := range codebook.NewUniformWeights(n.Codebook.GetUnitCount(), n.Codebook.GetDimension(), 0, 1, random) {
		for k := range w {
			w[k] = minValues[k] + w[k]*(maxValues[k]-minValues[k])
		}
		n.Codebook.SetUnitWeights(j, w)
	}
}

// InitializeFromSamples sets each prototype to a random sample of its class. A prototype whose class has no sample is unchanged.
func (n *Network) InitializeFromSamples(set TrainingSet, random *rand.Rand) {
	rowsByClass := map[int][][]float64{}
	for i, class := range set.ClassIndices {
		rowsByClass[class] = append(rowsByClass[class], set.Rows[i])
	}
	unitsByClass := map[int][]int{}
	for j, class := range n.Labels {
		unitsByClass[class] = append(unitsByClass[class], j)
	}
	for _, class := range slices.Sorted(maps.Keys(rowsByClass)) {
		unitIndices := unitsByClass[class]
		for i, w := range codebook.NewSampledWeights(len(unitIndices), rowsByClass[class], random) {
			n.Codebook.SetUnitWeights(unitIndices[i], w)
		}
	}
}

// PretrainLVQ1 trains on set, which must not be empty, with a learning rate that falls linearly from 0.05 to 0. Rule must be LVQ1.
func (n *Network) PretrainLVQ1(set TrainingSet, random *rand.Rand) {
	const initialRate = 0.05
	for elapsedFraction, rowIndex := range generatePretrainingSteps(len(set.Rows), random) {
		learningRate := initialRate - float64(initialRate*elapsedFraction) // the conversion prevents a fused multiply-add
		n.TrainStep(set.Rows[rowIndex], set.ClassIndices[rowIndex], learningRate, nil)
	}
}

// PretrainSOM trains the prototypes on set, which must not be empty, as a self-organizing map whose lattice is as close to square
// as the unit count allows. It then calls LabelByMajority.
func (n *Network) PretrainSOM(set TrainingSet, random *rand.Rand) {
	unitCount := n.Codebook.GetUnitCount()
	rowCount := int(math.Sqrt(float64(unitCount)))
	for unitCount%rowCount != 0 {
		rowCount--
	}
	columnCount := unitCount / rowCount
	network := som.Map{Codebook: n.Codebook, Lattice: som.Lattice{RowCount: rowCount, ColumnCount: columnCount}}
	for elapsedFraction, rowIndex := range generatePretrainingSteps(len(set.Rows), random) {
		x := set.Rows[rowIndex]
		radius := interpolateGeometrically(float64(columnCount)/2, 0.5, elapsedFraction)
		learningRate := interpolateGeometrically(0.5, 0.01, elapsedFraction)
		network.UpdateWeights(x, network.ComputeActivity(x, n.Codebook.FindWinner(x), radius), learningRate)
	}
	n.LabelByMajority(set)
}

// LabelByMajority gives each prototype the most frequent class among the rows of set that it wins. set must not be empty.
func (n *Network) LabelByMajority(set TrainingSet) {
	n.Labels = n.Codebook.ComputeUnitLabels(n.Codebook.AssignSamples(set.Rows), set.Rows, set.ClassIndices)
}

func interpolateGeometrically(start, end, fraction float64) float64 {
	return start * math.Exp(fraction*math.Log(end/start))
}

// generatePretrainingSteps yields the elapsed fraction of the pretraining and a row index for each step. The rows are reshuffled
// in every epoch.
func generatePretrainingSteps(rowCount int, random *rand.Rand) iter.Seq2[float64, int] {
	return func(yield func(float64, int) bool) {
		var permutation []int
		for step := range pretrainingStepCount {
			if step%rowCount == 0 {
				permutation = random.Perm(rowCount)
			}
			if !yield(float64(step)/pretrainingStepCount, permutation[step%rowCount]) {
				return
			}
		}
	}
}
