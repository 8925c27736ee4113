package hopfield

import (
	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/hopfield"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var recallPanel = sceneview.Panel{
	ID: "memory", Name: "Recall", HideHeader: true, MinSize: render.NewPoint(360, 290), DrawContent: drawRecall,
	Help: "The units start from the probe and flip one by one, each flip lowering the energy.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{
			{
				Label: i18n.Translate("stored ξ"), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
				Help: "A pattern that is stored in the weights.", SlideVisibility: sceneview.OnSlideNever,
			},
			{
				Label: i18n.Translate("probe"), Color: dc.Sample, Swatch: sceneview.SwatchSquare,
				Help: "The damaged pattern from which recall starts.", SlideVisibility: sceneview.OnSlideNever,
			},
			{
				Label: i18n.Translate("state s"), Color: dc.Foreground, Swatch: sceneview.SwatchSquare,
				Help: "The units that are now at +1.", SlideVisibility: sceneview.OnSlideNever,
			},
			{
				Label: i18n.Translate("flipping"), Color: dc.Winner, Swatch: sceneview.SwatchSquare,
				Help: "The unit that changes its sign now.", SlideVisibility: sceneview.OnSlideWithTrace,
			},
			{
				Label: i18n.Translate("wrong"), Color: dc.Inhibition,
				Help: "A unit that differs from the original pattern.",
			},
			{
				Label: i18n.Translate("original"), Color: dc.Truth, Swatch: sceneview.SwatchDashes,
				Help: "The energy of the original pattern.",
			},
		}
	},
}

// drawRecall draws the probe and the state side by side. On a wide panel the energy chart is beside them and the stored patterns
// are below; on a tall panel both are below.
func drawRecall(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const arrowWidth, gap = 36, 22
	m := dc.GetModel[*model]()
	view := computeViewState(dc)
	buttonHeight := 0.0
	if dc.IsInteractive() {
		buttonHeight = sceneview.SketchButtonsHeight + 8
	}
	var gridBounds, energyBounds, padBounds render.Rect
	if height := min(0.7*r.H-10, 0.31*(r.W-arrowWidth-gap)+sceneview.HeaderHeight+buttonHeight); r.W > 1.65*r.H {
		padBounds = r.CutTop(height)
		r.CutTop(10)
		gridBounds, energyBounds = r, padBounds.CutRight(padBounds.W-2*(height-sceneview.HeaderHeight-buttonHeight)-arrowWidth-gap)
		padBounds.CutRight(gap)
	} else {
		padBounds = r.CutTop(min(0.6*r.H, (r.W-arrowWidth)/2+sceneview.HeaderHeight+buttonHeight))
		r.CutTop(12)
		gridBounds, energyBounds = r.GetCell(0, 2, 1, arrowWidth, 0), r.GetCell(1, 2, 1, arrowWidth, 0)
	}
	buttonBounds := padBounds.CutBottom(buttonHeight)
	probeBounds := drawProbe(dc, c, padBounds.GetCell(0, 2, 1, arrowWidth, 0), view)
	stateBounds := drawState(dc, c, padBounds.GetCell(1, 2, 1, arrowWidth, 0), view)
	if dc.InferenceMode || !dc.IsSketching() { // while the user draws, the state is not derived from the displayed probe
		arrowCenter := probeBounds.At(1, 0.5).Lerp(stateBounds.At(0, 0.5), 0.5)
		c.DrawArrow(arrowCenter.Shift(-11, 0), arrowCenter.Shift(11, 0), 2, dc.Muted)
	}
	drawEnergy(dc, c, energyBounds, view)
	drawPatternGrid(dc, c, gridBounds, view)
	dc.DrawSketchButtons(c, buttonBounds.CutBottom(sceneview.SketchButtonsHeight), m.spinEncoding.LowValue, m.spinEncoding.HighValue,
		[]string{i18n.Translate("draw on the probe, or click a stored pattern"), i18n.Translate("or draw on the probe")},
		sceneview.SketchAction{Label: i18n.Translate("Recall"), Kind: run.ActionPresent},
		sceneview.SketchAction{Label: i18n.Translate("Store"), Kind: storeActionKind})
}

// convertSpinsToBits maps positive spins to 1 and others to 0, for a pixel grid.
var convertSpinsToBits = dataset.SpinEncoding{HighValue: 1}.DecodeSpins

func drawProbe(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, view viewState) render.Rect {
	m, heading := dc.GetModel[*model](), i18n.Translate("Probe")
	bits, headerTexts := make([]float64, m.table.GetDimension()), []render.Formula(nil)
	levels := bits
	switch {
	case dc.IsSketching():
		bits = convertSpinsToBits(m.spinEncoding.EncodeValues(dc.QueryInput))
		heading, levels = i18n.Translate("Your drawing"), bits
	case view.recallTrace != nil:
		bits, levels = convertSpinsToBits(view.Probe), convertSpinsToBits(view.Probe)
		for j := range levels {
			if view.corruptionProgress < 1 {
				levels[j] += (1 - view.corruptionProgress) * (view.getTargetPattern()[j] - view.Probe[j]) / 2
			}
			levels[j] *= view.probeProgress
		}
		if view.getTargetPattern() != nil && view.corruptionProgress > 0 {
			headerTexts = append(headerTexts,
				sceneview.FormatFormula("%d flipped", hopfield.ComputeHammingDistance(view.Probe, view.getTargetPattern())))
		}
	}
	dc.DrawHeader(c, &r, heading, headerTexts...)
	explainHeader(dc, c, r, "The damaged pattern from which recall starts.")
	padGrid := sceneview.NewPixelGrid(m.table, r, render.NewPoint(0.5, 0))
	padGrid.DrawValues(c, levels, dc.Sample)
	if editedBits := padGrid.EditPattern(dc, c, bits); editedBits != nil && dc.IsInteractive() {
		dc.SetQueryInput(m.spinEncoding.DecodeSpins(editedBits))
	}
	return padGrid.Area
}

