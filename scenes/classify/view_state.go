package classify

import (
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// learnerView is the drawing side of a learner.
type learnerView interface {
	listLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry
	// drawUnderlay draws the data and everything else that lies below the decision boundary.
	drawUnderlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot)
	// drawOverlay draws the displayed step or query above the decision boundary.
	drawOverlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot)
	buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations
	buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram
}

var _ = []learnerView{(*mlpLearner)(nil), (*rbfLearner)(nil), (*svmLearner)(nil), (*pnnLearner)(nil)}

func getLearnerView(dc *sceneview.DrawContext) learnerView {
	return dc.GetModel[*model]().learner.(learnerView)
}

// classifierView is a classifier with its most recently traced regions.
type classifierView struct {
	classifier
	grid       supervised.Grid
	gridScores [][]float64
	regions    supervised.Regions
	margins    supervised.Regions
}

// viewCache holds the classifiers after and before the last step, by revision.
type viewCache struct {
	current, previous sceneview.Memo[int, *classifierView]
}

func getCurrentView(dc *sceneview.DrawContext) *classifierView {
	return dc.GetViewCache[viewCache]().current.GetOrCompute(dc.Run.GetRevision(), func() *classifierView {
		return &classifierView{classifier: dc.GetModel[*model]().buildClassifier()}
	})
}

// getPreviousView returns the classifier from before the last step, which must have been traced.
func getPreviousView(dc *sceneview.DrawContext) *classifierView {
	return dc.GetViewCache[viewCache]().previous.GetOrCompute(dc.Run.GetRevision(), func() *classifierView {
		return &classifierView{classifier: dc.GetModel[*model]().buildPreviousClassifier()}
	})
}

// getKernelClassifier returns the current classifier of an RBF network, an SVM or a PNN.
func getKernelClassifier(dc *sceneview.DrawContext) kernelClassifier {
	return getCurrentView(dc).classifier.(kernelClassifier)
}

// getUpdateProgress returns the progress, from 0 to 1, of the phase in which the classifier changes.
func getUpdateProgress(dc *sceneview.DrawContext) float64 {
	if !dc.ShowsStepTrace() {
		return 1
	}
	phases := dc.GetModel[*model]().learner.listPhaseNames()
	return dc.GetPhaseProgress(phases[len(phases)-1])
}
