package hamming

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/nets/hamming"
)

// patternSet is a binary or bipolar table with its rows converted to 0 and 1.
type patternSet struct {
	hamming.EvaluationSet
	table    *dataset.Table
	offValue float64 // the table's encoding of 0: either 0 or −1
}

func newPatternSet(table *dataset.Table) patternSet {
	sampledIndices := make([]int, min(len(table.Rows), hamming.EvaluationSampleCount))
	for i := range sampledIndices {
		sampledIndices[i] = dataset.ComputeStratifiedIndex(i, len(sampledIndices), len(table.Rows))
	}
	p := patternSet{Patterns: table.Rows, SampledIndices: sampledIndices, table: table}
	if table.HasClasses() {
		p.Labels = table.GetLabels()
	}
	p.offValue, _ = detectOffValue(table)
	if p.offValue != 0 {
		p.Patterns = make([][]float64, len(table.Rows))
		for i, row := range table.Rows {
			p.Patterns[i] = binarizePattern(row)
		}
	}
	return p
}

// detectOffValue returns 0 if table contains only 0 and 1, and otherwise −1. isBinary is false unless it contains only offValue
// and 1.
func detectOffValue(table *dataset.Table) (offValue float64, isBinary bool) {
	if table.IsBinary() {
		return 0, true
	}
	return -1, !slices.ContainsFunc(table.Rows, func(row []float64) bool { return !containsOnly(row, -1, 1) })
}

func containsOnly(pattern []float64, allowedValues ...float64) bool {
	return !slices.ContainsFunc(pattern, func(v float64) bool { return !slices.Contains(allowedValues, v) })
}

// binarizePattern maps values above 0.5 to 1 and all others to 0.
func binarizePattern(pattern []float64) []float64 {
	x := make([]float64, len(pattern))
	for k, v := range pattern {
		if v > 0.5 {
			x[k] = 1
		}
	}
	return x
}

// convertToDatasetEncoding replaces each 0 in x with offValue.
func (p patternSet) convertToDatasetEncoding(x []float64) []float64 {
	pattern := make([]float64, len(x))
	for k, bit := range x {
		pattern[k] = p.offValue + bit*(1-p.offValue)
	}
	return pattern
}
