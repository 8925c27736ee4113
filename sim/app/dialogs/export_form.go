package dialogs

import (
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/record"
	"selforg/sim/widget"
)

var (
	formats      = []record.Format{record.GIF, record.MP4, record.FrameSequence, record.PNG, record.SVG, record.PDF, record.CSV}
	formatLabels = []string{"GIF animation", "MP4 video", "Numbered PNG frames", "PNG still", "SVG still", "PDF still", "CSV table"}
	tableTexts   = map[string]struct{ label, help string }{
		record.TableWeights: {"Weights", "A row for each unit, with its weights in the data's units."},
		record.TableCurves:  {"Curves", "A row for each measured step, with the value of every curve."},
		record.TableRows:    {"Rows", "Your own rows, with the winner and its distance appended."},
	}
)

// form draws labeled rows, cutting each from remaining. Its methods translate the labels.
type form struct {
	env       *Environment
	remaining *render.Rect
}

func (f form) cutLabeledRow(label string) render.Rect {
	row := f.remaining.CutTop(widget.FieldHeight)
	f.remaining.CutTop(5)
	f.env.UI.Canvas.DrawLabel(row.CutLeft(92), i18n.Translate(label), f.env.UI.GetTextStyle())
	return row
}

// drawChoiceRow draws a selector with one label per element of values, and stores the selection in value.
func (f form) drawChoiceRow[T comparable](id, label string, value *T, values []T, labels ...string) {
	localizedLabels := make([]string, len(labels))
	for i, englishLabel := range labels {
		localizedLabels[i] = i18n.Translate(englishLabel)
	}
	f.env.UI.DrawChoice(id, f.cutLabeledRow(label), localizedLabels, slices.Index(values, *value), "", func(i int) { *value = values[i] })
}

func (f form) drawSwitchRow(id, label string, value *bool, isInverted bool) {
	u := f.env.UI
	if u.DrawSwitch(id, f.remaining.CutTop(widget.RowHeight+1), i18n.Translate(label), u.GetTextStyle(), *value != isInverted, "") {
		*value = !*value
	}
}

// drawNumberField returns the number typed into the field if it is within limits, and otherwise value.
// If placeholder is not empty, an empty field stands for 0.
func (f form) drawNumberField(id string, r render.Rect, value float64, placeholder string, limits settings.Definition) float64 {
	text := settings.NewNumberValue(value).String()
	if value == 0 && placeholder != "" {
		text = ""
	}
	inputText, changed := f.env.UI.DrawTextField(id, r, widget.TextField{Text: text, Placeholder: placeholder})
	if !changed {
		return value
	} else if strings.TrimSpace(inputText) == "" && placeholder != "" {
		return 0
	}
	if limits.Kind == settings.KindInteger {
		inputText = strings.ReplaceAll(inputText, ",", "")
	}
	parsed, err := limits.ParseValue(inputText)
	f.env.ShowError(err)
	if err != nil {
		return value
	}
	return parsed.Number
}

func (f form) drawStepField(id string, r render.Rect, step *int) {
	*step = int(f.drawNumberField(id, r, float64(*step), "", newStepLimits()))
}

func (d *Export) drawChoices(env *Environment, remaining *render.Rect) {
	f, options := form{env, remaining}, &d.options
	f.drawChoiceRow("format", "Format", &d.format, formats, formatLabels...)
	if d.format.IsAnimated() {
		d.drawTiming(f)
	} else {
		f.drawStepField("to", f.cutLabeledRow("Step"), &options.LastStep)
	}
	if d.format == record.CSV {
		f.drawChoiceRow("table", "Table", &options.TableKind, []string{record.TableWeights, record.TableCurves, record.TableRows},
			tableTexts[record.TableWeights].label, tableTexts[record.TableCurves].label, tableTexts[record.TableRows].label)
		return
	}
	if !d.format.IsAnimated() {
		d.drawSnapshotSteps(f)
	}
	d.drawSize(f)
	f.drawChoiceRow("theme", "Theme", &options.ThemeName, []string{render.LightTheme.Name, render.DarkTheme.Name}, "Light", "Dark")
	f.drawChoiceRow("layout", "Layout", &options.UseFullLayout, []bool{false, true}, "Slide", "As in the window")
	d.drawPanels(f)
	titleField := widget.TextField{Text: d.title, Placeholder: i18n.Translate(env.Document.Scene.Name)}
	if inputText, changed := env.UI.DrawTextField("title", f.cutLabeledRow("Title"), titleField); changed {
		d.title = inputText
	}
	f.drawSwitchRow("show-title", "Title and legend", &options.HideTitle, true)
	f.drawSwitchRow("show-strip", "Formula", &options.HideFormulaBar, true)
	if len(d.experiment.Captions) > 0 {
		f.drawSwitchRow("show-captions", "Captions", &options.HideCaptions, true)
	}
	if d.format != record.MP4 {
		f.drawSwitchRow("transparent", "Transparent background", &options.IsTransparent, false)
	}
	if d.format == record.GIF {
		f.drawSwitchRow("loop", "Loop", &options.PlayOnce, true)
	}
}

