// Package vec provides vector arithmetic with bit-identical results on every processor. Its kernels are the inner loops
// of the competitive networks; each processes one input component across all units.
//
// With AVX2, assembly processes 4 elements at a time and the Go loop handles the remainder. Both round after every
// operation: converting a product to float64 prevents the compiler from emitting a fused multiply-add.
package vec

import "math"

// AddSquaredDifferences adds (x − w[j])² to sums[j].
func AddSquaredDifferences(sums, w []float64, x float64) {
	sums = sums[:len(w)]
	simdLength := getSIMDLength(len(w))
	if simdLength > 0 {
		addSquaredDifferencesSIMD(&sums[0], &w[0], simdLength, x)
	}
	for j := simdLength; j < len(w); j++ {
		sums[j] += float64((x - w[j]) * (x - w[j]))
	}
}

// UpdateWeights adds rate·h[j]·(x − w[j]) to w[j].
func UpdateWeights(w, h []float64, rate, x float64) {
	h = h[:len(w)]
	simdLength := getSIMDLength(len(w))
	if simdLength > 0 {
		updateWeightsSIMD(&w[0], &h[0], simdLength, rate, x)
	}
	for j := simdLength; j < len(w); j++ {
		w[j] += float64(rate * h[j] * (x - w[j]))
	}
}

// ComputeOuterProduct sets destination[i·stride + j] to rowFactors[i]·columnFactors[j].
func ComputeOuterProduct(destination []float64, stride int, rowFactors, columnFactors []float64) {
	if len(rowFactors) > 0 && getSIMDLength(len(columnFactors)) > 0 {
		_ = destination[(len(rowFactors)-1)*stride+len(columnFactors)-1]
		computeOuterProductSIMD(&destination[0], stride, &rowFactors[0], len(rowFactors), &columnFactors[0], len(columnFactors))
		return
	}
	for i, factor := range rowFactors {
		for j, v := range columnFactors {
			destination[i*stride+j] = factor * v
		}
	}
}

// FindMinIndex returns the index of the smallest value, the first in a tie, or −1 if none is below +Inf.
func FindMinIndex(values []float64) int {
	minIndex, minValue, simdLength := -1, math.Inf(1), getSIMDLength(len(values))
	if simdLength > 0 {
		if j := findMinIndexSIMD(&values[0], simdLength); j < simdLength && values[j] < minValue {
			minIndex, minValue = j, values[j]
		}
	}
	for j := simdLength; j < len(values); j++ {
		if values[j] < minValue {
			minIndex, minValue = j, values[j]
		}
	}
	return minIndex
}

// getSIMDLength returns how many of n elements the SIMD code processes: a multiple of 4, or 0 without AVX2.
func getSIMDLength(n int) int {
	if !hasSIMD {
		return 0
	}
	return n &^ 3
}
