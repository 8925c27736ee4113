package kmeans

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m := dc.GetModel[*model]()
	annotations := sceneview.Annotations{
		Title: i18n.Translate("k-means"), Status: i18n.Sprintf("iteration %s", i18n.FormatInt(dc.Run.GetStep())),
		PhaseNames:    []string{phaseAssign, phaseMove},
		LearningRule:  "[weights:w_{j}] = Σ_{c(x) = j} x / n_{j}",
		SummaryValues: sceneview.FormatFormula("each center moves to the mean of its samples"),
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode:
		annotations.PhaseFormula = competitive.NearestUnitFormula
		annotations.SubstitutedFormulas = m.ComputeQueryViewState(dc).FormatDistanceCompetition(m.Codebook)
	case phase == phaseAssign:
		annotations.PhaseFormula = "c(x) = argmin_{j} ‖x − [weights:w_{j}]‖"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("each sample joins its nearest center")
		if m.lastTrace.previousCenters != nil {
			annotations.SubstitutedFormulas[0] = sceneview.FormatFormula(
				"each sample joins its nearest center: [winner:%s] of %s change cluster", i18n.FormatInt(m.lastTrace.reassignedCount),
				i18n.FormatInt(len(m.lastTrace.Winners)))
		}
	case phase == phaseMove:
		annotations.SubstitutedFormulas = m.lastTrace.formatMeanUpdate()
	}
	return annotations
}

// formatMeanUpdate returns the mean formula with the values of the center that has the largest displacement.
func (t *stepTrace) formatMeanUpdate() []render.Formula {
	selectedCenter, maxDistance := 0, 0.0
	for j, w := range t.CentersAfter.GetWeightRows() {
		if distance := t.CentersBefore.ComputeDistance(j, w); distance > maxDistance {
			selectedCenter, maxDistance = j, distance
		}
	}
	cluster, mean := t.Clusters[selectedCenter], t.CentersAfter.GetUnitWeights(selectedCenter)
	if cluster.Size == 0 {
		return sceneview.NewFormulaList("a center without samples stays where it is")
	}
	sum, size := i18n.FormatVector(cluster.Sum, 2), i18n.FormatInt(cluster.Size)
	return []render.Formula{
		sceneview.FormatFormula("center %d moves furthest, to the mean of its samples: %s / %s = %s", selectedCenter+1,
			sum, size, i18n.FormatVector(mean, 3)),
		sceneview.FormatFormula("center %d: %s / %s = %s", selectedCenter+1, sum, size, i18n.FormatVector(mean, 3)),
	}
}
