package run

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// Action is a user input: a change of the setting Key if that is not empty, and otherwise an operation of the given Kind.
type Action struct {
	Step int // number of steps completed when it applies

	Key   string
	Value settings.Value

	Kind        string
	UnitIndex   int       // from 0; for ActionPresent in a classifier, the class number of the sample instead
	ClassNumber int       // of the points of ActionAdd, from 1; 0 for none
	Coordinates []float64 // a point or a pattern, in the data's units
}

// The action kinds that models implement. Experiment files store a kind under the key "gesture".
const (
	ActionPresent = "present" // Coordinates is the next sample
	ActionMove    = "move"    // sets the weights of UnitIndex to Coordinates
	ActionDisable = "disable" // disables or enables UnitIndex
	ActionFollow  = "follow"  // moves a source that follows the pointer to Coordinates
)

// The action kinds that Run implements. A model receives the edited table through ApplySettings.
const (
	ActionReheat = "reheat" // restarts the schedules
	ActionAdd    = "add"    // appends the points in Coordinates (x₁, y₁, x₂, y₂, …) with ClassNumber
	ActionErase  = "erase"  // removes the points in an ellipse; Coordinates holds its center and its two radii
)

// NewSettingAction returns the action that sets key to v.
func NewSettingAction(key string, v settings.Value) Action { return Action{Key: key, Value: v} }

// isReplacementFor reports whether a overwrites the whole effect of previous, as successive events of a drag do.
func (a Action) isReplacementFor(previous Action) bool {
	return a.Step == previous.Step && a.Key == previous.Key && a.Kind == previous.Kind &&
		(a.Key != "" && previous.Value.Choice == "" || a.Kind == ActionPresent || a.Kind == ActionFollow ||
			a.Kind == ActionMove && a.UnitIndex == previous.UnitIndex)
}

func (a Action) isDataEdit() bool { return a.Kind == ActionAdd || a.Kind == ActionErase }

// editTable returns a copy of t after ActionAdd or ActionErase.
func (a Action) editTable(t *dataset.Table) (*dataset.Table, error) {
	if t.GetDimension() != 2 {
		return nil, i18n.Errorf("%s works on data with 2 columns, and this has %d", a.Kind, t.GetDimension())
	}
	if a.Kind == ActionErase {
		if err := a.ValidateCoordinates(4); err != nil {
			return nil, err
		}
		return t.RemoveRows(func(p []float64) bool {
			return math.Hypot((p[0]-a.Coordinates[0])/a.Coordinates[2], (p[1]-a.Coordinates[1])/a.Coordinates[3]) <= 1
		}), nil
	}
	if err := a.ValidateCoordinates(max(2, len(a.Coordinates)&^1)); err != nil {
		return nil, err
	}
	return t.AppendRows(slices.Collect(slices.Chunk(a.Coordinates, 2)), a.ClassNumber), nil
}

// ValidateCoordinates returns an error unless Coordinates has dimension values within ±dataset.MaxAbsValue.
func (a Action) ValidateCoordinates(dimension int) error {
	if len(a.Coordinates) != dimension {
		return i18n.Errorf("%s needs %d numbers, one per column, and has %d", a.Kind, dimension, len(a.Coordinates))
	}
	for _, v := range a.Coordinates {
		if !(math.Abs(v) <= dataset.MaxAbsValue) {
			return i18n.Errorf("%s cannot use the value %g", a.Kind, v)
		}
	}
	return nil
}

// ValidateUnitIndex returns an error unless UnitIndex is in [0, unitCount).
func (a Action) ValidateUnitIndex(unitCount int) error {
	if a.UnitIndex < 0 || a.UnitIndex >= unitCount {
		return i18n.Errorf("%s names unit %d, but the units are 0 to %d", a.Kind, a.UnitIndex, unitCount-1)
	}
	return nil
}

// ErrInvalidState marks an action that is invalid only in the model's current state, such as one on a unit that a growing network
// does not have yet.
var ErrInvalidState = i18n.Error("that cannot be done at this step")
