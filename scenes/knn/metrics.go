package knn

import (
	"selforg/internal/nets/knn"
	"selforg/internal/run"
	"selforg/scenes/kit/supervised"
)

type evaluation struct {
	supervised.Accuracy
	storedCount int
}

var metrics = run.DefineIncrementalMetrics(evaluateCurves, evaluateResult, supervised.DefineAccuracyMetrics(run.Metric[evaluation]{
	Key: "stored", Label: "Stored samples", Help: "The number of samples stored so far.", Usage: run.ResultOnly,
	ComputeValue: func(e evaluation) float64 { return float64(e.storedCount) },
})...)

// curveCache holds the predictions for the training and test subsamples. It is valid while the sequence of store is unchanged.
type curveCache struct {
	store          supervised.SampleStore
	training, test predictedSet
}

func (c *curveCache) EstimateSizeBytes() int { return 16 * (len(c.training.Rows) + len(c.test.Rows)) }

// predictedSet is a sample set with a memory's predictions for it.
type predictedSet struct {
	supervised.LabeledSet
	cache *knn.PredictionCache
}

func newPredictedSet(set supervised.LabeledSet) predictedSet {
	return predictedSet{set, knn.NewPredictionCache(set.Rows)}
}

// withMemory returns a copy of p that holds the predictions of memory.
func (p predictedSet) withMemory(memory knn.Memory) predictedSet {
	p.cache = p.cache.Clone()
	p.cache.UpdatePredictions(memory)
	return p
}

func (p predictedSet) computeAccuracy() float64 {
	return p.ComputeAccuracy(func(i int) int { return p.cache.Predictions[i] })
}

func evaluateCurves(m *model, previous *curveCache) (evaluation, *curveCache) {
	if previous == nil || !previous.store.HasSameSequence(&m.store) {
		multiplicationsPerSample := len(m.Sampler.Rows) * m.Sampler.GetDimension()
		previous = &curveCache{
			training: newPredictedSet(m.Split.TrainingSet.SubsampleWithinBudget(multiplicationsPerSample)),
			test:     newPredictedSet(m.Split.TestSet.SubsampleWithinBudget(multiplicationsPerSample)),
		}
	}
	memory := m.getMemory(m.store.GetStoredCount())
	cache := &curveCache{m.store, previous.training.withMemory(memory), previous.test.withMemory(memory)}
	accuracy := supervised.Accuracy{Train: cache.training.computeAccuracy(), Test: cache.test.computeAccuracy()}
	return evaluation{accuracy, len(memory.Rows)}, cache
}

func evaluateResult(m *model) (run.Result, evaluation) {
	memory := m.getMemory(m.store.GetStoredCount())
	accuracy := m.Split.EvaluateAccuracy(func(set supervised.LabeledSet) float64 {
		predictions := memory.PredictClasses(set.Rows)
		return set.ComputeAccuracy(func(i int) int { return predictions[i] })
	})
	return run.Result{Weights: m.Sampler.Scaler.InverseTransformRows(memory.Rows...)}, evaluation{accuracy, len(memory.Rows)}
}
