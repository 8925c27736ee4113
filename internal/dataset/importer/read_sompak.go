package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset"
)

var somPakHeaderPattern = regexp.MustCompile(`^([1-9]\d{0,3})(\s+(?:hexa|rect|lvq)\b.*)?$`)

// readSOMPAK reads the data and codebook files of SOM_PAK and SOM Toolbox: a line with the dimension, optional "#n" and "#l" lines
// with names, and rows of that many values ("x" if missing) followed by labels.
func readSOMPAK(text []byte, options Options) (*grid, error) {
	g, dimension, hasSignature := &grid{separator: ' '}, 0, false
	var featureNames, labelNames []string
	for number, content := range iterateLines(text) {
		fields := strings.Fields(content)
		switch {
		case fields[0] == "#n":
			featureNames, hasSignature = fields[1:], true
		case fields[0] == "#l":
			labelNames = fields[1:]
		case content[0] == '#':
		case dimension == 0:
			match := somPakHeaderPattern.FindStringSubmatch(content)
			if match == nil {
				return nil, nil
			}
			dimension, _ = strconv.Atoi(match[1])
			hasSignature = hasSignature || match[2] != ""
		case !hasSignature && len(g.lines) == 0 && (dimension == 1 || !isSOMPAKRow(fields, dimension)):
			return nil, nil // the number is a value, a title or a row count
		default:
			if err := g.addTextLine(number, convertSOMPAKRow(fields, dimension), options); err != nil {
				return nil, err
			}
		}
	}
	if len(g.lines) == 0 || dimension > dataset.MaxColumnCount {
		return nil, nil
	}
	for k := range dimension {
		g.declaredColumns = append(g.declaredColumns, declaredColumn{(&line{cells: featureNames}).getCell(k), declaredFeature})
	}
	if slices.ContainsFunc(g.lines, func(l line) bool { return len(l.cells) > dimension }) {
		g.declaredColumns = append(g.declaredColumns, declaredColumn{cmp.Or(strings.Join(labelNames, " "), "label"), declaredLabel})
	}
	return g, nil
}

// isSOMPAKRow reports whether fields are dimension values, followed by labels that are not all numbers or by one integer label.
func isSOMPAKRow(fields []string, dimension int) bool {
	if len(fields) < dimension || !matchesAll(fields[:dimension], func(field string) bool { return field == "x" || isNumericText(field) }) {
		return false
	}
	labels := fields[dimension:]
	return len(labels) == 0 || !isNumericText(labels[0]) || len(labels) == 1 && !hasPointOrComma(labels[0])
}

// convertSOMPAKRow returns the values of a row, followed by one cell with all its labels.
func convertSOMPAKRow(fields []string, dimension int) []string {
	values := fields[:min(len(fields), dimension)]
	for k, value := range values {
		if value == "x" {
			values[k] = "NA"
		}
	}
	labels := slices.DeleteFunc(fields[len(values):], func(field string) bool {
		return strings.HasPrefix(field, "weight=") || strings.HasPrefix(field, "fixed=")
	})
	return append(values, strings.Join(labels, " "))
}
