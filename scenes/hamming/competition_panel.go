package hamming

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/hamming"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// competitionPanel draws the competing units between the input and the output, which have equal sizes.
var competitionPanel = sceneview.Panel{
	ID: "contest", Name: "Match, then compete", HideHeader: true, MinSize: render.NewPoint(292, 160),
	Help:             "Each unit scores its match with the input; then the units inhibit one another until one is left.",
	GetLegendEntries: listCompetitionLegendEntries, DrawContent: drawCompetition,
}

func drawCompetition(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	if dc.IsCompared { // separates the output from the input of the next run
		r = r.Inset(7, 0)
	}
	isLarge := r.W >= 420 && r.H >= 270
	sideWidth, gap, captionHeight := render.ClampValue(0.16*r.W, 54, 76), 8.0, 43.0
	if isLarge {
		sideWidth, gap, captionHeight = render.ClampValue(min(0.215*r.W, 0.56*r.H), 92, 300), 24, 66
	}
	inputBounds, outputBounds := r.CutLeft(sideWidth), r.CutRight(sideWidth)
	r = r.Inset(gap, 0)
	state := computeExampleViewState(dc)

	var hints []render.Formula
	if dc.IsInteractive() && !dc.ShowsAggregates() {
		hints = []render.Formula{sceneview.FormatFormula("click to edit"), sceneview.FormatFormula("click it")}
	}
	dc.DrawHeader(c, &inputBounds, i18n.Translate("Input"), hints...)
	dc.DrawHeader(c, &outputBounds, i18n.Translate("Output"))
	dc.ExplainArea(c, render.Rect{X: inputBounds.X, Y: r.Y, W: sideWidth, H: sceneview.HeaderHeight}, inputHelp)
	dc.ExplainArea(c, render.Rect{X: outputBounds.X, Y: r.Y, W: sideWidth, H: sceneview.HeaderHeight},
		"The pattern of the unit that wins the contest.")
	cutImage := func(bounds *render.Rect) sceneview.PixelGrid {
		imageBounds := render.Rect{X: bounds.X, Y: bounds.Y, W: bounds.W, H: bounds.H - captionHeight}
		pixels := sceneview.NewPixelGrid(dc.GetModel[*model]().table, imageBounds, render.Point{})
		bounds.CutTop(pixels.Area.H + 3)
		return pixels
	}
	inputPixels, outputPixels := cutImage(&inputBounds), cutImage(&outputBounds)
	drawInput(dc, c, inputPixels, state)
	drawOutput(dc, c, outputPixels, state)
	if isLarge {
		for _, line := range formatInputCaption(dc, state, sideWidth) {
			c.DrawLabel(inputBounds.CutTop(21), dc.GetSmallStyle().ElideText(line, sideWidth), dc.GetSmallStyle())
		}
		for _, x := range []float64{r.X - gap/2, r.GetRight() + gap/2} {
			center := render.NewPoint(x, inputPixels.Area.GetCenter().Y)
			c.DrawArrow(center.Shift(-8, 0), center.Shift(9, 0), 2, dc.Muted)
		}
	}
	if dc.ShowsAggregates() {
		drawEvaluationSummary(dc, c, outputBounds)
	} else {
		drawPrediction(dc, c, outputBounds, state)
	}
	drawUnits(dc, c, r, computeViewState(dc), isLarge)
}

const inputHelp = "The pattern that the network sees now."

func newInputLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("input x"), Color: dc.Sample, Swatch: sceneview.SwatchSquare, Help: inputHelp,
		SlideVisibility: sceneview.OnSlideNever,
	}
}

func listCompetitionLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	differenceEntry := sceneview.LegendEntry{
		Label: i18n.Translate("differs"), Color: dc.Foreground,
		Help: "A pixel that the noise has flipped, or in which a prototype differs from the input.",
	}
	entries := append(listUnitLegendEntries(dc), newInhibitionLegendEntry(dc), sceneview.LegendEntry{
		Label: i18n.Translate("score"), Color: dc.Border, Swatch: sceneview.SwatchSquare, SlideVisibility: sceneview.OnSlideWithTrace,
		Help: "How well the unit matched the input, before any inhibition.",
	})
	if !dc.GetModel[*model]().network.HasStoredPrototypes {
		differenceEntry.SlideVisibility = sceneview.OnSlideNever // the input's caption counts the flipped pixels
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("dead"), Color: dc.Inhibition, Swatch: sceneview.SwatchRing, Help: "A dead unit wins no pattern.",
		})
	}
	return slices.Insert(entries, 0, newInputLegendEntry(dc), differenceEntry)
}

func listUnitLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{{
		Label: getWeightsLabel(dc), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
		Help: "The pattern that a unit stands for.",
	}, {
		Label: i18n.Translate("leader"), Color: dc.Winner, Swatch: sceneview.SwatchSquare, SlideVisibility: sceneview.OnSlideNever,
		Help: "The unit with the highest activity.",
	}}
}

func newInhibitionLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("inhibition"), Color: dc.Inhibition, Swatch: sceneview.SwatchSquare,
		SlideVisibility: sceneview.OnSlideWithTrace, Help: "The activity that the other units take away in this round.",
	}
}

func getWeightsLabel(dc *sceneview.DrawContext) string {
	if dc.GetModel[*model]().network.HasStoredPrototypes {
		return i18n.Translate("prototypes")
	}
	return i18n.Translate("weights")
}

func drawInput(dc *sceneview.DrawContext, c *render.Canvas, pixels sceneview.PixelGrid, state viewState) {
	m := dc.GetModel[*model]()
	x := make([]float64, m.table.GetDimension())
	noiseFreeInput := x
	if state.stepTrace != nil {
		x, noiseFreeInput = state.Input, state.Input
		if state.rowIndex >= 0 {
			noiseFreeInput = m.Patterns[state.rowIndex]
		}
	}
	pixels.DrawValues(c, sceneview.InterpolateVectors(noiseFreeInput, x, state.noiseProgress), dc.Sample)
	drawDifferenceMarkers(dc, c, pixels, x, noiseFreeInput, 0.16*state.noiseProgress)
	if dc.ShowsAggregates() {
		return
	}
	if editedInput := pixels.EditPattern(dc, c, x); editedInput != nil {
		submitInput(dc, editedInput)
	}
}

// drawDifferenceMarkers draws a dot on each pixel where a and b differ. radiusFraction is relative to the pixel width.
func drawDifferenceMarkers(
	dc *sceneview.DrawContext, c *render.Canvas, pixels sceneview.PixelGrid, a, b []float64, radiusFraction float64,
) {
	for k := range a {
		if cell := pixels.GetCell(k); a[k] != b[k] {
			c.FillCircle(cell.GetCenter(), radiusFraction*cell.W, dc.Foreground)
		}
	}
}

// submitInput makes x the query input, the current step's input or the next step's input, depending on the mode.
func submitInput(dc *sceneview.DrawContext, x []float64) {
	action := run.Action{Kind: run.ActionPresent, Coordinates: dc.GetModel[*model]().convertToDatasetEncoding(x)}
	switch {
	case dc.InferenceMode:
		dc.SetQueryInput(action.Coordinates)
	case dc.ShowsStepTrace():
		dc.EmitCommand(sceneview.ApplyBeforeStep, action)
	default:
		dc.EmitCommand(sceneview.ApplyThenStep, action)
	}
}

