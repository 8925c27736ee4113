package som

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/codebook"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

// These tests reproduce the course's experiments. The expected values were measured with another implementation over several
// runs, so medians are compared with a tolerance of 15 %.

const (
	textbookSettings = "rows=10 cols=10 steps=10000 rate=0.5 rate-end=0.01 "
	seedCount        = 5
)

func trainMap(t *testing.T, assignments string, seed int) *run.Run {
	t.Helper()
	s := scenetest.WithSeed(t, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments), seed)
	return scenetest.RunToEnd(t, run.Spec{Settings: s})
}

func computeMedian(t *testing.T, assignments string, computeValue func(r *run.Run) float64) float64 {
	t.Helper()
	return nettest.ComputeMedianOverSeeds(seedCount, func(seed int) float64 { return computeValue(trainMap(t, assignments, seed)) })
}

func newMetricGetter(key string) func(*run.Run) float64 {
	return func(r *run.Run) float64 { return r.ComputeResult().Metrics[key] }
}

func assertNearRange(t *testing.T, description string, actual, minValue, maxValue float64) {
	t.Helper()
	nettest.AssertInRange(t, description, actual, 0.85*minValue, 1.15*maxValue)
}

func TestMapConvergesToUniformGrid(t *testing.T) {
	assertNearRange(t, "QE", computeMedian(t, textbookSettings, newMetricGetter("qe")), 0.042, 0.042)
	nettest.AssertInRange(t, "TE", computeMedian(t, textbookSettings, newMetricGetter("te")), 0, 0.005)
	for _, variant := range []string{
		"lattice=hex", "kernel=bubble", "rate-decay=two-phase radius-decay=two-phase", "rate-decay=inverse radius-decay=inverse",
		"rate-decay=linear rate-end=0 radius-decay=linear radius-end=0",
	} {
		assertNearRange(t, "QE with "+variant, computeMedian(t, textbookSettings+variant, newMetricGetter("qe")), 0.035, 0.042)
	}
}

func TestConstantRadiusDegradesMap(t *testing.T) {
	const constantRadiusSettings = textbookSettings + "radius-decay=constant radius="
	assertNearRange(t, "TE at 0", computeMedian(t, constantRadiusSettings+"0", newMetricGetter("te")), 0.95, 0.95)
	assertNearRange(t, "dead units at 0", computeMedian(t, constantRadiusSettings+"0", newMetricGetter("dead_units")), 45, 55)
	assertNearRange(t, "TE at 0.5", nettest.ComputeMedianOverSeeds(21, func(seed int) float64 {
		return newMetricGetter("te")(trainMap(t, constantRadiusSettings+"0.5", seed))
	}), 0.24, 0.24)
	assertNearRange(t, "QE at 5", computeMedian(t, constantRadiusSettings+"5", newMetricGetter("qe")), 0.2, 0.2)
}

func TestWeakInhibitionLowersErrorAndStrongInhibitionCausesDeadUnits(t *testing.T) {
	for _, kernel := range []string{"top-hat", "mexican-hat"} {
		assertNearRange(t, kernel, computeMedian(t, textbookSettings+"kernel="+kernel, newMetricGetter("qe")), 0.036, 0.036)
	}
	nettest.AssertInRange(t, "dead units",
		computeMedian(t, textbookSettings+"kernel=top-hat kappa=0.33", newMetricGetter("dead_units")), 90, 100)
}

func TestInitializationDeterminesDeadUnits(t *testing.T) {
	computeMedianError := func(initialization string) float64 {
		return nettest.ComputeMedianOverSeeds(11, func(seed int) float64 {
			s := scenetest.WithSeed(t, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(),
				"data=blobs lattice=chain units=4 steps=4000 rate=0.5 rate-end=0.01 radius-decay=constant radius=0 "+initialization), seed)
			shiftedTable := *s.GetTable()
			shiftedTable.Rows = nil
			for _, row := range s.GetTable().Rows {
				shiftedTable.Rows = append(shiftedTable.Rows, []float64{row[0] + 2, row[1] + 2})
			}
			return scenetest.ComputeResult(t, s.WithTable(&shiftedTable)).Metrics["qe"]
		})
	}
	for _, initialization := range []string{"small", "unit"} {
		assertNearRange(t, initialization, computeMedianError("init="+initialization), 0.36, 0.36)
	}
	for _, initialization := range []string{"samples", "centroid", "identical", "conscience", "noise input-noise=3", "pca"} {
		assertNearRange(t, initialization, computeMedianError("init="+initialization), 0.062, 0.062)
	}
}

