// Package classify is the scene that compares the decision boundaries of four classifiers on overlapping classes.
package classify

import (
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// Scene is the comparison of classifiers.
var Scene = &sceneview.Scene{
	ID: "classify", Settings: defineSettings(), Metrics: metrics, ValidateCombination: validateSettings, NewModel: newModel,
	Name:    "Classifiers",
	Summary: "An MLP, an RBF network, an SVM and a PNN each look for the best boundary.",
	Keywords: []string{
		"MLP", "backpropagation", "perceptron", "RBF", "SVM", "PNN", "support vector machine", "classification", "反向传播", "支持向量机", "分类",
	},
	Symbols:           symbols,
	GetDefaultSpeed:   getDefaultSpeed,
	RecordingDefaults: sceneview.RecordingDefaults{Pacing: sceneview.PacingEarly, DurationSeconds: 10},
	Panels: []sceneview.Panel{
		supervised.NewRegionsPanel(listRegionLegendEntries, drawRegions),
		supervised.AccuracyPanel,
		sceneview.MetricChart{Key: mseMetric, Name: "Training MSE"}.BuildPanel(),
		sceneview.MetricChart{Key: objectiveMetric, Name: "Dual objective", GetYAxis: computeObjectiveAxis, IsVisible: isSVM}.BuildPanel(),
		outputsPanel,
		sceneview.NewDiagramPanel(listDiagramLegendEntries, buildDiagram),
	},
	GetDefaultPanels: getDefaultPanels,
	DiagramPanelIDs:  []string{"wiring", "regions"},
	BuildAnnotations: buildAnnotations,
}

func getDefaultSpeed(s settings.Values) float64 {
	switch {
	case isMLP(s) && s.Get(settings.StepCount) > 50_000:
		return 6000
	case isMLP(s):
		return 600
	case isSVM(s) && s.Get(settings.StepCount) > 600:
		return 60
	case isPNN(s):
		return 15
	}
	return 4
}

func getDefaultPanels(s settings.Values, _ bool) []string {
	switch {
	case hasOutputTable(s) && s.GetTable().GetDimension() > 2:
		return []string{"outputs", "accuracy", mseMetric}
	case isSVM(s):
		return []string{"regions", "accuracy", objectiveMetric}
	case isPNN(s):
		return []string{"regions", "accuracy"}
	}
	return []string{"regions", "accuracy", mseMetric}
}

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	annotations := getLearnerView(dc).buildAnnotations(dc)
	annotations.PhaseNames = dc.GetModel[*model]().learner.listPhaseNames()
	if dc.InferenceMode && dc.QueryInput == nil {
		annotations.SubstitutedFormulas = supervised.FormatQueryPrompt()
	}
	return annotations
}
