package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// BuildTable encodes the columns that options select. It returns an OptionError if an ambiguity affects the result.
func (t *RawTable) BuildTable(options Options) (table *dataset.Table, notices []string, err error) {
	defer prefixErrorWithFileName(t.Name, &err)
	selection, err := t.SelectColumns(options)
	if err != nil {
		return nil, nil, err
	}
	if question := t.findQuestion(selection); question != nil {
		return nil, nil, question
	}
	if len(selection.Features) == 0 {
		return nil, nil, i18n.Error("no column of numbers is left to learn from: choose some when importing (--columns)")
	}
	b := tableBuilder{
		source: t, selection: selection, options: options, table: &dataset.Table{Name: t.Name}, notices: slices.Clone(t.notices),
	}
	for _, buildPart := range []func() error{b.defineFeatures, b.encodeRows, b.handleMissingValues, b.addTextColumns} {
		if err := buildPart(); err != nil {
			return nil, nil, err
		}
	}
	b.addRoleNotices()
	return b.table, b.notices, nil
}

// findQuestion returns the first ambiguity that affects selection, or nil.
func (t *RawTable) findQuestion(selection Selection) *OptionError {
	question := cmp.Or(t.question, selection.question)
	for _, k := range append(slices.Clone(selection.Features), selection.Label) {
		if k >= 0 {
			question = cmp.Or(question, t.Columns[k].decimalQuestion)
		}
	}
	return question
}

// tableBuilder holds the state of one BuildTable call.
type tableBuilder struct {
	source    *RawTable
	selection Selection
	options   Options

	table           *dataset.Table
	notices         []string
	categoryIndices []map[string]int // parallel to selection.Features; nil for a numeric column
	missingCounts   []int            // parallel to selection.Features
	rowIndices      []int            // into source.rows; parallel to table.Rows
}

// MaxCategoryCount is the largest number of distinct values of a text column that can be one-hot encoded.
const MaxCategoryCount = 100

// defineFeatures sets the feature names. A text column gives one feature per category.
func (b *tableBuilder) defineFeatures() error {
	b.categoryIndices = make([]map[string]int, len(b.selection.Features))
	for f, k := range b.selection.Features {
		column := b.source.Columns[k]
		if column.IsNumeric || column.declaredRole == declaredFeature || column.ignoreReason == dataset.ReasonEmpty {
			b.table.Columns = append(b.table.Columns, column.Name)
			continue
		}
		categories := slices.Compact(slices.Sorted(slices.Values(b.source.readCategories(k))))
		categories = slices.DeleteFunc(categories, func(category string) bool { return category == "" })
		if len(categories) > MaxCategoryCount {
			return i18n.Errorf(
				"column %q has %d different texts, and one-hot encoding takes at most %d: leave it out, or make it the label",
				column.Name, len(categories), MaxCategoryCount)
		}
		b.table.OneHotGroups = append(b.table.OneHotGroups, dataset.OneHotGroup{
			Name: column.Name, FirstFeatureIndex: len(b.table.Columns), Categories: categories,
		})
		b.categoryIndices[f] = map[string]int{}
		for i, category := range categories {
			categories[i] = strings.Clone(category)
			b.categoryIndices[f][category] = i
			b.table.Columns = append(b.table.Columns, column.Name+"="+category)
		}
		b.notices = append(b.notices, i18n.Sprintf("%q holds text and is one-hot encoded as %s", column.Name,
			i18n.FormatPlural(len(categories), "feature", "features")))
	}
	dimension := b.table.GetDimension()
	if dimension > dataset.MaxColumnCount || dimension*len(b.source.rows) > dataset.MaxCellCount {
		if b.table.OneHotGroups == nil {
			return errTooManyCells
		}
		return i18n.Errorf("one-hot encoding gives %d features, which exceeds the limit on columns or cells: choose fewer", dimension)
	}
	return nil
}

