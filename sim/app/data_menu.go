package app

import (
	"fmt"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/sim/widget"
)

// dataMenuState is the state of the Data menu.
type dataMenuState struct {
	showsAllDatasets bool
	userTables       []*userTable        // most recently used first
	suitedNames      map[string][]string // the results of listSuitedDatasets, by scene ID
}

// userTable is a table that the user has imported or drawn in this window.
type userTable struct {
	table          *dataset.Table
	scale          settings.Value
	isValidByScene map[string]bool // computed lazily, because validation can read every cell
}

// isVersionOf reports whether table is the same import or drawing as t, possibly with other rows.
func (t *userTable) isVersionOf(table *dataset.Table) bool {
	return t.table.Name == table.Name && slices.Equal(t.table.Columns, table.Columns)
}

// recordUserTable adds the custom table of the selected run to the Data menu, or updates its entry.
func (a *App) recordUserTable() {
	const maxUserTableCount = 8
	doc, state := a.getDocument(), &a.dataMenu
	settingValues := doc.GetSelectedSettings()
	table := settingValues.GetSourceTable()
	if settingValues.Get(settings.Dataset) != settings.CustomDataset || len(table.Rows) == 0 || doc.Player.IsUnmodified() ||
		len(state.userTables) > 0 && state.userTables[0].table == table {
		return
	}
	entry := &userTable{table: table, scale: settings.Auto, isValidByScene: map[string]bool{}}
	if i := slices.IndexFunc(state.userTables, func(t *userTable) bool { return t.isVersionOf(table) }); i >= 0 {
		state.userTables = slices.Delete(state.userTables, i, i+1)
	}
	if settingValues.HasSetting(settings.Scale) {
		entry.scale = settingValues.GetRawValue(settings.Scale.Key)
	}
	state.userTables = append([]*userTable{entry}, state.userTables[:min(len(state.userTables), maxUserTableCount-1)]...)
}

// buildDataMenu returns the import commands, the user's tables and the built-in datasets for the selected run.
func (a *App) buildDataMenu() []widget.MenuItem {
	settingValues := a.getDocument().GetSelectedSettings()
	items := []widget.MenuItem{{Label: i18n.Translate("Import a table or a picture…"), OnSelect: a.showDataFileDialog}}
	if settingValues.Get(settings.Dataset) == settings.CustomDataset && !settingValues.GetTable().IsSynthetic {
		items = append(items, widget.MenuItem{Label: i18n.Translate("Choose this table's columns…"), OnSelect: a.reopenImportDialog})
	}
	if settingValues.WithTable(dataset.NewEmptyDrawing()).Validate() == nil {
		items = append(items, widget.MenuItem{Label: i18n.Translate("Draw your own"), OnSelect: a.startEmptyDataset})
	}
	builtinItems, hasHiddenDatasets := a.buildBuiltinItems(settingValues)
	if state := &a.dataMenu; hasHiddenDatasets {
		items = append(items, widget.MenuItem{
			Label: i18n.Translate("Show all data sets"), IsChecked: state.showsAllDatasets, KeepsMenuOpen: true,
			OnSelect: func() { state.showsAllDatasets = !state.showsAllDatasets },
		})
	}
	return slices.Concat(items, a.buildUserTableItems(settingValues, builtinItems), builtinItems)
}

// buildUserTableItems lists the user's tables that are valid for settingValues, with labels that differ from those of otherItems.
func (a *App) buildUserTableItems(settingValues settings.Values, otherItems []widget.MenuItem) (items []widget.MenuItem) {
	sceneID := settingValues.GetSchema().GetID()
	for _, entry := range a.dataMenu.userTables {
		if _, isKnown := entry.isValidByScene[sceneID]; !isKnown {
			entry.isValidByScene[sceneID] = settingValues.WithTable(entry.table).Validate() == nil
		}
		if !entry.isValidByScene[sceneID] {
			continue
		}
		title := builtin.GetLocalizedTitle(entry.table)
		label := title
		for n := 2; slices.ContainsFunc(slices.Concat(items, otherItems), func(item widget.MenuItem) bool {
			return item.Label == label
		}); n++ {
			label = fmt.Sprintf("%s (%d)", title, n) // a label is also the item's control ID
		}
		isCurrent := settingValues.GetSourceTable() == entry.table
		items = append(items, widget.MenuItem{
			Label: label, Shortcut: i18n.FormatInt(len(entry.table.Rows)) + " × " + i18n.FormatInt(entry.table.GetDimension()),
			IsChecked: isCurrent, OnSelect: func() {
				if !isCurrent {
					a.showError(a.getDocument().UseTable(entry.table, entry.scale))
				}
			},
		})
	}
	return prependHeading(i18n.Translate("Your tables"), items)
}

// buildBuiltinItems lists by group the built-in datasets that suit the scene of settingValues, or all valid ones if showsAllDatasets.
func (a *App) buildBuiltinItems(settingValues settings.Values) (items []widget.MenuItem, hasHiddenDatasets bool) {
	validDatasets, suitedNames := a.getDocument().ListCompatibleDatasets(), a.listSuitedDatasets(settingValues)
	for _, group := range builtin.ListGroups() {
		var groupItems []widget.MenuItem
		for _, definition := range group.Definitions {
			if !slices.ContainsFunc(validDatasets, func(d builtin.Definition) bool { return d.Name == definition.Name }) {
				continue
			}
			isCurrent := definition.Name == settingValues.Get(settings.Dataset)
			isSuited := isCurrent || slices.Contains(suitedNames, definition.Name)
			hasHiddenDatasets = hasHiddenDatasets || !isSuited
			if isSuited || a.dataMenu.showsAllDatasets {
				groupItems = append(groupItems, widget.MenuItem{
					Label: i18n.Translate(definition.Title), IsChecked: isCurrent,
					OnSelect: func() { a.changeSetting(settings.Dataset.Key, settings.NewChoiceValue(definition.Name)) },
				})
			}
		}
		items = append(items, prependHeading(i18n.Translate(group.Label), groupItems)...)
	}
	return items, hasHiddenDatasets
}

// listSuitedDatasets returns the names of the datasets in each group from which the scene of settingValues features a dataset,
// or one of its lessons uses one.
func (a *App) listSuitedDatasets(settingValues settings.Values) []string {
	sceneID := settingValues.GetSchema().GetID()
	if names, ok := a.dataMenu.suitedNames[sceneID]; ok {
		return names
	}
	usedNames := slices.Clone(settingValues.MustFindDefinition(settings.Dataset.Key).FeaturedDatasets)
	for _, lesson := range experiment.ListLessons(sceneID) {
		if file, err := a.scenes.OpenExperiment(lesson.ID); err == nil {
			usedNames = append(usedNames, file.Runs[0].Settings.Get(settings.Dataset))
		}
	}
	var names []string
	for _, group := range builtin.ListGroups() {
		if slices.ContainsFunc(group.Definitions, func(d builtin.Definition) bool { return slices.Contains(usedNames, d.Name) }) {
			for _, definition := range group.Definitions {
				names = append(names, definition.Name)
			}
		}
	}
	a.dataMenu.suitedNames[sceneID] = names
	return names
}

// prependHeading returns items after a heading with label, or nil if there are none.
func prependHeading(label string, items []widget.MenuItem) []widget.MenuItem {
	if len(items) == 0 {
		return nil
	}
	return append([]widget.MenuItem{{Label: label}}, items...)
}
