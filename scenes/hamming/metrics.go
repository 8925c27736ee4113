package hamming

import (
	"math/rand/v2"
	"slices"

	"selforg/internal/nets/hamming"
	"selforg/internal/run"
)

// The keys of the metrics that panels plot.
const (
	accuracyMetric   = "accuracy"
	distanceMetric   = "qe"
	roundCountMetric = "rounds"
)

// evaluation is the input of the metrics.
type evaluation struct {
	*model
	hamming.Evaluation
	deadUnitCount int // set only for a result
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateCurves, evaluateResult,
	metric{
		Key: accuracyMetric, Label: "Accuracy", IsCompared: true,
		Help:         "The share of noisy test patterns whose winner has their pixels or label; a learned unit has the label it wins most.",
		ComputeValue: func(e evaluation) float64 { return e.Accuracy },
	},
	metric{
		Key: distanceMetric, Label: "Distance to the winner", IsCompared: true,
		Help:         "The mean distance from a noisy test pattern to its winner: Hamming distance if stored, ‖x/p − w‖ if learned.",
		ComputeValue: func(e evaluation) float64 { return e.MeanDistance },
	},
	metric{
		Key: roundCountMetric, Label: "Rounds per contest", Help: "The mean number of MAXNET rounds for a noisy test pattern.",
		ComputeValue: func(e evaluation) float64 { return e.MeanRoundCount },
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: "ties", Label: "Tied contests", Help: "The share of noisy test patterns whose contest ends in a tie.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return e.TieFraction },
	},
	metric{
		Key: "unanswered", Label: "Contests without a winner", Usage: run.ResultOnly,
		Help:         "The share of noisy test patterns for which no unit stays active.",
		ComputeValue: func(e evaluation) float64 { return e.NoWinnerFraction },
	},
	metric{
		Key: "dead_units", Label: "Dead units", Help: "The number of units that win no clean pattern.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.deadUnitCount) },
	},
	metric{
		Key: "last_winner", Label: "Last winner", Help: "The winner of the last contest, from 1, or 0 for none.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.lastResult.Winner + 1) },
	},
	metric{
		Key: "last_rounds", Label: "Rounds of the last contest", Usage: run.ResultOnly,
		Help:         "The number of MAXNET rounds in the last step.",
		ComputeValue: func(e evaluation) float64 { return float64(e.lastResult.RoundCount) },
	},
	metric{
		Key: "last_tied", Label: "Last contest tied", Help: "1 if the last contest ended in a tie, and otherwise 0.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 {
			if e.lastResult.Outcome == hamming.Tied {
				return 1
			}
			return 0
		},
	},
)

// newEvaluationGenerator returns a generator that yields the same sequence on every call.
func (m *model) newEvaluationGenerator() *rand.Rand { return new(m.evaluationStream).NewGenerator() }

// computeEvaluation evaluates the current network at the current noise.
func (m *model) computeEvaluation() hamming.Evaluation {
	if m.network.HasStoredPrototypes {
		return m.storedEvaluation
	}
	return m.EvaluateNetwork(m.network, m.flipProbability, m.newEvaluationGenerator())
}

func evaluateCurves(m *model) evaluation {
	return evaluation{model: m, Evaluation: m.computeEvaluation()}
}

// evaluateResult also runs the network on every noise-free pattern. Stored prototypes are reported in the table's encoding.
func evaluateResult(m *model) (run.Result, evaluation) {
	weights := m.network.Weights
	if m.network.HasStoredPrototypes {
		weights = m.table.Rows
	}
	var result run.Result
	for _, w := range weights {
		result.Weights = append(result.Weights, slices.Clone(w))
	}
	winningUnits := map[int]bool{}
	for _, x := range m.Patterns {
		winner := m.network.PredictWinner(x, nil).Winner
		result.Winners = append(result.Winners, winner)
		result.Distances = append(result.Distances, m.network.ComputeDistance(winner, x))
		if winner >= 0 {
			winningUnits[winner] = true
		}
	}
	return result, evaluation{m, m.computeEvaluation(), len(weights) - len(winningUnits)}
}
