package app

import (
	"slices"
	"strconv"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/document"
	"selforg/sim/widget"
)

// buildCompareMenu returns the comparisons for the selected run: variants of one setting, or another scene on the same data.
func (a *App) buildCompareMenu() (items []widget.MenuItem) {
	doc := a.getDocument()
	base := doc.Player.CreateRestartExperiment()
	base.Runs = []run.Spec{doc.GetSelectedRun().CreateRestartSpec()}
	settingValues := base.Runs[0].Settings
	startComparison := func(comparison experiment.Experiment, err error) {
		switch {
		case err != nil:
		case a.scenes.GetScene(comparison.Runs[0].Settings) == doc.Scene:
			err = doc.ReplaceExperiment(experiment.File{Experiment: comparison})
		default: // the selected run belongs to another scene, so its variants open in that scene
			comparison.PanelIDs = nil
			err = a.openDocument(experiment.File{Experiment: comparison}, "")
		}
		a.showError(err)
		a.getDocument().SelectedRunIndex = document.AllRuns
		a.getDocument().IsPlaying = true
	}
	if len(doc.Player.Runs) > 1 {
		singleRun := base
		if a.scenes.GetScene(settingValues) != doc.Scene {
			singleRun.Runs = []run.Spec{doc.Player.Runs[0].CreateRestartSpec()}
		}
		items = append(items, widget.MenuItem{
			Label: i18n.Translate("Back to one run"), OnSelect: func() { startComparison(singleRun, nil) },
		})
	}
	items = append(items, widget.MenuItem{Label: i18n.Translate("Side by side, with another")})
	for _, definition := range settingValues.GetSchema().ListSettings() {
		isOffered := definition.Section <= settings.SectionPrimary || definition.Key == settings.Seed.Key || definition.Key == "init"
		values := listComparisonValues(settingValues, definition)
		if isOffered && len(values) > 1 && settingValues.IsVisible(definition) {
			items = append(items, widget.MenuItem{
				Label: definition.FormatTitle(), OnSelect: func() { startComparison(base.CreateVariants(definition.Key, values)) },
			})
		}
	}
	heading := i18n.Translate("Add a scene, on the same data")
	for _, scene := range a.scenes {
		if len(doc.Player.Runs) == experiment.MaxRunCount || scene == doc.Scene || !hasCommonMetric(scene, doc.Scene) {
			continue
		}
		if heading != "" {
			items = append(items, widget.MenuItem{Label: heading})
			heading = ""
		}
		items = append(items, widget.MenuItem{Label: i18n.Translate(scene.Name), OnSelect: func() {
			comparison, otherSettings := doc.Player.CreateRestartExperiment(), scene.GetDefaultSettings().WithDataFrom(settingValues)
			comparison.Runs = append(comparison.Runs, run.Spec{Settings: otherSettings})
			comparison.PanelIDs = nil
			startComparison(comparison, nil)
		}})
	}
	return items
}

func hasCommonMetric(a, b *sceneview.Scene) bool {
	return slices.ContainsFunc(a.ListCurves(), func(metric run.MetricDefinition) bool {
		return metric.IsCompared && slices.ContainsFunc(b.ListCurves(), func(other run.MetricDefinition) bool {
			return other.Key == metric.Key && other.IsCompared
		})
	})
}

// listComparisonValues returns the current value of definition and others that give visibly different results.
func listComparisonValues(settingValues settings.Values, definition *settings.Definition) (values []settings.Value) {
	currentValue := settingValues.GetValue(definition.Key)
	switch {
	case definition.Key == settings.Seed.Key:
		return []settings.Value{
			currentValue, settings.NewNumberValue(currentValue.Number + 1), settings.NewNumberValue(currentValue.Number + 2),
		}
	case definition.Kind == settings.KindSwitch:
		return []settings.Value{settings.Off, settings.On}
	case definition.Kind == settings.KindChoice:
		values = []settings.Value{currentValue}
		for _, option := range settingValues.ListCompatibleOptions(definition) {
			isFeatured := definition.FeaturedDatasets == nil || slices.Contains(definition.FeaturedDatasets, option.Choice)
			if isFeatured && option.Choice != currentValue.Choice && len(values) < experiment.MaxRunCount {
				values = append(values, settings.NewChoiceValue(option.Choice))
			}
		}
		return values
	case definition.Slider == (settings.Slider{}):
		return nil
	}
	const spacing, endMargin = 0.27, 0.08 // fractions of the slider range; its limits usually give degenerate runs
	centerFraction := render.ClampValue(computeSliderFraction(definition.Slider, currentValue.Number), spacing, 1-spacing)
	for _, fraction := range []float64{centerFraction - spacing, centerFraction, centerFraction + spacing} {
		value := computeSliderValue(definition, render.ClampValue(fraction, endMargin, 1-endMargin))
		if definition.Slider.IsLogarithmic {
			value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 0, 64), 64)
		}
		values = append(values, settings.NewNumberValue(render.ClampValue(value, definition.Slider.Min, definition.Slider.Max)))
	}
	values[int((computeSliderFraction(definition.Slider, currentValue.Number)-centerFraction)/spacing+1.5)] = currentValue
	return slices.Compact(values)
}

// drawRunPicker draws the control that selects which of the compared runs the settings apply to.
func (a *App) drawRunPicker(remaining *render.Rect) {
	u, doc := &a.ui, a.getDocument()
	runCount := len(doc.Player.Runs)
	if runCount == 1 {
		return
	}
	labels := []string{i18n.Translate("All")}
	for i := range runCount {
		labels = append(labels, sceneview.GetRunLetter(i))
	}
	a.ui.DrawHeading(remaining, i18n.Translate("The controls change"))
	u.DrawChoice("run", remaining.CutTop(widget.FieldHeight), labels, doc.SelectedRunIndex+1,
		i18n.Translate("Which of the compared runs the controls below act on."), func(i int) { doc.SelectedRunIndex = i - 1 })
	row, restarted := remaining.CutTop(widget.RowHeight+2), doc.Player.CreateRestartExperiment()
	removeLabel := i18n.Sprintf("Remove %s", sceneview.GetRunLetter(max(0, doc.SelectedRunIndex)))
	if runCount < experiment.MaxRunCount &&
		u.DrawButton("add-run", row.CutLeft(row.W/2), i18n.Translate("Add a run"), widget.ButtonLink, "") {
		restarted.Runs = append(restarted.Runs, doc.GetSelectedRun().CreateRestartSpec())
		a.showError(doc.ReplaceExperiment(experiment.File{Experiment: restarted}))
		doc.SelectedRunIndex = len(doc.Player.Runs) - 1
	} else if doc.SelectedRunIndex > 0 && u.DrawButton("remove-run", row, removeLabel, widget.ButtonLink, "") {
		restarted.Runs = slices.Delete(restarted.Runs, doc.SelectedRunIndex, doc.SelectedRunIndex+1)
		doc.SelectedRunIndex = document.AllRuns
		a.showError(doc.ReplaceExperiment(experiment.File{Experiment: restarted}))
	}
}
