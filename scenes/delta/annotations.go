package delta

import (
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/delta"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const outputFormula = "y = [weights:w] · [sample:x]"

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state, rate := dc.GetModel[*model](), computeViewState(dc), dc.GetScheduledValue(settings.Rate)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("The delta rule corrects its errors"), PhaseNames: phaseNames,
		LearningRule:  "Δ[weights:w] = η · [winner:e] · [sample:x]",
		SummaryValues: sceneview.FormatFormula("η = %s", i18n.FormatCompact(rate)),
	}
	if maxSquaredNorm := m.statistics.maxSquaredNorm; rate*maxSquaredNorm > 2 {
		annotations.SummaryValues = sceneview.FormatFormula("η = %s: [inhibit:above %s, some errors grow]", i18n.FormatCompact(rate),
			i18n.FormatSignificant(2/maxSquaredNorm, 2))
	}
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode && state.sample == nil:
		annotations.PhaseFormula = outputFormula
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("point at the data, or type an input")
	case dc.InferenceMode:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = outputFormula, formatSubstitutedOutput(m.w, state.sample)
		if dc.Run.GetSettings().Get(settings.Scale) != dataset.ScalingNone {
			unscaledOutput := i18n.FormatSignificant(m.Sampler.Scaler.InverseTransformValue(m.w.ComputeOutput(state.sample), len(m.w)-1), 4)
			annotations.HasUnscaledValues = true
			for i, scaledFormula := range annotations.SubstitutedFormulas {
				annotations.SubstitutedFormulas[i] = sceneview.FormatFormula("%s, or [weights:%s] in the data's units",
					scaledFormula, unscaledOutput)
			}
		}
	case phase == phaseRespond:
		annotations.PhaseFormula = outputFormula
		annotations.SubstitutedFormulas = formatSubstitutedOutput(m.trace.PreviousWeights, state.sample)
	case phase == phaseCompare:
		annotations.PhaseFormula = sceneview.FormatFormula("[winner:e] = target − y")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("%s − %s = %s", i18n.FormatFixed(state.sample.GetTarget(), 3),
			sceneview.FormatFactor(m.trace.Output), i18n.FormatFixed(m.trace.Error, 3))
	case phase == phaseAdapt:
		annotations.SubstitutedFormulas = m.formatSubstitutedUpdate()
	}
	return annotations
}

// formatInputs formats x, including its leading constant 1.
func formatInputs(s delta.Sample) string {
	return strings.Replace(i18n.FormatVector(append([]float64{1}, s.GetInputs()...), 3), "1.000", "1", 1)
}

func formatSubstitutedOutput(w delta.Unit, s delta.Sample) []render.Formula {
	y := i18n.FormatFixed(w.ComputeOutput(s), 3)
	return []render.Formula{
		sceneview.FormatFormula("%s · %s = %s", i18n.FormatVector(w, 3), formatInputs(s), y), sceneview.FormatFormula("y = %s", y),
	}
}

func (m *model) formatSubstitutedUpdate() []render.Formula {
	s, e := m.trace.Sample, m.trace.Error
	change := make([]float64, len(m.w))
	for k, w := range m.w {
		change[k] = w - m.trace.PreviousWeights[k]
	}
	update := sceneview.FormatFormula("%s · %s · %s = %s", i18n.FormatCompact(m.trace.LearningRate), sceneview.FormatFactor(e),
		formatInputs(s), i18n.FormatVector(change, 4))
	return []render.Formula{
		sceneview.FormatFormula("%s, so e is multiplied by 1 − η‖x‖^{2} = %s", update,
			i18n.FormatFixed(1-m.trace.LearningRate*s.ComputeSquaredNorm(), 2)),
		sceneview.FormatFormula("%s, which leaves e = %s", update, i18n.FormatFixed(m.w.ComputeError(s), 3)),
		update, sceneview.FormatFormula("Δw = %s", i18n.FormatVector(change, 4)),
	}
}

var symbols = map[string]sceneview.Symbol{
	"e": {Help: "The error: the target minus the output.", Role: "winner"},
	"y": {Help: "The output: the weighted sum of the inputs.", Role: "weights"},
}
