package render

import (
	"slices"
	"testing"
)

func TestWrapLinesBreaksOnlyOutsideMarkup(t *testing.T) {
	style := TextStyle{Size: 15}
	formula := Formula(`a = [weights:w of 2] + Σ_{c(x) = j} \[b`)
	expected := []Formula{"a", "=", "[weights:w of 2]", "+", "Σ_{c(x) = j}", `\[b`}
	if actual := formula.WrapLines(style, 1); !slices.Equal(actual, expected) {
		t.Errorf("lines at width 1 = %q, expected %q", actual, expected)
	}
	if actual := formula.WrapLines(style, formula.MeasureWidth(style)); !slices.Equal(actual, []Formula{formula}) {
		t.Errorf("lines at the full width = %q, expected one line", actual)
	}
}

func TestLocateSymbolsSkipsWordsAndScripts(t *testing.T) {
	style := TextStyle{Size: 20, Alignment: AlignRight}
	var letters []string
	symbols := Formula("Δ[weights:w_{j}] = η 1e−6 exp(d^{k}) if Oja’s x").LocateSymbols(NewPoint(500, 50), style)
	for _, symbol := range symbols {
		letters = append(letters, symbol.Letter+symbol.Role)
	}
	if expected := []string{"Δ", "wweights", "η", "d", "x"}; !slices.Equal(letters, expected) {
		t.Fatalf("symbols = %q, expected %q", letters, expected)
	}
	if last := symbols[4].Bounds; !last.Contains(NewPoint(498, 50)) || last.Contains(NewPoint(480, 50)) {
		t.Errorf("the last letter of a formula that ends at x = 500 has bounds %v", last)
	}
}

func TestWrapTextKeepsPercentSignWithNumber(t *testing.T) {
	style := TextStyle{Size: 15}
	expected := []string{"a wedge:", "80.4 %"}
	if actual := style.WrapText("a wedge: 80.4 %", style.MeasureText("a wedge: 80.4 ")); !slices.Equal(actual, expected) {
		t.Errorf("lines = %q, expected %q", actual, expected)
	}
}