func (d *Export) drawTiming(f form) {
	u, options := f.env.UI, &d.options
	row := f.cutLabeledRow("Steps")
	f.drawStepField("from", row.CutLeft(row.W/2-14), &options.FirstStep)
	u.Canvas.DrawLabel(row.CutLeft(28), "→", u.GetSmallStyle().AlignCenter())
	f.drawStepField("to", row, &options.LastStep)
	pacings := []string{"", sceneview.PacingEven, sceneview.PacingEarly, sceneview.PacingPhases}
	f.drawChoiceRow("pacing", "Pacing", &options.Pacing, pacings, "As suits the scene", "Even", "Slow at first", "Phase by phase")
	cutRowWithUnit := func(label, unit string) render.Rect {
		row := f.cutLabeledRow(label)
		u.Canvas.DrawLabel(row.CutRight(row.W/2+6), i18n.Translate(unit), u.GetSmallStyle())
		row.CutRight(8)
		return row
	}
	options.DurationSeconds = f.drawNumberField("duration", cutRowWithUnit("Duration", "seconds"), options.DurationSeconds,
		i18n.Translate("automatic"), settings.Definition{Key: i18n.Translate("the duration"), Min: 0.02, Max: 1e6})
	options.HoldSeconds = f.drawNumberField("hold", cutRowWithUnit("Hold", "seconds at the end"), options.HoldSeconds,
		"", settings.Definition{Key: i18n.Translate("the hold"), Max: record.MaxHoldSeconds})
	options.FPS = f.drawNumberField("fps", cutRowWithUnit("Frame rate", "per second"), options.FPS, "",
		settings.Definition{Key: i18n.Translate("the frame rate"), Min: 0.1, Max: record.MaxFPS})
}

func (d *Export) drawSnapshotSteps(f form) {
	var texts []string
	for _, step := range d.options.SnapshotSteps {
		texts = append(texts, strconv.Itoa(step))
	}
	field := widget.TextField{
		Text: strings.Join(texts, " "), Placeholder: i18n.Translate("steps side by side: 0 100 3000"),
		Tooltip: i18n.Translate("Several steps in one picture, for a handout."),
	}
	inputText, changed := f.env.UI.DrawTextField("stills", f.cutLabeledRow("Handout"), field)
	if !changed {
		return
	}
	var steps []int
	limits := newStepLimits()
	for token := range strings.FieldsSeq(strings.ReplaceAll(inputText, ",", " ")) {
		parsed, err := limits.ParseValue(token)
		f.env.ShowError(err)
		if err != nil {
			return
		}
		steps = append(steps, int(parsed.Number))
	}
	d.options.SnapshotSteps = steps
}

func (d *Export) drawSize(f form) {
	u, size, row := f.env.UI, &d.options.Size, f.cutLabeledRow("Size")
	name := i18n.Translate("Other")
	var items []widget.MenuItem
	for _, preset := range record.SizePresets {
		items = append(items, widget.MenuItem{
			Label: i18n.Translate(preset.Name), IsChecked: preset.Size == *size, OnSelect: func() { *size = preset.Size },
		})
		if preset.Size == *size {
			name = i18n.Translate(preset.Name)
		}
	}
	u.DrawDropdown("size", row.CutLeft(104), name, "", func() []widget.MenuItem { return items })
	row.CutLeft(8)
	text, _ := size.MarshalText()
	if inputText, changed := u.DrawTextField("pixels", row, widget.TextField{Text: string(text)}); changed {
		var parsedSize record.Size
		err := parsedSize.UnmarshalText([]byte(inputText))
		f.env.ShowError(err)
		if err == nil {
			*size = parsedSize
		}
	}
}

func (d *Export) drawPanels(f form) {
	scene, settingValues := f.env.Document.Scene, f.env.Document.GetFirstRunSettings()
	mainPanelIDs := scene.SelectMainPanelIDs(settingValues, d.panelIDs)
	label := i18n.Translate("Chosen panels")
	if d.panelIDs == nil {
		label = i18n.Translate("The usual panels")
	} else if slices.Equal(d.panelIDs, mainPanelIDs) {
		label = i18n.Translate("The main one alone")
	}
	f.env.UI.DrawDropdown("panels", f.cutLabeledRow("Panels"), label, "", func() []widget.MenuItem {
		visibleIDs := d.panelIDs
		if visibleIDs == nil {
			visibleIDs = scene.GetDefaultPanels(settingValues, !d.options.UseFullLayout)
		}
		return append([]widget.MenuItem{
			{Label: i18n.Translate("The usual panels"), OnSelect: func() { d.panelIDs = nil }},
			{Label: i18n.Translate("The main one alone"), OnSelect: func() { d.panelIDs = mainPanelIDs }},
		}, BuildPanelMenu(f.env.Document, visibleIDs, func(panelIDs []string) { d.panelIDs = panelIDs })...)
	})
}

func newStepLimits() settings.Definition {
	return settings.Definition{Key: i18n.Translate("a step"), Kind: settings.KindInteger, Max: settings.MaxStepCount}
}
