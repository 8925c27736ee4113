package classify

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// getDisplayedInput returns the displayed input or nil, its class or −1, and the classifier that evaluates it. In a step, that is
// the classifier before the input was stored.
func (l *pnnLearner) getDisplayedInput(dc *sceneview.DrawContext) (x []float64, class int, kernels kernelClassifier) {
	m, storedCount := dc.GetModel[*model](), l.store.GetStoredCount()
	if dc.ShowsStepTrace() {
		storedSamples := l.store.GetFirstSamples(storedCount)
		return storedSamples.Rows[storedCount-1], storedSamples.ClassIndices[storedCount-1],
			getPreviousView(dc).classifier.(kernelClassifier)
	}
	return dc.GetScaledQueryInput(&m.Sampler), -1, getKernelClassifier(dc)
}

func (*pnnLearner) listLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{supervised.NewPendingLegendEntry(dc), supervised.NewSampleLegendEntry(dc)}
	if dc.CompactFormulaBar {
		entries[1].Swatch = sceneview.SwatchRing
		return entries
	}
	return append(entries, sceneview.LegendEntry{
		Label: i18n.Translate("good match"), Color: dc.Winner, Help: "Stored samples near the input, which count the most.",
		SlideVisibility: sceneview.OnSlideWithTrace,
	})
}

// drawUnderlay draws the samples, and highlights each pattern in proportion to its activation.
func (l *pnnLearner) drawUnderlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	storedCount := l.store.GetStoredCount()
	if getUpdateProgress(dc) < 0.5 {
		storedCount--
	}
	if x, _, kernels := l.getDisplayedInput(dc); x != nil {
		for i, activation := range kernels.PNN.ComputeActivations(x) {
			if activation > 0.05 {
				plot.Canvas.FillCircle(plot.ProjectPoint(kernels.GetCenters()[i]),
					(4+4*math.Sqrt(activation))*dc.GetPhaseProgress(phaseMatch), dc.Winner.MultiplyAlpha(0.25+0.75*activation))
			}
		}
	}
	l.store.DrawSamples(dc, plot, storedCount)
}

func (l *pnnLearner) drawOverlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	l.store.DrawRecentSamples(dc, plot)
	if x, class, _ := l.getDisplayedInput(dc); x != nil {
		drawSigmaCircle(plot, x, l.sigma*dc.GetPhaseProgress(phaseMatch), dc.Sample)
		supervised.DrawSample(plot, x, class, dc.GetPhaseProgress(phasePresent))
	}
}

func (l *pnnLearner) buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	annotations := sceneview.Annotations{
		Title:         i18n.Translate("Probabilistic neural network"),
		LearningRule:  sceneview.FormatFormula("P(class | [sample:x]) ∝ Σ exp(−‖[sample:x] − x_{i}‖^{2} / 2σ^{2})"),
		SummaryValues: sceneview.FormatFormula("σ = %s", i18n.FormatCompact(l.sigma)),
	}
	x, class, kernels := l.getDisplayedInput(dc)
	switch phase := dc.GetPhaseName(); {
	case x == nil:
	case phase == phasePresent:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = supervised.FormatPresentedSample(dc, x, class)
	case phase == phaseStore:
		annotations.PhaseFormula = sceneview.FormatFormula("a new pattern unit at [sample:x]")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("right or wrong, it is wired to %s",
			supervised.FormatClassName(dc, class))
	case len(kernels.GetCenters()) == 0:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("no pattern is stored, so there is no answer")
	case phase == phaseMatch:
		bestIndex := floats.MaxIdx(kernels.PNN.ComputeActivations(x))
		annotations.PhaseFormula = "[winner:m_{i}] = exp(−‖[sample:x] − x_{i}‖^{2} / 2σ^{2})"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("the best is pattern %d: exp(−%s^{2} / (2 · %s^{2})) = %s", bestIndex+1,
			i18n.FormatFixed(floats.Distance(x, kernels.GetCenters()[bestIndex], 2), 3), i18n.FormatCompact(kernels.PNN.Sigma),
			i18n.FormatSignificant(kernels.Outputs[0].ComputeBasis(bestIndex, x), 3))
	case phase == phaseSum:
		annotations.PhaseFormula = sceneview.FormatFormula("S = Σ [winner:m_{i}] over each class")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("in multiples of the best match: S = %s",
			i18n.FormatVector(kernels.PNN.SumByClass(kernels.PNN.ComputeActivations(x)), 3))
	default:
		scores := kernels.PNN.ComputeProbabilities(x)
		predictionText := supervised.FormatPrediction(dc, supervised.FindBestClass(scores), class)
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("P = %s:  %s", i18n.FormatVector(scores, 3), predictionText), predictionText,
		}
		if phase == phaseDecide && l.hasEqualPriors {
			annotations.PhaseFormula = sceneview.FormatFormula("P ∝ S / the size of the class")
		} else if phase == phaseDecide {
			annotations.PhaseFormula = "P = S / ΣS"
		}
	}
	return annotations
}

func (l *pnnLearner) buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	x, _, kernels := l.getDisplayedInput(dc)
	state := kernelDiagramState{kernelClassifier: kernels, title: i18n.Translate("pattern units"), x: x}
	if x != nil {
		state.inputProgress = dc.GetPhaseProgress(phasePresent)
		state.hiddenProgress = dc.GetPhaseProgress(phaseMatch)
		state.outputProgress = dc.GetPhaseProgress(phaseSum)
	}
	return state.buildDiagram(dc)
}
