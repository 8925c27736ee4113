package artview

import (
	"slices"

	"selforg/internal/nets/art"
	"selforg/internal/run"
)

// The keys and labels of the metrics that panels plot.
const (
	categoryCountMetric, categoryCountLabel = "categories", "Categories"
	resetCountMetric, resetCountLabel       = "resets", "Resets so far"
)

// Model is a scene's model that embeds BaseModel.
type Model interface {
	run.Model
	computeTrainingScores() scores
	computeRecallScores() scores
}

// scores holds the values of the metrics that all ART scenes share.
type scores struct {
	statistics    RunningStatistics
	deletionFlags art.DeletionFlags

	// Only computeRecallScores sets these.
	winners                            []int
	unknownFraction, misplacedFraction float64
}

type evaluation[M Model] struct {
	scores
	model M
}

func (m *BaseModel[N]) computeTrainingScores() scores {
	return scores{statistics: m.Statistics, deletionFlags: m.Network.GetCategorySet().Deleted}
}

// computeRecallScores adds the recall of every data row to computeTrainingScores.
func (m *BaseModel[N]) computeRecallScores() scores {
	result := m.computeTrainingScores()
	result.winners = make([]int, len(m.Sampler.Rows))
	unknownCount, misplacedCount := 0, 0
	for i, x := range m.Sampler.Rows {
		winner := m.Network.RecallCategory(x).Winner
		result.winners[i] = winner
		switch {
		case winner == art.NoWinner:
			unknownCount++
		case i < len(m.RowCategories) && m.RowCategories[i] != art.NoWinner && m.RowCategories[i] != winner:
			misplacedCount++
		}
	}
	result.unknownFraction = float64(unknownCount) / float64(len(m.Sampler.Rows))
	result.misplacedFraction = float64(misplacedCount) / float64(len(m.RowCategories))
	return result
}

// DefineMetrics declares the shared ART metrics, followed by sceneMetrics. getWeights gives the row of category j in
// Result.Weights. Deleted categories keep their rows, so that Result.Winners indexes Result.Weights.
func DefineMetrics[M Model](getWeights func(m M, j int) []float64, sceneMetrics ...run.Metric[M]) run.Metrics {
	evaluateCurves := func(m M) evaluation[M] { return evaluation[M]{m.computeTrainingScores(), m} }
	evaluateResult := func(m M) (run.Result, evaluation[M]) {
		recallScores := m.computeRecallScores()
		result := run.Result{Winners: recallScores.winners}
		for j := range recallScores.deletionFlags {
			result.Weights = append(result.Weights, slices.Clone(getWeights(m, j)))
		}
		return result, evaluation[M]{recallScores, m}
	}
	metrics := listSharedMetrics[M]()
	for _, metric := range sceneMetrics {
		metrics = append(metrics, run.Metric[evaluation[M]]{
			Key: metric.Key, Label: metric.Label, Help: metric.Help, Usage: metric.Usage, IsCompared: metric.IsCompared,
			IsReported:   func(e evaluation[M]) bool { return metric.IsReported == nil || metric.IsReported(e.model) },
			ComputeValue: func(e evaluation[M]) float64 { return metric.ComputeValue(e.model) },
		})
	}
	return run.DefineMetrics(evaluateCurves, evaluateResult, metrics...)
}

func listSharedMetrics[M Model]() []run.Metric[evaluation[M]] {
	return []run.Metric[evaluation[M]]{{
		Key: categoryCountMetric, Label: categoryCountLabel, IsCompared: true,
		Help:         "The number of categories, not counting deleted ones.",
		ComputeValue: func(e evaluation[M]) float64 { return float64(e.deletionFlags.CountActiveCategories()) },
	}, {
		Key: resetCountMetric, Label: resetCountLabel, IsCompared: true,
		Help:         "The number of candidates that have failed the vigilance test.",
		ComputeValue: func(e evaluation[M]) float64 { return float64(e.statistics.ResetCount) },
	}, {
		Key: "unclassified", Label: "Unclassified samples", Usage: run.ResultOnly,
		Help:         "The number of samples that met no match and no free unit.",
		ComputeValue: func(e evaluation[M]) float64 { return float64(e.statistics.UnclassifiedCount) },
	}, {
		Key: "unknown", Label: "Unknown rows", Usage: run.ResultOnly,
		Help:         "The share of the data's rows for which recall finds no category.",
		ComputeValue: func(e evaluation[M]) float64 { return e.unknownFraction },
	}, {
		Key: "misplaced", Label: "Misplaced rows", Usage: run.ResultOnly,
		Help:         "The share of the first 200 rows that recall puts in another category than the one that last learned them.",
		ComputeValue: func(e evaluation[M]) float64 { return e.misplacedFraction },
	}}
}
