package sanger

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, i := dc.GetModel[*model](), getAnimatedOutputIndex(dc)
	annotations := sceneview.Annotations{
		Title:        i18n.Translate("Sanger’s rule finds the components in order"),
		PhaseNames:   slices.Concat(initialPhaseNames, []string{phaseSubtract, phaseAdapt}),
		LearningRule: "Δ[weights:w_{i}] = η · y_{i} · ([sample:x] − Σ_{k≤i} y_{k} [weights:w_{k}])",
	}
	pcaview.AnnotateCommonPhases(dc, &annotations)
	if i < 0 {
		return annotations
	}
	r, w, y := m.FormatIndexedSymbol("r", i), m.FormatIndexedSymbol("w", i), m.FormatIndexedSymbol("y", i)
	output, residual := sceneview.FormatFactor(m.Trace.Y[i]), i18n.FormatVector(m.Trace.Residuals[i], 3)
	if dc.GetPhaseName() == phaseSubtract {
		incomingSymbol := render.Formula("x")
		if i > 0 {
			incomingSymbol = m.FormatIndexedSymbol("r", i-1)
		}
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:%s] = [sample:%s] [inhibit:− %s %s]", r, incomingSymbol, y, w)
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("%s − %s · %s = %s", i18n.FormatVector(m.getIncomingResidual(i), 3), output,
				i18n.FormatVector(m.Trace.PreviousWeights[i], 3), residual),
			sceneview.FormatFormula("%s = %s", r, residual),
		}
		return annotations
	}
	change := pcaview.FormatWeightChange(m.Trace.PreviousWeights[i], m.Network[i])
	annotations.PhaseFormula = sceneview.FormatFormula("Δ[weights:%s] = η · %s · [sample:%s]", w, y, r)
	annotations.SubstitutedFormulas = []render.Formula{
		sceneview.FormatFormula("%s · %s · %s = %s", i18n.FormatSignificant(m.Trace.LearningRate, 3), output, residual, change),
		sceneview.FormatFormula("Δ%s = %s", w, change),
	}
	if i == m.countAnimatedOutputs()-1 && len(m.Network) > m.countAnimatedOutputs() {
		annotations.SubstitutedFormulas = slices.Insert(annotations.SubstitutedFormulas, 0,
			sceneview.FormatFormula("%s, and so on to output %d", annotations.SubstitutedFormulas[0], len(m.Network)))
	}
	return annotations
}

var symbols = map[string]sceneview.Symbol{
	"y": {Help: "The output: how far the sample lies along w.", Role: "weights"},
	"r": {Help: "The rest: the sample minus what the outputs so far explain.", Role: "sample"},
}
