package hebb

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/nets/hebb"
)

// activityPair holds the presynaptic activity x and the postsynaptic activity y.
type activityPair struct{ x, y float64 }

// activitySource describes the generated pairs: the rows of the table, with y computed from x in the fraction |correlation| of them.
type activitySource struct {
	dataset.ColumnStatistics
	covariance  float64 // of the rows
	correlation float64 // the value of correlationSetting
}

func newActivitySource(rows [][]float64) activitySource {
	s := activitySource{ColumnStatistics: dataset.ComputeColumnStatistics(rows, 2)}
	for _, row := range rows {
		s.covariance += s.getCovarianceRule().ComputeWeightChange(row[0], row[1], 1/float64(len(rows)))
	}
	return s
}

func (s activitySource) getCovarianceRule() hebb.Rule {
	return hebb.Rule{MeanX: s.Mean[0], MeanY: s.Mean[1]}
}

// newCorrelatedPair returns the pair in which y has the z-score of x, negated if correlation is negative.
func (s activitySource) newCorrelatedPair(x float64) activityPair {
	if s.StandardDeviation[0] == 0 {
		return activityPair{x, s.Mean[1]}
	}
	zScore := (x - s.Mean[0]) / s.StandardDeviation[0]
	return activityPair{x, s.Mean[1] + math.Copysign(s.StandardDeviation[1], s.correlation)*zScore}
}

// computeExpectedChange returns the expected Δw of rule at a learning rate of 1.
func (s activitySource) computeExpectedChange(rule hebb.Rule) float64 {
	covariance := (1-math.Abs(s.correlation))*s.covariance + s.correlation*s.StandardDeviation[0]*s.StandardDeviation[1]
	return covariance + rule.ComputeWeightChange(s.Mean[0], s.Mean[1], 1)
}

// computeMaxDeviation returns the largest |value − center| in a column, or 1 if that is 0.
func (s activitySource) computeMaxDeviation(columnIndex int, center float64) float64 {
	if maxDeviation := max(s.Max[columnIndex]-center, center-s.Min[columnIndex]); maxDeviation > 0 {
		return maxDeviation
	}
	return 1
}
