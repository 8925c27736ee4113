package importer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"selforg/internal/dataset"
)

// inferIdentifiers marks the numeric columns that number or identify the rows.
func (t *RawTable) inferIdentifiers(sample []row) {
	features := t.listDefaultFeatures()
	featureCount := len(features)
	for position, k := range features {
		column := &t.Columns[k]
		if column.declaredRole != declaredNothing {
			continue
		}
		switch t.assessIdentifier(k, sample, position == 0, features, featureCount-1) {
		case likely:
			column.ignoreReason = dataset.ReasonIdentifier
			featureCount--
		case ambiguous:
			column.isAmbiguousIdentifier = true
		case unlikely:
		}
	}
}

// assessIdentifier tests whether column k is a counter or a nearly unique code. isLeading reports that it is the first of features.
func (t *RawTable) assessIdentifier(k int, sample []row, isLeading bool, features []int, otherFeatureCount int) confidence {
	name, values := t.Columns[k].Name, sampleValues(sample, k, len(sample))
	if len(values) == 0 || !matchesAll(values, isInteger) {
		return unlikely
	}
	if t.HasHeader && isIdentifierName(name) {
		return likely
	}
	minValue, maxValue := slices.Min(values), slices.Max(values)
	// The range is a cheap upper bound of the number of distinct values.
	if minValue < 0 || 10*(maxValue-minValue+1) < 9*float64(len(values)) || 10*countDistinct(values) < 9*len(values) || len(values) < 2 {
		return unlikely
	}
	switch {
	case otherFeatureCount == 0:
		return unlikely
	case t.HasHeader && codeNamePattern.MatchString(name), isLeading && isZeroPadded(sample, k) && !isZeroPadded(sample, features[1]):
		return likely
	case t.HasHeader && axisNamePattern.MatchString(name) && t.hasDescriptiveNames(), isYear(minValue) && isYear(maxValue), len(values) < 3:
		return unlikely
	}
	isDense := maxValue-minValue < 3*float64(len(t.rows))
	switch {
	case minValue >= 10_000 && isDense, minValue >= 1e7 && maxValue < 1.01*minValue && len(values) >= 5:
		return likely
	case otherFeatureCount < 2 || len(values) < 5:
		return unlikely // a counter beside one column is the x axis of a series
	case isDense:
		return t.assessCounter(k, minValue, maxValue, isLeading)
	case isLeading && minValue >= 10_000:
		return t.assessLongCode(k, sample, features)
	}
	return unlikely
}

// isZeroPadded reports whether column k has an integer such as 007.
func isZeroPadded(sample []row, k int) bool {
	return slices.ContainsFunc(sample, func(r row) bool {
		cell := r.getCell(k)
		return len(cell) > 2 && cell[0] == '0' && !hasPointOrComma(cell)
	})
}

// assessCounter tests whether column k, whose values are nearly unique and dense, numbers the rows.
func (t *RawTable) assessCounter(k int, minValue, maxValue float64, isLeading bool) confidence {
	rows, unitStepCount, increaseCount := t.rows[:min(len(t.rows), maxProfileRowCount)], 0, 0
	for i := 1; i < len(rows); i++ {
		step := rows[i].values[k] - rows[i-1].values[k]
		if step > 0 {
			increaseCount++
		}
		if step == 1 {
			unitStepCount++
		}
	}
	stepCount := len(rows) - 1
	isCounter := unitStepCount == stepCount || len(rows) >= 10 && 10*increaseCount >= 9*stepCount && 10*unitStepCount >= 7*stepCount
	hasCounterOrigin := rows[0].values[k] == 0 || math.Mod(rows[0].values[k], 100) == 1 // 0, 1, 101, 1001, …
	isPermutation := len(rows) >= 12 && minValue <= float64(max(1, len(t.rows)/len(rows))) && maxValue-minValue < float64(len(t.rows)) &&
		countDistinct(sampleValues(rows, k, len(rows))) == len(rows)
	switch {
	case isLeading && (isCounter && hasCounterOrigin || isPermutation), isCounter && rows[0].values[k] <= 1 && len(rows) >= 8:
		return likely
	case isLeading && (isCounter || len(rows) >= 20 && increaseCount == stepCount):
		return ambiguous
	}
	return unlikely
}

// assessLongCode tests whether the leading column k of nearly unique integers with five or more digits is a code rather than a
// quantity. A quantity tends to be rounded, to correlate with another feature, or to have peers of its magnitude.
func (t *RawTable) assessLongCode(k int, sample []row, features []int) confidence {
	values := sampleValues(sample, k, len(sample))
	if 2*countMatches(values, func(v float64) bool { return math.Mod(v, 10) == 0 }) > len(values) {
		return unlikely
	}
	for _, other := range features[1:] {
		x, y := samplePairs(sample, k, other)
		// The second term is four standard errors of the correlation of independent columns.
		minCorrelation := min(0.95, max(0.5, 4/math.Sqrt(float64(len(x)))))
		if len(x) > 2 && (stat.Mean(y, nil) > max(5000, stat.Mean(x, nil)/10) || math.Abs(stat.Correlation(x, y, nil)) > minCorrelation) {
			return unlikely
		}
	}
	hasFixedWidth := math.Floor(math.Log10(slices.Min(values))) == math.Floor(math.Log10(slices.Max(values)))
	if !t.hasDescriptiveNames() || hasFixedWidth && len(values) >= 10 && (slices.Min(values) >= 1e6 || slices.IsSorted(values)) {
		return ambiguous
	}
	return unlikely
}

// resolveLeadingCode settles an ambiguous long code in a headerless table with a class column: such data sets start with an ID.
func (t *RawTable) resolveLeadingCode() {
	column := &t.Columns[0]
	hasClasses := slices.ContainsFunc(t.Columns, func(c Column) bool { return c.labelRank >= rankInferredCode })
	if column.isAmbiguousIdentifier && hasClasses && !t.hasDescriptiveNames() && len(t.rows) >= 20 &&
		stat.Mean(sampleValues(t.rows, 0, maxProfileRowCount), nil) >= 500_000 {
		column.ignoreReason, column.isAmbiguousIdentifier = dataset.ReasonIdentifier, false
	}
}

// samplePairs returns the values of columns xIndex and yIndex in the rows of sample that have both.
func samplePairs(sample []row, xIndex, yIndex int) (x, y []float64) {
	for _, r := range sample {
		if !math.IsNaN(r.values[xIndex]) && !math.IsNaN(r.values[yIndex]) {
			x, y = append(x, r.values[xIndex]), append(y, r.values[yIndex])
		}
	}
	return x, y
}
