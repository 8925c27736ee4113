package cpn

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/cpn"
	"selforg/internal/nets/wta"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

const (
	networkGroup = "Network"
	recallGroup  = "Recall"
)

var (
	outstarRateSetting    = settings.NewSchedule("outstar-rate")
	recallSetting         = settings.NewChoice("recall")
	inputSetting          = settings.NewChoice("given")
	unitCountSetting      = settings.NewInteger("units")
	directionSetting      = settings.NewChoice("direction")
	ruleSetting           = settings.NewChoice("rule")
	instarFractionSetting = settings.NewNumber("instar-share")
	targetSetting         = settings.NewChoice("target")
	outputCountSetting    = settings.NewInteger("outputs")
)

// The choices of the settings, each prefixed with the name of its setting.
const (
	recallWinner        = "winner"
	recallSuperposition = "superpose"
	recallInterpolation = "interpolate"

	inputX    = "x"
	inputY    = "y"
	inputBoth = "both"

	directionForward = "forward"
	directionBoth    = "both"

	ruleEuclidean  = "euclidean"
	ruleNormalized = "normalized"

	targetClass   = "class"
	targetColumns = "columns"
)

var (
	isNormalized    = ruleSetting.IsOneOf(ruleNormalized)
	isBidirectional = directionSetting.IsOneOf(directionBoth)
	isClassTarget   = targetSetting.IsOneOf(targetClass)
	isColumnTarget  = targetSetting.IsOneOf(targetColumns)
)

// isSmallTable reports whether the data is a table of at most 10 rows, so that each row can have its own unit.
func isSmallTable(s settings.Values) bool {
	return len(s.GetTable().Rows) <= 10 && !s.GetTable().IsSynthetic
}

// selectByTableSize returns an automatic value: smallTableValue if isSmallTable, and otherwise defaultValue.
func selectByTableSize[T comparable](defaultValue, smallTableValue T) func(settings.Values) T {
	return settings.SelectByCondition(isSmallTable, smallTableValue, defaultValue)
}

func getInstarInterval(s settings.Values) settings.ScheduleInterval {
	return settings.ScheduleInterval{To: s.Get(instarFractionSetting)}
}

func getOutstarInterval(s settings.Values) settings.ScheduleInterval {
	return settings.ScheduleInterval{From: s.Get(instarFractionSetting), To: 1}
}

// computeDefaultOutstarRate increases with the unit count, since each unit then wins fewer samples.
func computeDefaultOutstarRate(s settings.Values) float64 {
	return selectByTableSize(max(0.1, min(0.7, (float64(s.Get(unitCountSetting))-5)/50)), 0.7)(s)
}

func defineSettings() []*settings.Definition {
	instarRate := settings.DefineRateSchedule(0.2, 0, settings.DecayLinear)
	instarRate.Start.Label = "Instar rate"
	instarRate.Start.Help = "How far the winner's instar moves toward x in stage 1."
	instarRate.Start.GetInterval = getInstarInterval

	outstarRate := settings.DefineRateSchedule(0.1, 0, settings.DecayLinear)
	outstarRate.Start.Key, outstarRate.Start.Symbol = outstarRateSetting.Key, "β"
	outstarRate.Start.Label = "Outstar rate"
	outstarRate.Start.Help = "How far the winner's outstar moves toward y in stage 2."
	outstarRate.Start.GetInterval = getOutstarInterval
	outstarRateSetting.SetAuto([]*settings.Definition{outstarRate.Start}, computeDefaultOutstarRate)

	commonDefinitions := settings.DefineCommonSettings(
		selectByTableSize(2000, 60), "parabola", "leaves", "keyed-letters", "rabbit-lens", "arc", "moons",
	)
	// Normalization requires at least two inputs.
	settings.Dataset.SetAuto(commonDefinitions, settings.SelectByCondition(isNormalized, "leaves", "parabola"))
	return slices.Concat(
		settings.DefineSchedules(instarRate, outstarRate), defineRecallSettings(), defineNetworkSettings(),
		competitive.NewInitializationSettings(func(s settings.Values) string {
			if isNormalized(s) && !isSmallTable(s) {
				return competitive.InitUnitRandom
			}
			return competitive.InitOnSamples
		}),
		commonDefinitions, defineTargetSettings(),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle), settings.DefineScale(func(s settings.Values) string {
			if isNormalized(s) {
				return dataset.ScalingNone // centering would change every direction
			}
			return dataset.ScalingStandard
		}),
		},
	)
}

func defineRecallSettings() []*settings.Definition {
	return []*settings.Definition{
		recallSetting.Define(recallWinner, settings.Definition{
			Label: "Answer with", Help: "The winner's outstar, its sum with the runner-up's, or the two mixed by distance.",
			Group: recallGroup, Section: settings.SectionPrimary,
			Options: []settings.Option{
				{Choice: recallWinner, Label: "Winner"}, {Choice: recallSuperposition, Label: "Sum of two"},
				{Choice: recallInterpolation, Label: "Mix of two"},
			},
		}),
		inputSetting.Define(inputX, settings.Definition{
			Label: "Given", Help: "The half of (x, y) on which the units compete in recall.",
			Group: recallGroup, IsVisible: isBidirectional,
			Options: []settings.Option{{Choice: inputX, Label: "x"}, {Choice: inputY, Label: "y"}, {Choice: inputBoth, Label: "Both"}},
		}),
	}
}

