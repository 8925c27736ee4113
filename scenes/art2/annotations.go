package art2

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

const (
	matchDecimalCount = 3

	matchFormula        render.Formula = "R = ‖[ink:u] + c p‖ / (‖[ink:u]‖ + c ‖p‖)"
	learningRuleFormula render.Formula = "Δ[weights:t] = α d ([ink:u] − (1 − d) [weights:t])"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := state.NewAnnotations(dc, i18n.Translate("ART2: cones of directions"))
	annotations.LearningRule = sceneview.FormatFormula("if %s ≥ ρ:  %s", "R", learningRuleFormula)
	annotations.SummaryValues = sceneview.FormatFormula("ρ = %s    θ = %s", artview.FormatVigilance(m.Network.Vigilance),
		i18n.FormatCompact(m.Network.Theta))
	annotations.PhaseFormula, annotations.SubstitutedFormulas = formatPhase(dc, m, state)
	return annotations
}

// formatPhase returns the formula of the displayed phase, and its variants with substituted values, longest first.
func formatPhase(dc *sceneview.DrawContext, m *model, state viewState) (render.Formula, []render.Formula) {
	switch {
	case dc.InferenceMode && state.Phase == "":
		return matchFormula, sceneview.NewFormulaList("choose an input to test")
	case state.Phase == "":
		return "", nil
	case state.IsZeroInput:
		return "[sample:s] = 0", sceneview.NewFormulaList("x has no positive value, so it has no direction and nothing happens")
	case dc.InferenceMode:
		return matchFormula, inputDomain.PrependClampWarning(state.X, state.FormatPrediction(state.formatTrial))
	case state.Phase == artview.PhasePresent:
		return "[sample:s] = n([sample:x]),  [ink:u] = n(f([sample:s]))",
			inputDomain.PrependClampWarning(state.X, state.formatNoiseSuppression())
	case state.Phase == artview.PhaseRecognize:
		return sceneview.FormatFormula("largest T = [weights:b] · [ink:u]"), state.formatChoice()
	case state.Phase == artview.PhaseCompare:
		return matchFormula, state.formatMatch()
	case state.IsExhausted():
		return artview.FormatUnclassified()
	case state.Phase == artview.PhaseSearch:
		return "R [inhibit:<] ρ", state.FormatReset(state.formatTrial)
	default:
		return learningRuleFormula, state.formatLearning(m.Network.Categories[state.Winner].TopDown)
	}
}

func (state viewState) formatNoiseSuppression() []render.Formula {
	f1 := state.bottomUpF1
	suppressedIndices := state.listSuppressedComponents()
	thetaText := i18n.FormatCompact(state.Network.Theta)
	activityFormula := sceneview.FormatFormula("u = %s", i18n.FormatVector(f1.U, 2))
	summary := sceneview.FormatFormula("f finds no noise below θ = %s", thetaText)
	switch {
	case len(suppressedIndices) == 1:
		summary = sceneview.FormatFormula("f zeroes s_{%d} = %s, which is below θ = %s", suppressedIndices[0]+1,
			i18n.FormatFixed(f1.S[suppressedIndices[0]], 3), thetaText)
	case len(suppressedIndices) > 1:
		summary = sceneview.FormatFormula("f zeroes %d components below θ = %s", len(suppressedIndices), thetaText)
	}
	return []render.Formula{
		sceneview.FormatFormula("n scales x to length 1, and %s: %s", summary, activityFormula), summary + ": " + activityFormula,
		summary, activityFormula,
	}
}

func (state viewState) formatChoice() []render.Formula {
	trial, _ := state.GetCurrentTrial()
	b, name := state.getCandidateWeights().BottomUp, artview.FormatUnitName(trial.Category)
	choiceFormula := sceneview.FormatFormula("T = %s × cos %s° = %s", i18n.FormatFixed(floats.Norm(b, 2), 2),
		i18n.FormatFixed(computeAngleDegrees(b, state.bottomUpF1.U), 1), i18n.FormatFixed(state.Choices[trial.Category], 2))
	if state.IsFree(trial.Category) {
		return []render.Formula{
			sceneview.FormatFormula("the free unit %s, whose b is short and even: %s", name, choiceFormula), choiceFormula,
		}
	}
	return sceneview.NewFormulaList("%s: %s", name, choiceFormula)
}

