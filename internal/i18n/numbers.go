package i18n

import (
	"math"
	"strconv"
	"strings"
)

// FormatPlural returns n followed by the translated singular or plural noun: "1 sample", "2,700 samples".
func FormatPlural(n int, singular, plural string) string {
	if n == 1 {
		return "1 " + Translate(singular)
	}
	return FormatInt(n) + " " + Translate(plural)
}

// FormatInt formats n with thousands separators.
func FormatInt(n int) string {
	if n < 0 {
		return "−" + FormatInt(-n)
	}
	digits := strconv.Itoa(n)
	for index := len(digits) - 3; index > 0; index -= 3 {
		digits = digits[:index] + "," + digits[index:]
	}
	return digits
}

// FormatFixed formats v with decimalCount decimals and the minus sign U+2212, and never returns "−0". It uses scientific notation
// if |v| ≥ 1e6.
func FormatFixed(v float64, decimalCount int) string {
	if math.Abs(v) >= 1e6 {
		return formatScientific(v)
	}
	text := strconv.FormatFloat(math.Abs(v), 'f', decimalCount, 64)
	if v < 0 && strings.Trim(text, "0.") != "" {
		return "−" + text
	}
	return text
}

// FormatSignificant formats v with digitCount significant digits. It never rounds digits before the decimal point.
func FormatSignificant(v float64, digitCount int) string {
	magnitude := math.Abs(v)
	switch {
	case magnitude == 0:
		return "0"
	case magnitude < 1e-5 || magnitude >= 1e6:
		return formatScientific(v)
	case magnitude >= 1000:
		return FormatInt(int(math.Round(v)))
	}
	roundedMagnitude, _ := strconv.ParseFloat(strconv.FormatFloat(magnitude, 'e', digitCount-1, 64), 64)
	return FormatFixed(v, max(0, digitCount-1-int(math.Floor(math.Log10(roundedMagnitude)+1e-12))))
}

// FormatCompact formats v with four significant digits and no trailing zeros. Its width varies, so use it for constant values
// such as ticks and limits.
func FormatCompact(v float64) string {
	text := FormatSignificant(v, 4)
	if strings.Contains(text, ".") && !strings.Contains(text, "e") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// FormatVector formats v as "(a, b)" with decimalCount decimals. More than three components are abbreviated to "(a, b, …)".
func FormatVector(v []float64, decimalCount int) string {
	parts := make([]string, 0, 3)
	for i, component := range v {
		if i == 2 && len(v) > 3 {
			parts = append(parts, "…")
			break
		}
		parts = append(parts, FormatFixed(component, decimalCount))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

var exponentReplacer = strings.NewReplacer(".0e+0", "e", ".0e-0", "e−", "e+0", "e", "e-0", "e−", "e+", "e", "-", "−")

func formatScientific(v float64) string {
	return exponentReplacer.Replace(strconv.FormatFloat(v, 'e', 1, 64))
}
