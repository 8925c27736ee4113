package builtin

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFourLinesIntersectOnlyAtCenterPixel(t *testing.T) {
	expected := NewBinaryTable("0000000000111110000000000", "0010000100001000010000100", "1000001000001000001000001",
		"0000100010001000100010000")
	if actual := buildFourLines().Rows; !slices.EqualFunc(actual, expected.Rows, slices.Equal) {
		t.Errorf("rows = %v", actual)
	}
}

func TestEmptyRandomPatternTableHasColumns(t *testing.T) {
	if table := buildRandomPatterns(0, rand.New(rand.NewPCG(1, 1))); table.GetDimension() != 100 || len(table.Rows) != 0 {
		t.Errorf("%d rows and %d columns; expected 0 and 100", len(table.Rows), table.GetDimension())
	}
}