func defineNetworkSettings() []*settings.Definition {
	return []*settings.Definition{
		unitCountSetting.DefineAuto(getDefaultUnitCount, settings.Definition{
			Label: "Units", Symbol: "M", Help: "The number of competitive units, and so of entries in the table.",
			Group: networkGroup, Min: 1, Max: 1000, Slider: settings.Slider{Min: 1, Max: 60}, RestartsRun: true,
		}),
		directionSetting.Define(directionForward, settings.Definition{
			Label: "Direction", Help: "Learn y from x, or learn the pair (x, y) so that either half recalls the other.",
			Group: networkGroup, RestartsRun: true,
			Options: []settings.Option{
				{Choice: directionForward, Label: "Forward only"},
				{Choice: directionBoth, Label: "Bidirectional", IsCompatible: isColumnTarget},
			},
		}),
		ruleSetting.Define(ruleEuclidean, settings.Definition{
			Label: "Winner by", Help: "The nearest instar wins, or inputs and instars have length 1 and the largest v·x wins.",
			Group: networkGroup, RestartsRun: true,
			Options: []settings.Option{{Choice: ruleEuclidean, Label: "Distance"}, {Choice: ruleNormalized, Label: "Direction"}},
		}),
		instarFractionSetting.DefineAuto(selectByTableSize(0.5, 0.2), settings.Definition{
			Label: "Share of stage 1", Help: "The part of the run in which the instars learn; the outstars have the rest.",
			Group: networkGroup, Section: settings.SectionAdvanced, Max: 1, Slider: settings.Slider{Max: 1}, RestartsRun: true,
		}),
	}
}

func defineTargetSettings() []*settings.Definition {
	return []*settings.Definition{
		targetSetting.DefineAuto(getDefaultTarget, settings.Definition{
			Label: "Target", Help: "What is to be recalled: the class, with an output for each, or the last columns.",
			Group: settings.InputGroup, RestartsRun: true, IsVisible: competitive.HasClasses,
			Options: []settings.Option{
				{Choice: targetClass, Label: "Class", IsCompatible: competitive.HasClasses}, {Choice: targetColumns, Label: "Last columns"},
			},
		}),
		outputCountSetting.DefineAuto(getDefaultOutputCount, settings.Definition{
			Label: "Target columns", Help: "How many of the last columns are y; the others are x.",
			Group: settings.InputGroup, Section: settings.SectionAdvanced, Min: 1, Max: 100_000, Slider: settings.Slider{Min: 1, Max: 40},
			RestartsRun: true, IsVisible: isColumnTarget,
		}),
	}
}

func getDefaultUnitCount(s settings.Values) int {
	rowCount := len(s.GetTable().Rows)
	if isClassTarget(s) {
		rowCount -= s.GetTable().CountUnlabeledRows()
	}
	return selectByTableSize(10, max(1, rowCount))(s)
}

func getDefaultTarget(s settings.Values) string {
	if competitive.HasClasses(s) && s.GetTable().OneHotColumnCount == 0 {
		return targetClass
	}
	return targetColumns
}

func getDefaultOutputCount(s settings.Values) int {
	if table := s.GetTable(); table.OneHotColumnCount > 0 {
		return table.GetDimension() - table.OneHotColumnCount
	}
	return 1
}

func getRule(s settings.Values) wta.Rule {
	if isNormalized(s) {
		return wta.Normalized
	}
	return wta.Euclidean
}

func getRecallMode(s settings.Values) cpn.RecallMode {
	return map[string]cpn.RecallMode{
		recallWinner: cpn.RecallWinner, recallSuperposition: cpn.RecallSuperposition, recallInterpolation: cpn.RecallInterpolation,
	}[s.Get(recallSetting)]
}

// countInputColumns returns the number of data columns that form x.
func countInputColumns(s settings.Values) int {
	if isClassTarget(s) {
		return s.GetTable().GetDimension()
	}
	return s.GetTable().GetDimension() - s.Get(outputCountSetting)
}

func validateSettings(s settings.Values) error {
	const maxClassCount = 1000
	columnCount := s.GetTable().GetDimension()
	if isClassTarget(s) {
		classCount := len(s.GetTable().ListClassNames(1))
		columnCount += classCount
		if classCount > maxClassCount {
			return i18n.Errorf(
				"the label column has %d different values, and the limit is %d: choose another label, or set target=columns",
				classCount, maxClassCount)
		}
	}
	switch inputCount := countInputColumns(s); {
	case s.GetTable().GetDimension() == 1 && inputCount < 1:
		return i18n.Error("counter-propagation needs inputs and a target, and this data has one column: add a column or class labels")
	case inputCount < 1:
		return i18n.Errorf("outputs=%d leaves none of the %d columns as an input: lower it", s.Get(outputCountSetting),
			s.GetTable().GetDimension())
	case inputCount == 1 && isNormalized(s):
		return i18n.Error("a single input keeps only its sign when it is normalized: set rule=euclidean, or use data with more columns")
	}
	return run.ValidateNetworkSize(s.Get(unitCountSetting), 2*columnCount)
}
