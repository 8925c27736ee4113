package supervised

import (
	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/internal/settings"
)

var (
	testPointCountSetting = settings.NewInteger("test-points")
	holdoutSetting        = settings.NewNumber("holdout")
)

const (
	// streamTestSet is the ID of the random stream for the test set. Saved experiments depend on its value.
	streamTestSet settings.StreamID = 5

	maxClassCount = 100
)

// DefineSettings declares the settings for the dataset, test set, seed, run length, sample order and scaling.
func DefineSettings(computeDefaultStepCount func(settings.Values) int) []*settings.Definition {
	return append(
		settings.DefineCommonSettings(computeDefaultStepCount, twoGaussiansName, "moons", "circles", "clusters", "blobs", "iris"),
		testPointCountSetting.Define(10_000, settings.Definition{
			Label: "Test points", Help: "How many fresh points from the same distribution the accuracy is measured on.",
			Group: settings.InputGroup, Section: settings.SectionAdvanced, Max: 1_000_000,
			Slider: settings.Slider{Min: 100, Max: 32_000, IsLogarithmic: true}, RestartsRun: true, IsVisible: isGenerated,
		}),
		holdoutSetting.DefineAuto(getDefaultHoldout, settings.Definition{
			Label: "Held out for testing", Help: "The share of the rows that is never learned from, and only tested on.",
			Group: settings.InputGroup, Section: settings.SectionAdvanced, Max: 0.9, Slider: settings.Slider{Max: 0.9}, RestartsRun: true,
			IsVisible: func(s settings.Values) bool { return !isGenerated(s) },
		}),
		settings.DefineOrder(settings.OrderShuffle),
		settings.DefineScale(func(settings.Values) string { return dataset.ScalingStandard }),
	)
}

// getDefaultHoldout returns 0.3, or 0 for synthetic data, fewer than 50 labeled rows, or cyclic order.
func getDefaultHoldout(s settings.Values) float64 {
	if s.GetTable().IsSynthetic || countLabeledRows(s) < 50 || s.Get(settings.Order) == settings.OrderCyclic {
		return 0
	}
	return 0.3
}

func isGenerated(s settings.Values) bool {
	generator, _ := builtin.FindDefinition(s.Get(settings.Dataset))
	return generator.DefaultRowCount > 0
}

// ValidateSettings rejects data with fewer than 2 or more than 100 classes. Interactively drawn data is accepted, since its
// second class may be added later.
func ValidateSettings(s settings.Values) error {
	table := s.GetTable()
	if len(table.Rows) == 0 || table.IsSynthetic && !isGenerated(s) {
		return nil
	}
	switch names, _ := table.ComputeClasses(); {
	case len(names) == 0 && table.LabelColumnNumber > 0 && countLabeledRows(s) > 0:
		return i18n.Errorf("this network learns from classes, and the data has none, since the label %q is continuous: choose "+
			"another label, or predict it with the scene delta", table.TextColumns[table.LabelColumnNumber-1].Name)
	case len(names) == 0:
		return i18n.Error(
			"this network learns from classes, and the data has none: pick labeled data such as two-gaussians, draw points of two " +
				"classes, or give a table with a label column")
	case len(names) == 1:
		return i18n.Error("all the rows have the same class, so there is nothing to tell apart: give data with two classes or more")
	case len(names) > maxClassCount:
		return i18n.Errorf("the labels make %d classes, and the limit is %d: choose a label column that names classes, not rows",
			len(names), maxClassCount)
	}
	return nil
}

// CountClasses returns the initial number of classes, at least 2.
func CountClasses(s settings.Values) int { return len(s.GetTable().ListClassNames(2)) }

// CountTrainingRows returns the initial number of training rows.
func CountTrainingRows(s settings.Values) int {
	rowCount := countLabeledRows(s)
	return rowCount - countHoldoutRows(rowCount, getHoldoutFraction(s))
}

func countLabeledRows(s settings.Values) int {
	return len(s.GetTable().Rows) - s.GetTable().CountUnlabeledRows()
}

func getHoldoutFraction(s settings.Values) float64 {
	if isGenerated(s) {
		return 0
	}
	return s.Get(holdoutSetting)
}

func countHoldoutRows(rowCount int, fraction float64) int {
	return int(float64(rowCount)*fraction + 1e-9)
}

// twoGaussiansName names the dataset with a known Bayes boundary: class 1 is N((0, 0), I), class 2 is N((2, 0), 4I), and the
// priors are equal.
const twoGaussiansName = "two-gaussians"

// IsTwoGaussians reports whether the dataset is the generated two-gaussians dataset, edited or not.
func IsTwoGaussians(s settings.Values) bool {
	return s.GetTable().Name == twoGaussiansName && s.GetTable().IsSynthetic
}
