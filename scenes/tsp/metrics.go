package tsp

import (
	"math"

	"selforg/internal/nets/tour"
	"selforg/internal/run"
	"selforg/scenes/kit/competitive"
)

// The keys of the metrics that panels plot.
const (
	tourLengthMetric = "tour_length"
	ringLengthMetric = "ring_length"
)

type evaluation struct {
	*model
	competitive.Evaluation
	visitOrder []int
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(
	func(m *model) evaluation {
		return evaluation{m, m.EvaluateSubsample(), tour.ComputeVisitOrder(m.Codebook, m.Sampler.Rows)}
	},
	func(m *model) (run.Result, evaluation) {
		result, e := m.EvaluateAllRows()
		result.Tour = tour.ComputeVisitOrder(m.Codebook, m.Sampler.Rows)
		return result, evaluation{m, e, result.Tour}
	},
	metric{
		Key: tourLengthMetric, Label: "Tour length", IsCompared: true,
		Help: "The length of the round trip that visits the cities in the order of their winners, in the data's units.",
		ComputeValue: func(e evaluation) float64 {
			if len(e.visitOrder) == 0 {
				return math.NaN()
			}
			return tour.ComputeLength(tour.OrderCities(e.Sampler.Table.Rows, e.visitOrder))
		},
	},
	metric{
		Key: ringLengthMetric, Label: "Ring length",
		Help: "The length of the ring of units, in the data's units.",
		ComputeValue: func(e evaluation) float64 {
			return tour.ComputeLength(e.Sampler.Scaler.InverseTransformRows(e.Codebook.GetWeightRows()...))
		},
	},
	competitive.NewQuantizationErrorMetric[evaluation](),
	run.NewRateMetric[evaluation](),
	metric{
		Key: radiusSchedule.Key, Label: "Neighborhood", Usage: run.CurveOnly,
		Help:         "The radius σ used in the last step.",
		ComputeValue: func(e evaluation) float64 { return e.radius.Value },
	},
	competitive.NewDeadUnitsMetric[evaluation](),
)
