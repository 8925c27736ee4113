package app

import (
	"selforg/internal/experiment"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/document"
)

// getDocument returns the active document.
func (a *App) getDocument() *document.Document { return a.workspace.GetActiveDocument() }

func newDefaultFile(scene *sceneview.Scene) experiment.File {
	return experiment.File{Experiment: experiment.NewSingleRun(scene.GetDefaultSettings())}
}

// openDocument opens and activates file, which was read from path unless that is "".
func (a *App) openDocument(file experiment.File, path string) error {
	doc, err := document.NewDocument(a.scenes, file)
	if err != nil {
		return err
	}
	doc.Path = path
	if path != "" {
		a.store.RecordFileUse(path)
	}
	a.activateDocument(doc)
	return nil
}

// closeSupersededDocuments limits the memory of the documents that another of the same scene has superseded. It closes the
// unmodified ones, and beyond maxSupersededCount the oldest whose recovery file is current. The gallery lists the modified ones.
func (a *App) closeSupersededDocuments() {
	const maxSupersededCount = 8
	superseded := a.workspace.ListSupersededDocuments()
	for i, doc := range superseded {
		if !doc.IsModified() || i < len(superseded)-maxSupersededCount && a.store.IsRecoverable(doc) {
			a.workspace.CloseDocument(doc)
		}
	}
}

// activateDocument shows doc, and resets the interface state that belongs to the previous document.
func (a *App) activateDocument(doc *document.Document) {
	a.workspace.ActivateDocument(doc)
	a.closeSupersededDocuments()
	a.pointerState = sceneview.PointerState{}
	a.tool = sceneview.ToolPointer
	a.ui.ScrollToTop("sidebar")
	a.dismissToast(scheduleExpiredTopic)
}

// switchToScene activates the latest document of scene, or opens its defaults, and offers it the user's current table.
func (a *App) switchToScene(scene *sceneview.Scene) {
	source := a.getDocument()
	if doc := a.workspace.FindLatestDocument(scene); doc != nil {
		a.activateDocument(doc)
	} else if err := a.openDocument(newDefaultFile(scene), ""); err != nil {
		a.showError(err)
		return
	}
	a.activateDocument(a.getDocument().AdoptTableFrom(source))
}
