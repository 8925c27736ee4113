package knn

import (
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/nets/knn"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Memory-based learning: nearest neighbors"), PhaseNames: phaseNames,
		LearningRule:  sceneview.FormatFormula("class of [sample:x] = majority of its [winner:k] nearest stored samples"),
		SummaryValues: sceneview.FormatFormula("k = %s", i18n.FormatInt(m.k)),
	}
	if m.k == 1 {
		annotations.LearningRule = sceneview.FormatFormula("class of [sample:x] = class of its nearest sample")
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode && state.x == nil:
		annotations.SubstitutedFormulas = supervised.FormatQueryPrompt()
	case state.x == nil:
	case phase == phasePresent:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = supervised.FormatPresentedSample(dc, state.x, state.class)
	case phase == phaseStore:
		annotations.PhaseFormula = sceneview.FormatFormula("memory ← memory + [sample:x]")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("right or wrong, x is stored as %s; the memory now holds %s",
			supervised.FormatClassName(dc, state.class), i18n.FormatInt(m.store.GetStoredCount()))
	case len(state.neighbors) == 0:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("the memory is empty, so there is no answer")
	case phase == phaseSearch:
		annotations.PhaseFormula = "[winner:d_{i}] = ‖[sample:x] − x_{i}‖"
		annotations.SubstitutedFormulas = formatSearchFormulas(state)
	default:
		annotations.PhaseFormula = sceneview.FormatFormula("the majority of the [winner:k] nearest wins")
		annotations.SubstitutedFormulas = formatVoteFormulas(dc, state)
	}
	return annotations
}

func formatSearchFormulas(state viewState) []render.Formula {
	nearest, farthest := state.neighbors[0], state.neighbors[len(state.neighbors)-1]
	distance := i18n.FormatFixed(nearest.Distance, 3)
	variants := []render.Formula{
		sceneview.FormatFormula("nearest: ‖%s − %s‖ = %s", i18n.FormatVector(state.x, 3),
			i18n.FormatVector(state.memory.Rows[nearest.Index], 3), distance),
		sceneview.FormatFormula("nearest: %s", distance),
	}
	if len(state.neighbors) > 1 {
		for i, variant := range variants {
			variants[i] = sceneview.FormatFormula("%s;  farthest of %s: %s", variant, i18n.FormatInt(len(state.neighbors)),
				i18n.FormatFixed(farthest.Distance, 3))
		}
	}
	return variants
}

func formatVoteFormulas(dc *sceneview.DrawContext, state viewState) []render.Formula {
	votes := state.memory.CountVotes(state.neighbors)
	predictedClass := knn.FindMajorityClass(votes)
	var voteLabels []string
	for class, voteCount := range votes {
		if voteCount > 0 {
			voteLabels = append(voteLabels, i18n.Sprintf("%s for %s", i18n.FormatInt(voteCount), supervised.FormatClassName(dc, class)))
		}
	}
	predictionText := supervised.FormatPrediction(dc, predictedClass, state.class)
	return []render.Formula{
		sceneview.FormatFormula("%s:  %s", strings.Join(voteLabels, ", "), predictionText),
		sceneview.FormatFormula("%s of %s votes:  %s", i18n.FormatInt(votes[predictedClass]),
			i18n.FormatInt(len(state.neighbors)), predictionText),
	}
}

var symbols = map[string]sceneview.Symbol{
	"d": {Help: "The distance from the input to a stored sample.", Role: "winner"},
}
