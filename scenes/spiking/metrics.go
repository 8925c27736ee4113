package spiking

import (
	"slices"

	"selforg/internal/nets/spiking"
	"selforg/internal/run"
)

// The keys of the metrics that panels plot.
const (
	purityMetric     = "purity"
	similarityMetric = "similarity"
)

type evaluation struct {
	*model
	spiking.Evaluation
	usedNeuronCount int // set only by evaluateResult
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateModel, evaluateResult,
	metric{
		Key: purityMetric, Label: "Winner's share", IsCompared: true,
		Help:         "The share of a pattern's spikes that its winner fires, over all patterns.",
		ComputeValue: func(e evaluation) float64 { return e.Purity },
	},
	metric{
		Key: similarityMetric, Label: "Similarity of fields", IsCompared: true,
		Help:         "The mean cosine between two neurons' weights; 1 if all are alike.",
		ComputeValue: func(e evaluation) float64 { return e.layer.ComputeWeightSimilarity() },
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: "worst", Label: "Lowest winner's share", Usage: run.ResultOnly,
		Help:         "The winner's share of the spikes for the worst pattern that causes any.",
		ComputeValue: func(e evaluation) float64 { return e.MinPurity },
	},
	metric{
		Key: "spikes", Label: "Spikes per pattern", Help: "The mean number of output spikes per pattern.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return e.MeanSpikeCount },
	},
	metric{
		Key: "used", Label: "Spiking neurons in use", Help: "The number of neurons that fire most for some row.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.usedNeuronCount) },
	},
	metric{
		Key: "dead", Label: "Dead spiking neurons", Help: "The number of neurons that fire most for no row.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(len(e.layer.Weights) - e.usedNeuronCount) },
	},
)

func evaluateModel(m *model) evaluation {
	return evaluation{model: m, Evaluation: m.layer.EvaluateResponses(m.evaluationSet)}
}

// evaluateResult adds the winner of every row. If the evaluation set omits rows, each row is presented once instead.
func evaluateResult(m *model) (run.Result, evaluation) {
	e := evaluateModel(m)
	winners := e.Winners
	if len(winners) < len(m.Sampler.Rows) {
		randomStream := m.evaluationStream
		winners = make([]int, len(m.Sampler.Rows))
		for i, row := range m.Sampler.Rows {
			winners[i] = spiking.FindWinner(m.layer.ComputeResponse(m.scaleInput(row), randomStream.NewGenerator(), nil))
		}
	}
	for j := range m.layer.Weights {
		if slices.Contains(winners, j) {
			e.usedNeuronCount++
		}
	}
	return run.Result{Weights: m.layer.Clone().Weights, Winners: winners}, e
}
