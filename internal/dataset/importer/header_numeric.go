package importer

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset"
)

// assessNumericHeader tests whether l, which consists mostly of numbers, names the columns of followingLines. The evidence is that
// its numbers form a series (years, wavelengths, item numbers), and that they are unlike the columns below them.
func assessNumericHeader(l line, followingLines []line, isWeightTable bool) confidence {
	if isExactIdentifierName(l.cells[0]) || isWeightTable && isExportKeyName(l.cells[0]) || isPandasHeader(l, followingLines) {
		return likely
	}
	sample := dataset.SubsampleRows(followingLines, 100)
	numbers := parseLineNumbers(l)
	if len(numbers) < 2 || len(sample) == 0 || countDistinct(numbers) < len(numbers) {
		return unlikely
	}
	isUniqueSeries := func(isSeries func([]float64) bool) bool {
		return isSeries(numbers) && 4*countMatches(sample, func(other line) bool { return isSeries(parseLineNumbers(other)) }) < len(sample)
	}
	differsInMagnitude, differsInPrecision := compareWithColumns(l, sample)
	isLarge, hasSeveralRows := slices.Min(numbers) >= 100, len(sample) >= 3
	differs := differsInMagnitude && (isLarge || hasSeveralRows) || differsInPrecision && hasSeveralRows && len(numbers) > 2
	switch {
	case isUniqueSeries(areYears):
		if differs || len(numbers) > 3 || isEvenlySpaced(numbers) || math.Abs(numbers[1]-numbers[0]) == 1 {
			return likely
		}
		return ambiguous
	case differs && (isEvenlySpaced(numbers) || isLarge && len(numbers) > 2 && isMonotonic(numbers)):
		return likely
	case isUniqueSeries(isEvenlySpaced) && (isLarge || len(numbers) > 3):
		if len(numbers) > 5 || isLarge && len(numbers) > 3 {
			return likely
		}
		return ambiguous
	case differs && isMonotonic(numbers) && (isLarge || len(numbers) > 2), differsInMagnitude && len(sample) >= 5,
		len(numbers) >= 8 && hasSeveralRows && isUniqueSeries(isMonotonic):
		return ambiguous
	}
	return unlikely
}

// isPandasHeader reports whether l is the default header of pandas, 0, 1, 2, …, above an index or fractional values.
func isPandasHeader(l line, followingLines []line) bool {
	names := l.cells
	if names[0] == "" {
		names = names[1:]
	}
	for k, name := range names {
		if name != strconv.Itoa(k) {
			return false
		}
	}
	isFractional := func(other line) bool { return strings.Contains(other.getCell(0), ".") }
	return len(l.cells) > 1 && (l.cells[0] == "" || slices.ContainsFunc(followingLines, isFractional))
}

func parseLineNumbers(l line) (numbers []float64) {
	for _, cell := range l.cells {
		if v, ok := parseAnyNumber(cell); ok {
			numbers = append(numbers, v)
		}
	}
	return numbers
}

// compareWithColumns reports whether every number of l is far outside the range of its column in sample, and whether every number
// is an integer above a column of fractions.
func compareWithColumns(l line, sample []line) (differsInMagnitude, differsInPrecision bool) {
	differsInMagnitude, differsInPrecision = true, true
	for k := 0; k < len(l.cells) && (differsInMagnitude || differsInPrecision); k++ {
		v, ok := parseAnyNumber(l.cells[k])
		if !ok {
			continue
		}
		var column []float64
		for _, other := range sample {
			if otherValue, ok := parseAnyNumber(other.getCell(k)); ok {
				column = append(column, otherValue)
			}
		}
		if len(column) == 0 {
			continue
		}
		minValue, maxValue := slices.Min(column), slices.Max(column)
		isFarAbove := v > 3*max(maxValue, -minValue)
		isFarBelow := v > 0 && (10*v < minValue || 3*v < minValue && minValue-v > 2*(maxValue-minValue))
		differsInMagnitude = differsInMagnitude && (isFarAbove || isFarBelow)
		differsInPrecision = differsInPrecision && isInteger(v) && 4*countMatches(column, isInteger) <= len(column)
	}
	return differsInMagnitude, differsInPrecision
}

// isMonotonic reports whether numbers has at least two elements, and is strictly increasing or strictly decreasing.
func isMonotonic(numbers []float64) bool {
	for i := 1; i < len(numbers); i++ {
		if (numbers[i]-numbers[i-1])*(numbers[1]-numbers[0]) <= 0 {
			return false
		}
	}
	return len(numbers) > 1
}

// isEvenlySpaced reports whether numbers has at least three elements, and differences that are equal up to rounding.
func isEvenlySpaced(numbers []float64) bool {
	if len(numbers) < 3 || !isMonotonic(numbers) {
		return false
	}
	step := numbers[1] - numbers[0]
	for i := 2; i < len(numbers); i++ {
		if math.Abs(numbers[i]-numbers[i-1]-step) > 0.002*float64(min(len(numbers)-2, 50))*math.Abs(step) {
			return false
		}
	}
	return true
}

func isYear(v float64) bool { return isInteger(v) && 1800 <= v && v <= 2100 }

func areYears(numbers []float64) bool { return isMonotonic(numbers) && matchesAll(numbers, isYear) }
