package dialogs

import (
	"cmp"
	"strconv"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/sim/widget"
)

// UnsavedExperiment is a modified document of this window, or a recovery file.
type UnsavedExperiment struct {
	ID      string    // unique among the experiments listed while one gallery is open
	ModTime time.Time // of the recovery file; zero if IsOpen
	IsOpen  bool      // it is a document of this window
	// Read returns the experiment, and the path that it was opened from or "". It is called in the background.
	Read    func() (file experiment.File, path string, err error)
	Open    func()
	Discard func() error
}

// unsavedSection is the state of the gallery's first section.
type unsavedSection struct {
	experiments []UnsavedExperiment
	previews    PreviewCache // separate from the application's cache, because the experiments change between galleries
}

func (g *Gallery) drawUnsavedSection(env *Environment, remaining *render.Rect, viewport render.Rect) {
	u, experiments := env.UI, g.unsaved.experiments
	if len(experiments) == 0 && !g.ShowsAllUnsaved {
		return
	}
	u.DrawHeading(remaining, i18n.Translate("Unsaved work"))
	if len(experiments) == 0 {
		u.Canvas.DrawLabel(remaining.CutTop(widget.RowHeight), i18n.Translate("There is none."), u.GetSmallStyle())
		return
	}
	visibleCount := len(experiments)
	if !g.ShowsAllUnsaved {
		visibleCount = min(visibleCount, computeColumnCount(remaining.W))
	}
	for i, cardBounds := range cutCardGrid(remaining, visibleCount, 72) {
		if !cardBounds.Inset(0, -cardBounds.H).Intersect(viewport).IsEmpty() { // Tab can reach the row outside the viewport
			g.drawUnsavedCard(env, cardBounds, experiments[i], "unsaved/"+strconv.Itoa(i))
		}
	}
	row := render.Rect{}
	if visibleCount < len(experiments) &&
		drawFlowButton(u, remaining, &row, "unsaved/show-all", i18n.Sprintf("Show all %d", len(experiments)), "") {
		g.ShowsAllUnsaved = true
	}
	if g.ShowsAllUnsaved && len(experiments) > 1 &&
		drawFlowButton(u, remaining, &row, "unsaved/discard-all", i18n.Translate("Discard all…"), "") {
		g.confirmDiscard(env, i18n.Sprintf("All %d unsaved experiments will be deleted. This cannot be undone.", len(experiments)),
			experiments)
	}
}

func (g *Gallery) drawUnsavedCard(env *Environment, cardBounds render.Rect, unsaved UnsavedExperiment, controlID string) {
	const footerHeight = 28
	u, r, openBounds := env.UI, cardBounds, cardBounds
	footer := openBounds.CutBottom(footerHeight)
	state := u.RegisterControl(controlID, openBounds, "")
	if state.WasClicked {
		g.onClose = unsaved.Open
	}
	previewBounds, smallStyle := drawCardBackground(u.Canvas, &r, u.Canvas.Panel), u.GetSmallStyle().WithSize(12)
	result := g.unsaved.previews.drawPreview(env, previewBounds, previewSource{id: unsaved.ID, openFile: unsaved.Read, usesFileStep: true})
	if result.err != nil {
		result.title, result.datasetTitle = i18n.Translate("Unreadable file"), i18n.Translate("Click to see why.")
		u.Canvas.DrawLabel(previewBounds, "?", smallStyle.WithSize(40).AlignCenter())
	}
	r = r.Inset(10, 0)
	drawElidedLines(u.Canvas, &r, result.title, u.GetTextStyle().WithSize(14).WithBold(), 1)
	drawElidedLines(u.Canvas, &r, result.datasetTitle, smallStyle, 1)

	dateText := unsaved.ModTime.Local().Format("2006-01-02 15:04")
	if unsaved.IsOpen {
		dateText = i18n.Translate("Open in this window")
	}
	footer = footer.Inset(2, 2)
	footer.CutLeft(8)
	discardLabel := i18n.Translate("Discard")
	if u.DrawButton(controlID+"/discard", footer.CutRight(u.MeasureButton(discardLabel)-6), discardLabel, widget.ButtonPlain, "") {
		text := i18n.Sprintf("The unsaved changes to “%s” will be deleted. This cannot be undone.", cmp.Or(result.title, dateText))
		g.confirmDiscard(env, text, []UnsavedExperiment{unsaved})
	}
	u.Canvas.DrawLabel(footer, smallStyle.ElideText(dateText, footer.W), smallStyle)
	if state.IsHovered {
		u.Canvas.StrokeRect(cardBounds, 8, 2, u.Canvas.Weights)
	}
}

// confirmDiscard shows text in a confirmation that discards experiments, and then returns to the gallery.
func (g *Gallery) confirmDiscard(env *Environment, text string, experiments []UnsavedExperiment) {
	showError := env.ShowError
	env.ShowDialog(&Confirmation{
		Title: i18n.Translate("Discard unsaved work?"), Text: text, Parent: g, DiscardLabel: i18n.Translate("Discard"),
		OnDiscard: func() {
			for _, unsaved := range experiments {
				showError(unsaved.Discard())
			}
			g.unsaved.experiments = g.actions.ListUnsaved()
		},
	})
}
