package importer

import (
	"strings"

	"selforg/internal/i18n"
)

// Values of the fields of Options.
const (
	HeaderPresent = "yes"
	HeaderAbsent  = "no"

	DecimalPoint = "point"
	DecimalComma = "comma"

	MissingDrop = "drop" // omit each row that lacks a feature
	MissingMean = "mean" // replace a missing feature with its column's mean

	SummaryRowsDrop = "drop"
	SummaryRowsKeep = "keep"

	NoLabel = "none" // the LabelColumn that selects no column
)

// Options overrides the inference. A field with the zero value is inferred from the file.
type Options struct {
	Encoding         string   // of a text file; UTF-8 unless it starts with a byte order mark
	DecimalSeparator string   // DecimalPoint or DecimalComma
	Header           string   // HeaderPresent or HeaderAbsent
	SummaryRows      string   // SummaryRowsDrop or SummaryRowsKeep
	Sheet            string   // of a workbook, by name or number
	ImageMode        string   // ImageModeDensity or ImageModeColors, for a PNG or JPEG
	Columns          []string // the features in their order, by name, number or range of numbers
	LabelColumn      string   // by name or number, or NoLabel
	MissingValues    string   // MissingDrop or MissingMean

	// ReportProgress, if not nil, receives the completed fraction. Returning an error aborts the import.
	ReportProgress func(fraction float64) error

	// isWeightTable disables the inference of roles from values, since any number can be a weight.
	isWeightTable bool
}

// SetOption sets the option whose command-line flag is flagName, as in OptionError.FlagName.
func (o *Options) SetOption(flagName, value string) {
	if flagName == "columns" {
		o.Columns = strings.Split(value, ",")
		return
	}
	fields := map[string]*string{
		"encoding": &o.Encoding, "decimal": &o.DecimalSeparator, "header": &o.Header, "summary-rows": &o.SummaryRows,
		"sheet": &o.Sheet, "picture": &o.ImageMode, "label": &o.LabelColumn, "missing": &o.MissingValues,
	}
	*fields[flagName] = value
}

func (o *Options) reportProgress(fraction float64) error {
	if o.ReportProgress == nil {
		return nil
	}
	return o.ReportProgress(fraction)
}

// OptionError is a question to the user: an ambiguity that a value of the option FlagName resolves.
type OptionError struct {
	Message  string
	FlagName string
	Answers  []Answer
}

// Answer is a suggested value of an option, with a localized label for its button.
type Answer struct{ Value, Label string }

func (e *OptionError) Error() string {
	values := make([]string, len(e.Answers))
	for i, answer := range e.Answers {
		values[i] = answer.Value
	}
	return i18n.Sprintf("%s: give --%s %s", e.Message, e.FlagName, strings.Join(values, i18n.Translate(" or ")))
}

// newOptionError returns an OptionError whose answers are labeled with their values.
func newOptionError(message, flagName string, values []string) *OptionError {
	err := &OptionError{Message: message, FlagName: flagName}
	for _, value := range values {
		err.Answers = append(err.Answers, Answer{value, value})
	}
	return err
}

func newDecimalQuestion(message string) *OptionError {
	return &OptionError{message, "decimal", []Answer{
		{DecimalComma, i18n.Translate("decimal commas")}, {DecimalPoint, i18n.Translate("decimal points")},
	}}
}

func newHeaderQuestion(message string) *OptionError {
	return &OptionError{message, "header", []Answer{
		{HeaderPresent, i18n.Translate("column names")}, {HeaderAbsent, i18n.Translate("a row of data")},
	}}
}

// confidence is the result of a test of the evidence: the importer acts on likely, and asks about ambiguous.
type confidence uint8

const (
	unlikely confidence = iota
	ambiguous
	likely
)
