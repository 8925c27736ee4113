package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// parseValues fills t.rows from dataLines, whose cells were delimited by cellSeparator.
func (t *RawTable) parseValues(dataLines []line, cellSeparator rune, options Options) error {
	decimalSeparators := t.inferDecimalSeparators(dataLines, cellSeparator, options.DecimalSeparator)
	width := len(t.Columns)
	values := make([]float64, len(dataLines)*width)
	t.rows = make([]row, len(dataLines))
	for i, l := range dataLines {
		t.rows[i] = row{l, values[i*width : (i+1)*width]}
		for k, decimalSeparator := range decimalSeparators {
			v, ok := 0.0, false
			switch cellType := l.getType(k); {
			case decimalSeparator == "":
			case cellType == cellText:
				v, ok = parseNumber(l.getCell(k), decimalSeparator)
			case cellType == cellNumber || cellType == cellDuration:
				v, ok = parsePlainNumber(l.getCell(k))
			}
			if !ok {
				v = math.NaN()
			}
			values[i*width+k] = v
		}
		if i%1024 == 0 {
			if err := options.reportProgress(0.5 + 0.4*float64(i)/float64(len(dataLines))); err != nil {
				return err
			}
		}
	}
	return nil
}

// inferDecimalSeparators returns the decimal separator of each numeric column, and "" for the others. A column's own cells decide,
// then those of the other columns. If all are ambiguous, it sets the column's decimalQuestion.
func (t *RawTable) inferDecimalSeparators(dataLines []line, cellSeparator rune, explicitSeparator string) []string {
	separators, ambiguousLines := make([]string, len(t.Columns)), make([]*line, len(t.Columns))
	for i := 0; i < len(dataLines) && explicitSeparator == ""; i++ {
		l := &dataLines[i]
		for k, cell := range l.cells {
			if separators[k] != "" || !t.Columns[k].IsNumeric || !hasPointOrComma(cell) || l.getType(k) != cellText {
				continue
			}
			separators[k] = detectDecimalSeparator(cell)
			if separators[k] == "" && ambiguousLines[k] == nil && isNumericText(cell) {
				ambiguousLines[k] = l
			}
		}
	}
	commonSeparator := cmp.Or(explicitSeparator, cmp.Or(separators...))
	for k, l := range ambiguousLines {
		column := &t.Columns[k]
		switch {
		case l == nil || commonSeparator != "":
		case strings.Contains(l.cells[k], ","):
			column.decimalQuestion = newDecimalQuestion(
				i18n.Sprintf("line %d, column %q: the comma in %s could mark decimals or thousands", l.number, column.Name, l.cells[k]))
		case cellSeparator == ';' || cellSeparator != ',' && hasUngroupedHundreds(dataLines, k):
			column.decimalQuestion = newDecimalQuestion(
				i18n.Sprintf("line %d, column %q: the point in %s could mark decimals or thousands", l.number, column.Name, l.cells[k]))
		}
		if column.IsNumeric {
			separators[k] = cmp.Or(separators[k], commonSeparator, DecimalPoint)
		}
	}
	return separators
}

// hasUngroupedHundreds reports whether column k has an integer such as 987, beside which 1.234 may mean 1234.
func hasUngroupedHundreds(dataLines []line, k int) bool {
	return slices.ContainsFunc(dataset.SubsampleRows(dataLines, 1000), func(l line) bool {
		v, ok := parsePlainNumber(l.getCell(k))
		return ok && 100 <= v && v < 1000 && !hasPointOrComma(l.cells[k])
	})
}
