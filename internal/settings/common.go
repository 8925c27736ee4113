package settings

import (
	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
)

// The settings that every scene declares through DefineCommonSettings.
var (
	Dataset    = NewChoice("data")
	PointCount = NewInteger("points")
	StepCount  = NewInteger("steps")
	Seed       = NewInteger("seed")
)

// The settings that run.Sampler follows if a scene declares them.
var (
	Order = NewChoice("order")
	Scale = NewChoice("scale")
)

// CustomDataset is the value of Dataset while a run uses an imported or drawn table.
const CustomDataset = "own"

// MaxStepCount is the length of the longest run.
const MaxStepCount = 1_000_000_000

// The values of Definition.Group that scenes share.
const (
	LearningGroup = "Learning"
	InputGroup    = "Input"
	RunGroup      = "Run"
)

// DefineCommonSettings declares Dataset, PointCount, StepCount and Seed. The window shows thumbnails of featuredDatasets,
// the first of which is the default.
func DefineCommonSettings(getDefaultStepCount func(Values) int, featuredDatasets ...string) []*Definition {
	var options []Option
	for _, generator := range builtin.Definitions {
		options = append(options, Option{Choice: generator.Name, Label: generator.Title})
	}
	options = append(options, Option{Choice: CustomDataset, Label: "Your own data"})
	return []*Definition{
		Dataset.Define(featuredDatasets[0], Definition{
			Label: "Data", Help: "What the network learns from.", Group: InputGroup,
			Options: options, FeaturedDatasets: featuredDatasets, RestartsRun: true,
		}),
		PointCount.DefineAuto(getDefaultPointCount, Definition{
			Label: "Points", Help: "How many points are drawn from the distribution.", Group: InputGroup, Section: SectionAdvanced,
			Max: 1_000_000, Slider: Slider{10, 10_000, true}, RestartsRun: true,
			IsVisible: func(s Values) bool { return getDefaultPointCount(s) > 0 },
		}),
		StepCount.DefineAuto(getDefaultStepCount, Definition{
			Label: "Length", Symbol: "T", Help: "The number of steps, over which the schedules run.",
			Group: RunGroup, Section: SectionAdvanced, Max: MaxStepCount, Slider: Slider{10, 100_000, true}, RestartsRun: true,
		}),
		Seed.Define(1, Definition{
			Label: "Seed", Help: "The same seed gives the same start, data and order.", Group: RunGroup, Section: SectionHidden,
			Max: 1 << 53, RestartsRun: true,
		}),
	}
}

// getDefaultPointCount returns 0 unless the dataset is generated from a distribution.
func getDefaultPointCount(s Values) int {
	generator, _ := builtin.FindDefinition(s.Get(Dataset))
	return generator.DefaultRowCount
}

// NewFixedStepCount returns a default step count for DefineCommonSettings that depends on no other setting.
func NewFixedStepCount(stepCount int) func(Values) int { return func(Values) int { return stepCount } }

// The choices of Order.
const (
	OrderShuffle = "shuffle"
	OrderCyclic  = "cyclic"
	OrderRandom  = "random"
)

// DefineOrder declares Order.
func DefineOrder(defaultOrder string) *Definition {
	return Order.Define(defaultOrder, Definition{
		Label: "Order", Help: "Reshuffled each epoch, always the same, or drawn with replacement.",
		Group: InputGroup, Section: SectionAdvanced, RestartsRun: true,
		Options: []Option{
			{Choice: OrderShuffle, Label: "Shuffled"}, {Choice: OrderCyclic, Label: "Cyclic"}, {Choice: OrderRandom, Label: "Random"},
		},
	})
}

// DefineScale declares Scale. getDefaultMethod gives the default for measured tables; synthetic, one-hot and binary data
// are unscaled by default.
func DefineScale(getDefaultMethod func(Values) string) *Definition {
	selectMethod := func(s Values) string {
		method, table := getDefaultMethod(s), s.GetTable()
		switch {
		case table.IsSynthetic || table.OneHotColumnCount > 0 || table.IsBinary():
			return dataset.ScalingNone
		case table.ImageWidth > 0 && method == dataset.ScalingStandard:
			return dataset.ScalingCommon // standardizing would amplify pixels of low variance
		}
		return method
	}
	return Scale.DefineAuto(selectMethod, Definition{
		Label: "Scaling", Help: "Rescales the columns, so that none drowns the others.",
		Group: InputGroup, Section: SectionAdvanced, RestartsRun: true,
		Options: []Option{
			{Choice: dataset.ScalingNone, Label: "None"}, {Choice: dataset.ScalingStandard, Label: "Standardize"},
			{Choice: dataset.ScalingMinMax, Label: "From 0 to 1"}, {Choice: dataset.ScalingCommon, Label: "One common factor"},
		},
	})
}
