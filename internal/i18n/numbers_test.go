package i18n

import "testing"

func TestNumberFormatting(t *testing.T) {
	for i, testCase := range []struct{ actual, expected string }{
		{FormatInt(-1234567), "−1,234,567"},
		{FormatInt(999), "999"},
		{FormatFixed(-0.0004, 3), "0.000"},
		{FormatFixed(-1.25, 2), "−1.25"},
		{FormatFixed(2.5e7, 2), "2.5e7"},
		{FormatSignificant(0.099996, 3), "0.100"},
		{FormatSignificant(1234.5, 2), "1,235"},
		{FormatSignificant(-3e-9, 3), "−3e−9"},
		{FormatSignificant(1e-20, 3), "1.0e−20"},
		{FormatCompact(0.25), "0.25"},
		{FormatCompact(100), "100"},
		{FormatVector([]float64{1, 2, 3, 4}, 0), "(1, 2, …)"},
		{FormatPlural(1, "row", "rows"), "1 row"},
		{FormatPlural(2000, "row", "rows"), "2,000 rows"},
	} {
		if testCase.actual != testCase.expected {
			t.Errorf("case %d: actual %q, expected %q", i, testCase.actual, testCase.expected)
		}
	}
}
