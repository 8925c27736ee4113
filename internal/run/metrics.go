package run

import (
	"slices"
	"strconv"
	"strings"
)

// MetricUsage says where a metric appears.
type MetricUsage uint8

// The usages of a metric.
const (
	CurveAndResult MetricUsage = iota
	CurveOnly                  // recorded during the run, for charts and the curves table
	ResultOnly                 // in Result.Metrics, for `selforg run` and assertions
)

// MetricDefinition describes a metric.
type MetricDefinition struct {
	Key   string
	Label string
	Help  string // one sentence
	Usage MetricUsage
	// IsCompared marks a curve that is overlaid when runs are compared.
	IsCompared bool
}

// Metric declares a metric that is computed from an evaluation of type E. Its other fields are those of MetricDefinition.
type Metric[E any] struct {
	Key, Label, Help string
	Usage            MetricUsage
	IsCompared       bool
	// IsReported, if not nil, omits the metric from a Result when it returns false. Curves ignore it.
	IsReported func(E) bool
	// ComputeValue returns NaN if the metric is undefined. It must not modify the model.
	ComputeValue func(E) float64
	// ComputeValues, in place of ComputeValue, declares a ResultOnly metric with one value per unit or source. In a Result,
	// "{i}" in Key is replaced by each value's number, counted from FirstNumber.
	ComputeValues func(E) []float64
	FirstNumber   int
}

// addToResult adds the metric's values for evaluation to valuesByKey.
func (m Metric[E]) addToResult(valuesByKey map[string]float64, evaluation E) {
	if m.ComputeValues == nil {
		valuesByKey[m.Key] = m.ComputeValue(evaluation)
		return
	}
	for i, value := range m.ComputeValues(evaluation) {
		valuesByKey[strings.Replace(m.Key, "{i}", strconv.Itoa(m.FirstNumber+i), 1)] = value
	}
}

// Result is the state of a model, as `selforg run` prints it.
type Result struct {
	Metrics map[string]float64 // NaN if undefined
	Weights [][]float64        // one row per unit; prototypes are in the data's units
	// Winners and Distances hold, where units compete, each row's winner (−1 for none) and its distance to that winner.
	Winners   []int
	Distances []float64
	Tour      []int // row indices in visiting order, where a scene finds a tour
}

// Metrics holds all metrics of a scene.
type Metrics struct {
	Definitions []MetricDefinition

	curves        []MetricDefinition
	computeCurves func(model Model, previous CurveCache) ([]float64, CurveCache)
	computeResult func(Model) Result
}

// DefineMetrics declares metrics that share an evaluation, such as the assignment of samples to units. evaluateCurves runs up
// to 512 times in a run and can use a subsample. evaluateResult uses all the data, and also returns the Result without its
// Metrics.
func DefineMetrics[M Model, E any](evaluateCurves func(M) E, evaluateResult func(M) (Result, E), metrics ...Metric[E]) Metrics {
	evaluateWithoutCache := func(m M, _ CurveCache) (E, CurveCache) { return evaluateCurves(m), nil }
	return DefineIncrementalMetrics(evaluateWithoutCache, evaluateResult, metrics...)
}

// CurveCache holds the intermediate values with which the next evaluation of the curves can be incremental. It is immutable,
// and checkpoints retain it, so that a replay gives the same bits.
type CurveCache interface{ EstimateSizeBytes() int }

// DefineIncrementalMetrics is DefineMetrics with a cache: evaluateCurves receives the one that its previous call returned, or
// the zero value.
func DefineIncrementalMetrics[M Model, E any, C CurveCache](
	evaluateCurves func(m M, previous C) (E, C), evaluateResult func(M) (Result, E), metrics ...Metric[E],
) Metrics {
	var definitions []MetricDefinition
	for _, metric := range metrics {
		definitions = append(definitions, MetricDefinition{metric.Key, metric.Label, metric.Help, metric.Usage, metric.IsCompared})
	}
	curves := slices.DeleteFunc(slices.Clone(definitions), func(d MetricDefinition) bool { return d.Usage == ResultOnly })
	computeCurves := func(model Model, previous CurveCache) ([]float64, CurveCache) {
		previousCache, _ := previous.(C)
		evaluation, cache := evaluateCurves(model.(M), previousCache)
		values := make([]float64, 0, len(curves))
		for _, metric := range metrics {
			if metric.Usage != ResultOnly {
				values = append(values, metric.ComputeValue(evaluation))
			}
		}
		return values, cache
	}
	computeResult := func(model Model) Result {
		result, evaluation := evaluateResult(model.(M))
		result.Metrics = map[string]float64{}
		for _, metric := range metrics {
			if metric.Usage != CurveOnly && (metric.IsReported == nil || metric.IsReported(evaluation)) {
				metric.addToResult(result.Metrics, evaluation)
			}
		}
		return result
	}
	return Metrics{definitions, curves, computeCurves, computeResult}
}

// DefineModelMetrics is DefineMetrics for metrics that are computed directly from the model.
func DefineModelMetrics[M Model](buildResult func(M) Result, metrics ...Metric[M]) Metrics {
	return DefineMetrics(func(m M) M { return m }, func(m M) (Result, M) { return buildResult(m), m }, metrics...)
}
