//go:build !amd64

package vec

var hasSIMD = false

// These stubs are never called, because hasSIMD is false.

func addSquaredDifferencesSIMD(_, _ *float64, _ int, _ float64)                       {}
func updateWeightsSIMD(_, _ *float64, _ int, _, _ float64)                            {}
func computeOuterProductSIMD(_ *float64, _ int, _ *float64, _ int, _ *float64, _ int) {}
func findMinIndexSIMD(_ *float64, n int) int                                          { return n }
