package similarity

import (
	"strconv"

	"selforg/internal/i18n"
	"selforg/internal/nets/threshold"
)

// metricDescriptor holds the display texts of a dissimilarity metric.
type metricDescriptor struct {
	name            string
	formula         string
	symbol          string
	thresholdSymbol string
	formatValue     func(dissimilarity float64) string
}

var metricDescriptors = [...]metricDescriptor{
	threshold.Distance: {
		name: "By distance", formula: "d = ‖[sample:x] − m‖", symbol: "d", thresholdSymbol: "D",
		formatValue: func(distance float64) string { return i18n.FormatSignificant(distance, 3) },
	},
	threshold.Angle: {
		name: "By angle", formula: "ψ = arccos([sample:x] · m / ‖[sample:x]‖ ‖m‖)", symbol: "ψ", thresholdSymbol: "ψ_{max}",
		formatValue: func(degrees float64) string { return i18n.FormatFixed(degrees, 1) + "°" },
	},
}

// formatClusterName returns A to Z for j below 26, then A2 to Z2 and so on. Numbers are reserved for samples.
func formatClusterName(j int) string {
	name := string(rune('A' + j%26))
	if j >= 26 {
		name += strconv.Itoa(j/26 + 1)
	}
	return name
}

// formatSampleName returns the 1-based row number of presented sample i, or "+" for interactive input.
func (m *model) formatSampleName(i int) string {
	if m.presentedSamples[i].rowIndex < 0 {
		return "+"
	}
	return strconv.Itoa(m.presentedSamples[i].rowIndex + 1)
}
