package pcaview

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// AnnotateCommonPhases sets the learning rate and the formulas of inference mode, PhasePresent and PhaseRespond.
func AnnotateCommonPhases(dc *sceneview.DrawContext, annotations *sceneview.Annotations) {
	m, state, rate := getBaseModel(dc), ComputeViewState(dc), dc.GetScheduledValue(settings.Rate)
	annotations.SummaryValues = sceneview.FormatFormula("η = %s", i18n.FormatSignificant(rate, 3))
	inputDescription := sceneview.NewFormulaList("the sample, measured from the mean of the data")
	if rate > m.computeMaxStableRate() {
		annotations.SummaryValues = sceneview.FormatFormula("[inhibit:η = %s may blow up: stay below %s]", i18n.FormatSignificant(rate, 2),
			i18n.FormatSignificant(m.computeMaxStableRate(), 2))
		inputDescription = []render.Formula{annotations.SummaryValues}
	}
	outputFormula := render.Formula("y = [weights:w] · [sample:x]")
	if len(m.Network) > 1 {
		outputFormula = "y_{i} = [weights:w_{i}] · [sample:x]"
	}
	switch {
	case dc.InferenceMode && state.X == nil && ShowsWeightImages(dc.Run.GetSettings()):
		annotations.PhaseFormula = outputFormula
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("type an input, or point at one in the view of the input space")
	case dc.InferenceMode && state.X == nil:
		annotations.PhaseFormula = outputFormula
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("point at the input space, or type an input")
	case dc.InferenceMode || dc.GetPhaseName() == PhaseRespond:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = outputFormula, state.formatSubstitutedOutput()
	case dc.GetPhaseName() == PhasePresent:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:x] = %s", i18n.FormatVector(state.X, 3))
		annotations.SubstitutedFormulas = inputDescription
	}
}

func (state ViewState) formatSubstitutedOutput() []render.Formula {
	product := sceneview.FormatFormula("%s · %s", i18n.FormatVector(state.Network[0], 3), i18n.FormatVector(state.X, 3))
	firstOutput := i18n.FormatFixed(state.Y[0], 3)
	if len(state.Y) == 1 {
		return []render.Formula{sceneview.FormatFormula("%s = %s", product, firstOutput), sceneview.FormatFormula("y = %s", firstOutput)}
	}
	allOutputs := sceneview.FormatFormula("y = %s", i18n.FormatVector(state.Y, 3))
	return []render.Formula{sceneview.FormatFormula("y_{1} = %s = %s;  %s", product, firstOutput, allOutputs), allOutputs}
}

// FormatWeightChange formats weights − previousWeights with 3 to 6 decimals, so that the largest element has three significant
// digits.
func FormatWeightChange(previousWeights, weights []float64) string {
	change := floats.SubTo(make([]float64, len(weights)), weights, previousWeights)
	return i18n.FormatVector(change, int(render.ClampValue(2-math.Floor(math.Log10(floats.Norm(change, math.Inf(1)))), 3, 6)))
}
