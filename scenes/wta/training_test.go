package wta

import (
	"slices"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/scenetest"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func applyCustomRows(s settings.Values, rows ...[]float64) settings.Values {
	return s.WithTable(&dataset.Table{Columns: []string{"a", "b", "c", "d"}[:len(rows[0])], Rows: rows})
}

func computeResult(t *testing.T, s settings.Values, initialWeights ...[]float64) run.Result {
	t.Helper()
	return scenetest.RunToEnd(t, run.Spec{Settings: s, InitialWeights: initialWeights}).ComputeResult()
}

// visitSteps calls visitStep after each step of spec with the 1-based number of the updated unit, or 0 if none changed.
func visitSteps(t *testing.T, spec run.Spec, visitStep func(step, winner int, result run.Result)) {
	t.Helper()
	trainingRun, err := run.NewHeadlessRun(spec)
	if err != nil {
		t.Fatal(err)
	}
	for step := range spec.GetEndStep() {
		previousWeights, winner := trainingRun.ComputeResult().Weights, 0
		trainingRun.SeekTo(step + 1)
		currentResult := trainingRun.ComputeResult()
		for j, w := range currentResult.Weights {
			if !slices.Equal(w, previousWeights[j]) {
				winner = j + 1
			}
		}
		visitStep(step, winner, currentResult)
	}
}

func getAngles(result run.Result) []float64 {
	return []float64{result.Metrics["angle_1"], result.Metrics["angle_2"]}
}

func TestNormalizedRuleMatchesTextbookTable(t *testing.T) {
	expectedSteps := [][3]float64{
		{1, 18.43, 180}, {1, -30.78, 180}, {1, 7.11, 180}, {1, -31.45, 180}, {1, 10.84, 180},
		{1, 23.86, 180}, {2, 23.86, -130}, {1, 34.43, -130}, {2, 34.43, -100}, {1, 43.78, -100},
		{1, 40.32, -100}, {2, 40.32, -90}, {1, 42.66, -90}, {2, 42.66, -80}, {1, 47.90, -80},
		{1, 42.38, -80}, {2, 42.38, -80}, {1, 43.69, -80}, {2, 43.69, -75}, {1, 48.41, -75},
	}
	settingValues := parseSettings(t, "rule=normalized")
	visitSteps(t, run.Spec{Settings: settingValues}, func(step, winner int, result run.Result) {
		nettest.AssertSliceNear(t, "winner and angles", append([]float64{float64(winner)}, getAngles(result)...),
			expectedSteps[step][:], 0.01)
	})
	actual := computeResult(t, settingValues)
	if settingValues.Get(settings.StepCount) != len(expectedSteps) || !slices.Equal(actual.Winners, []int{0, 1, 0, 1, 0}) {
		t.Errorf("after %d steps the classes are %v", settingValues.Get(settings.StepCount), actual.Winners)
	}
}

func TestConstantRateEntersLimitCycle(t *testing.T) {
	expectedCycle := [][]float64{{42.68, -73.34}, {42.68, -76.67}, {43.84, -76.67}, {43.84, -73.34}, {48.48, -73.34}}
	visitSteps(t, run.Spec{Settings: parseSettings(t, "rule=normalized steps=100")}, func(step, _ int, result run.Result) {
		if step >= 90 {
			nettest.AssertSliceNear(t, "angles", getAngles(result), expectedCycle[step%5], 0.01)
		}
	})
	// a mean of 3.66° is 0.064
	nettest.AssertInRange(t, "movement", computeResult(t, parseSettings(t, "rule=normalized steps=100")).Metrics["movement"], 0.06, 0.07)
	decayedResult := computeResult(t, parseSettings(t, "rule=normalized steps=100 rate-decay=exponential"),
		[]float64{1, 0}, []float64{0, -1})
	nettest.AssertInRange(t, "movement under a falling rate", decayedResult.Metrics["movement"], 0, 0.005)
	nettest.AssertSliceNear(t, "angles under a falling rate", getAngles(decayedResult), []float64{45, -75}, 0.2)
}

func TestDistantInitialUnitStaysDead(t *testing.T) {
	result := computeResult(t, parseSettings(t, "rule=normalized steps=200"), []float64{1, 0}, []float64{-0.9396926208, 0.3420201433})
	nettest.AssertSliceNear(t, "angle, dead units, clusters and largest share",
		[]float64{result.Metrics["angle_2"], result.Metrics["dead_units"], result.Metrics["clusters"], result.Metrics["largest_share"]},
		[]float64{160, 1, 1, 1}, 1e-6)
}

