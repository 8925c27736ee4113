// Package art implements ART1, ART2 and Fuzzy ART. They share one category search and differ in their choice function, match
// function and learning rule.
package art

import "slices"

// NoWinner is the Winner of a search in which no category resonates.
const NoWinner = -1

const (
	choiceTolerance   = 1e-12 // choice values within this distance are tied, and the lowest index wins
	roundingTolerance = 1e-9  // rounding error allowed when a value is compared with the vigilance or with θ
)

// CategorySet is the part of layer F2 that does not depend on the weight type.
type CategorySet struct {
	Vigilance float64
	// Capacity is the maximum number of categories, including deleted ones. Lowering it removes none.
	Capacity int
	Deleted  DeletionFlags
}

// F2 is the category layer, with weights of type C. A category's weights are copy-on-write, so clones share them.
type F2[C any] struct {
	CategorySet
	Categories  []C // committed categories, in order of creation
	FreeWeights C   // weights of an uncommitted (free) unit
}

func newF2[C any](freeWeights C, vigilance float64, capacity int) F2[C] {
	return F2[C]{Vigilance: vigilance, Capacity: capacity, FreeWeights: freeWeights}
}

// DeletionFlags has one flag per category. A deleted category keeps its index but is excluded from searches.
type DeletionFlags []bool

// CountActiveCategories returns the number of categories that are not deleted.
func (d DeletionFlags) CountActiveCategories() int {
	activeCount := 0
	for _, isDeleted := range d {
		if !isDeleted {
			activeCount++
		}
	}
	return activeCount
}

// Input is an input vector with the choice and match functions of a network.
type Input[C any] interface {
	// ComputeChoice returns the choice value T, the bottom-up activation of category.
	ComputeChoice(category C) float64
	// ComputeMatch returns the similarity of the input to the template of category, at most 1.
	ComputeMatch(category C) float64
}

// Trial is the vigilance test of one candidate.
type Trial struct {
	Category int
	Match    float64
}

// SearchTrace holds the intermediate values of the search for one input.
type SearchTrace struct {
	IsZeroInput   bool // F2 stayed inactive because the input was zero
	Vigilance     float64
	Choices       []float64 // one per category, then one for the free unit if it was a candidate
	Trials        []Trial   // in search order; all except the winner's ended in a reset
	Winner        int       // category index, or NoWinner
	IsNewCategory bool      // the winner is the free unit
}

// StepTrace holds the intermediate values of one training step of a network of type N.
type StepTrace[N any] struct {
	Input           []float64 // the argument x, not a copy
	LearningRate    float64
	Search          SearchTrace
	PreviousNetwork N // a clone from before the weight update
}

// CountResets returns the number of candidates that failed the vigilance test.
func (s SearchTrace) CountResets() int {
	if s.Winner == NoWinner {
		return len(s.Trials)
	}
	return len(s.Trials) - 1
}

// IsFull reports whether the capacity is reached, so that no free unit remains.
func (c *CategorySet) IsFull() bool { return len(c.Deleted) >= c.Capacity }

// GetCategorySet returns the receiver, which gives generic code access to the CategorySet that a network embeds.
func (c *CategorySet) GetCategorySet() *CategorySet { return c }

// GetUnitWeights returns the weights of category j, or FreeWeights if unit j is uncommitted.
func (f *F2[C]) GetUnitWeights(j int) C {
	if j < len(f.Categories) {
		return f.Categories[j]
	}
	return f.FreeWeights
}

// Clone returns a copy that can be trained independently.
func (f *F2[C]) Clone() F2[C] {
	clone := *f
	clone.Categories, clone.Deleted = slices.Clone(f.Categories), slices.Clone(f.Deleted)
	return clone
}

// searchCategories tests candidates in descending order of choice value until one matches. If isLearning is true, the first free
// unit is a candidate too. It does not change the layer.
func (f *F2[C]) searchCategories(x Input[C], isLearning bool) SearchTrace {
	unitCount := len(f.Categories)
	if isLearning && !f.IsFull() {
		unitCount++
	}
	trace := SearchTrace{Vigilance: f.Vigilance, Choices: make([]float64, unitCount), Winner: NoWinner}
	candidates := make([]int, 0, unitCount)
	for j := range unitCount {
		if j == len(f.Categories) || !f.Deleted[j] {
			candidates = append(candidates, j)
			trace.Choices[j] = x.ComputeChoice(f.GetUnitWeights(j))
		}
	}
	for len(candidates) > 0 {
		bestIndex := findMaxChoiceIndex(candidates, trace.Choices)
		j := candidates[bestIndex]
		match := x.ComputeMatch(f.GetUnitWeights(j))
		trace.Trials = append(trace.Trials, Trial{j, match})
		if isFreeUnit := j == len(f.Categories); isFreeUnit || match >= f.Vigilance-roundingTolerance {
			trace.Winner, trace.IsNewCategory = j, isFreeUnit
			break
		}
		candidates = slices.Delete(candidates, bestIndex, bestIndex+1) // the reset
	}
	return trace
}

func (f *F2[C]) newZeroInputTrace() SearchTrace {
	return SearchTrace{IsZeroInput: true, Vigilance: f.Vigilance, Winner: NoWinner}
}

// commitWeights sets the weights of unit j. If j is the first free unit, it becomes a category.
func (f *F2[C]) commitWeights(j int, weights C) {
	if j == len(f.Categories) {
		f.Categories = append(f.Categories, weights)
		f.Deleted = append(f.Deleted, false)
	}
	f.Categories[j] = weights
}

// findMaxChoiceIndex returns the index in candidates of the unit with the largest choice value.
func findMaxChoiceIndex(candidates []int, choices []float64) int {
	bestIndex := 0
	for i, j := range candidates {
		if choices[j] > choices[candidates[bestIndex]]+choiceTolerance {
			bestIndex = i
		}
	}
	return bestIndex
}
