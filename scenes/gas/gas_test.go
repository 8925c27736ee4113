package gas

import (
	"errors"
	"math"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

// largeSampleSettings generates enough points that few are presented twice.
const largeSampleSettings = " points=20000 "

var parseSettings = scenetest.NewSettingsParser(Scene)

func computeFinalMetrics(t *testing.T, assignments string) map[string]float64 {
	t.Helper()
	return scenetest.ComputeResult(t, parseSettings(t, assignments)).Metrics
}

func TestNeuralGasCoversSquareFromAnyInitialization(t *testing.T) {
	const publishedSettings = "rate=0.5 rate-end=0.005 range=10 range-end=0.01 steps=20000"
	for _, assignments := range []string{publishedSettings + " init=samples", publishedSettings + " init=small", ""} {
		actual := computeFinalMetrics(t, "rule=ng data=square"+largeSampleSettings+assignments)
		nettest.AssertNear(t, "qe with "+assignments, actual["qe"], 0.039, 0.001)
		nettest.AssertNear(t, "dead units", actual["dead_units"], 0, 0)
	}
}

func TestEdgesDoNotAffectNeuralGasWeights(t *testing.T) {
	withEdges := scenetest.ComputeResult(t, parseSettings(t, "rule=ng steps=500"))
	withoutEdges := scenetest.ComputeResult(t, parseSettings(t, "rule=ng steps=500 edges=off"))
	nettest.AssertRowsNear(t, "weights", withoutEdges.Weights, withEdges.Weights, 0)
	nettest.AssertNear(t, "edges when off", withoutEdges.Metrics["edges"], 0, 0)
	nettest.AssertNear(t, "units, though some have no edge", withEdges.Metrics["units"], 100, 0)
}

// isDelaunayEdge reports whether a and b are corners of a triangle whose circumcircle holds no other point.
func isDelaunayEdge(points [][]float64, a, b int) bool {
	p, q := points[a], points[b]
	for _, r := range points {
		doubledArea := (q[0]-p[0])*(r[1]-p[1]) - (q[1]-p[1])*(r[0]-p[0])
		if math.Abs(doubledArea) < 1e-12 {
			continue
		}
		qq, rr := math.Pow(math.Hypot(q[0]-p[0], q[1]-p[1]), 2), math.Pow(math.Hypot(r[0]-p[0], r[1]-p[1]), 2)
		dx, dy := ((r[1]-p[1])*qq-(q[1]-p[1])*rr)/(2*doubledArea), ((q[0]-p[0])*rr-(r[0]-p[0])*qq)/(2*doubledArea)
		isCircleEmpty := true
		for _, other := range points {
			isCircleEmpty = isCircleEmpty && math.Hypot(other[0]-p[0]-dx, other[1]-p[1]-dy) > math.Hypot(dx, dy)-1e-9
		}
		if isCircleEmpty {
			return true
		}
	}
	return false
}

func TestHebbianEdgesAreDelaunayAndWeightsAreConstant(t *testing.T) {
	for seed := range 3 {
		s := scenetest.WithSeed(t, parseSettings(t, "rule=chl data=square units=40"), seed)
		r := scenetest.RunToEnd(t, run.Spec{Settings: s})
		result := r.ComputeResult()
		nettest.AssertRowsNear(t, "weights", result.Weights,
			scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, s, "steps=0")).Weights, 0)
		nettest.AssertNear(t, "te after a whole epoch", result.Metrics["te"], 0, 0)
		for _, e := range r.GetModel().(*model).network.Graph {
			if !isDelaunayEdge(result.Weights, e.A, e.B) {
				t.Errorf("seed %d: %v is no Delaunay edge", seed, e)
			}
		}
	}
}

