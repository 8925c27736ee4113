package hamming

import (
	"selforg/internal/dataset"
	"selforg/internal/nets/hamming"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// viewCache holds the evaluations that panels display.
type viewCache struct {
	evaluation    sceneview.Memo[int, hamming.Evaluation] // by run revision
	baselineCurve sceneview.Memo[*dataset.Table, []render.Point]
}

func getEvaluation(dc *sceneview.DrawContext) hamming.Evaluation {
	return dc.GetViewCache[viewCache]().evaluation.GetOrCompute(dc.Run.GetRevision(), dc.GetModel[*model]().computeEvaluation)
}

// getBaselineCurve returns the accuracy of a nearest-pattern classifier as (flip probability, accuracy), from 0 to 0.5.
func getBaselineCurve(dc *sceneview.DrawContext) []render.Point {
	const intervalCount, maxFlipProbability = 10, 0.5
	m := dc.GetModel[*model]()
	return dc.GetViewCache[viewCache]().baselineCurve.GetOrCompute(m.table, func() []render.Point {
		curve := make([]render.Point, intervalCount+1)
		for i := range curve {
			flipProbability := maxFlipProbability * float64(i) / intervalCount
			curve[i] = render.NewPoint(flipProbability, m.ComputeBaselineAccuracy(flipProbability, m.newEvaluationGenerator()))
		}
		return curve
	})
}
