package supervised

import (
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// FormatClassName returns the name of class for the formula bar, elided to a width of 120.
func FormatClassName(dc *sceneview.DrawContext, class int) string {
	split, sampler := getTrainingData(dc)
	name := render.EscapeMarkup(dc.GetSmallStyle().ElideText(split.ClassNames[class], 120))
	if sampler.Table.IsSynthetic || len(name) <= 2 {
		return i18n.Sprintf("class %s", name)
	}
	return name
}

// FormatQueryPrompt returns the formula bar text for inference mode without a query input.
func FormatQueryPrompt() []render.Formula {
	return sceneview.NewFormulaList("point at the input space, or type an input")
}

// FormatPresentedSample returns both lines of the formula bar for the sample x with label class.
func FormatPresentedSample(dc *sceneview.DrawContext, x []float64, class int) (render.Formula, []render.Formula) {
	return sceneview.FormatFormula("[sample:x] = %s", i18n.FormatVector(x, 3)),
		sceneview.NewFormulaList("the teacher says that it belongs to %s", FormatClassName(dc, class))
}

// FormatPrediction formats predictedClass and, unless trueClass is −1, whether it is correct.
func FormatPrediction(dc *sceneview.DrawContext, predictedClass, trueClass int) render.Formula {
	switch {
	case trueClass < 0:
		return sceneview.FormatFormula("the answer is %s", FormatClassName(dc, predictedClass))
	case trueClass == predictedClass:
		return sceneview.FormatFormula("%s, which is [truth:right]", FormatClassName(dc, predictedClass))
	}
	return sceneview.FormatFormula("%s, which is [inhibit:wrong]", FormatClassName(dc, predictedClass))
}
