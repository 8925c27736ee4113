// Package settings declares what users can set, and holds the values of one run. Scenes read a value through a typed
// Setting handle; the window, the command line and the file format work on any Definition by its key.
package settings

import "slices"

// Setting is a typed handle of one setting. A handle is declared once, so a wrong key or type does not compile.
type Setting[T comparable] struct {
	Key string

	kind   Kind
	decode func(Value) T
	encode func(T) Value
}

// NewNumber returns the handle of a real-valued setting.
func NewNumber(key string) Setting[float64] {
	return Setting[float64]{key, KindNumber, func(v Value) float64 { return v.Number }, NewNumberValue}
}

// NewInteger returns the handle of an integer setting.
func NewInteger(key string) Setting[int] {
	return Setting[int]{
		key, KindInteger, func(v Value) int { return int(v.Number) }, func(n int) Value { return NewNumberValue(float64(n)) },
	}
}

// NewChoice returns the handle of a setting whose value is the Choice of one of its options.
func NewChoice(key string) Setting[string] {
	return Setting[string]{key, KindChoice, func(v Value) string { return v.Choice }, NewChoiceValue}
}

// NewSwitch returns the handle of a Boolean setting.
func NewSwitch(key string) Setting[bool] {
	return Setting[bool]{key, KindSwitch, func(v Value) bool { return v == On }, NewSwitchValue}
}

// Get returns the effective value of setting. It searches the schema, so a model reads its settings in ApplySettings, not
// in every step.
func (s Values) Get[T comparable](setting Setting[T]) T {
	return setting.decode(s.GetValue(setting.Key))
}

// HasSetting reports whether the scene declares setting.
func (s Values) HasSetting[T comparable](setting Setting[T]) bool { return s.HasKey(setting.Key) }

// WithSetting is WithValue for a typed handle.
func (s Values) WithSetting[T comparable](setting Setting[T], value T) (Values, error) {
	return s.WithValue(setting.Key, setting.encode(value))
}

// EncodeValue converts value to its untyped form.
func (h Setting[T]) EncodeValue(value T) Value { return h.encode(value) }

// Define completes definition with the handle's key and kind, and with defaultValue.
func (h Setting[T]) Define(defaultValue T, definition Definition) *Definition {
	definition.Key, definition.Kind, definition.Default = h.Key, h.kind, h.encode(defaultValue)
	return &definition
}

// DefineAuto completes definition with the handle's key and kind. Until the user sets it, computeValue gives its value.
func (h Setting[T]) DefineAuto(computeValue func(Values) T, definition Definition) *Definition {
	definition.Key, definition.Kind = h.Key, h.kind
	return h.SetAuto([]*Definition{&definition}, computeValue)
}

// FindDefinition returns the handle's entry in definitions, which must contain it, so that a scene can adjust a shared
// declaration.
func (h Setting[T]) FindDefinition(definitions []*Definition) *Definition {
	return definitions[slices.IndexFunc(definitions, func(d *Definition) bool { return d.Key == h.Key })]
}

// SetAuto makes computeValue the default of the handle's entry in definitions, and returns that entry.
func (h Setting[T]) SetAuto(definitions []*Definition, computeValue func(Values) T) *Definition {
	definition := h.FindDefinition(definitions)
	definition.ComputeAuto = func(s Values) Value { return h.encode(computeValue(s)) }
	return definition
}

// IsOneOf returns a predicate that reports whether the setting has one of values.
func (h Setting[T]) IsOneOf(values ...T) func(Values) bool {
	return func(s Values) bool { return slices.Contains(values, s.Get(h)) }
}

// SelectByCondition returns a function for DefineAuto that gives trueValue if isSatisfied, and falseValue otherwise.
func SelectByCondition[T comparable](isSatisfied func(Values) bool, trueValue, falseValue T) func(Values) T {
	return func(s Values) T {
		if isSatisfied(s) {
			return trueValue
		}
		return falseValue
	}
}
