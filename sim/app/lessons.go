package app

import (
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/sim/document"
	"selforg/sim/widget"
)

func (a *App) openLesson(id string, playlist *experiment.Playlist) {
	file, err := a.scenes.OpenExperiment(id)
	if err == nil {
		err = a.openDocument(file, "")
	}
	a.showError(err)
	if err == nil && playlist != nil {
		a.getDocument().PlaylistPosition = document.PlaylistPosition{Playlist: playlist, Index: slices.Index(playlist.LessonIDs, id)}
	}
}

// openAdjacentLesson opens the playlist entry at offset from the current one, and reports whether it exists.
func (a *App) openAdjacentLesson(offset int) bool {
	position := a.getDocument().PlaylistPosition
	id, ok := position.FindLessonID(offset)
	if ok {
		a.openLesson(id, position.Playlist)
	}
	return ok
}

func (a *App) goToNextStop() {
	if !a.getDocument().IsLessonFinished() || !a.openAdjacentLesson(1) {
		a.getDocument().GoToNextStop()
	}
}

func (a *App) goToPreviousStop() {
	if a.getDocument().GetPosition().Step > 0 || !a.openAdjacentLesson(-1) {
		a.getDocument().GoToPreviousStop()
	}
}

// drawLesson draws the lesson's question and, once the lesson has finished, its exercise.
func (a *App) drawLesson(remaining *render.Rect) {
	u, doc, lessonText := &a.ui, a.getDocument(), a.getDocument().Player.Lesson
	if lessonText.Question == "" && lessonText.Exercise == "" {
		return
	}
	heading := i18n.Translate("Predict")
	if position := doc.PlaylistPosition; position.Playlist != nil {
		heading = i18n.Sprintf("Predict · lesson %d of %d", position.Index+1, len(position.Playlist.LessonIDs))
	}
	// The space of both parts is always reserved, so that the sliders below do not move.
	style := u.GetTextStyle().WithSize(14)
	a.ui.DrawHeading(remaining, heading)
	remaining.CutTop(u.Canvas.DrawParagraph(*remaining, i18n.Translate(lessonText.Question), style))
	if lessonText.Exercise != "" {
		a.ui.DrawHeading(remaining, i18n.Translate("Now try"))
		height := float64(len(style.WrapText(i18n.Translate(lessonText.Exercise), remaining.W))) * style.GetLineHeight()
		if textBounds := remaining.CutTop(height); doc.HasFinishedLesson {
			u.Canvas.DrawParagraph(textBounds, i18n.Translate(lessonText.Exercise), style)
		} else {
			u.Canvas.DrawParagraph(textBounds, i18n.Translate("Play to the end first."), style.WithColor(u.Canvas.Muted))
		}
	}
	_, hasNextLesson := doc.PlaylistPosition.FindLessonID(1)
	if hasNextLesson &&
		u.DrawButton("next-lesson", remaining.CutTop(widget.RowHeight), i18n.Translate("Next lesson"), widget.ButtonLink, "") {
		a.openAdjacentLesson(1)
	}
}
