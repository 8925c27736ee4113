package tsp

import (
	"math"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var parseSettings = scenetest.NewSettingsParser(Scene)

func newTableSettings(rows ...[]float64) settings.Values {
	return Scene.GetDefaultSettings().WithTable(&dataset.Table{Columns: []string{"east", "north"}, Rows: rows})
}

// computeOptimalTourLength returns the length of the shortest tour, by the Held–Karp algorithm.
func computeOptimalTourLength(cities [][]float64) float64 {
	computeDistance := func(a, b int) float64 { return math.Hypot(cities[a][0]-cities[b][0], cities[a][1]-cities[b][1]) }
	startCity := len(cities) - 1
	// [subset][lastCity]: the shortest path from startCity through subset, ending at lastCity
	pathLengths := dataset.NewRows(1<<startCity, startCity)
	for subset := 1; subset < len(pathLengths); subset++ {
		for lastCity := range startCity {
			remainingSubset := subset &^ (1 << lastCity)
			pathLengths[subset][lastCity] = math.Inf(1)
			if remainingSubset == 0 {
				pathLengths[subset][lastCity] = computeDistance(startCity, lastCity)
			}
			for previousCity := range startCity {
				if remainingSubset != subset && remainingSubset>>previousCity&1 == 1 {
					pathLengths[subset][lastCity] = min(pathLengths[subset][lastCity],
						pathLengths[remainingSubset][previousCity]+computeDistance(previousCity, lastCity))
				}
			}
		}
	}
	length := math.Inf(1)
	for lastCity, pathLength := range pathLengths[len(pathLengths)-1] {
		length = min(length, pathLength+computeDistance(lastCity, startCity))
	}
	return length
}

const decayingRateSettings = "rate=0.8 rate-end=0.1 rate-decay=exponential radius-end=0.3"

func TestTwelveCityToursAreNearOptimal(t *testing.T) {
	const runCount = 100
	for _, schedule := range []string{"", decayingRateSettings + " radius=4.5"} {
		var relativeExcess []float64
		for seed := range runCount {
			s := scenetest.WithSeed(t, parseSettings(t, "points=12 "+schedule), seed+1)
			relativeExcess = append(relativeExcess,
				scenetest.ComputeResult(t, s).Metrics["tour_length"]/computeOptimalTourLength(s.GetTable().Rows)-1)
		}
		slices.Sort(relativeExcess)
		nettest.AssertNear(t, "60th percentile of the relative excess", relativeExcess[runCount*6/10], 0, 1e-12)
		nettest.AssertInRange(t, "90th percentile of the relative excess", relativeExcess[runCount*9/10], 0, 0.021)
		nettest.AssertInRange(t, "maximum relative excess", relativeExcess[runCount-1], 0, 0.06)
	}
}

func TestCitiesOnCircleAreVisitedInAngularOrder(t *testing.T) {
	for _, schedule := range []string{"", decayingRateSettings + " radius=7.5"} {
		nettest.AssertNear(t, "the tour",
			scenetest.ComputeResult(t, parseSettings(t, "data=round-cities "+schedule)).Metrics["tour_length"], 2.5030, 5e-5)
	}
}

func TestRingIsInitializedAsCircleAroundMean(t *testing.T) {
	weights := scenetest.ComputeResult(t, parseSettings(t, "data=round-cities steps=0")).Weights
	nettest.AssertNear(t, "units", float64(len(weights)), 60, 0)
	for _, w := range weights {
		nettest.AssertNear(t, "the radius", math.Hypot(w[0]-0.5, w[1]-0.5), 0.1, 1e-12)
	}
}

func TestScalingPreservesAspectRatioAndDataUnits(t *testing.T) {
	s := newTableSettings([]float64{1000, 50}, []float64{1300, 90}, []float64{1300, 50}, []float64{1000, 90})
	result := scenetest.ComputeResult(t, s)
	nettest.AssertNear(t, "the tour", result.Metrics["tour_length"], 680, 1e-9)
	nettest.AssertNear(t, "the ring", result.Metrics["ring_length"], 680, 1)
	index := slices.Index(result.Tour, 0)
	if s.Get(settings.Scale) != dataset.ScalingCommon || len(result.Tour) != 4 || result.Tour[(index+2)%4] != 1 {
		t.Errorf("scaling %s gives the tour %v, expected common and row 1 opposite row 0", s.Get(settings.Scale), result.Tour)
	}
}

func TestStepMatchesManualCalculation(t *testing.T) {
	s := scenetest.ApplyAssignments(t, newTableSettings([]float64{3, 0}),
		"units=4 scale=none steps=1 rate=0.5 rate-decay=constant radius=1 radius-decay=constant")
	player := scenetest.NewPlayer(t, run.Spec{Settings: s, InitialWeights: [][]float64{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}})
	player.SeekTo(run.NewPositionAfter(1))
	// Half of exp(−1/2) is 0.30327, and half of exp(−2) is 0.06767.
	expected := [][]float64{{2, 0}, {0.90980, 0.69673}, {-0.72933, 0}, {0.90980, -0.69673}}
	nettest.AssertRowsNear(t, "weights", player.Runs[0].ComputeResult().Weights, expected, 1e-5)
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "0.500 · 1 · ((3.000, 0.000) − (1.000, 0.000)) = (1.0000, 0.0000)")
}

