package importer

import (
	"regexp"
	"slices"
	"strings"
)

var (
	orangeTypePattern   = regexp.MustCompile(`^(|[cdst]|continuous|discrete|string|text|time|\S+( \S+)+)$`)
	orangeFlagsPattern  = regexp.MustCompile(`^((class|meta|ignore|weight|[cmiw]|\S+=\S*)( +|$))*$`)
	orangePrefixPattern = regexp.MustCompile(`^([cmi]?[CDST]|[cmi])#(.+)$`)
)

// extractOrangeHeader converts a header of Orange to declaredColumns. It is either three lines (names, types and flags), or one
// line of names with prefixes such as "cD#". Any other grid is unchanged.
func (g *grid) extractOrangeHeader() {
	if len(g.lines) < 2 {
		return
	}
	names, types, flags, headerLineCount := g.lines[0], g.lines[1], line{}, 2
	if slices.ContainsFunc(names.cells, orangePrefixPattern.MatchString) {
		for _, name := range names.cells {
			column := declaredColumn{name: name}
			if match := orangePrefixPattern.FindStringSubmatch(name); match != nil {
				column = declaredColumn{match[2], getOrangeRole(strings.ToLower(strings.TrimLeft(match[1], "cmi")), match[1][:1])}
			}
			g.declaredColumns = append(g.declaredColumns, column)
		}
		g.lines = g.lines[1:]
		return
	}
	if len(g.lines) > 2 && g.lines[2].number == types.number+1 {
		flags, headerLineCount = g.lines[2], 3
	}
	hasTypeKeyword := slices.ContainsFunc(types.cells, func(cell string) bool {
		return cell == "c" || cell == "d" || cell == "continuous" || cell == "discrete"
	})
	if !hasTypeKeyword || !matchesAll(types.cells, orangeTypePattern.MatchString) ||
		!matchesAll(flags.cells, orangeFlagsPattern.MatchString) {
		return
	}
	for k, name := range names.cells {
		g.declaredColumns = append(g.declaredColumns, declaredColumn{name, getOrangeRole(types.getCell(k), flags.getCell(k))})
	}
	g.lines = g.lines[headerLineCount:]
}

func getOrangeRole(columnType, flags string) declaredRole {
	for flag := range strings.FieldsSeq(flags) {
		switch flag {
		case "class", "c":
			return declaredLabel
		case "meta", "m", "ignore", "i", "weight", "w":
			return declaredIgnored
		}
	}
	if columnType == "c" || columnType == "continuous" {
		return declaredFeature
	}
	return declaredNothing
}
