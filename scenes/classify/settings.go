package classify

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/rbf"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/supervised"
)

var (
	ruleSetting       = settings.NewChoice("rule")
	rateSetting       = settings.NewNumber("rate")
	momentumSetting   = settings.NewNumber("momentum")
	unitCountSetting  = settings.NewInteger("units")
	epochCountSetting = settings.NewInteger("epochs")
	switchStepSetting = settings.NewInteger("switch-at")
	sigmaSetting      = settings.NewNumber("sigma")
	lambdaSetting     = settings.NewNumber("lambda")
	costSetting       = settings.NewNumber("cost")
	priorsSetting     = settings.NewChoice("priors")
)

// The choices of ruleSetting.
const (
	ruleMLP = "mlp"
	ruleRBF = "rbf"
	ruleSVM = "svm"
	rulePNN = "pnn"
)

// The choices of priorsSetting.
const (
	priorsEmpirical = "shares"
	priorsEqual     = "equal"
)

var (
	isMLP = ruleSetting.IsOneOf(ruleMLP)
	isRBF = ruleSetting.IsOneOf(ruleRBF)
	isSVM = ruleSetting.IsOneOf(ruleSVM)
	isPNN = ruleSetting.IsOneOf(rulePNN)
)

func defineSettings() []*settings.Definition {
	sharedDefinitions := supervised.DefineSettings(computeDefaultStepCount)
	getSharedPointCount := settings.PointCount.FindDefinition(sharedDefinitions).ComputeAuto
	settings.PointCount.SetAuto(sharedDefinitions, func(s settings.Values) int {
		pointCount := int(getSharedPointCount(s).Number)
		if isRBF(s) { // the cost of each fit is linear in the sample count
			return min(200, pointCount)
		}
		return pointCount
	})
	settings.Order.FindDefinition(sharedDefinitions).IsVisible = ruleSetting.IsOneOf(ruleMLP, ruleRBF, rulePNN)
	return slices.Concat([]*settings.Definition{
		ruleSetting.Define(ruleMLP, settings.Definition{
			Label: "Classifier", Help: "Backpropagation, radial basis functions, a support vector machine or a probabilistic net.",
			Group: settings.LearningGroup, RestartsRun: true,
			Options: []settings.Option{
				{Choice: ruleMLP, Label: "MLP"}, {Choice: ruleRBF, Label: "RBF"}, {Choice: ruleSVM, Label: "SVM"},
				{Choice: rulePNN, Label: "PNN"},
			},
		}),
	}, defineMLPSettings(), defineKernelSettings(), sharedDefinitions)
}

// selectByDataset returns an automatic value: textbookValue for the two Gaussians, and generalValue for other data.
func selectByDataset[T comparable](textbookValue, generalValue T) func(settings.Values) T {
	return settings.SelectByCondition(supervised.IsTwoGaussians, textbookValue, generalValue)
}

func getDefaultUnitCount(s settings.Values) int {
	if isRBF(s) {
		return 100
	}
	return selectByDataset(2, 8)(s)
}

func defineMLPSettings() []*settings.Definition {
	return []*settings.Definition{
		rateSetting.DefineAuto(selectByDataset(0.01, 0.5), settings.Definition{
			Label: "Learning rate", Symbol: "η", Help: "How far one sample moves the weights.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Max: 10,
			Slider: settings.Slider{Min: 0.001, Max: 1, IsLogarithmic: true}, IsVisible: isMLP,
		}),
		momentumSetting.DefineAuto(selectByDataset(0.1, 0.8), settings.Definition{
			Label: "Momentum", Symbol: "μ", Help: "The share of its last change that each weight repeats.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Max: 0.999, Slider: settings.Slider{Max: 0.95},
			IsVisible: isMLP,
		}),
		unitCountSetting.DefineAuto(getDefaultUnitCount, settings.Definition{
			Label: "Hidden units", Symbol: "H", Help: "The logistic units of the MLP, or the most centers of the RBF network.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: 1, Max: 2000,
			Slider: settings.Slider{Min: 1, Max: 100, IsLogarithmic: true}, RestartsRun: true,
			IsVisible: ruleSetting.IsOneOf(ruleMLP, ruleRBF),
		}),
		epochCountSetting.Define(320, settings.Definition{
			Label: "Epochs", Help: "How often the run goes through the training set, unless its length is set.",
			Group: settings.RunGroup, Section: settings.SectionAdvanced, Max: 1_000_000,
			Slider: settings.Slider{Min: 10, Max: 3000, IsLogarithmic: true}, RestartsRun: true, IsVisible: isMLP,
		}),
		switchStepSetting.Define(0, settings.Definition{
			Label: "Switch to the last class at",
			Help:  "Holds the last class back until this step, then teaches it alone. 0 teaches all together.",
			Group: settings.InputGroup, Section: settings.SectionAdvanced, Max: settings.MaxStepCount,
			Slider: settings.Slider{Max: 160_000}, RestartsRun: true, IsVisible: isMLP,
		}),
	}
}

