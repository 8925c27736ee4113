package art1

import (
	"slices"
	"strconv"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// F1 is drawn as a row of pixel grids, with operators between them and captions below.
const (
	operatorWidth = 36
	captionHeight = 22
)

// The signals of F1, from left to right.
const (
	inputSignal = iota
	gainSignal
	templateSignal
	activitySignal
	f1GridCount
)

// f1Layout holds the bounds of F1. A slide has no header and no gain, and shows the activity as input AND template.
type f1Layout struct {
	headerBounds render.Rect
	signals      []int // the displayed ones
	columnBounds [f1GridCount]render.Rect
	grids        [f1GridCount]sceneview.PixelGrid
}

func layOutF1(dc *sceneview.DrawContext, r render.Rect) f1Layout {
	layout := f1Layout{signals: []int{inputSignal, templateSignal, activitySignal}}
	if !dc.IsSlide {
		layout.headerBounds, layout.signals = r.CutTop(sceneview.HeaderHeight), slices.Insert(layout.signals, 1, gainSignal)
	}
	r.CutBottom(captionHeight)
	for i, signal := range layout.signals {
		layout.columnBounds[signal] = r.GetCell(i, len(layout.signals), 1, 0, 0)
		layout.grids[signal] = sceneview.NewPixelGrid(dc.GetModel[*model]().Sampler.Table,
			layout.columnBounds[signal].Inset(operatorWidth/2+2, 0), render.NewPoint(0.5, 0.5))
	}
	return layout
}

// computeMaxF1Height returns the maximum height that drawF1 can fill at width.
func computeMaxF1Height(table *dataset.Table, width float64) float64 {
	columnCount, rowCount := sceneview.GetPatternSize(table)
	return sceneview.HeaderHeight + (width/f1GridCount-operatorWidth)*float64(rowCount)/float64(columnCount) + captionHeight
}

// drawF1 draws the signals of F1 as pixel grids, with operators between them and captions below.
func drawF1(dc *sceneview.DrawContext, c *render.Canvas, layout f1Layout, state viewState, moving movingPattern) {
	grids, captions := layout.grids, state.listSignalCaptions(dc)
	if !dc.IsSlide {
		drawF1Header(dc, c, layout.headerBounds, state, moving)
		g1, _ := state.ComputeGains()
		grids[gainSignal].DrawColors(c, func(int) render.Color { return dc.Inactive.MixWith(dc.Data, g1) })
	}
	for _, signal := range layout.signals {
		columnBounds := layout.columnBounds[signal]
		caption := sceneview.SelectFittingFormula(dc.GetSmallStyle(), columnBounds.W-6, captions[signal]...)
		c.DrawFormula(grids[signal].Area.At(0.5, 1).Shift(0, 13), caption, dc.GetSmallStyle().AlignCenter())
		position := columnBounds.At(0, 0.5)
		if signal != inputSignal && !moving.overlapsRect(render.NewCenteredRect(position, operatorWidth, 52)) {
			drawOperator(dc, c, position, signal)
		}
	}
	grids[inputSignal].DrawValues(c, state.computeDisplayedInput(), dc.Sample)
	topDownStrength := state.GetTopDownStrength()
	if state.Phase == artview.PhaseCompare {
		topDownStrength = 10*topDownStrength - 9 // fades in during the last tenth of the template's movement
	}
	candidateTemplate := state.getCandidateTemplate()
	grids[templateSignal].DrawColors(c, func(i int) render.Color {
		return dc.Inactive.MixWith(dc.Weights, topDownStrength*candidateTemplate[i])
	})
	activity := state.computeF1Activity()
	if dc.IsSlide { // without the gain, F1 is inactive until a template arrives
		activity = sceneview.ScaleVector(max(0, topDownStrength), state.computeIntersection())
	}
	grids[activitySignal].DrawValues(c, activity, dc.Foreground)
	if dc.InferenceMode {
		editPadPattern(dc, c, grids[inputSignal])
	}
}

func drawF1Header(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, moving movingPattern) {
	heading, notes, noteBounds := i18n.Translate("F1 · comparison by the 2/3 rule"), state.listGainHeaderTexts(), r
	if moving.overlapsRect(noteBounds.CutLeft(dc.GetHeaderStyle().MeasureText(heading))) {
		heading, notes = "", nil
	} else if moving.overlapsRect(noteBounds.CutRight(notes[0].MeasureWidth(dc.GetSmallStyle()))) {
		notes = nil
	}
	headerBounds := r
	dc.DrawHeader(c, &headerBounds, heading, notes...)
	dc.ExplainArea(c, r, "A pixel of F1 fires when two of its three signals are on: input, gain and template.")
}

// drawOperator draws the operator that precedes signal.
func drawOperator(dc *sceneview.DrawContext, c *render.Canvas, position render.Point, signal int) {
	style := dc.GetSmallStyle().WithMedium().AlignCenter()
	switch {
	case signal == activitySignal:
		c.DrawArrow(position.Shift(-13, 0), position.Shift(13, 0), 1.6, dc.Muted)
		if !dc.IsSlide {
			c.DrawText(position.Shift(0, -16), "≥ 2", style)
		}
	case dc.IsSlide:
		c.DrawText(position, i18n.Translate("AND"), style)
	default:
		c.DrawText(position, "+", style.WithSize(20))
	}
}

func (state viewState) listGainHeaderTexts() []render.Formula {
	if countActivePixels(state.X) == 0 {
		return []render.Formula{sceneview.FormatFormula("no input: G2 = 0 keeps F2 off"), sceneview.FormatFormula("G2 = 0")}
	}
	return []render.Formula{sceneview.FormatFormula("G2 = 1 lets F2 compete"), sceneview.FormatFormula("G2 = 1")}
}

// listSignalCaptions returns the caption variants of the input, the gain, the template and the activity, longest first.
func (state viewState) listSignalCaptions(dc *sceneview.DrawContext) [f1GridCount][]render.Formula {
	if dc.IsSlide {
		return state.listSlideSignalCaptions(dc)
	}
	inputCount, activeCount := countActivePixels(state.X), countActivePixels(state.X)
	gain, templateCaptions := min(inputCount, 1), sceneview.NewFormulaList("no template")
	if trial, _ := state.GetCurrentTrial(); state.GetTopDownStrength() >= 0.5 {
		name := artview.FormatUnitName(trial.Category)
		gain = 0
		activeCount = countActivePixels(state.computeIntersection())
		templateCaptions = sceneview.NewFormulaList("[weights:τ] of %s", name)
		if trial.Category == len(state.Network.Categories) {
			templateCaptions = append(sceneview.NewFormulaList("[weights:τ] of %s · all on", name), templateCaptions...)
		}
	}
	inputCaptions := sceneview.NewFormulaList("[sample:x] · %d on", inputCount)
	if state.Label != "" {
		label := render.EscapeMarkup(dc.GetSmallStyle().ElideText(state.Label, 200))
		inputCaptions = append(sceneview.NewFormulaList("[sample:x] = %s · %d on", label, inputCount), inputCaptions...)
	}
	return [...][]render.Formula{
		inputCaptions, {sceneview.FormatFormula("gain G1 = %d", gain)}, templateCaptions,
		{sceneview.FormatFormula("[ink:z] · %d on", activeCount)},
	}
}

// drawInputs replaces F1 at high speed: it draws the data rows, each with its category number.
func drawInputs(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const maxInputCount = 40
	m := dc.GetModel[*model]()
	inputCount := min(len(m.RowCategories), maxInputCount)
	var headerTexts []render.Formula
	if inputCount < len(m.Sampler.Rows) {
		headerTexts = append(headerTexts, sceneview.FormatFormula("the first %d", inputCount))
	}
	dc.DrawHeader(c, &r, i18n.Translate("Inputs and their categories"), headerTexts...)
	grid := newPatternGrid(m.Sampler.Table, r, inputCount, dc.GetSmallStyle().MeasureText("00"), layoutNameAbove, layoutNameLeft)
	for rowIndex, category := range m.RowCategories[:inputCount] {
		c.StrokeRect(grid.getCardBounds(rowIndex), 6, 1, dc.Border)
		grid.getPixelGrid(rowIndex).DrawThumbnail(c, m.Sampler.Rows[rowIndex], dc.Sample)
		nameBounds, _, _ := grid.splitCardBounds(rowIndex)
		categoryText := "?"
		if category != art.NoWinner {
			categoryText = strconv.Itoa(category + 1)
		}
		c.DrawLabel(nameBounds, dc.GetSmallStyle().SelectFittingText(nameBounds.W+3, categoryText),
			dc.GetSmallStyle().WithColor(dc.Foreground).AlignCenter())
	}
}
