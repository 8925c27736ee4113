package fuzzyart

import (
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

const (
	matchFormula        render.Formula = "|[sample:X] ∧ [weights:w]| / N"
	learningRuleFormula render.Formula = "[weights:w] ← λ ([sample:X] ∧ [weights:w]) + (1 − λ) [weights:w]"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := state.NewAnnotations(dc, i18n.Translate("Fuzzy ART: growing boxes"))
	annotations.LearningRule = sceneview.FormatFormula("if %s ≥ ρ:  %s", matchFormula, learningRuleFormula)
	annotations.SummaryValues = sceneview.FormatFormula("ρ = %s    λ = %s", artview.FormatVigilance(m.Network.Vigilance),
		i18n.FormatCompact(m.LearningRate))
	annotations.PhaseFormula, annotations.SubstitutedFormulas = formatPhase(dc, m, state)
	return annotations
}

// formatPhase returns the formula of the displayed phase, and its variants with substituted values, longest first.
func formatPhase(dc *sceneview.DrawContext, m *model, state viewState) (render.Formula, []render.Formula) {
	switch {
	case dc.InferenceMode && state.Phase == "":
		return matchFormula + " ≥ ρ", sceneview.NewFormulaList("choose an input to test")
	case dc.InferenceMode:
		return matchFormula + " ≥ ρ", unitCube.PrependClampWarning(state.X, state.FormatPrediction(state.formatTrial))
	case state.Phase == "":
		return "", nil
	case state.Phase == artview.PhasePresent:
		return "[sample:X] = ([sample:x], 1 − [sample:x])", unitCube.PrependClampWarning(state.X, state.formatComplementCode())
	case state.Phase == artview.PhaseRecognize:
		return sceneview.FormatFormula("largest T = |[sample:X] ∧ [weights:w]| / (α + |[weights:w]|)"), state.formatChoice()
	case state.Phase == artview.PhaseCompare:
		return matchFormula + " ≥ ρ ?", state.formatMatch()
	case state.IsExhausted():
		return artview.FormatUnclassified()
	case state.Phase == artview.PhaseSearch:
		return matchFormula + " [inhibit:<] ρ", state.FormatReset(state.formatTrial)
	case state.IsNewCategory:
		return "[weights:w] = [sample:X]", state.formatNewCategory()
	default:
		return learningRuleFormula, state.formatLearning(m.LastTrace.LearningRate)
	}
}

// formatValues formats up to six values in full, and truncates a longer list.
func formatValues(values []float64) string {
	if len(values) > 6 {
		return i18n.FormatVector(values, 2)
	}
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = i18n.FormatFixed(v, 2)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func (state viewState) formatComplementCode() []render.Formula {
	return []render.Formula{
		sceneview.FormatFormula("X = %s, so |X| = N = %d, as for every input", formatValues(state.codedInput), len(state.X)),
		sceneview.FormatFormula("X = %s", formatValues(state.codedInput)),
	}
}

// formatOverlap formats |X ∧ w| for unit j.
func (state viewState) formatOverlap(j int) string {
	return i18n.FormatFixed(art.ComputeL1Norm(state.Network.GetUnitWeights(j).ComputeFuzzyAnd(state.codedInput)), 3)
}

func (state viewState) formatChoice() []render.Formula {
	trial, _ := state.GetCurrentTrial()
	j := trial.Category
	choiceFormula := sceneview.FormatFormula("T = %s / (%s + %s) = %s", state.formatOverlap(j), i18n.FormatCompact(state.Network.Alpha),
		i18n.FormatFixed(art.ComputeL1Norm(state.getCandidateWeights()), 3), i18n.FormatFixed(state.Choices[j], 3))
	if state.IsFree(j) {
		return []render.Formula{
			sceneview.FormatFormula("the free unit %s, whose weights are all 1: %s", artview.FormatUnitName(j), choiceFormula),
			choiceFormula,
		}
	}
	return sceneview.NewFormulaList("%s: %s", artview.FormatUnitName(j), choiceFormula)
}

func (state viewState) formatTrial(trial art.Trial) render.Formula {
	return sceneview.FormatFormula("%s / %d = %s", state.formatOverlap(trial.Category), len(state.X), state.FormatVigilanceTest(trial, 2))
}

func (state viewState) formatMatch() []render.Formula {
	trial, _ := state.GetCurrentTrial()
	trialFormula := state.formatTrial(trial)
	if state.IsFree(trial.Category) {
		return sceneview.NewFormulaList("a free unit always matches: %s", trialFormula)
	}
	sideSumText := i18n.FormatFixed(state.getCandidateWeights().ComputeFuzzyAnd(state.codedInput).SumSideLengths(), 3)
	limitText := i18n.FormatCompact(state.computeMaxSideSum(state.Vigilance))
	return []render.Formula{
		sceneview.FormatFormula("with x, the sides sum to %s, and N (1 − ρ) = %s is allowed: %s", sideSumText, limitText, trialFormula),
		sceneview.FormatFormula("sides of %s, where %s is allowed: %s", sideSumText, limitText, trialFormula), trialFormula,
	}
}

func (state viewState) formatNewCategory() []render.Formula {
	name, weightsText := artview.FormatUnitName(state.Winner), formatValues(state.learnedWeights)
	return []render.Formula{
		sceneview.FormatFormula("%s is born as a box that holds x alone: w = %s", name, weightsText),
		sceneview.FormatFormula("%s is born: w = %s", name, weightsText),
	}
}

// formatLearning substitutes values into the update of the weight that decreases most.
func (state viewState) formatLearning(learningRate float64) []render.Formula {
	previousWeights := state.getCandidateWeights()
	maxChangeIndex := 0
	name := artview.FormatUnitName(state.Winner)
	for i := range previousWeights {
		if previousWeights[i]-state.learnedWeights[i] > previousWeights[maxChangeIndex]-state.learnedWeights[maxChangeIndex] {
			maxChangeIndex = i
		}
	}
	if previousWeights[maxChangeIndex] == state.learnedWeights[maxChangeIndex] {
		return sceneview.NewFormulaList("x lies inside %s, so X ∧ w = w and nothing changes", name)
	}
	updateFormula := sceneview.FormatFormula("w_{%d} = %s × %s + %s × %s = %s", maxChangeIndex+1,
		i18n.FormatCompact(learningRate), i18n.FormatFixed(state.codedInput[maxChangeIndex], 3), i18n.FormatCompact(1-learningRate),
		i18n.FormatFixed(previousWeights[maxChangeIndex], 3), i18n.FormatFixed(state.learnedWeights[maxChangeIndex], 3))
	return []render.Formula{
		sceneview.FormatFormula("%s grows toward x; its largest change is %s", name, updateFormula),
		sceneview.FormatFormula("%s grows: %s", name, updateFormula), updateFormula,
	}
}

var symbols = map[string]sceneview.Symbol{
	"T": {Help: "A category's score for this input; the highest is tried first.", Role: "winner"},
	"N": {Help: "The number of values in an input."},
	"X": {Help: "The input followed by its complement, 1 − x.", Role: "sample"},
}
