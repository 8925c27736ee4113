package cli

import (
	"slices"
	"strings"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// This file resolves conflicts between flags and the loaded experiment, and warns about flags that have no effect.

// Settings that several scenes declare, and that flags interact with.
var (
	unitCountSetting = settings.NewInteger("units")
	holdoutSetting   = settings.NewNumber("holdout")
)

// extractAssignmentKeys returns the keys of assignments such as "rate=0.1".
func extractAssignmentKeys(assignments ...[]string) (keys []string) {
	for _, assignment := range slices.Concat(assignments...) {
		key, _, _ := strings.Cut(assignment, "=")
		keys = append(keys, strings.TrimSpace(key))
	}
	return keys
}

// clearScheduleOverrides turns off the constant override of each scheduled setting in keys.
func clearScheduleOverrides(s settings.Values, keys []string) settings.Values {
	for _, key := range keys {
		s, _ = s.WithValue(key+settings.OverrideSuffix, settings.Off) // no-op if key has no schedule
	}
	return s
}

// matchUnitCountToInitialWeights sets the unit count to the number of initial weight rows, if that makes an invalid spec valid.
func matchUnitCountToInitialWeights(spec run.Spec) run.Spec {
	if _, err := run.NewHeadlessRun(spec); err == nil {
		return spec
	}
	resizedSpec := spec
	resizedSpec.Settings, _ = spec.Settings.WithSetting(unitCountSetting, len(spec.InitialWeights)) // validated below
	if _, err := run.NewHeadlessRun(resizedSpec); err != nil {
		return spec
	}
	return resizedSpec
}

// truncateToStepCount removes the actions and captions that would extend the experiment beyond its step count.
func truncateToStepCount(c *commandContext, file *experiment.File) {
	stepCount, hasRemovedItems := file.Runs[0].Settings.Get(settings.StepCount), false
	trackRemoval := func(shouldRemove bool) bool {
		hasRemovedItems = hasRemovedItems || shouldRemove
		return shouldRemove
	}
	for i, spec := range file.Runs {
		file.Runs[i].Actions = slices.DeleteFunc(slices.Clone(spec.Actions), func(a run.Action) bool {
			return trackRemoval(a.Step > stepCount || a.Step > 0 && a.Kind == run.ActionReheat)
		})
	}
	file.Captions = slices.DeleteFunc(slices.Clone(file.Captions), func(caption experiment.Caption) bool {
		return trackRemoval(caption.Step > stepCount)
	})
	file.Step = min(file.Step, stepCount)
	if hasRemovedItems {
		c.printNotices(i18n.Sprintf("the actions and captions that would go on past step %d are left out", stepCount))
	}
}

// selectFirstRun returns the base run for --vary and --repeat, and warns if file has other runs.
func selectFirstRun(c *commandContext, file experiment.File) run.Spec {
	if len(file.Runs) > 1 {
		c.printNotices(i18n.Sprintf("only the first of the experiment's %d runs is varied, and the others are left out", len(file.Runs)))
	}
	return file.Runs[0]
}

// warnAboutIneffectiveSettings reports an automatic holdout, and each key of --set or --vary that affects none of runs.
func (f *experimentFlags) warnAboutIneffectiveSettings(c *commandContext, runs []run.Spec) {
	s := runs[0].Settings
	hasAutomaticHoldout := s.HasSetting(holdoutSetting) && s.GetRawValue(holdoutSetting.Key) == settings.Auto
	if f.DataSource != "" && hasAutomaticHoldout && s.Get(holdoutSetting) > 0 {
		c.printNotices(i18n.Sprintf("%.0f %% of the rows are held out for testing; --set holdout=0 learns from all",
			100*s.Get(holdoutSetting)))
	}
	for _, key := range extractAssignmentKeys(f.Assignments, f.Variations) {
		// An action may make the setting effective at a later step.
		isEffective := func(r run.Spec) bool {
			return len(r.Actions) > 0 || r.Settings.IsVisible(r.Settings.MustFindDefinition(key))
		}
		if !slices.ContainsFunc(runs, isEffective) && !affectsAutomaticSetting(runs[0].Settings, key) {
			c.printNotices(i18n.Sprintf("%s has no effect with the other settings", key))
		}
	}
}

// affectsAutomaticSetting reports whether a visible automatic setting depends on key, as a chain's "units" depends on "cols".
func affectsAutomaticSetting(s settings.Values, key string) bool {
	changedValues, err := s.WithValue(key, settings.NewNumberValue(s.GetValue(key).Number+1))
	return err == nil && slices.ContainsFunc(s.GetSchema().ListSettings(), func(definition *settings.Definition) bool {
		return s.IsVisible(definition) && s.GetValue(definition.Key) != changedValues.GetValue(definition.Key)
	})
}
