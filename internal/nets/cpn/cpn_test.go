package cpn_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/cpn"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

// newLookupTable returns a network with one unit per key, whose outstar is the corresponding row of values.
func newLookupTable(metric codebook.Metric, keys, values [][]float64) cpn.Network {
	net := cpn.NewNetwork(codebook.NewCodebook(keys, metric), len(values[0]))
	for j, y := range values {
		net.UpdateOutstar(j, y, 1)
	}
	return net
}

func TestRecallModes(t *testing.T) {
	threeUnits := newLookupTable(codebook.Euclidean, [][]float64{{0}, {4}, {9}}, [][]float64{{10}, {30}, {100}})
	singleUnit := newLookupTable(codebook.Euclidean, [][]float64{{0}}, [][]float64{{10}})
	identicalInstars := newLookupTable(codebook.Euclidean, [][]float64{{1}, {1}}, [][]float64{{10}, {30}})
	for _, testCase := range []struct {
		name     string
		net      cpn.Network
		mode     cpn.RecallMode
		expected float64
	}{
		{"one winner", threeUnits, cpn.RecallWinner, 10}, {"superposing", threeUnits, cpn.RecallSuperposition, 40},
		{"interpolating", threeUnits, cpn.RecallInterpolation, 15},
		{"superposing one unit", singleUnit, cpn.RecallSuperposition, 10},
		{"interpolating one unit", singleUnit, cpn.RecallInterpolation, 10},
		{"interpolating at no distance", identicalInstars, cpn.RecallInterpolation, 10},
	} {
		nettest.AssertSliceNear(t, testCase.name, testCase.net.RecallOutput([]float64{1}, testCase.mode).Output,
			[]float64{testCase.expected}, 1e-12)
	}
}

func TestUpdateOutstarChangesOnlyWinner(t *testing.T) {
	net := cpn.NewNetwork(codebook.NewCodebook([][]float64{{0}, {1}, {2}}, codebook.Euclidean), 2)
	initialNetwork := net.CloneWithInstars(net.Instars)
	net.UpdateOutstar(1, []float64{4, 8}, 0.5)
	net.UpdateOutstar(1, []float64{4, 0}, 0.25)
	net.UpdateOutstar(2, []float64{4, 0}, 0)
	nettest.AssertRowsNear(t, "outstars", net.Outstars, [][]float64{{0, 0}, {2.5, 3}, {0, 0}}, 0)
	nettest.AssertRowsNear(t, "the copy's outstars", initialNetwork.Outstars, [][]float64{{0, 0}, {0, 0}, {0, 0}}, 0)
	for x, expected := range []bool{true, false, true} {
		if actual := net.RecallOutput([]float64{float64(x)}, cpn.RecallWinner).IsUntrained; actual != expected {
			t.Errorf("unit %d: IsUntrained = %t, expected %t", x, actual, expected)
		}
	}
}

func TestOutputIsNilWithoutWinner(t *testing.T) {
	net := newLookupTable(codebook.Euclidean, [][]float64{{0, 0}}, [][]float64{{1, 2}})
	nilInputPrediction := net.RecallOutput(nil, cpn.RecallWinner)
	net.Instars.ToggleDisabled(0)
	subnetwork := net.SelectColumns(cpn.ColumnRange{To: 1}, cpn.ColumnRange{From: 1, To: 2})
	disabledUnitPrediction := subnetwork.RecallOutput([]float64{0}, cpn.RecallSuperposition)
	if nilInputPrediction.Output != nil || disabledUnitPrediction.Output != nil {
		t.Errorf("predictions = %v and %v, expected nil outputs", nilInputPrediction, disabledUnitPrediction)
	}
}

func TestBidirectionalRecall(t *testing.T) {
	pairs := [][]float64{{-2, 4}, {1, 1}, {2, 4}}
	net := newLookupTable(codebook.Euclidean, pairs, pairs)
	x := cpn.ColumnRange{To: 1}
	y := cpn.ColumnRange{From: 1, To: 2}
	nettest.AssertSliceNear(t, "y of 1.8", net.SelectColumns(x, y).RecallOutput([]float64{1.8}, cpn.RecallWinner).Output, []float64{4}, 0)
	nettest.AssertSliceNear(t, "one branch for y = 4", net.SelectColumns(y, x).RecallOutput([]float64{4}, cpn.RecallWinner).Output,
		[]float64{-2}, 0)

	// The input columns of the first unit have a small norm and are parallel to the input.
	pairs = [][]float64{{0.28, 0, 0.96}, {0.6, 0.8, 0}}
	subnetwork := newLookupTable(codebook.DotProduct, pairs, pairs).SelectColumns(cpn.ColumnRange{To: 2}, cpn.ColumnRange{From: 2, To: 3})
	nettest.AssertSliceNear(t, "by direction", subnetwork.RecallOutput([]float64{1, 0}, cpn.RecallWinner).Output, []float64{0.96}, 0)
}

func TestInterpolationIsConvexCombination(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pointGenerator := rapid.SliceOfN(rapid.Float64Range(-5, 5), 2, 2)
		keys := rapid.SliceOfN(pointGenerator, 1, 6).Draw(t, "keys")
		net := newLookupTable(codebook.Euclidean, keys, keys)
		coefficients := net.RecallOutput(pointGenerator.Draw(t, "x"), cpn.RecallInterpolation).Coefficients
		nettest.AssertNear(t, "sum of coefficients", floats.Sum(coefficients), 1, 1e-12)
		nettest.AssertInRange(t, "minimum coefficient", slices.Min(coefficients), 0, coefficients[0])
		nettest.AssertInRange(t, "winner coefficient", coefficients[0], 0.5-1e-12, 1)
	})
}

func TestEachStageUpdatesOneLayer(t *testing.T) {
	net := cpn.NewNetwork(codebook.NewCodebook([][]float64{{0}, {10}}, codebook.Euclidean), 1)
	x, y := []float64{6}, []float64{4}
	net.TrainStep(x, y, cpn.StepParameters{Stage: cpn.StageInstars, Rate: 0.5}, nil)
	var trace cpn.StepTrace
	winner := net.TrainStep(x, y, cpn.StepParameters{Stage: cpn.StageOutstars, Rate: 0.25}, &trace)
	if winner != 1 || trace.Winner != 1 {
		t.Errorf("winner = %d and trace.Winner = %d, expected 1", winner, trace.Winner)
	}
	nettest.AssertSliceNear(t, "distances", trace.Distances, []float64{6, 2}, 0)
	nettest.AssertRowsNear(t, "instars", net.Instars.GetWeightRows(), [][]float64{{0}, {8}}, 0)
	nettest.AssertRowsNear(t, "previous outstars", trace.PreviousNetwork.Outstars, [][]float64{{0}, {0}}, 0)
	nettest.AssertRowsNear(t, "outstars", net.Outstars, [][]float64{{0}, {1}}, 0)
}
