package artview

import (
	"math"
	"strconv"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// CardGrid draws F2 as one card per unit, for inputs of any dimension.
type CardGrid[N Network[N]] struct {
	Model *BaseModel[N]
	State ViewState[N]
	// DrawContent draws the weights of unit j in r, with the input overlaid.
	DrawContent func(r render.Rect, j int)
	// ContentListsMembers is true if DrawContent lists the category's members, so that the caption is omitted.
	ContentListsMembers bool
}

// MinCardGridSize is the minimum panel size for a CardGrid.
var MinCardGridSize = render.NewPoint(300, 200)

const cardGap, cardRowHeight = 6, 21

// DrawCards draws a header and the cards in r. If they do not all fit, it draws the page that contains the current candidate.
func (g CardGrid[N]) DrawCards(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	state, headerBounds := g.State, r.CutTop(sceneview.HeaderHeight)
	columnCount, rowCount := computeCardGrid(state.CountUnits(), r)
	slotCount := columnCount * rowCount
	firstIndex, heading := state.FindCandidatePage(dc, slotCount)
	if dc.InferenceMode && dc.IsInteractive() {
		g.drawNextRowButton(dc, c, headerBounds.CutRight(92))
		headerBounds.CutRight(8)
	}
	dc.DrawHeader(c, &headerBounds, heading, g.listHeaderTexts(dc)...)
	members := state.GroupLabelsByCategory()
	for j := firstIndex; j < firstIndex+slotCount; j++ {
		switch cardBounds := r.GetCell(j-firstIndex, columnCount, rowCount, cardGap, cardGap); {
		case j < state.CountUnits():
			g.drawCard(dc, c, cardBounds, j, members[j])
		case j < state.Network.GetCategorySet().Capacity:
			c.FillRect(cardBounds, 6, dc.Panel)
		}
	}
}

// listHeaderTexts returns the header variants, prefixed with the input's label if ContentListsMembers is set.
func (g CardGrid[N]) listHeaderTexts(dc *sceneview.DrawContext) []render.Formula {
	headerTexts := g.State.ListHeaderTexts(dc)
	if !g.ContentListsMembers || g.State.Label == "" {
		return headerTexts
	}
	label := render.EscapeMarkup(dc.GetSmallStyle().ElideText(g.State.Label, 200))
	var labeledTexts []render.Formula
	for _, headerText := range headerTexts {
		labeledTexts = append(labeledTexts, sceneview.FormatFormula("[sample:%s] · %s", label, headerText))
	}
	return append(labeledTexts, headerTexts...)
}

// computeCardGrid returns the smallest grid with unitCount cells, or else the largest grid that fits r. It grows by one row and
// column at a time, so that the cards rarely move.
func computeCardGrid(unitCount int, r render.Rect) (columnCount, rowCount int) {
	const minCardWidth, minCardHeight, aspectRatio = 62, 66, 1.1
	maxColumnCount, maxRowCount := max(1, int(r.W/minCardWidth)), max(1, int(r.H/minCardHeight))
	for rowCount = min(2, maxRowCount); ; rowCount++ {
		columnCount = min(maxColumnCount, max(2, int(math.Round(r.W/r.H*float64(rowCount)/aspectRatio))))
		if columnCount*rowCount >= unitCount {
			return columnCount, rowCount
		}
		if rowCount == maxRowCount {
			return maxColumnCount, rowCount
		}
	}
}

func (g CardGrid[N]) drawCard(dc *sceneview.DrawContext, c *render.Canvas, cardBounds render.Rect, j int, members []string) {
	const minCaptionedHeight = 84
	state, contentBounds := g.State, cardBounds.Inset(7, 3)
	nameStyle, captionStyle := state.DrawCardBorder(dc, c, cardBounds, j)
	_, isHovered := dc.GetHoverPosition(c, cardBounds)
	isDeletable := isHovered && j < len(state.Deleted) && dc.IsInteractive() && !dc.InferenceMode

	nameBounds := contentBounds.CutTop(cardRowHeight)
	nameWidth := c.DrawLabel(nameBounds, FormatUnitName(j), nameStyle)
	if !isDeletable {
		state.DrawChoiceValue(dc, c, nameBounds, nameWidth, j)
	}
	if cardBounds.H >= minCaptionedHeight && (!g.ContentListsMembers || j == len(state.Deleted)) {
		c.DrawLabel(contentBounds.CutBottom(cardRowHeight),
			captionStyle.SelectFittingText(cardBounds.W-6, state.ListCardCaptions(j, members)...), captionStyle)
	}
	if state.IsDeleted(j) {
		c.DrawMarker(contentBounds.GetCenter(), 3, min(10, contentBounds.H/3), dc.Muted)
	} else {
		g.DrawContent(contentBounds.Inset(0, 3), j)
	}
	if isDeletable {
		DrawDeleteButton(dc, c, cardBounds, j, state.IsDeleted(j))
	}
}

// drawNextRowButton draws the button that sets the query input to the next distinct data row.
func (g CardGrid[N]) drawNextRowButton(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	r.H = cardRowHeight + 1
	if rows := g.Model.Sampler.Table.Rows; len(rows) > 0 && dc.DrawButton(c, r, i18n.Translate("Next row")) {
		nextIndex := FindRowIndex(rows, dc.QueryInput) + 1
		for nextIndex > 0 && nextIndex < len(rows) && FindRowIndex(rows[:nextIndex], rows[nextIndex]) >= 0 {
			nextIndex++ // skip duplicates: FindRowIndex would return their first occurrence
		}
		dc.SetQueryInput(rows[nextIndex%len(rows)])
	}
}

// FindCandidatePage returns the first unit index and the heading of the page that contains the current candidate, for pages of
// slotCount units.
func (state ViewState[N]) FindCandidatePage(dc *sceneview.DrawContext, slotCount int) (firstIndex int, heading string) {
	trial, _ := state.GetCurrentTrial()
	firstIndex = max(0, trial.Category) / slotCount * slotCount
	switch {
	case state.CountUnits() > slotCount:
		return firstIndex, i18n.Sprintf("F2 · %d to %d", firstIndex+1, min(firstIndex+slotCount, state.CountUnits()))
	case dc.IsSlide:
		return firstIndex, i18n.TranslateInContext("heading: Categories")
	}
	return firstIndex, i18n.Translate("F2 · categories")
}

// DrawChoiceValue draws the choice value T of unit j, once computed, right-aligned in rowBounds, of which the name occupies
// nameWidth.
func (state ViewState[N]) DrawChoiceValue(dc *sceneview.DrawContext, c *render.Canvas, rowBounds render.Rect, nameWidth float64, j int) {
	if state.StartedTrialCount > 0 && j < len(state.Choices) && !state.IsDeleted(j) {
		choiceText := i18n.FormatFixed(state.Choices[j], 2)
		texts := []string{i18n.Sprintf("T %s", choiceText), choiceText}
		if dc.IsSlide {
			texts = []string{i18n.Sprintf("score %s", choiceText)}
		}
		c.DrawLabel(rowBounds, dc.GetSmallStyle().SelectFittingText(rowBounds.W-nameWidth-4, texts...), dc.GetSmallStyle().AlignRight())
	}
}

// DrawCardBorder outlines the card of unit j according to its candidate status, and returns the text styles for the card.
func (state ViewState[N]) DrawCardBorder(
	dc *sceneview.DrawContext, c *render.Canvas, cardBounds render.Rect, j int,
) (nameStyle, captionStyle render.TextStyle) {
	status, _ := state.GetCandidateStatus(j)
	if state.IsDeleted(j) {
		status = StatusUntested
	}
	borderColor, textColor := status.GetColors(dc.Theme)
	borderWidths := [...]float64{StatusUntested: 1, StatusChosen: 2.5, StatusReset: 1.5, StatusResonating: 2.5}
	c.StrokeRect(cardBounds, 6, borderWidths[status], borderColor)
	nameStyle = dc.GetSmallStyle().WithBold().WithColor(textColor)
	captionStyle = dc.GetSmallStyle().WithMedium().WithColor(textColor).AlignCenter()
	if status == StatusUntested && j < len(state.Deleted) && !state.Deleted[j] {
		nameStyle = nameStyle.WithColor(dc.Foreground)
	}
	return nameStyle, captionStyle
}

// DrawDeleteButton draws a button in the corner of cardBounds that deletes or restores category j.
func DrawDeleteButton(dc *sceneview.DrawContext, c *render.Canvas, cardBounds render.Rect, j int, isDeleted bool) {
	sideLength := min(22, cardBounds.W, cardBounds.H)
	buttonBounds := render.Rect{X: cardBounds.GetRight() - sideLength, Y: cardBounds.Y, W: sideLength, H: sideLength}
	center, iconRadius := buttonBounds.GetCenter(), sideLength/6
	c.FillCircle(center, sideLength*0.4, dc.Foreground)
	if isDeleted {
		c.DrawLine(center.Shift(-1.2*iconRadius, 0), center.Shift(1.2*iconRadius, 0), 2, dc.Background)
		c.DrawLine(center.Shift(0, -1.2*iconRadius), center.Shift(0, 1.2*iconRadius), 2, dc.Background)
	} else {
		c.DrawMarker(center, 3, iconRadius, dc.Background)
	}
	if dc.WasClicked(c, "delete "+strconv.Itoa(j), buttonBounds) {
		dc.EmitCommand(sceneview.ApplyImmediately, run.Action{Kind: run.ActionDisable, UnitIndex: j})
	}
}
