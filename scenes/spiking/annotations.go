package spiking

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/spiking"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, rateText := dc.GetModel[*model](), i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3)
	annotations := sceneview.Annotations{
		Title:         i18n.Translate("Spiking winner-take-all"),
		PhaseNames:    []string{phaseEncode, phaseIntegrate, phaseFire, phaseInhibit, phaseAdapt, phaseRepeat},
		LearningRule:  "Δ[weights:w] = η ([sample:a] − [weights:w])",
		SummaryValues: sceneview.FormatFormula("at each spike; a is an input's fading trace    η = %s", rateText),
	}
	if !m.layer.HasInhibition {
		annotations.PhaseNames = slices.DeleteFunc(annotations.PhaseNames, func(name string) bool { return name == phaseInhibit })
	}
	annotations.PhaseFormula, annotations.SubstitutedFormulas = formatPhase(dc, m)
	return annotations
}

// formatPhase returns the formula of the displayed phase, and its variants with substituted values, longest first.
func formatPhase(dc *sceneview.DrawContext, m *model) (render.Formula, []render.Formula) {
	integrationFormula := sceneview.FormatFormula("v ← k v + Σ [weights:w]")
	switch phase := dc.GetPhaseName(); {
	case dc.InferenceMode && dc.QueryInput == nil:
		return integrationFormula, sceneview.NewFormulaList("draw on the input")
	case dc.InferenceMode:
		return integrationFormula, formatOutcome(computeViewState(dc).traces[0])
	case phase == phaseEncode:
		return sceneview.FormatFormula("P(spike) = p [sample:x]"),
			sceneview.NewFormulaList("with p = %s per ms, the inputs spike %s times", i18n.FormatCompact(m.layer.SpikeProbability),
				i18n.FormatInt(len(slices.Concat(m.lastTrace.SpikeTrain...))))
	case phase == phaseIntegrate && m.lastTrace.Spikes == nil:
		return integrationFormula, formatOutcome(m.lastTrace)
	case phase == phaseIntegrate:
		return integrationFormula, sceneview.NewFormulaList("each ms keeps k = %s of v and adds the weights of the inputs that spike",
			i18n.FormatFixed(m.lastTrace.PreviousLayer.DecayFactor, 3))
	case phase == phaseFire:
		return sceneview.FormatFormula("v ≥ %s + θ", i18n.FormatCompact(m.lastTrace.PreviousLayer.Threshold)), formatFirstSpike(m.lastTrace)
	case phase == phaseInhibit:
		return sceneview.FormatFormula("[inhibit:every v ← 0]"),
			sceneview.NewFormulaList("neuron %d resets the others before they can fire", m.lastTrace.Spikes[0].NeuronIndex+1)
	case phase == phaseAdapt:
		return "", formatWeightUpdate(m.lastTrace)
	case phase == phaseRepeat && computeViewState(dc).elapsedTicks < spiking.TickCount:
		return "", sceneview.NewFormulaList("the same happens at every further spike")
	case phase == phaseRepeat:
		return "", formatOutcome(m.lastTrace)
	}
	return "", nil
}

func formatFirstSpike(trace *spiking.StepTrace) []render.Formula {
	tick, j := trace.Spikes[0].Tick, trace.Spikes[0].NeuronIndex
	previousPotential := 0.0
	if tick > 0 {
		previousPotential = trace.Potentials[tick-1][j]
	}
	v := trace.Potentials[tick][j]
	return sceneview.NewFormulaList("neuron %d at %d ms: %s · %s + %s = %s ≥ %s", j+1, tick+1,
		i18n.FormatFixed(trace.PreviousLayer.DecayFactor, 3),
		i18n.FormatFixed(previousPotential, 3), i18n.FormatFixed(v-trace.PreviousLayer.DecayFactor*previousPotential, 3),
		i18n.FormatFixed(v, 3), i18n.FormatFixed(trace.Thresholds[tick][j], 3))
}

// formatWeightUpdate formats the first spike's weight updates for the inputs with the largest and the smallest trace.
func formatWeightUpdate(trace *spiking.StepTrace) []render.Formula {
	spike := trace.Spikes[0]
	formatChange := func(i int) render.Formula {
		w := trace.PreviousLayer.Weights[spike.NeuronIndex][i]
		return sceneview.FormatFormula("input %d: %s · (%s − %s) = %s", i+1, i18n.FormatCompact(trace.LearningRate),
			i18n.FormatFixed(spike.InputTraces[i], 2), i18n.FormatFixed(w, 3), i18n.FormatFixed(spike.Weights[i]-w, 4))
	}
	latestInputFormula := formatChange(floats.MaxIdx(spike.InputTraces))
	return []render.Formula{latestInputFormula + "      " + formatChange(floats.MinIdx(spike.InputTraces)), latestInputFormula}
}

func formatOutcome(trace *spiking.StepTrace) []render.Formula {
	winner := spiking.FindWinner(trace.SpikeCounts)
	if winner < 0 {
		return sceneview.NewFormulaList("no neuron reaches its threshold, so none wins")
	}
	return sceneview.NewFormulaList("[winner:neuron %d wins] with %d of the %d spikes", winner+1,
		trace.SpikeCounts[winner], len(trace.Spikes))
}

var symbols = map[string]sceneview.Symbol{
	"v": {Help: potentialHelp, Role: "ink"},
	"a": {Help: "An input's trace: 1 at its spike, and fading afterward.", Role: "sample"},
	"k": {Help: "The share of the potential that is left after a millisecond."},
	"P": {Help: "The chance that an input spikes in a millisecond.", Role: "sample"},
	"θ": {Help: "The rise of a neuron's threshold from its recent spikes."},
}
