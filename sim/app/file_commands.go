package app

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/sim/jobs"
	"selforg/sim/widget"
)

func (a *App) buildFileMenu() []widget.MenuItem {
	items := []widget.MenuItem{
		{Label: i18n.Translate("Open…"), Shortcut: "Ctrl+O", OnSelect: a.showOpenDialog},
		{Label: i18n.Translate("Save"), Shortcut: "Ctrl+S", OnSelect: a.saveDocument},
		{Label: i18n.Translate("Save as…"), OnSelect: a.showSaveDialog},
		{Label: i18n.Translate("Export…"), Shortcut: "Ctrl+E", OnSelect: a.showExportDialog},
		{Label: i18n.Translate("Title and caption…"), OnSelect: a.showCaptionDialog},
	}
	items = append(items, widget.MenuItem{Label: i18n.Translate("Unsaved work…"), OnSelect: a.showUnsavedWork})
	if len(a.store.RecentPaths) > 0 {
		items = append(items, widget.MenuItem{Label: i18n.Translate("Recent")})
	}
	for _, path := range a.store.RecentPaths {
		items = append(items, widget.MenuItem{Label: filepath.Base(path), OnSelect: func() { a.openPath(path) }})
	}
	return items
}

// showStartupHint offers a recovery file that no launch has offered yet or, on the first launch, shows a usage hint.
func (a *App) showStartupHint() {
	switch files := a.store.ListRecoveryFiles(); {
	case len(files) > 0 && files[0].ModTime.UnixMilli() > a.store.AnnouncedRecoveryTime:
		a.store.AnnouncedRecoveryTime = files[0].ModTime.UnixMilli()
		a.showToast(&toast{topic: "startup", text: i18n.Translate("Your unsaved work was kept."), actions: []toastAction{
			{i18n.Translate("Resume it"), func() { a.openRecoveryFile(files[0]) }}, {i18n.Translate("Show all"), a.showUnsavedWork},
		}})
	case !a.store.HasShownStartupHint && a.store.IsPersistent():
		a.showToast(&toast{topic: "startup", text: i18n.Translate("Drag the sliders while it learns. Space pauses, and ? lists the keys.")})
	}
	a.store.HasShownStartupHint = true
}

// openPath opens path as an experiment if it has that extension, and otherwise in the import dialog.
func (a *App) openPath(path string) {
	if strings.EqualFold(filepath.Ext(path), experiment.FileExtension) {
		a.openExperiment(path)
	} else {
		a.showImportDialog(path)
	}
}

// openExperiment reads the experiment at path in the background, and opens it as a document.
func (a *App) openExperiment(path string) {
	fileName := filepath.Base(path)
	a.startJob(i18n.Sprintf("Opening %s", fileName), func(ctx context.Context, _ *jobs.Job) func() {
		var file experiment.File
		content, err := a.host.ReadFile(path)
		if err == nil {
			file, err = experiment.ParseFile(fileName, content, a.scenes.FindDefinition)
		}
		err = cmp.Or(ctx.Err(), err)
		return func() {
			if err == nil {
				err = a.openDocument(file, path)
			}
			a.showError(err)
		}
	})
}

// saveDocument overwrites the document's file if the document was the last to write it, and otherwise shows the save dialog.
func (a *App) saveDocument() {
	doc := a.getDocument()
	if info, err := a.host.GetFileInfo(doc.Path); err == nil && info.ModTime().Equal(doc.SavedModTime) {
		a.saveDocumentTo(doc.Path)
	} else {
		a.showSaveDialog()
	}
}

// saveDocumentTo writes the active document to path in the background. On success, path becomes the document's path.
func (a *App) saveDocumentTo(path string) {
	if err := a.validateOutputPath(path); err != nil {
		a.showError(err)
		return
	}
	doc := a.getDocument()
	file, revision := doc.ToFile(), doc.GetRevision()
	a.startJob(i18n.Sprintf("Saving %s", filepath.Base(path)), func(context.Context, *jobs.Job) func() {
		if err := a.host.WriteFile(path, file.Write); err != nil {
			return func() { a.showError(err) }
		}
		var modTime time.Time
		if info, err := a.host.GetFileInfo(path); err == nil {
			modTime = info.ModTime()
		}
		return func() {
			doc.Path, doc.SavedModTime = path, modTime
			doc.MarkSaved(revision)
			a.store.RecordFileUse(path)
			a.showToast(&toast{topic: "saved", text: i18n.Sprintf("Saved %s", path)})
		}
	})
}
