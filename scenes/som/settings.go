package som

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/som"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/competitive"
)

var (
	radiusSchedule     = settings.NewSchedule("radius")
	kernelSetting      = settings.NewChoice("kernel")
	taperedSetting     = settings.NewSwitch("tapered")
	inhibitionSetting  = settings.NewNumber("kappa")
	shapeSetting       = settings.NewChoice("shape")
	latticeSetting     = settings.NewChoice("lattice")
	rowCountSetting    = settings.NewInteger("rows")
	columnCountSetting = settings.NewInteger("cols")
	unitCountSetting   = settings.NewInteger("units")
	wrapSetting        = settings.NewChoice("wrap")
	ruleSetting        = settings.NewChoice("rule")
	metricSetting      = settings.NewChoice("metric")
)

// The choices of the settings above.
const (
	kernelGaussian   = "gaussian"
	kernelBubble     = "bubble"
	kernelTopHat     = "top-hat"
	kernelMexicanHat = "mexican-hat"

	shapeCircle  = "circle"
	shapeSquare  = "square"
	shapeDiamond = "diamond"
	shapeHexagon = "hexagon"

	latticeRectangular = "rect"
	latticeHexagonal   = "hex"
	latticeChain       = "chain"
	latticeRing        = "ring"

	wrapNone     = "none"
	wrapCylinder = "cylinder"
	wrapTorus    = "torus"

	ruleOnline = "online"
	ruleBatch  = "batch"

	metricEuclidean  = "euclidean"
	metricDotProduct = "dot"
)

const latticeGroup = "Lattice"

var (
	isOneDimensional = latticeSetting.IsOneOf(latticeChain, latticeRing)
	isHexagonal      = latticeSetting.IsOneOf(latticeHexagonal)
	isBatch          = ruleSetting.IsOneOf(ruleBatch)
	usesDotProduct   = metricSetting.IsOneOf(metricDotProduct)
)

func isTwoDimensional(s settings.Values) bool { return !isOneDimensional(s) }
func isOnline(s settings.Values) bool         { return !isBatch(s) }

func defineSettings() []*settings.Definition {
	rate := settings.DefineRateSchedule(0.15, 0.03, settings.DecayExponential)
	rate.Start.IsVisible = isOnline
	radius := settings.ScheduleDefinition{
		Start: radiusSchedule.DefineAuto(getDefaultRadius, settings.Definition{
			Label: "Neighborhood", Symbol: "σ", Help: "How far along the lattice the winner's neighbors learn with it.",
			Group: settings.LearningGroup,
			Max:   100_000, Slider: settings.Slider{Min: 0.1, Max: 30, IsLogarithmic: true},
		}),
		Middle: 1, End: 0.5, Decay: settings.DecayExponential,
	}
	return slices.Concat(
		settings.DefineSchedules(rate, radius), defineNeighborhoodSettings(), defineLatticeSettings(), defineRuleSettings(),
		competitive.NewInitializationSettings(getDefaultInitialization),
		settings.DefineCommonSettings(getDefaultStepCount, "square", "ring", "clusters", "spiral", "triangle", "cross", "uneven", "moons"),
		run.DefineMotionSettings(),
		[]*settings.Definition{settings.DefineOrder(settings.OrderShuffle), settings.DefineScale(getDefaultScaling)},
	)
}

func getDefaultRadius(s settings.Values) float64 {
	lattice := getLattice(s)
	return float64(max(lattice.RowCount, lattice.ColumnCount)) / 2
}

// newAxisLengthDefault returns the default of a row or column count, which is oneDimensionalLength on a chain or ring.
func newAxisLengthDefault(oneDimensionalLength int) func(settings.Values) int {
	return func(s settings.Values) int {
		switch {
		case isOneDimensional(s):
			return oneDimensionalLength
		case len(s.GetTable().Rows) < 200 && !s.GetTable().IsSynthetic:
			return 10
		}
		return 12
	}
}

func getDefaultUnitCount(s settings.Values) int {
	return s.Get(rowCountSetting) * s.Get(columnCountSetting)
}

