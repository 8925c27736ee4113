package hopfield

import (
	"math"

	"selforg/internal/i18n"
	"selforg/internal/nets/hopfield"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const (
	storeRule  = "[weights:w_{jk}] = Σ [weights:ξ_{j} ξ_{k}] / N"
	updateRule = "[winner:s_{j}] ← sign(Σ [weights:w_{jk}] s_{k})"
	energyRule = "E = −½ ΣΣ [weights:w_{jk}] s_{j} s_{k}"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, view := dc.GetModel[*model](), computeViewState(dc)
	storedCount, unitCount := len(m.memory.patterns), m.table.GetDimension()
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Hopfield network"), PhaseNames: []string{phaseStore, phasePresent, phaseCorrupt, phaseUpdate, phaseSettle},
		LearningRule:  storeRule + "      " + updateRule,
		SummaryValues: sceneview.FormatFormula("P / N = %s", i18n.FormatFixed(float64(storedCount)/float64(unitCount), 2)),
	}
	annotations.PhaseFormula, annotations.SubstitutedFormulas = formatPhase(dc, view)
	return annotations
}

// formatPhase returns the formula of the displayed phase, and its variants with substituted values, longest first.
func formatPhase(dc *sceneview.DrawContext, view viewState) (render.Formula, []render.Formula) {
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode && view.recallTrace == nil:
		return updateRule, sceneview.NewFormulaList("draw a probe, or click a stored pattern")
	case dc.InferenceMode || phase == phaseSettle:
		return energyRule, formatOutcome(dc, view)
	case phase == phaseStore:
		return storeRule, formatStorage(view)
	case phase == phasePresent && view.corruptionProgress == 1:
		return sceneview.FormatFormula("s ← [sample:probe]"), sceneview.NewFormulaList("the units take on the pattern as it was drawn")
	case phase == phasePresent:
		return storeRule, sceneview.NewFormulaList("“%s” is stored in the same weights as all the others",
			view.formatPatternName(dc, view.targetIndex))
	case phase == phaseCorrupt:
		return sceneview.FormatFormula("s ← [sample:probe]"), sceneview.NewFormulaList("%d of the %d pixels are flipped at random",
			hopfield.ComputeHammingDistance(view.Probe, view.getTargetPattern()), len(view.Probe))
	case phase == phaseUpdate:
		flip := view.getCurrentFlip()
		return updateRule, sceneview.NewFormulaList("sweep %d, unit %d: Σ = %s, so %s → %s and ΔE = −2 · %s = %s",
			flip.SweepNumber, flip.UnitIndex+1,
			i18n.FormatFixed(flip.Field, 3), formatSign(-flip.Field), formatSign(flip.Field), i18n.FormatFixed(math.Abs(flip.Field), 3),
			i18n.FormatFixed(-2*math.Abs(flip.Field), 3))
	}
	return "", nil
}

func formatSign(v float64) string {
	if v < 0 {
		return "−1"
	}
	return "+1"
}

func (r *recallTrace) formatPatternName(dc *sceneview.DrawContext, i int) string {
	return render.EscapeMarkup(dc.GetSmallStyle().ElideText(i18n.Translate(r.memory.patternNames[i]), 90))
}

func formatStorage(view viewState) []render.Formula {
	spins, network := view.getTargetPattern(), view.memory.network
	if network.CountUnits() < 2 {
		return sceneview.NewFormulaList("a single unit has no weights")
	}
	updatedWeight := network.GetWeight(0, 1)
	previousWeight := updatedWeight - spins[0]*spins[1]/float64(network.CountUnits())
	return sceneview.NewFormulaList("w_{1,2} = %s + (%s) · (%s) / %d = %s", i18n.FormatFixed(previousWeight, 3),
		formatSign(spins[0]), formatSign(spins[1]), network.CountUnits(), i18n.FormatFixed(updatedWeight, 3))
}

// formatOutcome classifies the final state: the target, another stored pattern, the inverse of one, or a spurious state.
func formatOutcome(dc *sceneview.DrawContext, view viewState) []render.Formula {
	outcome := sceneview.FormatFormula("a state that was never stored")
	for i, pattern := range view.memory.patterns {
		switch distance := hopfield.ComputeHammingDistance(view.FinalState, pattern); {
		case view.isPerfectRecall():
			outcome = sceneview.FormatFormula("[truth:“%s” is back]", view.formatPatternName(dc, view.targetIndex))
		case distance == 0:
			outcome = sceneview.FormatFormula("[inhibit:the wrong pattern, “%s”]", view.formatPatternName(dc, i))
		case distance == len(view.FinalState):
			outcome = sceneview.FormatFormula("[inhibit:the negative of “%s”]", view.formatPatternName(dc, i))
		}
	}
	energies := view.ComputeEnergies()
	initialEnergyText, finalEnergyText := i18n.FormatFixed(energies[0], 2), i18n.FormatFixed(energies[len(energies)-1], 2)
	return []render.Formula{
		sceneview.FormatFormula("sweep %d changes nothing; E went from %s to %s: %s", view.CountSweeps(), initialEnergyText,
			finalEnergyText, outcome),
		sceneview.FormatFormula("E went from %s to %s: %s", initialEnergyText, finalEnergyText, outcome), outcome,
	}
}

var symbols = map[string]sceneview.Symbol{
	"N": {Help: "The number of values in an input."},
	"ξ": {Help: "A pattern that is stored in the weights.", Role: "weights"},
	"s": {Help: "The state of a unit, +1 or −1.", Role: "ink"},
	"E": {Help: "The energy after each flip; it can only fall."},
}
