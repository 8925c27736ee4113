package importer

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// addTextColumns adds the label column and the ignored columns to the table, except empty ones without a name.
func (b *tableBuilder) addTextColumns() error {
	sourceIndex := 0
	for k, column := range b.source.Columns {
		reason := b.selection.IgnoreReasons[k]
		if reason == "" && k != b.selection.Label {
			sourceIndex += max(1, len(b.categoryIndices[slices.Index(b.selection.Features, k)]))
			continue
		} else if reason == dataset.ReasonEmpty && (column.isUnnamed || !b.source.HasHeader) {
			continue
		}
		cells := make([]string, len(b.rowIndices))
		b.table.TextColumns = append(b.table.TextColumns, dataset.TextColumn{
			Name: column.Name, SourceIndex: sourceIndex, Cells: cells, IgnoreReason: reason,
		})
		sourceIndex++
		if k == b.selection.Label {
			b.table.LabelColumnNumber = len(b.table.TextColumns)
			if err := b.fillLabels(cells); err != nil {
				return err
			}
			continue
		}
		for i, rowIndex := range b.rowIndices {
			cells[i] = strings.Clone(b.source.GetCell(rowIndex, k))
		}
	}
	return nil
}

// fillLabels sets labels to the cells of the label column, with "" for a missing label and a decimal point in every number.
func (b *tableBuilder) fillLabels(labels []string) error {
	k := b.selection.Label
	categories, copies, missingCount := b.source.readCategories(k), map[string]string{}, 0
	for i, rowIndex := range b.rowIndices {
		r, label := &b.source.rows[rowIndex], categories[rowIndex]
		if r.getType(k) == cellUncalculated {
			return newUncalculatedError(r.number, b.source.Columns[k].Name)
		}
		if v := r.values[k]; !math.IsNaN(v) {
			if plainValue, ok := parsePlainNumber(label); !ok || plainValue != v && r.getType(k) == cellText {
				label = formatNumber(v)
			}
		}
		if label == "" {
			missingCount++
			continue
		}
		// A copy releases the memory of the line; equal labels share one.
		labels[i] = copies[label]
		if labels[i] == "" {
			labels[i] = strings.Clone(label)
			if len(copies) < maxComparedLabelCount {
				copies[labels[i]] = labels[i]
			}
		}
	}
	if missingCount > 0 {
		b.notices = append(b.notices,
			i18n.Sprintf("%d of %d rows have no label; scenes that learn labels neither train on them nor score them",
				missingCount, len(labels)))
	}
	b.addSimilarLabelNotice(copies)
	return nil
}

const maxComparedLabelCount = 1000

// addSimilarLabelNotice reports two labels that differ only in case or a final period. They stay distinct, since a and A can differ.
func (b *tableBuilder) addSimilarLabelNotice(labels map[string]string) {
	var classNames []string
	for label := range labels {
		classNames = append(classNames, norm.NFKC.String(label))
	}
	slices.Sort(classNames)
	nameByKey := map[string]string{}
	for _, name := range slices.Compact(classNames) {
		key := strings.ToLower(strings.TrimRight(name, ".。"))
		if other, found := nameByKey[key]; found {
			b.notices = append(b.notices, i18n.Sprintf("the labels %q and %q count as different classes", other, name))
			return
		}
		nameByKey[key] = name
	}
}

// readCategories returns the cells of column k, with "" for each that denotes a missing value. "None" and "Na" are categories; so
// are "-" beside "+", and "NA" among other codes of two capitals.
func (t *RawTable) readCategories(k int) []string {
	cells, hasPlus, hasOnlyTwoCapitals := make([]string, len(t.rows)), false, true
	for i := range t.rows {
		cell := t.GetCell(i, k)
		cells[i], hasPlus = cell, hasPlus || cell == "+"
		hasOnlyTwoCapitals = hasOnlyTwoCapitals &&
			(cell == "" || len(cell) == 2 && cell[0] >= 'A' && cell[1] >= 'A' && cell == strings.ToUpper(cell))
	}
	for i, cell := range cells {
		isCategory := cell == "Na" || cell == "NA" && hasOnlyTwoCapitals || cell == "-" && hasPlus || strings.EqualFold(cell, "none")
		if isMissing(cell) && (t.Columns[k].IsNumeric || !isCategory) {
			cells[i] = ""
		}
	}
	return cells
}