func getDefaultMetric(s settings.Values) string {
	if s.GetTable().OneHotColumnCount > 0 {
		return metricDotProduct
	}
	return metricEuclidean
}

func getDefaultStepCount(s settings.Values) int {
	switch {
	case isBatch(s):
		return 30
	case s.GetTable().OneHotColumnCount > 0:
		return 7000
	}
	return 3000
}

func getDefaultInitialization(s settings.Values) string {
	switch {
	case isBatch(s):
		return competitive.InitOnSamples
	case s.GetTable().OneHotColumnCount > 0:
		return competitive.InitUnitRandom
	}
	return competitive.InitNearCentroid
}

func getDefaultScaling(s settings.Values) string {
	if usesDotProduct(s) {
		return dataset.ScalingNone // centering would change every direction
	}
	return dataset.ScalingStandard
}

func defineNeighborhoodSettings() []*settings.Definition {
	isNotHexagonal := func(s settings.Values) bool { return !isHexagonal(s) }
	return []*settings.Definition{
		kernelSetting.Define(kernelGaussian, settings.Definition{
			Label: "Kernel", Help: "How learning falls off with distance from the winner; the hats inhibit at their rim.",
			Group: settings.LearningGroup,
			Options: []settings.Option{
				{Choice: kernelGaussian, Label: "Gaussian"}, {Choice: kernelBubble, Label: "Bubble"},
				{Choice: kernelTopHat, Label: "Top hat", IsCompatible: isOnline},
				{Choice: kernelMexicanHat, Label: "Mexican", IsCompatible: isOnline},
			},
		}),
		taperedSetting.Define(false, settings.Definition{
			Label: "Tapered bubble", Help: "Inside the bubble, h is exp(−d) in place of 1.",
			Group: settings.LearningGroup, IsVisible: kernelSetting.IsOneOf(kernelBubble),
		}),
		inhibitionSetting.Define(0.05, settings.Definition{
			Label: "Inhibition", Symbol: "κ", Help: "How strongly the rim of the hat pushes units away.",
			Group: settings.LearningGroup, IsVisible: kernelSetting.IsOneOf(kernelTopHat, kernelMexicanHat),
			Max: 1, Slider: settings.Slider{Max: 0.5},
		}),
		shapeSetting.Define(shapeCircle, settings.Definition{
			Label: "Neighborhood shape", Help: "How distance on the lattice is measured.",
			Group: settings.LearningGroup, Section: settings.SectionAdvanced, IsVisible: isTwoDimensional,
			Options: []settings.Option{
				{Choice: shapeCircle, Label: "Circle"}, {Choice: shapeSquare, Label: "Square", IsCompatible: isNotHexagonal},
				{Choice: shapeDiamond, Label: "Diamond", IsCompatible: isNotHexagonal},
				{Choice: shapeHexagon, Label: "Hexagon", IsCompatible: isHexagonal},
			},
		}),
	}
}

func defineLatticeSettings() []*settings.Definition {
	return []*settings.Definition{
		latticeSetting.Define(latticeRectangular, settings.Definition{
			Label: "Lattice", Help: "How the units are joined: a sheet of squares or hexagons, or an open or closed line.",
			Group: latticeGroup, RestartsRun: true,
			Options: []settings.Option{
				{Choice: latticeRectangular, Label: "Grid"}, {Choice: latticeHexagonal, Label: "Hex"},
				{Choice: latticeChain, Label: "Chain"}, {Choice: latticeRing, Label: "Ring"},
			},
		}),
		rowCountSetting.DefineAuto(newAxisLengthDefault(1), settings.Definition{
			Label: "Rows", Help: "The number of rows of units.",
			Group: latticeGroup, RestartsRun: true, IsVisible: isTwoDimensional,
			Min: 1, Max: 1000, Slider: settings.Slider{Min: 1, Max: 40},
		}),
		columnCountSetting.DefineAuto(newAxisLengthDefault(60), settings.Definition{
			Label: "Columns", Help: "The number of units in a row.",
			Group: latticeGroup, RestartsRun: true, IsVisible: isTwoDimensional,
			Min: 1, Max: 1000, Slider: settings.Slider{Min: 1, Max: 40},
		}),
		unitCountSetting.DefineAuto(getDefaultUnitCount, settings.Definition{
			Label: "Units", Help: "The number of units in a chain or ring; automatically, as many as cols.",
			Group: latticeGroup, RestartsRun: true, IsVisible: isOneDimensional,
			Min: 1, Max: 100_000, Slider: settings.Slider{Min: 2, Max: 400, IsLogarithmic: true},
		}),
		wrapSetting.Define(wrapNone, settings.Definition{
			Label: "Wrapping", Help: "Joins the left edge to the right, and for a torus the top to the bottom too.",
			Group: latticeGroup, Section: settings.SectionAdvanced, RestartsRun: true, IsVisible: isTwoDimensional,
			Options: []settings.Option{
				{Choice: wrapNone, Label: "None"}, {Choice: wrapCylinder, Label: "Cylinder"}, {Choice: wrapTorus, Label: "Torus"},
			},
		}),
	}
}

