package dialogs

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/widget"
)

// GalleryActions are the callbacks of a Gallery. It calls at most one that opens something, and then closes.
type GalleryActions struct {
	OpenScene func(*sceneview.Scene)
	// OpenLesson receives the playlist that starts with lesson id, or nil if the user chose the lesson alone.
	OpenLesson func(id string, playlist *experiment.Playlist)
	OpenPath   func(path string)
	// ListUnsaved returns the unsaved experiments, newest first. It is called when the gallery opens, and after a discard.
	ListUnsaved func() []UnsavedExperiment
}

// Gallery lists the unsaved experiments, the playlists, the recent files, and every scene and lesson in course order, with a search field.
type Gallery struct {
	// ShowsAllUnsaved lists every unsaved experiment, instead of one row of the newest.
	ShowsAllUnsaved bool

	unsaved                 unsavedSection
	actions                 GalleryActions
	previews                *PreviewCache
	allCards, matchingCards []card
	query                   string
	onClose                 func() // opens the chosen entry; nil until the user chooses one
}

// card is a scene or a lesson in the gallery.
type card struct {
	id, title, description string
	searchFields           []searchField
	scene                  *sceneview.Scene
	onOpen                 func()
}

const (
	minCardWidth       = 215
	previewAspectRatio = 0.56 // height divided by width
)

// NewGallery returns a gallery that takes its images from previews.
func NewGallery(env *Environment, previews *PreviewCache, actions GalleryActions) *Gallery {
	env.UI.ScrollToTop("gallery")
	g := &Gallery{actions: actions, previews: previews, unsaved: unsavedSection{experiments: actions.ListUnsaved()}}
	g.allCards = g.listCards(env.Scenes)
	g.setQuery("")
	return g
}

func (g *Gallery) setQuery(query string) {
	g.query, g.matchingCards = query, searchCards(g.allCards, query)
}

// listCards returns every scene and lesson, in course order.
func (g *Gallery) listCards(scenes sceneview.Catalog) (cards []card) {
	for _, scene := range scenes {
		cards = append(cards, card{
			id: scene.ID, title: i18n.Translate(scene.Name), description: i18n.Translate(scene.Summary), scene: scene,
			searchFields: listSceneFields(scene), onOpen: func() { g.actions.OpenScene(scene) },
		})
		for _, lesson := range experiment.ListLessons(scene.ID) {
			cards = append(cards, card{
				id: lesson.ID, title: i18n.Translate(lesson.Title), description: i18n.Translate(lesson.Question), scene: scene,
				searchFields: listLessonFields(scene, lesson.ID, lesson.Title, lesson.Question),
				onOpen:       func() { g.actions.OpenLesson(lesson.ID, nil) },
			})
		}
	}
	return cards
}

// DrawDialog implements Dialog.
func (g *Gallery) DrawDialog(env *Environment) bool {
	u := env.UI
	r, isClosed := u.DrawDialog(i18n.Translate("Scenes and lessons"), 1240, 900)
	queryField := widget.TextField{Text: g.query, Placeholder: i18n.Translate("Type to search"), CommitsOnKeystroke: true}
	if inputText, changed := u.DrawTextField("search", r.CutTop(34), queryField); changed {
		g.setQuery(inputText)
		u.ScrollToTop("gallery")
	}
	r.CutTop(8)
	cards := g.matchingCards
	if len(cards) == 0 {
		u.Canvas.DrawLabel(r.CutTop(120), i18n.Translate("Nothing matches."), u.GetTextStyle().AlignCenter())
	} else if u.AcceptsEnterKey() && u.ConsumeKey(widget.KeyEnter) {
		g.onClose = cards[0].onOpen
	}
	u.DrawScrollArea("gallery", r, func(remaining *render.Rect) {
		remaining.W -= 14
		if strings.TrimSpace(g.query) != "" {
			g.drawCards(env, remaining, r, cards)
			return
		}
		g.drawUnsavedSection(env, remaining, r)
		g.drawPlaylists(u, remaining)
		g.drawRecentFiles(u, remaining, env.Store.RecentPaths)
		g.drawCategories(env, remaining, r, cards)
	})
	if g.onClose != nil {
		g.onClose()
		return false
	}
	return !isClosed
}

// drawCategories draws cards with a heading above each category.
func (g *Gallery) drawCategories(env *Environment, remaining *render.Rect, viewport render.Rect, cards []card) {
	for len(cards) > 0 {
		category := cards[0].scene.Category
		cardCount := slices.IndexFunc(cards, func(c card) bool { return c.scene.Category != category })
		if cardCount < 0 {
			cardCount = len(cards)
		}
		env.UI.DrawHeading(remaining, i18n.Translate(category))
		g.drawCards(env, remaining, viewport, cards[:cardCount])
		cards = cards[cardCount:]
	}
}

