package boltzmann

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/boltzmann"
	"selforg/internal/run"
)

// The keys of the metrics that panels plot.
const (
	supportProbabilityMetric = "valid"
	divergenceMetric         = "kl"
)

// evaluation is a model with the distribution of its free-running visible units.
type evaluation struct {
	*model
	visibleDistribution boltzmann.Distribution
}

func evaluateModel(m *model) evaluation {
	return evaluation{m, m.machine.ComputeVisibleDistribution(m.parameters.Temperature)}
}

func (e evaluation) countTargetPatterns() int {
	return floats.Count(func(probability float64) bool { return probability > 0 }, e.target)
}

// computeMaxCorrelationDifference returns the largest |ρ⁺ − ρ⁻|, or NaN if the target has no pattern.
func (e evaluation) computeMaxCorrelationDifference() float64 {
	if e.countTargetPatterns() == 0 {
		return math.NaN()
	}
	clamped, free := e.machine.ComputeExactCorrelations(e.target, e.parameters.Temperature)
	j, k := boltzmann.FindMaxDifferencePair(clamped, free)
	return math.Abs(clamped[j][k] - free[j][k])
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(
	evaluateModel,
	func(m *model) (run.Result, evaluation) { return run.Result{Weights: m.machine.W}, evaluateModel(m) },
	metric{
		Key: supportProbabilityMetric, Label: "Time on the data", IsCompared: true,
		Help:         "The share of its time that the free machine spends on rows of the data.",
		ComputeValue: func(e evaluation) float64 { return e.visibleDistribution.ComputeSupportProbability(e.target) },
	},
	metric{
		Key: divergenceMetric, Label: "KL divergence", IsCompared: true,
		Help:         "The KL divergence of the free machine's visible states from the data, which learning lowers.",
		ComputeValue: func(e evaluation) float64 { return e.visibleDistribution.ComputeKLDivergence(e.target) },
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: "chance", Label: "Time on the data by chance", Help: "The time on the data when all states are equally likely.",
		Usage:        run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.countTargetPatterns()) / float64(len(e.target)) },
	},
	metric{
		Key: "gap", Label: "Largest correlation difference", Usage: run.ResultOnly,
		Help:         "The largest difference between a clamped and a free correlation; at 0, learning stops.",
		ComputeValue: evaluation.computeMaxCorrelationDifference,
	},
)
