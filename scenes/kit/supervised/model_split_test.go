package supervised

import (
	"math"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/scenetest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func parseSettings(t *testing.T, assignments string) settings.Values {
	t.Helper()
	return scenetest.ApplyAssignments(t, (&run.Definition{Settings: DefineSettings(settings.NewFixedStepCount(1))}).GetDefaultSettings(),
		assignments)
}

func TestBayesRadiusAndAccuracy(t *testing.T) {
	nettest.AssertNear(t, "the radius", bayesRadius, 2.3398, 5e-5)
	// Integrate a class density over the Bayes circle in polar coordinates.
	integrateDensity := func(mean, variance float64) (probability float64) {
		const radialStepCount, angularStepCount = 500, 200
		for i := range radialStepCount {
			r := (float64(i) + 0.5) * bayesRadius / radialStepCount
			for k := range angularStepCount {
				sin, cos := math.Sincos(2 * math.Pi * float64(k) / angularStepCount)
				x, y := bayesCenter.X+r*cos-mean, r*sin
				probability += math.Exp(-(x*x+y*y)/(2*variance)) / variance * r * bayesRadius / radialStepCount / angularStepCount
			}
		}
		return probability
	}
	firstClassError, secondClassError := 1-integrateDensity(0, 1), integrateDensity(2, 4)
	nettest.AssertSliceNear(t, "class errors and Bayes accuracy", []float64{firstClassError, secondClassError, BayesAccuracy},
		[]float64{0.1056, 0.2642, 1 - (firstClassError+secondClassError)/2}, 5e-5)
}

func TestGeneratedTestSetIsIndependentAndIdenticallyDistributed(t *testing.T) {
	split, _ := NewTrainTestSplit(parseSettings(t, "test-points=32000"))
	testSet := split.TestSet
	if len(split.TrainingSet.Rows) != 500 || len(testSet.Rows) != 32_000 || slices.Equal(testSet.Rows[0], split.TrainingSet.Rows[0]) {
		t.Fatalf("%d training and %d test rows, starting with %v and %v", len(split.TrainingSet.Rows), len(testSet.Rows),
			split.TrainingSet.Rows[0], testSet.Rows[0])
	}
	nettest.AssertNear(t, "the Bayes rule's accuracy", testSet.ComputeAccuracy(func(i int) int {
		if math.Hypot(testSet.Rows[i][0]+2.0/3, testSet.Rows[i][1]) < 2.3398 {
			return 0
		}
		return 1
	}), 0.8151, 0.006)
}

func TestHoldoutIsStratifiedAndExcludedFromScaling(t *testing.T) {
	s := parseSettings(t, "data=iris")
	split, sampler := NewTrainTestSplit(s)
	counts := make([]int, 3)
	for _, class := range split.TestSet.ClassIndices {
		counts[class]++
	}
	if !slices.Equal(counts, []int{15, 15, 15}) || len(sampler.Rows) != 105 || CountTrainingRows(s) != 105 {
		t.Errorf("test rows per class = %v, training rows = %d, CountTrainingRows = %d", counts, len(sampler.Rows), CountTrainingRows(s))
	}
	nettest.AssertSliceNear(t, "the training mean", dataset.ComputeColumnStatistics(split.TrainingSet.Rows, 4).Mean,
		make([]float64, 4), 1e-12)
}

func TestEditsPreserveClassIndicesAndHoldoutRows(t *testing.T) {
	table := &dataset.Table{Columns: []string{"x", "y"}, Rows: [][]float64{{0, 0}, {1, 0}, {2, 0}, {3, 0}}}
	table = table.WithLabels("kind", []string{"a", "a", "b", "b"})
	s := parseSettings(t, "holdout=0.5 scale=none").WithTable(table)
	split, sampler := NewTrainTestSplit(s)
	heldOutRow := split.TestSet.Rows[1]

	// Add a class whose name sorts first, and delete every row of class "a".
	split.ApplySettings(s.WithTable(table.AppendRows([][]float64{{9, 9}}, 3).RemoveRows(func(row []float64) bool { return row[0] < 2 })),
		&sampler)
	if !slices.Equal(sampler.ClassNames, []string{"a", "b", "1"}) || !slices.Equal(sampler.ClassIndices, []int{1, 2}) {
		t.Errorf("ClassNames = %v, ClassIndices = %v", sampler.ClassNames, sampler.ClassIndices)
	}
	nettest.AssertRowsNear(t, "the test set", split.TestSet.Rows, [][]float64{heldOutRow}, 0)
}

func TestValidateSettingsRequiresTwoClasses(t *testing.T) {
	s := parseSettings(t, "")
	singleClassTable := (&dataset.Table{Columns: []string{"x"}, Rows: [][]float64{{0}}}).WithLabels("kind", []string{"a"})
	for expected, invalidSettings := range map[string]settings.Values{
		"has none": parseSettings(t, "data=square"), "same class": s.WithTable(singleClassTable),
	} {
		if err := ValidateSettings(invalidSettings); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error = %v, expected one that contains %q", err, expected)
		}
	}
	if err := ValidateSettings(s.WithTable(dataset.NewEmptyDrawing().AppendRows([][]float64{{0, 0}}, 1))); err != nil {
		t.Errorf("a drawing with one sample is rejected: %v", err)
	}
}

func TestAccuracyFallsBackToTrainingSet(t *testing.T) {
	nettest.AssertNear(t, "without a test set", Accuracy{Train: 0.75, Test: math.NaN()}.getPrimaryValue(), 0.75, 0)
	nettest.AssertNear(t, "with a test set", Accuracy{Train: 0.75, Test: 0.5}.getPrimaryValue(), 0.5, 0)
}
