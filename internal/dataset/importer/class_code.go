package importer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"

	"selforg/internal/dataset"
)

// inferClassCode marks the first or last feature of a table without descriptive names if its values behave like class numbers.
func (t *RawTable) inferClassCode(sample []row) {
	features := slices.DeleteFunc(t.listDefaultFeatures(), func(k int) bool {
		return t.Columns[k].isAmbiguousIdentifier || t.Columns[k].declaredRole != declaredNothing
	})
	if len(features) < 3 {
		return
	}
	first, last := features[0], features[len(features)-1]
	firstConfidence := t.assessClassCode(first, features[1:], sample)
	lastConfidence := t.assessClassCode(last, features[:len(features)-1], sample)
	for k, codeConfidence := range map[int]confidence{first: firstConfidence, last: lastConfidence} {
		switch column := &t.Columns[k]; {
		case codeConfidence == unlikely || codeConfidence < max(firstConfidence, lastConfidence):
		case codeConfidence == ambiguous || firstConfidence == lastConfidence:
			column.labelRank = rankAmbiguousCode
		default:
			column.ignoreReason, column.labelRank = dataset.ReasonClassCode, rankInferredCode
		}
	}
}

// assessClassCode tests whether column k is a class code. The evidence is that it has few values, unlike otherFeatures; that it
// orders the rows; and that the means of otherFeatures depend on it, in a way that a count or a score would not cause.
func (t *RawTable) assessClassCode(k int, otherFeatures []int, sample []row) confidence {
	const maxClassCount, maxComparedColumnCount = 40, 64
	values := sampleValues(sample, k, len(sample))
	codes := slices.Compact(slices.Sorted(slices.Values(values)))
	if len(codes) < 2 || len(codes) > maxClassCount || len(values) < max(6, 3*len(codes)) || !matchesAll(codes, isInteger) ||
		codes[len(codes)-1]-codes[0] > float64(2*len(codes)) {
		return unlikely
	}
	if _, modeCount := stat.Mode(values, nil); modeCount > 0.9*float64(len(values)) {
		return unlikely
	}
	otherFeatures = dataset.SubsampleRows(otherFeatures, maxComparedColumnCount)
	var richerCount, peerCount, dependentCount, nonlinearCount int
	for _, other := range otherFeatures {
		x, y := samplePairs(sample, k, other)
		otherCodes := slices.Compact(slices.Sorted(slices.Values(y)))
		if len(otherCodes) >= 2*len(codes) || !matchesAll(otherCodes, isInteger) {
			richerCount++
		} else if slices.Equal(otherCodes, codes) {
			peerCount++
		}
		isDependent, isNonlinear := testDependence(x, y, codes, 0.01/float64(len(otherFeatures)))
		if isDependent {
			dependentCount++
		}
		if isNonlinear {
			nonlinearCount++
		}
	}
	isUnlikeOthers, isOrdered, isShort := 2*richerCount > len(otherFeatures), t.isOrderedBy(k, len(codes)), len(codes) <= 3
	isWidelyNonlinear := 4*nonlinearCount >= len(otherFeatures)
	result := unlikely
	switch {
	case !isUnlikeOthers:
		if peerCount == 0 && (isWidelyNonlinear || isOrdered && dependentCount > 0) {
			result = ambiguous
		}
	case isWidelyNonlinear, dependentCount > 0 && (len(codes) == 2 || isOrdered && isShort):
		result = likely
	case isOrdered, nonlinearCount > 0, isShort && (dependentCount > 0 || peerCount == 0):
		result = ambiguous
	}
	if peerCount > 0 {
		return min(result, ambiguous)
	}
	return result
}

// isOrderedBy reports whether the rows are grouped by the codeCount values of column k, or cycle through them.
func (t *RawTable) isOrderedBy(k, codeCount int) bool {
	changeCount, isCyclic := 0, true
	for i := 1; i < len(t.rows) && (isCyclic || changeCount < codeCount); i++ {
		if t.rows[i].values[k] != t.rows[i-1].values[k] {
			changeCount++
		}
		isCyclic = isCyclic && (i < codeCount || t.rows[i].values[k] == t.rows[i-codeCount].values[k])
	}
	return isCyclic || changeCount < codeCount
}

// testDependence is a one-way analysis of variance of y by x, whose distinct values are the sorted codes. It reports whether the
// group means differ, and whether they deviate from a line in x. Each effect must be large, and significant: the first
// at the level alpha, and the second, which can decide alone, at alpha/1000.
func testDependence(x, y, codes []float64, alpha float64) (isDependent, isNonlinear bool) {
	const minExplainedFraction, minNonlinearFraction = 0.2, 0.15
	mean, variance := stat.PopMeanVariance(y, nil)
	rowCount, groupCount := float64(len(y)), float64(len(codes))
	if rowCount <= groupCount || !(variance > 0) || math.IsInf(variance, 0) {
		return false, false
	}
	sums, counts := make([]float64, len(codes)), make([]float64, len(codes))
	for i, code := range x {
		group, _ := slices.BinarySearch(codes, code)
		sums[group], counts[group] = sums[group]+y[i]-mean, counts[group]+1
	}
	explainedFraction := 0.0
	for group, sum := range sums {
		explainedFraction += sum * sum / max(1, counts[group]) / (rowCount * variance)
	}
	residualFraction := max(0, 1-explainedFraction)
	computePValue := func(fraction, degreesOfFreedom float64) float64 { // the survival function of the F distribution
		return mathext.RegIncBeta((rowCount-groupCount)/2, degreesOfFreedom/2, residualFraction/(residualFraction+fraction))
	}
	correlation := stat.Correlation(x, y, nil)
	nonlinearFraction := explainedFraction - correlation*correlation
	isDependent = explainedFraction >= minExplainedFraction && computePValue(explainedFraction, groupCount-1) < alpha
	return isDependent, isDependent && groupCount > 2 && nonlinearFraction >= minNonlinearFraction &&
		computePValue(nonlinearFraction, groupCount-2) < alpha/1000
}
