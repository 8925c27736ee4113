package art_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/art"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func parseBits(patterns ...string) [][]float64 { return builtin.NewBinaryTable(patterns...).Rows }

type trainableNetwork[N any] interface {
	TrainStep(x []float64, learningRate float64, trace *art.StepTrace[N]) art.SearchTrace
}

// trainEpoch trains on every pattern once. It returns the winners, numbered from 1 (0 for none), and the number of resets.
func trainEpoch[N trainableNetwork[N]](network N, patterns [][]float64, learningRate float64) (winners []int, resetCount int) {
	for _, x := range patterns {
		trace := network.TrainStep(x, learningRate, nil)
		winners, resetCount = append(winners, trace.Winner+1), resetCount+trace.CountResets()
	}
	return winners, resetCount
}

func assertEpochWinners[N trainableNetwork[N]](t *testing.T, network N, patterns [][]float64, expected ...int) (resetCount int) {
	t.Helper()
	actual, resetCount := trainEpoch(network, patterns, 1)
	if !slices.Equal(actual, expected) {
		t.Errorf("the winners are %v, expected %v", actual, expected)
	}
	return resetCount
}

func assertTemplates(t *testing.T, network *art.ART1, expected [][]float64) {
	t.Helper()
	var actual [][]float64
	for _, category := range network.Categories {
		actual = append(actual, category.Template)
	}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("the templates are %v, expected %v", actual, expected)
	}
}

func TestART1MatchesReferenceImplementations(t *testing.T) {
	type reference struct {
		Tolerance, Vigilance, L float64
		Inputs                  [][]float64
		Order                   []int
		Expected                struct {
			Winners   []int
			Templates [][]float64
			BottomUp  [][]float64 `json:"bottom_up"`
		}
	}
	for _, name := range []string{"art1", "art1-uncommitted"} {
		t.Run(name, func(t *testing.T) {
			fixture := nettest.LoadReference[reference](t, name)
			network := art.NewART1(len(fixture.Inputs[0]), fixture.L-1, fixture.Vigilance, 20)
			for step, row := range fixture.Order {
				if actual := network.TrainStep(fixture.Inputs[row], 1, nil).Winner; actual != fixture.Expected.Winners[step] {
					t.Fatalf("step %d has winner %d, expected %d", step, actual, fixture.Expected.Winners[step])
				}
			}
			assertTemplates(t, network, fixture.Expected.Templates)
			for j, category := range network.Categories {
				for i, b := range category.BottomUp { // the reference implementations scale b by L
					nettest.AssertNear(t, "L·b", fixture.L*b, fixture.Expected.BottomUp[j][i], fixture.Tolerance)
				}
			}
		})
	}
}

func TestF1AppliesTwoThirdsRule(t *testing.T) {
	x, topDown := parseBits("0011")[0], parseBits("0101")[0]
	nettest.AssertSliceNear(t, "without gain", art.ComputeF1Activity(x, 0, topDown), parseBits("0001")[0], 0)
	nettest.AssertSliceNear(t, "with gain", art.ComputeF1Activity(x, 1, topDown), parseBits("0111")[0], 0)
}

func TestVigilanceControlsResets(t *testing.T) {
	patterns := parseBits("1100", "0001", "1000", "0011")
	lowVigilanceNetwork := art.NewART1(4, 0.5, 0.4, 20)
	assertEpochWinners(t, lowVigilanceNetwork, patterns, 1, 2, 1, 2)
	assertTemplates(t, lowVigilanceNetwork, parseBits("1000", "0001"))

	highVigilanceNetwork := art.NewART1(4, 0.5, 0.7, 20)
	assertEpochWinners(t, highVigilanceNetwork, patterns[:3], 1, 2, 1)
	actual := highVigilanceNetwork.TrainStep(patterns[3], 1, nil)
	expected := []art.Trial{{Category: 1, Match: 0.5}, {Category: 2, Match: 1}}
	if !slices.Equal(actual.Trials, expected) || !actual.IsNewCategory {
		t.Errorf("0011 has the search %+v, expected the trials %v and a new category", actual, expected)
	}
	nettest.AssertSliceNear(t, "the choices", actual.Choices, []float64{0, 1 / 1.5, 2.0 / 5}, 1e-15)
	for _, expected := range []int{1, 0} {
		if resetCount := assertEpochWinners(t, highVigilanceNetwork, patterns, 4, 2, 1, 3); resetCount != expected {
			t.Errorf("an epoch has %d resets, expected %d", resetCount, expected)
		}
	}
}

