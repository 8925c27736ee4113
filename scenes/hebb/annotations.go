package hebb

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/hebb"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state, rate := dc.GetModel[*model](), computeViewState(dc), i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3)
	product := render.Formula("[sample:x] [winner:y]")
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Hebb's rule"), PhaseNames: phaseNames,
		SummaryValues: sceneview.FormatFormula("η = %s    imposed c = %s", rate, i18n.FormatFixed(m.source.correlation, 2)),
	}
	if isCovariance(dc.Run.GetSettings()) {
		product = "([sample:x] − ⟨x⟩) ([winner:y] − ⟨y⟩)"
		annotations.SummaryValues = sceneview.FormatFormula("means %s and %s    %s", i18n.FormatSignificant(m.rule.MeanX, 2),
			i18n.FormatSignificant(m.rule.MeanY, 2), annotations.SummaryValues)
	}
	annotations.LearningRule = "Δ[weights:w] = η " + product
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode && dc.QueryInput == nil:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("click a neuron, or point at a pair of activities")
	case dc.InferenceMode:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("this pair would change w by %s · %s = %s",
			rate, state.formatFactors(), i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate)*state.computeProduct(), 3))
	case phase == phaseFire:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s,  [winner:y] = %s", i18n.FormatCompact(state.X),
			i18n.FormatCompact(state.Y))
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("the activity on both sides is imposed from outside")
	case phase == phaseMultiply:
		annotations.PhaseFormula = product
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("%s = %s: %s", state.formatFactors(),
			i18n.FormatCompact(state.computeProduct()), describeProductSign(state.computeProduct()))
	case phase == phaseAdapt:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("w = %s + %s · %s = %s", i18n.FormatFixed(state.PreviousWeight, 4),
			i18n.FormatSignificant(state.LearningRate, 3), state.formatFactors(), i18n.FormatFixed(m.synapse.W, 4))
	}
	return annotations
}

func (state viewState) formatFactors() render.Formula {
	x, y := i18n.FormatCompact(state.X), i18n.FormatCompact(state.Y)
	if state.Rule != (hebb.Rule{}) {
		x = i18n.Sprintf("%s − %s", x, i18n.FormatCompact(state.Rule.MeanX))
		y = i18n.Sprintf("%s − %s", y, i18n.FormatCompact(state.Rule.MeanY))
	}
	return sceneview.FormatFormula("(%s) · (%s)", x, y)
}

func describeProductSign(product float64) string {
	switch {
	case product > 0:
		return i18n.Translate("together, so the synapse grows")
	case product < 0:
		return i18n.Translate("opposed, so the synapse weakens")
	}
	return i18n.Translate("the synapse stays as it is")
}

var symbols = map[string]sceneview.Symbol{
	"x": {Help: "The activity of the neuron before the synapse.", Role: "sample"},
	"y": {Help: "The activity of the neuron after the synapse.", Role: "winner"},
}
