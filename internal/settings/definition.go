package settings

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
)

// Section is the part of the window that offers a setting.
type Section uint8

// The sections.
const (
	SectionDefault  Section = iota
	SectionPrimary          // also offered while presenting
	SectionAdvanced         // under "More options"
	SectionHidden           // set by another control
)

// Option is one value of a setting of KindChoice.
type Option struct {
	Choice, Label string
	// IsCompatible, if not nil, reports whether the option is valid with the other settings.
	IsCompatible func(Values) bool
}

// Slider is the part of a setting's range that its slider covers.
type Slider struct {
	Min, Max      float64
	IsLogarithmic bool
}

// Definition declares a setting. Its slider, flag, file key, validation and documentation all derive from it.
type Definition struct {
	Key     string
	Label   string
	Symbol  string // as in the formulas
	Help    string // one line
	Group   string // heading in the sidebar
	Section Section

	Kind             Kind
	Min, Max         float64 // valid range, inclusive
	Slider           Slider  // the zero value offers a text field only
	Options          []Option
	FeaturedDatasets []string // the data sets shown as thumbnails

	Default Value
	// ComputeAuto, if not nil, computes the value while the setting is Auto, which then replaces Default.
	ComputeAuto func(Values) Value
	// IsVisible, if not nil, reports whether the setting has any effect given the other settings.
	IsVisible func(Values) bool
	// RestartsRun marks a setting whose change restarts the run. Other settings apply from the next step.
	RestartsRun bool

	// GetInterval, if not nil, confines the schedule that starts with this setting to a part of the run.
	GetInterval func(Values) ScheduleInterval

	// IsScheduleStart marks the start value of a schedule; isOverride marks its override, which can be Off.
	IsScheduleStart, isOverride bool
}

// FormatTitle returns the label followed by the symbol.
func (d *Definition) FormatTitle() string {
	return strings.TrimSpace(i18n.Translate(d.Label) + " " + d.Symbol)
}

// ListChoices returns the Choice of each option.
func (d *Definition) ListChoices() []string {
	choices := make([]string, len(d.Options))
	for i, option := range d.Options {
		choices[i] = option.Choice
	}
	return choices
}

// ListSelectableChoices returns the choices that are valid without a custom table, or nil for a numeric setting.
func (d *Definition) ListSelectableChoices() []string {
	switch d.Kind {
	case KindSwitch:
		return []string{On.Choice, Off.Choice}
	case KindChoice:
		return slices.DeleteFunc(d.ListChoices(), func(choice string) bool { return d.Key == Dataset.Key && choice == CustomDataset })
	default:
		return nil
	}
}

// FindOption returns the option with the given choice. For an unknown choice, it returns an option with that label.
func (d *Definition) FindOption(choice string) Option {
	if i := slices.Index(d.ListChoices(), choice); i >= 0 {
		return d.Options[i]
	}
	return Option{Choice: choice, Label: choice}
}

// FormatValue returns v as localized text.
func (d *Definition) FormatValue(v Value) string {
	switch {
	case v.Choice != "":
		return i18n.Translate(d.FindOption(v.Choice).Label)
	case d.Kind == KindInteger:
		return i18n.FormatInt(int(v.Number))
	}
	return i18n.FormatCompact(v.Number)
}

// ParseValue parses and validates text.
func (d *Definition) ParseValue(text string) (Value, error) {
	text = strings.TrimSpace(text)
	v := NewChoiceValue(strings.ToLower(text))
	switch d.Kind {
	case KindSwitch:
		if isOn, err := strconv.ParseBool(text); err == nil {
			v = NewSwitchValue(isOn)
		}
	case KindNumber, KindInteger:
		if number, err := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64); err == nil {
			v = NewNumberValue(number)
		}
	case KindChoice:
	}
	if text == "" {
		return v, i18n.Errorf("%s needs a value: %s", d.Key, d.DescribeValidValues())
	}
	return v, d.validateValue(v)
}

// DescribeValidValues returns the valid range or choices as localized text.
func (d *Definition) DescribeValidValues() string {
	text := i18n.Sprintf("a number from %s to %s", NewNumberValue(d.Min), NewNumberValue(d.Max))
	switch d.Kind {
	case KindInteger:
		text = i18n.Sprintf("a whole number from %s to %s", NewNumberValue(d.Min), NewNumberValue(d.Max))
	case KindChoice:
		text = i18n.Sprintf("one of %s", strings.Join(d.ListSelectableChoices(), ", "))
	case KindSwitch:
		text = i18n.Translate("on or off")
	case KindNumber:
	}
	if d.ComputeAuto != nil {
		text = i18n.Sprintf("%s, or auto", text)
	}
	if d.isOverride {
		text = i18n.Sprintf("%s, or off", text)
	}
	return text
}

func (d *Definition) validateValue(v Value) error {
	isValid := v == Auto && d.ComputeAuto != nil || v == Off && d.isOverride
	switch d.Kind {
	case KindChoice:
		isValid = isValid || slices.Contains(d.ListChoices(), v.Choice)
	case KindSwitch:
		isValid = isValid || v == On || v == Off
	case KindNumber, KindInteger:
		isValid = isValid ||
			v.Choice == "" && v.Number >= d.Min && v.Number <= d.Max && (d.Kind == KindNumber || v.Number == math.Trunc(v.Number))
	}
	if !isValid {
		return i18n.Errorf("%s cannot be %s: it must be %s", d.Key, v, d.DescribeValidValues())
	}
	return nil
}