// On these patterns, the assignments of a competitive layer with a high constant learning rate oscillate indefinitely.
var oscillationPatterns = parseBits("10111", "01010", "00010", "01100")

func TestFastLearningIsStable(t *testing.T) {
	network := art.NewART1(5, 0.5, 0.5, 20)
	for range 4 {
		assertEpochWinners(t, network, oscillationPatterns, 1, 2, 2, 3)
		assertTemplates(t, network, parseBits("10111", "00010", "01100"))
	}
}

func TestFullNetworkIgnoresUnmatchedInput(t *testing.T) {
	network := art.NewART1(5, 0.5, 0.7, 2)
	assertEpochWinners(t, network, oscillationPatterns, 1, 2, 2, 0)
	for range 2 {
		assertEpochWinners(t, network, oscillationPatterns, 1, 0, 2, 0)
		assertTemplates(t, network, parseBits("10111", "00010"))
	}
}

func TestSlowLearningToleratesOutlier(t *testing.T) {
	for learningRate, expected := range map[float64]string{1: "11100", 0.2: "11110"} {
		network := art.NewART1(5, 0.5, 0.7, 20)
		for range 3 {
			trainEpoch(network, parseBits("11110", "11100", "11110", "11110"), learningRate)
		}
		assertTemplates(t, network, parseBits(expected))
	}
}

func TestSlowLearningStepMatchesManualCalculation(t *testing.T) {
	network := art.NewART1(3, 0.5, 0.7, 20)
	network.TrainStep(parseBits("110")[0], 0.2, nil)
	nettest.AssertSliceNear(t, "t", network.Categories[0].TopDown, []float64{1, 1, 0.8}, 1e-15)
	nettest.AssertSliceNear(t, "b", network.Categories[0].BottomUp, []float64{0.28, 0.28, 0.2}, 1e-15)
}

func TestLowestIndexWinsTieAndEqualMatchPasses(t *testing.T) {
	network := art.NewART1(4, 0.5, 0.5, 20)
	network.AddCategory(parseBits("0110")[0])
	network.AddCategory(parseBits("1001")[0])
	assertEpochWinners(t, network, parseBits("1100"), 1)
}

func TestSearchSkipsZeroInputAndDeletedCategories(t *testing.T) {
	network := art.NewART1(2, 0.5, 0.7, 2)
	trace := network.TrainStep(parseBits("00")[0], 1, nil)
	if !trace.IsZeroInput || trace.Winner != art.NoWinner || len(network.Categories) > 0 {
		t.Errorf("a zero input gives %+v", trace)
	}
	assertEpochWinners(t, network, parseBits("10"), 1)
	network.Deleted[0] = true
	assertEpochWinners(t, network, parseBits("10", "01"), 2, 0)
}

func generatePatterns(t *rapid.T) [][]float64 {
	dimension := rapid.IntRange(1, 9).Draw(t, "dim")
	return rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1}), dimension, dimension), 1, 20).Draw(t, "patterns")
}

func generateART1(t *rapid.T, dimension, capacity int) *art.ART1 {
	return art.NewART1(dimension, rapid.Float64Range(1e-6, 1).Draw(t, "beta"), rapid.Float64Range(0.01, 1).Draw(t, "vigilance"), capacity)
}