func TestGrowingGasCoversSquare(t *testing.T) {
	actual := computeFinalMetrics(t, "rule=gng data=square steps=40000"+largeSampleSettings)
	nettest.AssertNear(t, "qe", actual["qe"], 0.039, 0.001)
	nettest.AssertNear(t, "units", actual["units"], 100, 0)
	for steps, unitCount := range map[string]float64{"0": 2, "299": 2, "300": 3, "900": 5} {
		nettest.AssertNear(t, "units after "+steps, computeFinalMetrics(t, "steps="+steps)["units"], unitCount, 0)
	}
}

func TestDisjointShapesProduceSeparateComponents(t *testing.T) {
	nettest.AssertNear(t, "components on two patches", computeFinalMetrics(t, "data=patches")["components"], 2, 0)
	nettest.AssertNear(t, "components on the default data", computeFinalMetrics(t, "")["components"], 3, 0)
}

func TestUtilityRemovesDeadUnitsAfterDistributionShift(t *testing.T) {
	const jumpSettings = " data=square motion=jump units=30 steps=40000"
	nettest.AssertInRange(t, "dead units without utility", computeFinalMetrics(t, "rule=gng"+jumpSettings)["dead_units"], 27, 28)
	actual := computeFinalMetrics(t, "rule=gng-u"+jumpSettings)
	nettest.AssertNear(t, "dead units with utility", actual["dead_units"], 0, 0)
	nettest.AssertInRange(t, "units with utility", actual["units"], 28, 30)
}

func TestGridAspectRatioMatchesData(t *testing.T) {
	r := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "rule=grid data=strip"+largeSampleSettings)})
	actual := r.ComputeResult().Metrics
	nettest.AssertNear(t, "the long side", max(actual["rows"], actual["cols"]), 20, 3)
	nettest.AssertNear(t, "the short side", min(actual["rows"], actual["cols"]), 5, 1)
	nettest.AssertNear(t, "the last rate", r.GetModel().(*model).grid.RateFactor*0.1, 0.005, 1e-5)
	if stopError := r.GetStopError(); stopError == nil || stopError.IsFailure {
		t.Errorf("the run ends with %+v, expected a success", stopError)
	}
	nettest.AssertInRange(t, "the aspect on a square", computeFinalMetrics(t, "rule=grid data=square")["aspect"], 1, 1.4)
}

func TestGridGrowthAndFineTuningFollowSchedule(t *testing.T) {
	nettest.AssertNear(t, "units after 119 steps", computeFinalMetrics(t, "rule=grid steps=119")["units"], 4, 0)
	nettest.AssertNear(t, "units after 120 steps", computeFinalMetrics(t, "rule=grid steps=120")["units"], 6, 0)
	r := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "rule=grid units=6 steps=5000")})
	nettest.AssertNear(t, "the last step", float64(r.GetStep()), 120+600, 0)
	if err := r.ApplyAction(run.Action{Kind: run.ActionReheat}); err != nil {
		t.Fatal(err)
	}
	r.SeekTo(5000)
	nettest.AssertNear(t, "the last step after reheating", float64(r.GetStep()), 120+600+600, 0)
}

func TestActionRequiresExistingUnit(t *testing.T) {
	r := scenetest.RunToEnd(t, run.Spec{Settings: parseSettings(t, "steps=0")})
	disableThirdUnit := run.Action{Kind: run.ActionDisable, UnitIndex: 2}
	if err := r.ApplyAction(disableThirdUnit); !errors.Is(err, run.ErrInvalidState) {
		t.Errorf("before insertion: %v, expected ErrInvalidState", err)
	}
	if err := r.ApplyAction(run.Action{Kind: run.ActionDisable, UnitIndex: 100}); err == nil || errors.Is(err, run.ErrInvalidState) {
		t.Errorf("a unit that can never exist: %v", err)
	}
	r.SeekTo(300)
	if err := r.ApplyAction(disableThirdUnit); err != nil {
		t.Fatal(err)
	}
	previousWeights := r.ComputeResult().Weights[2]
	r.SeekTo(320)
	nettest.AssertSliceNear(t, "the disabled unit", r.ComputeResult().Weights[2], previousWeights, 0)
}