// drawCards draws cards in a grid. It skips the content of cards outside viewport.
func (g *Gallery) drawCards(env *Environment, remaining *render.Rect, viewport render.Rect, cards []card) {
	for i, cardBounds := range cutCardGrid(remaining, len(cards), 100) {
		state := env.UI.RegisterControl("card/"+cards[i].id, cardBounds, "")
		if !cardBounds.Intersect(viewport).IsEmpty() {
			g.drawCard(env, cardBounds, cards[i], state.IsHovered)
		}
		if state.WasClicked {
			g.onClose = cards[i].onOpen
		}
	}
}

func computeColumnCount(width float64) int { return max(1, int(width/minCardWidth)) }

// cutCardGrid cuts rows from remaining, and returns the bounds of cardCount cards that have textHeight below their image.
func cutCardGrid(remaining *render.Rect, cardCount int, textHeight float64) (cardBounds []render.Rect) {
	columnCount, row := computeColumnCount(remaining.W), render.Rect{}
	for i := range cardCount {
		if i%columnCount == 0 {
			row = remaining.CutTop(remaining.W/float64(columnCount)*previewAspectRatio + textHeight)
		}
		cardBounds = append(cardBounds, row.GetCell(i%columnCount, columnCount, 1, 10, 0).Inset(2, 5))
	}
	return cardBounds
}

// drawCardBackground fills r, cuts the image area from its top, and returns the bounds of the image.
func drawCardBackground(c *render.Canvas, r *render.Rect, fillColor render.Color) (previewBounds render.Rect) {
	c.FillRect(*r, 8, fillColor)
	previewBounds = r.CutTop(r.W*previewAspectRatio).Inset(4, 4)
	c.FillRect(previewBounds, 5, c.Background)
	return previewBounds.Inset(3, 3)
}

func (g *Gallery) drawPlaylists(u *widget.UI, remaining *render.Rect) {
	u.DrawHeading(remaining, i18n.Translate("Playlists for a clicker"))
	row, playlists := render.Rect{}, experiment.ListPlaylists()
	for i := range playlists {
		playlist := &playlists[i]
		tooltip := i18n.Sprintf("%s; PageDown walks through them", i18n.FormatPlural(len(playlist.LessonIDs), "lesson", "lessons"))
		if drawFlowButton(u, remaining, &row, playlist.ID, i18n.Translate(playlist.Title), tooltip) {
			g.onClose = func() { g.actions.OpenLesson(playlist.LessonIDs[0], playlist) }
		}
	}
}

func (g *Gallery) drawRecentFiles(u *widget.UI, remaining *render.Rect, paths []string) {
	if len(paths) > 0 {
		u.DrawHeading(remaining, i18n.Translate("Recent"))
	}
	row := render.Rect{}
	for i, path := range paths {
		if drawFlowButton(u, remaining, &row, "recent/"+strconv.Itoa(i), filepath.Base(path), path) {
			g.onClose = func() { g.actions.OpenPath(path) }
		}
	}
}

// drawFlowButton draws a button at the left of row, or in a new row cut from remaining if it does not fit. It reports a click.
func drawFlowButton(u *widget.UI, remaining, row *render.Rect, id, label, tooltip string) bool {
	width := min(remaining.W, u.MeasureButton(label)+16)
	if width > row.W {
		*row = remaining.CutTop(38)
	}
	return u.DrawButton(id, row.CutLeft(width).Inset(3, 2), label, widget.ButtonOutlined, tooltip)
}

func (g *Gallery) drawCard(env *Environment, cardBounds render.Rect, c card, isHovered bool) {
	u, r := env.UI, cardBounds
	fillColor, titleStyle := u.Canvas.Panel, u.GetTextStyle().WithSize(14).WithBold()
	if c.id == c.scene.ID {
		fillColor = u.Canvas.Background.MixWith(u.Canvas.Weights, 0.1)
		titleStyle.Color = u.Canvas.Weights
	}
	scenes := env.Scenes
	openFile := func() (experiment.File, string, error) {
		file, err := scenes.OpenExperiment(c.id)
		return file, "", err
	}
	g.previews.drawPreview(env, drawCardBackground(u.Canvas, &r, fillColor), previewSource{id: c.id, openFile: openFile})
	r = r.Inset(10, 0)
	drawElidedLines(u.Canvas, &r, c.title, titleStyle, 2)
	drawElidedLines(u.Canvas, &r, c.description, u.GetSmallStyle().WithSize(12), 4)
	if isHovered {
		u.Canvas.StrokeRect(cardBounds, 8, 2, u.Canvas.Weights)
	}
}

// drawElidedLines wraps text into at most maxLineCount lines cut from remaining, and elides the last if more text follows.
func drawElidedLines(c *render.Canvas, remaining *render.Rect, text string, style render.TextStyle, maxLineCount int) {
	lines := style.WrapText(text, remaining.W)
	lineCount := min(len(lines), maxLineCount, int(remaining.H/style.GetLineHeight()))
	for i, line := range lines[:lineCount] {
		if i == lineCount-1 && len(lines) > lineCount {
			line = style.ElideText(line+" "+lines[lineCount], remaining.W)
		}
		c.DrawLabel(remaining.CutTop(style.GetLineHeight()), line, style)
	}
}
