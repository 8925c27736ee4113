package boltzmann

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/boltzmann"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var machinePanel = sceneview.Panel{
	ID: "machine", Name: "Machine", HideHeader: true, MinSize: render.NewPoint(590, 300), AspectRatio: 1.8,
	Help:             "The machine clamped and running free, and the two correlations whose gap changes the weights.",
	GetLegendEntries: listMachineLegendEntries, DrawContent: drawMachine,
	CompactPanel: &sceneview.Panel{
		ID: "machine", HideHeader: true, MinSize: render.NewPoint(270, 170), GetLegendEntries: listMachineLegendEntries,
		DrawContent: drawCompactMachine,
	},
}

func listMachineLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return slices.Concat(listDiagramLegendEntries(dc), listStateLegendEntries(dc))
}

// getDifferenceScale returns the correlation difference that saturates the color scale. It is larger for sampled correlations,
// whose noise would otherwise flicker.
func getDifferenceScale(m *model) float64 {
	if m.parameters.IsSampled {
		return 0.5
	}
	return 0.05
}

// drawMachine draws the learning rule as the matrix equation ρ⁺ − ρ⁻ = Δw / η, next to the state histogram.
func drawMachine(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const columnGap = 26
	m, state := dc.GetModel[*model](), computeViewState(dc)
	var histogramBounds render.Rect
	if r.W > 1.5*r.H {
		histogramBounds = r.CutRight(max(0.3*r.W, r.W-1.6*r.H-20))
		r.CutRight(20)
	} else {
		histogramBounds = r.CutBottom(0.34 * r.H)
		r.CutBottom(8)
	}
	dc.DrawHeader(c, &histogramBounds, i18n.Translate("Free states"), formatStatesHeader(dc, state)...)
	drawStates(dc, c, histogramBounds, state)

	// The lower row is limited to the height of its matrices; the upper row may be taller.
	lowerRowHeight := min((r.H-sceneview.DivergingColorBarHeight-4)/2,
		r.GetCell(0, 3, 1, columnGap, 0).W-rowLabelWidth+sceneview.HeaderHeight+4)
	if unusedHeight := r.H - 2.3*lowerRowHeight - sceneview.DivergingColorBarHeight - 4; unusedHeight > 46 {
		r.H = min(r.H, 2.6*lowerRowHeight+sceneview.DivergingColorBarHeight+60)
		c.DrawParagraph(r.CutBottom(42),
			i18n.Translate("Squares are visible units, circles are hidden ones, and b is the bias. Each matrix has a cell for every "+
				"pair of units."), dc.GetSmallStyle())
		r.CutBottom(8)
	}
	colorScaleBounds, lowerRowBounds := r.CutBottom(sceneview.DivergingColorBarHeight), r.CutBottom(lowerRowHeight)
	r.CutBottom(4)
	getCellBounds := func(i int) render.Rect { return []render.Rect{r, lowerRowBounds}[i/3].GetCell(i%3, 3, 1, columnGap, 0) }
	drawHeading := func(i int, text render.Formula) render.Rect {
		cell := getCellBounds(i)
		c.DrawFormula(cell.CutTop(sceneview.HeaderHeight).At(0.5, 0.4), text, dc.GetHeaderStyle().AlignCenter())
		return cell
	}
	scale := computeWeightScale(m)
	drawUnitCircle(dc, c, drawHeading(0, sceneview.FormatFormula("Clamped")), state, state.clampedSpins, m.machine.VisibleCount,
		dc.GetPhaseName() != phaseRunFree)
	drawUnitCircle(dc, c, drawHeading(1, sceneview.FormatFormula("Running free")), state, state.freeSpins, 0,
		dc.GetPhaseName() != phaseClamp)
	weightBounds := drawMatrix(dc, c, drawHeading(2, sceneview.FormatFormula("Weights, ±%s", i18n.FormatCompact(scale))),
		func(j, k int) float64 { return state.interpolateWeight(m, j, k) / scale })
	clampedBounds := drawMatrix(dc, c, drawHeading(3, "ρ^{+}"), func(j, k int) float64 {
		return state.clampProgress * state.ClampedCorrelations[j][k]
	})
	freeBounds := drawMatrix(dc, c, drawHeading(4, "ρ^{−}"), func(j, k int) float64 {
		return state.freeProgress * state.FreeCorrelations[j][k]
	})
	changeBounds := drawMatrix(dc, c, drawHeading(5, "Δw / η"), func(j, k int) float64 {
		return state.adaptProgress * (state.ClampedCorrelations[j][k] - state.FreeCorrelations[j][k]) / getDifferenceScale(m)
	})
	operatorStyle := dc.GetHeaderStyle().WithSize(22).AlignCenter()
	for i, text := range []string{"−", "="} {
		c.DrawText(render.NewPoint(getCellBounds(i).GetRight()+columnGap/2, clampedBounds.GetCenter().Y), text, operatorStyle)
	}
	for i, matrixBounds := range []render.Rect{clampedBounds, freeBounds, changeBounds} {
		width := min(getCellBounds(i).W+14, matrixBounds.W+[]float64{0, 0, 44}[i])
		left := min(matrixBounds.GetCenter().X-width/2, r.GetRight()+8-width)
		barBounds := render.Rect{X: left, Y: matrixBounds.GetBottom() + 2, W: width, H: colorScaleBounds.H}
		dc.DrawDivergingColorBar(c, barBounds, []float64{1, 1, getDifferenceScale(m)}[i])
	}
	if dc.ShowsStepTrace() && state.freeProgress == 1 {
		j, k := boltzmann.FindMaxDifferencePair(state.ClampedCorrelations, state.FreeCorrelations)
		for _, matrixBounds := range []render.Rect{weightBounds, clampedBounds, freeBounds, changeBounds} {
			size := len(m.machine.W)
			c.StrokeRect(matrixBounds.GetCell(j*size+k, size, size, 0, 0).Inset(-1, -1), 2, 2, dc.Foreground)
		}
	}
}

