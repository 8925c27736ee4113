package oja

import (
	"selforg/internal/run"
	"selforg/scenes/kit/pcaview"
)

// The keys of the metrics that panels plot.
const (
	angleMetric    = "angle"
	normMetric     = "length"
	varianceMetric = "variance"
)

// evaluation is a model with the samples on which its output variance is computed.
type evaluation struct {
	*model
	samples [][]float64
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(
	func(m *model) evaluation { return evaluation{m, m.EquivalentSamples} },
	func(m *model) (run.Result, evaluation) {
		return run.Result{Weights: m.Network.Clone()}, evaluation{m, m.Sampler.Rows}
	},
	metric{
		Key: angleMetric, Label: "Angle to the truth", Help: "The angle from w to the true component, from 0 to 90 degrees.",
		IsCompared:   true,
		ComputeValue: func(e evaluation) float64 { return e.Network.ComputeAngle(0, e.ReferenceComponents) },
	},
	metric{
		Key: normMetric, Label: "Length ‖w‖", Help: "The length of the weight vector.", IsCompared: true,
		ComputeValue: func(e evaluation) float64 { return e.Network.ComputeWeightNorm(0) },
	},
	metric{
		Key: varianceMetric, Label: "Output variance", Help: "The variance of the output over the data.",
		ComputeValue: func(e evaluation) float64 {
			return pcaview.ReplaceInfWithNaN(e.Network.ComputeOutputVariance(0, e.samples))
		},
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: "eigenvalue", Label: "Eigenvalue", Help: "The variance of the data along the true component.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return e.GetEigenvalue(0) },
	},
)
