package gas

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/gas"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := m.buildRuleAnnotations(dc)
	phase, trace := dc.GetPhaseName(), m.lastTrace
	switch {
	case dc.InferenceMode:
		annotations.PhaseFormula = competitive.NearestUnitFormula
		annotations.SubstitutedFormulas = state.FormatDistanceCompetition(m.Codebook)
	case phase == "":
	case phase == phasePresent:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", i18n.FormatVector(trace.Input, 3))
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("every unit receives the same input")
	case phase == phasePrune:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = m.formatPruning(trace)
	case phase == phaseGrow:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = m.formatGrowth(trace)
	case phase == phaseCompete || trace.Winner < 0:
		annotations.PhaseFormula = competitive.NearestUnitFormula
		annotations.SubstitutedFormulas = state.FormatDistanceCompetition(trace.InitialNetwork.Codebook)
		if trace.RunnerUp >= 0 {
			suffix := sceneview.FormatFormula("; unit %d is second", trace.RunnerUp+1)
			annotations.SubstitutedFormulas = prependExtendedVariant(annotations.SubstitutedFormulas, suffix)
		}
	case phase == phaseRank:
		lambda := m.lambda.Value
		annotations.PhaseFormula = sceneview.FormatFormula("k = the number of nearer units")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("unit %d has k = 0; with λ = %s, exp(−k/λ) = 1, %s, %s for k = 0, 1, 2",
			trace.Winner+1, i18n.FormatSignificant(lambda, 3), i18n.FormatFixed(gas.ComputeRankStrength(1, lambda), 3),
			i18n.FormatFixed(gas.ComputeRankStrength(2, lambda), 3))
	case phase == phaseCooperate:
		formatStrength := func(d float64) string {
			return i18n.FormatFixed(m.grid.Map.Neighborhood.EvaluateKernel(d, trace.gridParameters.Radius), 3)
		}
		annotations.PhaseFormula = "[winner:h] = exp(−d^{2} / 2σ^{2})"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("σ = %s: h = 1 at the winner, %s one link away, %s two links away",
			i18n.FormatCompact(trace.gridParameters.Radius), formatStrength(1), formatStrength(2))
	case phase == phaseConnect:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = m.formatConnection(trace)
	case phase == phaseAdapt:
		annotations.SubstitutedFormulas = state.FormatUpdate(trace.InitialNetwork.Codebook, trace.Rate)
		if isGrowingGas(dc.Run.GetSettings()) {
			annotations.PhaseFormula = "Δ[weights:w_{c}] = η · ([sample:x] − [weights:w_{c}])"
			suffix := sceneview.FormatFormula("; neighbors at rate %s", i18n.FormatCompact(trace.growingGasParameters.NeighborRate))
			annotations.SubstitutedFormulas = prependExtendedVariant(annotations.SubstitutedFormulas, suffix)
		}
	case phase == phaseDecay:
		previousError := trace.AdaptedNetwork.Errors[trace.Winner]
		decayFactor := 1 - trace.growingGasParameters.ErrorDecay
		if q := trace.Change.RemapIndex(trace.Winner); len(trace.Change.InsertedUnits) > 0 && slices.Contains(trace.ParentUnits[:], q) {
			previousError /= 2
		}
		annotations.PhaseFormula = "E ← (1 − β) · E"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("every error fades; the winner's: %s · %s = %s",
			i18n.FormatCompact(decayFactor), i18n.FormatSignificant(previousError, 5), i18n.FormatSignificant(decayFactor*previousError, 5))
	}
	return annotations
}

// buildRuleAnnotations returns the annotations that do not depend on the phase.
func (m *model) buildRuleAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	rate := i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Growing neural gas"), PhaseNames: m.listPhaseNames(),
		LearningRule: "Δ[weights:w_{c}] = η · ([sample:x] − [weights:w_{c}]),   ΔE_{c} = ‖[sample:x] − [weights:w_{c}]‖^{2}",
		SummaryValues: sceneview.FormatFormula("%s units, %s", i18n.FormatInt(m.Codebook.GetUnitCount()),
			i18n.FormatPlural(len(m.network.Graph), "edge", "edges")),
	}
	switch m.rule {
	case ruleNeuralGas:
		annotations.Title = i18n.Translate("Neural gas")
		annotations.LearningRule = "Δ[weights:w] = η · [winner:exp(−k/λ)] · ([sample:x] − [weights:w])"
		annotations.SummaryValues = sceneview.FormatFormula("η = %s    λ = %s", rate,
			i18n.FormatSignificant(dc.GetScheduledValue(rangeSchedule), 3))
	case ruleHebbian:
		annotations.Title = i18n.Translate("Competitive Hebbian learning")
		annotations.LearningRule = sceneview.FormatFormula("join the two units nearest to [sample:x]")
	case ruleGrowingGasWithUtility:
		annotations.Title = i18n.Translate("Growing neural gas with utility")
	case ruleGrowingGrid:
		annotations.Title = i18n.Translate("Growing grid")
		annotations.LearningRule = "Δ[weights:w] = g · η · [winner:h] · ([sample:x] − [weights:w])"
		annotations.SummaryValues = sceneview.FormatFormula("%d × %d units    η = %s    g = %s", m.grid.Map.Lattice.RowCount,
			m.grid.Map.Lattice.ColumnCount, rate, i18n.FormatFixed(m.grid.RateFactor, 2))
	}
	return annotations
}

