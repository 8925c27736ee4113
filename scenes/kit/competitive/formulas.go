package competitive

import (
	"maps"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// NearestUnitFormula is the winner selection rule for the Euclidean metric.
const NearestUnitFormula render.Formula = "[winner:c] = argmin_{j} ‖[sample:x] − [weights:w_{j}]‖"

// NewSymbols returns a Scene.Symbols map with the symbols of the winner selection rule, and sceneSymbols, which take precedence.
func NewSymbols(sceneSymbols map[string]sceneview.Symbol) map[string]sceneview.Symbol {
	symbols := map[string]sceneview.Symbol{
		"c": {Help: "The winner: the unit that matches the sample best.", Role: "winner"},
		"Q": {Help: "The conscience: a handicap for a unit that has won more than its share."},
	}
	maps.Copy(symbols, sceneSymbols)
	return symbols
}

// FormatDistanceCompetition returns NearestUnitFormula with the values of b substituted, longest form first.
func (t SampleViewState) FormatDistanceCompetition(b *codebook.Codebook) []render.Formula {
	switch {
	case t.Input == nil:
		return sceneview.NewFormulaList("point at the input space, or type an input")
	case t.Winner < 0:
		return sceneview.NewFormulaList("every unit is disabled, so none wins")
	}
	distance := i18n.FormatFixed(b.ComputeDistance(t.Winner, t.Input), 3)
	return []render.Formula{
		sceneview.FormatFormula("unit %d wins: ‖%s − %s‖ = %s", t.Winner+1, i18n.FormatVector(t.Input, 3),
			i18n.FormatVector(b.GetUnitWeights(t.Winner), 3), distance),
		sceneview.FormatFormula("unit %d wins at distance %s", t.Winner+1, distance),
	}
}

// FormatCompetition is FormatDistanceCompetition for either metric.
func (t SampleViewState) FormatCompetition(b *codebook.Codebook) []render.Formula {
	if b.Metric == codebook.Euclidean || t.Input == nil || t.Winner < 0 {
		return t.FormatDistanceCompetition(b)
	}
	w := b.GetUnitWeights(t.Winner)
	product := i18n.FormatFixed(floats.Dot(w, t.Input), 3)
	return []render.Formula{
		sceneview.FormatFormula("unit %d wins: %s · %s = %s", t.Winner+1, i18n.FormatVector(w, 3), i18n.FormatVector(t.Input, 3), product),
		sceneview.FormatFormula("unit %d wins with %s", t.Winner+1, product),
	}
}

// FormatUpdate returns the winner's update with the values of previousCodebook and rate substituted, longest form first.
func (t SampleViewState) FormatUpdate(previousCodebook *codebook.Codebook, rate float64) []render.Formula {
	return t.formatUpdateWithFactors(previousCodebook, rate, i18n.FormatSignificant(rate, 3))
}

// FormatNeighborhoodUpdate is FormatUpdate for a rule with a neighborhood factor h, which is 1 at the winner.
func (t SampleViewState) FormatNeighborhoodUpdate(previousCodebook *codebook.Codebook, rate float64) []render.Formula {
	return t.formatUpdateWithFactors(previousCodebook, rate, i18n.FormatSignificant(rate, 3)+" · 1")
}

func (t SampleViewState) formatUpdateWithFactors(previousCodebook *codebook.Codebook, rate float64, factors string) []render.Formula {
	if t.Winner < 0 {
		return t.FormatDistanceCompetition(previousCodebook)
	}
	w := previousCodebook.GetUnitWeights(t.Winner)
	delta := floats.SubTo(make([]float64, len(w)), t.Input, w)
	floats.Scale(rate, delta)
	return []render.Formula{
		sceneview.FormatFormula("winner: %s · (%s − %s) = %s", factors, i18n.FormatVector(t.Input, 3), i18n.FormatVector(w, 3),
			i18n.FormatVector(delta, 4)),
		sceneview.FormatFormula("winner's first weight: %s · (%s − %s) = %s", factors, i18n.FormatFixed(t.Input[0], 3),
			i18n.FormatFixed(w[0], 3), i18n.FormatFixed(delta[0], 4)),
	}
}

// FormatNormalizedUpdate is FormatUpdate for a rule that renormalizes the winner. updatedCodebook holds the result.
func (t SampleViewState) FormatNormalizedUpdate(previousCodebook, updatedCodebook *codebook.Codebook, rate float64) []render.Formula {
	if t.Winner < 0 {
		return t.FormatDistanceCompetition(previousCodebook)
	}
	w, unnormalizedCodebook := previousCodebook.GetUnitWeights(t.Winner), previousCodebook.Clone()
	unnormalizedCodebook.UpdateUnit(t.Winner, t.Input, rate)
	unnormalizedText := i18n.FormatVector(unnormalizedCodebook.GetUnitWeights(t.Winner), 3)
	normalizedText := i18n.FormatVector(updatedCodebook.GetUnitWeights(t.Winner), 3)
	return []render.Formula{
		sceneview.FormatFormula("%[1]s + %[2]s · (%[3]s − %[1]s) = %[4]s → %[5]s", i18n.FormatVector(w, 3),
			i18n.FormatSignificant(rate, 3), i18n.FormatVector(t.Input, 3), unnormalizedText, normalizedText),
		sceneview.FormatFormula("%s of the way from %s to %s, at length 1: %s", i18n.FormatSignificant(rate, 3),
			i18n.FormatVector(w, 2), i18n.FormatVector(t.Input, 2), i18n.FormatVector(updatedCodebook.GetUnitWeights(t.Winner), 2)),
		sceneview.FormatFormula("%s, at length 1: %s", unnormalizedText, normalizedText),
	}
}
