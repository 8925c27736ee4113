package vec

import "golang.org/x/sys/cpu"

var hasSIMD = cpu.X86.HasAVX2

// Each kernel processes n elements, where n is a positive multiple of 4.

//go:noescape
func addSquaredDifferencesSIMD(sums, w *float64, n int, x float64)

//go:noescape
func updateWeightsSIMD(w, h *float64, n int, rate, x float64)

// computeOuterProductSIMD accepts any n ≥ 4, and requires rowCount ≥ 1.
//
//go:noescape
func computeOuterProductSIMD(destination *float64, stride int, rowFactors *float64, rowCount int, columnFactors *float64, n int)

// findMinIndexSIMD ignores NaN, and returns n if all values are NaN.
//
//go:noescape
func findMinIndexSIMD(values *float64, n int) int