// drawCompactMachine omits the matrices: it draws the units in the current phase, clamped or free, next to the state histogram.
func drawCompactMachine(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	state := computeViewState(dc)
	var circleBounds render.Rect
	if r.W > 1.4*r.H {
		circleBounds = r.CutLeft(0.36 * r.W)
		r.CutLeft(14)
	} else {
		circleBounds = r.CutTop(0.4 * r.H)
	}
	heading, spins, clampedCount := i18n.Translate("Running free"), state.freeSpins, 0
	if state.showsClampedState(dc) {
		heading, spins, clampedCount = i18n.Translate("Clamped"), state.clampedSpins, dc.GetModel[*model]().machine.VisibleCount
	}
	c.DrawLabel(circleBounds.CutTop(20), heading, dc.GetSmallStyle())
	drawUnitCircle(dc, c, circleBounds, state, spins, clampedCount, true)
	c.DrawFormula(r.CutTop(sceneview.HeaderHeight).At(1, 0.4),
		sceneview.SelectFittingFormula(dc.GetSmallStyle(), r.W, formatStatesHeader(dc, state)...), dc.GetSmallStyle().AlignRight())
	drawStates(dc, c, r, state)
}

// computeWeightScale returns the weight magnitude that saturates the color scale: a round number, at least 4.
func computeWeightScale(m *model) float64 {
	return chart.RoundUpLimit(max(4, floats.Norm(slices.Concat(m.machine.W...), math.Inf(1))))
}

// formatUnitLabel returns j + 1, or "b" for the bias unit.
func formatUnitLabel(m *model, j int) string {
	if j == m.machine.CountUnits() {
		return "b"
	}
	return strconv.Itoa(j + 1)
}

// rowLabelWidth is the horizontal margin of a matrix, reserved for its row labels.
const rowLabelWidth = 24

// drawMatrix draws getValue(j, k), from −1 to 1, for each pair of units, and returns the bounds of the cells.
func drawMatrix(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, getValue func(j, k int) float64) render.Rect {
	m := dc.GetModel[*model]()
	size, area := len(m.machine.W), r.Inset(rowLabelWidth/2, 2).FitAspect(1)
	if area.W/float64(size) >= 15 && size < 11 {
		for j := range size {
			c.DrawText(area.GetCell(j, 1, size, 0, 0).At(0, 0.5).Shift(-7, 0), formatUnitLabel(m, j), dc.GetSmallStyle().AlignCenter())
		}
	}
	dc.DrawSignedMatrix(c, area, size, getValue)
	return area
}

// drawUnitCircle draws the units on a circle, the visible ones as squares. The first clampedCount units are marked as clamped.
func drawUnitCircle(
	dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState, spins []float64, clampedCount int, isActive bool,
) {
	m, opacity := dc.GetModel[*model](), 1.0
	if !isActive {
		opacity = 0.3
	}
	unitCount, diameter, scale := m.machine.CountUnits(), min(r.W, r.H-4), computeWeightScale(m)
	radius := min(0.13*diameter, 1.1*diameter/float64(unitCount+2))
	getUnitPosition := func(j int) render.Point {
		angleFraction := (float64(j) - float64(m.machine.VisibleCount-1)/2) / float64(unitCount)
		direction := render.NewPolarPoint(1, math.Pi/2-2*math.Pi*angleFraction)
		return r.GetCenter().Shift(direction.X*(min(r.W, 1.35*diameter)/2-radius), direction.Y*(min(r.H-6, 1.3*diameter)/2-radius))
	}
	for j := range unitCount {
		for k := range j {
			w := state.interpolateWeight(m, j, k)
			c.DrawLine(getUnitPosition(j), getUnitPosition(k), 0.6+4*math.Abs(w)/scale,
				dc.Background.MixWith(dc.GetSignColor(w), opacity*min(1, 0.3+2*math.Abs(w)/scale)))
		}
	}
	for j := range unitCount {
		color, cornerRadius := dc.Foreground, radius
		if j < clampedCount {
			color = dc.Sample
		}
		if j < m.machine.VisibleCount {
			cornerRadius = 3
		}
		color = dc.Background.MixWith(color, opacity)
		unitBounds, fillColor, textColor := render.NewCenteredRect(getUnitPosition(j), 2*radius, 2*radius), dc.Background, color
		if spins[j] > 0 {
			fillColor, textColor = color, dc.Background
		}
		c.FillRect(unitBounds, cornerRadius, fillColor)
		c.StrokeRect(unitBounds, cornerRadius, 2, color)
		c.DrawLabel(unitBounds, dc.GetSmallStyle().SelectFittingText(2*radius-4, formatUnitLabel(m, j)),
			dc.GetSmallStyle().WithMedium().WithColor(textColor).AlignCenter())
	}
}
