package ica

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/ica"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const separateFormula = "y = [weights:W] z"

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := sceneview.Annotations{PhaseNames: m.listPhaseNames()}
	if m.isFastICA {
		m.annotateFastICA(dc, &annotations)
	} else {
		m.annotateNaturalGradient(dc, state, &annotations)
	}
	if dc.InferenceMode {
		annotations.PhaseFormula = sceneview.FormatFormula("y = [weights:W] V ([sample:x] − mean)")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("point at a signal, or type the mixtures")
		if state.x != nil {
			annotations.SubstitutedFormulas = []render.Formula{
				sceneview.FormatFormula("x = %s gives y = %s", i18n.FormatVector(state.x, 3), i18n.FormatVector(state.y, 3)),
				sceneview.FormatFormula("y = %s", i18n.FormatVector(state.y, 3)),
			}
		}
	}
	return annotations
}

func (m *model) annotateNaturalGradient(dc *sceneview.DrawContext, state viewState, annotations *sceneview.Annotations) {
	phi := render.Formula("tanh y")
	if m.nonlinearity == ica.NonlinearityCube {
		phi = "y^{3}"
	}
	annotations.Title = i18n.Translate("Separating signals by the natural gradient")
	annotations.LearningRule = "Δ[weights:W] = η (I − φ(y) y^{T}) [weights:W]"
	annotations.SummaryValues = sceneview.FormatFormula("φ(y) = %s    η = %s", phi,
		i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3))
	if !dc.ShowsStepTrace() {
		return
	}
	w, y := m.trace.PreviousWeights, m.trace.Y
	switch z := i18n.FormatVector(m.trace.Z, 3); dc.GetPhaseName() {
	case phaseWhiten:
		annotations.PhaseFormula = sceneview.FormatFormula("z = V ([sample:x] − mean)")
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("x = %s gives z = %s", i18n.FormatVector(state.x, 3), z), sceneview.FormatFormula("z = %s", z),
		}
	case phaseSeparate:
		firstOutput := sceneview.FormatFormula("y_{1} = %s · %s = %s", i18n.FormatVector(w[0], 3), z, i18n.FormatFixed(y[0], 3))
		annotations.PhaseFormula = separateFormula
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("%s, and y = %s", firstOutput, i18n.FormatVector(y, 3)), firstOutput,
		}
	default:
		firstColumn := make([]float64, len(w))
		for k, row := range w {
			firstColumn[k] = row[0]
		}
		backProjection := sceneview.FormatFactor(floats.Dot(y, firstColumn))
		rate := i18n.FormatSignificant(m.trace.LearningRate, 3)
		weight := i18n.FormatFixed(w[0][0], 3)
		phiValue := sceneview.FormatFactor(m.trace.Nonlinearity.ComputeValue(y[0]))
		change := i18n.FormatSignificant(m.w[0][0]-w[0][0], 3)
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("ΔW_{11} = η (W_{11} − φ(y_{1}) Σ y_{k}W_{k1}) = %s · (%s − %s · %s) = %s",
				rate, weight, phiValue, backProjection, change),
			sceneview.FormatFormula("ΔW_{11} = %s · (%s − %s · %s) = %s", rate, weight, phiValue, backProjection, change),
		}
	}
}

func (m *model) annotateFastICA(dc *sceneview.DrawContext, annotations *sceneview.Annotations) {
	annotations.Title = i18n.Translate("Separating signals by FastICA")
	annotations.Status = i18n.Sprintf("iteration %s", i18n.FormatInt(dc.Run.GetStep()))
	annotations.LearningRule = sceneview.FormatFormula("[winner:w] ← mean(z tanh y) − mean(1 − tanh^{2} y) [weights:w]")
	annotations.SummaryValues = sceneview.FormatFormula("for each row w of W")
	switch dc.GetPhaseName() {
	case phaseSeparate:
		annotations.PhaseFormula = separateFormula
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("for all %s whitened samples z at once",
			i18n.FormatInt(len(m.mixtures.z)))
	case phaseAverage:
		previousRow, updatedRow := i18n.FormatVector(m.trace.PreviousWeights[0], 3), i18n.FormatVector(m.trace.FixedPointUpdate[0], 3)
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("means over all samples take row 1 from %s to %s", previousRow, updatedRow),
			sceneview.FormatFormula("row 1 goes from %s to %s", previousRow, updatedRow),
		}
	case phaseOrthogonalize:
		annotations.PhaseFormula = "[weights:W] ← ([winner:WW^{T}])^{−1/2} [winner:W]"
		maxRowChange := i18n.FormatSignificant(m.trace.MaxRowChange, 2)
		annotations.SubstitutedFormulas = []render.Formula{
			sceneview.FormatFormula("row 1 becomes %s; the largest turn 1 − |w·w′| is %s", i18n.FormatVector(m.w[0], 3), maxRowChange),
			sceneview.FormatFormula("the largest turn 1 − |w·w′| is %s", maxRowChange),
		}
	}
}

var symbols = map[string]sceneview.Symbol{
	"W": {Help: "The unmixing matrix, which the network learns.", Role: "weights"},
	"x": {Help: "The mixtures that the network hears.", Role: "sample"},
	"y": {Help: "The outputs: the signals recovered so far.", Role: "weights"},
	"z": {Help: "The mixtures after whitening."},
	"V": {Help: "The whitening matrix, which makes the mixtures uncorrelated and of variance 1."},
	"I": {Help: "The identity matrix."},
	"φ": {Help: "A nonlinear function that responds to how far from Gaussian an output is."},
}