func (state viewState) formatTrial(trial art.Trial) render.Formula {
	f1 := state.computeComparisonF1(state.Network.GetUnitWeights(trial.Category))
	combinedActivity := floats.AddScaledTo(make([]float64, len(f1.U)), f1.U, art.GainC, f1.P)
	return sceneview.FormatFormula("%s / (1 + %s × %s) = %s",
		i18n.FormatFixed(floats.Norm(combinedActivity, 2), 3), i18n.FormatCompact(art.GainC), i18n.FormatFixed(floats.Norm(f1.P, 2), 2),
		state.FormatVigilanceTest(trial, matchDecimalCount))
}

func (state viewState) formatMatch() []render.Formula {
	trial, _ := state.GetCurrentTrial()
	trialFormula, weights := state.formatTrial(trial), state.getCandidateWeights()
	if state.IsFree(trial.Category) {
		return []render.Formula{
			sceneview.FormatFormula("a free unit has t = 0, so p = u and it always matches: %s", trialFormula), trialFormula,
		}
	}
	angleText := i18n.FormatFixed(computeAngleDegrees(state.computeComparisonF1(weights).U, weights.TopDown), 1)
	coneAngleText := i18n.FormatFixed(convertToDegrees(weights.ComputeConeAngle(state.Vigilance)), 1)
	return []render.Formula{
		sceneview.FormatFormula("u is %s° from t, and the cone allows %s°: %s", angleText, coneAngleText, trialFormula), trialFormula,
	}
}

// formatLearning summarizes the resonance, and substitutes values into its first iteration for the weight with the largest
// change.
func (state viewState) formatLearning(learnedTemplate []float64) []render.Formula {
	previousTemplate := state.getCandidateWeights().TopDown
	u := state.computeComparisonF1(state.getCandidateWeights()).U
	maxChangeIndex := 0
	computeChange := func(i int) float64 {
		return state.learningRate * art.GainD * (u[i] - (1-art.GainD)*previousTemplate[i])
	}
	for i := range u {
		if math.Abs(computeChange(i)) > math.Abs(computeChange(maxChangeIndex)) {
			maxChangeIndex = i
		}
	}
	firstUpdateFormula := sceneview.FormatFormula("Δt_{%d} = %s × %s (%s − %s × %s) = %s", maxChangeIndex+1,
		i18n.FormatCompact(state.learningRate), i18n.FormatCompact(art.GainD), i18n.FormatFixed(u[maxChangeIndex], 3),
		i18n.FormatCompact(1-art.GainD), i18n.FormatFixed(previousTemplate[maxChangeIndex], 2),
		i18n.FormatFixed(computeChange(maxChangeIndex), 3))
	outcome := sceneview.FormatFormula("%s grows to t = %s", artview.FormatUnitName(state.Winner), i18n.FormatVector(learnedTemplate, 2))
	if !state.IsNewCategory {
		outcome = sceneview.FormatFormula("%s turns by %s°", artview.FormatUnitName(state.Winner),
			i18n.FormatFixed(computeAngleDegrees(previousTemplate, learnedTemplate), 1))
	}
	return []render.Formula{sceneview.FormatFormula("at first %s; in all, %s", firstUpdateFormula, outcome), outcome}
}

var symbols = map[string]sceneview.Symbol{
	"T": {Help: "A category's score for this input; the highest is tried first.", Role: "winner"},
	"b": {Help: "The bottom-up weights, which compute a category's score.", Role: "weights"},
	"t": {Help: "A category's template: its top-down weights.", Role: "weights"},
	"s": {Help: "The input, scaled to length 1.", Role: "sample"},
	"u": {Help: "The direction that F1 holds: the input without its length and its noise.", Role: "ink"},
	"p": {Help: "The direction u plus d times the candidate's template."},
	"R": {Help: "The match: 1 if the input and the template point the same way, and less otherwise."},
	"c": {Help: "A constant, 0.1: the weight of p in the match."},
	"d": {Help: "A constant, 0.9: the output of the chosen category."},
	"n": {Help: "Scales a vector to length 1."},
	"f": {Help: "Sets every component below the threshold θ to 0."},
}
