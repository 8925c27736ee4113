package app

import (
	"context"
	"path/filepath"
	"strings"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/app/dialogs"
	"selforg/sim/jobs"
	"selforg/sim/record"
)

// recordDefaultGIF records the steps up to the current one as a GIF with default options, under an unused name.
func (a *App) recordDefaultGIF() {
	doc, options := a.getDocument(), record.NewDefaultOptions()
	options.LastStep, options.ThemeName = doc.GetRecordingEndStep(), a.ui.Canvas.Name
	if options.LastStep == 0 {
		a.showError(i18n.Error("There is nothing to record yet: let it run a little first."))
		return
	}
	if doc.StepsPerSecond == sceneview.PhaseByPhaseSpeed && options.LastStep <= 8 {
		options.Pacing = sceneview.PacingPhases
	}
	recorded := doc.Player.GetExperiment()
	if len(recorded.PanelIDs) > 3 { // more would be unreadable on a slide
		recorded.PanelIDs = doc.Scene.SelectSlidePanelIDs(doc.GetFirstRunSettings(), recorded.PanelIDs)
	}
	path := filepath.Join(a.store.GetWorkingDirectory(), doc.Scene.ID+".gif")
	a.startRecording(dialogs.ExportRequest{Experiment: recorded, Format: record.GIF, Options: options, Path: path}, true)
}

// startRecording writes request in the background. If useUnusedPath is true, an existing file is kept and the name gets a number.
func (a *App) startRecording(request dialogs.ExportRequest, useUnusedPath bool) {
	if err := a.validateOutputPath(request.Path); err != nil && !useUnusedPath {
		a.showError(err)
		return
	}
	a.startJob(i18n.Translate("Recording"), func(ctx context.Context, job *jobs.Job) func() {
		recording, err := record.NewRecording(a.scenes, request.Experiment, request.Format, request.Options)
		var path string
		if err == nil {
			recording.ReportFrameProgress = func(doneCount, totalCount int) { job.ReportProgress(float64(doneCount) / float64(totalCount)) }
			path, err = a.host.WriteRecording(ctx, recording, request.Path, useUnusedPath)
		}
		if err != nil {
			return func() { a.showError(err) }
		}
		return func() {
			lines := []string{i18n.Sprintf("Saved %s", path)}
			for _, notice := range recording.Notices {
				lines = append(lines, dialogs.FormatSentence(notice))
			}
			a.showToast(&toast{topic: "recorded", text: strings.Join(lines, "\n")})
		}
	})
}
