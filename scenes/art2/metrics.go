package art2

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/scenes/kit/artview"
)

type metric = run.Metric[*model]

var metrics = artview.DefineMetrics(func(m *model, j int) []float64 { return m.Network.Categories[j].TopDown },
	metric{
		Key: "cone", Label: "Cone angle", Usage: run.ResultOnly,
		Help: "The mean of the largest angles that the categories accept, in degrees.",
		ComputeValue: func(m *model) float64 {
			return m.computeCategoryMean(func(category art.Direction) float64 {
				return convertToDegrees(category.ComputeConeAngle(m.Network.Vigilance))
			})
		},
	},
	metric{
		Key: "length", Label: "Template length", Help: "The mean length of the templates.", Usage: run.ResultOnly,
		ComputeValue: func(m *model) float64 {
			return m.computeCategoryMean(func(category art.Direction) float64 { return floats.Norm(category.TopDown, 2) })
		},
	},
	metric{
		Key: "components", Label: "Template components", Usage: run.ResultOnly,
		Help:         "The mean number of weights in a template that are at least 0.01.",
		ComputeValue: func(m *model) float64 { return m.computeCategoryMean(countSignificantWeights) },
	},
	newAngleMetric(0, "Direction of #1"),
	newAngleMetric(1, "Direction of #2"),
	newAngleMetric(2, "Direction of #3"),
	newAngleMetric(3, "Direction of #4"),
)

// newAngleMetric declares the polar angle of category j, which is reported only if that category exists and the data is 2-D.
func newAngleMetric(j int, label string) metric {
	return metric{
		Key: "angle_" + strconv.Itoa(j+1), Label: label, Usage: run.ResultOnly,
		Help:         "For two columns, the direction of this category's template, in degrees.",
		IsReported:   func(m *model) bool { return m.Sampler.GetDimension() == 2 && j < len(m.Network.Categories) },
		ComputeValue: func(m *model) float64 { return convertToDegrees(computePolarAngle(m.Network.Categories[j].TopDown)) },
	}
}

// computeCategoryMean returns the mean of computeValue over the active categories, or NaN if there are none.
func (m *model) computeCategoryMean(computeValue func(art.Direction) float64) float64 {
	var values []float64
	for j, category := range m.Network.Categories {
		if !m.Network.Deleted[j] {
			values = append(values, computeValue(category))
		}
	}
	return floats.Sum(values) / float64(len(values))
}

// countSignificantWeights uses a threshold because a suppressed weight approaches 0 only asymptotically.
func countSignificantWeights(category art.Direction) float64 {
	return float64(floats.Count(func(weight float64) bool { return weight >= 0.001*art.MaxTemplateNorm }, category.TopDown))
}

// computePolarAngle returns the angle of the 2-D vector v from the first axis, in radians.
func computePolarAngle(v []float64) float64 { return math.Atan2(v[1], v[0]) }

func convertToDegrees(radians float64) float64 { return radians * 180 / math.Pi }
