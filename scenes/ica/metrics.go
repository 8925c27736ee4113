package ica

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/run"
)

// The keys of the metrics that panels plot.
const (
	correlationMetric = "correlation"
	kurtosisMetric    = "kurtosis"
)

// maxMetricSampleCount is the size of the subsample on which a curve's kurtosis is computed.
const maxMetricSampleCount = 2000

// evaluation is a model with the whitened samples on which its kurtosis is computed.
type evaluation struct {
	*model
	samples [][]float64
}

func evaluateCurves(m *model) evaluation {
	return evaluation{m, dataset.SubsampleRows(m.mixtures.z, maxMetricSampleCount)}
}

// evaluateResult reports the weights as WV, which applies to the centered, unwhitened data.
func evaluateResult(m *model) (run.Result, evaluation) {
	return run.Result{Weights: m.w.MultiplyBy(m.mixtures.whitening.V)}, evaluation{m, m.mixtures.z}
}

func (e evaluation) hasKnownSources() bool { return e.mixtures.sources != nil }

func (e evaluation) computeWorstCorrelation() float64 {
	if !e.hasKnownSources() {
		return math.NaN()
	}
	return e.mixtures.sources.ComputeWorstCorrelation(e.w)
}

// listOutputNumbers returns the number, from 1, of the output that matches each source.
func (e evaluation) listOutputNumbers() (outputNumbers []float64) {
	outputIndices, _ := e.mixtures.sources.MatchOutputs(e.w)
	for _, i := range outputIndices {
		outputNumbers = append(outputNumbers, float64(i+1))
	}
	return outputNumbers
}

// listSourceGains returns the gain from each source to its matching output.
func (e evaluation) listSourceGains() (sourceGains []float64) {
	outputIndices, _ := e.mixtures.sources.MatchOutputs(e.w)
	gains := e.mixtures.sources.ComputeGains(e.w)
	for j, i := range outputIndices {
		sourceGains = append(sourceGains, gains[i][j])
	}
	return sourceGains
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateCurves, evaluateResult,
	metric{
		Key: correlationMetric, Label: "Worst correlation", IsCompared: true,
		Help:         "For the least well recovered source, the size of its correlation with its best output.",
		ComputeValue: evaluation.computeWorstCorrelation,
	},
	metric{
		Key: kurtosisMetric, Label: "Non-Gaussianity", Help: "The mean size of the outputs' excess kurtosis: 0 if they are Gaussian.",
		ComputeValue: func(e evaluation) float64 { return e.w.ComputeNonGaussianity(e.samples) },
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: "s{i}_output", FirstNumber: 1, Label: "Output of source i", Help: "The output that holds the source, numbered from 1.",
		Usage: run.ResultOnly, IsReported: evaluation.hasKnownSources, ComputeValues: evaluation.listOutputNumbers,
	},
	metric{
		Key: "s{i}_gain", FirstNumber: 1, Label: "Gain of source i", Help: "The signed factor that the source has in that output.",
		Usage: run.ResultOnly, IsReported: evaluation.hasKnownSources, ComputeValues: evaluation.listSourceGains,
	},
	metric{
		Key: "samples_read", Label: "Samples read", Help: "The number of samples read so far.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.operationCounts.Samples) },
	},
	metric{
		Key: "multiplications", Label: "Multiplications", Help: "The number of multiplications so far.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.operationCounts.Multiplications) },
	},
	metric{
		Key: "tanh_calls", Label: "Calls of tanh", Help: "The number of times that tanh was computed so far.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.operationCounts.TanhCalls) },
	},
)
