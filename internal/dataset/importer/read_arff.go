package importer

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

const arffQuotedPattern = `'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"`

var (
	arffAttributePattern = regexp.MustCompile(`(?i)^@attribute\s+(` + arffQuotedPattern + `|[^\s{]+)\s*(.*)`)
	arffTokenPattern     = regexp.MustCompile(arffQuotedPattern + `|%.*|[^\s,{}%]+`)
	arffEscapePattern    = regexp.MustCompile(`\\(.)`)
)

// readARFF reads Weka's format, dense or sparse. As in Weka, a nominal last attribute is the class, unless another is named so.
func readARFF(text []byte, options Options) (*grid, error) {
	var g *grid
	var defaultCells []string // the values that a sparse row omits
	isInData, isLastNominal := false, false
	for number, content := range iterateLines(text) {
		var err error
		switch {
		case content[0] == '%':
		case g == nil && !hasPrefixFold(content, "@relation"):
			return nil, nil
		case g == nil:
			g = &grid{separator: ','}
		case isInData && content[0] == '{':
			err = g.addSparseARFFLine(number, splitARFFLine(content), defaultCells, options)
		case isInData:
			err = g.addTextLine(number, splitARFFLine(content), options)
		case hasPrefixFold(content, "@data") && len(defaultCells) > 0:
			isInData = true
		default:
			match := arffAttributePattern.FindStringSubmatch(content)
			if match == nil {
				return nil, i18n.Errorf("line %d is not a valid %s header line", number, "ARFF")
			}
			column, defaultCell := declaredColumn{name: unquoteARFF(match[1])}, "0"
			isLastNominal = strings.HasPrefix(match[2], "{")
			if values := splitARFFLine(match[2]); isLastNominal && len(values) > 0 {
				defaultCell = values[0]
			} else if hasPrefixFold(match[2], "string") || hasPrefixFold(match[2], "date") {
				column.role = declaredIgnored
			}
			g.declaredColumns, defaultCells = append(g.declaredColumns, column), append(defaultCells, defaultCell)
			if len(defaultCells) > dataset.MaxColumnCount {
				err = newColumnLimitError(number, len(defaultCells))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if isLastNominal && !slices.ContainsFunc(g.declaredColumns, func(c declaredColumn) bool { return isLabelName(c.name) }) {
		g.declaredColumns[len(g.declaredColumns)-1].role = declaredLabel
	}
	return g, nil
}

// addSparseARFFLine adds the row whose tokens are pairs of a 0-based attribute index and a value.
func (g *grid) addSparseARFFLine(number int, tokens, defaultCells []string, options Options) error {
	cells := slices.Clone(defaultCells)
	for pair := range slices.Chunk(tokens, 2) {
		k, err := strconv.Atoi(pair[0])
		if err != nil || k < 0 || k >= len(cells) || len(pair) < 2 {
			return i18n.Errorf("line %d: %.40q is not an attribute index from 0 to %d with a value", number, pair[0], len(cells)-1)
		}
		cells[k] = pair[1]
	}
	return g.addTextLine(number, cells, options)
}

func splitARFFLine(content string) (tokens []string) {
	if !strings.ContainsAny(content, "'\"%{ \t") {
		return strings.Split(content, ",")
	}
	for _, token := range arffTokenPattern.FindAllString(content, -1) {
		if token[0] != '%' {
			tokens = append(tokens, unquoteARFF(token))
		}
	}
	return tokens
}

func unquoteARFF(token string) string {
	if len(token) < 2 || token[0] != '\'' && token[0] != '"' {
		return token
	}
	return arffEscapePattern.ReplaceAllString(token[1:len(token)-1], "$1")
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
