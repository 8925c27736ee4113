package som

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/pca"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

type evaluation struct {
	*model
	competitive.Evaluation
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(
	func(m *model) evaluation { return evaluation{m, m.EvaluateSubsample()} },
	func(m *model) (run.Result, evaluation) {
		result, e := m.EvaluateAllRows()
		return result, evaluation{m, e}
	},
	competitive.NewQuantizationErrorMetric[evaluation](),
	metric{
		Key: competitive.TopographicErrorMetric, Label: "Topographic error", IsCompared: true,
		Help:         "The share of samples whose two best units are not neighbors, even diagonally.",
		ComputeValue: func(e evaluation) float64 { return e.network.Lattice.ComputeTopographicError(e.Assignment) },
	},
	run.NewRateMetric[evaluation](),
	metric{
		Key: radiusSchedule.Key, Label: "Neighborhood", Usage: run.CurveOnly,
		Help:         "The radius σ used in the last step.",
		ComputeValue: func(e evaluation) float64 { return e.radius.Value },
	},
	metric{
		Key: "mse", Label: "Mean squared error", Usage: run.ResultOnly,
		Help:         "The mean squared distance from a sample to its winner.",
		ComputeValue: evaluation.ComputeMeanSquaredError,
	},
	competitive.NewDeadUnitsMetric[evaluation](),
	competitive.NewAccuracyMetric[evaluation](),
	metric{
		Key: "ridge", Label: "Ridge height", Usage: run.ResultOnly,
		Help:         "The mean of the U-matrix at the dead units, divided by that at the others; undefined above 1,000.",
		ComputeValue: func(e evaluation) float64 { return e.network.ComputeRidgeRatio(e.Assignment) },
	},
	metric{
		Key: "fresh_qe", Label: "Error on new samples", Usage: run.ResultOnly, IsReported: evaluation.canGenerateTestSamples,
		Help:         "For a distribution: the quantization error on 2,000 points that the map has not seen.",
		ComputeValue: evaluation.computeTestError,
	},
	metric{
		Key: "regions", Label: "Regions", Usage: run.ResultOnly,
		Help:         "For named rows: the number of connected areas of units that answer to similar rows.",
		IsReported:   func(e evaluation) bool { return hasNamedRows(e.settingValues) },
		ComputeValue: func(e evaluation) float64 { return float64(e.countRegions()) },
	},
	metric{
		Key: "crossings", Label: "Crossings", Usage: run.ResultOnly, IsReported: evaluation.hasPlanarSamples,
		Help:         "In a plane: the number of pairs of links that cross.",
		ComputeValue: evaluation.countEdgeCrossings,
	},
	metric{
		Key: "left_share", Label: "Units in the left half", Usage: run.ResultOnly, IsReported: evaluation.hasPlanarSamples,
		Help:         "In a plane: the share of the units in the left half of the data's range.",
		ComputeValue: evaluation.computeLeftHalfFraction,
	},
	metric{
		Key: "line_mse", Label: "Error of the best line", Usage: run.ResultOnly,
		Help: "In a plane: the mean squared distance from a sample to the best straight line.",
		IsReported: func(e evaluation) bool {
			return e.hasPlanarSamples() && len(e.computePrincipalComponents().Variances) == 2
		},
		ComputeValue: func(e evaluation) float64 { return e.computePrincipalComponents().Variances[1] },
	},
)

// canGenerateTestSamples reports whether the dataset is generated from a stationary distribution.
func (m *model) canGenerateTestSamples() bool {
	generator, _ := builtin.FindDefinition(m.settingValues.Get(settings.Dataset))
	return generator.DefaultRowCount > 0 && !m.Sampler.IsMoving()
}

// computeTestError returns the quantization error on 2,000 new samples. It requires canGenerateTestSamples.
func (m *model) computeTestError() float64 {
	const sampleCount = 2000
	generator, _ := builtin.FindDefinition(m.settingValues.Get(settings.Dataset))
	table := generator.CreateTable(sampleCount, m.settingValues.NewRandomStream(settings.StreamNoise).NewGenerator())
	return m.EvaluateRows(m.Sampler.Scaler.TransformRows(table.Rows...)).ComputeQuantizationError()
}

func (m *model) hasPlanarSamples() bool {
	return m.Codebook.GetDimension() == 2 && len(m.Sampler.Rows) > 0
}

// countEdgeCrossings returns NaN above 2,000 edges, because its cost is quadratic.
func (m *model) countEdgeCrossings() float64 {
	const maxEdgeCount = 2000
	if len(m.edges) > maxEdgeCount {
		return math.NaN()
	}
	return float64(m.network.CountEdgeCrossings())
}

// computeLeftHalfFraction returns the fraction of units whose first weight is below the midpoint of that column's range.
func (m *model) computeLeftHalfFraction() float64 {
	midpoint := (m.Sampler.Summary.Min[0] + m.Sampler.Summary.Max[0]) / 2
	leftUnitCount := floats.Count(func(x float64) bool { return x < midpoint }, m.Codebook.GetComponent(0))
	return float64(leftUnitCount) / float64(m.Codebook.GetUnitCount())
}

// computePrincipalComponents returns the principal components of up to 5,000 two-dimensional samples.
func (m *model) computePrincipalComponents() pca.Components {
	const maxSampleCount = 5000
	return pca.ComputeComponents(m.Sampler.SubsampleRows(maxSampleCount), 2, 2)
}
