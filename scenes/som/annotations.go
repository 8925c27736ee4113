package som

import (
	"math"

	"selforg/internal/i18n"
	"selforg/internal/nets/som"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	rate := i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3)
	radius := i18n.FormatSignificant(dc.GetScheduledValue(radiusSchedule), 3)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Self-organizing map"), PhaseNames: m.listPhaseNames(),
		LearningRule:  "Δ[weights:w] = η · [winner:h] · ([sample:x] − [weights:w])",
		SummaryValues: sceneview.FormatFormula("η = %s    σ = %s", rate, radius),
	}
	switch {
	case m.isBatch:
		annotations.Title = i18n.Translate("Batch self-organizing map")
		annotations.SummaryValues = sceneview.FormatFormula("σ = %s", radius)
		annotations.LearningRule = "[weights:w] = Σ [winner:h] x / Σ [winner:h]"
	case usesDotProduct(dc.Run.GetSettings()):
		annotations.LearningRule = sceneview.FormatFormula("[weights:w] ← unit([weights:w] + η [winner:h] ([sample:x] − [weights:w]))")
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode:
		annotations.PhaseFormula = m.getCompetitionFormula(dc)
		annotations.SubstitutedFormulas = m.formatCompetition(dc, state)
	case phase == "":
	case m.isBatch && phase == phaseCompete:
		annotations.PhaseFormula = m.getCompetitionFormula(dc)
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("each of the %s samples finds its winner",
			i18n.FormatInt(len(m.lastTrace.BatchWinners)))
	case m.isBatch:
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("each unit moves to the mean of the samples, weighted by h with σ = %s", radius),
			annotations.SummaryValues,
		}
	case state.Input == nil:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("x = 0 has no direction, so no unit wins")
	case phase == phasePresent:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", i18n.FormatVector(state.Input, 3))
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("every unit receives the same input")
	case phase == phaseCompete || state.Winner < 0:
		annotations.PhaseFormula = m.getCompetitionFormula(dc)
		annotations.SubstitutedFormulas = m.formatCompetition(dc, state)
	case phase == phaseCooperate:
		annotations.HasUnscaledValues = true
		annotations.PhaseFormula, annotations.SubstitutedFormulas = m.formatKernel()
	case usesDotProduct(dc.Run.GetSettings()):
		annotations.SubstitutedFormulas = state.FormatNormalizedUpdate(m.lastTrace.PreviousCodebook, m.Codebook, m.lastTrace.Rate)
	default:
		annotations.SubstitutedFormulas = state.FormatNeighborhoodUpdate(m.lastTrace.PreviousCodebook, m.lastTrace.Rate)
	}
	return annotations
}

func (m *model) getCompetitionFormula(dc *sceneview.DrawContext) render.Formula {
	formula, penaltyTerm := competitive.NearestUnitFormula, render.Formula(" + Q_{j}")
	if usesDotProduct(dc.Run.GetSettings()) {
		formula = sceneview.FormatFormula("[winner:c] = argmax_{j} [weights:w_{j}] · [sample:x]")
		penaltyTerm = " − Q_{j}"
	}
	if m.HasConscience() && !dc.InferenceMode && !m.isBatch {
		formula += penaltyTerm
	}
	return formula
}

// formatCompetition returns the substituted winner selection formula, with the conscience penalty in a training step and the
// class in inference mode.
func (m *model) formatCompetition(dc *sceneview.DrawContext, state competitive.SampleViewState) []render.Formula {
	b, suffix := m.Codebook, render.Formula("")
	if !dc.InferenceMode {
		b = m.lastTrace.PreviousCodebook
	}
	switch {
	case state.Winner < 0:
	case !dc.InferenceMode && m.lastTrace.Penalty != 0:
		suffix = sceneview.FormatFormula(", with Q = %s", i18n.FormatFixed(m.lastTrace.Penalty, 3))
	case dc.InferenceMode && m.Sampler.ClassIndices != nil && m.GetSnapshot(dc).GetUnitLabels()[state.Winner] >= 0:
		suffix = sceneview.FormatFormula(", class %s",
			render.EscapeMarkup(dc.GetSmallStyle().ElideText(m.Sampler.ClassNames[m.GetSnapshot(dc).GetUnitLabels()[state.Winner]], 120)))
	}
	variants := state.FormatCompetition(b)
	for i := range variants {
		variants[i] += suffix
	}
	return variants
}

func (m *model) formatKernel() (render.Formula, []render.Formula) {
	n, radius := m.network.Neighborhood, m.lastTrace.Radius
	formula := map[som.Kernel]render.Formula{
		som.Gaussian:      "[winner:h] = exp(−d^{2} / 2σ^{2})",
		som.Bubble:        sceneview.FormatFormula("[winner:h] = 1 if d ≤ σ, else 0"),
		som.TaperedBubble: sceneview.FormatFormula("[winner:h] = exp(−d) if d ≤ σ, else 0"),
		som.TopHat:        sceneview.FormatFormula("[winner:h] = 1 to d = σ, [inhibit:−κ] to 3σ"),
		som.MexicanHat:    "[winner:h] = (1 − d^{2}/σ^{2}) exp(−d^{2}/2σ^{2})",
	}[n.Kernel]
	outerDistance := max(2, math.Floor(radius)+1)
	longForm := sceneview.FormatFormula("σ = %s: h = 1 at the winner, %s at lattice distance 1, %s at %s",
		i18n.FormatSignificant(radius, 3), i18n.FormatFixed(n.EvaluateKernel(1, radius), 3),
		i18n.FormatFixed(n.EvaluateKernel(outerDistance, radius), 3), i18n.FormatCompact(outerDistance))
	return formula, []render.Formula{
		longForm, sceneview.FormatFormula("σ = %s: h = %s at d = 1", i18n.FormatSignificant(radius, 3),
			i18n.FormatFixed(n.EvaluateKernel(1, radius), 3)),
	}
}
