package dialogs

import (
	"selforg/internal/dataset/importer"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/sim/widget"
)

// drawOptions cuts rows from the top of remaining for the options that apply to the whole table.
func (d *Import) drawOptions(env *Environment, remaining *render.Rect) {
	const dropdownWidth, labelGap, gap = 148, 8, 18
	u, rawTable, style := env.UI, d.rawTable, env.UI.GetTextStyle()
	var row render.Rect
	allocateBounds := func(width float64) render.Rect {
		if width > row.W {
			row = remaining.CutTop(widget.FieldHeight)
			remaining.CutTop(8)
		}
		bounds := row.CutLeft(width)
		row.CutLeft(min(gap, row.W))
		return bounds
	}
	drawDropdown := func(id, label, selectedText string, listItems func() []widget.MenuItem) {
		bounds := allocateBounds(style.MeasureText(label) + labelGap + dropdownWidth)
		u.Canvas.DrawLabel(bounds, label, style)
		u.DrawDropdown(id, bounds.CutRight(dropdownWidth), selectedText, "", listItems)
	}
	// drawToggle draws a checkbox for the option flagName, whose values are offValue and onValue.
	drawToggle := func(flagName, label string, isOn bool, offValue, onValue string) {
		if !u.DrawCheckbox(flagName, allocateBounds(style.WithMedium().MeasureText(label)+26), label, isOn) {
			return
		}
		if isOn {
			onValue = offValue
		}
		d.changeOption(env, flagName, onValue)
	}

	labelName := i18n.Translate("None")
	if d.selection.Label >= 0 {
		labelName = rawTable.Columns[d.selection.Label].Name
	}
	drawDropdown("label", i18n.Translate("Label"), labelName, func() []widget.MenuItem { return d.buildLabelMenu(env) })
	if settingValues := env.Document.GetSelectedSettings(); settingValues.HasSetting(settings.Scale) {
		scale := settingValues.MustFindDefinition(settings.Scale.Key)
		selectedText, items := "", []widget.MenuItem(nil)
		for _, option := range append([]settings.Option{{Choice: settings.Auto.Choice, Label: "Automatic"}}, scale.Options...) {
			items = append(items, widget.MenuItem{Label: i18n.Translate(option.Label), OnSelect: func() { d.scale = option.Choice }})
			if option.Choice == d.scale {
				selectedText = i18n.Translate(option.Label)
			}
		}
		drawDropdown("scale", scale.FormatTitle(), selectedText, func() []widget.MenuItem { return items })
	}
	if len(d.sheetNames) > 1 {
		drawDropdown("sheet", i18n.Translate("Sheet"), rawTable.SheetName, func() []widget.MenuItem { return d.buildSheetMenu(env) })
	}
	if !rawTable.HasDeclaredHeader {
		drawToggle("header", i18n.Translate("First row is names"), rawTable.HasHeader, importer.HeaderAbsent, importer.HeaderPresent)
	}
	drawToggle("missing", i18n.Translate("Fill gaps with the mean"), d.options.MissingValues == importer.MissingMean,
		importer.MissingDrop, importer.MissingMean)
	if rawTable.HasSummaryRows {
		drawToggle("summary-rows", i18n.Translate("Keep summary rows"), d.options.SummaryRows == importer.SummaryRowsKeep,
			importer.SummaryRowsDrop, importer.SummaryRowsKeep)
	}
}

func (d *Import) buildLabelMenu(env *Environment) []widget.MenuItem {
	const maxItemCount, endColumnCount = 48, 3
	items := []widget.MenuItem{{Label: i18n.Translate("None"), OnSelect: func() { d.selectLabel(env, -1) }}}
	for k, column := range d.rawTable.Columns {
		// In a wide table, only text columns and those at either end are offered.
		if count := len(d.rawTable.Columns); count < maxItemCount || !column.IsNumeric || k < endColumnCount || k >= count-endColumnCount {
			items = append(items, widget.MenuItem{
				Label: column.Name, IsChecked: k == d.selection.Label, OnSelect: func() { d.selectLabel(env, k) },
			})
		}
	}
	return items[:min(len(items), maxItemCount)]
}

func (d *Import) buildSheetMenu(env *Environment) (items []widget.MenuItem) {
	for _, sheet := range d.sheetNames {
		items = append(items, widget.MenuItem{Label: sheet, OnSelect: func() { d.changeOption(env, "sheet", sheet) }})
	}
	return items
}
