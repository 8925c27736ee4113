package hamming

import (
	"strings"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/hamming"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

const learningRule render.Formula = "Δ[weights:w] = η ([sample:x]/p − [weights:w])"

func formatInhibitionRule() render.Formula {
	return sceneview.FormatFormula("[weights:y] ← max(0, [weights:y] − [inhibit:ε Σ others])")
}

func buildAnnotations(dc *sceneview.DrawContext) sceneview.Annotations {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	annotations := sceneview.Annotations{
		Title: i18n.Translate("Hamming network"), PhaseNames: listPhaseNames(m.network), LearningRule: formatInhibitionRule(),
		SummaryValues: sceneview.FormatFormula("ε = %s    noise = %s", i18n.FormatSignificant(m.network.Epsilon, 3),
			i18n.FormatCompact(m.flipProbability)),
	}
	if !m.network.HasStoredPrototypes {
		annotations.Title, annotations.LearningRule = i18n.Translate("Learning Hamming network"), learningRule
		annotations.SummaryValues = sceneview.FormatFormula("η = %s    ε = %s",
			i18n.FormatSignificant(dc.GetScheduledValue(settings.Rate), 3), i18n.FormatSignificant(m.network.Epsilon, 3))
	}
	if state.stepTrace == nil {
		annotations.PhaseFormula = formatMatchFormula(m.network)
		annotations.SubstitutedFormulas = sceneview.NewFormulaList("draw an input, or type one")
		return annotations
	}
	formatter := formulaFormatter{state.stepTrace, dc, m, state.getFormulaUnit(dc)}
	switch phase := dc.GetPhaseName(); {
	case phase == phasePresent:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = formatter.formatInput()
	case phase == phaseMatch || dc.InferenceMode && dc.HoveredUnitNumber > 0:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = formatMatchFormula(state.Network), formatter.formatMatch()
	case phase == phaseCompete:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = formatInhibitionRule(), formatter.formatInhibition(state.round)
	case phase == phaseAdapt:
		annotations.SubstitutedFormulas = formatter.formatUpdate()
	default:
		annotations.PhaseFormula, annotations.SubstitutedFormulas = formatter.formatOutcome()
	}
	return annotations
}

// canClampScores reports whether the threshold or the saturation of network can change a score.
func canClampScores(network hamming.Network) bool {
	return network.Threshold > 0 || network.Saturation < 1 ||
		network.HasStoredPrototypes && len(network.Weights) > 0 && network.Saturation < float64(len(network.Weights[0]))
}

func formatMatchFormula(network hamming.Network) render.Formula {
	netInputFormula := render.Formula("[weights:w] · [sample:x]")
	if network.HasStoredPrototypes {
		netInputFormula = "(N + [weights:e] · [sample:x]) / 2"
	}
	if canClampScores(network) {
		return "[weights:y] = min(S, max(0, " + netInputFormula + " − θ))"
	}
	return "[weights:y] = " + netInputFormula
}

// formulaFormatter substitutes the values of a trace into the formulas of one unit. Returned alternatives are ordered longest
// first.
type formulaFormatter struct {
	*stepTrace
	dc        *sceneview.DrawContext
	m         *model
	unitIndex int
}

func (f formulaFormatter) formatName(j int) string {
	if !f.Network.HasStoredPrototypes {
		return i18n.Sprintf("unit %d", j+1)
	}
	return render.EscapeMarkup(f.dc.GetSmallStyle().ElideText(f.m.formatUnitName(j), 70))
}

func (f formulaFormatter) formatInput() (render.Formula, []render.Formula) {
	activeCount := int(floats.Sum(f.Input))
	if f.Network.HasStoredPrototypes {
		return sceneview.FormatFormula("[sample:x_{i}] = +1 or −1"),
			sceneview.NewFormulaList("N = %d pixels: %d are on (+1) and %d are off (−1)", len(f.Input), activeCount,
				len(f.Input)-activeCount)
	}
	return sceneview.FormatFormula("[sample:x_{i}] = 1 or 0"),
		sceneview.NewFormulaList("p = %d of the N = %d pixels are on", activeCount, len(f.Input))
}

func (f formulaFormatter) formatMatch() []render.Formula {
	netInput, pixelCount, name := f.NetInputs[f.unitIndex], float64(len(f.Input)), f.formatName(f.unitIndex)
	shortFormula := sceneview.FormatFormula("%s: w · x = %s", name, i18n.FormatFixed(netInput, 3))
	longFormula := sceneview.FormatFormula("%s: its weights on the active pixels add up to %s", name, i18n.FormatFixed(netInput, 3))
	if f.Network.HasStoredPrototypes {
		dotProductText := sceneview.FormatOperand(i18n.FormatCompact(2*netInput - pixelCount))
		shortFormula = sceneview.FormatFormula("%s: (%d + %s) / 2 = %s", name, len(f.Input), dotProductText, i18n.FormatCompact(netInput))
		longFormula = sceneview.FormatFormula("%s: (%d + %s) / 2 = %s pixels agree, a Hamming distance of %s",
			name, len(f.Input), dotProductText, i18n.FormatCompact(netInput), i18n.FormatCompact(pixelCount-netInput))
	}
	if canClampScores(f.Network) {
		return []render.Formula{
			sceneview.FormatFormula("%s; θ = %s and S = %s leave %s", shortFormula, i18n.FormatCompact(f.Network.Threshold),
				i18n.FormatCompact(f.Network.Saturation), i18n.FormatCompact(f.GetScores()[f.unitIndex])),
			shortFormula,
		}
	}
	return []render.Formula{longFormula, shortFormula}
}

func (f formulaFormatter) formatInhibition(round hamming.Round) []render.Formula {
	activity := round.PreviousActivities[f.unitIndex]
	otherActivitySum := floats.Sum(round.PreviousActivities) - activity
	expression := i18n.Sprintf("%s − %s · %s", i18n.FormatSignificant(activity, 4), i18n.FormatCompact(f.Network.Epsilon),
		i18n.FormatSignificant(otherActivitySum, 4))
	if round.Activities[f.unitIndex] == 0 {
		expression = "max(0, " + expression + ")"
	}
	shortFormula := sceneview.FormatFormula("%s: %s = %s", f.formatName(f.unitIndex), expression,
		i18n.FormatSignificant(round.Activities[f.unitIndex], 4))
	longFormula := sceneview.FormatFormula("round %s, %s", i18n.FormatInt(round.Number), shortFormula)
	if round.Number >= len(f.phaseBoundaries) || f.phaseBoundaries[round.Number] != round.Number {
		return []render.Formula{sceneview.FormatFormula("a long contest, sped up: %s", longFormula), longFormula, shortFormula}
	}
	return []render.Formula{longFormula, shortFormula}
}

// formatOutcome returns the MAXNET outcome and alternative texts for its reason.
func (f formulaFormatter) formatOutcome() (render.Formula, []render.Formula) {
	roundCountText, epsilonText := i18n.FormatPlural(f.RoundCount, "round", "rounds"), i18n.FormatCompact(f.Network.Epsilon)
	switch f.Outcome {
	case hamming.NoWinner:
		return sceneview.FormatFormula("[inhibit:no winner]"), f.formatNoWinnerReason()
	case hamming.Tied:
		return sceneview.FormatFormula("a tie: [winner:%s] comes first", f.formatName(f.Winner)), f.formatTieReason()
	case hamming.IterationLimitReached:
		return sceneview.FormatFormula("called off: [winner:%s] leads", f.formatName(f.Winner)), []render.Formula{
			sceneview.FormatFormula("ε = %s is too weak to end the contest in %s, so the largest is taken", epsilonText, roundCountText),
			sceneview.FormatFormula("ε = %s is too weak to end it in %s", epsilonText, roundCountText),
		}
	case hamming.SingleWinner:
	}
	reasons := []render.Formula{
		sceneview.FormatFormula("the only unit active after %s: it outputs 1, and the others 0", roundCountText),
		sceneview.FormatFormula("the only unit active after %s", roundCountText),
	}
	switch {
	case f.RoundCount == 0:
		reasons = sceneview.NewFormulaList("no other unit was active, so there was no contest")
	case f.Network.HasStoredPrototypes && f.rowIndex >= 0 && !f.m.AreEquivalent(f.rowIndex, f.Winner):
		reasons = append(sceneview.NewFormulaList("the noise has left x nearer to %s than to %s", f.formatName(f.Winner),
			f.formatName(f.rowIndex)), reasons...)
	case f.RoundCount >= len(f.phaseBoundaries):
		reasons = append(sceneview.NewFormulaList("it took %s: a lead grows only by the factor 1 + ε = %s in each",
			roundCountText, i18n.FormatCompact(1+f.Network.Epsilon)), reasons...)
	}
	return sceneview.FormatFormula("[winner:%s] wins", f.formatName(f.Winner)), reasons
}

func (f formulaFormatter) formatNoWinnerReason() []render.Formula {
	maxNetInput := floats.Max(f.NetInputs)
	switch {
	case f.RoundCount > 0:
		epsilonText, unitCount := i18n.FormatCompact(f.Network.Epsilon), len(f.Network.Weights)
		return []render.Formula{
			sceneview.FormatFormula("ε = %s has silenced the leader too; below 1/%d = %s it cannot", epsilonText,
				unitCount, i18n.FormatSignificant(1/float64(unitCount), 3)),
			sceneview.FormatFormula("ε = %s has silenced all: keep it below 1/%d", epsilonText, unitCount),
		}
	case maxNetInput > 0:
		return sceneview.NewFormulaList("the best score, %s, does not pass θ = %s", i18n.FormatCompact(maxNetInput),
			i18n.FormatCompact(f.Network.Threshold))
	case !f.Network.HasStoredPrototypes && floats.Sum(f.Input) == 0:
		return sceneview.NewFormulaList("x has no active pixel, so every score is 0")
	}
	return sceneview.NewFormulaList("no unit matches any pixel, so every score is 0")
}

func (f formulaFormatter) formatTieReason() []render.Formula {
	const maxNameCount = 3
	tiedUnits := listActiveUnits(f.GetFinalActivities())
	var names []string
	for _, j := range tiedUnits[:min(len(tiedUnits), maxNameCount)] {
		names = append(names, f.formatName(j))
	}
	if len(tiedUnits) > maxNameCount {
		names = append(names, "…")
	}
	joinedNames := strings.Join(names, " = ")
	if f.NetInputs[tiedUnits[1]]-f.Network.Threshold > f.Network.Saturation {
		saturationText := i18n.FormatCompact(f.Network.Saturation)
		return []render.Formula{
			sceneview.FormatFormula("%s: the saturation S = %s has cut their scores level", joinedNames, saturationText),
			sceneview.FormatFormula("S = %s has cut %d scores level", saturationText, len(tiedUnits)),
		}
	}
	return []render.Formula{
		sceneview.FormatFormula("%s: equals inhibit one another equally, so none can ever win", joinedNames),
		sceneview.FormatFormula("%d equal units would fade together forever", len(tiedUnits)),
	}
}

// formatUpdate substitutes values into the update of the weight with the largest increase.
func (f formulaFormatter) formatUpdate() []render.Formula {
	previousWeights, updatedWeights := f.Network.Weights[f.Winner], f.m.network.Weights[f.Winner]
	deltas := floats.SubTo(make([]float64, len(updatedWeights)), updatedWeights, previousWeights)
	k := floats.MaxIdx(deltas)
	expression := i18n.Sprintf("%s · (%d/%d − %s) = %s", i18n.FormatSignificant(f.LearningRate, 3), int(f.Input[k]),
		int(floats.Sum(f.Input)), i18n.FormatFixed(previousWeights[k], 4), i18n.FormatFixed(deltas[k], 4))
	return []render.Formula{
		sceneview.FormatFormula("%s, pixel %d: %s; the weights still sum to 1", f.formatName(f.Winner), k+1, expression),
		sceneview.FormatFormula("%s, pixel %d: %s", f.formatName(f.Winner), k+1, expression),
	}
}

var symbols = map[string]sceneview.Symbol{
	"y": {Help: "A unit's activity: first its score, then what inhibition leaves of it.", Role: "weights"},
	"e": {Help: "A stored prototype, with +1 for a pixel that is on and −1 for one that is off.", Role: "weights"},
	"p": {Help: "The number of pixels that are on in the input.", Role: "sample"},
	"N": {Help: "The number of values in an input."},
}
