package art

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// The gains of ART2, as in Fausett's textbook. They keep c d / (1 − d) ≤ 1, so that learning never causes a reset.
const (
	GainA = 10  // of u in F1's lower loop
	GainB = 10  // of q in its upper loop
	GainC = 0.1 // of p in the match
	GainD = 0.9 // of the template in p

	// MaxTemplateNorm is 1 / (1 − d), the Euclidean norm of a fully learned template.
	MaxTemplateNorm = 10
)

// Direction holds the weights of an ART2 unit.
type Direction struct {
	BottomUp []float64 // b, which determines the search order
	TopDown  []float64 // t, the template
}

// ART2 clusters non-negative vectors by direction.
type ART2 struct {
	F2[Direction]
	// Theta is the noise threshold for the components of a unit vector. It is less than 1/√N, so at least one component remains.
	Theta float64
	// IterationCount is the number of F1 sweeps and weight updates per input: 1 is slow learning, 200 is fast learning.
	IterationCount int
}

// NewART2 returns a network without categories for vectors of the given dimension.
func NewART2(dimension int, theta, vigilance float64, iterationCount, capacity int) *ART2 {
	freeWeights := Direction{
		BottomUp: slices.Repeat([]float64{0.5 * MaxTemplateNorm / math.Sqrt(float64(dimension))}, dimension),
		TopDown:  make([]float64, dimension),
	}
	return &ART2{newF2(freeWeights, vigilance, capacity), theta, iterationCount}
}

// TrainStep searches for the category of x and updates it with learningRate α. It fills trace unless that is nil.
func (n *ART2) TrainStep(x []float64, learningRate float64, trace *StepTrace[*ART2]) SearchTrace {
	f1 := n.PresentInput(x)
	search := n.searchDirection(f1, true)
	if trace != nil {
		*trace = StepTrace[*ART2]{Input: x, LearningRate: learningRate, Search: search, PreviousNetwork: n.Clone()}
	}
	if search.Winner != NoWinner {
		n.commitWeights(search.Winner, n.RunResonance(f1, n.GetUnitWeights(search.Winner), learningRate, nil))
	}
	return search
}

// RecallCategory searches the committed categories for x without changing the network.
func (n *ART2) RecallCategory(x []float64) SearchTrace {
	return n.searchDirection(n.PresentInput(x), false)
}

// AddCategory commits a category that has fully learned x. F1State.IsZeroInput must be false for x.
func (n *ART2) AddCategory(x []float64) {
	t := n.PresentInput(x).ComputeNextSweep(n.FreeWeights).U
	floats.Scale(MaxTemplateNorm, t)
	n.commitWeights(len(n.Categories), Direction{t, t})
}

// Clone returns a copy that can be trained independently.
func (n *ART2) Clone() *ART2 { return &ART2{n.F2.Clone(), n.Theta, n.IterationCount} }

func (n *ART2) searchDirection(f1 *F1State, isLearning bool) SearchTrace {
	if f1.IsZeroInput() {
		return n.newZeroInputTrace()
	}
	return n.searchCategories(art2Input{f1, f1.ComputeNextSweep(n.FreeWeights).U}, isLearning)
}

// RunResonance returns previousWeights trained on the input in f1, which it modifies. Each iteration sweeps f1, applies the rule
//
//	t += α d (u − (1 − d) t)
//	b += α d (u − (1 − d) b)
//
// and then calls observeIteration, unless that is nil, with the current weights.
func (n *ART2) RunResonance(f1 *F1State, previousWeights Direction, learningRate float64, observeIteration func(Direction)) Direction {
	t, b := slices.Clone(previousWeights.TopDown), slices.Clone(previousWeights.BottomUp)
	for range n.IterationCount {
		f1.runSweep(t)
		for i, u := range f1.U {
			t[i] += learningRate * GainD * (u - (1-GainD)*t[i])
			b[i] += learningRate * GainD * (u - (1-GainD)*b[i])
		}
		if observeIteration != nil {
			observeIteration(Direction{b, t})
		}
	}
	return Direction{b, t}
}

// art2Input is the Input of ART2: F1 after its first sweep, and u after the second.
type art2Input struct {
	f1    *F1State
	nextU []float64
}

// ComputeChoice returns b · u.
func (x art2Input) ComputeChoice(category Direction) float64 {
	return floats.Dot(category.BottomUp, x.f1.U)
}

// ComputeMatch returns R.
func (x art2Input) ComputeMatch(category Direction) float64 {
	return computeART2Match(x.nextU, category.TopDown)
}

// computeART2Match returns R = ‖u + c p‖ / (‖u‖ + c ‖p‖) for p = u + d t and ‖u‖ = 1. R is 1 if p is parallel to u.
func computeART2Match(u, t []float64) float64 {
	var squaredSumNorm, squaredPNorm float64
	for i := range u {
		p := u[i] + GainD*t[i]
		squaredSumNorm, squaredPNorm = squaredSumNorm+(u[i]+GainC*p)*(u[i]+GainC*p), squaredPNorm+p*p
	}
	return min(1, math.Sqrt(squaredSumNorm)/(1+GainC*math.Sqrt(squaredPNorm)))
}

// ComputeConeAngle returns the largest angle between u and the template, in radians, at which the match reaches vigilance. It
// decreases as the template's norm grows, and is at most π/2, the largest angle between two inputs.
func (c Direction) ComputeConeAngle(vigilance float64) float64 {
	t, lowerAngle, upperAngle := []float64{floats.Norm(c.TopDown, 2), 0}, 0.0, math.Pi/2
	for range 40 {
		middleAngle := (lowerAngle + upperAngle) / 2
		if sin, cos := math.Sincos(middleAngle); computeART2Match([]float64{cos, sin}, t) >= vigilance-roundingTolerance {
			lowerAngle = middleAngle
		} else {
			upperAngle = middleAngle
		}
	}
	return lowerAngle
}
