package wta

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/wta"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := sceneview.Annotations{
		PhaseNames:    phaseNames,
		SummaryValues: sceneview.FormatFormula("η = %s", i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3)),
	}
	switch m.rule {
	case wta.Euclidean:
		annotations.Title = i18n.Translate("Winner takes all")
		annotations.LearningRule = "Δ[weights:w_{c}] = η · ([sample:x] − [weights:w_{c}])"
	case wta.Normalized:
		annotations.Title = i18n.Translate("Winner takes all, by direction")
		annotations.LearningRule = sceneview.FormatFormula("[weights:w_{c}] ← unit([weights:w_{c}] + η ([sample:x] − [weights:w_{c}]))")
	case wta.SumToOne:
		annotations.Title = i18n.Translate("Winner takes all, on a fixed budget")
		annotations.LearningRule = "Δ[weights:w_{c}] = η · ([sample:x] / p − [weights:w_{c}])"
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode && dc.QueryInput == nil:
		annotations.PhaseFormula = m.formatCompetitionFormula(state)
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("point at an input, or type one")
	case !dc.InferenceMode && phase == "":
	case state.Input == nil && m.rule == wta.SumToOne:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("x needs an active input and no negative one, so no unit wins")
	case state.Input == nil:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("x = 0 has no direction, so no unit wins")
	case phase == phasePresent:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", i18n.FormatVector(state.Input, 3))
		annotations.SubstitutedFormulas = []render.Formula{m.formatInputDescription(state.Input)}
	case phase != phaseAdapt || state.Winner < 0:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = m.formatCompetitionFormula(state), m.formatCompetitionValues(dc, state)
	case m.rule == wta.Normalized:
		annotations.SubstitutedFormulas = state.FormatNormalizedUpdate(m.lastTrace.PreviousCodebook, m.Codebook, m.lastTrace.LearningRate)
	case m.rule == wta.SumToOne:
		annotations.SubstitutedFormulas = m.formatSumToOneUpdate(state)
	default:
		annotations.SubstitutedFormulas = state.FormatUpdate(m.lastTrace.PreviousCodebook, m.lastTrace.LearningRate)
	}
	return annotations
}

func (m *model) formatInputDescription(x []float64) render.Formula {
	switch {
	case m.rule == wta.SumToOne:
		return sceneview.FormatFormula("its components sum to p = %s", i18n.FormatCompact(floats.Sum(x)))
	case m.getAngleCount() > 0:
		return sceneview.FormatFormula("brought to length 1, it points at %s°", i18n.FormatFixed(computeAngleDegrees(x), 1))
	case m.rule == wta.Normalized:
		return sceneview.FormatFormula("brought to length 1")
	}
	return sceneview.FormatFormula("every unit receives the same input")
}

func (m *model) formatCompetitionFormula(state viewState) render.Formula {
	formula, penaltyTerm := competitive.NearestUnitFormula, render.Formula(" + [inhibit:Q_{j}]")
	if m.rule != wta.Euclidean {
		formula, penaltyTerm = "[winner:c] = argmax_{j} [weights:w_{j}] · [sample:x]", " − [inhibit:Q_{j}]"
	}
	if state.penalties != nil {
		formula += penaltyTerm
	}
	return formula
}

func (m *model) formatCompetitionValues(dc *sceneview.DrawContext, state viewState) []render.Formula {
	weights := m.Codebook
	if !dc.InferenceMode {
		weights = m.lastTrace.PreviousCodebook
	}
	formulas := state.FormatCompetition(weights)
	if state.penalties != nil && state.Winner >= 0 {
		for i, formula := range formulas {
			formulas[i] = sceneview.FormatFormula("%s, and Q = %s", formula, i18n.FormatFixed(state.penalties[state.Winner], 3))
		}
	}
	return formulas
}

// formatSumToOneUpdate substitutes values into the updates of the weights with the largest increase and the largest decrease.
func (m *model) formatSumToOneUpdate(state viewState) []render.Formula {
	w, inputSumText := state.previousWeights[state.Winner], i18n.FormatCompact(floats.Sum(state.Input))
	differences := floats.SubTo(make([]float64, len(w)), m.rule.ComputeTarget(state.Input), w)
	formatComponent := func(k int) render.Formula {
		return sceneview.FormatFormula("input %d: %s · (%s/%s − %s) = %s", k+1, i18n.FormatCompact(m.lastTrace.LearningRate),
			i18n.FormatCompact(state.Input[k]), inputSumText, i18n.FormatFixed(w[k], 3),
			i18n.FormatFixed(m.lastTrace.LearningRate*differences[k], 3))
	}
	increaseFormula := formatComponent(floats.MaxIdx(differences))
	return []render.Formula{increaseFormula + "      " + formatComponent(floats.MinIdx(differences)), increaseFormula}
}

var symbols = competitive.NewSymbols(map[string]sceneview.Symbol{
	"p": {Help: "The sum of the inputs, so that x / p adds up to 1."},
})
