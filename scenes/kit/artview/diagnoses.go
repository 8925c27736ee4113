package artview

import (
	"slices"

	"selforg/internal/nets/art"
	"selforg/scenes/kit/sceneview"
)

// ExhaustedDiagnosis is present once a sample was unclassified, for as long as no unit is free and a data row matches no category.
var ExhaustedDiagnosis = sceneview.Diagnosis{
	ID:   "categories-exhausted",
	Help: "The categories are exhausted, so some inputs get none. Raise the capacity or lower ρ.",
	IsPresent: func(dc *sceneview.DrawContext) bool {
		return dc.GetModel[exhaustionReporter]().areCategoriesExhausted(dc)
	},
}

type exhaustionReporter interface {
	areCategoriesExhausted(dc *sceneview.DrawContext) bool
}

type exhaustionCache struct {
	hasUnknownRow sceneview.Memo[int, bool] // by run revision
}

func (m *BaseModel[N]) areCategoriesExhausted(dc *sceneview.DrawContext) bool {
	const maxRowCount = 500 // bounds the recalls per frame
	unclassifiedCount := m.Statistics.UnclassifiedCount
	if dc.ShowsStepTrace() && m.LastTrace.Search.Winner == art.NoWinner && !m.ComputeViewState(dc).IsExhausted() {
		unclassifiedCount-- // the displayed search has not failed yet
	}
	if unclassifiedCount <= 0 || !m.Network.GetCategorySet().IsFull() {
		return false
	}
	return dc.GetViewCache[exhaustionCache]().hasUnknownRow.GetOrCompute(dc.Run.GetRevision(), func() bool {
		return slices.ContainsFunc(m.Sampler.Rows[:min(len(m.Sampler.Rows), maxRowCount)], func(x []float64) bool {
			search := m.Network.RecallCategory(x)
			return search.Winner == art.NoWinner && !search.IsZeroInput
		})
	})
}
