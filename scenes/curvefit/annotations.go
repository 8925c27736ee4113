package curvefit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	var annotations sceneview.Annotations
	m := dc.GetModel[modelView]()
	m.fillAnnotations(dc, &annotations)
	if !dc.InferenceMode {
		return annotations
	}
	annotations.SubstitutedFormulas = sceneview.NewFormulaList("point at the graph, or type an input")
	if x, ok := getQueryInput(dc); ok {
		annotations.SubstitutedFormulas = formatOutputFormulas(m.getProblem(), m.getDisplayedNetwork(dc), x)
	}
	return annotations
}

func formatOutputFormulas(p *problem, net networkView, x float64) []render.Formula {
	y := net.computeOutput(x)
	input, output := i18n.FormatSignificant(x, 4), i18n.FormatSignificant(y, 4)
	bias, sum := i18n.FormatSignificant(net.bias, 4), formatOperand(y-net.bias)
	formulas := []render.Formula{
		sceneview.FormatFormula("x = %s: y = %s + %s = [weights:%s]", input, bias, sum, output),
		sceneview.FormatFormula("x = %s: y = [weights:%s]", input, output),
	}
	if p.computeReference == nil {
		return formulas
	}
	return append([]render.Formula{
		sceneview.FormatFormula("x = %s: y = %s + %s = [weights:%s], and the reference gives [truth:%s]", input,
			bias, sum, output, i18n.FormatSignificant(p.computeReference(x), 4)),
	}, formulas...)
}

func formatOperand(v float64) string { return sceneview.FormatOperand(i18n.FormatSignificant(v, 4)) }

func (m *mlpModel) fillAnnotations(dc *sceneview.DrawContext, annotations *sceneview.Annotations) {
	annotations.Title = i18n.Translate("Curve fitting with a multilayer perceptron")
	annotations.PhaseNames = []string{phaseEvaluate, phaseSolve, phaseReject, phaseAccept}
	annotations.LearningRule = "(J^{T}J + μI) [winner:δ] = J^{T}[sample:e]"
	annotations.SummaryValues = sceneview.FormatFormula("%s, %s",
		i18n.FormatPlural(m.trainer.Network.CountUnits(), "hidden unit", "hidden units"),
		i18n.FormatPlural(len(m.trainer.Network), "weight", "weights"))
	if dc.InferenceMode {
		annotations.PhaseFormula = "y = c + Σ [weights:v_{j}] tanh([weights:w_{j}] [sample:x] + [weights:b_{j}])"
	}
	if !dc.ShowsStepTrace() {
		return
	}
	trial := m.getDisplayedTrial(dc)
	mu := i18n.FormatCompact(trial.Damping)
	previousMSE, trialMSE := formatDistinctly(m.unscaleMSE(m.trace.PreviousMSE), m.unscaleMSE(trial.MSE))
	switch phase := dc.GetPhaseName(); {
	case phase == phaseEvaluate:
		annotations.PhaseFormula = sceneview.FormatFormula("[sample:e] = target − y,   J = ∂y / ∂[weights:w]")
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("MSE = %s; J has %s and %s", previousMSE,
			i18n.FormatPlural(len(m.scaledRows), "row", "rows"), i18n.FormatPlural(len(m.trainer.Network), "column", "columns"))
	case phase == phaseSolve && trial.Network == nil:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("with μ = %s the equations are singular", mu)
	case phase == phaseSolve:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("μ = %s gives a step of length ‖δ‖ = %s", mu,
			i18n.FormatSignificant(floats.Distance(trial.Network, m.trace.PreviousNetwork, 2), 3))
	case phase == phaseReject && trial.Network == nil:
		annotations.PhaseFormula = "μ ← 10 μ"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("no step was found, so μ becomes %s",
			i18n.FormatCompact(10*trial.Damping))
	case phase == phaseReject:
		annotations.PhaseFormula = "μ ← 10 μ"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("MSE would go from %s to [inhibit:%s], so μ = 10 · %s = %s",
			previousMSE, trialMSE, mu, i18n.FormatCompact(10*trial.Damping))
	default:
		annotations.PhaseFormula = "[weights:w] ← [weights:w] + [winner:δ],   μ ← μ / 10"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("MSE falls from %s to [weights:%s], so μ goes from %s to %s",
			previousMSE, trialMSE, mu, i18n.FormatCompact(trial.ComputeNextDamping()))
	}
}

