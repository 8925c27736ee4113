package kmeans

import (
	"math"

	"selforg/internal/nets/kmeans"
	"selforg/internal/run"
	"selforg/scenes/kit/competitive"
)

// The keys of the metrics that panels plot.
const (
	inertiaMetric      = "inertia"
	reassignmentMetric = "changed"
)

type evaluation struct {
	*model
	competitive.Evaluation
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(
	// The curves use all rows, which costs no more than an iteration. On a subsample the inertia could increase.
	func(m *model) evaluation { return evaluation{m, m.EvaluateRows(m.Sampler.GetAllRows())} },
	func(m *model) (run.Result, evaluation) {
		result, e := m.EvaluateAllRows()
		return result, evaluation{m, e}
	},
	competitive.NewQuantizationErrorMetric[evaluation](),
	metric{
		Key: inertiaMetric, Label: "Squared error", IsCompared: true,
		Help:         "The sum of the squared distances from the samples to their centers.",
		ComputeValue: func(e evaluation) float64 { return kmeans.ComputeInertia(e.Assignment) },
	},
	metric{
		Key: reassignmentMetric, Label: "Changed cluster", Usage: run.CurveOnly,
		Help: "The number of samples that went to another center in the last iteration.",
		ComputeValue: func(e evaluation) float64 {
			if e.lastTrace == nil || e.lastTrace.previousCenters == nil {
				return math.NaN()
			}
			return float64(e.lastTrace.reassignedCount)
		},
	},
	metric{
		Key: "converged", Label: "Converged", Usage: run.ResultOnly,
		Help: "1 if another iteration would change nothing, and otherwise 0.",
		ComputeValue: func(e evaluation) float64 {
			if kmeans.IsConverged(e.Codebook, e.Sampler.GetAllRows(), e.WinnerIndices) {
				return 1
			}
			return 0
		},
	},
	competitive.NewDeadUnitsMetric[evaluation](),
	competitive.NewAccuracyMetric[evaluation](),
)
