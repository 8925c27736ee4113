package importer

import (
	"slices"
	"strconv"
	"strings"
)

// readLRN reads the .lrn format of the Databionic ESOM tools. Four lines that start with % give the row count, the column count,
// the column types and the column names.
func readLRN(text []byte, options Options) (*grid, error) {
	const headerLineCount = 4
	var header [][]string
	var g *grid
	for number, content := range iterateLines(text) {
		switch {
		case content[0] == '#':
		case g != nil:
			if err := g.addTextLine(number, splitLRNLine(content), options); err != nil {
				return nil, err
			}
		case content[0] != '%':
			return nil, nil
		default:
			header = append(header, splitLRNLine(strings.TrimSpace(content[1:])))
			if len(header) < headerLineCount {
				continue
			}
			if !slices.Equal(header[1], []string{strconv.Itoa(len(header[2]))}) || !matchesAll(header[2], startsWithDigit) {
				return nil, nil
			}
			g = &grid{separator: ' '}
			roles := map[string]declaredRole{"0": declaredIgnored, "1": declaredFeature, "3": declaredLabel, "9": declaredIdentifier}
			for k, columnType := range header[2] {
				g.declaredColumns = append(g.declaredColumns, declaredColumn{(&line{cells: header[3]}).getCell(k), roles[columnType]})
			}
		}
	}
	return g, nil
}

func splitLRNLine(content string) []string {
	if strings.Contains(content, "\t") {
		return strings.Split(content, "\t")
	}
	return strings.Fields(content)
}
