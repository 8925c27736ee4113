package artview

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// NewAnnotations returns the title, phase names and status of a frame; the caller adds the formulas.
func (state ViewState[N]) NewAnnotations(dc *sceneview.DrawContext, title string) sceneview.Annotations {
	return sceneview.Annotations{
		Title: title, PhaseNames: phaseNames,
		Status: sceneview.FormatStepCounter(dc.Run) + " · " +
			i18n.FormatPlural(state.Deleted.CountActiveCategories(), "category", "categories"),
	}
}

// FormatVigilanceTest formats the comparison of trial.Match with the vigilance. It adds two decimals if the values would be
// indistinguishable with decimalCount.
func (p SearchProgress) FormatVigilanceTest(trial art.Trial, decimalCount int) render.Formula {
	relation := "<"
	if trial.Category == p.Winner {
		relation = "≥"
	}
	if difference := math.Abs(trial.Match - p.Vigilance); difference > 1e-9 && difference < 0.5*math.Pow10(-decimalCount) {
		decimalCount += 2
	}
	return sceneview.FormatFormula("%s %s %s", i18n.FormatFixed(trial.Match, decimalCount), relation, FormatVigilance(p.Vigilance))
}

// FormatReset returns the explanation variants of the current reset. formatTrial formats a trial's match and vigilance test.
func (p SearchProgress) FormatReset(formatTrial func(art.Trial) render.Formula) []render.Formula {
	trial, _ := p.GetCurrentTrial()
	return []render.Formula{
		sceneview.FormatFormula("%s, so %s is barred for this input", formatTrial(trial), FormatUnitName(trial.Category)),
		formatTrial(trial),
	}
}

// FormatPrediction returns the explanation variants of an inference result. formatTrial is as in FormatReset.
func (p SearchProgress) FormatPrediction(formatTrial func(art.Trial) render.Formula) []render.Formula {
	trial, hasTrial := p.GetCurrentTrial()
	switch {
	case !hasTrial:
		return sceneview.NewFormulaList("there is no category to try, so it is unknown")
	case p.Winner != art.NoWinner:
		return []render.Formula{
			sceneview.FormatFormula("%s, so it is %s", formatTrial(trial), FormatUnitName(p.Winner)),
			sceneview.FormatFormula("it is %s", FormatUnitName(p.Winner)),
		}
	}
	bestTrial := slices.MaxFunc(p.Trials, func(a, b art.Trial) int { return cmp.Compare(a.Match, b.Match) })
	return []render.Formula{
		sceneview.FormatFormula("at best, for %s: %s, so it is unknown", FormatUnitName(bestTrial.Category), formatTrial(bestTrial)),
		sceneview.FormatFormula("no category matches, so it is unknown"),
	}
}

// FormatUnclassified returns the formula bar content for an exhausted search.
func FormatUnclassified() (formula render.Formula, substitutedFormulas []render.Formula) {
	return sceneview.FormatFormula("[inhibit:unclassified]"), []render.Formula{
		sceneview.FormatFormula("no category matches and no unit is free, so nothing is learned: raise the capacity or lower ρ"),
		sceneview.FormatFormula("no match and no free unit: raise the capacity or lower ρ"),
	}
}

// ListHeaderTexts returns the header variants that describe the current event in F2, longest first.
func (state ViewState[N]) ListHeaderTexts(dc *sceneview.DrawContext) []render.Formula {
	trial, hasTrial := state.GetCurrentTrial()
	name := FormatUnitName(trial.Category)
	switch {
	case state.IsExhausted() && dc.InferenceMode:
		return sceneview.NewFormulaList("[inhibit:unknown: no category matches]")
	case state.IsExhausted():
		return sceneview.NewFormulaList("[inhibit:full: no unit is free for this input]")
	case !hasTrial && state.Network.GetCategorySet().IsFull():
		return sceneview.NewFormulaList("full: no unit is free")
	case !hasTrial && dc.IsInteractive() && !dc.InferenceMode && len(state.Deleted) > 0:
		return sceneview.NewFormulaList("point at one to delete it")
	case !hasTrial:
		return nil
	case state.Phase == PhaseSearch:
		return sceneview.NewFormulaList("[inhibit:%s is reset]", name)
	case state.Phase != PhaseResonate && dc.IsSlide:
		return sceneview.NewFormulaList("[winner:%s has the best score left]", name)
	case state.Phase != PhaseResonate:
		return sceneview.NewFormulaList("[winner:%s has the largest T left]", name)
	case dc.InferenceMode:
		var headerTexts []render.Formula
		for _, memberList := range formatMemberLists(state.GroupLabelsByCategory()[state.Winner]) {
			headerTexts = append(headerTexts, sceneview.FormatFormula("[truth:recognized as %s: %s]", name,
				render.EscapeMarkup(dc.GetSmallStyle().ElideText(memberList, 600))))
		}
		return append(headerTexts, sceneview.FormatFormula("[truth:recognized as %s]", name))
	case state.IsNewCategory && state.CountResets() > 0:
		detailedText := sceneview.FormatFormula("[truth:%s is born after %s]", name,
			i18n.FormatPlural(state.CountResets(), "reset", "resets"))
		return []render.Formula{detailedText, sceneview.FormatFormula("[truth:%s is born]", name)}
	case state.IsNewCategory:
		return sceneview.NewFormulaList("[truth:%s is born]", name)
	}
	return sceneview.NewFormulaList("[truth:%s resonates]", name)
}

// ListCardCaptions returns the caption variants for the card of unit j, longest first.
func (state ViewState[N]) ListCardCaptions(j int, members []string) []string {
	switch status, trialNumber := state.GetCandidateStatus(j); {
	case state.IsDeleted(j):
		return []string{i18n.Translate("deleted")}
	case status == StatusChosen:
		return []string{i18n.Translate("chosen")}
	case status == StatusReset:
		return []string{i18n.Sprintf("try %d: reset", trialNumber), i18n.TranslateInContext("standing: reset")}
	case status == StatusResonating && state.IsNewCategory:
		return []string{i18n.Translate("is born"), i18n.TranslateInContext("category: new")}
	case status == StatusResonating:
		return []string{i18n.Translate("resonates"), i18n.Translate("wins")}
	case state.IsFree(j):
		return []string{i18n.Translate("free")}
	}
	return formatMemberLists(members)
}

// formatMemberLists returns abbreviated lists of members, longest first.
func formatMemberLists(members []string) []string {
	const maxLabelCount = 8
	var variants []string
	for labelCount := min(len(members), maxLabelCount); labelCount > 0; labelCount-- {
		text := strings.Join(members[:labelCount], ", ")
		if labelCount < len(members) {
			text += " +" + strconv.Itoa(len(members)-labelCount)
		}
		variants = append(variants, text)
	}
	if len(members) > 1 {
		variants = append(variants, members[0])
	}
	return variants
}

// PrependClampWarning applies ClampWarningFormat to each of formulas, in place, if x lies outside the domain.
func (d Domain) PrependClampWarning(x []float64, formulas []render.Formula) []render.Formula {
	if !d.ContainsVector(x) {
		for i := range formulas {
			formulas[i] = sceneview.FormatFormula(d.ClampWarningFormat, formulas[i])
		}
	}
	return formulas
}