// encodeRows fills table.Rows, with NaN for a missing value.
func (b *tableBuilder) encodeRows() error {
	b.table.Rows = dataset.NewRows(len(b.source.rows), b.table.GetDimension())
	b.missingCounts = make([]int, len(b.selection.Features))
	for i := range b.source.rows {
		r, output := &b.source.rows[i], b.table.Rows[i]
		for f, k := range b.selection.Features {
			if indices := b.categoryIndices[f]; indices != nil {
				if index, found := indices[r.getCell(k)]; found {
					output[index] = 1
				} else {
					copy(output, slices.Repeat([]float64{math.NaN()}, len(indices)))
					b.missingCounts[f]++
				}
				output = output[len(indices):]
				continue
			}
			if !(math.Abs(r.values[k]) <= dataset.MaxAbsValue) {
				if err := b.validateMissingCell(i, k); err != nil {
					return err
				}
				b.missingCounts[f]++
			}
			output[0], output = r.values[k], output[1:]
		}
		if i%4096 == 0 {
			if err := b.options.reportProgress(0.9 + 0.1*float64(i)/float64(len(b.source.rows))); err != nil {
				return err
			}
		}
	}
	return nil
}

// validateMissingCell returns an error unless the cell at rowIndex and column k, which has no valid value, denotes a missing one.
func (b *tableBuilder) validateMissingCell(rowIndex, k int) error {
	r, name := b.source.rows[rowIndex], b.source.Columns[k].Name
	switch cell := r.getCell(k); {
	case r.getType(k) == cellUncalculated:
		return newUncalculatedError(r.number, name)
	case !math.IsNaN(r.values[k]):
		return i18n.Errorf("line %d, column %q: %s is beyond the limit of ±%g", r.number, name, cell, dataset.MaxAbsValue)
	case isMissing(cell):
		return nil
	case rowIndex == 0 && !b.source.HasHeader && !b.source.HasDeclaredHeader && b.options.Header == "":
		question := newHeaderQuestion(
			i18n.Sprintf("line %d has %.40q among its numbers, and may hold the names of the columns", r.number, cell))
		question.Answers = question.Answers[:1]
		return question
	default:
		return i18n.Errorf("line %d, column %q: %.40q is not a number: correct it, or empty the cell to leave the row out",
			r.number, name, cell)
	}
}

func newUncalculatedError(lineNumber int, columnName string) error {
	return i18n.Errorf("line %d, column %q: the formulas were never calculated: open the workbook in a spreadsheet program, "+
		"recalculate it and save it", lineNumber, columnName)
}

// addRoleNotices reports the inferred roles that the user may not expect, with the flag that overrides each.
func (b *tableBuilder) addRoleNotices() {
	for k, column := range b.source.Columns {
		reason, notice := b.selection.IgnoreReasons[k], ""
		isDefaultLabel := k == b.selection.Label && b.options.LabelColumn == ""
		switch {
		case isDefaultLabel && (column.labelRank == rankInferredCode || column.labelRank == rankNamedCode):
			notice = i18n.Sprintf("%q looks like a class code, so it is the label; --label none learns it", column.Name)
		case isDefaultLabel && column.labelRank < rankLabelName && slices.ContainsFunc(b.table.GetLabels(), isNumericText):
			notice = i18n.Sprintf("%q holds more text than numbers, so it is the label and is not learned", column.Name)
		case slices.Contains(b.selection.Features, k) && b.source.rows[0].getType(k) == cellDuration:
			notice = i18n.Sprintf("%q holds durations, which are read in seconds", column.Name)
		case b.options.Columns != nil || column.declaredRole != declaredNothing:
		case reason == dataset.ReasonEmpty && b.source.HasHeader && !column.isUnnamed:
			notice = i18n.Sprintf("%q is empty and is not learned", column.Name)
		case reason == dataset.ReasonIdentifier:
			notice = i18n.Sprintf("%q looks like an identifier and is not learned; it can be chosen when importing (--columns)",
				column.Name)
		case reason == dataset.ReasonMixed:
			notice = i18n.Sprintf("%q mixes numbers with text, as codes do, and is not learned", column.Name)
		}
		if notice != "" {
			b.notices = append(b.notices, notice)
		}
	}
}
