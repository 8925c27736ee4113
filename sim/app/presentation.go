package app

import (
	"slices"
	"strings"
	"time"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/sim/document"
	"selforg/sim/widget"
)

func (a *App) togglePresentation() {
	a.isPresenting = !a.isPresenting
	a.lastPointerActivity = -time.Hour // hide the presenter bar until the pointer moves
}

// isPointerActive reports whether the pointer was used in the last 2.5 s or a field is being edited.
func (a *App) isPointerActive() bool {
	_, isTyping := a.ui.GetCaretBounds()
	return isTyping || a.lastInput.ElapsedTime-a.lastPointerActivity < 2500*time.Millisecond
}

// drawPresentation draws the scene in the slide layout, with the presenter bar while isPointerActive.
func (a *App) drawPresentation() {
	u := &a.ui
	u.Canvas.FillRect(u.WindowBounds, 0, u.Canvas.Background)
	a.drawScene(u.WindowBounds, true)
	a.draggedSettingKey = ""
	if a.isPointerActive() {
		a.drawPresenterBar()
	}
}

// drawPresenterBar draws the play button and the main sliders over the title, so that caption and formula stay visible.
func (a *App) drawPresenterBar() {
	const sliderWidth, gap, rowsHeight, minTextWidth = 230, 22, 72, 620
	u, sliders, style := &a.ui, listPresenterSettings(a.getDocument()), a.ui.GetTextStyle()
	contentBounds, exerciseText := render.Rect{W: float64(len(sliders))*(sliderWidth+gap) + 94, H: rowsHeight}, ""
	if a.getDocument().HasFinishedLesson && a.getDocument().Player.Lesson.Exercise != "" {
		exerciseText = i18n.Translate(a.getDocument().Player.Lesson.Exercise)
		contentBounds.W = max(contentBounds.W, minTextWidth)
		contentBounds.H += float64(len(style.WrapText(exerciseText, contentBounds.W)))*style.GetLineHeight() + 4
	}
	contentBounds.X, contentBounds.Y = (u.WindowBounds.W-contentBounds.W)/2, 16
	u.DrawFloatingCard(contentBounds.Inset(-18, -10), func() {
		row := contentBounds.CutTop(rowsHeight)
		a.drawPlayButton(render.NewCenteredRect(row.CutLeft(40).GetCenter(), 40, 40))
		for _, definition := range sliders {
			row.CutLeft(gap)
			column := row.CutLeft(sliderWidth)
			a.drawSetting(&column, definition)
		}
		closeBounds := render.NewCenteredRect(row.CutRight(34).GetCenter(), 34, 34)
		if u.DrawIconButton("leave", closeBounds, widget.IconClose, i18n.Translate("Stop presenting (Esc)")) {
			a.togglePresentation()
		}
		contentBounds.CutTop(4)
		u.Canvas.DrawParagraph(contentBounds, exerciseText, style)
	})
}

// listPresenterSettings returns the settings of the presenter bar, at most 3.
func listPresenterSettings(doc *document.Document) (definitions []*settings.Definition) {
	const maxSettingCount = 3
	settingValues := doc.GetSelectedSettings()
	for _, definition := range settingValues.GetSchema().ListSettings() {
		isOffered := definition.Section == settings.SectionPrimary
		if controls := doc.Player.Lesson.ControlKeys; controls != nil {
			isOffered = slices.Contains(controls, definition.Key) && definition.Section != settings.SectionHidden
		}
		needsExtraRows := definition.Key == settings.Dataset.Key || strings.HasSuffix(definition.Key, settings.DecaySuffix)
		if isOffered && !needsExtraRows && settingValues.IsVisible(definition) && len(definitions) < maxSettingCount {
			definitions = append(definitions, definition)
		}
	}
	return definitions
}
