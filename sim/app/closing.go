package app

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/sim/app/dialogs"
	"selforg/sim/document"
)

// RequestClose handles the user's request to close the window. It writes the recovery files; if any modified document remains
// without one, it asks for confirmation. The host must poll ShouldClose.
func (a *App) RequestClose() {
	documents := a.workspace.ListDocuments()
	err := a.store.FlushAutosave(documents)
	unrecoverable := slices.DeleteFunc(documents, func(doc *document.Document) bool {
		return !doc.IsModified() || a.store.IsRecoverable(doc)
	})
	if err == nil || len(unrecoverable) == 0 {
		a.shouldClose = true
		return
	}
	saveLatestDocument := func() {
		a.activateDocument(unrecoverable[len(unrecoverable)-1])
		a.showSaveDialog()
	}
	a.dialog = &dialogs.Confirmation{
		Title: i18n.Translate("Close without saving?"),
		Text: i18n.Sprintf("The changes to %s will be lost, because they cannot be kept automatically (%s).",
			i18n.FormatPlural(len(unrecoverable), "experiment", "experiments"), err.Error()),
		DiscardLabel: i18n.Translate("Close without saving"), OnDiscard: func() { a.shouldClose = true },
		ConfirmLabel: i18n.Translate("Save as…"), OnConfirm: saveLatestDocument,
	}
	a.requestFrames(3)
}

// ShouldClose reports whether a RequestClose has been accepted. The host must then end the frame loop and call Close.
func (a *App) ShouldClose() bool { return a.shouldClose }

// Close cancels the jobs, waits for them to remove their temporary files, and writes the recovery files and the preferences.
// After an accepted RequestClose it returns no error, because nothing is lost without the user's confirmation.
func (a *App) Close() error {
	a.jobs.Close()
	if err := a.store.Close(a.workspace.ListDocuments()); !a.shouldClose {
		return err
	}
	return nil
}