func defineKernelSettings() []*settings.Definition {
	return []*settings.Definition{
		sigmaSetting.DefineAuto(computeDefaultSigma, settings.Definition{
			Label: "Kernel width", Symbol: "σ", Help: "How far the Gaussian around each center reaches.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: 1e-6, Max: 1e6,
			Slider:    settings.Slider{Min: 0.02, Max: 10, IsLogarithmic: true},
			IsVisible: ruleSetting.IsOneOf(ruleRBF, ruleSVM, rulePNN),
		}),
		lambdaSetting.Define(1, settings.Definition{
			Label: "Regularization", Symbol: "λ", Help: "The penalty on large weights: too little overfits, and too much underfits.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: 1e-12, Max: 1e9,
			Slider: settings.Slider{Min: 1e-8, Max: 1000, IsLogarithmic: true}, IsVisible: isRBF,
		}),
		costSetting.DefineAuto(selectByDataset(0.1, 1), settings.Definition{
			Label: "Cost of a violation", Symbol: "C",
			Help:  "The most that one sample can weigh. A lower cost gives a wider, softer margin.",
			Group: settings.LearningGroup, Section: settings.SectionPrimary, Min: 1e-6, Max: 1e6,
			Slider: settings.Slider{Min: 0.01, Max: 100, IsLogarithmic: true}, IsVisible: isSVM,
		}),
		priorsSetting.Define(priorsEmpirical, settings.Definition{
			Label: "Priors", Help: "Whether a class is as likely as it is common among the samples, or all are alike.",
			Group: settings.LearningGroup, IsVisible: isPNN,
			Options: []settings.Option{{Choice: priorsEmpirical, Label: "Class shares"}, {Choice: priorsEqual, Label: "Equal"}},
		}),
	}
}

// computeDefaultSigma returns a kernel width proportional to the standard deviation of the scaled data, rounded to one digit.
func computeDefaultSigma(s settings.Values) float64 {
	width := 2.0
	if !supervised.IsTwoGaussians(s) {
		subsample := &dataset.Table{Columns: s.GetTable().Columns, Rows: dataset.SubsampleRows(s.GetTable().Rows, 200)}
		scaledRows := dataset.NewScaler(s.Get(settings.Scale), subsample).TransformRows(subsample.Rows...)
		deviation := floats.Norm(dataset.ComputeColumnStatistics(scaledRows, subsample.GetDimension()).StandardDeviation, 2)
		if subsample.GetDimension() <= 2 {
			deviation /= 2 // two-dimensional shapes have finer structure than measurement tables
		}
		width = min(1e6, max(1e-3, 0.8*deviation))
		roundingScale := math.Pow(10, -math.Floor(math.Log10(width)))
		width = math.Round(width*roundingScale) / roundingScale
	}
	if isPNN(s) {
		width /= 4
	}
	return width
}

func computeDefaultStepCount(s settings.Values) int {
	const emptyDataRowCount = 100
	rowCount := cmp.Or(supervised.CountTrainingRows(s), emptyDataRowCount)
	switch {
	case isMLP(s):
		return min(settings.MaxStepCount, s.Get(epochCountSetting)*rowCount)
	case isRBF(s):
		return min(rowCount, s.Get(unitCountSetting))
	case isSVM(s):
		// The solver stops at convergence. This estimate leaves enough steps for that and keeps the time axis short.
		stepsPerMachine := 100 + float64(rowCount)*(0.3+3*s.Get(costSetting))
		return int(min(settings.MaxStepCount, math.Round(stepsPerMachine/100)*100*float64(rbf.CountOutputs(supervised.CountClasses(s)))))
	}
	return rowCount
}

func validateSettings(s settings.Values) error {
	if err := run.ValidateNetworkSize(s.Get(unitCountSetting), s.GetTable().GetDimension()); err != nil {
		return err
	}
	const maxPairwiseRowCount = 50_000
	if rowCount := len(s.GetTable().Rows); rowCount > maxPairwiseRowCount && ruleSetting.IsOneOf(ruleSVM, rulePNN)(s) {
		return i18n.Errorf(
			"this rule compares every pair of rows, so it takes at most %s, and the data has %s: keep fewer rows, or use the rule "+
				"mlp or rbf", i18n.FormatInt(maxPairwiseRowCount), i18n.FormatInt(rowCount))
	}
	return supervised.ValidateSettings(s)
}
