package art1

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

const matchFormula render.Formula = "|[sample:x] ∧ [weights:τ]| / |[sample:x]| ≥ ρ"

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := state.NewAnnotations(dc, i18n.Translate("ART1: adaptive resonance"))
	annotations.LearningRule = sceneview.FormatFormula("if %s:  Δ[weights:t] = λ ([sample:x] ∧ [weights:τ] − [weights:t])", matchFormula)
	annotations.SummaryValues = sceneview.FormatFormula("ρ = %s    λ = %s", artview.FormatVigilance(m.Network.Vigilance),
		i18n.FormatCompact(m.LearningRate))
	annotations.PhaseFormula, annotations.SubstitutedFormulas = formatPhase(dc, m, state)
	if dc.IsSlide {
		replaceSymbolsWithWords(dc, &annotations, state)
	}
	return annotations
}

// formatPhase returns the formula of the displayed phase, and its variants with substituted values, longest first.
func formatPhase(dc *sceneview.DrawContext, m *model, state viewState) (render.Formula, []render.Formula) {
	switch {
	case dc.InferenceMode:
		return matchFormula, state.formatInference(dc)
	case state.Phase == "":
		return "", nil
	case state.IsZeroInput:
		return "G1 = G2 = 0", sceneview.NewFormulaList("no pixel is on, so both gains stay off and nothing happens")
	case state.Phase == artview.PhasePresent:
		return "G1 = 1,  [ink:z] = [sample:x]",
			sceneview.NewFormulaList("F2 is silent, so the gain G1 is the second vote and F1 copies the input")
	case state.Phase == artview.PhaseRecognize:
		return sceneview.FormatFormula("largest T = [weights:b] · [sample:x]"), state.formatChoice()
	case state.Phase == artview.PhaseCompare:
		return matchFormula + " ?", []render.Formula{
			sceneview.FormatFormula("G1 = 0, so only pixels in both x and τ fire: %s", state.formatMatch()), state.formatMatch(),
		}
	case state.IsExhausted():
		return artview.FormatUnclassified()
	case state.Phase == artview.PhaseSearch:
		return "|[sample:x] ∧ [weights:τ]| / |[sample:x]| [inhibit:<] ρ", state.FormatReset(state.formatTrial)
	case m.LastTrace.LearningRate == 1:
		return "[weights:τ] = [ink:z],  [weights:b] = [ink:z] / (β + |[ink:z]|)", state.formatFastLearning()
	default:
		return "Δ[weights:t] = λ ([ink:z] − [weights:t])", state.formatSlowLearning(m.LastTrace.LearningRate)
	}
}

// listF2HeaderTexts extends ListHeaderTexts with the pixels that the winner loses.
func (state viewState) listF2HeaderTexts(dc *sceneview.DrawContext) []render.Formula {
	name, erodedPixels := artview.FormatUnitName(state.Winner), state.listErodedPixels()
	if state.IsNewCategory || len(erodedPixels) == 0 {
		return state.ListHeaderTexts(dc)
	}
	headerTexts := sceneview.NewFormulaList("[truth:%s resonates and loses %s]", name,
		i18n.FormatPlural(len(erodedPixels), "pixel", "pixels"))
	if table := dc.GetModel[*model]().Sampler.Table; table.ImageWidth == 0 && len(erodedPixels) <= 4 {
		var columnNames []string
		for _, i := range erodedPixels {
			columnNames = append(columnNames, render.EscapeMarkup(dc.GetSmallStyle().ElideText(table.Columns[i], 400)))
		}
		headerTexts = slices.Insert(headerTexts, 0,
			sceneview.FormatFormula("[truth:%s resonates and loses: %s]", name, strings.Join(columnNames, ", ")))
	}
	return headerTexts
}

func (state viewState) formatInference(dc *sceneview.DrawContext) []render.Formula {
	switch {
	case dc.QueryInput != nil && !art.IsBinary(dc.QueryInput):
		return sceneview.NewFormulaList("ART1 takes only patterns of 0s and 1s")
	case state.Phase == "" || state.IsZeroInput:
		return sceneview.NewFormulaList("no pixel is on: draw a pattern to test")
	}
	return state.FormatPrediction(state.formatTrial)
}

