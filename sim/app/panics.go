package app

import (
	"fmt"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/document"
	"selforg/sim/jobs"
	"selforg/sim/widget"
)

// recoverFromPanic saves a crash report, resets the interface and opens the defaults of the active document's scene.
// If that document is modified, it keeps its recovery file.
func (a *App) recoverFromPanic(err *jobs.PanicError) {
	a.lastPanic = err
	failedDocument, cause := a.getDocument(), fmt.Sprint(err.Value)
	file := failedDocument.ToFile()
	file.Step++ // include the step that may have panicked
	text := i18n.Sprintf("Selforg ran into a bug (%s) and has started this scene afresh.", cause)
	if path, ok := a.store.SaveCrashReport(file, err.Error()); ok {
		text = i18n.Sprintf("Selforg ran into a bug (%s) and has started this scene afresh. The run that led to it is in %s.", cause, path)
	}
	a.ui = widget.UI{}
	a.dialog = nil
	a.pointerState = sceneview.PointerState{}
	if doc, err := document.NewDocument(a.scenes, newDefaultFile(failedDocument.Scene)); err == nil {
		doc.IsPlaying = false
		a.activateDocument(doc)
	}
	a.showToast(&toast{topic: "panic", text: text, isError: true})
}

func (a *App) reportJobPanic(err *jobs.PanicError) {
	a.lastPanic = err
	a.showError(i18n.Errorf("Selforg ran into a bug (%s), and could not finish.", fmt.Sprint(err.Value)))
}
