package sanger

import (
	"math"

	"selforg/internal/run"
	"selforg/scenes/kit/pcaview"
)

// reconstructionErrorMetric is the key of a metric that a panel plots.
const reconstructionErrorMetric = "error"

// outputAngleMetrics holds the keys of the angle curves, by output.
var outputAngleMetrics = [pcaview.MaxAnimatedOutputCount]string{"angle_1", "angle_2", "angle_3"}

// evaluation holds the values that several metrics share.
type evaluation struct {
	*model
	angles              []float64 // of each output to its reference component, in degrees
	maxAngle            float64   // ignores NaN angles, unless all are NaN
	reconstructionError float64
}

func evaluateModel(m *model, samples [][]float64) evaluation {
	e := evaluation{model: m, maxAngle: math.NaN()}
	for i := range m.Network {
		angle := m.Network.ComputeAngle(i, m.ReferenceComponents)
		e.angles = append(e.angles, angle)
		if math.IsNaN(e.maxAngle) || angle > e.maxAngle {
			e.maxAngle = angle
		}
	}
	e.reconstructionError = pcaview.ReplaceInfWithNaN(m.Network[:m.retainedOutputCount].ComputeReconstructionError(samples))
	return e
}

type metric = run.Metric[evaluation]

// defineAngleCurve completes curve as the angle of output i, which is NaN if there is no such output.
func defineAngleCurve(i int, curve metric) metric {
	curve.Key, curve.Usage = outputAngleMetrics[i], run.CurveOnly
	curve.ComputeValue = func(e evaluation) float64 {
		if i >= len(e.angles) {
			return math.NaN()
		}
		return e.angles[i]
	}
	return curve
}

const angleHelp = "The angle from the output's weights to its true component, from 0 to 90 degrees."

var metrics = run.DefineMetrics(
	func(m *model) evaluation { return evaluateModel(m, m.EquivalentSamples) },
	func(m *model) (run.Result, evaluation) {
		return run.Result{Weights: m.Network.Clone()}, evaluateModel(m, m.Sampler.Rows)
	},
	metric{
		Key: "angle", Label: "Largest angle", Help: "The largest angle between an output's weights and its true component.",
		IsCompared:   true,
		ComputeValue: func(e evaluation) float64 { return e.maxAngle },
	},
	metric{
		Key: reconstructionErrorMetric, Label: "Rebuilding error", IsCompared: true,
		Help:         "The mean squared distance from a sample to what the first L outputs rebuild of it.",
		ComputeValue: func(e evaluation) float64 { return e.reconstructionError },
	},
	run.NewRateMetric[evaluation](),
	defineAngleCurve(0, metric{Label: "Angle of output 1", Help: angleHelp}),
	defineAngleCurve(1, metric{Label: "Angle of output 2", Help: angleHelp}),
	defineAngleCurve(2, metric{Label: "Angle of output 3", Help: angleHelp}),
	metric{
		Key: "angle_{i}", FirstNumber: 1, Label: "Angle of output i", Help: angleHelp, Usage: run.ResultOnly,
		ComputeValues: func(e evaluation) []float64 { return e.angles },
	},
	metric{
		Key: "least_error", Label: "Least error", Usage: run.ResultOnly,
		Help:         "The rebuilding error of exact PCA: the sum of the eigenvalues left out.",
		ComputeValue: evaluation.computeMinError,
	},
	metric{
		Key: "explained", Label: "Explained variance", Usage: run.ResultOnly,
		Help: "1 minus the ratio of the rebuilding error to the total variance.",
		ComputeValue: func(e evaluation) float64 {
			return pcaview.ReplaceInfWithNaN(1 - e.reconstructionError/e.TotalVariance)
		},
	},
)
