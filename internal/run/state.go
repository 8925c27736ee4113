package run

import (
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// state is the part of a run that depends on the step. A checkpoint is a copy of it.
type state struct {
	model              Model
	curveCache         CurveCache
	settings           settings.Values
	history            History // has Stride 0 in a headless run
	step               int     // number of completed steps
	appliedActionCount int
	scheduleStartStep  int // step of the last reheating, or 0
}

func (s *state) cloneState() state {
	clone := *s
	clone.model, clone.history = CloneModel(s.model), s.history.clipCapacity()
	return clone
}

// executeAction leaves s unchanged if it returns an error.
func (s *state) executeAction(a Action) error {
	switch {
	case a.Key != "":
		settingValues, err := s.settings.ApplyValidatedChange(a.Key, a.Value)
		if err != nil {
			return err
		}
		if settingValues.MustFindDefinition(a.Key).RestartsRun {
			return i18n.Errorf("%s restarts the run, so it cannot change on the way", a.Key)
		}
		s.replaceSettings(settingValues)
	case a.isDataEdit():
		table, err := a.editTable(s.settings.GetTable())
		if err != nil {
			return err
		}
		settingValues := s.settings.WithDerivedTable(table)
		if err := settingValues.Validate(); err != nil {
			return err
		}
		s.replaceSettings(settingValues)
	case a.Kind == ActionReheat:
		s.scheduleStartStep = s.step
	default:
		return s.model.ApplyAction(a)
	}
	return nil
}

func (s *state) replaceSettings(settingValues settings.Values) {
	s.settings = settingValues
	s.model.ApplySettings(settingValues)
}
