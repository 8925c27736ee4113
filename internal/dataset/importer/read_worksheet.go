package importer

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// worksheetReader converts the XML tokens of a worksheet to a grid.
type worksheetReader struct {
	grid
	workbook *workbook
	options  Options

	row                line
	isRowHidden        bool
	rowHasNumberInput  bool // the row has a number that is not the result of a formula
	cell               worksheetCell
	textTarget         *string         // receives character data, or nil
	isAggregateByGroup map[string]bool // by the index of a shared formula

	hiddenRowCount     int
	hiddenColumnRanges [][2]int // first and last column number
	mergedRanges       []string
	zeroResults        [][2]int // line index and column index of each formula whose result is 0
	hasNonzeroResult   bool
}

type worksheetCell struct {
	columnIndex, styleIndex          int
	valueType, value                 string
	formula, formulaGroup            string
	hasFormula, hasValue, isPhonetic bool
}

func (w *workbook) readWorksheet(partPath string, options Options) (*grid, error) {
	file, err := openPart(w.archive, partPath)
	if err != nil {
		return nil, wrapWorkbookError(err)
	}
	defer func() { _ = file.Close() }() // read-only
	r, decoder := &worksheetReader{workbook: w, options: options, isAggregateByGroup: map[string]bool{}}, xml.NewDecoder(file)
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, wrapWorkbookError(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			r.startElement(token)
		case xml.CharData:
			if r.textTarget != nil {
				*r.textTarget += string(token)
			}
		case xml.EndElement:
			if err := r.endElement(token.Name.Local); err != nil {
				return nil, err
			}
		}
	}
	if w.needsCalculation && !r.hasNonzeroResult {
		for _, position := range r.zeroResults {
			r.lines[position[0]].types[position[1]] = cellUncalculated
		}
	}
	r.reportHiddenCells()
	return &r.grid, r.fillMergedRanges()
}

func getAttribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func getIntegerAttribute(element xml.StartElement, name string) (value int) {
	if text := getAttribute(element, name); text != "" {
		value, _ = strconv.Atoi(text)
	}
	return value
}

func isHidden(element xml.StartElement) bool {
	value := getAttribute(element, "hidden")
	return value == "1" || value == "true"
}

func (r *worksheetReader) startElement(element xml.StartElement) {
	switch element.Name.Local {
	case "row":
		capacity := len(r.row.cells)
		r.row = line{
			number: cmp.Or(getIntegerAttribute(element, "r"), r.row.number+1),
			cells:  make([]string, 0, capacity), types: make([]cellType, 0, capacity),
		}
		r.isRowHidden, r.rowHasNumberInput, r.cell.columnIndex = isHidden(element), false, -1
	case "c":
		columnIndex := r.cell.columnIndex + 1
		if referencedIndex, _ := parseCellReference(getAttribute(element, "r")); referencedIndex >= 0 {
			columnIndex = referencedIndex
		}
		r.cell = worksheetCell{
			columnIndex: columnIndex, styleIndex: getIntegerAttribute(element, "s"), valueType: getAttribute(element, "t"),
		}
	case "v", "t":
		if !r.cell.isPhonetic {
			r.textTarget, r.cell.hasValue = &r.cell.value, true
		}
	case "rPh":
		r.cell.isPhonetic = true
	case "f":
		r.textTarget, r.cell.hasFormula, r.cell.formulaGroup = &r.cell.formula, true, getAttribute(element, "si")
	case "col":
		if isHidden(element) {
			r.hiddenColumnRanges = append(r.hiddenColumnRanges, [2]int{
				getIntegerAttribute(element, "min"), getIntegerAttribute(element, "max"),
			})
		}
	case "mergeCell":
		r.mergedRanges = append(r.mergedRanges, getAttribute(element, "ref"))
	}
}

func (r *worksheetReader) endElement(name string) error {
	r.textTarget = nil
	switch name {
	case "c":
		return r.addCell()
	case "row":
		if r.isRowHidden && len(r.row.cells) > 0 {
			r.hiddenRowCount++
		}
		r.row.isAggregate = r.row.isAggregate && !r.rowHasNumberInput
		err := r.addLine(r.row)
		if err == nil && r.row.number%256 == 0 {
			err = r.options.reportProgress(r.estimateProgress())
		}
		return err
	}
	return nil
}

