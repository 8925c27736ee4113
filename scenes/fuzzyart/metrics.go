package fuzzyart

import (
	"math"

	"selforg/internal/run"
	"selforg/scenes/kit/artview"
)

var metrics = artview.DefineMetrics(func(m *model, j int) []float64 { return m.Network.Categories[j] },
	run.Metric[*model]{
		Key: "largest_box", Label: "Largest box", Help: "The largest sum of a box's sides.", Usage: run.ResultOnly,
		ComputeValue: (*model).findMaxSideSum,
	},
	run.Metric[*model]{
		Key: "last_change", Label: "Last change of a box", Help: "The last step that changed a weight.", Usage: run.ResultOnly,
		ComputeValue: func(m *model) float64 { return float64(m.lastChangeStep) },
	},
)

// findMaxSideSum returns the largest sum of side lengths among the active categories, or NaN if there are none.
func (m *model) findMaxSideSum() float64 {
	if m.Network.Deleted.CountActiveCategories() == 0 {
		return math.NaN()
	}
	maxSideSum := 0.0
	for j, box := range m.Network.Categories {
		if !m.Network.Deleted[j] {
			maxSideSum = max(maxSideSum, box.SumSideLengths())
		}
	}
	return maxSideSum
}
