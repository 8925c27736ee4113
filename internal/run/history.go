package run

import "slices"

// History holds a run's curves at evenly spaced steps. Its length is bounded, and its entries depend only on the step reached.
type History struct {
	Stride int         // entry i was measured after i × Stride steps
	Values [][]float64 // an entry has a value for each curve
}

const maxHistoryLength = 512

func newHistory(stepCount int) History {
	return History{Stride: max(1, (2*stepCount+maxHistoryLength-1)/maxHistoryLength)}
}

func (h *History) appendEntry(values []float64) {
	h.Values = append(h.Values, values)
	if len(h.Values) <= maxHistoryLength {
		return
	}
	decimatedValues := make([][]float64, 0, maxHistoryLength+1)
	for i := 0; i < len(h.Values); i += 2 {
		decimatedValues = append(decimatedValues, h.Values[i])
	}
	h.Stride, h.Values = 2*h.Stride, decimatedValues
}

// getLastStep returns the step of the last entry.
func (h *History) getLastStep() int { return (len(h.Values) - 1) * h.Stride }

// getEntry returns the entry recorded at step, or nil.
func (h *History) getEntry(step int) []float64 {
	if h.Stride == 0 || step > h.getLastStep() || step%h.Stride != 0 {
		return nil
	}
	return h.Values[step/h.Stride]
}

// clipCapacity returns a copy that can be appended to without modifying h.
func (h *History) clipCapacity() History { return History{h.Stride, slices.Clip(h.Values)} }