func (m *model) formatConnection(trace *stepTrace) (render.Formula, []render.Formula) {
	formula := sceneview.FormatFormula("join [winner:c] and [winner:r]")
	if trace.RunnerUp < 0 {
		return formula, sceneview.NewFormulaList("there is no second unit to join")
	}
	edge := sceneview.FormatFormula("units %d and %d get a new edge", trace.Winner+1, trace.RunnerUp+1)
	switch i := trace.InitialNetwork.Graph.FindEdge(trace.Winner, trace.RunnerUp); {
	case i >= 0 && m.rule == ruleHebbian:
		edge = sceneview.FormatFormula("units %d and %d already have an edge", trace.Winner+1, trace.RunnerUp+1)
	case i >= 0:
		edge = sceneview.FormatFormula("edge %d–%d, of age %d, is renewed", trace.Winner+1, trace.RunnerUp+1,
			trace.InitialNetwork.Graph[i].Age)
	}
	switch m.rule {
	case ruleHebbian:
		return formula, []render.Formula{edge}
	case ruleNeuralGas:
		return sceneview.FormatFormula("age the edges of [winner:c], then join it to [winner:r]"), []render.Formula{edge}
	}
	formatIncrement := func(before, after []float64) string {
		return i18n.FormatSignificant(before[trace.Winner], 4) + " + " +
			i18n.FormatSignificant(after[trace.Winner]-before[trace.Winner], 3) + " = " + i18n.FormatSignificant(after[trace.Winner], 4)
	}
	edgeAndError := edge + sceneview.FormatFormula("; E = %s", formatIncrement(trace.InitialNetwork.Errors, trace.AdaptedNetwork.Errors))
	variants := []render.Formula{edgeAndError, edge}
	if m.rule == ruleGrowingGasWithUtility {
		utilityIncrement := formatIncrement(trace.InitialNetwork.Utilities, trace.AdaptedNetwork.Utilities)
		variants = prependExtendedVariant(variants, sceneview.FormatFormula("; U = %s", utilityIncrement))
		return "ΔE_{c} = d_{c}^{2},   ΔU_{c} = d_{r}^{2} − d_{c}^{2}", variants
	}
	return sceneview.FormatFormula("join [winner:c] and [winner:r],   ΔE_{c} = d_{c}^{2}"), variants
}

func (m *model) formatPruning(trace *stepTrace) (render.Formula, []render.Formula) {
	if trace.HasUtilityRemoval {
		return "max E > k · min U", sceneview.NewFormulaList("%s > %s · %s, so the least useful unit goes",
			i18n.FormatSignificant(slices.Max(trace.AdaptedNetwork.Errors), 3),
			i18n.FormatCompact(trace.growingGasParameters.UtilityRatio),
			i18n.FormatSignificant(slices.Min(trace.AdaptedNetwork.Utilities), 3))
	}
	formula := sceneview.FormatFormula("remove edges older than A")
	maxAge := i18n.FormatSignificant(m.maxAge.Value, 3)
	oldestEdge := slices.MaxFunc(trace.AdaptedNetwork.Graph, func(a, b gas.Edge) int { return a.Age - b.Age })
	if len(trace.Change.RemovedUnits) > 0 {
		return formula, sceneview.NewFormulaList("edge %d–%d has age %d > %s, and a unit without edges goes too",
			oldestEdge.A+1, oldestEdge.B+1, oldestEdge.Age, maxAge)
	}
	return formula, sceneview.NewFormulaList("edge %d–%d has age %d > %s", oldestEdge.A+1, oldestEdge.B+1, oldestEdge.Age, maxAge)
}

func (m *model) formatGrowth(trace *stepTrace) (render.Formula, []render.Formula) {
	formula := sceneview.FormatFormula("[truth:w] = ([weights:w_{q}] + [weights:w_{f}]) / 2")
	q := trace.ParentUnits[0]
	f := trace.ParentUnits[1]
	if m.rule == ruleGrowingGrid {
		return formula, sceneview.NewFormulaList("unit %d has won most, %s times: a line of %d midpoints goes between it and unit %d",
			q+1, i18n.FormatInt(int(slices.Max(trace.WinCounts))), len(trace.Change.InsertedUnits), f+1)
	}
	mean := sceneview.FormatFormula("(%s + %s) / 2 = %s", i18n.FormatVector(trace.ParentWeights[0], 3),
		i18n.FormatVector(trace.ParentWeights[1], 3), i18n.FormatVector(trace.InsertedWeights, 3))
	return formula, []render.Formula{sceneview.FormatFormula("between unit %d, with the largest error, and %d: %s", q+1, f+1, mean), mean}
}

// prependExtendedVariant returns variants preceded by its first, longest entry with suffix appended.
func prependExtendedVariant(variants []render.Formula, suffix render.Formula) []render.Formula {
	return slices.Insert(variants, 0, variants[0]+suffix)
}
