package similarity

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/threshold"
	"selforg/internal/run"
)

const clusterCountMetric = "clusters"

type metric = run.Metric[*model]

// metrics describes the first clustering, unless a key names a dissimilarity metric.
var metrics = run.DefineModelMetrics(buildResult,
	metric{
		Key: clusterCountMetric, Label: "Number of clusters", Help: "The number of clusters so far.", IsCompared: true,
		ComputeValue: func(m *model) float64 { return float64(len(m.clusterings[0].Members)) },
	},
	defineClusterCountMetric(threshold.Distance, metric{
		Key: "clusters_by_distance", Label: "Clusters by distance", Help: "The number of clusters by distance, if the rule uses it.",
	}),
	defineClusterCountMetric(threshold.Angle, metric{
		Key: "clusters_by_angle", Label: "Clusters by angle", Help: "The number of clusters by angle, if the rule uses it.",
	}),
	metric{
		Key: "largest_cluster", Label: "Largest cluster", Help: "The number of members of the largest cluster.", Usage: run.ResultOnly,
		ComputeValue: func(m *model) float64 {
			maxMemberCount := 0
			for _, members := range m.clusterings[0].Members {
				maxMemberCount = max(maxMemberCount, len(members))
			}
			return float64(maxMemberCount)
		},
	},
	metric{
		Key: "widest", Label: "Widest cluster", Help: "The largest distance, or angle in degrees, within one cluster.",
		Usage:        run.ResultOnly,
		ComputeValue: func(m *model) float64 { return m.clusterings[0].MaxDiameter },
	},
)

// defineClusterCountMetric completes declaration as the cluster count under dissimilarityMetric, reported only if the run uses it.
func defineClusterCountMetric(dissimilarityMetric threshold.Metric, declaration metric) metric {
	findClusteringIndex := func(m *model) int {
		return slices.IndexFunc(m.clusterings, func(clustering tracedClustering) bool { return clustering.Metric == dissimilarityMetric })
	}
	declaration.Usage = run.ResultOnly
	declaration.IsReported = func(m *model) bool { return findClusteringIndex(m) >= 0 }
	declaration.ComputeValue = func(m *model) float64 { return float64(len(m.clusterings[findClusteringIndex(m)].Members)) }
	return declaration
}

// buildResult describes the first clustering, with the cluster means as weights. A row that has not been presented has no winner.
func buildResult(m *model) run.Result {
	clusters, rowCount := m.clusterings[0].Members, len(m.Sampler.Rows)
	result := run.Result{Winners: slices.Repeat([]int{-1}, rowCount), Distances: slices.Repeat([]float64{math.NaN()}, rowCount)}
	means := dataset.NewRows(len(clusters), m.Sampler.GetDimension())
	for j, members := range clusters {
		for _, i := range members {
			floats.AddScaled(means[j], 1/float64(len(members)), m.presentedSamples[i].x)
		}
		for _, i := range members {
			if sample := m.presentedSamples[i]; sample.rowIndex >= 0 {
				result.Winners[sample.rowIndex] = j
				result.Distances[sample.rowIndex] = floats.Distance(sample.x, means[j], 2)
			}
		}
	}
	result.Weights = m.Sampler.Scaler.InverseTransformRows(means...)
	return result
}
