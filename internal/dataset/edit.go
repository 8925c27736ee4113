package dataset

import (
	"slices"
	"strconv"
)

// NewEmptyDrawing returns a two-dimensional table without rows, for interactively drawn points.
func NewEmptyDrawing() *Table {
	return &Table{Name: "drawing", Columns: []string{"x", "y"}, IsSynthetic: true}
}

// ListClassNames returns the table's class names, padded with unused numbers to minCount entries.
func (t *Table) ListClassNames(minCount int) []string {
	names, _ := t.ComputeClasses()
	for n := 1; len(names) < minCount; n++ {
		if name := strconv.Itoa(n); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// MaxDrawnClassCount is the highest class number of an interactively added point.
const MaxDrawnClassCount = 10

// AppendRows returns a copy of t with rows appended in the 1-based class classNumber. If t is unlabeled and classNumber exceeds
// 1, the existing rows are labeled as class 1.
func (t *Table) AppendRows(rows [][]float64, classNumber int) *Table {
	classNumber = max(1, min(classNumber, MaxDrawnClassCount))
	result := *t
	result.LabelKind = t.resolveLabelKind()
	result.TextColumns = slices.Clone(t.TextColumns)
	if t.LabelColumnNumber == 0 && classNumber > 1 {
		result.LabelKind = LabelsLiteral
		labels := slices.Repeat([]string{"1"}, len(t.Rows))
		result.TextColumns = append(result.TextColumns, TextColumn{
			Name: "class", SourceIndex: t.GetDimension() + len(t.TextColumns), Cells: labels,
		})
		result.LabelColumnNumber = len(result.TextColumns)
	}
	className := result.ListClassNames(classNumber)[classNumber-1]
	result.Rows = slices.Concat(t.Rows, rows)
	if t.SourceLines != nil {
		result.SourceLines = slices.Concat(t.SourceLines, make([]int, len(rows)))
	}
	for k := range result.TextColumns {
		cells := make([]string, len(rows))
		if k == result.LabelColumnNumber-1 && result.LabelKind != LabelsNumbers {
			cells = slices.Repeat([]string{className}, len(rows))
		}
		result.TextColumns[k].Cells = slices.Concat(result.TextColumns[k].Cells, cells)
	}
	return &result
}

// RemoveRows returns a copy of t without the rows for which shouldRemove returns true.
func (t *Table) RemoveRows(shouldRemove func(row []float64) bool) *Table {
	result := *t
	result.Rows, result.SourceLines, result.TextColumns = nil, nil, slices.Clone(t.TextColumns)
	for k := range result.TextColumns {
		result.TextColumns[k].Cells = []string{}
	}
	for i, row := range t.Rows {
		if !shouldRemove(row) {
			result.Rows = append(result.Rows, row)
			if t.SourceLines != nil {
				result.SourceLines = append(result.SourceLines, t.SourceLines[i])
			}
			for k := range result.TextColumns {
				result.TextColumns[k].Cells = append(result.TextColumns[k].Cells, t.TextColumns[k].Cells[i])
			}
		}
	}
	result.LabelKind = t.resolveLabelKind()
	return &result
}