func (r *worksheetReader) addCell() error {
	cell := r.cell
	text, textType := cell.value, cellText
	switch {
	case cell.hasFormula && (!cell.hasValue || text == "" && cell.valueType != "str"):
		text, textType = "="+cell.formula, cellUncalculated
	case cell.valueType == "s" && text != "":
		index, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || index < 0 || index >= len(r.workbook.sharedStrings) {
			return wrapWorkbookError(i18n.Errorf("line %d refers to a missing shared string", r.row.number))
		}
		text = r.workbook.sharedStrings[index]
	case cell.valueType == "d":
		textType = cellDate
	case cell.valueType == "" || cell.valueType == "n":
		text, textType = r.workbook.convertNumber(text, cell.styleIndex)
	default:
		text = unescapeCellText(text)
	}
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if cell.columnIndex >= dataset.MaxColumnCount {
		return newColumnLimitError(r.row.number, cell.columnIndex+1)
	}
	r.row.setCell(cell.columnIndex, text, textType)
	r.rowHasNumberInput = r.rowHasNumberInput || !cell.hasFormula && textType == cellNumber
	if cell.hasFormula {
		r.recordFormula(cell)
	}
	return nil
}

func (r *worksheetReader) recordFormula(cell worksheetCell) {
	// Only the first cell of a shared formula stores its text.
	if cell.formula != "" {
		r.isAggregateByGroup[cell.formulaGroup] = isColumnAggregate(cell.formula, cell.columnIndex)
	}
	r.row.isAggregate = r.row.isAggregate || r.isAggregateByGroup[cell.formulaGroup]
	if cell.value == "0" && cell.valueType != "s" {
		r.zeroResults = append(r.zeroResults, [2]int{len(r.lines), cell.columnIndex})
	} else {
		r.hasNonzeroResult = true
	}
}

func (l *line) setCell(k int, text string, textType cellType) {
	for len(l.cells) <= k {
		l.cells = append(l.cells, "")
	}
	for len(l.types) <= k {
		l.types = append(l.types, cellText)
	}
	l.cells[k], l.types[k] = text, textType
}

func (r *worksheetReader) reportHiddenCells() {
	hiddenColumnCount := 0
	for k := range computeModalWidth(r.lines) {
		if slices.ContainsFunc(r.hiddenColumnRanges, func(bounds [2]int) bool { return bounds[0] <= k+1 && k+1 <= bounds[1] }) {
			hiddenColumnCount++
		}
	}
	if r.hiddenRowCount+hiddenColumnCount > 0 {
		r.notices = append(r.notices, i18n.Sprintf("the sheet has %s and %s, which are read like the others",
			i18n.FormatPlural(r.hiddenRowCount, "hidden row", "hidden rows"),
			i18n.FormatPlural(hiddenColumnCount, "hidden column", "hidden columns")))
	}
}

// fillMergedRanges copies the value of each merged range down its first column. A heading is also copied across its range; a title
// or a note, which is alone in its row, is not.
func (r *worksheetReader) fillMergedRanges() error {
	for _, mergedRange := range r.mergedRanges {
		firstReference, lastReference, _ := strings.Cut(mergedRange, ":")
		firstColumn, firstRow := parseCellReference(firstReference)
		lastColumn, lastRow := parseCellReference(lastReference)
		i, found := slices.BinarySearchFunc(r.lines, firstRow, func(l line, number int) int { return l.number - number })
		if !found || firstColumn < 0 || r.lines[i].getCell(firstColumn) == "" {
			continue
		}
		source := r.lines[i]
		if source.countNonEmptyCells() == 1 || !matchesAll(source.types, func(t cellType) bool { return t == cellText }) {
			lastColumn = firstColumn
		}
		for ; i < len(r.lines) && r.lines[i].number <= lastRow; i++ {
			for k := firstColumn; k <= min(lastColumn, dataset.MaxColumnCount-1); k++ {
				r.lines[i].setCell(k, source.cells[firstColumn], source.getType(firstColumn))
				r.cellCount++
			}
			if r.cellCount > 2*dataset.MaxCellCount {
				return errTooManyCells
			}
		}
	}
	return nil
}
