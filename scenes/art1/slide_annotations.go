package art1

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// listSlideSignalCaptions is listSignalCaptions without symbols.
func (state viewState) listSlideSignalCaptions(dc *sceneview.DrawContext) [f1GridCount][]render.Formula {
	captions := [f1GridCount][]render.Formula{
		inputSignal:    {sceneview.FormatFormula("[sample:input]")},
		templateSignal: {sceneview.FormatFormula("[weights:template]")},
		activitySignal: {sceneview.FormatFormula("[ink:shared]")},
	}
	prependCaption := func(signal int, suffix string) {
		captions[signal] = slices.Insert(captions[signal], 0, captions[signal][0]+render.Formula(suffix))
	}
	if state.Label != "" {
		prependCaption(inputSignal, " "+render.EscapeMarkup(dc.GetSmallStyle().ElideText(state.Label, 200)))
	}
	if state.Phase != "" {
		prependCaption(inputSignal, " · "+i18n.FormatPlural(countActivePixels(state.X), "pixel", "pixels"))
	}
	if trial, _ := state.GetCurrentTrial(); state.GetTopDownStrength() >= 0.9 {
		prependCaption(templateSignal, " "+artview.FormatUnitName(trial.Category))
		prependCaption(activitySignal, " · "+i18n.FormatPlural(countActivePixels(state.computeIntersection()), "pixel", "pixels"))
	}
	return captions
}

// replaceSymbolsWithWords rewrites the formulas of annotations for a slide, on which no symbol can be pointed at.
func replaceSymbolsWithWords(dc *sceneview.DrawContext, annotations *sceneview.Annotations, state viewState) {
	m := dc.GetModel[*model]()
	matchTest := sceneview.FormatFormula("[ink:shared] / [sample:input] ≥ vigilance ρ")
	update := sceneview.FormatFormula("[weights:template] ← [ink:shared]")
	if m.LearningRate < 1 {
		update = sceneview.FormatFormula("[weights:template] moves toward [ink:shared]")
	}
	annotations.LearningRule = sceneview.FormatFormula("if %s:  [weights:template] learns", matchTest)
	annotations.SummaryValues = sceneview.FormatFormula("ρ = %s", artview.FormatVigilance(m.Network.Vigilance))
	formula, values := annotations.PhaseFormula, annotations.SubstitutedFormulas
	switch trial, _ := state.GetCurrentTrial(); {
	case dc.InferenceMode:
		formula = matchTest
	case state.Phase == "" || state.IsExhausted() && !state.IsZeroInput:
	case state.IsZeroInput:
		formula, values = matchTest, sceneview.NewFormulaList("no pixel is on, so nothing happens")
	case state.Phase == artview.PhasePresent:
		formula, values = sceneview.FormatFormula("a new [sample:input]"), nil
	case state.Phase == artview.PhaseRecognize:
		formula = sceneview.FormatFormula("the best score is tried first")
		values = sceneview.NewFormulaList("%s scores %s", artview.FormatUnitName(trial.Category),
			i18n.FormatFixed(state.Choices[trial.Category], 2))
	case state.Phase == artview.PhaseCompare:
		formula, values = matchTest+" ?", []render.Formula{state.formatMatch()}
	case state.Phase == artview.PhaseSearch:
		formula = sceneview.FormatFormula("[ink:shared] / [sample:input] [inhibit:<] vigilance ρ")
	case state.IsNewCategory:
		formula = update
		values = sceneview.NewFormulaList("a free unit always matches, so %s learns the input", artview.FormatUnitName(state.Winner))
	case state.listErodedPixels() == nil:
		formula = update
		values = sceneview.NewFormulaList("%s, and %s loses no pixel", state.formatMatch(), artview.FormatUnitName(state.Winner))
	default:
		formula = update
		values = sceneview.NewFormulaList("%s, so %s keeps %d of its %d pixels", state.formatMatch(), artview.FormatUnitName(state.Winner),
			countActivePixels(state.learnedWeights.Template), countActivePixels(state.getCandidateTemplate()))
	}
	annotations.PhaseFormula, annotations.SubstitutedFormulas = formula, values
}
