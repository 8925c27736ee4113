package oja

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/oja"
	"selforg/render"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

var updateAnimation = pcaview.UpdateAnimation{
	InterpolateWeights: interpolateWeights, DrawUnderlay: drawOutputSpread,
	DrawUpdate: drawUpdateTerms, ListLegendEntries: listUpdateLegendEntries,
}

// computeIntermediateWeights returns the weights before the last step, after its Hebbian term, and after the complete update.
func (m *model) computeIntermediateWeights() (previousWeights, hebbianWeights, updatedWeights []float64) {
	return m.Trace.PreviousWeights[0], m.Trace.ComputeHebbianWeights()[0], m.Network[0]
}

func interpolateWeights(dc *sceneview.DrawContext) oja.Network {
	m := dc.GetModel[*model]()
	if !dc.ShowsStepTrace() {
		return m.InterpolatePendingStep(dc)
	}
	previousWeights, hebbianWeights, updatedWeights := m.computeIntermediateWeights()
	if dc.GetPhaseName() == phaseForget {
		return oja.Network{sceneview.InterpolateVectors(hebbianWeights, updatedWeights, dc.GetEasedProgress())}
	}
	return oja.Network{sceneview.InterpolateVectors(previousWeights, hebbianWeights, dc.GetPhaseProgress(phaseHebb))}
}

func getDecayProgress(dc *sceneview.DrawContext, _ int) float64 {
	switch {
	case dc.GetModel[*model]().usesHebbRule():
		return -1
	case dc.GetPhaseName() == phaseForget:
		return dc.GetEasedProgress()
	}
	return 0
}

func listUpdateLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{
		{
			Label: i18n.Translate("Hebb term"), Color: dc.Sample, Swatch: sceneview.SwatchLine,
			Help: "Hebb’s term η y x pulls w toward the sample, and lengthens it.", SlideVisibility: sceneview.OnSlideNever,
		},
	}
	if dc.GetModel[*model]().usesHebbRule() {
		return entries
	}
	return append(entries, sceneview.LegendEntry{
		Label: i18n.Translate("forgetting"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
		Help: "The term −η y² w shortens w again, which holds its length at 1.", SlideVisibility: sceneview.OnSlideNever,
	})
}

// drawUpdateTerms draws the two terms as chained arrows from the tip of w: the Hebbian term along x, and the decay term along −w.
func drawUpdateTerms(dc *sceneview.DrawContext, p *pcaview.ScatterPlot) {
	m := dc.GetModel[*model]()
	if dc.GetPhaseProgress(phaseHebb) == 0 {
		return
	}
	previousWeights, hebbianWeights, updatedWeights := m.computeIntermediateWeights()
	maxTermNorm := max(floats.Distance(previousWeights, hebbianWeights, 2), floats.Distance(hebbianWeights, updatedWeights, 2))
	magnification := p.SelectMagnification(maxTermNorm)
	tip := p.ProjectPoint(previousWeights)
	hebbianTip := p.ProjectPoint(sceneview.InterpolateVectors(previousWeights, hebbianWeights, magnification))
	updatedTip := p.ProjectPoint(sceneview.InterpolateVectors(previousWeights, updatedWeights, magnification))
	p.Canvas.DrawLine(p.Origin, p.ProjectPoint(m.Trace.X), 1.3, dc.Sample.MultiplyAlpha(0.6*dc.GetPhaseProgress(phaseHebb)))
	p.Canvas.DrawArrow(tip, tip.Lerp(hebbianTip, dc.GetPhaseProgress(phaseHebb)), 2.6, dc.Sample)
	addTermLabel(p, tip, hebbianTip, updatedTip, sceneview.FormatFormula("Hebb"), dc.Sample)
	if dc.GetPhaseName() == phaseForget {
		addTermLabel(p, hebbianTip, updatedTip, tip, sceneview.FormatFormula("forgetting"), dc.Inhibition)
		p.Canvas.DrawArrow(hebbianTip, hebbianTip.Lerp(updatedTip, dc.GetEasedProgress()), 2.6, dc.Inhibition)
		p.Canvas.DrawArrow(tip, updatedTip, 2, dc.Weights.MultiplyAlpha(3*dc.GetEasedProgress()-2))
	}
}

// addTermLabel labels the arrow from start to end, on the side away from opposite.
func addTermLabel(p *pcaview.ScatterPlot, start, end, opposite render.Point, label render.Formula, color render.Color) {
	length := start.Dist(end)
	if length < 4 {
		return
	}
	middle, normal := start.Lerp(end, 0.6), render.NewPoint(start.Y-end.Y, end.X-start.X).Mul(1/length)
	if middle.Add(normal).Dist(opposite) < middle.Sub(normal).Dist(opposite) {
		normal = normal.Mul(-1)
	}
	p.AddOffsetLabel(middle, normal, label, color)
}
