package classify

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func (*rbfLearner) listLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return append([]sceneview.LegendEntry{
		{
			Label: i18n.Translate("centers"), Color: dc.Weights, Swatch: sceneview.SwatchRing,
			Help: "The samples on which the Gaussian units sit.",
		},
	},
		listStepLegendEntries(dc, "newest")...)
}

func (l *rbfLearner) drawUnderlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	plot.DrawSamples(true)
	drawCenters(dc, plot, l.getCenters())
}

func (l *rbfLearner) drawOverlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	if centers := l.getCenters(); dc.ShowsStepTrace() {
		newestCenter := centers[len(centers)-1]
		drawSigmaCircle(plot, newestCenter, l.sigma*dc.GetPhaseProgress(phaseAddCenter), dc.Winner)
		plot.MarkWinner(plot.ProjectPoint(newestCenter), dc.GetPhaseProgress(phaseAddCenter))
	}
	drawQueryInput(dc, plot, l.sigma)
}

func (l *rbfLearner) buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m := dc.GetModel[*model]()
	net, centers := getKernelClassifier(dc).Outputs[0], l.getCenters()
	lambdaText := i18n.FormatCompact(getKernelClassifier(dc).effectiveLambda)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Regularized RBF network"), LearningRule: "[weights:w] = (G^{T}G + λI)^{−1} G^{T}y",
		SummaryValues: sceneview.FormatFormula("σ = %s    λ = %s", i18n.FormatCompact(l.sigma), lambdaText),
	}
	switch {
	case dc.InferenceMode:
		annotations.PhaseFormula = "F([sample:x]) = Σ [weights:w_{k}] exp(−‖[sample:x] − c_{k}‖^{2} / 2σ^{2}) + b"
		annotations.SubstitutedFormulas = formatOutputFormulas(dc)
	case dc.GetPhaseName() == phaseAddCenter:
		annotations.PhaseFormula = "G_{ik} = exp(−‖x_{i} − [winner:c_{k}]‖^{2} / 2σ^{2})"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("the sample at %s becomes center %d, with σ = %s",
			i18n.FormatVector(centers[len(centers)-1], 3), len(centers), i18n.FormatCompact(l.sigma))
	case dc.GetPhaseName() == phaseSolve:
		solutionText := sceneview.FormatFormula("w = %s, b = %s", i18n.FormatVector(net.Weights[:len(centers)], 3),
			i18n.FormatFixed(net.GetBias(), 3))
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("G is %s × %s and λ = %s:  %s", i18n.FormatInt(len(m.Sampler.Rows)), i18n.FormatInt(len(centers)+1),
				lambdaText, solutionText), solutionText,
		}
	}
	return annotations
}

func (l *rbfLearner) buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	return computeKernelDiagramState(dc, i18n.Translate("centers"), len(l.getCenters())-1).buildDiagram(dc)
}
