package art1

import (
	"strconv"

	"selforg/internal/nets/art"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// membersPanel lists each category's row labels, for data that is not meaningful as pixels.
var membersPanel = sceneview.Panel{
	ID: "members", Name: "Members of each category", HideHeader: true, MinSize: artview.MinCardGridSize,
	Help:      "The rows of the data that each category last won, above its template.",
	IsVisible: func(s settings.Values) bool { return s.GetTable().GetLabels() != nil },
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return append([]sceneview.LegendEntry{
			newInputLegendEntry(dc), artview.NewTemplateLegendEntry(dc, sceneview.SwatchSquare),
		}, artview.ListStatusLegendEntries(dc)...)
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m, state := dc.GetModel[*model](), computeViewState(dc)
		members := state.GroupLabelsByCategory()
		drawContent := func(r render.Rect, j int) {
			if j < len(state.Deleted) {
				drawTemplateRow(c, r.CutBottom(7), state.newPixelColorFunc(dc, j, false), len(state.X))
			}
			drawMemberNames(dc, c, r, members[j], state.Label)
		}
		grid := artview.CardGrid[*art.ART1]{
			Model: &m.BaseModel, State: state.ViewState, ContentListsMembers: true, DrawContent: drawContent,
		}
		grid.DrawCards(dc, c, r)
	},
}

// drawTemplateRow draws the pixelCount pixels of a template in a single row.
func drawTemplateRow(c *render.Canvas, r render.Rect, getColor func(i int) render.Color, pixelCount int) {
	for i := range pixelCount {
		c.FillRect(r.GetCell(i, pixelCount, 1, min(1, 0.2*r.W/float64(pixelCount)), 0), 1, getColor(i))
	}
}

// drawMemberNames wraps names within r and highlights inputLabel. Names that do not fit are replaced by their count.
func drawMemberNames(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, names []string, inputLabel string) {
	const lineHeight, halfLineHeight, spaceWidth, countWidth = 17, 6, 7, 40
	style, position := dc.GetSmallStyle().WithMedium().WithColor(dc.Foreground), r.At(0, 0).Shift(0, halfLineHeight)
	for i, name := range names {
		text := style.ElideText(name, r.W)
		if position.X > r.X && position.X+style.MeasureText(text) > r.GetRight() && position.Y+lineHeight+halfLineHeight <= r.GetBottom() {
			position = render.NewPoint(r.X, position.Y+lineHeight)
		}
		availableWidth := r.GetRight() - position.X
		if position.Y+lineHeight+halfLineHeight > r.GetBottom() && i < len(names)-1 {
			availableWidth -= countWidth
		}
		if style.MeasureText(text) > availableWidth {
			c.DrawText(position, dc.GetSmallStyle().SelectFittingText(r.GetRight()-position.X, "+"+strconv.Itoa(len(names)-i)),
				dc.GetSmallStyle())
			return
		}
		nameStyle := style
		if name == inputLabel {
			nameStyle = style.WithColor(dc.Sample)
		}
		position.X += c.DrawText(position, text, nameStyle) + spaceWidth
	}
}
