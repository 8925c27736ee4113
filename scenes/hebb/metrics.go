package hebb

import "selforg/internal/run"

// The keys of the metrics that panels plot.
const (
	weightMetric         = "weight"
	expectedWeightMetric = "expected"
)

type metric = run.Metric[*model]

var metrics = run.DefineModelMetrics(func(m *model) run.Result { return run.Result{Weights: [][]float64{{m.synapse.W}}} },
	metric{
		Key: weightMetric, Label: "Weight", Help: "The weight of the synapse.", IsCompared: true,
		ComputeValue: func(m *model) float64 { return m.synapse.W },
	},
	metric{
		Key: expectedWeightMetric, Label: "Expected weight", Help: "The weight that the mean change per step would have given.",
		ComputeValue: func(m *model) float64 { return m.expectedWeight },
	},
	metric{
		Key: "weakened", Label: "Steps that weaken", Help: "The number of steps in which the weight fell.",
		ComputeValue: func(m *model) float64 { return float64(m.decreaseCount) },
	},
	run.NewRateMetric[*model](),
	metric{
		Key: "change", Label: "Weight change", Help: "The weight minus the starting weight.", Usage: run.ResultOnly,
		ComputeValue: func(m *model) float64 { return m.synapse.W - m.initialWeight },
	},
	metric{
		Key: "correlation", Label: "Correlation", Help: "The correlation of the two activities so far.", Usage: run.ResultOnly,
		ComputeValue: func(m *model) float64 { return m.statistics.computeCorrelation() },
	},
)
