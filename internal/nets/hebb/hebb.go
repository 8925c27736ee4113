// Package hebb implements Hebb's rule and the covariance rule for a single synapse.
package hebb

// Rule holds the means that are subtracted from the presynaptic activity x and the postsynaptic activity y. The zero value is
// Hebb's rule; with the means of the data it is the covariance rule.
type Rule struct{ MeanX, MeanY float64 }

// ComputeWeightChange returns Δw = η (x − MeanX)(y − MeanY), with η = learningRate.
func (r Rule) ComputeWeightChange(x, y, learningRate float64) float64 {
	return learningRate * (x - r.MeanX) * (y - r.MeanY)
}

// Synapse holds the weight W between a presynaptic and a postsynaptic neuron.
type Synapse struct{ W float64 }

// StepTrace holds the intermediate values of one TrainStep.
type StepTrace struct {
	X, Y           float64
	Rule           Rule
	LearningRate   float64
	PreviousWeight float64
}

// TrainStep adds the rule's Δw for the activities x and y to W, and returns Δw.
// If trace is not nil, it receives the intermediate values.
func (s *Synapse) TrainStep(x, y float64, rule Rule, learningRate float64, trace *StepTrace) float64 {
	if trace != nil {
		*trace = StepTrace{X: x, Y: y, Rule: rule, LearningRate: learningRate, PreviousWeight: s.W}
	}
	change := rule.ComputeWeightChange(x, y, learningRate)
	s.W += change
	return change
}
