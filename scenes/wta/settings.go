package wta

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/wta"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

const (
	networkGroup    = "Network"
	textbookDataset = "five-patterns"
	maxListRowCount = 12 // what the epoch table displays
)

var (
	ruleSetting      = settings.NewChoice("rule")
	unitCountSetting = settings.NewInteger("units")
)

// The choices of ruleSetting.
const (
	ruleEuclidean  = "euclidean"
	ruleNormalized = "normalized"
	ruleSumToOne   = "sum-to-one"
)

// initEvenlySpaced is the initialization that spaces the units evenly on the unit circle.
const initEvenlySpaced = "even"

var (
	isNormalized       = ruleSetting.IsOneOf(ruleNormalized)
	isSumToOne         = ruleSetting.IsOneOf(ruleSumToOne)
	hasInputSpacePanel = ruleSetting.IsOneOf(ruleEuclidean, ruleNormalized)
)

func isOnUnitCircle(s settings.Values) bool {
	return isNormalized(s) && s.GetTable().GetDimension() == 2
}

func isShortPatternList(s settings.Values) bool { return isShortPatternTable(s.GetTable()) }

// isShortPatternTable reports whether table is a textbook-style list of at most maxListRowCount patterns. Generated or drawn points
// are not, even if there are few.
func isShortPatternTable(table *dataset.Table) bool {
	return len(table.Rows) <= maxListRowCount && (!table.IsSynthetic || table.Name == textbookDataset)
}

// isFarBlobsDataset reports whether the dataset is the one that lies far from small initial weights.
func isFarBlobsDataset(s settings.Values) bool { return s.GetTable().Name == "far-blobs" }

func getRule(s settings.Values) wta.Rule {
	switch s.Get(ruleSetting) {
	case ruleNormalized:
		return wta.Normalized
	case ruleSumToOne:
		return wta.SumToOne
	}
	return wta.Euclidean
}

func defineSettings() []*settings.Definition {
	const defaultRate = 0.06
	definitions := slices.Concat(
		settings.DefineSchedules(settings.DefineRateSchedule(defaultRate, 0.015, settings.DecayExponential)),
		defineNetworkSettings(),
		competitive.NewInitializationSettings(getDefaultInitialization),
		settings.DefineCommonSettings(getDefaultStepCount,
			"blobs", textbookDataset, "rays", "far-blobs", "square", "families", "restless", "letters"),
		run.DefineMotionSettings(),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle), settings.DefineScale(getDefaultScaling)},
	)
	needsHighRate := func(s settings.Values) bool { return isShortPatternList(s) || isFarBlobsDataset(s) }
	settings.Rate.SetAuto(definitions, settings.SelectByCondition(needsHighRate, 0.5, defaultRate))
	settings.Rate.Decay.SetAuto(definitions,
		settings.SelectByCondition(isShortPatternList, settings.DecayConstant, settings.DecayExponential))
	settings.Order.SetAuto(definitions, settings.SelectByCondition(isShortPatternList, settings.OrderCyclic, settings.OrderShuffle))
	settings.Dataset.SetAuto(definitions, func(s settings.Values) string {
		return [...]string{wta.Euclidean: "blobs", wta.Normalized: textbookDataset, wta.SumToOne: "families"}[getRule(s)]
	})
	restrictSumToOneOptions(settings.Scale.FindDefinition(definitions), dataset.ScalingNone)
	initialization := competitive.InitializationSetting.FindDefinition(definitions)
	restrictSumToOneOptions(initialization, competitive.InitUnitRandom, competitive.InitOnSamples)
	initialization.Options = append(initialization.Options,
		settings.Option{Choice: initEvenlySpaced, Label: "Evenly around the circle", IsCompatible: isOnUnitCircle})
	return definitions
}

// restrictSumToOneOptions makes every option but allowedChoices incompatible with the sum-to-one rule, which rejects the negative
// values that they produce.
func restrictSumToOneOptions(definition *settings.Definition, allowedChoices ...string) {
	for i, option := range definition.Options {
		if !slices.Contains(allowedChoices, option.Choice) {
			definition.Options[i].IsCompatible = func(s settings.Values) bool { return !isSumToOne(s) }
		}
	}
}

func defineNetworkSettings() []*settings.Definition {
	return []*settings.Definition{
		ruleSetting.Define(ruleEuclidean, settings.Definition{
			Label: "Rule", Help: "Match by distance, by direction, or with weights that share a fixed budget.",
			Group: networkGroup, RestartsRun: true,
			Options: []settings.Option{
				{Choice: ruleEuclidean, Label: "Euclidean"},
				{Choice: ruleNormalized, Label: "Normalized"},
				{Choice: ruleSumToOne, Label: "Sum to one"},
			},
		}),
		unitCountSetting.DefineAuto(settings.SelectByCondition(isShortPatternList, 2, 4), settings.Definition{
			Label: "Units", Symbol: "M", Help: "The number of units that compete.",
			Group: networkGroup, Section: settings.SectionPrimary, Min: 1, Max: 1000,
			Slider: settings.Slider{Min: 1, Max: 40}, RestartsRun: true,
		}),
	}
}

func getDefaultStepCount(s settings.Values) int {
	switch {
	case isShortPatternList(s):
		return 4 * max(1, len(s.GetTable().Rows))
	case isFarBlobsDataset(s):
		return 3000
	}
	return 600
}

func getDefaultInitialization(s settings.Values) string {
	switch {
	case isSumToOne(s) && s.GetTable().ImageWidth > 0: // with random weights, the first winner would win every image
		return competitive.InitOnSamples
	case isSumToOne(s):
		return competitive.InitUnitRandom
	case isOnUnitCircle(s) && isShortPatternList(s):
		return initEvenlySpaced
	case isNormalized(s) && s.GetTable().GetDimension() > 3: // a random direction would be far from all the data
		return competitive.InitOnSamples
	case isNormalized(s):
		return competitive.InitSmallRandom // at length 1, these are random directions
	}
	return competitive.InitNearCentroid
}

func getDefaultScaling(s settings.Values) string {
	if getRule(s) == wta.Euclidean {
		return dataset.ScalingStandard
	}
	return dataset.ScalingNone // centering would change every direction
}

func validateSettings(s settings.Values) error {
	if isSumToOne(s) && slices.ContainsFunc(s.GetTable().Rows, func(x []float64) bool { return slices.Min(x) < 0 }) {
		return i18n.Error("the sum-to-one rule shares weight among active inputs, and this data has negative values: " +
			"choose another rule, or data of 0 and above")
	}
	return run.ValidateNetworkSize(s.Get(unitCountSetting), s.GetTable().GetDimension())
}