func TestUnitDensityUnderestimatesInputDensity(t *testing.T) {
	nettest.AssertInRange(t, "fraction of units in the dense half",
		computeMedian(t, textbookSettings+"data=uneven", newMetricGetter("left_share")), 0.70, 0.77)
}

func TestDeadUnitsLieOnUMatrixRidges(t *testing.T) {
	assertNearRange(t, "dead units", computeMedian(t, textbookSettings+"data=blobs", newMetricGetter("dead_units")), 14, 20)
	assertNearRange(t, "ridge", computeMedian(t, textbookSettings+"data=blobs", newMetricGetter("ridge")), 2.3, 2.3)
}

func TestMapToleratesDisabledUnits(t *testing.T) {
	disableRandomUnits := func(r *run.Run, unitCount int) {
		m := r.GetModel().(*model)
		for _, j := range rand.New(rand.NewPCG(1, math.Float64bits(m.Codebook.GetFlatWeights()[0]))).Perm(100)[:unitCount] {
			if err := r.ApplyAction(run.Action{Kind: run.ActionDisable, UnitIndex: j}); err != nil {
				t.Fatal(err)
			}
		}
	}
	assertNearRange(t, "rise of QE", computeMedian(t, textbookSettings, func(r *run.Run) float64 {
		initialError := newMetricGetter("qe")(r)
		disableRandomUnits(r, 10)
		return newMetricGetter("qe")(r)/initialError - 1
	}), 0.06, 0.09)
	nettest.AssertNear(t, "accuracy", computeMedian(t, textbookSettings+"data=blobs", func(r *run.Run) float64 {
		disableRandomUnits(r, 30)
		return newMetricGetter("accuracy")(r)
	}), 1, 0)
}

func TestChainCoversSquareWithoutCrossings(t *testing.T) {
	const chainSettings = "lattice=chain steps=60000 ordering-steps=10000 rate-decay=two-phase rate=0.1 rate-mid=0.05 rate-end=0.001 " +
		"radius-decay=two-phase radius=18 radius-mid=2 radius-end=0 units="
	for unitCount, expected := range map[string][2]float64{"200": {0.025, 0.032}, "100": {0.037, 0.043}} {
		r := trainMap(t, chainSettings+unitCount, 1)
		assertNearRange(t, "QE of "+unitCount, newMetricGetter("qe")(r), expected[0], expected[0])
		assertNearRange(t, "QE on fresh points", newMetricGetter("fresh_qe")(r), expected[1], expected[1])
		nettest.AssertNear(t, "crossings of "+unitCount, newMetricGetter("crossings")(r), 0, 0)
	}
}

func TestEdgeCrossingCount(t *testing.T) {
	for _, testCase := range []struct {
		lattice  string
		weights  [][]float64
		expected float64
	}{
		{"rows=2 cols=2", [][]float64{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, 0},
		{"rows=2 cols=2", [][]float64{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, 1},                 // a bow tie
		{"lattice=ring units=5", [][]float64{{0, 0}, {2, 6}, {4, 0}, {-1, 4}, {5, 4}}, 5}, // a pentagram
	} {
		s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "steps=0 "+testCase.lattice)
		nettest.AssertNear(t, testCase.lattice,
			newMetricGetter("crossings")(scenetest.RunToEnd(t, run.Spec{Settings: s, InitialWeights: testCase.weights})),
			testCase.expected, 0)
	}
}

func TestChainQuantizesArcBetterThanPCA(t *testing.T) {
	const arcSettings = textbookSettings + "data=arc lattice=chain units=20"
	assertNearRange(t, "squared error of the chain", computeMedian(t, arcSettings, newMetricGetter("mse")), 0.003, 0.003)
	assertNearRange(t, "squared error of the first component", computeMedian(t, arcSettings, newMetricGetter("line_mse")), 0.093, 0.093)
}

func TestRegionsAreConnectedComponentsOfOneCluster(t *testing.T) {
	rows := [][]float64{{0}, {0.1}, {5}, {5.1}, {9}}
	table := (&dataset.Table{Columns: []string{"x"}, Rows: rows}).WithLabels("name", strings.Fields("a b c d e"))
	s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings().WithTable(table), "lattice=chain units=5 steps=0")
	for expected, initialWeights := range map[float64][][]float64{3: rows, 5: {{0}, {5}, {0.1}, {9}, {5.1}}} {
		nettest.AssertNear(t, "regions",
			newMetricGetter("regions")(scenetest.RunToEnd(t, run.Spec{Settings: s, InitialWeights: initialWeights})), expected, 0)
	}
}

