package importer

import (
	"math"
	"strconv"
	"strings"
)

// runningStatistics accumulates the statistics of a column that summary rows report.
type runningStatistics struct {
	count, sum, minValue, maxValue float64
	offset, shiftedSquareSum       float64 // the first value, and the sum of squared differences from it
}

func (s *runningStatistics) addValue(v float64) {
	switch {
	case s.count == 0:
		s.offset, s.minValue, s.maxValue = v, v, v
	case v < s.minValue:
		s.minValue = v
	case v > s.maxValue:
		s.maxValue = v
	}
	s.count, s.sum, s.shiftedSquareSum = s.count+1, s.sum+v, s.shiftedSquareSum+(v-s.offset)*(v-s.offset)
}

// rowGroup is a sequence of data rows with the statistics of each column.
type rowGroup struct {
	rows       []row
	statistics []runningStatistics
}

// extendTo replaces g.rows with rows, of which it must be a prefix.
func (g *rowGroup) extendTo(rows []row) {
	for _, r := range rows[len(g.rows):] {
		if g.statistics == nil {
			g.statistics = make([]runningStatistics, len(r.values))
		}
		for k, v := range r.values {
			if !math.IsNaN(v) {
				g.statistics[k].addValue(v)
			}
		}
	}
	g.rows = rows
}

// statisticSet is a set of the statistics that a summary row can report.
type statisticSet uint8

const (
	statisticSum statisticSet = 1 << iota
	statisticMean
	statisticDeviation
	statisticVariance
	statisticMin
	statisticMax
	statisticCount
)

// matchStatistics returns the statistics of column k that equal r.values[k] up to rounding, and the approximate probability that a
// data row would match as closely. Data rows often equal an extreme or the count, so their probability is 1.
func (g *rowGroup) matchStatistics(r row, k int) (matches statisticSet, probability float64) {
	const sampleSize = 200
	s, v := g.statistics[k], r.values[k]
	mean, resolution := s.sum/s.count, computeResolution(r.cells[k], v)
	isNear := func(statistic float64) bool {
		return math.Abs(v-statistic) <= 0.5001*resolution+1e-9*math.Abs(statistic)
	}
	if s.findStatistics(v, isNear) == 0 {
		return 0, 1
	}
	// A statistic is not rounded more coarsely than the data, so "3" below "2.75" stands for 3.00.
	sample, dataResolution := sampleValues(g.rows, k, sampleSize), math.Inf(1)
	for _, value := range sample {
		if value != 0 {
			dataResolution = min(dataResolution, computeResolution("", value))
		}
	}
	resolution = min(resolution, dataResolution)
	span := max(v, s.maxValue) - min(v, s.minValue)
	probability = max(resolution/(span+resolution), float64(countMatches(sample, isNear))/float64(max(1, len(sample))))
	matches, isExactMean := s.findStatistics(v, isNear), math.Abs(v-mean) <= 1e-9*math.Abs(mean)
	if probability > 0.4 && !isExactMean {
		matches &^= statisticMean | statisticDeviation | statisticVariance // at this resolution, nearly any value matches
	}
	switch {
	case matches&statisticSum != 0 && (v > s.maxValue || v < s.minValue) && s.count > 2:
		return matches, probability / 10
	case matches&statisticMean != 0 && probability < 0.5 && isExactMean && resolution == dataResolution:
		return matches, probability / min(s.count, 3) // a mean is seldom a multiple of the resolution
	case matches&(statisticSum|statisticMean) != 0:
		return matches, probability
	case matches&(statisticDeviation|statisticVariance) != 0:
		return matches, min(1, 4*probability)
	}
	return matches, 1
}

// findStatistics returns the statistics that v matches: exactly for the extremes and the count, and by isNear for the others.
func (s *runningStatistics) findStatistics(v float64, isNear func(statistic float64) bool) (matches statisticSet) {
	mean := s.sum / s.count
	squareSum := max(0, s.shiftedSquareSum-s.count*(mean-s.offset)*(mean-s.offset))
	populationVariance, sampleVariance := squareSum/s.count, squareSum/max(1, s.count-1)
	for bit, isMatch := range []bool{ // in the order of the constants
		isNear(s.sum), isNear(mean), isNear(math.Sqrt(populationVariance)) || isNear(math.Sqrt(sampleVariance)),
		isNear(populationVariance) || isNear(sampleVariance), v == s.minValue, v == s.maxValue, v == s.count,
	} {
		if isMatch {
			matches |= 1 << bit
		}
	}
	return matches
}

// computeResolution returns the place value of the last nonzero digit of v, at most 1. Up to two decimals of cell count even if zero.
func computeResolution(cell string, v float64) float64 {
	mantissa, exponentText, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'e', 12, 64), "e")
	exponent, _ := strconv.Atoi(exponentText)
	decimalCount := max(0, len(strings.TrimRight(mantissa, "0"))-len("0.")-exponent)
	if _, fraction, found := strings.Cut(cell, "."); found && len(fraction) <= 2 {
		decimalCount = max(decimalCount, len(fraction))
	}
	return math.Pow10(-decimalCount)
}
