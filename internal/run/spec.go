package run

import (
	"slices"

	"selforg/internal/settings"
)

// Spec is a run as a value. Replaying it gives the same weights, bit for bit.
type Spec struct {
	Settings       settings.Values // at step 0, before any action
	InitialWeights [][]float64     // in the data's units, or nil
	Actions        []Action        // sorted by Step
}

// GetEndStep returns the first step at which the schedules have ended and every action has been applied.
func (s Spec) GetEndStep() int {
	stepCount := s.Settings.Get(settings.StepCount)
	endStep := stepCount
	for _, a := range s.Actions {
		endStep = max(endStep, a.Step)
		if a.Kind == ActionReheat {
			endStep = a.Step + stepCount
		}
	}
	return endStep
}

// CreateVariant returns s with the setting key changed to value, and without the actions that would override that setting.
func (s Spec) CreateVariant(key string, value settings.Value) (Spec, error) {
	variantSettings, err := s.Settings.WithValue(key, value)
	if err != nil {
		return s, err
	}
	overrideKey := key + settings.OverrideSuffix
	if variantSettings.MustFindDefinition(key).IsScheduleStart {
		variantSettings, _ = variantSettings.WithValue(overrideKey, settings.Off)
	}
	s.Settings = variantSettings
	s.Actions = slices.DeleteFunc(slices.Clone(s.Actions), func(a Action) bool { return a.Key == key || a.Key == overrideKey })
	return s, nil
}
