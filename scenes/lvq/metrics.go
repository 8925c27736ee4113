package lvq

import (
	"selforg/internal/run"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/supervised"
)

// evaluation is the input of the metrics.
type evaluation struct {
	*model
	supervised.Accuracy
	competitive.Evaluation // of the training set; set only for a result
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateCurves, evaluateResult, supervised.DefineAccuracyMetrics(
	run.NewRateMetric[evaluation](),
	metric{
		Key: competitive.QuantizationErrorMetric, Label: "Quantization error", Usage: run.ResultOnly,
		Help:         "The mean distance from a training sample to its nearest prototype.",
		ComputeValue: evaluation.ComputeQuantizationError,
	},
	competitive.NewDeadUnitsMetric[evaluation](),
	metric{
		Key: "classes_without_prototype", Label: "Classes without a prototype", Usage: run.ResultOnly,
		Help:         "The number of classes that can never be the answer.",
		ComputeValue: func(e evaluation) float64 { return float64(len(e.listUnrepresentedClasses())) },
	},
	metric{
		Key: "last_gain", Label: "Last gain", Usage: run.ResultOnly,
		Help:         "s η of the nearest prototype in the last step: above 0 for a pull, below 0 for a push.",
		ComputeValue: func(e evaluation) float64 { return e.lastGain },
	},
)...)

func (m *model) computeAccuracy(set supervised.LabeledSet) float64 {
	winners := m.Codebook.FindWinners(set.Rows)
	return set.ComputeAccuracy(func(i int) int { return m.network.GetWinnerClass(winners[i]) })
}

func evaluateCurves(m *model) evaluation {
	accuracy := m.split.EvaluateAccuracy(func(set supervised.LabeledSet) float64 {
		return m.computeAccuracy(set.SubsampleWithinBudget(5 * len(m.Codebook.GetFlatWeights())))
	})
	return evaluation{model: m, Accuracy: accuracy}
}

// evaluateResult reports the winners of all rows, including those held out for testing.
func evaluateResult(m *model) (run.Result, evaluation) {
	assignment := m.Codebook.AssignSamples(m.split.GetAllScaledRows(&m.Sampler))
	result := run.Result{
		Weights: m.Sampler.Scaler.InverseTransformRows(m.Codebook.GetWeightRows()...),
		Winners: assignment.WinnerIndices, Distances: assignment.Distances,
	}
	return result, evaluation{m, m.split.EvaluateAccuracy(m.computeAccuracy), m.EvaluateRows(m.split.TrainingSet.Rows)}
}
