package delta

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/nets/delta"
	"selforg/internal/run"
)

// mseMetric is the key of the metric that a panel plots.
const mseMetric = "mse"

const (
	// maxMetricSampleCount is the size of the subsample that curves and charts use.
	maxMetricSampleCount = 2000
	// maxWeightMetricCount is the number of weights that are also reported as metrics.
	maxWeightMetricCount = 10
)

// evaluation is a model with the samples on which its error is computed.
type evaluation struct {
	*model
	samples     [][]float64
	dataWeights delta.Unit // in data units; nil for curves
}

func evaluateCurves(m *model) evaluation {
	return evaluation{model: m, samples: dataset.SubsampleRows(m.Sampler.Rows, maxMetricSampleCount)}
}

func evaluateResult(m *model) (run.Result, evaluation) {
	dataWeights := m.weightScaler.convertToDataUnits(m.w)
	return run.Result{Weights: [][]float64{dataWeights}}, evaluation{m, m.Sampler.Rows, dataWeights}
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateCurves, evaluateResult,
	metric{
		Key: mseMetric, Label: "Mean squared error", Help: "The mean of the squared error over the data.", IsCompared: true,
		ComputeValue: func(e evaluation) float64 { return e.weightScaler.convertSquaredError(e.w.ComputeMSE(e.samples)) },
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: "least_mse", Label: "Least mean squared error", Help: "The mean squared error of the least-squares fit.",
		Usage:        run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return e.statistics.minMSE },
	},
	metric{
		Key: "distance", Label: "Distance to the best fit", Help: "The distance from the weights to the least-squares weights.",
		Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 {
			return floats.Distance(e.dataWeights, e.weightScaler.convertToDataUnits(e.statistics.optimalWeights), 2)
		},
	},
	metric{
		Key: "w{i}", Label: "Weight i", Help: "The bias w0, and the weights up to w9.", Usage: run.ResultOnly,
		ComputeValues: func(e evaluation) []float64 { return e.dataWeights[:min(len(e.dataWeights), maxWeightMetricCount)] },
	},
	metric{
		Key: "safe_rate", Label: "Safe rate", Help: "2 divided by the largest ‖x‖²: below it, no step makes its sample's error grow.",
		Usage:        run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return 2 / e.statistics.maxSquaredNorm },
	},
	metric{
		Key: "worst_factor", Label: "Worst error factor", Help: "The lowest 1 − η‖x‖² among the samples.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return 1 - e.Rate.Value*e.statistics.maxSquaredNorm },
	},
)
