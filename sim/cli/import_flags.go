package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"selforg/internal/atomicfile"
	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/dataset/importer"
)

// importFlags override what the importer infers from a file.
//
//nolint:lll // a struct tag cannot be wrapped
type importFlags struct {
	Columns          []string `name:"columns" group:"Reading a table" placeholder:"A,B" help:"The columns to learn from, by name, by number from 1 or by range, as in 2-14. A text column is one-hot encoded."`
	LabelColumn      string   `name:"label" group:"Reading a table" placeholder:"COLUMN" help:"The column of class labels, or none."`
	MissingValues    string   `name:"missing" group:"Reading a table" enum:",drop,mean" default:"" placeholder:"drop|mean" help:"Leave out a row that lacks a value (the default), or fill in the column's mean."`
	Sheet            string   `name:"sheet" group:"Reading a table" placeholder:"NAME" help:"The sheet of a workbook, by name or by number from 1."`
	Encoding         string   `name:"encoding" group:"Reading a table" placeholder:"NAME" help:"The encoding, if not UTF-8: gbk, windows-1252, …"`
	DecimalSeparator string   `name:"decimal" group:"Reading a table" enum:",point,comma" default:"" placeholder:"point|comma" help:"The decimal mark, where the file leaves it open."`
	ImageMode        string   `name:"picture" group:"Reading a table" enum:",density,colors" default:"" placeholder:"density|colors" help:"Read a picture as points, dense where it is dark, or as its colors."`
	Header           string   `name:"header" group:"Reading a table" enum:",yes,no" default:"" placeholder:"yes|no" help:"Whether the first row holds names, where the file leaves it open."`
	SummaryRows      string   `name:"summary-rows" group:"Reading a table" enum:",drop,keep" default:"" placeholder:"drop|keep" help:"Whether rows that look like totals or means of the others are left out."`
}

// importData imports the --data file at path, and prints what was understood.
func (f *importFlags) importData(c *commandContext, path string) (table *dataset.Table, err error) {
	err = f.importFile(c, path, func(content []byte, options importer.Options) (notices []string, err error) {
		options.Columns, options.LabelColumn, options.MissingValues = f.Columns, f.LabelColumn, f.MissingValues
		options.Sheet, options.Header, options.SummaryRows, options.ImageMode = f.Sheet, f.Header, f.SummaryRows, f.ImageMode
		table, notices, err = importer.ImportTable(path, content, options)
		if err != nil {
			return nil, err
		}
		return append([]string{importer.DescribeTable(table)}, notices...), nil
	})
	if errors.Is(err, errNoFile) {
		var names []string
		for _, definition := range builtin.Definitions {
			names = append(names, definition.Name)
		}
		err = fmt.Errorf("there is no file or data set %q; the built-in ones are %s", path, strings.Join(names, ", "))
	}
	return table, err
}

// importWeights imports the --start file at path, with its columns in the order of featureNames.
func (f *importFlags) importWeights(c *commandContext, path string, featureNames []string) (weights [][]float64, err error) {
	err = f.importFile(c, path, func(content []byte, options importer.Options) (notices []string, err error) {
		weights, notices, err = importer.ImportWeights(path, content, featureNames, options)
		return notices, err
	})
	return weights, err
}

var errNoFile = errors.New("there is no file")

// importFile passes the content of path and the options that apply to every file to parseContent, and prints its notices.
func (f *importFlags) importFile(c *commandContext, path string, parseContent func([]byte, importer.Options) ([]string, error)) error {
	content, err := atomicfile.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w %s", errNoFile, path)
	} else if err != nil {
		return err
	}
	progress := c.newProgressIndicator("reading " + filepath.Base(path))
	defer progress.clearBar()
	notices, err := parseContent(content, importer.Options{
		Encoding: f.Encoding, DecimalSeparator: f.DecimalSeparator,
		ReportProgress: func(fraction float64) error {
			progress.setFraction(fraction)
			return c.ctx.Err()
		},
	})
	progress.clearBar()
	for _, notice := range notices {
		c.printNotices(filepath.Base(path) + ": " + notice)
	}
	return err
}