func defineRuleSettings() []*settings.Definition {
	return []*settings.Definition{
		ruleSetting.Define(ruleOnline, settings.Definition{
			Label: "Learn from", Help: "One sample at a time, or the whole data at once with no learning rate.",
			Group: settings.LearningGroup, Section: settings.SectionAdvanced, RestartsRun: true,
			Options: []settings.Option{{Choice: ruleOnline, Label: "Each sample"}, {Choice: ruleBatch, Label: "Whole batch"}},
		}),
		metricSetting.DefineAuto(getDefaultMetric, settings.Definition{
			Label: "Winner by", Help: "The nearest unit wins, or inputs and weights have length 1 and the largest w·x wins.",
			Group: settings.LearningGroup, Section: settings.SectionAdvanced, RestartsRun: true,
			Options: []settings.Option{{Choice: metricEuclidean, Label: "Distance"}, {Choice: metricDotProduct, Label: "Dot product"}},
		}),
	}
}

func getLattice(s settings.Values) som.Lattice {
	if isOneDimensional(s) {
		return som.Lattice{RowCount: 1, ColumnCount: s.Get(unitCountSetting), WrapsColumns: s.Get(latticeSetting) == latticeRing}
	}
	return som.Lattice{
		RowCount: s.Get(rowCountSetting), ColumnCount: s.Get(columnCountSetting), IsHexagonal: isHexagonal(s),
		WrapsColumns: s.Get(wrapSetting) != wrapNone, WrapsRows: s.Get(wrapSetting) == wrapTorus,
	}
}

func getNeighborhood(s settings.Values) som.Neighborhood {
	shapes := map[string]som.Shape{shapeCircle: som.Circle, shapeSquare: som.Square, shapeDiamond: som.Diamond, shapeHexagon: som.Hexagon}
	kernels := map[string]som.Kernel{
		kernelGaussian: som.Gaussian, kernelBubble: som.Bubble, kernelTopHat: som.TopHat, kernelMexicanHat: som.MexicanHat,
	}
	n := som.Neighborhood{
		Shape: shapes[s.Get(shapeSetting)], Kernel: kernels[s.Get(kernelSetting)], InhibitionStrength: s.Get(inhibitionSetting),
	}
	if n.Kernel == som.Bubble && s.Get(taperedSetting) {
		n.Kernel = som.TaperedBubble
	}
	return n
}

func getDistanceMetric(s settings.Values) codebook.Metric {
	if usesDotProduct(s) {
		return codebook.DotProduct
	}
	return codebook.Euclidean
}

func validateSettings(s settings.Values) error {
	lattice := getLattice(s)
	if lattice.IsHexagonal && lattice.WrapsRows && lattice.RowCount%2 == 1 {
		return i18n.Error("a hex lattice closes into a torus only with an even number of rows: add or remove a row")
	}
	return run.ValidateNetworkSize(lattice.GetUnitCount(), s.GetTable().GetDimension())
}
