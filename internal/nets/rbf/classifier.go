package rbf

import "slices"

// CountOutputs returns the number of signed outputs of a one-vs-rest classifier: 1 for two classes, and otherwise classCount.
func CountOutputs(classCount int) int {
	if classCount == 2 {
		return 1
	}
	return classCount
}

// EncodeOneVsRest returns the target of each sample: +1 if its entry in classIndices is class, and otherwise −1.
func EncodeOneVsRest(classIndices []int, class int) []float64 {
	targets := slices.Repeat([]float64{-1}, len(classIndices))
	for i := range targets {
		if classIndices[i] == class {
			targets[i] = 1
		}
	}
	return targets
}

// FitClassifier fits CountOutputs(classCount) networks with n's centers to the one-vs-rest targets of inputs. While a system is
// singular, it multiplies lambda by 10; effectiveLambda is the value with which all outputs were fitted.
func (n Network) FitClassifier(
	inputs [][]float64, classIndices []int, classCount int, lambda float64,
) (outputs []Network, effectiveLambda float64) {
	for len(outputs) < CountOutputs(classCount) {
		output, err := n.FitWeights(inputs, EncodeOneVsRest(classIndices, len(outputs)), lambda)
		if err != nil {
			outputs = nil
			lambda *= 10
			continue
		}
		outputs = append(outputs, output)
	}
	return outputs, lambda
}