// formatDistinctly formats a and b with the fewest significant digits, from 4 to 8, that distinguish them.
func formatDistinctly(a, b float64) (string, string) {
	if math.IsInf(b, 0) || math.IsNaN(b) {
		return i18n.FormatSignificant(a, 4), "∞"
	}
	digitCount := 4
	for digitCount < 8 && b != 0 && i18n.FormatSignificant(a, digitCount) == i18n.FormatSignificant(b, digitCount) {
		digitCount++
	}
	return i18n.FormatSignificant(a, digitCount), i18n.FormatSignificant(b, digitCount)
}

func (m *rbfModel) fillAnnotations(dc *sceneview.DrawContext, annotations *sceneview.Annotations) {
	const outputFormula = "y = b + Σ [weights:w_{k}] G_{k}([sample:x])"
	sigma := i18n.FormatCompact(m.net.Sigma)
	lambda := i18n.FormatCompact(m.lambda)
	unitCount := len(m.net.Centers)
	annotations.Title = i18n.Translate("Curve fitting with an RBF network")
	annotations.PhaseNames = rbfPhaseNames
	annotations.Status = i18n.FormatPlural(unitCount, "center", "centers")
	annotations.LearningRule = "[weights:w] = (G^{T}G + λI)^{−1} G^{T}y"
	annotations.SummaryValues = sceneview.FormatFormula("σ = %s    λ = %s", sigma, lambda)
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode:
		annotations.PhaseFormula = outputFormula
	case phase == phaseRespond:
		sample, center := m.Sampler.Rows[len(m.Sampler.Rows)/2][:1], m.net.Centers[0]
		annotations.PhaseFormula = "G_{k}([sample:x]) = exp(−([sample:x] − c_{k})^{2} / 2σ^{2})"
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("G_{1}(%s) = exp(−(%[1]s − %s)^{2} / (2 · %s^{2})) = %s",
			i18n.FormatSignificant(sample[0], 4), formatOperand(center[0]), sigma, i18n.FormatFixed(m.net.ComputeBasis(0, sample), 3))
	case phase == phaseSolve:
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("λ = %s: w = %s and b = %s", lambda,
			i18n.FormatVector(m.net.Weights[:unitCount], 2), i18n.FormatFixed(m.net.GetBias(), 2))
	case phase == phaseAddUp:
		annotations.PhaseFormula = outputFormula
		annotations.SubstitutedFormulas = formatOutputFormulas(&m.problem, m.buildNetworkView(1, 1),
			m.Sampler.Rows[len(m.Sampler.Rows)/2][0])
	}
}

var symbols = map[string]sceneview.Symbol{
	"J": {Help: "How each error changes with each weight."},
	"μ": {Help: "The damping: large for a short, safe step, small for a bold one."},
	"I": {Help: "The identity matrix."},
	"δ": {Help: "The proposed change of all the weights.", Role: "winner"},
	"e": {Help: "The errors: each target minus the network’s output.", Role: "sample"},
	"y": {Help: "The value on the vertical axis: the network’s output, or the targets."},
	"c": {Help: "The output’s bias in a perceptron; a unit’s center in an RBF network."},
	"v": {Help: "The weight from a hidden unit to the output.", Role: "weights"},
	"b": {Help: "A bias: a weight on a constant input."},
	"G": {Help: "The matrix of every center’s response to every sample."},
}