func TestUnitCountTracksCityCount(t *testing.T) {
	spec := run.Spec{Settings: Scene.GetDefaultSettings().WithTable(dataset.NewEmptyDrawing())}
	for _, city := range parseSettings(t, "data=round-cities").GetTable().Rows {
		spec.Actions = append(spec.Actions, run.Action{Kind: run.ActionAdd, Coordinates: city})
	}
	r := scenetest.RunToEnd(t, spec)
	nettest.AssertNear(t, "units", float64(len(r.ComputeResult().Weights)), 60, 0)
	nettest.AssertNear(t, "the tour", r.ComputeResult().Metrics["tour_length"], 2.5030, 5e-5)
	if err := r.ApplyAction(run.Action{Kind: run.ActionErase, Coordinates: []float64{0.9, 0.5, 0.01, 0.01}}); err != nil {
		t.Fatal(err)
	}
	nettest.AssertNear(t, "units after erasing one city", float64(len(r.ComputeResult().Weights)), 57, 0)
}

func TestClickAddsCityAndDragDoesNot(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings()})
	collectCommands := func(view sceneview.View, dragDistance float64) (commands []sceneview.Command) {
		pointer := &sceneview.PointerState{Position: render.NewPoint(150, 200), IsOverView: true, IsButtonDown: true, WasPressed: true}
		for frame := range 4 {
			scenetest.DrawScene(Scene, player, view, pointer)
			commands = append(commands, pointer.Commands...)
			pointer.WasPressed = false
			pointer.IsButtonDown = frame == 0
			pointer.Position = render.NewPoint(150+dragDistance, 200)
		}
		return slices.DeleteFunc(commands, func(c sceneview.Command) bool { return c.Mode == sceneview.ApplyAsQueryInput })
	}
	for _, tool := range []sceneview.Tool{sceneview.ToolPointer, sceneview.ToolPen} {
		actual := collectCommands(sceneview.View{Tool: tool}, 0)
		if len(actual) != 1 || actual[0].Kind != run.ActionAdd || actual[0].Coordinates[0] > 0.5 || actual[0].Coordinates[1] < 0.5 {
			t.Errorf("a click with tool %d produces %+v, expected one city at the top left", tool, actual)
		}
	}
	actual := slices.Concat(collectCommands(sceneview.View{}, 40), collectCommands(sceneview.View{InferenceMode: true}, 0))
	if len(actual) > 0 {
		t.Errorf("panning and inference mode produce the commands %+v, expected none", actual)
	}
}

func TestInvalidCityDataIsRejected(t *testing.T) {
	for assignments, expected := range map[string]string{"data=iris": "2 or 3 coordinates", "points=5001": "limit of 5,000"} {
		if err := parseSettings(t, assignments).Validate(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: %v, expected %q", assignments, err, expected)
		}
	}
}
