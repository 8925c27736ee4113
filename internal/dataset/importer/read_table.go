package importer

import (
	"slices"

	"selforg/internal/dataset"
)

// ConvertToRawTable returns the columns of table as a RawTable, so that their roles can be changed without the source file, and the
// Options with which BuildTable reproduces table.
func ConvertToRawTable(table *dataset.Table) (*RawTable, Options, error) {
	columns := listTableColumns(table)
	g, options := &grid{separator: ','}, Options{Columns: []string{}, LabelColumn: NoLabel}
	for _, column := range columns {
		g.declaredColumns = append(g.declaredColumns, declaredColumn{name: column.name})
	}
	for i := range table.Rows {
		l := line{number: i + 1, cells: make([]string, len(columns)), types: make([]cellType, len(columns))}
		if table.SourceLines != nil {
			l.number = table.SourceLines[i]
		}
		for k, column := range columns {
			l.cells[k], l.types[k] = column.formatCell(i), column.cellType
		}
		g.lines = append(g.lines, l)
	}
	t, err := g.inferStructure(table.Name, options)
	if err != nil {
		return nil, options, err
	}
	for k, column := range columns {
		switch column.role {
		case declaredFeature:
			options.Columns = append(options.Columns, t.FormatColumnReference(k))
		case declaredLabel:
			options.LabelColumn = t.FormatColumnReference(k)
		default:
		}
	}
	if table.FillValues != nil {
		options.MissingValues = MissingMean
	}
	return t, options, nil
}

type tableColumn struct {
	declaredColumn
	cellType   cellType
	formatCell func(rowIndex int) string
}

// listTableColumns returns the features and text columns of table in source order, with each one-hot group decoded to one column.
func listTableColumns(table *dataset.Table) []tableColumn {
	columns := make([]tableColumn, table.GetDimension())
	for k, name := range table.Columns {
		columns[k] = tableColumn{
			declaredColumn{name, declaredFeature}, cellNumber, func(i int) string { return formatNumber(table.Rows[i][k]) },
		}
	}
	for _, group := range table.OneHotGroups {
		first, end := group.FirstFeatureIndex, group.FirstFeatureIndex+len(group.Categories)
		clear(columns[first:end])
		columns[first] = tableColumn{declaredColumn{group.Name, declaredFeature}, cellText, func(i int) string {
			if index := slices.Index(table.Rows[i][first:end], 1); index >= 0 {
				return group.Categories[index]
			}
			return ""
		}}
	}
	for k, text := range table.TextColumns {
		column := tableColumn{declaredColumn{name: text.Name}, cellText, func(i int) string { return text.Cells[i] }}
		if k+1 == table.LabelColumnNumber {
			column.role = declaredLabel
		}
		columns = slices.Insert(columns, min(text.SourceIndex, len(columns)), column)
	}
	return slices.DeleteFunc(columns, func(column tableColumn) bool { return column.formatCell == nil })
}
