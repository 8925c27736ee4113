package art

import "slices"

// Box holds the weights w of a Fuzzy ART unit: the lower corner of a hyperbox, then the complement of its upper corner.
type Box []float64

// Fuzzy is a Fuzzy ART network, which clusters points of the unit hypercube into boxes.
type Fuzzy struct {
	F2[Box]
	// Alpha, which is positive, ranks a small box above a larger box that also contains the input.
	Alpha float64
	// ChangeCount is the number of inputs that have changed a weight.
	ChangeCount int
}

// NewFuzzy returns a network without categories for points of the given dimension.
func NewFuzzy(dimension int, alpha, vigilance float64, capacity int) *Fuzzy {
	return &Fuzzy{F2: newF2(slices.Repeat(Box{1}, 2*dimension), vigilance, capacity), Alpha: alpha}
}

// TrainStep searches for the box of x and expands it toward x with learningRate λ (1 is fast learning).
// It fills trace unless that is nil.
func (n *Fuzzy) TrainStep(x []float64, learningRate float64, trace *StepTrace[*Fuzzy]) SearchTrace {
	input := EncodeComplement(x)
	search := n.searchCategories(fuzzyInput{input, n.Alpha}, true)
	if trace != nil {
		*trace = StepTrace[*Fuzzy]{Input: x, LearningRate: learningRate, Search: search, PreviousNetwork: n.Clone()}
	}
	if search.Winner == NoWinner {
		return search
	}
	if search.IsNewCategory {
		learningRate = 1 // fast commitment: a free unit becomes the point x in one step
	}
	if previousWeights := n.GetUnitWeights(search.Winner); !previousWeights.containsInput(input) {
		n.commitWeights(search.Winner, previousWeights.applyLearningRule(input, learningRate))
		n.ChangeCount++
	}
	return search
}

// RecallCategory searches the committed categories for x without changing the network.
func (n *Fuzzy) RecallCategory(x []float64) SearchTrace {
	return n.searchCategories(fuzzyInput{EncodeComplement(x), n.Alpha}, false)
}

// AddCategory commits a category whose box is the point x.
func (n *Fuzzy) AddCategory(x []float64) { n.commitWeights(len(n.Categories), EncodeComplement(x)) }

// Clone returns a copy that can be trained independently.
func (n *Fuzzy) Clone() *Fuzzy { return &Fuzzy{n.F2.Clone(), n.Alpha, n.ChangeCount} }

// applyLearningRule is the learning rule:
//
//	w ← λ (X ∧ w) + (1 − λ) w
func (w Box) applyLearningRule(input Box, learningRate float64) Box {
	learnedWeights := slices.Clone(w)
	for i, z := range w.ComputeFuzzyAnd(input) {
		learnedWeights[i] = max(z, min(w[i], interpolateWeight(w[i], z, learningRate))) // clamped to [z, w[i]] against rounding error
	}
	return learnedWeights
}

// EncodeComplement returns the complement code X = (x, 1 − x), the box that contains only x. Values of x are clamped to [0, 1].
func EncodeComplement(x []float64) Box {
	input := make(Box, 2*len(x))
	for i, v := range x {
		input[i] = max(0, min(1, v))
		input[len(x)+i] = 1 - input[i]
	}
	return input
}

// ComputeFuzzyAnd returns w ∧ other, the element-wise minimum, which is the smallest box that contains both.
func (w Box) ComputeFuzzyAnd(other Box) Box {
	minima := make(Box, len(w))
	for i := range minima {
		minima[i] = min(w[i], other[i])
	}
	return minima
}

// GetCorners returns the lower and the upper corner of the box.
func (w Box) GetCorners() (lowerCorner, upperCorner []float64) {
	dimension := len(w) / 2
	upperCorner = make([]float64, dimension)
	for i := range upperCorner {
		upperCorner[i] = 1 - w[dimension+i]
	}
	return w[:dimension:dimension], upperCorner
}

// SumSideLengths returns the sum of the box's side lengths, one per axis. The vigilance test bounds it by N (1 − ρ).
func (w Box) SumSideLengths() float64 { return float64(len(w)/2) - ComputeL1Norm(w) }

func (w Box) containsInput(input Box) bool {
	for i := range w {
		if input[i] < w[i] {
			return false
		}
	}
	return true
}

// fuzzyInput is the Input of Fuzzy ART.
type fuzzyInput struct {
	input Box
	alpha float64
}

// ComputeChoice returns |X ∧ w| / (α + |w|).
func (x fuzzyInput) ComputeChoice(w Box) float64 {
	return x.computeOverlap(w) / (x.alpha + ComputeL1Norm(w))
}

// ComputeMatch returns |X ∧ w| / |X|, where |X| is always N.
func (x fuzzyInput) ComputeMatch(w Box) float64 { return x.computeOverlap(w) / float64(len(w)/2) }

// computeOverlap returns |X ∧ w| without allocating, because a search calls it for every category.
func (x fuzzyInput) computeOverlap(w Box) float64 {
	sum := 0.0
	for i, v := range x.input {
		sum += min(v, w[i])
	}
	return sum
}
