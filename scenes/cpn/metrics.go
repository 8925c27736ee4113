package cpn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

// The keys of the metrics that panels plot.
const (
	rmseMetric     = "rmse"
	accuracyMetric = "accuracy"
)

type evaluation struct {
	competitive.Evaluation
	model          *model
	rmse, accuracy float64
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateCurves, evaluateResult,
	metric{
		Key: rmseMetric, Label: "Error of the answers", IsCompared: true,
		Help:         "The root mean square error of y recalled from x, per output, in the data's units.",
		ComputeValue: func(e evaluation) float64 { return e.rmse },
	},
	competitive.NewQuantizationErrorMetric[evaluation](),
	metric{
		Key: accuracyMetric, Label: "Accuracy", Help: "The share of rows whose largest output is their class, if the class is the target.",
		IsReported:   func(e evaluation) bool { return e.model.data.isClassification() },
		ComputeValue: func(e evaluation) float64 { return e.accuracy },
	},
	metric{
		Key: settings.Rate.Key, Label: "Instar rate", Help: "The learning rate η of stage 1.", Usage: run.CurveOnly,
		ComputeValue: func(e evaluation) float64 { return e.model.instarRate.ComputeValue(e.model.progress) },
	},
	metric{
		Key: outstarRateSetting.Key, Label: "Outstar rate", Help: "The learning rate β of stage 2.", Usage: run.CurveOnly,
		ComputeValue: func(e evaluation) float64 { return e.model.outstarRate.ComputeValue(e.model.progress) },
	},
	competitive.NewDeadUnitsMetric[evaluation](),
	metric{
		Key: "rmse_inverse", Label: "Error of the inverse", Help: "The root mean square error of x recalled from y, if bidirectional.",
		Usage: run.ResultOnly, ComputeValue: computeInverseRMSE,
		IsReported: func(e evaluation) bool { return e.model.data.isBidirectional && !e.model.data.isClassification() },
	},
	metric{
		Key: "untrained_winners", Label: "Untrained winners",
		Help:  "The number of units that win a row but whose outstar has never learned.",
		Usage: run.ResultOnly, ComputeValue: countUntrainedWinners,
	},
	metric{
		Key: "answer_sum", Label: "Sum of the outputs", Help: "The sum of the outputs for the latest sample presented by hand, if any.",
		Usage: run.ResultOnly, ComputeValue: sumPresentedOutputs,
		IsReported: func(e evaluation) bool { return e.model.presentedRow != nil },
	},
)

func evaluateCurves(m *model) evaluation {
	const minRowCount, maxRowCount, multiplicationBudget = 30, 500, 1_000_000
	rowCount := max(minRowCount, min(maxRowCount, multiplicationBudget/len(m.Codebook.GetFlatWeights())))
	rmse, accuracy := m.newPredictor(m.net, m.inputChoice).evaluatePredictions(rowCount)
	if !m.data.isClassification() {
		accuracy = math.NaN()
	}
	return evaluation{m.EvaluateSubsample(), m, rmse, accuracy}
}

func evaluateResult(m *model) (run.Result, evaluation) {
	result, instarEvaluation := m.EvaluateAllRows()
	if m.data.sourceTable != m.data.fullTable { // unlabeled rows have winners too
		assignment := m.EvaluateRows(m.Sampler.Scaler.TransformRows(m.data.sourceTable.Rows...))
		result.Winners, result.Distances = assignment.WinnerIndices, assignment.Distances
	}
	if !m.data.isClassification() && !m.data.isBidirectional {
		for j, instar := range result.Weights {
			result.Weights[j] = slices.Concat(instar, m.net.Outstars[j])
		}
	}
	rmse, accuracy := m.newPredictor(m.net, inputX).evaluatePredictions(len(m.data.targets))
	return result, evaluation{instarEvaluation, m, rmse, accuracy}
}

func computeInverseRMSE(e evaluation) float64 {
	rmse, _ := e.model.newPredictor(e.model.net, inputY).evaluatePredictions(len(e.model.data.targets))
	return rmse
}

func countUntrainedWinners(e evaluation) (untrainedCount float64) {
	for j, hitCount := range e.HitCounts {
		if hitCount > 0 && !e.model.net.IsTrained[j] {
			untrainedCount++
		}
	}
	return untrainedCount
}

func sumPresentedOutputs(e evaluation) float64 {
	m := e.model
	return floats.Sum(m.newPredictor(m.net, m.inputChoice).predictRow(m.presentedRow).Output)
}
