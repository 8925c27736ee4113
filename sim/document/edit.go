package document

import (
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// ReplaceExperiment loads file as an undoable edit. On error the document is unchanged.
func (d *Document) ReplaceExperiment(file experiment.File) error {
	previousState := d.ToFile()
	if err := d.loadFile(file); err != nil {
		return err
	}
	d.recordEdit(previousState)
	return nil
}

// RestartRuns restarts all runs at step 0 with their current settings. If editSettings is not nil, it is applied to the
// settings of the selected runs. On error the document is unchanged.
func (d *Document) RestartRuns(editSettings func(settings.Values) (settings.Values, error)) error {
	restarted, wasStopped := d.Player.CreateRestartExperiment(), d.Player.GetStopError() != nil
	hasActions := slices.ContainsFunc(d.Player.Runs, func(r *run.Run) bool { return len(r.GetSpec().Actions) > 0 })
	previousRevision, onlyRewinds := d.revision, editSettings == nil && (d.Player.IsUnmodified() || !hasActions)
	if editSettings == nil && d.Player.IsUnmodified() {
		restarted = d.Player.GetExperiment() // keeps the actions that are part of the lesson
	}
	for i := range restarted.Runs {
		spec := &restarted.Runs[i]
		if editSettings == nil || !d.isRunSelected(i) {
			continue
		}
		editedSettings, err := editSettings(spec.Settings)
		if err != nil {
			return err
		}
		spec.Settings = editedSettings
		// User-supplied initial weights are kept only if they are valid for the new settings.
		if spec.InitialWeights != nil {
			if _, err := run.NewHeadlessRun(*spec); err != nil {
				spec.InitialWeights = nil
			}
		}
	}
	defaultSpeed := d.Scene.GetDefaultSpeed(d.GetFirstRunSettings())
	if err := d.ReplaceExperiment(experiment.File{Experiment: restarted}); err != nil {
		return err
	}
	if onlyRewinds {
		d.revision = previousRevision
	}
	if d.StepsPerSecond == defaultSpeed {
		d.StepsPerSecond = d.Scene.GetDefaultSpeed(d.GetFirstRunSettings())
	}
	d.IsPlaying = d.IsPlaying || wasStopped
	return nil
}

// ChangeSetting sets key to value in the selected runs: by a restart if the setting requires one, otherwise as an action.
func (d *Document) ChangeSetting(key string, value settings.Value) error {
	if !d.GetSelectedSettings().MustFindDefinition(key).RestartsRun {
		return d.ApplyAction(run.NewSettingAction(key, value), d.Player.IsMidStep())
	}
	if key == settings.Dataset.Key {
		d.View.Camera = sceneview.Camera{}
	}
	return d.RestartRuns(func(settingValues settings.Values) (settings.Values, error) {
		if !settingValues.HasKey(key) {
			return settingValues, nil
		}
		return settingValues.ApplyValidatedChange(key, value)
	})
}

// UseTable restarts the selected runs on table, with scale as the value of the scale setting where a scene has one.
// It releases the schedule overrides, which were chosen for the previous data.
func (d *Document) UseTable(table *dataset.Table, scale settings.Value) error {
	d.View.Camera = sceneview.Camera{}
	d.lastOfferedTable = table
	return d.RestartRuns(func(settingValues settings.Values) (settings.Values, error) {
		settingValues = releaseOverrides(settingValues).WithTable(table)
		if settingValues.HasSetting(settings.Scale) {
			return settingValues.WithValue(settings.Scale.Key, scale)
		}
		return settingValues, nil
	})
}

// releaseOverrides returns settingValues with every schedule override off.
func releaseOverrides(settingValues settings.Values) settings.Values {
	for _, definition := range settingValues.GetSchema().ListSettings() {
		if strings.HasSuffix(definition.Key, settings.OverrideSuffix) {
			settingValues, _ = settingValues.WithValue(definition.Key, settings.Off) // Off is valid for every override
		}
	}
	return settingValues
}

// AdoptTableFrom returns the document that shows the custom table of source in the scene of d. That is a copy of d if d is modified
// or has a file, so that its own data is not replaced, and otherwise d. Adoption is undoable, but is no modification: source holds
// the table. It returns d unchanged if the table is empty, belongs to an unmodified lesson, is invalid for this scene, or was
// offered to d before.
func (d *Document) AdoptTableFrom(source *Document) *Document {
	sourceSettings := source.GetSelectedSettings()
	table := sourceSettings.GetSourceTable()
	source.lastOfferedTable = table
	isUserTable := sourceSettings.Get(settings.Dataset) == settings.CustomDataset && !source.Player.IsUnmodified()
	isNewTable := table != d.lastOfferedTable && table != d.GetSelectedSettings().GetSourceTable()
	if !isUserTable || !isNewTable || len(table.Rows) == 0 {
		return d
	}
	d.lastOfferedTable = table
	target := d
	if d.IsModified() || d.Path != "" {
		target = &Document{Scene: d.Scene, SelectedRunIndex: d.SelectedRunIndex}
		target.IsPlaying, target.StepsPerSecond = d.IsPlaying, d.StepsPerSecond
		if target.loadFile(experiment.File{Experiment: d.Player.GetExperiment()}) != nil {
			return d
		}
	}
	if target.UseTable(table, settings.Auto) != nil {
		return d
	}
	target.revision = target.savedRevision
	return target
}

// ApplyAction applies action at the current step, or before it if beforeStep, and discards all later actions.
// A setting change applies to the selected runs; any other action applies to all runs.
func (d *Document) ApplyAction(action run.Action, beforeStep bool) error {
	previousState, wasStopped := d.ToFile(), d.Player.GetStopError() != nil
	err := d.Player.ApplyAction(action, beforeStep, func(r *run.Run) bool {
		return action.Key == "" || d.isRunSelected(slices.Index(d.Player.Runs, r))
	})
	if err != nil {
		return err
	}
	d.recordEdit(previousState)
	d.seekTarget = nil
	d.furthestStep = d.Player.GetPosition().Step
	d.IsPlaying = d.IsPlaying || wasStopped && action.Kind == run.ActionAdd
	return nil
}

// ApplyCommand applies a command that pointer input on the scene produced.
func (d *Document) ApplyCommand(command sceneview.Command) error {
	switch command.Mode {
	case sceneview.ApplyAsQueryInput:
		d.View.QueryInput = command.Coordinates
		return nil
	case sceneview.ApplyThenStep:
		if err := d.ApplyAction(command.Action, false); err != nil {
			return err
		}
		d.View.InferenceMode = false
		d.animateNextStep()
		return nil
	case sceneview.ApplyBeforeStep:
		if d.Player.GetPosition().Step == 0 {
			d.Player.SeekTo(run.NewPositionAfter(1))
		}
		return d.ApplyAction(command.Action, true)
	default:
		if command.Key != "" {
			return d.ChangeSetting(command.Key, command.Value)
		}
		return d.ApplyAction(command.Action, false)
	}
}

// EditPresentation calls editPlayer as an undoable edit. It may change the title, panels, captions and lesson, but not the runs.
func (d *Document) EditPresentation(editPlayer func(p *experiment.Player)) {
	previousState := d.ToFile()
	editPlayer(d.Player)
	d.recordEdit(previousState)
}
