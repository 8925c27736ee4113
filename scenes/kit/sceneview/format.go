package sceneview

import (
	"strings"

	"selforg/internal/i18n"
	"selforg/render"
)

// FormatFormula is i18n.Sprintf for formulas. Escape user-supplied arguments with render.EscapeMarkup.
func FormatFormula(englishText string, args ...any) render.Formula {
	return render.Formula(i18n.Sprintf(englishText, args...))
}

// NewFormulaList returns the result of FormatFormula as a list with one alternative.
func NewFormulaList(englishText string, args ...any) []render.Formula {
	return []render.Formula{FormatFormula(englishText, args...)}
}

// SelectFittingFormula returns the first of formulas that is no wider than maxWidth, or "".
func SelectFittingFormula(s render.TextStyle, maxWidth float64, formulas ...render.Formula) render.Formula {
	for _, formula := range formulas {
		if formula.MeasureWidth(s) <= maxWidth {
			return formula
		}
	}
	return ""
}

// FormatOperand parenthesizes a formatted number if it is negative.
func FormatOperand(number string) string {
	if strings.HasPrefix(number, "−") {
		return "(" + number + ")"
	}
	return number
}

// FormatFactor formats v as an operand with three decimals.
func FormatFactor(v float64) string { return FormatOperand(i18n.FormatFixed(v, 3)) }
