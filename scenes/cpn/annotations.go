package cpn

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/cpn"
	"selforg/internal/nets/wta"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Counter-propagation"), PhaseNames: m.listPhaseNames(),
		LearningRule: "Δ[weights:v_{c}] = η · ([sample:x] − [weights:v_{c}])",
		SummaryValues: sceneview.FormatFormula("stage 1: the instars learn    η = %s",
			i18n.FormatFixed(dc.GetScheduledValue(settings.Rate), 3)),
	}
	if m.data.fullTable.Name == leavesDatasetName {
		annotations.Title = i18n.Translate("Counter-propagation: synthetic leaves")
	} else if m.data.isBidirectional {
		annotations.Title = i18n.Translate("Bidirectional counter-propagation")
	}
	if m.isOutstarStage() {
		annotations.LearningRule = "Δ[weights:o_{c}] = β · ([sample:y] − [weights:o_{c}])"
		annotations.SummaryValues = sceneview.FormatFormula("stage 2: the outstars learn    β = %s",
			i18n.FormatFixed(dc.GetScheduledValue(outstarRateSetting), 3))
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = m.formatRecallFormulas(dc, state)
		annotations.HasUnscaledValues = state.prediction.Output != nil
	case phase == "":
	case state.Input == nil:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("x = 0 has no direction, so no unit wins")
	case phase == phasePresent && m.isOutstarStage():
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", formatVector(state.Input))
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("its target is y = %s", formatVector(state.target))
		annotations.HasUnscaledValues = true
	case phase == phasePresent:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", formatVector(state.Input))
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("in stage 1 only the instars learn")
	case phase == phaseCompete || state.Winner < 0:
		annotations.PhaseFormula = m.formatCompetitionFormula()
		annotations.SubstitutedFormulas = state.FormatCompetition(m.trace.PreviousNetwork.Instars)
	case phase == phaseAdaptOutstar:
		annotations.SubstitutedFormulas = m.formatUpdateFormulas(state.target, m.trace.PreviousNetwork.Outstars[state.Winner])
		annotations.HasUnscaledValues = true
	case m.rule == wta.Normalized:
		annotations.SubstitutedFormulas = state.FormatNormalizedUpdate(m.trace.PreviousNetwork.Instars, m.Codebook, m.trace.Rate)
	default:
		annotations.SubstitutedFormulas = m.formatUpdateFormulas(state.Input, m.trace.PreviousNetwork.Instars.GetUnitWeights(state.Winner))
	}
	return annotations
}

// formatVector formats v with three decimals, without parentheses if it has one component.
func formatVector(v []float64) string {
	if len(v) == 1 {
		return i18n.FormatFixed(v[0], 3)
	}
	return i18n.FormatVector(v, 3)
}

func (m *model) formatCompetitionFormula() render.Formula {
	formula := render.Formula("[winner:c] = argmin_{j} ‖[sample:x] − [weights:v_{j}]‖")
	conscienceTerm := render.Formula(" + Q_{j}")
	if m.rule == wta.Normalized {
		formula, conscienceTerm = "[winner:c] = argmax_{j} [weights:v_{j}] · [sample:x]", " − Q_{j}"
	}
	if m.HasConscience() && !m.isOutstarStage() {
		formula += conscienceTerm
	}
	return formula
}

// formatUpdateFormulas formats the update of the winner's weights w toward target.
func (m *model) formatUpdateFormulas(target, w []float64) []render.Formula {
	unitNumber, rate := m.trace.Winner+1, i18n.FormatSignificant(m.trace.Rate, 3)
	change := floats.SubTo(make([]float64, len(w)), target, w)
	floats.Scale(m.trace.Rate, change)
	k := floats.MaxIdx(change)
	componentFormula := sceneview.FormatFormula("%s · (%s − %s) = %s", rate, i18n.FormatFixed(target[k], 3), i18n.FormatFixed(w[k], 3),
		i18n.FormatFixed(change[k], 4))
	if len(w) == 1 {
		return sceneview.NewFormulaList("unit %d: %s", unitNumber, componentFormula)
	}
	variants := []render.Formula{
		sceneview.FormatFormula("unit %d: %s · (%s − %s) = %s", unitNumber, rate, formatVector(target), formatVector(w),
			i18n.FormatVector(change, 4)), sceneview.FormatFormula("unit %d, weight %d: %s", unitNumber, k+1, componentFormula),
	}
	if len(w) > 3 {
		return variants[1:]
	}
	return variants
}

func (m *model) formatRecallFormulas(dc *sceneview.DrawContext, state viewState) (render.Formula, []render.Formula) {
	formula := [...]render.Formula{
		cpn.RecallWinner:        sceneview.FormatFormula("answer = [weights:o_{c}]"),
		cpn.RecallSuperposition: sceneview.FormatFormula("answer = [weights:o_{c}] + [weights:o_{r}]"),
		cpn.RecallInterpolation: sceneview.FormatFormula("answer = (d_{r} [weights:o_{c}] + d_{c} [weights:o_{r}]) / (d_{c} + d_{r})"),
	}[m.recallMode]
	prediction := state.prediction
	switch {
	case state.row == nil:
		return formula, sceneview.NewFormulaList("point at an input, or type one")
	case state.Input == nil:
		return formula, sceneview.NewFormulaList("x = 0 has no direction, so no unit wins")
	case prediction.Output == nil:
		return formula, state.FormatCompetition(m.Codebook)
	}
	winnerText := sceneview.FormatFormula("unit %d wins", state.Winner+1)
	sum := render.Formula("")
	result := render.Formula(formatVector(prediction.Output))
	if units, outstars := prediction.UnitIndices, state.predictor.Outstars; len(units) == 2 {
		winnerText = sceneview.FormatFormula("units %d and %d win", units[0]+1, units[1]+1)
		sum = sceneview.FormatFormula("%s · %s + %s · %s = ", i18n.FormatCompact(prediction.Coefficients[0]),
			formatVector(outstars[units[0]]), i18n.FormatCompact(prediction.Coefficients[1]), formatVector(outstars[units[1]]))
	}
	switch class := findPredictedClass(prediction.Output); {
	case prediction.IsUntrained:
		return formula, sceneview.NewFormulaList("%s, but [inhibit:an outstar has not learned yet]", winnerText)
	case m.data.isClassification() && class >= 0:
		sum = ""
		result = sceneview.FormatFormula("class %s, with output %s",
			render.EscapeMarkup(dc.GetSmallStyle().ElideText(m.data.outputTable.Columns[class], 160)),
			i18n.FormatFixed(prediction.Output[class], 2))
	}
	return formula, []render.Formula{winnerText + ": " + sum + result, winnerText + ": " + result, winnerText}
}

var symbols = competitive.NewSymbols(map[string]sceneview.Symbol{
	"d": {Help: "The distance from the input to a unit’s instar."},
	"v": {Help: "An instar: the input weights with which a unit competes.", Role: "weights"},
	"o": {Help: "An outstar: the answer that a unit gives when it wins.", Role: "weights"},
	"y": {Help: "The target that belongs to the input or, in recall, the answer.", Role: "sample"},
})
