package importer

import (
	"cmp"
	"slices"
	"strings"

	"selforg/internal/i18n"
)

// inferHeader returns the line of column names, which is empty if g has none, and the index of the first data line.
func (t *RawTable) inferHeader(g *grid, options Options) (header line, firstDataIndex int, err error) {
	isNumeric := detectNumericColumns(g.lines[min(len(g.lines)/2, 20):])
	if !slices.Contains(isNumeric, true) {
		isNumeric = detectNumericColumns(g.lines[len(g.lines)-1:])
	}
	if !slices.Contains(isNumeric, true) {
		return line{}, 0, errNoNumbers
	}
	width := computeModalWidth(g.lines)
	header, firstDataIndex = t.scanPreamble(g, isNumeric, options)
	if g.separator == ',' && len(header.cells) == 1 && width == 2 && options.DecimalSeparator == "" && g.hasDecimalCommas() {
		return line{}, 0,
			newDecimalQuestion(i18n.Translate("the rows could be one column with decimal commas, or two columns without names"))
	}
	header = mergeHeaderLines(header, g.lines[:firstDataIndex], isNumeric)
	switch {
	case len(header.cells) == 1 && width > 1 && options.Header != HeaderPresent && (width > 2 || g.separator == ','):
		header = line{} // a title
	case len(header.cells) > 1 && (2*len(header.cells) <= width || g.hasSpacesInColumnNames(header, firstDataIndex)):
		t.addNotice(i18n.Sprintf("line %d has %d names for %d columns and was left out", header.number, len(header.cells), width))
		header = line{}
	case options.Header == "" && slices.ContainsFunc(header.cells, isNumericText):
		t.addNotice(i18n.Sprintf("line %d was taken for the names of the columns; --header no reads it as a row", header.number))
	}
	for _, l := range g.lines[:firstDataIndex] {
		if l.number > header.number && header.cells != nil {
			t.addNotice(i18n.Sprintf("line %d, below the header, holds no numbers and was left out", l.number))
		}
	}
	return header, firstDataIndex, nil
}

// scanPreamble returns the index of the first data line, and the most complete line above it.
func (t *RawTable) scanPreamble(g *grid, isNumeric []bool, options Options) (header line, firstDataIndex int) {
	width := computeModalWidth(g.lines)
	for ; firstDataIndex < len(g.lines); firstDataIndex++ {
		l := g.lines[firstDataIndex]
		numberCount, wordCount := countCellsInNumericColumns(l, isNumeric)
		hasNames := header.countNonEmptyCells() >= max(width-1, min(width, 2))
		isFullWidth := 2*len(l.cells) > width && !strings.HasPrefix(l.cells[0], "#")
		isData := isFullWidth &&
			(numberCount > wordCount || hasNames && (numberCount > 0 || wordCount == 0) ||
				options.Header == HeaderAbsent && len(l.cells) == width)
		if isData && (hasNames || options.Header == HeaderAbsent) {
			break
		}
		if isData && options.Header != HeaderPresent && !precedesNames(g.lines[firstDataIndex:], isNumeric) {
			headerConfidence := assessNumericHeader(l, g.lines[firstDataIndex+1:], options.isWeightTable)
			if headerConfidence == ambiguous {
				t.question = newHeaderQuestion(
					i18n.Sprintf("line %d is unlike the rows below it, and may hold the names of the columns", l.number))
			}
			if headerConfidence != likely {
				break
			}
		}
		if g.separator == ' ' && l.cells[0] == "#" && len(l.cells) > 1 {
			l.cells = l.cells[1:] // as NumPy writes it
		}
		if !hasNames || l.countNonEmptyCells() > header.countNonEmptyCells() || len(header.cells) > max(width, len(isNumeric)) {
			header = l
		}
	}
	if options.Header == HeaderAbsent {
		return line{}, firstDataIndex
	}
	return header, firstDataIndex
}

// precedesNames reports whether the second of lines has only words in the numeric columns, and the first repeats a cell, as the upper
// row of a two-row header does.
func precedesNames(lines []line, isNumeric []bool) bool {
	if len(lines) < 3 || len(slices.Compact(slices.Clone(lines[0].cells))) == len(lines[0].cells) {
		return false
	}
	numberCount, wordCount := countCellsInNumericColumns(lines[1], isNumeric)
	return numberCount == 0 && wordCount > 1
}

func countCellsInNumericColumns(l line, isNumeric []bool) (numberCount, wordCount int) {
	for k, cell := range l.cells[:min(len(l.cells), len(isNumeric))] {
		if isNumeric[k] && l.isNumber(k) {
			numberCount++
		} else if isNumeric[k] && !isMissing(cell) {
			wordCount++
		}
	}
	return numberCount, wordCount
}

// hasSpacesInColumnNames reports whether spaces split header into more names than any data line has cells.
func (g *grid) hasSpacesInColumnNames(header line, firstDataIndex int) bool {
	return g.separator == ' ' && computeModalWidth(g.lines) > 1 &&
		!slices.ContainsFunc(g.lines[firstDataIndex:], func(l line) bool { return len(l.cells) >= len(header.cells) })
}

// mergeHeaderLines returns the names of a two-row header if header is one of its rows, and otherwise header. In the upper row, a
// heading spans several numeric columns: it is repeated, or followed by empty cells. The lower row names these columns.
func mergeHeaderLines(header line, preamble []line, isNumeric []bool) line {
	if len(preamble) < 2 {
		return header
	}
	upper, lower := preamble[len(preamble)-2], preamble[len(preamble)-1]
	isTitle := len(upper.cells) == 1
	if header.number < upper.number || lower.number != upper.number+1 || isTitle {
		return header
	}
	width := max(len(upper.cells), len(lower.cells))
	names, headings := make([]string, width), make([]string, width)
	for k := range width {
		names[k] = cmp.Or(upper.getCell(k), lower.getCell(k))
		if k == 0 || k >= len(isNumeric) || !isNumeric[k] || lower.getCell(k) == "" || lower.getCell(k-1) == "" {
			continue
		}
		if heading := cmp.Or(headings[k-1], upper.getCell(k-1)); heading != "" && cmp.Or(upper.getCell(k), heading) == heading {
			headings[k-1], headings[k], names[k-1], names[k] = heading, heading, lower.cells[k-1], lower.cells[k]
		}
	}
	if matchesAll(headings, func(heading string) bool { return heading == "" }) {
		return header
	}
	if lower.countNonEmptyCells() == width {
		names = lower.cells
	}
	merged := line{number: lower.number, cells: slices.Clone(names)}
	for k, heading := range headings {
		if heading != "" && countMatches(names, func(name string) bool { return name == names[k] }) > 1 {
			merged.cells[k] = heading + " " + names[k]
		}
	}
	return merged
}

// alignHeader returns a column for each name of header. R writes no name above its row names; an empty one is inserted there.
func alignHeader(header line, dataLines []line) (columns []declaredColumn) {
	if header.cells != nil && len(header.cells) == computeModalWidth(dataLines)-1 && hasRowNameColumn(dataLines) {
		columns = append(columns, declaredColumn{})
	}
	for _, name := range header.cells {
		columns = append(columns, declaredColumn{name: name})
	}
	return columns
}

// hasRowNameColumn reports whether the first column holds distinct words or natural numbers.
func hasRowNameColumn(dataLines []line) bool {
	isSeen := map[string]bool{}
	for _, l := range dataLines[:min(len(dataLines), 1000)] {
		cell := l.getCell(0)
		if isSeen[cell] || isNumericText(cell) && strings.ContainsAny(cell, ".,-") {
			return false
		}
		isSeen[cell] = true
	}
	return true
}
