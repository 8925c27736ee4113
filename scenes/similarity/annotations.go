package similarity

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m := dc.GetModel[*model]()
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Similar by distance, or by angle?"), PhaseNames: []string{phasePresent, phaseCompare, phaseAssign},
		LearningRule: sceneview.FormatFormula("[sample:x] joins the first cluster wholly within the threshold"),
	}
	if len(m.clusterings) == 1 {
		annotations.Title = i18n.Translate([...]string{"Clustering by distance", "Clustering by angle"}[m.clusterings[0].Metric])
	}
	var metricFormulas render.Formula
	annotations.SubstitutedFormulas = make([]render.Formula, 2)
	for i := range m.clusterings {
		state, separator := computeViewState(dc, &m.clusterings[i]), render.Formula("")
		if i > 0 {
			separator = "      "
		}
		longFormula, shortFormula := state.formatSearchStatus(dc)
		metricFormulas += separator + render.Formula(metricDescriptors[state.Metric].formula)
		annotations.SubstitutedFormulas[0] += separator + longFormula
		annotations.SubstitutedFormulas[1] += separator + shortFormula
	}
	switch x := computeViewState(dc, &m.clusterings[0]).x; {
	case dc.InferenceMode && x == nil:
		annotations.PhaseFormula = metricFormulas
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("point at the input space, or type an input")
	case dc.InferenceMode || dc.GetPhaseName() == phaseCompare:
		annotations.PhaseFormula = metricFormulas
	case dc.GetPhaseName() == phasePresent:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", i18n.FormatVector(x, 3))
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("the clusters will be tried in the order in which they opened")
	}
	return annotations
}

// formatSearchStatus returns a long and a short description of the current comparison or assignment.
func (state viewState) formatSearchStatus(dc *sceneview.DrawContext) (longFormula, shortFormula render.Formula) {
	m, descriptor := dc.GetModel[*model](), metricDescriptors[state.Metric]
	switch name := formatClusterName(max(0, state.trace.ClusterIndex)); {
	case state.x == nil:
		return "", ""
	case state.trace.ClusterIndex < 0:
		return sceneview.FormatFormula("x = 0 has no direction, so it joins no cluster"), sceneview.FormatFormula("x = 0 has no angle")
	case state.comparedCluster >= 0:
	case dc.GetPhaseName() == phaseCompare:
		return sceneview.FormatFormula("%s: no cluster to try yet", descriptor.symbol),
			sceneview.FormatFormula("%s: no cluster yet", descriptor.symbol)
	case dc.InferenceMode:
		return sceneview.FormatFormula("%s: no cluster would take x", descriptor.symbol),
			sceneview.FormatFormula("%s: no cluster", descriptor.symbol)
	case state.trace.IsNewCluster:
		return sceneview.FormatFormula("%s: no cluster takes x, so it opens %s", descriptor.symbol, name),
			sceneview.FormatFormula("%s: x opens %s", descriptor.symbol, name)
	default:
		shortFormula = sceneview.FormatFormula("%s: x joins %s", descriptor.symbol, name)
		return sceneview.FormatFormula("%s: x joins %s, as %s ≤ %s", descriptor.symbol, name,
			descriptor.formatValue(state.trace.Comparisons[state.trace.ClusterIndex].Dissimilarity),
			descriptor.formatValue(state.Threshold)), shortFormula
	}
	comparison, name := state.trace.Comparisons[state.comparedCluster], formatClusterName(state.comparedCluster)
	resultFormula := sceneview.FormatFormula("%s = [inhibit:%s > %s]", descriptor.symbol, descriptor.formatValue(comparison.Dissimilarity),
		descriptor.formatValue(state.Threshold))
	if state.IsWithinThreshold(comparison.Dissimilarity) {
		resultFormula = sceneview.FormatFormula("%s = [truth:%s ≤ %s]", descriptor.symbol,
			descriptor.formatValue(comparison.Dissimilarity), descriptor.formatValue(state.Threshold))
	}
	memberText := i18n.FormatVector(m.presentedSamples[comparison.FarthestMember].x, 2)
	if len(m.clusterings) == 1 {
		longFormula = sceneview.FormatFormula("x = %s, farthest in %s is m = %s: %s", i18n.FormatVector(state.x, 3),
			name, i18n.FormatVector(m.presentedSamples[comparison.FarthestMember].x, 3), resultFormula)
	} else {
		longFormula = sceneview.FormatFormula("%s, m = %s: %s", name, memberText, resultFormula)
	}
	return longFormula, sceneview.FormatFormula("%s: %s", name, resultFormula)
}

var symbols = map[string]sceneview.Symbol{
	"m": {Help: "The member of the cluster that is farthest from the sample."},
	"d": {Help: "The Euclidean distance between two samples."},
	"ψ": {Help: "The angle between two samples, seen from the origin."},
}
