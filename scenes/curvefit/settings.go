package curvefit

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/nets/marquardt"
	"selforg/internal/settings"
)

const (
	networkGroup       = "Network"
	maxHiddenUnitCount = 50
	maxCenterCount     = 500
)

var (
	ruleSetting      = settings.NewChoice("rule")
	unitCountSetting = settings.NewInteger("units")
	centersSetting   = settings.NewChoice("centers")
	sigmaSetting     = settings.NewNumber("sigma")
	lambdaSetting    = settings.NewNumber("lambda")
	goalSetting      = settings.NewNumber("goal")
	dampingSetting   = settings.NewNumber("damping")
)

// The choices of ruleSetting.
const (
	ruleMLP = "mlp"
	ruleRBF = "rbf"
)

// The choices of centersSetting.
const (
	centersEvenlySpaced = "even"
	centersOnInputs     = "inputs"
)

var (
	isMLP             = ruleSetting.IsOneOf(ruleMLP)
	isRBF             = ruleSetting.IsOneOf(ruleRBF)
	hasCenterPerInput = centersSetting.IsOneOf(centersOnInputs)
)

func hasReference(s settings.Values) bool { return builtin.FindReferenceFunction(s.GetTable()) != nil }

func defineSettings() []*settings.Definition {
	return slices.Concat([]*settings.Definition{
		ruleSetting.Define(ruleMLP, settings.Definition{
			Label: "Network", Help: "A perceptron trained by Levenberg–Marquardt, or an RBF network found in one solve.",
			Group: networkGroup, Section: settings.SectionPrimary, RestartsRun: true,
			Options: []settings.Option{{Choice: ruleMLP, Label: "MLP"}, {Choice: ruleRBF, Label: "RBF"}},
		}),
		unitCountSetting.Define(8, settings.Definition{
			Label: "Hidden units", Symbol: "H", Help: "The number of tanh units, or of evenly spaced centers.",
			Group: networkGroup, Section: settings.SectionPrimary, Min: 1, Max: maxCenterCount,
			Slider: settings.Slider{Min: 1, Max: maxHiddenUnitCount}, RestartsRun: true,
			IsVisible: func(s settings.Values) bool { return isMLP(s) || !hasCenterPerInput(s) },
		}),
		centersSetting.Define(centersEvenlySpaced, settings.Definition{
			Label: "Centers", Help: "Evenly spaced over the inputs, or one at every distinct input.",
			Group: networkGroup, IsVisible: isRBF,
			Options: []settings.Option{
				{Choice: centersEvenlySpaced, Label: "Evenly spaced"}, {Choice: centersOnInputs, Label: "At every input"},
			},
		}),
		sigmaSetting.DefineAuto(computeDefaultSigma, settings.Definition{
			Label: "Width", Symbol: "σ", Help: "The width of each bump, in the units of the first column.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: 1 / dataset.MaxAbsValue, Max: dataset.MaxAbsValue,
			Slider: settings.Slider{Min: 0.02, Max: 1000, IsLogarithmic: true}, IsVisible: isRBF,
		}),
		lambdaSetting.Define(0.001, settings.Definition{
			Label: "Regularization", Symbol: "λ", Help: "The penalty on large weights: more gives a smoother, flatter curve.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: 1e-12, Max: 1e6,
			Slider: settings.Slider{Min: 1e-8, Max: 100, IsLogarithmic: true}, IsVisible: isRBF,
		}),
		goalSetting.DefineAuto(getDefaultGoal, settings.Definition{
			Label: "Error goal", Help: "Training stops at this mean squared error, in the second column's units squared.",
			Group: settings.LearningGroup, Max: dataset.MaxAbsValue, Slider: settings.Slider{Min: 0.001, Max: 1000, IsLogarithmic: true},
			IsVisible: isMLP,
		}),
		dampingSetting.Define(0.001, settings.Definition{
			Label: "First damping", Symbol: "μ", Help: "Where the damping starts: more gives shorter, safer steps.",
			Group: settings.LearningGroup, Section: settings.SectionAdvanced, Min: marquardt.MinDamping, Max: marquardt.MaxDamping,
			Slider: settings.Slider{Min: 1e-6, Max: 1e4, IsLogarithmic: true}, RestartsRun: true, IsVisible: isMLP,
		}),
	}, settings.DefineCommonSettings(settings.SelectByCondition(isRBF, 1, 250), "rabbit-lens", "noisy-sine", "noisy-step"))
}

func getDefaultGoal(s settings.Values) float64 {
	if s.GetTable().Name == "rabbit-lens" {
		return 9
	}
	return 0
}

// computeDefaultSigma returns 18 % of the input range, rounded to two significant digits.
func computeDefaultSigma(s settings.Values) float64 {
	lo, hi := computeInputRange(s.GetTable().Rows)
	if hi-lo < 100/dataset.MaxAbsValue {
		return 1
	}
	width := 0.18 * (hi - lo)
	exponent := int(math.Floor(math.Log10(width))) - 1
	mantissa := math.Round(width / math.Pow10(exponent))
	return mantissa * math.Pow10(max(exponent, 0)) / math.Pow10(max(-exponent, 0))
}

func computeInputRange(rows [][]float64) (lo, hi float64) {
	if len(rows) == 0 {
		return 0, 1
	}
	lo, hi = rows[0][0], rows[0][0]
	for _, row := range rows {
		lo, hi = min(lo, row[0]), max(hi, row[0])
	}
	return lo, hi
}

func listDistinctInputs(rows [][]float64) []float64 {
	inputs := extractColumn(rows, 0)
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

func extractColumn(rows [][]float64, k int) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = row[k]
	}
	return values
}

func validateSettings(s settings.Values) error {
	table := s.GetTable()
	switch {
	case table.GetDimension() != 2:
		return i18n.Errorf(
			"a curve needs 2 columns, the input and the target, and this data has %d: choose other data, or two columns of a file "+
				"when importing (--columns)", table.GetDimension())
	case isMLP(s) && s.Get(unitCountSetting) > maxHiddenUnitCount:
		return i18n.Errorf("the MLP takes at most %d hidden units: lower units, or set rule=rbf", maxHiddenUnitCount)
	case isRBF(s) && hasCenterPerInput(s) && len(listDistinctInputs(table.Rows)) > maxCenterCount:
		return i18n.Errorf("this data has more distinct inputs than the limit of %d centers: set centers=even", maxCenterCount)
	}
	return nil
}
