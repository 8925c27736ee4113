package importer

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

func startsWithDigit(cell string) bool { return cell != "" && '0' <= cell[0] && cell[0] <= '9' }

func isMissing(cell string) bool {
	if startsWithDigit(cell) {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—":
		return true
	}
	return false
}

// parsePlainNumber parses digits with an optional sign, decimal point and exponent.
func parsePlainNumber(cell string) (float64, bool) {
	const maxExactDigitCount = 15 // such a mantissa and its power of ten are exact, so their quotient is correctly rounded
	mantissa, digitCount, pointIndex, isSimple := int64(0), 0, -1, true
	for i := range len(cell) {
		switch c := cell[i]; {
		case '0' <= c && c <= '9':
			mantissa, digitCount = 10*mantissa+int64(c-'0'), digitCount+1
		case c == '.' && pointIndex < 0:
			pointIndex = i
		case c == '-' && i == 0:
		case c == '-' || c == '+' || c|0x20 == 'e':
			isSimple = false
		default:
			return 0, false
		}
	}
	if digitCount == 0 {
		return 0, false
	}
	if !isSimple || digitCount > maxExactDigitCount {
		v, err := strconv.ParseFloat(cell, 64)
		return v, err == nil || math.IsInf(v, 0)
	}
	v := float64(mantissa)
	if pointIndex >= 0 {
		v /= math.Pow10(len(cell) - 1 - pointIndex)
	}
	if cell[0] == '-' {
		v = -v
	}
	return v, true
}

var (
	symbolReplacer = strings.NewReplacer("−", "-", "–", "-", "$", "", "€", "", "£", "", "¥", "",
		"\u00A0", " ", "\u202F", " ", "\u2009", " ", "’", " ", "'", " ", "\u200B", "")
	groupedNumberPatterns = map[string]*regexp.Regexp{
		DecimalPoint: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$`),
		DecimalComma: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([. ]\d{3})+(,\d*)?$`),
	}
	groupSeparators = map[string]string{DecimalPoint: ", ", DecimalComma: ". "}
)

// parseNumber reads a number as people and spreadsheets write it with that
// decimal mark: grouped thousands, a currency sign, a percentage, (1.5) for −1.5.
func parseNumber(cell, decimal string) (float64, bool) {
	if decimal == DecimalPoint || !strings.Contains(cell, ".") {
		normalizedCell := cell
		if decimal == DecimalComma {
			normalizedCell = strings.Replace(cell, ",", ".", 1)
		}
		if v, ok := parsePlainNumber(normalizedCell); ok {
			return v, true
		}
	}
	isForeign := func(r rune) bool {
		return 'a' <= r|0x20 && r|0x20 <= 'z' && r|0x20 != 'e' || r == ';' || r == '\t' || r == '|'
	}
	if cell == "" || strings.ContainsFunc(cell, isForeign) {
		return 0, false
	}
	cell, divisor := strings.TrimSpace(symbolReplacer.Replace(width.Narrow.String(cell))), 1.0
	if strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")") {
		cell, divisor = cell[1:len(cell)-1], -1
	}
	if number, found := strings.CutSuffix(cell, "%"); found {
		cell, divisor = strings.TrimSpace(number), divisor*100
	}
	if groupedNumberPatterns[decimal].MatchString(cell) {
		cell = strings.Join(strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(groupSeparators[decimal], r) }), "")
	}
	if decimal == DecimalComma {
		if strings.Contains(cell, ".") {
			return 0, false
		}
		cell = strings.Replace(cell, ",", ".", 1)
	}
	v, ok := parsePlainNumber(cell)
	return v / divisor, ok
}

func isNumericText(cell string) bool {
	_, ok := parseAnyNumber(cell)
	return ok
}

// detectDecimalSeparator returns the one decimal mark under which cell is a number, or "" if both or neither fit.
func detectDecimalSeparator(cell string) string {
	_, point := parseNumber(cell, DecimalPoint)
	_, comma := parseNumber(cell, DecimalComma)
	switch {
	case point && !comma:
		return DecimalPoint
	case comma && !point:
		return DecimalComma
	}
	return ""
}

func hasPointOrComma(cell string) bool {
	for i := range len(cell) {
		if cell[i] == '.' || cell[i] == ',' {
			return true
		}
	}
	return false
}

func isInteger(v float64) bool { return v == math.Trunc(v) }

func formatNumber(v float64) string {
	if magnitude := math.Abs(v); magnitude != 0 && (magnitude < 1e-6 || magnitude >= 1e21) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// parseAnyNumber parses cell with a decimal point if possible, and otherwise with a decimal comma.
func parseAnyNumber(cell string) (float64, bool) {
	if v, ok := parseNumber(cell, DecimalPoint); ok {
		return v, true
	}
	return parseNumber(cell, DecimalComma)
}
