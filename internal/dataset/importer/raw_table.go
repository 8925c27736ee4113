package importer

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// RawTable is the result of structure inference: the data rows of a file, and its columns with their proposed roles.
type RawTable struct {
	Name       string
	Columns    []Column
	HasHeader  bool
	SheetNames []string // of a workbook
	SheetName  string   // the one that was read

	// HasDeclaredHeader reports that the format defines the header, so that Options.Header has no effect.
	HasDeclaredHeader bool
	// HasSummaryRows reports that rows look like summaries, so that Options.SummaryRows has an effect.
	HasSummaryRows bool

	rows     []row
	notices  []string
	question *OptionError // about the header or a summary row; BuildTable returns it
}

// row is a data line with its parsed values. A value is NaN if its cell is not a number or its column is not numeric.
type row struct {
	line
	values []float64
}

// Column is a column of a RawTable.
type Column struct {
	Name      string
	IsNumeric bool // at least half of its non-missing cells are numbers

	isUnnamed       bool // the table has a header, whose cell for this column is empty
	declaredRole    declaredRole
	decimalQuestion *OptionError // not nil if the decimal separator is ambiguous

	ignoreReason          dataset.IgnoreReason // why it is no feature by default; empty for a feature
	labelRank             labelRank
	isAmbiguousIdentifier bool
}

// GetRowCount returns the number of data rows.
func (t *RawTable) GetRowCount() int { return len(t.rows) }

// GetCell returns the text at the 0-based rowIndex and columnIndex.
func (t *RawTable) GetCell(rowIndex, columnIndex int) string {
	r := &t.rows[rowIndex]
	if r.getType(columnIndex) == cellNumber {
		// A workbook can store 72.4 as 72.400000000000006.
		v, _ := parsePlainNumber(r.cells[columnIndex])
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64)
		return formatNumber(v)
	}
	return r.getCell(columnIndex)
}

func (t *RawTable) addNotice(notice string) { t.notices = append(t.notices, notice) }

const (
	errEmpty     = i18n.Error("it is empty")
	errNoNumbers = i18n.Error("it has no column of numbers")
)

// inferStructure finds the header and the data rows of g, parses the numbers, and proposes a role for each column.
func (g *grid) inferStructure(name string, options Options) (*RawTable, error) {
	if len(g.lines) == 0 {
		return nil, errEmpty
	}
	t := &RawTable{Name: name, notices: g.notices, HasDeclaredHeader: g.declaredColumns != nil}
	dataLines, columns := g.lines, g.declaredColumns
	if !t.HasDeclaredHeader {
		header, firstDataIndex, err := t.inferHeader(g, options)
		if err != nil {
			return nil, err
		}
		dataLines = t.removeNonDataLines(g.lines[firstDataIndex:], header)
		columns = alignHeader(header, dataLines)
	}
	if len(dataLines) == 0 {
		return nil, i18n.Error("it has a header but no rows")
	}
	if err := t.createColumns(columns, dataLines); err != nil {
		return nil, err
	}
	if err := t.parseValues(dataLines, g.separator, options); err != nil {
		return nil, err
	}
	if options.isWeightTable {
		return t, nil
	}
	if !t.HasDeclaredHeader {
		t.removeSummaryRows(options.SummaryRows)
	}
	t.inferColumnRoles()
	return t, nil
}

// detectNumericColumns reports for each column whether at least half of its non-missing cells in a sample of lines are numbers.
func detectNumericColumns(lines []line) []bool {
	var numberCounts, wordCounts []int
	for _, l := range dataset.SubsampleRows(lines, 400) {
		for k, cell := range l.cells {
			if k == len(numberCounts) {
				numberCounts, wordCounts = append(numberCounts, 0), append(wordCounts, 0)
			}
			if l.isNumber(k) {
				numberCounts[k]++
			} else if !isMissing(cell) {
				wordCounts[k]++
			}
		}
	}
	isNumeric := make([]bool, len(numberCounts))
	for k := range isNumeric {
		isNumeric[k] = numberCounts[k] > 0 && numberCounts[k] >= wordCounts[k]
	}
	return isNumeric
}

// removeNonDataLines removes repetitions of header, comments, and notes below the table.
func (t *RawTable) removeNonDataLines(lines []line, header line) []line {
	for len(lines) > 1 && lines[0].countNonEmptyCells() > 1 {
		last := lines[len(lines)-1]
		lastCell := last.cells[len(last.cells)-1]
		if last.countNonEmptyCells() > 1 || isNumericText(lastCell) || isMissing(lastCell) {
			break
		}
		t.addNotice(i18n.Sprintf("line %d (%.40q) is a note and was left out", last.number, lastCell))
		lines = lines[:len(lines)-1]
	}
	return slices.DeleteFunc(lines, func(l line) bool {
		return slices.Equal(l.cells, header.cells) && !isNumericText(l.cells[len(l.cells)-1]) || strings.HasPrefix(l.cells[0], "# ")
	})
}

// createColumns creates a uniquely named Column for each column of dataLines. headerColumns is nil without a header.
func (t *RawTable) createColumns(headerColumns []declaredColumn, dataLines []line) error {
	t.HasHeader = slices.ContainsFunc(headerColumns, func(column declaredColumn) bool { return column.name != "" })
	width := len(headerColumns)
	if !t.HasDeclaredHeader {
		width = max(width, computeModalWidth(dataLines))
	}
	if i := slices.IndexFunc(dataLines, func(l line) bool { return len(l.cells) > width }); i >= 0 {
		return i18n.Errorf(
			"line %d has %d values where the table has %d columns: remove the extra ones, or put quotes around a value that "+
				"holds the separator", dataLines[i].number, len(dataLines[i].cells), width)
	}
	if (len(dataLines)-maxPreambleSize)*width > dataset.MaxCellCount {
		return errTooManyCells
	}
	isNumeric, isNameUsed := detectNumericColumns(dataLines), map[string]bool{}
	for k := range width {
		column := Column{IsNumeric: k < len(isNumeric) && isNumeric[k]}
		if k < len(headerColumns) {
			column.Name, column.declaredRole = strings.Join(strings.Fields(headerColumns[k].name), " "), headerColumns[k].role
		}
		if column.Name == "" {
			column.Name, column.isUnnamed = "column "+strconv.Itoa(k+1), t.HasHeader
		}
		for baseName, n := column.Name, 2; isNameUsed[column.Name]; n++ {
			column.Name = fmt.Sprintf("%s (%d)", baseName, n)
		}
		isNameUsed[column.Name] = true
		t.Columns = append(t.Columns, column)
	}
	return nil
}

// sampleValues returns the values of column k in a sample of at most maxCount rows, without NaNs.
func sampleValues(rows []row, k, maxCount int) []float64 {
	count := min(len(rows), maxCount)
	values := make([]float64, 0, count)
	for i := range count {
		if v := rows[dataset.ComputeStratifiedIndex(i, count, len(rows))].values[k]; !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	return values
}

func countDistinct(values []float64) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}
