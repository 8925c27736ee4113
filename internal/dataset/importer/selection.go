package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// Selection is the role of every column after the Options have been applied.
type Selection struct {
	Features []int // column indices, in the order of the features
	Label    int   // a column index, or −1
	// IgnoreReasons has an entry per column, which is empty for the features and the label.
	IgnoreReasons []dataset.IgnoreReason
	// AmbiguousColumns are the indices of the columns that question is about.
	AmbiguousColumns []int

	question *OptionError
}

// SelectColumns overrides the inferred roles with options.Columns and options.LabelColumn.
func (t *RawTable) SelectColumns(options Options) (Selection, error) {
	s := Selection{Label: -1, IgnoreReasons: make([]dataset.IgnoreReason, len(t.Columns))}
	isFeature := make([]bool, len(t.Columns))
	for _, reference := range options.Columns {
		first, last, err := t.findColumnRange(reference)
		if err != nil {
			return Selection{Label: -1}, err
		}
		for k := first; k <= last; k++ {
			if !isFeature[k] {
				s.Features, isFeature[k] = append(s.Features, k), true
			}
		}
	}
	switch options.LabelColumn {
	case NoLabel:
	case "":
		s.Label = t.findDefaultLabel(isFeature)
	default:
		var err error
		s.Label, err = t.findColumn(options.LabelColumn)
		if err != nil {
			return Selection{Label: -1}, err
		}
		if isFeature[s.Label] {
			return Selection{Label: -1}, i18n.Errorf("column %q cannot be both a feature and the label", t.Columns[s.Label].Name)
		}
	}
	for k, column := range t.Columns {
		isDeclinedCode := options.LabelColumn == NoLabel && (column.labelRank == rankInferredCode || column.labelRank == rankNamedCode)
		switch {
		case isFeature[k] || k == s.Label:
		case options.Columns == nil && (column.ignoreReason == "" || isDeclinedCode):
			s.Features = append(s.Features, k)
		default:
			s.IgnoreReasons[k] = cmp.Or(column.ignoreReason, dataset.ReasonNotChosen)
		}
	}
	if options.Columns == nil {
		t.addColumnQuestion(&s, options)
	}
	return s, nil
}

func (t *RawTable) findDefaultLabel(isFeature []bool) int {
	label, maxRank := -1, rankNone
	for k, column := range t.Columns {
		if !isFeature[k] && column.labelRank != rankNone && column.labelRank >= maxRank {
			label, maxRank = k, column.labelRank
		}
	}
	return label
}

// addColumnQuestion sets s.question if the label is ambiguous or, after that is decided, if a feature may be an identifier.
func (t *RawTable) addColumnQuestion(s *Selection, options Options) {
	if options.LabelColumn == "" && s.Label >= 0 && t.Columns[s.Label].labelRank == rankAmbiguousCode {
		s.question = &OptionError{
			Message:  i18n.Sprintf("%q has few distinct integers, and may be the class or a feature", t.Columns[s.Label].Name),
			FlagName: "label",
		}
		for k, column := range slices.Backward(t.Columns) {
			if column.labelRank == rankAmbiguousCode {
				s.AmbiguousColumns = append(s.AmbiguousColumns, k)
				s.question.Answers = append(s.question.Answers, Answer{t.FormatColumnReference(k), i18n.Sprintf("label: %s", column.Name)})
			}
		}
		s.question.Answers = append(s.question.Answers, Answer{NoLabel, i18n.Translate("a feature")})
		return
	}
	i := slices.IndexFunc(s.Features, func(k int) bool { return t.Columns[k].isAmbiguousIdentifier })
	if i < 0 {
		return
	}
	s.AmbiguousColumns = []int{s.Features[i]}
	s.question = &OptionError{
		i18n.Sprintf("%q has a different integer in nearly every row, and may be an identifier or a feature",
			t.Columns[s.Features[i]].Name),
		"columns", []Answer{
			{t.formatColumnRanges(slices.Delete(slices.Clone(s.Features), i, i+1)), i18n.Translate("an identifier")},
			{t.formatColumnRanges(s.Features), i18n.Translate("a feature")},
		},
	}
}

func (t *RawTable) findColumnByName(name string) int {
	return slices.IndexFunc(t.Columns, func(column Column) bool { return column.Name == name })
}

// findColumn returns the index of the column whose name or else 1-based number is reference. "#3" is always a number.
func (t *RawTable) findColumn(reference string) (int, error) {
	reference = strings.TrimSpace(reference)
	if k := t.findColumnByName(reference); k >= 0 {
		return k, nil
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(reference, "#")); err == nil && number >= 1 && number <= len(t.Columns) {
		return number - 1, nil
	}
	var names []string
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	return 0, i18n.Errorf("there is no column %q; the columns are %s", reference, joinItems(names, 40))
}

// findColumnRange is findColumn that also accepts an inclusive range of numbers, such as "2-14".
func (t *RawTable) findColumnRange(reference string) (first, last int, err error) {
	first, err = t.findColumn(reference)
	if err == nil {
		return first, first, nil
	}
	firstText, lastText, _ := strings.Cut(strings.TrimSpace(reference), "-")
	firstNumber, _ := strconv.Atoi(firstText)
	lastNumber, _ := strconv.Atoi(lastText)
	if firstNumber < 1 || lastNumber < firstNumber || lastNumber > len(t.Columns) {
		return 0, 0, err
	}
	return firstNumber - 1, lastNumber - 1, nil
}

// FormatColumnReference returns a value of Options.Columns or Options.LabelColumn that selects column k.
func (t *RawTable) FormatColumnReference(k int) string {
	number := strconv.Itoa(k + 1)
	if t.findColumnByName(number) >= 0 {
		return "#" + number
	}
	return number
}

// formatColumnRanges formats ascending column indices as a value of --columns, such as "2-4,6".
func (t *RawTable) formatColumnRanges(indices []int) string {
	var references []string
	for len(indices) > 0 {
		length := 1
		for length < len(indices) && indices[length] == indices[0]+length {
			length++
		}
		reference := t.FormatColumnReference(indices[0])
		if length > 1 {
			reference = strconv.Itoa(indices[0]+1) + "-" + strconv.Itoa(indices[0]+length)
		}
		references, indices = append(references, reference), indices[length:]
	}
	return strings.Join(references, ",")
}
