package hamming_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/hamming"
	"selforg/internal/nets/nettest"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func newMaxnet(epsilon float64) hamming.Network {
	return hamming.Network{Epsilon: epsilon, Saturation: 100}
}

func listActivities(rounds []hamming.Round) (rows [][]float64) {
	for _, round := range rounds {
		rows = append(rows, round.Activities)
	}
	return rows
}

func TestMaxnetActivitiesMatchReference(t *testing.T) {
	result, rounds := newMaxnet(0.2).TraceMaxnet([]float64{.2, .4, .6, .8})
	nettest.AssertRowsNear(t, "y", listActivities(rounds), [][]float64{
		{.2, .4, .6, .8}, {0, .08, .32, .56}, {0, 0, .192, .48}, {0, 0, .096, .4416}, {0, 0, .0077, .4224}, {0, 0, 0, .4209},
	}, 5e-5)
	if expected := (hamming.MaxnetResult{Outcome: hamming.SingleWinner, Winner: 3, RoundCount: 5}); result != expected {
		t.Errorf("result %+v, expected %+v", result, expected)
	}
}

func TestRoundCountGrowsWithWeakInhibitionAndCloseScores(t *testing.T) {
	for _, testCase := range []struct {
		epsilon, thirdScore float64
		roundCount          int
	}{{.01, .6, 91}, {.05, .6, 18}, {.1, .6, 9}, {.24, .6, 4}, {.2, .7, 7}, {.2, .79, 12}, {.2, .799, 18}} {
		actual := newMaxnet(testCase.epsilon).RunMaxnet([]float64{.2, .4, testCase.thirdScore, .8})
		if actual.RoundCount != testCase.roundCount || actual.Winner != 3 {
			t.Errorf("%+v gives %+v", testCase, actual)
		}
	}
}

func TestMaxnetDegenerateOutcomes(t *testing.T) {
	for _, testCase := range []struct {
		name       string
		epsilon    float64
		scores     []float64
		outcome    hamming.Outcome
		winner     int
		roundCount int
	}{
		{"too much inhibition", .7, []float64{.2, .4, .6, .8}, hamming.NoWinner, -1, 1},
		{"no scores", .2, []float64{0, 0}, hamming.NoWinner, -1, 0},
		{"no units", .2, nil, hamming.NoWinner, -1, 0},
		{"one active unit", .2, []float64{0, 3}, hamming.SingleWinner, 1, 0},
		{"tie after the weakest unit is inactive", .2, []float64{1, 3, 3}, hamming.Tied, 1, 1},
		{"tie within rounding error", .2, []float64{0, 1, 1 + 1e-13}, hamming.Tied, 1, 0},
		{"no inhibition", 0, []float64{1, 3, 2}, hamming.IterationLimitReached, 1, 10_000},
	} {
		actual := newMaxnet(testCase.epsilon).RunMaxnet(testCase.scores)
		expected := (hamming.MaxnetResult{Outcome: testCase.outcome, Winner: testCase.winner, RoundCount: testCase.roundCount})
		if actual != expected {
			t.Errorf("%s: result %+v, expected %+v", testCase.name, actual, expected)
		}
	}
}

func TestTraceLengthIsBoundedAtIterationLimit(t *testing.T) {
	_, rounds := newMaxnet(1e-6).TraceMaxnet([]float64{1, 2})
	lastRound := rounds[len(rounds)-1]
	if len(rounds) >= 200 || rounds[50].Number != 50 || lastRound.Number != hamming.MaxRoundCount {
		t.Errorf("%d rounds are traced, up to number %d", len(rounds), lastRound.Number)
	}
	nettest.AssertNear(t, "decrease in the last round", lastRound.PreviousActivities[0]-lastRound.Activities[0],
		1e-6*lastRound.PreviousActivities[1], 1e-15)
}

func TestStoredPrototypeScoresRespectThresholdAndSaturation(t *testing.T) {
	network, x := hamming.NewStoredNetwork([][]float64{{1, 0, 0, 0}, {0, 0, 0, 1}}), []float64{1, 1, 0, 0}
	network.Epsilon, network.Saturation = 0.2, 4
	_, rounds := network.TraceMaxnet(network.ComputeScores(x))
	nettest.AssertRowsNear(t, "y", listActivities(rounds), [][]float64{{3, 1}, {2.8, 0.4}, {2.72, 0}}, 1e-12)

	network.Threshold = 1.5
	nettest.AssertSliceNear(t, "above a threshold", network.ComputeScores(x), []float64{1.5, 0}, 0)
	network.Threshold, network.Saturation = 0, 0.5
	if actual := network.RunMaxnet(network.ComputeScores(x)); actual.Outcome != hamming.Tied {
		t.Errorf("saturated units give %+v, expected a tie", actual)
	}
}

