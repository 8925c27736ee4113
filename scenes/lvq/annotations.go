package lvq

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/lvq"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state, settingValues := dc.GetModel[*model](), computeViewState(dc), dc.Run.GetSettings()
	ruleLabel := settingValues.MustFindDefinition(ruleSetting.Key).FormatValue(settingValues.GetValue(ruleSetting.Key))
	rateText := i18n.FormatFixed(dc.GetScheduledValue(settings.Rate), 3)
	annotations := sceneview.Annotations{
		Title: i18n.Sprintf("Learning vector quantization: %s", ruleLabel), PhaseNames: phaseNames,
		LearningRule: sceneview.FormatFormula(
			"Δ[weights:w_{c}] = s η ([sample:x] − [weights:w_{c}]),  s = [truth:+1] or [inhibit:−1]"),
		SummaryValues: sceneview.FormatFormula("η = %s", rateText),
	}
	switch {
	case m.network.Rule == lvq.OLVQ1:
		annotations.LearningRule = "Δ[weights:w_{c}] = s η_{c} ([sample:x] − [weights:w_{c}]),  η_{c} ← η_{c} / (1 + s η_{c})"
		annotations.SummaryValues = sceneview.FormatFormula("η_{c} ≤ %s", rateText)
	case m.network.Rule.IsPaired():
		annotations.LearningRule = sceneview.FormatFormula(
			"in the window:  Δ[weights:w] = ± η ([sample:x] − [weights:w]),  [truth:+] right, [inhibit:−] wrong")
		annotations.SummaryValues = sceneview.FormatFormula("η = %s    ω = %s", rateText, i18n.FormatCompact(m.network.Window))
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode && state.Input == nil:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = competitive.NearestUnitFormula, supervised.FormatQueryPrompt()
	case state.Input == nil:
	case phase == phasePresent:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = supervised.FormatPresentedSample(dc, state.Input, state.Class)
	case state.Updates[0].UnitIndex < 0:
		annotations.PhaseFormula = competitive.NearestUnitFormula
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("every prototype is disabled, so none wins")
	case dc.InferenceMode || phase == phaseCompete:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = competitive.NearestUnitFormula, formatCompetitionValues(dc, state)
	case phase == phaseJudge && m.network.Rule.IsPaired():
		annotations.PhaseFormula, annotations.SubstitutedFormulas = "d_{c} / d_{r} > (1 − ω) / (1 + ω) ?", formatWindowValues(dc, state)
	case phase == phaseJudge:
		annotations.PhaseFormula = sceneview.FormatFormula("s = [truth:+1] if right, [inhibit:−1] if wrong")
		annotations.SubstitutedFormulas = formatSignValues(dc, state)
	default:
		annotations.PhaseFormula = formatUpdateFormula(m.network.Rule, state)
		annotations.SubstitutedFormulas = formatUpdateValues(dc, state)
	}
	return annotations
}

func formatCompetitionValues(dc *sceneview.DrawContext, state viewState) []render.Formula {
	winner, runnerUp := state.Updates[0].UnitIndex, state.Updates[1].UnitIndex
	formatDistance := func(j int) string { return i18n.FormatFixed(state.Distances[j], 3) }
	if runnerUp >= 0 {
		return sceneview.NewFormulaList("nearest: prototype %d at d_{c} = %s; second: prototype %d at d_{r} = %s",
			winner+1, formatDistance(winner), runnerUp+1, formatDistance(runnerUp))
	}
	className := supervised.FormatClassName(dc, dc.GetModel[*model]().network.Labels[winner])
	return []render.Formula{
		sceneview.FormatFormula("prototype %d wins and answers %s: ‖%s − %s‖ = %s", winner+1, className, i18n.FormatVector(state.Input, 3),
			i18n.FormatVector(state.PreviousCodebook.GetUnitWeights(winner), 3), formatDistance(winner)),
		sceneview.FormatFormula("prototype %d wins at distance %s and answers %s", winner+1, formatDistance(winner), className),
	}
}

func formatSignValues(dc *sceneview.DrawContext, state viewState) []render.Formula {
	predictedClass := dc.GetModel[*model]().network.Labels[state.Updates[0].UnitIndex]
	if predictedClass == state.Class {
		return sceneview.NewFormulaList("the winner says %s, which is right: [truth:s = +1]",
			supervised.FormatClassName(dc, predictedClass))
	}
	return sceneview.NewFormulaList("the winner says %s, but x is %s: [inhibit:s = −1]", supervised.FormatClassName(dc, predictedClass),
		supervised.FormatClassName(dc, state.Class))
}

