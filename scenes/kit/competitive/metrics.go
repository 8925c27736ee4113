package competitive

import (
	"selforg/internal/nets/codebook"
	"selforg/internal/run"
)

// The keys of the metrics that several scenes plot.
const (
	QuantizationErrorMetric = "qe"
	TopographicErrorMetric  = "te"
)

// Evaluation is an assignment of samples to a model's units. A scene embeds it in the evaluation type of its metrics.
type Evaluation struct {
	codebook.Assignment

	model *BaseModel
	rows  [][]float64
}

// EvaluateSubsample evaluates a deterministic subsample, for curves. It uses 30 to 2,000 rows, as many as about 2,000,000
// multiplications allow.
func (m *BaseModel) EvaluateSubsample() Evaluation {
	const minRowCount, maxRowCount, multiplicationBudget = 30, 2000, 2_000_000
	return m.EvaluateRows(m.Sampler.SubsampleRows(min(maxRowCount, m.computeRowLimit(multiplicationBudget, minRowCount))))
}

// EvaluateAllRows returns the result without its metrics, and the evaluation of all rows.
func (m *BaseModel) EvaluateAllRows() (run.Result, Evaluation) {
	e := m.EvaluateRows(m.Sampler.GetAllRows())
	weights := m.Sampler.Scaler.InverseTransformRows(m.Codebook.GetWeightRows()...)
	return run.Result{Weights: weights, Winners: e.WinnerIndices, Distances: e.Distances}, e
}

// EvaluateRows normalizes rows as the metric requires, and assigns them to the units.
func (m *BaseModel) EvaluateRows(rows [][]float64) Evaluation {
	rows = m.NormalizeInputs(rows)
	return Evaluation{m.Codebook.AssignSamples(rows), m, rows}
}

// computeRowLimit returns how many samples can be assigned within multiplicationBudget, and at least minRowCount.
func (m *BaseModel) computeRowLimit(multiplicationBudget, minRowCount int) int {
	return max(minRowCount, multiplicationBudget/len(m.Codebook.GetFlatWeights()))
}

// GetEvaluation returns e. It makes every type that embeds Evaluation an EvaluationProvider.
func (e Evaluation) GetEvaluation() Evaluation { return e }

// EvaluationProvider is a type that embeds Evaluation.
type EvaluationProvider interface{ GetEvaluation() Evaluation }

// NewQuantizationErrorMetric declares the mean distance from a sample to its winner, as a curve and a result.
func NewQuantizationErrorMetric[E EvaluationProvider]() run.Metric[E] {
	return run.Metric[E]{
		Key: QuantizationErrorMetric, Label: "Quantization error", Help: "The mean distance from a sample to its winner.", IsCompared: true,
		ComputeValue: func(e E) float64 { return e.GetEvaluation().ComputeQuantizationError() },
	}
}

// NewDeadUnitsMetric declares the number of enabled units that win no sample, as a result.
func NewDeadUnitsMetric[E EvaluationProvider]() run.Metric[E] {
	return run.Metric[E]{
		Key: "dead_units", Label: "Dead units", Help: "The number of units that win no sample.", Usage: run.ResultOnly,
		ComputeValue: func(provider E) float64 {
			e := provider.GetEvaluation()
			return float64(len(e.model.Codebook.FindDeadUnits(e.Assignment)))
		},
	}
}

// NewAccuracyMetric declares the accuracy of majority-vote unit labels, as a result for labeled data. The evaluation must
// cover all rows.
func NewAccuracyMetric[E EvaluationProvider]() run.Metric[E] {
	return run.Metric[E]{
		Key: "accuracy", Label: "Accuracy", Help: "The share of samples that are in their winner's most common class.",
		Usage:      run.ResultOnly,
		IsReported: func(e E) bool { return e.GetEvaluation().model.Sampler.ClassIndices != nil },
		ComputeValue: func(provider E) float64 {
			e := provider.GetEvaluation()
			sampleClasses := e.model.Sampler.ClassIndices
			return e.ComputeAccuracy(e.model.Codebook.ComputeUnitLabels(e.Assignment, e.rows, sampleClasses), sampleClasses)
		},
	}
}
