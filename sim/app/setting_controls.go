package app

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/sim/widget"
)

// drawSetting draws the control for definition and cuts its rows from remaining.
func (a *App) drawSetting(remaining *render.Rect, definition *settings.Definition) {
	settingValues := a.getDocument().GetSelectedSettings()
	switch {
	case definition.Key == settings.Dataset.Key:
		a.drawDataPicker(remaining, definition)
	case definition.IsScheduleStart:
		a.drawSchedule(remaining, definition)
	case definition.Kind == settings.KindSwitch:
		isOn := settingValues.GetValue(definition.Key) == settings.On
		row, tooltip := remaining.CutTop(widget.FieldHeight), i18n.Translate(definition.Help)
		if a.ui.DrawSwitch("set/"+definition.Key, row, definition.FormatTitle(), a.ui.GetTextStyle(), isOn, tooltip) {
			a.changeSetting(definition.Key, settings.NewSwitchValue(!isOn))
		}
	case definition.Kind == settings.KindChoice:
		a.drawChoice(remaining, definition)
		// A schedule's start value is drawn beside its decay, because its main slider shows the current value.
		if key, isDecay := strings.CutSuffix(definition.Key, settings.DecaySuffix); isDecay && settingValues.HasKey(key) {
			startDefinition := settingValues.MustFindDefinition(key)
			a.drawNumber(remaining, startDefinition, key, i18n.Sprintf("%s at the start", startDefinition.Symbol),
				settingValues.GetValue(key).Number)
		}
	default:
		a.drawNumber(remaining, definition, definition.Key, definition.FormatTitle(), settingValues.GetValue(definition.Key).Number)
	}
}

func (a *App) drawChoice(remaining *render.Rect, definition *settings.Definition) {
	settingValues := a.getDocument().GetSelectedSettings()
	options := settingValues.ListCompatibleOptions(definition)
	labels := make([]string, len(options))
	for i, option := range options {
		labels[i] = i18n.Translate(option.Label)
	}
	if definition.Label != definition.Group {
		a.ui.Canvas.DrawLabel(remaining.CutTop(widget.RowHeight-2), definition.FormatTitle(), a.ui.GetTextStyle())
	}
	currentChoice := settingValues.GetValue(definition.Key).Choice
	selectedIndex := slices.IndexFunc(options, func(option settings.Option) bool { return option.Choice == currentChoice })
	onSelect := func(i int) { a.changeSetting(definition.Key, settings.NewChoiceValue(options[i].Choice)) }
	a.ui.DrawChoice("set/"+definition.Key, remaining.CutTop(widget.FieldHeight), labels, selectedIndex,
		i18n.Translate(definition.Help), onSelect)
	remaining.CutTop(4)
}

// drawSchedule draws the current value of a schedule. The slider sets an override, and the switch clears it.
func (a *App) drawSchedule(remaining *render.Rect, definition *settings.Definition) {
	selectedRun, overrideKey := a.getDocument().GetSelectedRun(), definition.Key+settings.OverrideSuffix
	schedule := selectedRun.GetSettings().GetScheduleByKey(definition.Key)
	value := schedule.ComputeValue(selectedRun.GetScheduleProgress())
	if schedule.Decay == settings.DecayConstant && !schedule.IsOverridden() {
		a.drawNumber(remaining, definition, definition.Key, definition.FormatTitle(), value)
		return
	}
	a.drawNumber(remaining, definition, overrideKey, definition.FormatTitle(), value)
	const switchWidth = 38
	startText, endText := i18n.FormatCompact(schedule.Start), i18n.FormatCompact(schedule.GetFinalValue())
	label := a.ui.GetSmallStyle().SelectFittingText(remaining.W-switchWidth, i18n.Sprintf("follows schedule %s → %s", startText, endText),
		i18n.Sprintf("schedule %s → %s", startText, endText), startText+" → "+endText)
	tooltip := i18n.Translate("Off holds the value where it is; dragging the slider does that too.")
	if a.ui.DrawSwitch("follow/"+definition.Key, remaining.CutTop(22), label, a.ui.GetSmallStyle(), !schedule.IsOverridden(), tooltip) {
		override := settings.NewNumberValue(value)
		if schedule.IsOverridden() {
			override = settings.Off
		}
		a.changeSetting(overrideKey, override)
	}
	remaining.CutTop(4)
}

