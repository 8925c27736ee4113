package importer

import (
	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

const maxDescribedNameCount = 6

// DescribeLearnedColumns returns one localized line that states the rows, features and label of table.
func DescribeLearnedColumns(table *dataset.Table) string {
	description := i18n.Sprintf("%s, %s (%s)", i18n.FormatPlural(len(table.Rows), "row", "rows"),
		i18n.FormatPlural(table.GetDimension(), "feature", "features"), joinItems(table.Columns, maxDescribedNameCount))
	if table.LabelColumnNumber == 0 {
		return i18n.Sprintf("%s, no label", description)
	}
	return i18n.Sprintf("%s, label %q", description, table.TextColumns[table.LabelColumnNumber-1].Name)
}

// DescribeTable is DescribeLearnedColumns, followed by the ignored columns.
func DescribeTable(table *dataset.Table) string {
	description := DescribeLearnedColumns(table)
	var ignoredItems []string
	for _, column := range table.ListIgnoredColumns() {
		ignoredItems = append(ignoredItems, i18n.Sprintf("%q (%s)", column.Name, FormatIgnoreReason(column.IgnoreReason)))
	}
	if ignoredItems == nil {
		return description
	}
	return i18n.Sprintf("%s; ignored: %s", description, joinItems(ignoredItems, maxDescribedNameCount))
}

// FormatIgnoreReason returns the localized text of reason.
func FormatIgnoreReason(reason dataset.IgnoreReason) string { return i18n.Translate(string(reason)) }