// formatChoice substitutes values into b · x for the current candidate, as a single fraction if the unit is free or has
// converged.
func (state viewState) formatChoice() []render.Formula {
	trial, _ := state.GetCurrentTrial()
	weights := state.Network.GetUnitWeights(trial.Category)
	name := artview.FormatUnitName(trial.Category)
	choiceText := i18n.FormatFixed(state.Choices[trial.Category], 2)
	if trial.Category == len(state.Network.Categories) {
		return sceneview.NewFormulaList("the free unit %s: T = |x| / (1 + N) = %d / (1 + %d) = %s", name, countActivePixels(state.X),
			len(state.X), choiceText)
	}
	isConverged, pixelCountByWeight := true, map[float64]int{}
	for i, b := range weights.BottomUp {
		isConverged = isConverged && math.Abs(b-weights.Template[i]/(state.Network.Beta+art.ComputeL1Norm(weights.Template))) < 1e-9
		if state.X[i] == 1 && b > 0 {
			pixelCountByWeight[b]++
		}
	}
	shortFormula := sceneview.FormatFormula("%s: T = %s, the sum of b over the pixels of x", name, choiceText)
	if isConverged {
		return []render.Formula{sceneview.FormatFormula("%s: T = |x ∧ τ| / (β + |τ|) = %d / (%s + %d) = %s",
			name, countActivePixels(state.computeIntersection()), i18n.FormatCompact(state.Network.Beta),
			countActivePixels(weights.Template), choiceText), shortFormula}
	}
	var terms []string
	for _, b := range slices.Backward(slices.Sorted(maps.Keys(pixelCountByWeight))) {
		terms = append(terms, i18n.Sprintf("%d × %s", pixelCountByWeight[b], i18n.FormatFixed(b, 4)))
	}
	return []render.Formula{
		sceneview.FormatFormula("%s: T = %s = %s", name, cmp.Or(strings.Join(terms, " + "), "0"), choiceText), shortFormula,
	}
}

func (state viewState) formatMatch() render.Formula {
	trial, _ := state.GetCurrentTrial()
	return state.formatTrial(trial)
}

func (state viewState) formatTrial(trial art.Trial) render.Formula {
	intersection := art.ComputeF1Activity(state.X, 0, state.Network.GetUnitWeights(trial.Category).Template)
	return sceneview.FormatFormula("%d / %d = %s", countActivePixels(intersection), countActivePixels(state.X),
		state.FormatVigilanceTest(trial, 2))
}

func (state viewState) formatFastLearning() []render.Formula {
	retainedCount, name := countActivePixels(state.learnedWeights.Template), artview.FormatUnitName(state.Winner)
	bottomUpFormula := sceneview.FormatFormula("b = 1 / (%s + %d) = %s", i18n.FormatCompact(state.Network.Beta),
		retainedCount, i18n.FormatFixed(slices.Max(state.learnedWeights.BottomUp), 3))
	if state.IsNewCategory {
		return []render.Formula{
			sceneview.FormatFormula("a free unit always matches, so %s learns the input: on its pixels %s", name, bottomUpFormula),
			bottomUpFormula,
		}
	}
	shortFormula := sceneview.FormatFormula("%s keeps %d of %d pixels: on those %s", name, retainedCount,
		countActivePixels(state.getCandidateTemplate()), bottomUpFormula)
	return []render.Formula{sceneview.FormatFormula("%s, so %s", state.formatMatch(), shortFormula), shortFormula, bottomUpFormula}
}

// formatSlowLearning formats the update of the top-down weight with the largest change, and of the bottom-up weight of the first
// active pixel.
func (state viewState) formatSlowLearning(learningRate float64) []render.Formula {
	previousWeights := state.Network.GetUnitWeights(state.Winner)
	z := state.computeIntersection()
	maxChangeIndex := 0
	for i := range z {
		if math.Abs(z[i]-previousWeights.TopDown[i]) > math.Abs(z[maxChangeIndex]-previousWeights.TopDown[maxChangeIndex]) {
			maxChangeIndex = i
		}
	}
	activeIndex, rateText := slices.Index(z, 1), i18n.FormatCompact(learningRate)
	topDownFormula := sceneview.FormatFormula("Δt_{%d} = %s (%d − %s) = %s", maxChangeIndex+1, rateText, int(z[maxChangeIndex]),
		i18n.FormatFixed(previousWeights.TopDown[maxChangeIndex], 3),
		i18n.FormatFixed(state.learnedWeights.TopDown[maxChangeIndex]-previousWeights.TopDown[maxChangeIndex], 3))
	bottomUpFormula := sceneview.FormatFormula("Δb_{%d} = %s (1 / (%s + %d) − %s) = %s", activeIndex+1, rateText,
		i18n.FormatCompact(state.Network.Beta), countActivePixels(z), i18n.FormatFixed(previousWeights.BottomUp[activeIndex], 4),
		i18n.FormatFixed(state.learnedWeights.BottomUp[activeIndex]-previousWeights.BottomUp[activeIndex], 4))
	return []render.Formula{
		sceneview.FormatFormula("%s, in τ while t > 0.5;  %s", topDownFormula, bottomUpFormula),
		topDownFormula + ";  " + bottomUpFormula, topDownFormula,
	}
}

func countActivePixels(pattern []float64) int { return int(art.ComputeL1Norm(pattern)) }

var symbols = map[string]sceneview.Symbol{
	"T": {Help: "A category's score for this input; the highest is tried first.", Role: "winner"},
	"b": {Help: "The bottom-up weights, which compute a category's score.", Role: "weights"},
	"τ": {Help: "A category's template: the pixels whose top-down weight is above a half.", Role: "weights"},
	"t": {Help: "The top-down weights, from a category to F1.", Role: "weights"},
	"z": {Help: "The activity of F1: the pixels that the input and the template share.", Role: "ink"},
	"G": {Help: "A gain: G1 is on while no category is active, and G2 while there is an input."},
}