// drawNumber draws a label, a text field and a slider that set key within the range of definition.
func (a *App) drawNumber(remaining *render.Rect, definition *settings.Definition, key, label string, value float64) {
	u, row := &a.ui, remaining.CutTop(widget.RowHeight)
	displayText := definition.FormatValue(settings.NewNumberValue(value))
	if definition.IsScheduleStart {
		displayText = i18n.FormatSignificant(value, 3)
	}
	fieldBounds := row.CutRight(max(64, u.GetTextStyle().WithBold().MeasureText(displayText)+16))
	fieldBounds.X += 7
	a.drawValueField(definition, key, fieldBounds, strconv.FormatFloat(value, 'g', 10, 64), displayText)
	u.Canvas.DrawLabel(row, u.GetTextStyle().ElideText(label, row.W+14), u.GetTextStyle())
	if u.IsPointerOver(row) {
		u.SetTooltip(row, i18n.Translate(definition.Help))
	}
	if definition.Slider == (settings.Slider{}) {
		return
	}
	fraction := computeSliderFraction(definition.Slider, value)
	sliderState := u.DrawSlider("slider/"+key, remaining.CutTop(22), fraction, i18n.Translate(definition.Help))
	newValue := value
	if sliderState.IsDragged {
		a.draggedSettingKey = definition.Key
		newValue = computeSliderValue(definition, sliderState.Fraction)
	}
	// An arrow key moves the slider until the rounded value changes.
	for sliderState.KeyStep != 0 && newValue == value && fraction >= 0 && fraction <= 1 {
		fraction += float64(sliderState.KeyStep) / 50
		newValue = computeSliderValue(definition, render.ClampValue(fraction, 0, 1))
	}
	if newValue != value {
		a.changeSetting(key, settings.NewNumberValue(newValue))
	}
}

func (a *App) drawValueField(definition *settings.Definition, key string, r render.Rect, text, displayText string) {
	field := widget.TextField{Text: text, DisplayText: displayText, IsBorderless: true, Tooltip: i18n.Translate(definition.Help)}
	inputText, changed := a.ui.DrawTextField("value/"+key, r, field)
	if !changed {
		return
	}
	if definition.Kind == settings.KindInteger {
		inputText = strings.ReplaceAll(inputText, ",", "")
	}
	value, err := definition.ParseValue(inputText)
	a.showError(err)
	if err == nil {
		if value == settings.Auto {
			key = definition.Key
		}
		a.changeSetting(key, value)
	}
}

func computeSliderFraction(slider settings.Slider, value float64) float64 {
	if slider.IsLogarithmic {
		return render.ClampValue(math.Log(max(value, slider.Min)/slider.Min)/math.Log(slider.Max/slider.Min), 0, 1)
	}
	return render.ClampValue((value-slider.Min)/(slider.Max-slider.Min), 0, 1)
}

// computeSliderValue returns the value at fraction of the slider, rounded to a decimal digit that suits its range.
func computeSliderValue(definition *settings.Definition, fraction float64) float64 {
	slider := definition.Slider
	value, resolution := slider.Min+fraction*(slider.Max-slider.Min), (slider.Max-slider.Min)/50
	if slider.IsLogarithmic {
		value = slider.Min * math.Pow(slider.Max/slider.Min, fraction)
		resolution = value / 10
	}
	decimalCount := -int(math.Floor(math.Log10(resolution) + 1e-9))
	if definition.Kind == settings.KindInteger {
		decimalCount = min(decimalCount, 0)
	}
	value, _ = strconv.ParseFloat(strconv.Itoa(int(math.Round(value*math.Pow10(decimalCount))))+"e"+strconv.Itoa(-decimalCount), 64)
	return render.ClampValue(value, slider.Min, slider.Max)
}

// changeSetting sets key in the selected runs. It shows a warning if the change is live and hasScheduleExpired.
func (a *App) changeSetting(key string, value settings.Value) {
	doc := a.getDocument()
	if err := doc.ChangeSetting(key, value); err != nil {
		a.showError(err)
		return
	}
	settingValues := doc.GetSelectedSettings()
	if settingValues.MustFindDefinition(key).RestartsRun || !a.hasScheduleExpired() {
		return
	}
	resumePlayback := func(err error) {
		a.showError(err)
		doc.IsPlaying = true
	}
	a.showToast(&toast{
		topic: scheduleExpiredTopic,
		text:  i18n.Translate("The schedule has run out, so this change acts at the final, low learning rate."),
		actions: []toastAction{
			{i18n.Translate("Rerun with this value"), func() { resumePlayback(doc.RestartRuns(nil)) }},
			{i18n.Translate("Reheat"), func() { resumePlayback(doc.ApplyAction(run.Action{Kind: run.ActionReheat}, false)) }},
		},
	})
}

// hasScheduleExpired reports whether the selected run is past its end step, and its first visible schedule has no override and is
// below a third of its start value.
func (a *App) hasScheduleExpired() bool {
	selectedRun := a.getDocument().GetSelectedRun()
	for _, definition := range selectedRun.GetSettings().GetSchema().ListSettings() {
		if definition.IsScheduleStart && selectedRun.GetSettings().IsVisible(definition) {
			schedule := selectedRun.GetSettings().GetScheduleByKey(definition.Key)
			hasDecayed := !schedule.IsOverridden() && schedule.ComputeValue(selectedRun.GetScheduleProgress()) < schedule.Start/3
			return hasDecayed && selectedRun.GetStep() >= selectedRun.GetEndStep()
		}
	}
	return false
}