func drawState(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, view viewState) render.Rect {
	var headerTexts []render.Formula
	switch {
	case view.isPerfectRecall():
		headerTexts = append(headerTexts, sceneview.FormatFormula("[truth:recalled]"))
	case view.isProbeLoaded() && view.getTargetPattern() != nil:
		headerTexts = append(headerTexts,
			sceneview.FormatFormula("[inhibit:%d wrong]", hopfield.ComputeHammingDistance(view.currentState, view.getTargetPattern())))
	}
	dc.DrawHeader(c, &r, i18n.Translate("State"), headerTexts...)
	unitGrid := sceneview.NewPixelGrid(dc.GetModel[*model]().table, r, render.NewPoint(0.5, 0))
	if !view.isProbeLoaded() {
		unitGrid.DrawColors(c, func(int) render.Color { return dc.Inactive })
	} else {
		unitGrid.DrawColors(c, newUnitColorFunc(dc, view))
		for j, targetSpin := range view.getTargetPattern() {
			if cellBounds := unitGrid.GetCell(j); view.currentState[j] != targetSpin {
				c.FillCircle(cellBounds.GetCenter(), min(0.29*cellBounds.W, 9), dc.Background)
				c.FillCircle(cellBounds.GetCenter(), min(0.21*cellBounds.W, 7), dc.Inhibition)
			}
		}
	}
	if pointer, isHovered := dc.GetHoverPosition(c, unitGrid.Area); isHovered {
		if j := unitGrid.FindIndexAt(pointer); j >= 0 {
			dc.SetHoveredUnit(j)
		}
	}
	if j := dc.HoveredUnitNumber - 1; j >= 0 && j < dc.GetModel[*model]().table.GetDimension() {
		c.StrokeRect(unitGrid.GetCell(j), 3, 2, dc.Winner)
	}
	return unitGrid.Area
}

// newUnitColorFunc returns a function that gives the color of unit j. A flipped unit's highlight fades over the next three flips.
func newUnitColorFunc(dc *sceneview.DrawContext, view viewState) func(j int) render.Color {
	const fadeFlipCount = 3
	highlightStrengths := map[int]float64{}
	for age := 0; view.isFlipping && age < min(fadeFlipCount, view.startedFlipCount); age++ {
		flip := view.Flips[view.startedFlipCount-1-age]
		highlightStrengths[flip.UnitIndex] = render.ApplyEasing(1.2 - (float64(age)+view.flipProgress)/fadeFlipCount*1.2)
	}
	return func(j int) render.Color {
		return dc.Inactive.MixWith(dc.Foreground, view.currentState[j]).MixWith(dc.Winner, highlightStrengths[j])
	}
}

func drawEnergy(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, view viewState) {
	currentMemory := dc.GetModel[*model]().memory
	minEnergy := currentMemory.getEvaluation().MinEnergy
	maxEnergy := 0.0
	flipCount := currentMemory.flipCount * 6 / 5
	var energies []float64
	var headerTexts []render.Formula
	if view.recallTrace != nil {
		energies = view.ComputeEnergies()
		minEnergy = min(minEnergy, energies[len(energies)-1])
		maxEnergy = max(maxEnergy, energies[0])
		flipCount = max(flipCount, len(view.Flips))
	}
	if view.isProbeLoaded() {
		headerTexts = append(headerTexts, sceneview.FormatFormula("[ink:%s]", i18n.FormatFixed(energies[view.startedFlipCount], 2)))
	}
	dc.DrawHeader(c, &r, i18n.Translate("Energy by flip"), headerTexts...)
	explainHeader(dc, c, r, "The energy after each flip; it can only fall.")
	energyAxis := chart.NewAxis(-chart.RoundUpLimit(-minEnergy), 0)
	energyAxis.Max = maxEnergy
	plot := chart.DrawAxes(c, r, chart.NewIntegerAxis(int(chart.RoundUpLimit(float64(max(flipCount, 10))))), energyAxis)
	if view.recallTrace != nil && view.getTargetPattern() != nil {
		plot.DrawReferenceLine(view.memory.network.ComputeEnergy(view.getTargetPattern()), dc.Truth)
	}
	if !view.isProbeLoaded() {
		return
	}
	stepPoints := []render.Point{{Y: energies[0]}}
	for i, energy := range energies[1 : view.startedFlipCount+1] {
		stepPoints = append(stepPoints, render.NewPoint(float64(i+1), energies[i]), render.NewPoint(float64(i+1), energy))
	}
	plot.DrawLine(stepPoints, 2.2, dc.Foreground)
	markerColor := dc.Foreground
	if view.isFlipping {
		markerColor = dc.Winner
	}
	plot.DrawDot(stepPoints[len(stepPoints)-1], markerColor)
}

// explainHeader attaches help to the header directly above contentBounds.
func explainHeader(dc *sceneview.DrawContext, c *render.Canvas, contentBounds render.Rect, help string) {
	contentBounds.Y, contentBounds.H = contentBounds.Y-sceneview.HeaderHeight, sceneview.HeaderHeight
	dc.ExplainArea(c, contentBounds, help)
}
