package app

import (
	"path/filepath"

	"selforg/internal/dataset/importer"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/sim/app/dialogs"
)

func (a *App) newDialogEnvironment() *dialogs.Environment {
	return &dialogs.Environment{
		UI: &a.ui, Host: a.host, Scenes: a.scenes, Store: a.store, Jobs: a.jobs, Document: a.getDocument(),
		ShowError:    a.showError,
		ShowDialog:   func(dialog dialogs.Dialog) { a.dialog = dialog },
		RequestFrame: func() { a.requestFrames(1) },
	}
}

func (a *App) showOpenDialog() {
	a.dialog = dialogs.NewFilePicker(a.newDialogEnvironment(), dialogs.FilePickerOptions{
		Title: i18n.Translate("Open"), Extensions: append([]string{experiment.FileExtension}, importer.FileExtensions...),
		OnAccept: a.openPath,
	})
}

func (a *App) showDataFileDialog() {
	options := dialogs.FilePickerOptions{Title: i18n.Translate("Import data"), Extensions: importer.FileExtensions, OnAccept: a.openPath}
	a.dialog = dialogs.NewFilePicker(a.newDialogEnvironment(), options)
}

func (a *App) showSaveDialog() {
	env, doc := a.newDialogEnvironment(), a.getDocument()
	fileName := filepath.Base(doc.Path)
	if doc.Path == "" {
		fileName = env.FindUnusedName(doc.Scene.ID + experiment.FileExtension)
	}
	a.dialog = dialogs.NewFilePicker(env, dialogs.FilePickerOptions{
		Title: i18n.Translate("Save the experiment"), Extensions: []string{experiment.FileExtension},
		IsSaving: true, FileName: fileName, OnAccept: a.saveDocumentTo,
	})
}

func (a *App) showImportDialog(path string) {
	a.inputPaths = append(a.inputPaths, path)
	a.dialog = dialogs.NewImport(a.newDialogEnvironment(), &a.importHistory, path)
}

func (a *App) reopenImportDialog() {
	a.dialog = dialogs.ReopenImport(a.newDialogEnvironment(), &a.importHistory)
}

func (a *App) showExportDialog() {
	a.getDocument().IsPlaying = false
	onExport := func(request dialogs.ExportRequest) { a.startRecording(request, false) }
	a.dialog = dialogs.NewExport(a.newDialogEnvironment(), &a.exportHistory, onExport)
}

func (a *App) showCaptionDialog() {
	a.getDocument().IsPlaying = false
	a.dialog = dialogs.NewCaption(a.getDocument())
}

func (a *App) showGallery() { a.dialog = a.newGallery() }

// showUnsavedWork shows the gallery with every unsaved experiment, instead of only the newest.
func (a *App) showUnsavedWork() {
	gallery := a.newGallery()
	gallery.ShowsAllUnsaved = true
	a.dialog = gallery
}

func (a *App) newGallery() *dialogs.Gallery {
	a.getDocument().IsPlaying = false
	return dialogs.NewGallery(a.newDialogEnvironment(), &a.previewCache, dialogs.GalleryActions{
		OpenScene: a.switchToScene, OpenLesson: a.openLesson, OpenPath: a.openPath, ListUnsaved: a.listUnsavedExperiments,
	})
}

func (a *App) showHelpDialog() {
	help := &dialogs.Help{}
	for _, s := range shortcuts {
		if s.keyLabel != "" {
			help.Entries = append(help.Entries, dialogs.HelpEntry{KeyLabel: s.keyLabel, Description: s.help})
		}
	}
	a.dialog = help
}
