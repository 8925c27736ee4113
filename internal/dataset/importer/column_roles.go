package importer

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"selforg/internal/dataset"
)

// labelRank orders the candidates for the label column. The last column of the highest rank is the default label.
type labelRank uint8

const (
	rankNone labelRank = iota
	rankDates
	rankRowNames      // text that is nearly unique, or constant
	rankAmbiguousCode // integers that may be a class code; the user decides
	rankInferredCode  // integers that behave like a class code
	rankCategories    // text with repeated values
	rankNamedCode     // few distinct integers, under a name such as "species"
	rankNamedCategories
	rankLabelName // any values, under a name such as "label"
	rankDeclared
)

// maxProfileRowCount is the size of the sample from which a column's role is inferred.
const maxProfileRowCount = 1000

var textDatePattern = regexp.MustCompile(`^\d{1,4}[-/.年]\d\d?[-/.月]\d`)

// inferColumnRoles sets the ignoreReason, the labelRank and isAmbiguousIdentifier of each column.
func (t *RawTable) inferColumnRoles() {
	sample, hasLabelName := dataset.SubsampleRows(t.rows, maxProfileRowCount), false
	for k := range t.Columns {
		column := &t.Columns[k]
		if column.IsNumeric {
			t.inferNumericRole(k, sample)
		} else {
			t.inferTextRole(k, sample)
		}
		switch {
		case column.declaredRole == declaredFeature:
			column.ignoreReason, column.labelRank = "", rankNone
		case column.declaredRole == declaredLabel:
			column.ignoreReason, column.labelRank = dataset.ReasonClassCode, rankDeclared
		case column.declaredRole == declaredIdentifier:
			column.ignoreReason, column.labelRank = dataset.ReasonIdentifier, rankNone
		case column.declaredRole == declaredIgnored && column.IsNumeric:
			column.ignoreReason, column.labelRank = dataset.ReasonDeclared, rankNone
		case isLabelName(column.Name) && column.ignoreReason != dataset.ReasonEmpty:
			if column.IsNumeric {
				column.ignoreReason = dataset.ReasonClassCode
			}
			if !hasLabelName {
				column.labelRank, hasLabelName = rankLabelName, true
			}
		}
	}
	t.inferIdentifiers(sample)
	if !t.hasDescriptiveNames() && !slices.ContainsFunc(t.Columns, func(column Column) bool { return column.labelRank > rankRowNames }) {
		t.inferClassCode(sample)
	}
	t.resolveLeadingCode()
}

// hasDescriptiveNames reports whether the table has a header other than V1, V2, … or 0, 1, ….
func (t *RawTable) hasDescriptiveNames() bool {
	return t.HasHeader && !matchesAll(t.Columns, func(column Column) bool { return genericNamePattern.MatchString(column.Name) })
}

func (t *RawTable) inferTextRole(k int, sample []row) {
	column, counts, filledCount, dateCount := &t.Columns[k], map[string]int{}, 0, 0
	for _, r := range sample {
		if cell := r.getCell(k); !isMissing(cell) || cell == "-" || strings.EqualFold(cell, "none") {
			counts[cell]++
			filledCount++
			if r.getType(k) == cellDate || textDatePattern.MatchString(cell) {
				dateCount++
			}
		}
	}
	hasClassName, hasRepeats := classNamePattern.MatchString(column.Name), 10*len(counts) <= 8*filledCount
	column.ignoreReason = dataset.ReasonText
	switch {
	case !slices.ContainsFunc(t.rows, func(r row) bool { return !isMissing(r.getCell(k)) }):
		column.ignoreReason = dataset.ReasonEmpty
	case hasClassName && (hasRepeats || filledCount <= 20):
		column.labelRank = rankNamedCategories
	case 2*filledCount < len(sample) || 2*filledCount == len(sample) && !hasRepeats:
		column.ignoreReason = dataset.ReasonMostlyEmpty
		if hasRepeats && len(counts) > 1 && !noteNamePattern.MatchString(column.Name) {
			column.labelRank = rankDates
		}
	case 2*dateCount > filledCount:
		column.ignoreReason, column.labelRank = dataset.ReasonDates, rankDates
	case noteNamePattern.MatchString(column.Name):
	case hasRepeats && len(counts) > 1:
		column.labelRank = rankCategories
	default:
		column.labelRank = rankRowNames
		if !hasRepeats && !slices.ContainsFunc(t.Columns[:k], func(c Column) bool { return c.ignoreReason == dataset.ReasonRowNames }) {
			column.ignoreReason = dataset.ReasonRowNames
		}
	}
}

func (t *RawTable) inferNumericRole(k int, sample []row) {
	const maxClassCount = 50
	column := &t.Columns[k]
	switch {
	case isMixedCode(sample, k):
		column.ignoreReason = dataset.ReasonMixed
	case column.isUnnamed:
		column.ignoreReason = dataset.ReasonUnnamed
		if k == 0 {
			column.ignoreReason = dataset.ReasonIdentifier
		}
	case t.HasHeader && classNamePattern.MatchString(column.Name):
		values := sampleValues(sample, k, len(sample))
		if count := countDistinct(values); matchesAll(values, isInteger) && count <= maxClassCount && (count < len(values) || count <= 3) {
			column.ignoreReason, column.labelRank = dataset.ReasonClassCode, rankNamedCode
		}
	}
}

// isMixedCode reports whether the numeric column k holds codes, of which some have letters, rather than numbers with typos.
func isMixedCode(sample []row, k int) bool {
	words, numberCount, longNumberCount := map[string]bool{}, 0, 0
	for _, r := range sample {
		switch v, cell := r.values[k], r.getCell(k); {
		case math.IsNaN(v):
			if r.getType(k) == cellText && strings.ContainsAny(cell, "0123456789") && strings.ToUpper(cell) != strings.ToLower(cell) {
				words[cell] = true
			}
		case !isInteger(v) || v < 0:
			return false
		default:
			numberCount++
			if v >= 1000 {
				longNumberCount++
			}
		}
	}
	return len(words) >= 2 && (4*len(words) >= numberCount || 2*longNumberCount > numberCount && 50*len(words) >= numberCount)
}

// listDefaultFeatures returns the indices of the columns that have no ignoreReason.
func (t *RawTable) listDefaultFeatures() (indices []int) {
	for k, column := range t.Columns {
		if column.ignoreReason == "" {
			indices = append(indices, k)
		}
	}
	return indices
}
