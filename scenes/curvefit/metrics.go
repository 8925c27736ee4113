package curvefit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/run"
)

// The keys of the metrics that panels plot.
const (
	rmseMetric      = "rmse"
	deviationMetric = "stray"
	dampingMetric   = "damping"
)

// evaluation is a model's state in unscaled units.
type evaluation struct {
	*problem
	computeOutput curveFunc
	bias          float64
	damping       float64 // NaN for the RBF network
	solveCount    int
	rmse          float64
}

type metric = run.Metric[evaluation]

var metrics = run.DefineMetrics(evaluateCurves, evaluateResult,
	metric{
		Key: rmseMetric, Label: "Error on the data", Help: "The root mean squared error (RMSE) on the data.", IsCompared: true,
		ComputeValue: func(e evaluation) float64 { return e.rmse },
	},
	metric{
		Key: deviationMetric, Label: "Gap to the reference", Help: "The largest gap to the reference curve over the range of the inputs.",
		ComputeValue: func(e evaluation) float64 { return e.computeMaxDeviation(e.computeOutput) },
	},
	metric{
		Key: dampingMetric, Label: "Damping", Help: "The damping μ with which the MLP's next iteration starts.", Usage: run.CurveOnly,
		ComputeValue: func(e evaluation) float64 { return e.damping },
	},
	metric{
		Key: "reference_rmse", Label: "Error of the reference", Help: "The RMSE of the reference curve on the data.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return computeRMSE(e.Sampler.Rows, e.computeReference) },
	},
	metric{
		Key: "floor_rmse", Label: "Least possible error", Usage: run.ResultOnly,
		Help:         "The least RMSE of any curve; above 0 where an input repeats with different targets.",
		ComputeValue: func(e evaluation) float64 { return e.computeMinRMSE() },
	},
	metric{
		Key: "solves", Label: "Systems solved", Help: "The systems of equations solved, rejected trials included.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return float64(e.solveCount) },
	},
	metric{
		Key: "bias", Label: "Bias", Help: "The bias of the output.", Usage: run.ResultOnly,
		ComputeValue: func(e evaluation) float64 { return e.bias },
	},
)

func evaluateCurves(m model) evaluation {
	e := m.newEvaluation()
	e.rmse = e.estimateRMSE(e.computeOutput)
	return e
}

func evaluateResult(m model) (run.Result, evaluation) {
	e := m.newEvaluation()
	e.rmse = computeRMSE(e.Sampler.Rows, e.computeOutput)
	return run.Result{Weights: m.listWeightRows()}, e
}

// estimateRMSE is computeRMSE on a subsample of at most 2,000 rows.
func (p *problem) estimateRMSE(curve curveFunc) float64 {
	const maxRowCount = 2000
	return computeRMSE(p.Sampler.SubsampleRows(maxRowCount), curve)
}

// computeRMSE returns the root mean squared error of curve on rows, or NaN if curve is nil or rows is empty.
func computeRMSE(rows [][]float64, curve curveFunc) float64 {
	if curve == nil {
		return math.NaN()
	}
	sum := 0.0
	for _, row := range rows {
		e := row[1] - curve(row[0])
		sum += e * e
	}
	return math.Sqrt(sum / float64(len(rows)))
}

// computeMinRMSE returns the lowest RMSE of any function, which predicts the mean target of each distinct input.
func (p *problem) computeMinRMSE() float64 {
	sums, counts := map[float64]float64{}, map[float64]float64{}
	for _, row := range p.Sampler.Rows {
		sums[row[0]] += row[1]
		counts[row[0]]++
	}
	return computeRMSE(p.Sampler.Rows, func(x float64) float64 { return sums[x] / counts[x] })
}

// computeMaxDeviation returns the maximum absolute difference between curve and the reference over the input range, or NaN
// without a reference.
func (p *problem) computeMaxDeviation(curve curveFunc) float64 {
	const coarseSegmentCount, fineSegmentCount = 1000, 50
	if p.computeReference == nil {
		return math.NaN()
	}
	findMaxDeviation := func(minX, maxX float64, segmentCount int) (argmax, maxDeviation float64) {
		for _, x := range floats.Span(make([]float64, segmentCount+1), minX, maxX) {
			if deviation := math.Abs(curve(x) - p.computeReference(x)); deviation >= maxDeviation {
				argmax, maxDeviation = x, deviation
			}
		}
		return argmax, maxDeviation
	}
	lo, hi := computeInputRange(p.Sampler.Rows)
	argmax, _ := findMaxDeviation(lo, hi, coarseSegmentCount)
	segmentWidth := (hi - lo) / coarseSegmentCount
	_, maxDeviation := findMaxDeviation(max(lo, argmax-segmentWidth), min(hi, argmax+segmentWidth), fineSegmentCount)
	return maxDeviation
}
