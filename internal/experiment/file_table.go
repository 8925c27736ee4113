package experiment

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

type tableDocument struct {
	Name              string   `toml:"name"`
	Columns           []string `toml:"columns"`
	IsSynthetic       bool     `toml:"plotted"`
	ImageWidth        int      `toml:"picture-width"`
	OneHotColumnCount int      `toml:"name-code"`
	Rows              string   `toml:"rows"`
	TextColumns       []struct {
		Name         string               `toml:"name"`
		SourceIndex  int                  `toml:"place"`
		IsLabel      bool                 `toml:"label"`
		LabelKind    string               `toml:"kind"`
		Cells        []string             `toml:"cells"`
		IgnoreReason dataset.IgnoreReason `toml:"reason"`
	} `toml:"text"`
	tableSourceDocument
}

// labelKindNames holds the values of a label column's key "kind", which is absent for dataset.LabelsLiteral.
var labelKindNames = [...]string{
	dataset.LabelsAuto: "auto", dataset.LabelsClasses: "classes", dataset.LabelsNumbers: "numbers", dataset.LabelsLiteral: "",
}

func (d *tableDocument) buildTable(path string) (*dataset.Table, error) {
	dimension := len(d.Columns)
	if dimension == 0 || dimension > dataset.MaxColumnCount {
		return nil, wrapWithPath(i18n.Errorf("a table has 1 to %d columns, and this has %d", dataset.MaxColumnCount, dimension),
			"%s.columns", path)
	}
	if min(d.ImageWidth, d.OneHotColumnCount) < 0 || max(d.ImageWidth, d.OneHotColumnCount) > dimension {
		return nil, wrapWithPath(i18n.Errorf("picture-width and name-code must be from 0 to the %d columns", dimension), "%s", path)
	}
	rows, err := parseRows(d.Rows, dimension, path+".rows")
	if err != nil {
		return nil, err
	}
	table := &dataset.Table{
		Name: d.Name, Columns: d.Columns, Rows: rows, IsSynthetic: d.IsSynthetic, ImageWidth: d.ImageWidth,
		OneHotColumnCount: d.OneHotColumnCount,
	}
	for k, text := range d.TextColumns {
		if len(text.Cells) != len(rows) {
			return nil, wrapWithPath(i18n.Errorf("column %q has %d cells for %d rows", text.Name, len(text.Cells), len(rows)),
				"%s.text.%d.cells", path, k)
		}
		table.TextColumns = append(table.TextColumns, dataset.TextColumn{
			Name: text.Name, SourceIndex: max(0, text.SourceIndex), Cells: text.Cells, IgnoreReason: text.IgnoreReason,
		})
		if text.IsLabel {
			kindIndex := slices.Index(labelKindNames[:], text.LabelKind)
			if kindIndex < 0 {
				return nil, wrapWithPath(i18n.Errorf("kind is auto, classes or numbers, and this is %q", text.LabelKind),
					"%s.text.%d.kind", path, k)
			}
			table.LabelColumnNumber, table.LabelKind = k+1, dataset.LabelKind(kindIndex)
		}
	}
	return table, d.applyTo(table, path)
}

func parseRows(block string, dimension int, path string) ([][]float64, error) {
	if strings.Count(block, ",") > dataset.MaxCellCount {
		return nil, wrapWithPath(i18n.Errorf("this is more than the limit of %d million numbers", dataset.MaxCellCount/1_000_000),
			"%s", path)
	}
	var rows [][]float64
	lineNumber := 0
	for line := range strings.Lines(block) {
		lineNumber++
		if strings.TrimSpace(line) == "" {
			continue
		}
		if cellCount := strings.Count(line, ",") + 1; cellCount != dimension {
			return nil, &pathError{path, lineNumber, i18n.Errorf("this row has %d numbers, and needs %d", cellCount, dimension)}
		}
		row := make([]float64, 0, dimension)
		for cell := range strings.SplitSeq(line, ",") {
			v, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
			if err != nil || !(math.Abs(v) <= dataset.MaxAbsValue) {
				return nil, &pathError{
					path, lineNumber, i18n.Errorf("%.40q is not a number within ±%g", strings.TrimSpace(cell), dataset.MaxAbsValue),
				}
			}
			row = append(row, v)
		}
		rows = append(rows, row)
	}
	return rows, nil
}
