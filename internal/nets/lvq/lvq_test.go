package lvq_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/codebook"
	"selforg/internal/nets/lvq"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

type referenceCase struct {
	Tolerance, Window, Epsilon float64
	Inputs                     [][]float64
	Labels, Order              []int
	Rate                       []float64
	InitialRate                float64     `json:"initial_rate"`
	InitialWeights             [][]float64 `json:"initial_weights"`
	PrototypeLabels            []int       `json:"prototype_labels"`
	Expected                   struct {
		Weights   [][]float64
		Predicted []int
	}
}

func TestRulesMatchRReference(t *testing.T) {
	for name, rule := range map[string]lvq.Rule{"lvq1": lvq.LVQ1, "olvq1": lvq.OLVQ1, "lvq2.1": lvq.LVQ21, "lvq3": lvq.LVQ3} {
		reference := nettest.LoadReference[referenceCase](t, name)
		network := lvq.NewNetwork(codebook.NewCodebook(reference.InitialWeights, codebook.Euclidean), reference.PrototypeLabels)
		network.Rule, network.Window, network.Epsilon = rule, reference.Window, reference.Epsilon
		for step, rowIndex := range reference.Order {
			learningRate := reference.InitialRate
			if reference.Rate != nil {
				learningRate = reference.Rate[step]
			}
			network.TrainStep(reference.Inputs[rowIndex], reference.Labels[rowIndex], learningRate, nil)
		}
		nettest.AssertRowsNear(t, name+" weights", network.Codebook.GetWeightRows(), reference.Expected.Weights, reference.Tolerance)
		for i, x := range reference.Inputs {
			if actual := network.PredictClass(x); actual != reference.Expected.Predicted[i] {
				t.Errorf("%s predicts class %d for input %d, expected %d", name, actual, i, reference.Expected.Predicted[i])
			}
		}
	}
}

func TestLVQ1ScalesOnlyWinnerDistance(t *testing.T) {
	pointGenerator, classGenerator := rapid.SliceOfN(rapid.Float64Range(-5, 5), 3, 3), rapid.IntRange(0, 2)
	rapid.Check(t, func(t *rapid.T) {
		initialCodebook := codebook.NewCodebook(rapid.SliceOfN(pointGenerator, 4, 4).Draw(t, "weights"), codebook.Euclidean)
		labels := rapid.SliceOfN(classGenerator, 4, 4).Draw(t, "labels")
		x, y, learningRate := pointGenerator.Draw(t, "x"), classGenerator.Draw(t, "class"), rapid.Float64Range(0, 1).Draw(t, "rate")
		network, winner := lvq.NewNetwork(initialCodebook.Clone(), slices.Clone(labels)), initialCodebook.FindWinner(x)
		network.TrainStep(x, y, learningRate, nil)
		expectedFactor := 1 + learningRate
		if labels[winner] == y {
			expectedFactor = 1 - learningRate
		}
		nettest.AssertNear(t, "the winner's distance", network.Codebook.ComputeDistance(winner, x),
			expectedFactor*initialCodebook.ComputeDistance(winner, x), 1e-12)
		for j := range labels {
			if j != winner && !slices.Equal(network.Codebook.GetUnitWeights(j), initialCodebook.GetUnitWeights(j)) ||
				network.Labels[j] != labels[j] {
				t.Errorf("prototype %d changed", j)
			}
		}
	})
}

func TestLVQ21UpdatesOnlyInsideWindow(t *testing.T) {
	// With prototypes at 0 and 1 and ω = 0.3, the window runs from 0.35 to 0.65.
	for x, expected := range map[float64][]float64{0.34: {0, 1}, 0.36: {-0.036, 0.936}, 0.64: {-0.064, 0.964}, 0.66: {0, 1}} {
		network := lvq.NewNetwork(codebook.NewCodebook([][]float64{{0}, {1}}, codebook.Euclidean), []int{0, 1})
		network.Rule, network.Window = lvq.LVQ21, 0.3
		network.TrainStep([]float64{x}, 1, 0.1, nil)
		nettest.AssertSliceNear(t, "weights", network.Codebook.GetComponent(0), expected, 1e-12)
	}
}

func TestDisabledPrototypesAreIgnored(t *testing.T) {
	for _, rule := range []lvq.Rule{lvq.LVQ1, lvq.OLVQ1, lvq.LVQ21, lvq.LVQ3} {
		network := lvq.NewNetwork(codebook.NewCodebook([][]float64{{0}}, codebook.Euclidean), []int{0})
		network.Rule = rule
		network.Codebook.ToggleDisabled(0)
		updates := network.TrainStep([]float64{1}, 0, 0.5, nil)
		if updates[0].UnitIndex != -1 || network.PredictClass([]float64{1}) != -1 || network.Codebook.GetUnitWeights(0)[0] != 0 {
			t.Errorf("rule %d used a disabled prototype: %v", rule, updates)
		}
	}
}

func TestTrainStepTraceMatchesManualCalculation(t *testing.T) {
	// The distance ratio 0.4/0.6 exceeds 0.7/1.3, so x is in the window, and only the runner-up has its class.
	network := lvq.NewNetwork(codebook.NewCodebook([][]float64{{0}, {1}}, codebook.Euclidean), []int{0, 1})
	network.Rule, network.Window = lvq.LVQ21, 0.3
	var trace lvq.StepTrace
	updates := network.TrainStep([]float64{0.4}, 1, 0.1, &trace)
	if expected := [2]lvq.Update{{UnitIndex: 0, Gain: -0.1}, {UnitIndex: 1, Gain: 0.1}}; updates != expected || trace.Updates != expected {
		t.Errorf("updates %v with traced updates %v, expected %v", updates, trace.Updates, expected)
	}
	nettest.AssertSliceNear(t, "distances", trace.Distances, []float64{0.4, 0.6}, 1e-15)
	nettest.AssertSliceNear(t, "previous weights", trace.PreviousCodebook.GetComponent(0), []float64{0, 1}, 0)
}

func TestEveryInitializationSeparatesTwoDistantClasses(t *testing.T) {
	set := lvq.TrainingSet{Rows: [][]float64{{0}, {1}, {9}, {10}}, ClassIndices: []int{0, 0, 1, 1}}
	for name, initializeNetwork := range map[string]func(*lvq.Network, lvq.TrainingSet, *rand.Rand){
		"samples": (*lvq.Network).InitializeFromSamples, "SOM": (*lvq.Network).PretrainSOM, "LVQ1": (*lvq.Network).PretrainLVQ1,
	} {
		// Initially the prototype of class 0 is nearest to every sample.
		prototypes := codebook.NewCodebook([][]float64{{8}, {14}}, codebook.Euclidean)
		network := lvq.NewNetwork(prototypes, lvq.NewCyclicLabels(2, 2))
		initializeNetwork(network, set, rand.New(rand.NewPCG(1, 2)))
		for j, weight := range prototypes.GetComponent(0) {
			classMinimum := 9 * float64(network.Labels[j])
			nettest.AssertInRange(t, name+" prototype", weight, classMinimum-1, classMinimum+2)
		}
	}
}