func TestResultDependsOnSampleOrder(t *testing.T) {
	settingValues := parseSettings(t, "rule=normalized steps=200")
	patterns, singleClusterCounts := settingValues.GetTable().Rows, map[string]int{}
	result := computeResult(t, applyCustomRows(settingValues, patterns[0], patterns[1], patterns[2], patterns[4], patterns[3]))
	nettest.AssertSliceNear(t, "clusters, and the second unit's angle", []float64{result.Metrics["clusters"], result.Metrics["angle_2"]},
		[]float64{1, 180}, 1e-9)
	for permutationIndex := range 120 {
		remainingRows, permutedRows := slices.Clone(patterns), [][]float64{}
		for remainingCount := 5; remainingCount > 0; permutationIndex, remainingCount = permutationIndex/remainingCount, remainingCount-1 {
			permutedRows = append(permutedRows, remainingRows[permutationIndex%remainingCount])
			remainingRows = slices.Delete(remainingRows, permutationIndex%remainingCount, permutationIndex%remainingCount+1)
		}
		for metric, value := range computeResult(t, applyCustomRows(settingValues, permutedRows...)).Metrics {
			if value == 1 {
				singleClusterCounts[metric]++
			}
		}
	}
	// In 15 orders the second unit is nearest to some pattern at the end of an epoch, but never when that pattern is presented.
	if singleClusterCounts["active_units"] != 53 || singleClusterCounts["clusters"] != 38 {
		t.Errorf("of the 120 orders, %d train only one unit and %d end with one cluster; expected 53 and 38",
			singleClusterCounts["active_units"], singleClusterCounts["clusters"])
	}
}

func TestWinnersConvergeOnlyOnClusteredData(t *testing.T) {
	computeChangedFraction := func(assignments string) float64 {
		return nettest.ComputeMedianOverSeeds(9, func(seed int) float64 {
			s := scenetest.WithSeed(t, parseSettings(t, "rate=0.3 rate-decay=constant points=400 "+assignments), seed)
			return computeResult(t, s, []float64{0.25, 0.25}, []float64{0.75, 0.25}, []float64{0.25, 0.75},
				[]float64{0.75, 0.75}).Metrics["changed"]
		})
	}
	for _, steps := range []string{"steps=800", "steps=4000"} {
		nettest.AssertNear(t, "on blobs, "+steps, computeChangedFraction("data=blobs "+steps), 0, 0)
		nettest.AssertInRange(t, "on the square, "+steps, computeChangedFraction("data=square "+steps), 0.12, 0.31)
	}
}

func TestInitializationDeterminesClusterCountOnDistantData(t *testing.T) {
	for initialization, expected := range map[string][2]float64{
		"small": {1, 0.36}, "unit": {1, 0.36},
		"samples": {4, 0.062}, "centroid": {4, 0.062}, "identical": {4, 0.062}, "conscience": {4, 0.062}, "noise input-noise=3": {4, 0.062},
	} {
		settingValues := parseSettings(t, "data=far-blobs rate=0.5 rate-end=0.01 steps=4000 init="+initialization)
		for i, metric := range []string{"clusters", "qe"} {
			actual := nettest.ComputeMedianOverSeeds(7, func(seed int) float64 {
				return computeResult(t, scenetest.WithSeed(t, settingValues, seed)).Metrics[metric]
			})
			nettest.AssertNear(t, initialization+": "+metric, actual, expected[i], 0.15*expected[i])
		}
	}
}

func TestDefaultRunsFindExpectedClusterCount(t *testing.T) {
	for assignments, expected := range map[string]float64{
		"": 4, "rule=sum-to-one": 2, "rule=normalized data=rays": 4, "data=far-blobs init=conscience": 4,
	} {
		nettest.AssertNear(t, "clusters with "+assignments, computeResult(t, parseSettings(t, assignments)).Metrics["clusters"],
			expected, 0)
	}
}

func TestSumToOneStepMatchesManualCalculation(t *testing.T) {
	result := computeResult(t, applyCustomRows(parseSettings(t, "rule=sum-to-one units=1 steps=1"), []float64{1, 1, 0, 0}),
		[]float64{0.4, 0.3, 0.2, 0.1})
	nettest.AssertSliceNear(t, "weights", result.Weights[0], []float64{0.45, 0.40, 0.10, 0.05}, 1e-15)
	nettest.AssertNear(t, "the distance from x/p, squared", result.Metrics["qe"]*result.Metrics["qe"], 0.025, 1e-15)
}

func TestHighRateOscillatesOnRestlessDataset(t *testing.T) {
	settingValues := parseSettings(t, "rule=sum-to-one data=restless rate=0.8 steps=80")
	visitSteps(t, run.Spec{Settings: settingValues, InitialWeights: settingValues.GetTable().Rows[:2]},
		func(step, winner int, result run.Result) {
			// The first two patterns equal the initial weights, so they cause no update.
			expected := []int{1, 2, 2, 1, 2, 1, 1, 2}[step%8]
			if step >= 2 && winner != expected || step >= 4 && result.Metrics["changed"] != 1 {
				t.Errorf("step %d: unit %d wins, expected %d; %g changed", step+1, winner, expected, result.Metrics["changed"])
			}
		})
	for seed := range 30 {
		for rate, shouldConverge := range map[string]bool{"0.1": true, "0.4": true, "0.7": true, "0.8": false} {
			changedFraction := computeResult(t,
				scenetest.WithSeed(t, scenetest.ApplyAssignments(t, settingValues, "steps=400 rate="+rate), seed)).Metrics["changed"]
			if shouldConverge != (changedFraction == 0) {
				t.Errorf("seed %d at rate %s: %g changed their winner in the last epoch", seed, rate, changedFraction)
			}
		}
	}
}
