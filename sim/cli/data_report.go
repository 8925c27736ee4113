package cli

import "selforg/internal/dataset"

// dataReport is the "data" object of the --json output.
type dataReport struct {
	Name           string          `json:"name"`
	RowCount       int             `json:"rows"`
	Columns        []string        `json:"columns"`
	LabelName      *string         `json:"label"`
	IgnoredColumns []ignoredColumn `json:"ignored_columns"`
	SourceLines    []int           `json:"source_lines,omitempty"`
}

type ignoredColumn struct {
	Name   string               `json:"name"`
	Reason dataset.IgnoreReason `json:"reason"`
}

func newDataReport(table *dataset.Table) dataReport {
	report := dataReport{
		Name: table.Name, RowCount: len(table.Rows), Columns: table.Columns, IgnoredColumns: []ignoredColumn{},
		SourceLines: table.SourceLines,
	}
	if table.LabelColumnNumber > 0 {
		report.LabelName = &table.TextColumns[table.LabelColumnNumber-1].Name
	}
	for _, column := range table.ListIgnoredColumns() {
		report.IgnoredColumns = append(report.IgnoredColumns, ignoredColumn{column.Name, column.IgnoreReason})
	}
	return report
}
