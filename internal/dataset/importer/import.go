// Package importer reads users' files as tables, in three stages:
//
//  1. A format reader (read_*.go) returns a grid: typed cells, and the names and roles that the file declares.
//  2. Structure inference returns a RawTable: it finds the header and the summary rows, and proposes a role for each column.
//     It decides from the values, with names as supporting evidence. Where the evidence is ambiguous, it returns an OptionError.
//  3. BuildTable applies the Options, which override the inference, and encodes the selected columns.
package importer

import (
	"fmt"
	"path/filepath"

	"selforg/internal/dataset"
)

// FileExtensions are the usual extensions of the supported formats. The format itself is detected from the content.
var FileExtensions = []string{
	".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".arff", ".tab", ".lrn", ".cod", ".tsp", ".png", ".jpg", ".jpeg",
}

// ImportTable converts the content of the file at path to a table, with notices about inferences and omissions.
func ImportTable(path string, content []byte, options Options) (table *dataset.Table, notices []string, err error) {
	if IsImage(content) {
		defer prefixErrorWithFileName(filepath.Base(path), &err)
		table, err = readImage(filepath.Base(path), content, options.ImageMode)
		return table, nil, err
	}
	rawTable, err := ParseRawTable(path, content, options)
	if err != nil {
		return nil, nil, err
	}
	return rawTable.BuildTable(options)
}

// ParseRawTable reads content and infers its structure. It ignores the column options, which BuildTable applies.
func ParseRawTable(path string, content []byte, options Options) (rawTable *RawTable, err error) {
	name := filepath.Base(path)
	defer prefixErrorWithFileName(name, &err)
	if isWorkbook(name, content) {
		return parseWorkbook(name, content, options)
	}
	if err := rejectUnsupportedFormat(name, content); err != nil {
		return nil, err
	}
	g, err := readText(content, options)
	if err != nil {
		return nil, err
	}
	return g.inferStructure(name, options)
}

func prefixErrorWithFileName(name string, err *error) {
	if *err != nil {
		*err = fmt.Errorf("%s: %w", name, *err)
	}
}
