package sanger

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/oja"
	"selforg/render"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

var updateAnimation = pcaview.UpdateAnimation{
	InterpolateWeights: interpolateWeights, DrawUpdate: drawSubtraction, ListLegendEntries: listUpdateLegendEntries,
}

// getAnimatedOutputIndex returns the index of the output whose phase is displayed, or −1.
func getAnimatedOutputIndex(dc *sceneview.DrawContext) int {
	if phase := dc.GetPhaseName(); phase != phaseSubtract && phase != phaseAdapt {
		return -1
	}
	return (dc.PhaseIndex - len(initialPhaseNames)) / 2
}

// getOutputProgress returns the progress, from 0 to 1, of output i in phase. Outputs beyond countAnimatedOutputs use the progress
// of the last animated one.
func getOutputProgress(dc *sceneview.DrawContext, i int, phase string) float64 {
	phaseIndex := len(initialPhaseNames) + 2*min(i, dc.GetModel[*model]().countAnimatedOutputs()-1)
	if phase == phaseAdapt {
		phaseIndex++
	}
	return render.ClampValue(float64(dc.PhaseIndex-phaseIndex)+dc.GetEasedProgress(), 0, 1)
}

func getSubtractionProgress(dc *sceneview.DrawContext, i int) float64 {
	if getAnimatedOutputIndex(dc) != min(i, dc.GetModel[*model]().countAnimatedOutputs()-1) {
		return 0
	}
	return getOutputProgress(dc, i, phaseSubtract)
}

func interpolateWeights(dc *sceneview.DrawContext) oja.Network {
	m := dc.GetModel[*model]()
	if !dc.ShowsStepTrace() {
		return m.InterpolatePendingStep(dc)
	}
	network := make(oja.Network, len(m.Network))
	for i := range network {
		network[i] = sceneview.InterpolateVectors(m.Trace.PreviousWeights[i], m.Network[i], getOutputProgress(dc, i, phaseAdapt))
	}
	return network
}

// getIncomingResidual returns the last sample minus the reconstructions of the outputs before i.
func (m *model) getIncomingResidual(i int) []float64 {
	if i == 0 {
		return m.Trace.X
	}
	return m.Trace.Residuals[i-1]
}

func listUpdateLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("subtracted"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help: "The part of the sample that an output explains, y w.", SlideVisibility: sceneview.OnSlideWithTrace,
		},
		{
			Label: i18n.Translate("rest r"), Color: dc.Sample, Swatch: sceneview.SwatchLine,
			Help: "What is left of the sample for this neuron to learn from.", SlideVisibility: sceneview.OnSlideNever,
		},
	}
}

// drawSubtraction animates the subtraction of each yᵢwᵢ from the sample, and the update of wᵢ along the residual.
func drawSubtraction(dc *sceneview.DrawContext, p *pcaview.ScatterPlot) {
	m, outputIndex := dc.GetModel[*model](), getAnimatedOutputIndex(dc)
	if outputIndex < 0 {
		return
	}
	var residual render.Point
	for i := range outputIndex + 1 {
		incomingPosition := p.ProjectPoint(m.getIncomingResidual(i))
		residual = incomingPosition.Lerp(p.ProjectPoint(m.Trace.Residuals[i]), getOutputProgress(dc, i, phaseSubtract))
		p.Canvas.DrawArrow(incomingPosition, residual, 2.4, dc.Inhibition)
	}
	p.Canvas.DrawArrow(p.Origin, residual, 2.4, dc.Sample)
	if residual.Dist(p.Origin) > 20 {
		p.AddRadialLabel(p.ClampToView(residual), m.FormatIndexedSymbol("r", outputIndex), dc.Sample)
	}
	if dc.GetPhaseName() == phaseAdapt {
		previousWeights, updatedWeights := m.Trace.PreviousWeights[outputIndex], m.Network[outputIndex]
		magnification := p.SelectMagnification(floats.Distance(previousWeights, updatedWeights, 2))
		magnifiedWeights := sceneview.InterpolateVectors(previousWeights, updatedWeights, magnification*dc.GetEasedProgress())
		p.Canvas.DrawArrow(p.ProjectPoint(previousWeights), p.ProjectPoint(magnifiedWeights), 2, pcaview.GetOutputColor(dc, outputIndex))
	}
}