func formatInputCaption(dc *sceneview.DrawContext, state viewState, width float64) []string {
	m := dc.GetModel[*model]()
	switch {
	case state.stepTrace == nil:
		return []string{i18n.Translate("none yet")}
	case state.rowIndex < 0:
		return []string{dc.GetSmallStyle().SelectFittingText(width, i18n.Translate("drawn by hand"), i18n.Translate("by hand"))}
	}
	name, flippedCount := m.formatRowName(state.rowIndex), int(floats.Distance(state.Input, m.Patterns[state.rowIndex], 1))
	lines := []string{dc.GetSmallStyle().SelectFittingText(width, i18n.Sprintf("pattern %s", name))}
	if dc.ShowsAggregates() {
		lines[0] = i18n.Translate("an example")
	} else if lines[0] == "" {
		lines[0] = name
	}
	if flippedCount > 0 && state.noiseProgress > 0 {
		flippedText := i18n.FormatPlural(flippedCount, "pixel flipped", "pixels flipped")
		lines = append(lines,
			dc.GetSmallStyle().SelectFittingText(width, flippedText, i18n.Sprintf("%s flipped", i18n.FormatInt(flippedCount))))
	}
	return lines
}

// drawEvaluationSummary draws the accuracy of stored prototypes, or the number of learned units that win.
func drawEvaluationSummary(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m := dc.GetModel[*model]()
	valueText, captionText := chart.FormatPercent(getEvaluation(dc).Accuracy), i18n.Translate("are recognized")
	if !m.network.HasStoredPrototypes {
		winningUnitCount := floats.Count(func(fraction float64) bool { return fraction >= 0.005 }, m.statistics.winFractions)
		valueText = i18n.Sprintf("%d of %d", winningUnitCount, len(m.statistics.winFractions))
		captionText = i18n.Translate("units win")
	}
	if len(m.Patterns) > 0 && dc.GetSmallStyle().MeasureText(captionText) <= r.W+6 {
		c.DrawLabel(r.CutTop(24), getPredictionStyle(dc).SelectFittingText(r.W+6, valueText), getPredictionStyle(dc))
		c.DrawLabel(r.CutTop(19), captionText, dc.GetSmallStyle())
	}
}

func drawOutput(dc *sceneview.DrawContext, c *render.Canvas, pixels sceneview.PixelGrid, state viewState) {
	intensities := make([]float64, dc.GetModel[*model]().table.GetDimension())
	if state.outputProgress > 0 && state.Winner >= 0 {
		intensities = sceneview.ScaleVector(state.outputProgress, computeIntensities(computeDisplayedNetwork(dc).Weights[state.Winner]))
	}
	pixels.DrawValues(c, intensities, dc.Winner)
}

func getPredictionStyle(dc *sceneview.DrawContext) render.TextStyle {
	return dc.GetHeaderStyle().WithSize(22)
}

// drawPrediction draws the winner's name and, if r is tall enough, whether it tied and whether it is correct.
func drawPrediction(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState) {
	if state.outputProgress == 0 {
		return
	}
	m := dc.GetModel[*model]()
	name := i18n.Translate("none")
	nameStyle := getPredictionStyle(dc)
	detailStyle := dc.GetSmallStyle().WithMedium()
	if state.Winner >= 0 {
		name = m.formatUnitName(state.Winner)
	}
	if nameStyle.MeasureText(name) > r.W {
		nameStyle.Size = detailStyle.Size
	}
	c.DrawLabel(r.CutTop(24), nameStyle.ElideText(name, r.W+6), nameStyle.WithColor(dc.Foreground.MultiplyAlpha(state.outputProgress)))
	if state.Outcome == hamming.Tied {
		c.DrawLabel(r.CutTop(19), i18n.Translate("a tie"), detailStyle.WithColor(dc.WinnerText.MultiplyAlpha(state.outputProgress)))
	}
	switch {
	case !m.network.HasStoredPrototypes || state.rowIndex < 0 || state.Winner < 0 || r.H < 12:
	case m.AreEquivalent(state.rowIndex, state.Winner):
		c.DrawLabel(r.CutTop(19), i18n.Translate("right"), detailStyle.WithColor(dc.Truth.MultiplyAlpha(state.outputProgress)))
	default:
		c.DrawLabel(r.CutTop(19), i18n.Translate("wrong"), detailStyle.WithColor(dc.Inhibition.MultiplyAlpha(state.outputProgress)))
	}
}
