package sceneview

import (
	"regexp"

	"selforg/internal/dataset"
	"selforg/internal/settings"
	"selforg/render"
)

// decimalNumberPattern distinguishes a formula with substituted values from a hint, a count or a symbolic formula.
var decimalNumberPattern = regexp.MustCompile(`\d\.\d`)

// labelScaledValues wraps a Scene.BuildAnnotations function. If the run scales its data, the formulas with substituted values get
// a label, because those values differ from the ones on the axes.
func labelScaledValues(buildAnnotations func(*DrawContext) Annotations) func(*DrawContext) Annotations {
	addLabel := func(formula render.Formula) render.Formula {
		if !decimalNumberPattern.MatchString(string(formula)) {
			return formula
		}
		return FormatFormula("%s  (scaled data)", formula)
	}
	return func(dc *DrawContext) Annotations {
		annotations, s := buildAnnotations(dc), dc.Run.GetSettings()
		if !s.HasSetting(settings.Scale) || s.Get(settings.Scale) == dataset.ScalingNone {
			return annotations
		}
		annotations.PhaseFormula = addLabel(annotations.PhaseFormula)
		if !annotations.HasUnscaledValues {
			for i, formula := range annotations.SubstitutedFormulas {
				annotations.SubstitutedFormulas[i] = addLabel(formula)
			}
		}
		return annotations
	}
}
