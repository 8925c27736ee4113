package builtin

import (
	"math"
	"math/rand/v2"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
)

func TestEmbeddedDatasetsHavePublishedSize(t *testing.T) {
	for name, expected := range map[string][3]int{
		"iris": {150, 4, 3}, "wine": {178, 13, 3}, "digits": {1797, 64, 10}, "animals": {16, 13, 16}, "rabbit-lens": {71, 2, 0},
	} {
		definition, _ := FindDefinition(name)
		table := definition.CreateTable(0, nil)
		if classes, _ := table.ComputeClasses(); [3]int{len(table.Rows), table.GetDimension(), len(classes)} != expected {
			t.Errorf("%s has %d rows, %d columns and %d classes", name, len(table.Rows), table.GetDimension(), len(classes))
		}
		if name == "rabbit-lens" {
			nettest.AssertSliceNear(t, "rabbit means", dataset.ComputeColumnStatistics(table.Rows, 2).Mean,
				[]float64{17276.0 / 71, 10325.66 / 71}, 1e-9)
		}
	}
}

func TestDistributionsHaveExpectedMoments(t *testing.T) {
	computeStatistics := func(name string) dataset.ColumnStatistics {
		definition, _ := FindDefinition(name)
		return dataset.ComputeColumnStatistics(definition.CreateTable(20_000, rand.New(rand.NewPCG(1, 1))).Rows, 2)
	}
	nettest.AssertSliceNear(t, "square", computeStatistics("square").StandardDeviation,
		[]float64{1 / math.Sqrt(12), 1 / math.Sqrt(12)}, 0.005)
	nettest.AssertSliceNear(t, "uneven", computeStatistics("uneven").Mean, []float64{0.35, 0.5}, 0.005)
	nettest.AssertSliceNear(t, "triangle", computeStatistics("triangle").Mean, []float64{0.5, 1.0 / 3}, 0.005)
	nettest.AssertSliceNear(t, "cloud", computeStatistics("cloud").StandardDeviation,
		[]float64{math.Sqrt(0.8125), math.Sqrt(0.4375)}, 0.015)
}
