package classify

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

// computeObjectiveAxis starts with the expected range of a soft margin's objective, so that the axis is constant during the first
// iterations.
func computeObjectiveAxis(dc *sceneview.DrawContext, values []render.Point) chart.Axis {
	initialMax := min(0.1, dc.Run.GetSettings().Get(costSetting)) * float64(len(dc.GetModel[*model]().Sampler.Rows)) * 0.55
	return chart.NewAxis(0, chart.RoundUpLimit(max(initialMax, sceneview.FindMaxY(values))))
}

// hasMargins reports whether the lines F = ±1 are drawn.
func hasMargins(dc *sceneview.DrawContext) bool {
	return isSVM(dc.Run.GetSettings()) && supervised.HasRegions(dc) && len(dc.GetModel[*model]().Split.ClassNames) == 2
}

func (*svmLearner) listLegendEntries(dc *sceneview.DrawContext) (entries []sceneview.LegendEntry) {
	if hasMargins(dc) {
		entries = []sceneview.LegendEntry{
			{
				Label: i18n.Translate("margin"), Color: dc.Muted, Swatch: sceneview.SwatchLine,
				Help: "The edges of the band that the SVM tries to keep free of samples.",
			},
		}
	}
	return slices.Concat(entries, []sceneview.LegendEntry{
		{
			Label: i18n.Translate("support vectors"), Color: dc.Weights, Swatch: sceneview.SwatchRing,
			Help: "The samples that shape the boundary; the others could be dropped.",
		},
	}, listStepLegendEntries(dc, "pair"))
}

func (l *svmLearner) drawUnderlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	plot.DrawSamples(true)
	var supportVectors [][]float64
	for _, i := range l.machines.ListSupportVectors() {
		supportVectors = append(supportVectors, dc.GetModel[*model]().Sampler.Rows[i])
	}
	drawCenters(dc, plot, supportVectors)
}

func (l *svmLearner) drawOverlay(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	if dc.ShowsStepTrace() {
		trainingSet := dc.GetModel[*model]().Split.TrainingSet
		selectProgress := dc.GetPhaseProgress(phaseSelect)
		upPosition := plot.ProjectPoint(trainingSet.Rows[l.trace.UpIndex])
		downPosition := plot.ProjectPoint(trainingSet.Rows[l.trace.DownIndex])
		plot.Canvas.DrawLine(upPosition, upPosition.Lerp(downPosition, selectProgress), 2*selectProgress, dc.Winner)
		for _, i := range []int{l.trace.UpIndex, l.trace.DownIndex} {
			position, class := plot.ProjectPoint(trainingSet.Rows[i]), trainingSet.ClassIndices[i]
			plot.Canvas.FillCircle(position, 11*selectProgress, dc.Winner)
			supervised.DrawOutlinedMarker(plot.Canvas, position, class, 5*selectProgress,
				supervised.GetClassColor(dc, class), dc.Background)
		}
	}
	drawQueryInput(dc, plot, l.sigma)
}

func (l *svmLearner) buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Support vector machine"), Status: i18n.Sprintf("iteration %s", i18n.FormatInt(dc.Run.GetStep())),
		LearningRule: "F([sample:x]) = Σ [weights:α_{i}] y_{i} K(x_{i}, [sample:x]) + b,  0 ≤ [weights:α_{i}] ≤ C",
		SummaryValues: sceneview.FormatFormula("σ = %s    C = %s    support vectors: %s", i18n.FormatCompact(l.sigma),
			i18n.FormatCompact(l.cost), i18n.FormatInt(len(l.machines.ListSupportVectors()))),
	}
	trace, formatValue := l.trace, func(v float64) string { return i18n.FormatFixed(v, 4) }
	switch {
	case dc.InferenceMode:
		annotations.SubstitutedFormulas = formatOutputFormulas(dc)
	case dc.GetPhaseName() == phaseSelect:
		calculation := sceneview.FormatFormula("%s − %s = %s", formatValue(trace.UpResidual),
			sceneview.FormatOperand(formatValue(trace.DownResidual)), formatValue(trace.ComputeViolation()))
		annotations.PhaseFormula = sceneview.FormatFormula("the largest violation  v = (y − F)_{i} − (y − F)_{j}")
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("samples %d and %d: v = %s", trace.UpIndex+1, trace.DownIndex+1, calculation), calculation,
		}
		if len(l.machines) > 1 {
			annotations.SubstitutedFormulas = slices.Insert(annotations.SubstitutedFormulas, 0,
				sceneview.FormatFormula("%s against the rest, %s", supervised.FormatClassName(dc, trace.MachineIndex),
					annotations.SubstitutedFormulas[0]))
		}
	case dc.GetPhaseName() == phaseSolve:
		calculation := sceneview.FormatFormula("%s / (2 − 2 · %s) = %s", formatValue(trace.ComputeViolation()),
			formatValue(trace.Kernel), formatValue(trace.UnclippedStep))
		if trace.ClippedStep < trace.UnclippedStep {
			calculation = sceneview.FormatFormula("%s, cut to %s", calculation, formatValue(trace.ClippedStep))
		}
		annotations.PhaseFormula = sceneview.FormatFormula("|Δ[weights:α]| = v / (2 − 2K_{ij}), within 0 ≤ [weights:α] ≤ C")
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("%s;  α: %s → %s", calculation, i18n.FormatVector(trace.PreviousAlphas[:], 4),
				i18n.FormatVector(trace.Alphas[:], 4)), calculation,
		}
	}
	return annotations
}

func (l *svmLearner) buildDiagram(dc *sceneview.DrawContext) sceneview.NetworkDiagram {
	return computeKernelDiagramState(dc, i18n.Translate("support vectors"), l.trace.UpIndex, l.trace.DownIndex).buildDiagram(dc)
}