func TestUpdateChangesOnlyWinnerAndNotCopies(t *testing.T) {
	network := hamming.Network{Weights: [][]float64{{.1, .2, .3, .4}, {.4, .3, .2, .1}}, Saturation: 4, Epsilon: 0.2}
	x := []float64{1, 1, 0, 0}
	nettest.AssertSliceNear(t, "scores", network.ComputeScores(x), []float64{.3, .7}, 1e-15)
	clone := network
	network.TrainStep(x, 0.5, nil)
	nettest.AssertRowsNear(t, "weights", network.Weights, [][]float64{{.1, .2, .3, .4}, {.45, .40, .10, .05}}, 1e-15)
	nettest.AssertSliceNear(t, "weights of the clone", clone.Weights[1], []float64{.4, .3, .2, .1}, 0)
}

func TestNearestPrototypeWinsMaxnet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dimension := rapid.IntRange(1, 35).Draw(t, "dimension")
		patternGenerator := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1}), dimension, dimension)
		prototypes, x := rapid.SliceOfN(patternGenerator, 1, 12).Draw(t, "prototypes"), patternGenerator.Draw(t, "x")
		network := hamming.NewStoredNetwork(prototypes)
		network.Saturation = float64(dimension)
		network.Epsilon = rapid.Float64Range(0.05, 0.999).Draw(t, "fraction") / float64(len(prototypes))

		matchCounts := make([]float64, len(prototypes))
		for j, prototype := range prototypes {
			for k := range x {
				if prototype[k] == x[k] {
					matchCounts[j]++
				}
			}
		}
		result, rounds := network.TraceMaxnet(network.ComputeScores(x))
		nettest.AssertSliceNear(t, "scores", rounds[0].Activities, matchCounts, 0)
		nearestUnit := slices.Index(matchCounts, slices.Max(matchCounts))
		if matchCounts[nearestUnit] == 0 {
			nearestUnit = -1
		}
		if !network.HasValidEpsilon() || result.Winner != nearestUnit || result != network.RunMaxnet(matchCounts) {
			t.Fatalf("result %+v, expected unit %d", result, nearestUnit)
		}
		for _, round := range rounds[1:] {
			assertRoundInvariants(t, round, nearestUnit, network.Epsilon)
		}
	})
}

func assertRoundInvariants(t *rapid.T, round hamming.Round, winner int, epsilon float64) {
	previousActivities, activities := round.PreviousActivities, round.Activities
	for j := range activities {
		if activities[j] > previousActivities[j] || activities[winner] <= 0 {
			t.Fatalf("%v became %v: an activity increased, or the winner became inactive", previousActivities, activities)
		}
		for k := range activities {
			if previousActivities[j] >= previousActivities[k] && activities[j] < activities[k] {
				t.Fatalf("%v became %v: the order changed", previousActivities, activities)
			}
			if activities[j] > 0 && activities[k] > 0 {
				nettest.AssertNear(t, "activity difference", activities[j]-activities[k],
					(1+epsilon)*(previousActivities[j]-previousActivities[k]), 1e-12)
			}
		}
	}
}

func TestTrainStepTraceMatchesManualCalculation(t *testing.T) {
	initialWeights := [][]float64{{.1, .2, .3, .4}, {.4, .3, .2, .1}}
	network := hamming.Network{Weights: initialWeights, Threshold: 0.1, Saturation: 4, Epsilon: 0.2}
	var trace hamming.StepTrace
	result := network.TrainStep([]float64{1, 1, 0, 0}, 0.5, &trace)
	expected := hamming.MaxnetResult{Outcome: hamming.SingleWinner, Winner: 1, RoundCount: 2}
	if result != expected || trace.MaxnetResult != expected || trace.LearningRate != 0.5 {
		t.Errorf("result %+v with trace %+v, expected %+v at learning rate 0.5", result, trace, expected)
	}
	nettest.AssertSliceNear(t, "net inputs", trace.NetInputs, []float64{.3, .7}, 1e-15)
	nettest.AssertRowsNear(t, "activities", listActivities(trace.Rounds), [][]float64{{.2, .6}, {.08, .56}, {0, .544}}, 1e-15)
	nettest.AssertRowsNear(t, "previous weights", trace.Network.Weights, [][]float64{{.1, .2, .3, .4}, {.4, .3, .2, .1}}, 0)
}
