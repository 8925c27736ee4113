package dataset

import (
	"math"

	"selforg/internal/i18n"
)

// MinColumnRange is the smallest accepted range of a column that is not constant. The squares of smaller differences underflow to 0.
const MinColumnRange = 1e-150

// ValidateColumnRanges returns an error if a feature varies, but by less than MinColumnRange.
func (t *Table) ValidateColumnRanges() error {
	for k, name := range t.Columns {
		lo, hi := math.Inf(1), math.Inf(-1)
		for i := 0; i < len(t.Rows) && hi-lo < MinColumnRange; i++ {
			lo, hi = min(lo, t.Rows[i][k]), max(hi, t.Rows[i][k])
		}
		if hi > lo && hi-lo < MinColumnRange {
			return i18n.Errorf("column %q varies by only %.2g, and distances need at least %g: give it in a smaller unit, or leave it out",
				name, hi-lo, MinColumnRange)
		}
	}
	return nil
}
