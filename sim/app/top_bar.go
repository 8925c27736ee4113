package app

import (
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/sim/app/dialogs"
	"selforg/sim/widget"
)

func (a *App) drawTopBar(r render.Rect) {
	u, c := &a.ui, a.ui.Canvas
	c.FillRect(r, 0, c.Background)
	c.DrawHairline(r.At(0, 1), r.At(1, 1), 1, c.Border)
	r = r.Inset(margin, 8)
	scene := a.getDocument().Scene
	u.DrawDropdown("scene", r.CutLeft(min(250, r.W-800)), i18n.Translate(scene.Name), i18n.Translate(scene.Summary), a.buildSceneMenu)
	r.CutLeft(6)
	cutButtonBounds := func(label string) render.Rect { return r.CutLeft(u.MeasureButton(label) - 5) }
	drawMenu := func(id, label string, buildItems func() []widget.MenuItem) {
		u.DrawMenuButton(id, cutButtonBounds(label), label, "", buildItems)
	}
	lessonsLabel, lessonsTooltip := i18n.Translate("Lessons"), i18n.Translate("Every scene and lesson, with pictures (L)")
	if u.DrawButton("lessons", cutButtonBounds(lessonsLabel), lessonsLabel, widget.ButtonPlain, lessonsTooltip) {
		a.showGallery()
	}
	drawMenu("file", i18n.Translate("File"), a.buildFileMenu)
	drawMenu("data", i18n.Translate("Data"), a.buildDataMenu)
	drawMenu("views", i18n.Translate("Views"), a.buildViewsMenu)
	if label := i18n.Translate("Wiring"); a.getDocument().Scene.DiagramPanelIDs != nil {
		buttonStyle := widget.ButtonPlain
		if a.isNetworkDiagramVisible() {
			buttonStyle = widget.ButtonSelected
		}
		if u.DrawButton("wiring", cutButtonBounds(label), label, buttonStyle, i18n.Translate("Show the network as a diagram (W)")) {
			a.toggleNetworkDiagram()
		}
	}
	drawMenu("compare", i18n.TranslateInContext("runs: Compare"), a.buildCompareMenu)

	// The right half is laid out right to left but drawn left to right, which is the Tab order.
	recordBounds := r.CutRight(u.MeasureButton(i18n.Translate("Record")) + 16)
	exportBounds := r.CutRight(u.MeasureButton(i18n.Translate("Export")) + 4)
	exportBounds.W -= 6
	otherLanguage, languageLabel := i18n.Chinese, "中文"
	if i18n.GetLanguage() == i18n.Chinese {
		otherLanguage, languageLabel = i18n.English, "EN"
	}
	presentLabel := i18n.TranslateInContext("slides: Present")
	presentBounds := r.CutRight(u.MeasureButton(presentLabel) - 5)
	helpBounds, themeBounds, languageBounds := r.CutRight(24), r.CutRight(28), r.CutRight(42)
	redoBounds, undoBounds := r.CutRight(24), r.CutRight(24)
	if a.getDocument().CanUndo() && u.DrawIconButton("undo", undoBounds, widget.IconUndo, i18n.Translate("Undo (Ctrl+Z)")) {
		a.getDocument().UndoEdit()
	}
	if a.getDocument().CanRedo() && u.DrawIconButton("redo", redoBounds, widget.IconRedo, i18n.Translate("Redo (Ctrl+Y)")) {
		a.getDocument().RedoEdit()
	}
	if u.DrawButton("language", languageBounds, languageLabel, widget.ButtonPlain, "English / 简体中文") {
		a.switchLanguage(otherLanguage)
	}
	if u.DrawIconButton("theme", themeBounds, widget.IconContrast, i18n.Translate("Light or dark (D)")) {
		a.toggleTheme()
	}
	if u.DrawButton("help", helpBounds, "?", widget.ButtonPlain, i18n.Translate("Keyboard shortcuts")) {
		a.showHelpDialog()
	}
	if u.DrawButton("present", presentBounds, presentLabel, widget.ButtonPlain, i18n.Translate("The stage alone, full screen (F5)")) {
		a.togglePresentation()
	}
	exportTooltip := i18n.Translate("Video, stills and tables, with every choice (Ctrl+E)")
	if u.DrawButton("export", exportBounds, i18n.Translate("Export"), widget.ButtonPlain, exportTooltip) {
		a.showExportDialog()
	}
	a.drawRecordButton(recordBounds)
}

