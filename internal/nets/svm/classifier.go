package svm

import (
	"slices"

	"selforg/internal/nets/rbf"
)

// Classifier is a one-vs-rest SVM: one machine per class, or a single machine for two classes.
type Classifier []*Machine

// NewClassifier returns an untrained classifier for samples, whose classes are classIndices.
func NewClassifier(samples [][]float64, classIndices []int, classCount int, sigma, c float64) Classifier {
	machines := make(Classifier, rbf.CountOutputs(classCount))
	for class := range machines {
		machines[class] = NewMachine(samples, rbf.EncodeOneVsRest(classIndices, class), sigma, c)
	}
	return machines
}

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	Pair
	PairUpdate
	MachineIndex           int
	PreviousAlphas, Alphas [2]float64 // α of UpIndex and DownIndex, before and after the step
}

// TrainStep optimizes the maximal violating pair of all machines, and fills trace unless that is nil. If the violation is below
// Tolerance, it changes nothing and returns true.
func (cl Classifier) TrainStep(trace *StepTrace) (isConverged bool) {
	pair, machineIndex := cl.SelectPair()
	if pair.ComputeViolation() < Tolerance {
		return true
	}
	m := cl[machineIndex]
	previousAlphas := [2]float64{m.Alpha[pair.UpIndex], m.Alpha[pair.DownIndex]}
	update := m.OptimizePair(pair)
	if trace != nil {
		*trace = StepTrace{pair, update, machineIndex, previousAlphas, [2]float64{m.Alpha[pair.UpIndex], m.Alpha[pair.DownIndex]}}
	}
	return false
}

// SelectPair returns the maximal violating pair of all machines, and the index of its machine.
func (cl Classifier) SelectPair() (maxPair Pair, machineIndex int) {
	for k, m := range cl {
		if pair := m.SelectPair(); k == 0 || pair.ComputeViolation() > maxPair.ComputeViolation() {
			maxPair, machineIndex = pair, k
		}
	}
	return maxPair, machineIndex
}

// ComputeObjective returns the sum of the machines' dual objectives.
func (cl Classifier) ComputeObjective() float64 {
	sum := 0.0
	for _, m := range cl {
		sum += m.ComputeObjective()
	}
	return sum
}

// ListSupportVectors returns the indices of the samples whose α is positive in any machine.
func (cl Classifier) ListSupportVectors() (sampleIndices []int) {
	for i := range cl[0].Alpha {
		if slices.ContainsFunc(cl, func(m *Machine) bool { return m.Alpha[i] > 0 }) {
			sampleIndices = append(sampleIndices, i)
		}
	}
	return sampleIndices
}

// BuildNetworks returns the decision function of each machine.
func (cl Classifier) BuildNetworks() []rbf.Network { return cl.mapMachines((*Machine).BuildNetwork) }

// WithHyperparameters returns a classifier with sigma and c, warm-started from the current α.
func (cl Classifier) WithHyperparameters(sigma, c float64) Classifier {
	return cl.mapMachines(func(m *Machine) *Machine { return m.WithHyperparameters(sigma, c) })
}

// Clone returns an independent copy.
func (cl Classifier) Clone() Classifier { return cl.mapMachines((*Machine).Clone) }

func (cl Classifier) mapMachines[T any](convertMachine func(*Machine) T) []T {
	results := make([]T, len(cl))
	for k, m := range cl {
		results[k] = convertMachine(m)
	}
	return results
}
