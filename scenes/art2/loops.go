package art2

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// loopsPanel is the layer F1: its six sublayers in two loops, between the input and the template.
//
//	s → w ← u → p ← t
//	↑   ↓   ↑   ↓
//	x   y → v ← q
var loopsPanel = sceneview.Panel{
	ID: "loops", Name: "F1: the two loops", HideHeader: true, MinSize: render.NewPoint(330, 170), DrawContent: drawLoops,
	Help: "The stages of F1, which scale the input to length 1, remove its noise and mix in the template.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{
			artview.NewInputLegendEntry(dc, sceneview.SwatchDot), newActivityLegendEntry(dc), newTemplateLegendEntry(dc),
			newNoiseLegendEntry(dc),
		}
	},
}

// The sublayers, in the order of their cells.
const (
	cellS = iota
	cellW
	cellU
	cellP
	cellT
	cellX
	cellY
	cellV
	cellQ
)

// sublayer is the content of one cell of loopsPanel.
type sublayer struct {
	name          render.Formula
	values        []float64 // scaled to a norm of about 1
	color         render.Color
	isDenoised    bool    // the noise suppression f is applied to it
	onsetFraction float64 // fraction of the presentation phase at which it starts to appear
}

// sublayerLinks lists the connections between the sublayers.
var sublayerLinks = []struct {
	sourceCell, targetCell int
	label                  render.Formula
}{
	{cellX, cellS, "n"}, {cellS, cellW, ""}, {cellT, cellP, "d"},
	{cellU, cellW, "a"}, {cellW, cellY, "n"}, {cellY, cellV, "f"},
	{cellU, cellP, ""}, {cellP, cellQ, "n"}, {cellQ, cellV, "bf"},
	{cellV, cellU, "n"},
}

func (state viewState) listSublayers(dc *sceneview.DrawContext, maxValue, maxInputValue float64) []sublayer {
	f1, topDownStrength := state.f1, state.GetTopDownStrength()
	interpolateUpperLoop := func(withoutTemplate, withTemplate []float64) []float64 {
		return sceneview.InterpolateVectors(withoutTemplate, withTemplate, topDownStrength)
	}
	return []sublayer{
		cellX: {
			"[sample:x]", sceneview.ScaleVector(maxValue/max(maxInputValue, slices.Max(state.X), 1e-300), state.X), dc.Sample, false, 0,
		},
		cellS: {"[sample:s]", f1.S, dc.Sample, true, 0.15},
		cellU: {"[ink:u]", f1.U, dc.Foreground, false, 0.3},
		cellW: {"w", sceneview.ScaleVector(1.0/(1+art.GainA), f1.W), dc.Muted, false, 0.45},
		cellY: {"y", f1.Y, dc.Muted, true, 0.6},
		cellP: {"p", sceneview.ScaleVector(1.0/art.MaxTemplateNorm, interpolateUpperLoop(state.bottomUpF1.P, f1.P)), dc.Muted, false, 0.45},
		cellQ: {"q", interpolateUpperLoop(state.bottomUpF1.Q, f1.Q), dc.Muted, true, 0.6},
		cellV: {"v", sceneview.ScaleVector(1.0/(1+art.GainB), interpolateUpperLoop(state.bottomUpF1.V, f1.V)), dc.Muted, false, 0.75},
		cellT: {
			"[weights:t]", sceneview.ScaleVector(state.getTemplateProgress()/art.MaxTemplateNorm, state.template), dc.Weights, false, 0,
		},
	}
}

// getTemplateProgress returns the fade-in progress of the candidate's template, from 0 to 1.
func (state viewState) getTemplateProgress() float64 {
	if state.Phase == artview.PhaseRecognize {
		return state.PhaseProgress
	}
	return 1
}