func formatWindowValues(dc *sceneview.DrawContext, state viewState) []render.Formula {
	network, winner, runnerUp := dc.GetModel[*model]().network, state.Updates[0].UnitIndex, state.Updates[1].UnitIndex
	switch {
	case runnerUp < 0:
		return sceneview.NewFormulaList("there is no second prototype, so nothing moves")
	case network.Labels[winner] != state.Class && network.Labels[runnerUp] != state.Class:
		return sceneview.NewFormulaList("both prototypes are wrong, so nothing moves")
	case network.Labels[winner] == network.Labels[runnerUp] && network.Rule == lvq.LVQ3:
		return sceneview.NewFormulaList("both prototypes are right, so both are pulled a little, window or not")
	case network.Labels[winner] == network.Labels[runnerUp]:
		return sceneview.NewFormulaList("both prototypes are right, so nothing moves")
	}
	winnerDistance, runnerUpDistance, minRatio := state.Distances[winner], state.Distances[runnerUp], lvq.ComputeWindowRatio(state.Window)
	ratioText := i18n.Sprintf("%s / %s = %s", i18n.FormatFixed(winnerDistance, 3), i18n.FormatFixed(runnerUpDistance, 3),
		i18n.FormatFixed(winnerDistance/max(runnerUpDistance, 1e-300), 3))
	minRatioText := i18n.FormatFixed(minRatio, 3)
	if winnerDistance > runnerUpDistance*minRatio {
		return sceneview.NewFormulaList("just one is right, and %s > %s: x is in the window", ratioText, minRatioText)
	}
	return sceneview.NewFormulaList("%s ≤ %s: x is outside the window, so nothing moves", ratioText, minRatioText)
}

func formatUpdateFormula(rule lvq.Rule, state viewState) render.Formula {
	switch {
	case rule == lvq.OLVQ1:
		return "Δ[weights:w_{c}] = s η_{c} ([sample:x] − [weights:w_{c}])"
	case !rule.IsPaired():
		return "Δ[weights:w_{c}] = s η ([sample:x] − [weights:w_{c}])"
	case state.Updates[0].Gain > 0 && state.Updates[1].Gain > 0:
		return "Δ[weights:w] = ε η ([sample:x] − [weights:w])"
	}
	return "Δ[weights:w] = ± η ([sample:x] − [weights:w])"
}

func formatUpdateValues(dc *sceneview.DrawContext, state viewState) []render.Formula {
	m, winnerUpdate, runnerUpUpdate := dc.GetModel[*model](), state.Updates[0], state.Updates[1]
	if winnerUpdate.Gain == 0 {
		return sceneview.NewFormulaList("this sample moves no prototype")
	}
	computeDelta := func(update lvq.Update) []float64 {
		difference := floats.SubTo(make([]float64, len(state.Input)), state.Input, state.PreviousCodebook.GetUnitWeights(update.UnitIndex))
		return floats.ScaleTo(difference, update.Gain, difference)
	}
	gainText, w := i18n.FormatSignificant(winnerUpdate.Gain, 3), state.PreviousCodebook.GetUnitWeights(winnerUpdate.UnitIndex)
	vectorFormula := sceneview.FormatFormula("%s · (%s − %s) = %s", gainText, i18n.FormatVector(state.Input, 3),
		i18n.FormatVector(w, 3), i18n.FormatVector(computeDelta(winnerUpdate), 4))
	formulas := []render.Formula{
		vectorFormula, sceneview.FormatFormula("first weight: %s · (%s − %s) = %s", gainText, i18n.FormatFixed(state.Input[0], 3),
			i18n.FormatFixed(w[0], 3), i18n.FormatFixed(computeDelta(winnerUpdate)[0], 4)),
	}
	switch {
	case runnerUpUpdate.Gain != 0:
		return append([]render.Formula{
			sceneview.FormatFormula("c: %s;  r: %s", vectorFormula, i18n.FormatVector(computeDelta(runnerUpUpdate), 4)),
			sceneview.FormatFormula("c: %s", vectorFormula),
		}, formulas...)
	case m.network.Rule == lvq.OLVQ1:
		unitRateText := i18n.FormatSignificant(m.network.GetUnitRate(winnerUpdate.UnitIndex, math.Inf(1)), 3)
		return append(sceneview.NewFormulaList("%s;  next η_{c} = %s", vectorFormula, unitRateText), formulas...)
	}
	return formulas
}

var symbols = competitive.NewSymbols(map[string]sceneview.Symbol{
	"s": {Help: "The sign: +1 pulls a prototype of the right class, −1 pushes a wrong one away."},
	"d": {Help: "The distance from the sample to the winner c, or to the runner-up r."},
})