func (a *App) drawRecordButton(r render.Rect) {
	c, state := a.ui.Canvas, a.ui.RegisterControl("record", r, i18n.Translate("Write the run so far as a GIF for a slide (G)"))
	fillColor := c.Sample
	if state.IsHovered {
		fillColor = fillColor.MixWith(c.Foreground, 0.15)
	}
	c.FillRect(r, 7, fillColor)
	c.FillCircle(r.At(0, 0.5).Shift(16, 0), 4.5, c.Background)
	c.DrawText(r.At(0, 0.5).Shift(27, 0), i18n.Translate("Record"), a.ui.GetTextStyle().WithBold().WithColor(c.Background))
	if state.WasClicked {
		a.recordDefaultGIF()
	}
}

// switchLanguage sets and stores language, and discards the text that was cached in the previous one.
func (a *App) switchLanguage(language string) {
	a.store.Language = language
	i18n.SetLanguage(language)
	a.exportHistory = dialogs.ExportHistory{}
	a.toasts = slices.DeleteFunc(a.toasts, func(t *toast) bool { return t.job == nil })
	if doc := a.getDocument(); doc.Player.GetStopError() != nil { // repeat the failed step to regenerate the stop reason
		step := doc.GetPosition().Step
		doc.SeekTo(run.NewPositionAfter(step))
		doc.SeekTo(run.NewPositionAfter(step + 1))
	}
}

func (a *App) toggleTheme() {
	if a.store.ThemeName == render.DarkTheme.Name {
		a.store.ThemeName = render.LightTheme.Name
	} else {
		a.store.ThemeName = render.DarkTheme.Name
	}
}

func (a *App) buildSceneMenu() (items []widget.MenuItem) {
	category := ""
	for _, scene := range a.scenes {
		if scene.Category != category {
			category = scene.Category
			items = append(items, widget.MenuItem{Label: i18n.Translate(scene.Category)})
		}
		items = append(items, widget.MenuItem{
			Label: i18n.Translate(scene.Name), IsChecked: scene == a.getDocument().Scene, OnSelect: func() { a.switchToScene(scene) },
		})
	}
	return items
}

func (a *App) isNetworkDiagramVisible() bool {
	doc := a.getDocument()
	return doc.Scene.DiagramPanelIDs != nil && slices.Equal(doc.Player.PanelIDs, doc.Scene.DiagramPanelIDs)
}

func (a *App) toggleNetworkDiagram() {
	panelIDs := a.getDocument().Scene.DiagramPanelIDs
	if a.isNetworkDiagramVisible() {
		panelIDs = nil
	}
	a.setPanelIDs(panelIDs)
}

func (a *App) setPanelIDs(panelIDs []string) {
	a.getDocument().EditPresentation(func(p *experiment.Player) { p.PanelIDs = panelIDs })
}

func (a *App) buildViewsMenu() []widget.MenuItem {
	doc := a.getDocument()
	visibleIDs := a.visiblePanelIDs
	if doc.Player.PanelIDs != nil {
		visibleIDs = doc.Player.PanelIDs
	}
	items := []widget.MenuItem{
		{Label: i18n.Translate("The usual panels"), IsChecked: doc.Player.PanelIDs == nil, OnSelect: func() { a.setPanelIDs(nil) }},
	}
	items = append(items, dialogs.BuildPanelMenu(doc, visibleIDs, a.setPanelIDs)...)
	items = append(items, widget.MenuItem{Label: i18n.Translate("Make largest")})
	for _, panel := range doc.Scene.ListVisiblePanels(doc.GetFirstRunSettings()) {
		if i := slices.Index(visibleIDs, panel.ID); i > 0 && !panel.IsOverlay {
			items = append(items, widget.MenuItem{Label: "↑ " + i18n.Translate(panel.Name), OnSelect: func() {
				a.setPanelIDs(slices.Concat(visibleIDs[i:i+1], visibleIDs[:i], visibleIDs[i+1:]))
			}})
		}
	}
	if items[len(items)-1].OnSelect == nil {
		items = items[:len(items)-1]
	}
	return items
}
