package dataset

import (
	"slices"
	"testing"
)

func TestSubsampleRowsDoesNotAliasPeriodicData(t *testing.T) {
	items := slices.Repeat([]int{0, 1, 2, 3}, 1000)
	counts := [4]int{}
	for _, item := range SubsampleRows(items, 1000) {
		counts[item]++
	}
	if slices.Min(counts[:]) < 200 {
		t.Errorf("counts per value = %v; expected at least 200 each", counts)
	}
}
