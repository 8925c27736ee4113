package importer

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/nfp"
)

const secondsPerDay = 24 * 60 * 60

// classifyBuiltinFormat returns the type of a number with the built-in format formatID (ECMA-376, part 1, 18.8.30).
func classifyBuiltinFormat(formatID int) cellType {
	switch {
	case formatID == 20, formatID == 21, 45 <= formatID && formatID <= 47:
		return cellDuration
	case 14 <= formatID && formatID <= 22, 27 <= formatID && formatID <= 36, 50 <= formatID && formatID <= 58,
		71 <= formatID && formatID <= 81:
		return cellDate
	}
	return cellNumber
}

// classifyFormatCode returns the type of a number with a custom format. A time without a date or AM/PM is a duration.
func classifyFormatCode(code string) cellType {
	parser, letters := nfp.NumberFormatParser(), ""
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			switch token.TType {
			case nfp.TokenTypeElapsedDateTimes:
				return cellDuration
			case nfp.TokenTypeDateTimes:
				letters += strings.ToLower(token.TValue)
			}
		}
	}
	switch {
	case letters == "":
		return cellNumber
	case strings.Trim(letters, "hms") == "" && strings.ContainsAny(letters, "hs"):
		return cellDuration
	}
	return cellDate
}

// convertNumber returns the text and the type of the stored number rawValue with the style styleIndex.
func (w *workbook) convertNumber(rawValue string, styleIndex int) (string, cellType) {
	v, ok := parsePlainNumber(rawValue)
	if !ok {
		return rawValue, cellText
	}
	styleType := cellNumber
	if styleIndex >= 0 && styleIndex < len(w.styleTypes) {
		styleType = w.styleTypes[styleIndex]
	}
	const maxSerialDay, nonexistentLeapDay = 2958465, 60 // 9999-12-31 and 1900-02-29
	switch {
	case styleType == cellDuration:
		return formatNumber(math.Round(v*secondsPerDay*1e6) / 1e6), cellDuration
	case styleType != cellDate || v < 0 || v > maxSerialDay:
		return rawValue, cellNumber
	}
	epoch, layout := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), time.DateTime
	switch {
	case v < 1:
		layout = time.TimeOnly
	case w.uses1904Dates:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case v < nonexistentLeapDay:
		v++
	}
	date := time.Unix(epoch.Unix()+int64(math.Round(v*secondsPerDay)), 0).UTC()
	return strings.TrimSuffix(date.Format(layout), " 00:00:00"), cellDate
}

var cellEscapePattern = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescapeCellText decodes escapes such as _x000D_.
func unescapeCellText(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return cellEscapePattern.ReplaceAllStringFunc(text, func(escape string) string {
		codePoint, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(codePoint))
	})
}

// parseCellReference returns the 0-based column index and the row number of a reference such as "B7".
func parseCellReference(reference string) (columnIndex, rowNumber int) {
	const maxLetterCount = 4
	i := 0
	for ; i < min(len(reference), maxLetterCount) && 'A' <= reference[i] && reference[i] <= 'Z'; i++ {
		columnIndex = 26*columnIndex + int(reference[i]-'A') + 1
	}
	rowNumber, _ = strconv.Atoi(reference[i:])
	return columnIndex - 1, rowNumber
}

var aggregateFormulaPattern = regexp.MustCompile(`\b(?:SUM|SUBTOTAL|AVERAGEA?|MEDIAN|MIN|MAX|COUNTA?|STDEV[.AP]*S?|VAR[.AP]*S?)` +
	`\((?:\d+,)?(?:([A-Z]+\d*):([A-Z]+\d*)|\w*\[[^\[\]@]+\])\)`)

// isColumnAggregate reports whether formula aggregates a range of the column columnIndex, or a column of a structured table.
func isColumnAggregate(formula string, columnIndex int) bool {
	match := aggregateFormulaPattern.FindStringSubmatch(strings.ReplaceAll(formula, "$", ""))
	if match == nil {
		return false
	}
	firstIndex, _ := parseCellReference(match[1])
	lastIndex, _ := parseCellReference(match[2])
	return match[1] == "" && strings.HasPrefix(formula, match[0]) || firstIndex == columnIndex && lastIndex == columnIndex
}
