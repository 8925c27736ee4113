package importer

import (
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
)

// ImportWeights reads a table of initial weights, one unit per row, and orders its columns like featureNames. Columns are matched by
// name; if no name matches, by position. The run and unit numbers of an exported table are skipped.
func ImportWeights(path string, content []byte, featureNames []string, options Options) (weights [][]float64, notices []string, err error) {
	options.isWeightTable = true
	t, err := parseWeightTable(path, content, featureNames, options)
	if err != nil {
		return nil, nil, err
	}
	columns, notices, err := t.matchWeightColumns(featureNames)
	if err != nil {
		prefixErrorWithFileName(t.Name, &err)
		return nil, nil, err
	}
	options.Columns, options.LabelColumn = []string{}, NoLabel
	for _, k := range columns {
		t.Columns[k].declaredRole = declaredFeature
		options.Columns = append(options.Columns, t.FormatColumnReference(k))
	}
	table, tableNotices, err := t.BuildTable(options)
	if err != nil {
		return nil, nil, err
	}
	return table.Rows, append(notices, tableNotices...), nil
}

// parseWeightTable is ParseRawTable that recognizes a first row of numbers as the header if they are featureNames.
func parseWeightTable(path string, content []byte, featureNames []string, options Options) (*RawTable, error) {
	t, err := ParseRawTable(path, content, options)
	if err != nil || t.HasHeader || !matchesAll(featureNames, func(name string) bool { return slices.Contains(t.rows[0].cells, name) }) {
		return t, err
	}
	options.Header = HeaderPresent
	return ParseRawTable(path, content, options)
}

// matchWeightColumns returns the index of the column for each of featureNames, or all weight columns if no name matches.
func (t *RawTable) matchWeightColumns(featureNames []string) (columns []int, notices []string, err error) {
	keyCount := 0
	for keyCount < len(t.Columns)-len(featureNames) && isExportKeyName(t.Columns[keyCount].Name) {
		keyCount++
	}
	var unmatchedNames []string
	for _, name := range featureNames {
		k := t.findWeightColumn(name, keyCount, func(a, b string) bool { return a == b })
		if k < 0 {
			k = t.findWeightColumn(name, keyCount, strings.EqualFold)
		}
		if k < 0 || slices.Contains(columns, k) {
			unmatchedNames = append(unmatchedNames, strconv.Quote(name))
		} else {
			columns = append(columns, k)
		}
	}
	if t.HasHeader && unmatchedNames == nil {
		return columns, nil, nil
	} else if t.HasHeader && columns != nil {
		return nil, nil, i18n.Errorf("it has no column for the data's %s: name its columns as in the data, or remove its header",
			joinItems(unmatchedNames, 8))
	}
	columns = nil
	for k, column := range t.Columns {
		isKey := k < keyCount || column.isUnnamed || isIdentifierName(column.Name) || isLabelName(column.Name) ||
			k == 0 && column.Name == "unit"
		if column.IsNumeric && (column.declaredRole == declaredFeature || column.declaredRole == declaredNothing && !isKey) {
			columns = append(columns, k)
		}
	}
	if t.HasHeader && len(columns) == len(featureNames) {
		notices = []string{i18n.Translate("no column is named as in the data, so the columns are matched by position")}
	}
	return columns, notices, nil
}

// findWeightColumn returns the index of the column for featureName among those from firstIndex on, or −1.
func (t *RawTable) findWeightColumn(featureName string, firstIndex int, isEqual func(a, b string) bool) int {
	for k := firstIndex; k < len(t.Columns); k++ {
		name := t.Columns[k].Name
		// An export escapes a name that looks like a formula, and can repeat the name of a key column.
		isRenamedKey := isExportKeyName(featureName) && name == featureName+" (2)"
		if isEqual(name, featureName) || name == "'"+featureName || isRenamedKey {
			return k
		}
	}
	return -1
}
