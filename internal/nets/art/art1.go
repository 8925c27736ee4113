package art

import "slices"

// Category holds the weights of an ART1 unit.
type Category struct {
	BottomUp []float64 // b, which determines the search order
	TopDown  []float64 // t
	Template []float64 // τ: 1 where t > 0.5, otherwise 0
}

// ART1 clusters binary patterns into categories.
type ART1 struct {
	F2[Category]
	// Beta, in (0, 1], ranks an exact template above a larger template that contains the input.
	Beta float64
}

// NewART1 returns a network without categories for binary patterns of the given dimension.
func NewART1(dimension int, beta, vigilance float64, capacity int) *ART1 {
	ones := slices.Repeat([]float64{1}, dimension)
	freeWeights := Category{slices.Repeat([]float64{1 / float64(1+dimension)}, dimension), ones, ones}
	return &ART1{newF2(freeWeights, vigilance, capacity), beta}
}

// TrainStep searches for the category of x and updates it with learningRate λ (1 is fast learning). It fills trace unless that is nil.
func (n *ART1) TrainStep(x []float64, learningRate float64, trace *StepTrace[*ART1]) SearchTrace {
	search := n.searchPattern(x, true)
	if trace != nil {
		*trace = StepTrace[*ART1]{Input: x, LearningRate: learningRate, Search: search, PreviousNetwork: n.Clone()}
	}
	if search.Winner != NoWinner {
		n.commitWeights(search.Winner, n.applyLearningRule(n.GetUnitWeights(search.Winner), x, learningRate))
	}
	return search
}

// RecallCategory searches the committed categories for x without changing the network.
func (n *ART1) RecallCategory(x []float64) SearchTrace { return n.searchPattern(x, false) }

// AddCategory commits a category that has fully learned template, which must contain a 1.
func (n *ART1) AddCategory(template []float64) {
	n.commitWeights(len(n.Categories), n.applyLearningRule(n.FreeWeights, template, 1))
}

// Clone returns a copy that can be trained independently.
func (n *ART1) Clone() *ART1 { return &ART1{n.F2.Clone(), n.Beta} }

func (n *ART1) searchPattern(x []float64, isLearning bool) SearchTrace {
	if ComputeL1Norm(x) == 0 { // the gain G2 is 0
		return n.newZeroInputTrace()
	}
	return n.searchCategories(binaryInput(x), isLearning)
}

// applyLearningRule is the learning rule, with z = x AND τ:
//
//	t += λ (z − t)
//	b += λ (z / (β + |z|) − b)
func (n *ART1) applyLearningRule(previousWeights Category, x []float64, learningRate float64) Category {
	z := ComputeF1Activity(x, 0, previousWeights.Template)
	norm := ComputeL1Norm(z)
	learnedWeights := Category{make([]float64, len(x)), make([]float64, len(x)), make([]float64, len(x))}
	for i := range z {
		learnedWeights.TopDown[i] = interpolateWeight(previousWeights.TopDown[i], z[i], learningRate)
		learnedWeights.BottomUp[i] = interpolateWeight(previousWeights.BottomUp[i], z[i]/(n.Beta+norm), learningRate)
		if learnedWeights.TopDown[i] > 0.5 {
			learnedWeights.Template[i] = 1
		}
	}
	return learnedWeights
}

// interpolateWeight returns w + learningRate·(target − w), in a form that yields exactly target if learningRate is 1.
func interpolateWeight(w, target, learningRate float64) float64 {
	return float64((1-learningRate)*w) + float64(learningRate*target)
}

// ComputeF1Activity returns the activity z of the comparison layer. While F2 is inactive, gain (G1) is 1 and topDown is zero, so
// z = x; under a template, gain is 0, so z = x AND τ.
func ComputeF1Activity(x []float64, gain float64, topDown []float64) []float64 {
	z := make([]float64, len(x))
	for i := range z {
		z[i] = applyTwoThirdsRule(x[i], gain, topDown[i])
	}
	return z
}

// applyTwoThirdsRule returns 1 if at least two of input, gain and topDown are 1, and 0 otherwise.
func applyTwoThirdsRule(input, gain, topDown float64) float64 {
	if input+gain+topDown >= 2 {
		return 1
	}
	return 0
}

// ComputeL1Norm returns |x|, the sum of the values of x, which must be non-negative.
func ComputeL1Norm(x []float64) float64 {
	norm := 0.0
	for _, v := range x {
		norm += v
	}
	return norm
}

// IsBinary reports whether every value of x is 0 or 1, as ART1 requires.
func IsBinary(x []float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return v != 0 && v != 1 })
}

// binaryInput is the Input of ART1.
type binaryInput []float64

// ComputeChoice returns b · x.
func (x binaryInput) ComputeChoice(category Category) float64 {
	sum := 0.0
	for i, v := range x {
		sum += category.BottomUp[i] * v
	}
	return sum
}

// ComputeMatch returns |z| / |x|.
func (x binaryInput) ComputeMatch(category Category) float64 {
	return ComputeL1Norm(ComputeF1Activity(x, 0, category.Template)) / ComputeL1Norm(x)
}
