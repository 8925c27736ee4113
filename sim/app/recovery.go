package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/sim/app/dialogs"
	"selforg/sim/document"
	"selforg/sim/jobs"
	"selforg/sim/storage"
)

// runAutosave updates the recovery files, and reports a failure to write them.
func (a *App) runAutosave() {
	if err := a.store.RunAutosave(a.workspace.ListDocuments(), a.lastInput.ElapsedTime); err != nil {
		text := i18n.Sprintf("Your changes cannot be kept automatically (%s). Save them before you close the window.", err.Error())
		actions := []toastAction{{i18n.Translate("Save"), a.saveDocument}}
		a.showToast(&toast{topic: "autosave", text: text, isError: true, actions: actions})
	}
}

// listUnsavedExperiments returns the modified documents of this window, most recently active first, then all other recovery files.
func (a *App) listUnsavedExperiments() (experiments []dialogs.UnsavedExperiment) {
	for _, doc := range slices.Backward(a.workspace.ListDocuments()) {
		if !doc.IsModified() {
			continue
		}
		file, path := doc.ToFile(), doc.Path
		experiments = append(experiments, dialogs.UnsavedExperiment{
			ID: fmt.Sprintf("%p", doc), IsOpen: true,
			Read:    func() (experiment.File, string, error) { return file, path, nil },
			Open:    func() { a.activateDocument(doc) },
			Discard: func() error { return a.discardDocument(doc) },
		})
	}
	for _, recoveryFile := range a.store.ListRecoveryFiles() {
		experiments = append(experiments, dialogs.UnsavedExperiment{
			ID: recoveryFile.Path + recoveryFile.ModTime.String(), ModTime: recoveryFile.ModTime,
			Read: func() (experiment.File, string, error) {
				return storage.ReadRecoveryFile(a.host, recoveryFile.Path, a.scenes.FindDefinition)
			},
			Open:    func() { a.openRecoveryFile(recoveryFile) },
			Discard: func() error { return a.store.DiscardRecoveryFile(recoveryFile) },
		})
	}
	return experiments
}

// openRecoveryFile reads recoveryFile in the background, and opens it as a modified document. On error the file is kept.
func (a *App) openRecoveryFile(recoveryFile storage.RecoveryFile) {
	path, isClaimed := a.store.ClaimRecoveryFile(recoveryFile.Path)
	if !a.host.PathExists(path) {
		a.showError(i18n.Error("another window has opened, saved or discarded this experiment"))
		return
	}
	a.startJob(i18n.Translate("Opening unsaved work"), func(ctx context.Context, _ *jobs.Job) func() {
		file, documentPath, err := storage.ReadRecoveryFile(a.host, path, a.scenes.FindDefinition)
		err = cmp.Or(ctx.Err(), err)
		return func() {
			if err == nil {
				err = a.openDocument(file, "")
			}
			if err != nil {
				a.showError(err)
				return
			}
			doc := a.getDocument()
			doc.Path = documentPath
			doc.MarkRecovered()
			if isClaimed {
				a.store.AttachRecoveryFile(doc, path)
			}
		}
	})
}

// discardDocument closes doc, so that the next autosave removes its recovery file. An active doc is replaced by its scene's defaults.
func (a *App) discardDocument(doc *document.Document) error {
	if doc == a.getDocument() {
		if err := a.openDocument(newDefaultFile(doc.Scene), ""); err != nil {
			return err
		}
		a.getDocument().IsPlaying = false
	}
	doc.MarkSaved(doc.GetRevision())
	a.workspace.CloseDocument(doc)
	return nil
}