func drawLoops(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gapX, gapY, maxCellHeight = 24, 26, 130
	m := dc.GetModel[*model]()
	baseState, isExample := m.ComputeExampleViewState(dc)
	state := m.newViewState(baseState)
	dc.DrawHeader(c, &r, i18n.Translate("F1 · two loops"), state.listLoopHeaderTexts(isExample)...)
	if r.H > 200 {
		legendBounds := r.CutBottom(24)
		c.DrawFormula(legendBounds.At(0.5, 0.6), sceneview.SelectFittingFormula(dc.GetSmallStyle(), legendBounds.W,
			sceneview.FormatFormula("n: to length 1    f: 0 below θ    a = b = %d    d = %s", art.GainA, i18n.FormatCompact(art.GainD)),
			sceneview.FormatFormula("n: to length 1    f: 0 below θ"),
		), dc.GetSmallStyle().AlignCenter())
	}
	r = render.NewCenteredRect(r.GetCenter(), r.W, min(r.H, 2*maxCellHeight+gapY))
	getCellBounds := func(i int) render.Rect { return r.GetCell(i, 5, 2, gapX, gapY) }
	vectorPlot := newVectorChart(dc, state)
	for i, layer := range state.listSublayers(dc, vectorPlot.maxValue, m.Sampler.MaxAbsValue) {
		cellBounds := getCellBounds(i)
		c.DrawCard(cellBounds, 6, dc.Background)
		cellBounds = cellBounds.Inset(4, 4)
		c.DrawFormula(cellBounds.CutTop(17).At(0.5, 0.4), layer.name, dc.GetSmallStyle().WithColor(dc.Foreground).AlignCenter())
		progress := render.ClampValue(4*(state.GetInputProgress()-layer.onsetFraction), 0, 1)
		vectorPlot.drawValues(c, cellBounds, sceneview.ScaleVector(progress, layer.values), func(k int) render.Color {
			if layer.isDenoised && state.f1.SuppressNoise(layer.values[k]) == 0 {
				return getNoiseColor(dc)
			}
			return layer.color
		})
		if layer.isDenoised {
			vectorPlot.drawThreshold(c, cellBounds, state.Network.Theta, dc.Inhibition)
		}
	}
	for _, link := range sublayerLinks {
		color, pulse := state.computeLinkStyle(dc, link.sourceCell)
		drawLink(dc, c, getCellBounds(link.sourceCell), getCellBounds(link.targetCell), link.label, color, pulse)
	}
	state.drawCandidateMatch(dc, c, getCellBounds(cellQ+1))
}

func (state viewState) listLoopHeaderTexts(isExample bool) []render.Formula {
	switch {
	case isExample:
		return artview.ListExampleHeaderTexts()
	case state.IsLearning:
		return sceneview.NewFormulaList("iteration %d of %d", state.iteration, state.Network.IterationCount)
	}
	return nil
}

// computeLinkStyle returns the color of the links from sourceCell and the position of the pulse on them, which is visible between
// 0 and 1.
func (state viewState) computeLinkStyle(dc *sceneview.DrawContext, sourceCell int) (color render.Color, pulse float64) {
	const pulseCycleCount = 3 // per resonance phase
	hopIndex := map[int]float64{cellX: -1, cellV: 3, cellW: 1, cellP: 1, cellY: 2, cellQ: 2}[sourceCell]
	isUpperLoop := sourceCell == cellT || sourceCell == cellP || sourceCell == cellQ
	switch {
	case state.Phase == artview.PhasePresent && sourceCell != cellT && !state.IsZeroInput:
		return dc.Sample, 5*state.PhaseProgress - 1 - hopIndex
	case state.Phase == artview.PhaseCompare && isUpperLoop:
		return dc.Weights, 3*state.PhaseProgress - hopIndex
	case state.IsLearning && sourceCell != cellX:
		return dc.Truth, math.Mod(4*pulseCycleCount*state.PhaseProgress, 4) - hopIndex
	}
	return dc.Data, 0
}

// drawLink draws an arrow across the gap between neighboring cells.
func drawLink(
	dc *sceneview.DrawContext, c *render.Canvas, sourceBounds, targetBounds render.Rect, label render.Formula,
	color render.Color, pulse float64,
) {
	inset, labelOffset := sourceBounds.W/2+2, render.NewPoint(0, -14)
	if sourceBounds.Y != targetBounds.Y {
		inset, labelOffset = sourceBounds.H/2+2, render.NewPoint(13, 0)
	}
	startPoint := sourceBounds.GetCenter().MoveToward(targetBounds.GetCenter(), inset)
	endPoint := targetBounds.GetCenter().MoveToward(sourceBounds.GetCenter(), inset)
	c.DrawArrow(startPoint, endPoint, 1.6, color)
	c.DrawFormula(startPoint.Lerp(endPoint, 0.5).Add(labelOffset), label, dc.GetSmallStyle().AlignCenter())
	if pulse > 0 && pulse < 1 {
		c.FillCircle(startPoint.Lerp(endPoint, pulse), 4, color)
	}
}

// drawCandidateMatch draws the current candidate's name and match in the unused cell r.
func (state viewState) drawCandidateMatch(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	trial, hasTrial := state.GetCurrentTrial()
	if !hasTrial {
		return
	}
	_, color := state.GetUnitColors(dc, trial.Category)
	style := dc.GetSmallStyle().WithBold().WithColor(color).AlignCenter()
	c.DrawText(r.At(0.5, 0).Shift(0, -13), artview.FormatUnitName(trial.Category), style)
	if state.Phase != artview.PhaseRecognize {
		c.DrawText(r.GetCenter().Shift(0, -10), "R", style)
		c.DrawText(r.GetCenter().Shift(0, 10), i18n.FormatFixed(trial.Match, matchDecimalCount), style)
	}
}
