package tsp

import (
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Traveling salesman"), PhaseNames: phaseNames,
		LearningRule: "Δ[weights:w] = η · [winner:h] · ([sample:x] − [weights:w])",
		SummaryValues: sceneview.FormatFormula("η = %s    σ = %s", i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3),
			i18n.FormatSignificant(dc.GetScheduledValue(radiusSchedule), 3)),
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode:
		annotations.PhaseFormula = competitive.NearestUnitFormula
		annotations.SubstitutedFormulas = state.FormatDistanceCompetition(m.Codebook)
	case phase == phasePresent:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", i18n.FormatVector(state.Input, 3))
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("a place pulls at the ring")
		if m.lastCityIndex >= 0 {
			annotations.SubstitutedFormulas[0] = sceneview.FormatFormula("city %s pulls at the ring", i18n.FormatInt(m.lastCityIndex+1))
		}
	case phase == phaseCompete:
		annotations.PhaseFormula = competitive.NearestUnitFormula
		annotations.SubstitutedFormulas = state.FormatDistanceCompetition(m.lastTrace.PreviousCodebook)
	case phase == phaseCooperate:
		formatStrength := func(d float64) string {
			return i18n.FormatFixed(m.network.Neighborhood.EvaluateKernel(d, m.lastTrace.Radius), 3)
		}
		annotations.PhaseFormula = "[winner:h] = exp(−d^{2} / 2σ^{2})"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("σ = %s: h = 1 at the winner, %s one unit along the ring, %s at three",
			i18n.FormatSignificant(m.lastTrace.Radius, 3), formatStrength(1), formatStrength(3))
		annotations.SubstitutedFormulas = append(annotations.SubstitutedFormulas,
			sceneview.FormatFormula("σ = %s: h = %s at d = 1", i18n.FormatSignificant(m.lastTrace.Radius, 3), formatStrength(1)))
	case phase == phaseAdapt:
		annotations.SubstitutedFormulas = state.FormatNeighborhoodUpdate(m.lastTrace.PreviousCodebook, m.lastTrace.Rate)
	}
	return annotations
}
