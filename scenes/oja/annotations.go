package oja

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m := dc.GetModel[*model]()
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Oja’s rule finds the first principal component"), PhaseNames: m.listPhaseNames(),
		LearningRule: "Δ[weights:w] = [sample:η y x] [inhibit:− η y^{2} w]",
	}
	if m.usesHebbRule() {
		annotations.Title, annotations.LearningRule = i18n.Translate("Plain Hebbian learning blows up"), "Δ[weights:w] = [sample:η y x]"
	}
	pcaview.AnnotateCommonPhases(dc, &annotations)
	phase := dc.GetPhaseName()
	if phase != phaseHebb && phase != phaseForget {
		return annotations
	}
	previousWeights, hebbianWeights, updatedWeights := m.computeIntermediateWeights()
	formatChange := func(weights []float64) string { return pcaview.FormatWeightChange(previousWeights, weights) }
	rate, x, y := i18n.FormatSignificant(m.Trace.LearningRate, 3), i18n.FormatVector(m.Trace.X, 3), sceneview.FormatFactor(m.Trace.Y[0])
	if phase == phaseHebb {
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("%s · %s · %s = %s", rate, y, x, formatChange(hebbianWeights)),
			sceneview.FormatFormula("η y x = %s", formatChange(hebbianWeights)),
		}
		if !m.usesHebbRule() {
			annotations.PhaseFormula = "Δ[weights:w] = [sample:η y x] − η y^{2} w"
		}
		return annotations
	}
	annotations.SubstitutedFormulas = []render.Formula{
		sceneview.FormatFormula("%s − %s · %s^{2} · %s = %s", formatChange(hebbianWeights), rate, y, i18n.FormatVector(previousWeights, 3),
			formatChange(updatedWeights)),
		sceneview.FormatFormula("%s · %s · %s = %s", rate, y, i18n.FormatVector(m.Trace.Residuals[0], 3), formatChange(updatedWeights)),
		sceneview.FormatFormula("Δw = %s", formatChange(updatedWeights)),
	}
	return annotations
}

var symbols = map[string]sceneview.Symbol{
	"y": {Help: "The output: how far the sample lies along w.", Role: "weights"},
}
