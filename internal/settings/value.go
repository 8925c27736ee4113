package settings

import (
	"math"
	"strconv"
)

// Kind is the type of a setting's value.
type Kind uint8

// The kinds of setting.
const (
	KindNumber Kind = iota
	KindInteger
	KindChoice
	KindSwitch
)

// Value is an untyped setting value: Choice if that is not empty, and Number otherwise.
type Value struct {
	Number float64
	Choice string
}

// The reserved choices.
var (
	On   = NewChoiceValue("on")
	Off  = NewChoiceValue("off")  // also disables the override of a schedule
	Auto = NewChoiceValue("auto") // selects Definition.ComputeAuto
)

// NewNumberValue returns a numeric value.
func NewNumberValue(number float64) Value { return Value{Number: number} }

// NewChoiceValue returns the value that selects the option choice.
func NewChoiceValue(choice string) Value { return Value{Choice: choice} }

// NewSwitchValue returns On or Off.
func NewSwitchValue(isOn bool) Value {
	if isOn {
		return On
	}
	return Off
}

// String returns the value in a form that Definition.ParseValue reads back exactly.
func (v Value) String() string {
	if v.Choice != "" {
		return v.Choice
	}
	if magnitude := math.Abs(v.Number); magnitude >= 1e16 || magnitude > 0 && magnitude < 1e-6 {
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	}
	return strconv.FormatFloat(v.Number, 'f', -1, 64)
}
