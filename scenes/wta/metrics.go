package wta

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/wta"
	"selforg/internal/run"
	"selforg/scenes/kit/competitive"
)

const changedWinnerMetric = "changed"

// evaluation is the input of the metrics.
type evaluation struct {
	*model
	competitive.Evaluation // set only for a result
	// targetAssignment assigns the rule's target of each sample (x, x/‖x‖ or x/p) to the units.
	targetAssignment codebook.Assignment
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateCurves, evaluateResult, slices.Concat([]metric{
	{
		Key: competitive.QuantizationErrorMetric, Label: "Quantization error", IsCompared: true,
		Help:         "The mean distance from a sample (x, x/‖x‖ or x/p) to its winner.",
		ComputeValue: func(e evaluation) float64 { return e.targetAssignment.ComputeQuantizationError() },
	},
	{
		Key: changedWinnerMetric, Label: "Changed their winner",
		Help:         "The share of samples whose winner differed between their last two presentations; undefined in the first epoch.",
		ComputeValue: func(e evaluation) float64 { return e.history.computeChangedFraction() },
	},
	run.NewRateMetric[evaluation](),
	{
		Key: "clusters", Label: "Number of clusters", Help: "The number of units that win at least one sample.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 {
			return float64(floats.Count(func(fraction float64) bool { return fraction > 0 }, computeWinFractions(e.targetAssignment)))
		},
	},
	competitive.NewDeadUnitsMetric[evaluation](),
	{
		Key: "active_units", Label: "Active units", Usage: run.ResultOnly,
		Help:         "The number of units that won a sample in the last epoch of training.",
		ComputeValue: func(e evaluation) float64 { return float64(e.history.countActiveUnits()) },
	},
	{
		Key: "largest_share", Label: "Largest share", Help: "The largest share of the samples that one unit wins.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return floats.Max(computeWinFractions(e.targetAssignment)) },
	},
	{
		Key: "movement", Label: "Mean movement", Usage: run.ResultOnly,
		Help:         "How far a sample moved its winner when last presented, on average.",
		ComputeValue: func(e evaluation) float64 { return e.history.computeMeanDisplacement() },
	},
	competitive.NewAccuracyMetric[evaluation](),
}, defineAngleMetrics())...)

// defineAngleMetrics declares angle_1 to angle_4.
func defineAngleMetrics() []metric {
	angleMetrics := make([]metric, maxAngleCount)
	for j := range angleMetrics {
		angleMetrics[j] = metric{
			Key: fmt.Sprint("angle_", j+1), Label: "Angle of a unit", Usage: run.ResultOnly,
			Help:         "That unit's direction in degrees, under the normalized rule on two columns.",
			IsReported:   func(e evaluation) bool { return j < e.getAngleCount() },
			ComputeValue: func(e evaluation) float64 { return e.computeAngles()[j] },
		}
	}
	return angleMetrics
}

func evaluateCurves(m *model) evaluation {
	const minRowCount, maxRowCount, multiplicationBudget = 30, 2000, 2_000_000
	rowCount := max(minRowCount, min(maxRowCount, multiplicationBudget/len(m.Codebook.GetFlatWeights())))
	return evaluation{model: m, targetAssignment: m.assignTargets(m.Sampler.SubsampleRows(rowCount))}
}

func evaluateResult(m *model) (run.Result, evaluation) {
	result, baseEvaluation := m.EvaluateAllRows()
	assignment := baseEvaluation.Assignment
	if m.rule == wta.SumToOne { // the base model normalizes a row to length 1, not to sum 1
		assignment = m.assignTargets(m.Sampler.GetAllRows())
		result.Winners, result.Distances = assignment.WinnerIndices, assignment.Distances
	}
	return result, evaluation{m, baseEvaluation, assignment}
}

// assignTargets assigns the rule's target of each of rows to the units.
func (m *model) assignTargets(rows [][]float64) codebook.Assignment {
	targets := make([][]float64, len(rows))
	for i, x := range rows {
		targets[i] = m.rule.ComputeTarget(x)
	}
	return m.Codebook.AssignSamples(targets)
}

// computeWinFractions returns the fraction of the samples that each unit wins.
func computeWinFractions(assignment codebook.Assignment) []float64 {
	fractions := make([]float64, len(assignment.HitCounts))
	for j, hitCount := range assignment.HitCounts {
		fractions[j] = float64(hitCount) / float64(max(1, len(assignment.WinnerIndices)))
	}
	return fractions
}
