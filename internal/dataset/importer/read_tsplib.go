package importer

import (
	"regexp"
	"strings"

	"selforg/internal/i18n"
)

var tsplibKeywordPattern = regexp.MustCompile(`^([A-Z_]+)\s*(?::\s*(.*))?$`)

// readTSPLIB reads the node coordinates of a TSPLIB instance, or else its display coordinates.
func readTSPLIB(text []byte, options Options) (*grid, error) {
	g, section, edgeWeightType := &grid{separator: ' '}, "", ""
	for number, content := range iterateLines(text) {
		match := tsplibKeywordPattern.FindStringSubmatch(content)
		switch {
		case match == nil && section == "":
			return nil, nil
		case match == nil && (section == "NODE_COORD_SECTION" || section == "DISPLAY_DATA_SECTION"):
			if err := g.addTextLine(number, strings.Fields(content), options); err != nil {
				return nil, err
			}
		case match == nil:
		case len(g.lines) > 0:
			section = "EOF"
		case strings.HasSuffix(match[1], "_SECTION"):
			section = match[1]
		case match[1] == "EDGE_WEIGHT_TYPE":
			edgeWeightType = match[2]
		}
	}
	if section == "" {
		return nil, nil
	}
	if len(g.lines) == 0 {
		return nil, i18n.Error("this TSPLIB file has no NODE_COORD_SECTION: choose an instance with coordinates")
	}
	g.declaredColumns = []declaredColumn{{"node", declaredIdentifier}, {"x", declaredFeature}, {"y", declaredFeature}}
	if computeModalWidth(g.lines) == 4 {
		g.declaredColumns = append(g.declaredColumns, declaredColumn{"z", declaredFeature})
	}
	if edgeWeightType != "" && !strings.HasPrefix(edgeWeightType, "EUC_") {
		g.notices = append(g.notices, i18n.Sprintf("its EDGE_WEIGHT_TYPE is %s, but distances here are Euclidean", edgeWeightType))
	}
	return g, nil
}