func TestART1PreservesInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		patterns := generatePatterns(t)
		network := generateART1(t, len(patterns[0]), rapid.IntRange(1, 8).Draw(t, "capacity"))
		learningRate := rapid.SampledFrom([]float64{1, 0.5, 0.2}).Draw(t, "rate")
		for _, x := range slices.Repeat(patterns, 3) {
			previousNetwork := network.Clone()
			if recallTrace := network.RecallCategory(x); recallTrace.IsNewCategory || !reflect.DeepEqual(network.Clone(), previousNetwork) {
				t.Fatalf("recall changes the network")
			}
			trace := network.TrainStep(x, learningRate, nil)
			assertTrialsAreValid(t, trace, network.Vigilance)
			if len(network.Categories) > network.Capacity {
				t.Fatalf("%d categories exceed the capacity", len(network.Categories))
			}
			for j, category := range network.Categories {
				if j != trace.Winner && !reflect.DeepEqual(category, previousNetwork.GetUnitWeights(j)) {
					t.Fatalf("category %d changes without winning", j)
				}
				nettest.AssertInRange(t, "a template's size", art.ComputeL1Norm(category.Template), 1, float64(len(x)))
				for i, bit := range category.Template {
					nettest.AssertInRange(t, "a template's bit", bit, 0, previousNetwork.GetUnitWeights(j).Template[i])
					if learningRate == 1 {
						nettest.AssertNear(t, "b", category.BottomUp[i], bit/(network.Beta+art.ComputeL1Norm(category.Template)), 1e-15)
					}
				}
			}
		}
	})
}

func assertTrialsAreValid(t *rapid.T, trace art.SearchTrace, vigilance float64) {
	isTested := map[int]bool{}
	for i, trial := range trace.Trials {
		if isTested[trial.Category] || (trial.Match >= vigilance-1e-9) != (trial.Category == trace.Winner) {
			t.Fatalf("trial %d of %+v is a duplicate, or contradicts the vigilance test", i, trace)
		}
		if i > 0 && trace.Choices[trial.Category] > trace.Choices[trace.Trials[i-1].Category]+1e-9 {
			t.Fatalf("%+v is not in order of choice", trace)
		}
		isTested[trial.Category] = true
	}
}

func TestRepeatedEpochsConvergeToDirectAccess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		patterns := generatePatterns(t)
		network := generateART1(t, len(patterns[0]), 1000)
		if rapid.Bool().Draw(t, "maximum vigilance") {
			network.Vigilance = 1
		}
		for range len(patterns[0]) + 1 {
			trainEpoch(network, patterns, 1)
		}
		convergedNetwork := network.Clone()
		winners, resetCount := trainEpoch(network, patterns, 1)
		if resetCount > 0 || !reflect.DeepEqual(network.Clone(), convergedNetwork) {
			t.Fatalf("an epoch after convergence has %d resets, or changes the weights", resetCount)
		}
		for a := range patterns {
			for b := range a {
				if network.Vigilance == 1 && winners[a] == winners[b] && !slices.Equal(patterns[a], patterns[b]) {
					t.Fatalf("at vigilance 1, %v and %v share a category", patterns[a], patterns[b])
				}
			}
		}
	})
}

func assertTracedStep[N trainableNetwork[N]](t *testing.T, newNetwork func() N) {
	t.Helper()
	patterns := parseBits("0011", "0110")
	tracedNetwork, referenceNetwork := newNetwork(), newNetwork()
	trainEpoch(tracedNetwork, patterns[:1], 1)
	trainEpoch(referenceNetwork, patterns[:1], 1)

	var trace art.StepTrace[N]
	search := tracedNetwork.TrainStep(patterns[1], 0.5, &trace)
	expected := art.StepTrace[N]{Input: patterns[1], LearningRate: 0.5, Search: search, PreviousNetwork: referenceNetwork}
	if !reflect.DeepEqual(trace, expected) {
		t.Errorf("%T: the trace is %+v, expected %+v", tracedNetwork, trace, expected)
	}
	referenceNetwork.TrainStep(patterns[1], 0.5, nil)
	if !reflect.DeepEqual(tracedNetwork, referenceNetwork) {
		t.Errorf("%T: tracing changes the result of the step", tracedNetwork)
	}
}

func TestTraceHoldsNetworkBeforeUpdate(t *testing.T) {
	assertTracedStep(t, func() *art.ART1 { return art.NewART1(4, 0.5, 0.4, 20) })
	assertTracedStep(t, func() *art.ART2 { return art.NewART2(4, 0.1, 0.9, 5, 20) })
	assertTracedStep(t, func() *art.Fuzzy { return art.NewFuzzy(4, 0.5, 0.4, 20) })
}