func TestAnimalMapHasThreeRegions(t *testing.T) {
	groups := []string{"dove hen duck goose owl hawk eagle", "fox dog wolf cat tiger lion", "horse zebra cow"}
	analyzeRegions := func(r *run.Run) (birdUnitCount, regionCount float64) {
		m := r.GetModel().(*model)
		unitGroups, isVisited := make([]int, 100), make([]bool, 100)
		for j, row := range m.Codebook.FindNearestSamples(m.buildRowQueries()) {
			unitGroups[j] = slices.IndexFunc(groups, func(group string) bool {
				return slices.Contains(strings.Fields(group), m.Sampler.Table.GetLabels()[row])
			})
			birdUnitCount += float64(1 - min(1, unitGroups[j]))
		}
		var visitRegion func(j int)
		visitRegion = func(j int) {
			isVisited[j] = true
			for k := range isVisited {
				if !isVisited[k] && unitGroups[k] == unitGroups[j] && m.network.Lattice.AreAdjacent(j, k) {
					visitRegion(k)
				}
			}
		}
		for j := range isVisited {
			if !isVisited[j] {
				visitRegion(j)
				regionCount++
			}
		}
		return birdUnitCount, regionCount
	}
	const animalSettings = "data=named-animals rate=0.5 rate-end=0.01"
	assertNearRange(t, "units of birds",
		computeMedian(t, animalSettings, func(r *run.Run) float64 { birdUnitCount, _ := analyzeRegions(r); return birdUnitCount }), 34, 40)
	nettest.AssertNear(t, "regions", computeMedian(t, animalSettings, func(r *run.Run) float64 {
		_, regionCount := analyzeRegions(r)
		return regionCount
	}), 3, 0)
}

func TestBatchLearningPreservesTopology(t *testing.T) {
	assertNearRange(t, "QE", computeMedian(t, "rows=10 cols=10 rule=batch", newMetricGetter("qe")), 0.037, 0.037)
	nettest.AssertInRange(t, "TE", computeMedian(t, "rows=10 cols=10 rule=batch", newMetricGetter("te")), 0, 0.005)
}

func TestDisplayedRateEqualsAppliedRate(t *testing.T) {
	singleRowTable := &dataset.Table{Columns: []string{"x"}, Rows: [][]float64{{1}}}
	s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings().WithTable(singleRowTable), "rows=1 cols=1 rate=0.25 rate-decay=constant")
	for _, step := range []int{0, 9999} {
		player := scenetest.NewPlayer(t, run.Spec{
			Settings: s, Actions: []run.Action{{Step: step, Kind: run.ActionMove, Coordinates: []float64{0}}},
		})
		player.SeekTo(run.NewPositionAfter(step + 1))
		nettest.AssertRowsNear(t, "weight", player.Runs[0].ComputeResult().Weights, [][]float64{{0.25}}, 0)
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "winner: 0.250 · 1 · ((1.000) − (0.000)) = (0.2500)")
	}
}

func TestDotProductModeKeepsUnitLengthAndSkipsZero(t *testing.T) {
	table := &dataset.Table{Columns: []string{"x", "y"}, Rows: [][]float64{{0, 0}, {0, 5}}}
	s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings().WithTable(table),
		"metric=dot rows=1 cols=1 order=cyclic rate=0.5 rate-decay=constant")
	player := scenetest.NewPlayer(t, run.Spec{Settings: s, InitialWeights: [][]float64{{3, 0}}})
	player.SeekTo(run.NewPositionAfter(1))
	nettest.AssertRowsNear(t, "after the zero", player.Runs[0].ComputeResult().Weights, [][]float64{{1, 0}}, 1e-15)
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "no direction")
	player.SeekTo(run.NewPositionAfter(2))
	nettest.AssertRowsNear(t, "halfway", player.Runs[0].ComputeResult().Weights, [][]float64{codebook.NewDiagonalUnitVector(2)}, 1e-15)
}

func TestTouchingHexagonalCellsAreAdjacentUnits(t *testing.T) {
	m := trainMap(t, "lattice=hex rows=5 cols=5 steps=0", 1).GetModel().(*model)
	layout := newLatticeLayout(m.network.Lattice, render.Rect{W: 300, H: 300})
	for a := range 25 {
		for b := range a {
			areTouching := layout.getCellCenter(a).Dist(layout.getCellCenter(b)) < 1.01*layout.cellSize
			if areTouching != m.network.Lattice.AreAdjacent(a, b) {
				t.Errorf("units %d and %d are drawn touching: %t", a, b, areTouching)
			}
		}
	}
}
