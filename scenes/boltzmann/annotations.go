package boltzmann

import (
	"selforg/internal/i18n"
	"selforg/internal/nets/boltzmann"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, rate := dc.GetModel[*model](), i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Boltzmann machine"), PhaseNames: []string{phaseClamp, phaseRunFree, phaseAdapt},
		LearningRule: "Δ[weights:w_{jk}] = η (ρ^{+}_{jk} − ρ^{−}_{jk})",
		SummaryValues: sceneview.FormatFormula("ρ_{jk} = mean of s_{j} s_{k}    η = %s    Θ = %s", rate,
			i18n.FormatSignificant(m.parameters.Temperature, 3)),
	}
	if dc.InferenceMode {
		annotations.PhaseFormula = "P(s_{j} = +1) = 1 / (1 + exp(−2 Σ [weights:w_{jk}] s_{k} / Θ))"
		annotations.SubstitutedFormulas = formatQueryResult(m, computeViewState(dc))
	}
	if !dc.ShowsStepTrace() {
		return annotations
	}
	state := computeViewState(dc)
	j, k := boltzmann.FindMaxDifferencePair(state.ClampedCorrelations, state.FreeCorrelations)
	pairLabel := formatUnitLabel(m, j) + "," + formatUnitLabel(m, k)
	clampedText := i18n.FormatFixed(state.ClampedCorrelations[j][k], 4)
	freeText := i18n.FormatFixed(state.FreeCorrelations[j][k], 4)
	switch dc.GetPhaseName() {
	case phaseClamp:
		annotations.PhaseFormula = sceneview.FormatFormula("ρ^{+}_{jk} = mean of s_{j} s_{k}")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("the visible units (squares) are held at each pattern: ρ^{+}_{%s} = %s",
			pairLabel, clampedText)
	case phaseRunFree:
		annotations.PhaseFormula = sceneview.FormatFormula("ρ^{−}_{jk} = mean of s_{j} s_{k}")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList(
			"nothing is held, and states occur in proportion to exp(−E / Θ): ρ^{−}_{%s} = %s", pairLabel, freeText)
	default:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("the largest change: Δw_{%s} = %s · (%s − (%s)) = %s",
			pairLabel, i18n.FormatSignificant(state.LearningRate, 3), clampedText, freeText,
			i18n.FormatFixed(m.machine.W[j][k]-state.PreviousMachine.W[j][k], 5))
	}
	return annotations
}

// formatQueryResult formats the free-running probability of the query pattern, and the activation probability of the last unit in
// the displayed state.
func formatQueryResult(m *model, state viewState) []render.Formula {
	if state.queryPattern < 0 {
		return sceneview.NewFormulaList("click a state to clamp it")
	}
	j := m.machine.CountUnits() - 1
	field := m.machine.ComputeLocalField(j, state.clampedSpins)
	percentage := i18n.FormatFixed(100*state.visibleDistribution[state.queryPattern], 1)
	probability := i18n.FormatFixed(boltzmann.ComputeActivationProbability(field, m.parameters.Temperature), 3)
	return []render.Formula{
		sceneview.FormatFormula("running free, this state has %s %% of the time; unit %d has Σ = %s, so P = %s",
			percentage, j+1, i18n.FormatFixed(field, 3), probability),
		sceneview.FormatFormula("running free, this state has %s %% of the time", percentage),
	}
}

var symbols = map[string]sceneview.Symbol{
	"ρ": {Help: "How often two units agree: ρ⁺ with the data clamped on, ρ⁻ running free."},
	"s": {Help: "The state of a unit, +1 or −1."},
	"P": {Help: "The probability that the unit takes the state +1."},
}
