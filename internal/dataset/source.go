package dataset

import "cmp"

// IgnoreReason is why a column of the source file is neither a feature nor the label. Its values appear in JSON and saved files.
type IgnoreReason string

// The reasons to ignore a column.
const (
	ReasonNotChosen   IgnoreReason = "not chosen"
	ReasonIdentifier  IgnoreReason = "identifier"
	ReasonRowNames    IgnoreReason = "row names"
	ReasonClassCode   IgnoreReason = "class code"
	ReasonText        IgnoreReason = "text"
	ReasonDates       IgnoreReason = "dates"
	ReasonMixed       IgnoreReason = "text and numbers"
	ReasonEmpty       IgnoreReason = "empty"
	ReasonMostlyEmpty IgnoreReason = "mostly empty"
	ReasonUnnamed     IgnoreReason = "no name"
	ReasonDeclared    IgnoreReason = "excluded by the file"
)

// OneHotGroup is a text column that is encoded as consecutive features, one per category.
type OneHotGroup struct {
	Name              string
	FirstFeatureIndex int
	Categories        []string
}

// ListIgnoredColumns returns the text columns other than the label column, each with a non-empty IgnoreReason.
func (t *Table) ListIgnoredColumns() (columns []TextColumn) {
	for k, column := range t.TextColumns {
		if k+1 != t.LabelColumnNumber {
			column.IgnoreReason = cmp.Or(column.IgnoreReason, ReasonNotChosen)
			columns = append(columns, column)
		}
	}
	return columns
}
