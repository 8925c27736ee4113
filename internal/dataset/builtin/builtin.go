// Package builtin defines the named datasets: generated distributions, pixel patterns and embedded tables.
package builtin

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"

	"selforg/assets"
	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// Definition declares a built-in dataset.
type Definition struct {
	Name, Title string
	// DefaultRowCount is the default size of a generated dataset, and 0 for a fixed one.
	DefaultRowCount int

	buildTable func(rowCount int, random *rand.Rand) *dataset.Table
}

// CreateTable returns the dataset. A generated dataset samples rowCount rows with random; a fixed one ignores both.
func (d Definition) CreateTable(rowCount int, random *rand.Rand) *dataset.Table {
	table := *d.buildTable(rowCount, random)
	table.Name = d.Name
	return &table
}

// Definitions lists all built-in datasets.
var Definitions = slices.Concat(
	distributionDatasets, patternDatasets, competitionDatasets, directionDatasets, cityDatasets, signalDatasets, memoryDatasets,
	embeddedDatasets,
)

// embeddedDatasets are read from the CSV files in assets/data.
var embeddedDatasets = []Definition{
	defineEmbeddedDataset("iris", "Iris flowers", "species", 0),
	defineEmbeddedDataset("wine", "Wines", "cultivar", 0),
	defineEmbeddedDataset("digits", "Handwritten digits", "digit", 8),
	animalsDataset,
	defineFixedDataset(namedAnimalsName, "Animals with name codes", func() *dataset.Table {
		return prependOneHotColumns(animalsDataset.CreateTable(0, nil))
	}),
	defineEmbeddedDataset("rabbit-lens", "Rabbit eye lenses", "", 0),
}

const namedAnimalsName = "named-animals"

var animalsDataset = defineEmbeddedDataset("animals", "Animals", "animal", 0)

// prependOneHotColumns returns t with one leading column per row, which is 0.2 in that row and 0 elsewhere.
func prependOneHotColumns(t *dataset.Table) *dataset.Table {
	rowCount := len(t.Rows)
	result := &dataset.Table{
		Columns: slices.Concat(t.GetLabels(), t.Columns), Rows: dataset.NewRows(rowCount, rowCount+t.GetDimension()),
		OneHotColumnCount: rowCount,
	}
	for i, row := range result.Rows {
		row[i] = 0.2
		copy(row[rowCount:], t.Rows[i])
	}
	return result.WithLabels(t.TextColumns[t.LabelColumnNumber-1].Name, t.GetLabels())
}

// GetLocalizedLabels returns a copy of the labels of t, translated if t is one of the built-in animal datasets.
func GetLocalizedLabels(t *dataset.Table) []string {
	labels := slices.Clone(t.GetLabels())
	if t.Name == animalsDataset.Name || t.Name == namedAnimalsName {
		for i, label := range labels {
			labels[i] = i18n.Translate(label)
		}
	}
	return labels
}

// GetLocalizedTitle returns the translated title of the built-in dataset called t.Name, or else the translated t.Name.
func GetLocalizedTitle(t *dataset.Table) string {
	if definition, ok := FindDefinition(t.Name); ok {
		return i18n.Translate(definition.Title)
	}
	return i18n.Translate(t.Name)
}

// FindDefinition returns the built-in dataset called name, and whether it exists.
func FindDefinition(name string) (Definition, bool) {
	i := slices.IndexFunc(Definitions, func(d Definition) bool { return d.Name == name })
	if i < 0 {
		return Definition{}, false
	}
	return Definitions[i], true
}

func defineFixedDataset(name, title string, buildTable func() *dataset.Table) Definition {
	getCachedTable := sync.OnceValue(buildTable)
	return Definition{Name: name, Title: title, buildTable: func(int, *rand.Rand) *dataset.Table { return getCachedTable() }}
}

func defineEmbeddedDataset(name, title, labelColumn string, imageWidth int) Definition {
	return defineFixedDataset(name, title, func() *dataset.Table {
		records, err := csv.NewReader(bytes.NewReader(assets.ReadFile("data/" + name + ".csv"))).ReadAll()
		if err != nil {
			panic(err)
		}
		table := parseRecords(records[0], records[1:], labelColumn)
		table.ImageWidth = imageWidth
		return table
	})
}

// parseRecords converts the records of an embedded CSV file, in which every column except labelName is numeric.
func parseRecords(header []string, records [][]string, labelName string) *dataset.Table {
	table := &dataset.Table{Columns: slices.DeleteFunc(slices.Clone(header), func(name string) bool { return name == labelName })}
	table.Rows = dataset.NewRows(len(records), table.GetDimension())
	labelIndex := slices.Index(header, labelName)
	var labels []string
	for i, record := range records {
		if labelIndex >= 0 {
			labels = append(labels, record[labelIndex])
			record = slices.Delete(record, labelIndex, labelIndex+1)
		}
		for k, cell := range record {
			value, err := strconv.ParseFloat(cell, 64)
			if err != nil {
				panic(err)
			}
			table.Rows[i][k] = value
		}
	}
	if labelIndex >= 0 {
		table.TextColumns, table.LabelColumnNumber = []dataset.TextColumn{{Name: labelName, SourceIndex: labelIndex, Cells: labels}}, 1
	}
	return table
}
