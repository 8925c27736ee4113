package importer

import (
	"math"
	"slices"
	"strconv"

	"selforg/internal/i18n"
)

// handleMissingValues replaces the NaNs of table.Rows or omits their rows, and sets rowIndices and table.SourceLines.
func (b *tableBuilder) handleMissingValues() error {
	var incompleteNames []string
	missingCount, rowCount := 0, len(b.table.Rows)
	for f, count := range b.missingCounts {
		name := b.source.Columns[b.selection.Features[f]].Name
		if count == rowCount {
			return i18n.Errorf("column %q has no values: choose the other columns when importing (--columns)", name)
		} else if count > 0 {
			incompleteNames, missingCount = append(incompleteNames, strconv.Quote(name)), missingCount+count
		}
	}
	columnList := joinItems(incompleteNames, 8)
	if b.options.MissingValues == MissingMean {
		b.fillWithMeans()
		if missingCount > 0 {
			b.notices = append(b.notices, i18n.Sprintf("the column mean replaces %s in %s",
				i18n.FormatPlural(missingCount, "missing value", "missing values"), columnList))
		}
	}
	b.rowIndices, b.table.SourceLines = make([]int, 0, rowCount), make([]int, 0, rowCount)
	for i, values := range b.table.Rows {
		if missingCount == 0 || !slices.ContainsFunc(values, math.IsNaN) {
			b.table.Rows[len(b.rowIndices)] = values
			b.rowIndices, b.table.SourceLines = append(b.rowIndices, i), append(b.table.SourceLines, b.source.rows[i].number)
		}
	}
	b.table.Rows = b.table.Rows[:len(b.rowIndices)]
	if len(b.rowIndices) == 0 {
		return &OptionError{
			i18n.Sprintf("every row lacks a value in one of %s", columnList), "missing",
			[]Answer{{MissingMean, i18n.Translate("Fill gaps with the mean")}},
		}
	}
	if omittedCount := rowCount - len(b.rowIndices); omittedCount > 0 {
		b.notices = append(b.notices, i18n.Sprintf("%d of %d rows lack a value and were left out (in %s); --missing mean keeps them",
			omittedCount, rowCount, columnList))
	}
	return nil
}

// fillWithMeans sets table.FillValues to the column means, and replaces each NaN with them.
func (b *tableBuilder) fillWithMeans() {
	means, counts := make([]float64, b.table.GetDimension()), make([]float64, b.table.GetDimension())
	for _, values := range b.table.Rows {
		for k, v := range values {
			if !math.IsNaN(v) {
				means[k], counts[k] = means[k]+v, counts[k]+1
			}
		}
	}
	for k := range means {
		means[k] /= counts[k]
	}
	for _, values := range b.table.Rows {
		for k, v := range values {
			if math.IsNaN(v) {
				values[k] = means[k]
			}
		}
	}
	b.table.FillValues = means
}
