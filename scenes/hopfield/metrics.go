package hopfield

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/nets/hopfield"
	"selforg/internal/run"
)

// The keys of the metrics that panels plot.
const (
	recallRateMetric     = "recall"
	stableFractionMetric = "stable"
)

type evaluation struct {
	*hopfield.Evaluation
	model *model
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateModel, evaluateResult,
	metric{
		Key: recallRateMetric, Label: "Perfect recalls", IsCompared: true,
		Help:         "The share of perfect recalls in about 100 trial probes, spread evenly over the patterns and no part of the run.",
		ComputeValue: func(e evaluation) float64 { return e.RecallRate },
	},
	metric{
		Key: stableFractionMetric, Label: "Stable patterns", Help: "The share of the patterns in which no unit would flip.",
		ComputeValue: func(e evaluation) float64 { return e.StableFraction },
	},
	metric{
		Key: "stored", Label: "Stored patterns", Help: "The number of stored patterns, P.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(len(e.model.memory.patterns)) },
	},
	metric{
		Key: "load", Label: "Memory load", Help: "The stored patterns per unit, P / N.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 {
			return float64(len(e.model.memory.patterns)) / float64(e.model.memory.network.CountUnits())
		},
	},
	metric{
		Key: "energy", Label: "Final energy", Help: "The energy at which the last step's recall ended.", Usage: run.ResultOnly,
		ComputeValue: newRecallMetricFunc((*recallTrace).computeFinalEnergy),
	},
	metric{
		Key: "descent", Label: "Fall in energy", Help: "How far the energy fell in the last step's recall.", Usage: run.ResultOnly,
		ComputeValue: newRecallMetricFunc(func(r *recallTrace) float64 {
			return r.Network.ComputeEnergy(r.Probe) - r.computeFinalEnergy()
		}),
	},
	metric{
		Key: "sweeps", Label: "Sweeps of a recall", Usage: run.ResultOnly,
		Help:         "The sweeps of the last step's recall, including the one that changes nothing.",
		ComputeValue: newRecallMetricFunc(func(r *recallTrace) float64 { return float64(r.CountSweeps()) }),
	},
	metric{
		Key: "wrong", Label: "Wrong pixels", Usage: run.ResultOnly,
		Help:         "The pixels in which the last step's recall differs from the original.",
		ComputeValue: newRecallMetricFunc((*recallTrace).countWrongUnits),
	},
	metric{
		Key: "excess", Label: "Excess energy", Usage: run.ResultOnly,
		Help:         "How far the last step's energy ended above the original's; negative in a deeper valley.",
		ComputeValue: newRecallMetricFunc((*recallTrace).computeExcessEnergy),
	},
)

func evaluateModel(m *model) evaluation { return evaluation{m.memory.getEvaluation(), m} }

func evaluateResult(m *model) (run.Result, evaluation) {
	network := m.memory.network
	weights := dataset.NewRows(network.CountUnits(), network.CountUnits())
	for j, row := range weights {
		for k := range row {
			row[k] = network.GetWeight(j, k)
		}
	}
	return run.Result{Weights: weights}, evaluateModel(m)
}

// newRecallMetricFunc returns a function that applies computeValue to the last step's recall, and gives NaN before the first step.
func newRecallMetricFunc(computeValue func(*recallTrace) float64) func(evaluation) float64 {
	return func(e evaluation) float64 {
		if e.model.lastTrace == nil {
			return math.NaN()
		}
		return computeValue(e.model.lastTrace)
	}
}

func (r *recallTrace) computeFinalEnergy() float64 { return r.Network.ComputeEnergy(r.FinalState) }

// countWrongUnits returns the Hamming distance of the final state from the target, or NaN without a target.
func (r *recallTrace) countWrongUnits() float64 {
	if r.getTargetPattern() == nil {
		return math.NaN()
	}
	return float64(hopfield.ComputeHammingDistance(r.FinalState, r.getTargetPattern()))
}

// computeExcessEnergy returns the final energy minus that of the target, or NaN without a target.
func (r *recallTrace) computeExcessEnergy() float64 {
	if r.getTargetPattern() == nil {
		return math.NaN()
	}
	return r.computeFinalEnergy() - r.Network.ComputeEnergy(r.getTargetPattern())
}
