package experiment

import (
	"fmt"
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// tableSourceDocument holds the optional keys of a [[table]] that relate it to the file it was imported from.
type tableSourceDocument struct {
	LineRanges   [][2]int  `toml:"lines"` // inclusive
	FillValues   []float64 `toml:"fill"`
	OneHotGroups []struct {
		Name              string   `toml:"name"`
		FirstFeatureIndex int      `toml:"first"`
		Categories        []string `toml:"categories"`
	} `toml:"one-hot"`
}

// applyTo validates d, the table at path, against table and sets the corresponding fields of table.
func (d *tableSourceDocument) applyTo(table *dataset.Table, path string) error {
	isInvalidValue := func(v float64) bool { return !(math.Abs(v) <= dataset.MaxAbsValue) }
	if d.FillValues != nil && (len(d.FillValues) != table.GetDimension() || slices.ContainsFunc(d.FillValues, isInvalidValue)) {
		return wrapWithPath(i18n.Errorf("fill needs a finite number for each of the %d columns", table.GetDimension()), "%s.fill", path)
	}
	table.FillValues, table.SourceLines = d.FillValues, expandLineRanges(d.LineRanges, len(table.Rows))
	nextIndex := 0
	for _, group := range d.OneHotGroups {
		count := len(group.Categories)
		if count == 0 || group.FirstFeatureIndex < nextIndex || group.FirstFeatureIndex > table.GetDimension()-count {
			return wrapWithPath(i18n.Errorf("the categories of %q do not match the columns", group.Name), "%s.one-hot", path)
		}
		nextIndex = group.FirstFeatureIndex + count
		table.OneHotGroups = append(table.OneHotGroups, dataset.OneHotGroup(group))
	}
	return nil
}

// expandLineRanges returns the line numbers in lineRanges, or nil unless there are rowCount of them, as after an edit of the rows.
func expandLineRanges(lineRanges [][2]int, rowCount int) (lineNumbers []int) {
	for _, bounds := range lineRanges {
		if bounds[0] < 0 || bounds[1] < bounds[0] || bounds[1]-bounds[0] >= rowCount-len(lineNumbers) {
			return nil
		}
		for offset := range bounds[1] - bounds[0] + 1 {
			lineNumbers = append(lineNumbers, bounds[0]+offset)
		}
	}
	if len(lineNumbers) != rowCount {
		return nil
	}
	return lineNumbers
}

// writeTableSource writes the keys of tableSourceDocument. It must follow the other keys of the [[table]].
func (w tomlWriter) writeTableSource(t *dataset.Table) {
	var lineRanges [][2]int
	for i, number := range t.SourceLines {
		if i > 0 && number == t.SourceLines[i-1]+1 {
			lineRanges[len(lineRanges)-1][1] = number
		} else {
			lineRanges = append(lineRanges, [2]int{number, number})
		}
	}
	if lineRanges != nil {
		w.writeLine("lines = %s", formatArray(lineRanges, func(bounds [2]int) string {
			return fmt.Sprintf("[%d, %d]", bounds[0], bounds[1])
		}))
	}
	if t.FillValues != nil {
		w.writeLine("fill = %s", formatArray(t.FillValues, func(v float64) string { return formatValue(settings.NewNumberValue(v)) }))
	}
	for _, group := range t.OneHotGroups {
		w.writeLine("\n[[table.one-hot]]\nname = %s\nfirst = %d\ncategories = %s", quoteString(group.Name), group.FirstFeatureIndex,
			formatArray(group.Categories, quoteString))
	}
}