func newThreeUnitPlayer(t *testing.T, assignments string) *experiment.Player {
	t.Helper()
	s := parseSettings(t, assignments).WithTable(dataset.NewEmptyDrawing().AppendRows([][]float64{{0.2, 0}}, 0))
	return scenetest.NewPlayer(t, run.Spec{Settings: s, InitialWeights: [][]float64{{1, 0}, {0, 0}, {0, 2}}})
}

func TestFormulaBarShowsSubstitutedValues(t *testing.T) {
	for assignments, expectedTexts := range map[string][]string{
		"rule=gng-u grow-every=1 utility-ratio=1000": {
			"", "unit 2 wins: ‖(0.200, 0.000) − (0.000, 0.000)‖ = 0.200; unit 1 is second",
			"E = 0 + 0.0400 = 0.04000; U = 0 + 0.600 = 0.6000",
			"0.0500 · ((0.200, 0.000) − (0.000, 0.000)) = (0.0100, 0.0000)", "0.0400 > 1,000 · 0, so the least useful unit goes",
		},
		"rule=gng grow-every=1":   {4: "((0.010, 0.000) + (1.000, 0.000)) / 2 = (0.505, 0.000)", 5: "0.9995 · 0.020000 = 0.019990"},
		"rule=ng units=3 range=1": {1: "exp(−k/λ) = 1, 0.368, 0.135", 3: "units 2 and 1 get a new edge"},
	} {
		player := newThreeUnitPlayer(t, assignments)
		for phase, expected := range expectedTexts {
			player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
			scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
		}
	}
}

func TestWrongInitialWeightCountIsRejected(t *testing.T) {
	for _, rule := range []string{ruleNeuralGas, ruleGrowingGas, ruleGrowingGrid} {
		_, err := run.NewRun(run.Spec{Settings: parseSettings(t, "rule="+rule), InitialWeights: [][]float64{{0, 0}}})
		if err == nil || !strings.Contains(err.Error(), "one row per unit") {
			t.Errorf("%s: %v", rule, err)
		}
	}
}

// These settings insert or remove units in almost every step; the defaults take hundreds of steps to do so.
func TestAllPhasesRenderWithFrequentUnitChanges(t *testing.T) {
	visitedPhases := map[string]bool{}
	for _, assignments := range []string{
		"rule=gng max-age=1 grow-every=2", "rule=gng-u grow-every=2 utility-ratio=0.5", "rule=grid grow-after=1",
		"rule=ng units=5 max-age=1",
	} {
		player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "points=40 "+assignments)})
		for range 200 {
			player.GoToNextPhase()
			player.AdvanceAnimation(0.4)
			if player.GetPosition().Step == 12 && player.GetPosition().Phase == 0 {
				_ = player.ApplyAction(run.Action{Kind: run.ActionDisable, UnitIndex: 1}, false, nil)
			}
			visitedPhases[player.ListPhases()[player.GetPosition().Phase].Name] = true
			panelSets := [][]string{{"map", "errors", "wins", "utilities", "dead", "voronoi", "trails"}, {"wiring"}}
			player.PanelIDs = panelSets[player.GetPosition().Step%2]
			list := scenetest.DrawScene(Scene, player, sceneview.View{HoveredUnitNumber: 3, IsSlide: true},
				&sceneview.PointerState{Position: render.NewPoint(300, 300), IsOverView: true})
			if problems := rendertest.FindInvalidOutput(list); problems != nil {
				t.Fatalf("%s at %+v: %v", assignments, player.GetPosition(), problems)
			}
		}
	}
	if !visitedPhases[phasePrune] || !visitedPhases[phaseGrow] {
		t.Errorf("visited phases are %v, expected Prune and Grow among them", visitedPhases)
	}
}
