package knn

import (
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

func TestErrorRateOnTwoGaussians(t *testing.T) {
	for assignments, expected := range map[string]float64{"k=1": 0.266, "k=15": 0.198} {
		s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments)
		actual := nettest.ComputeMedianOverSeeds(7, func(seed int) float64 {
			return scenetest.ComputeResult(t, scenetest.WithSeed(t, s, seed)).Metrics["error"]
		})
		nettest.AssertNear(t, assignments, actual, expected, 0.015)
		nettest.AssertInRange(t, assignments, actual, 0.185, 0.301)
	}
}

func TestMetricsUpdateWhenKChanges(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{
		Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "points=100"),
		Actions:  []run.Action{{Step: 50, Key: neighborCountSetting.Key, Value: settings.NewNumberValue(7)}},
	})
	player.SeekTo(run.NewPositionAfter(100))
	expected := scenetest.ComputeResult(t, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "points=100 k=7")).Metrics
	history := player.Runs[0].GetHistory().Values
	nettest.AssertSliceNear(t, "last history entry", history[len(history)-1], []float64{
		expected["test_accuracy"], expected["train_accuracy"], expected["error"],
	}, 0)
}

func newFourSamplePlayer(t *testing.T, actions ...run.Action) *experiment.Player {
	t.Helper()
	table := dataset.NewEmptyDrawing().AppendRows([][]float64{{0, 0}, {0, 1}}, 1).AppendRows([][]float64{{1, 1}, {3, 4}}, 2)
	return scenetest.NewPlayer(t, run.Spec{
		Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "order=cyclic k=3").WithTable(table), Actions: actions,
	})
}

func TestFormulaBarShowsSearchAndVote(t *testing.T) {
	player := newFourSamplePlayer(t)
	for position, expected := range map[run.Position]string{
		{Step: 1, Phase: 2}:     "the memory is empty",
		{Step: 4, Phase: 1}:     "‖(3.000, 4.000) − (1.000, 1.000)‖ = 3.606;  farthest of 3: 5.000",
		{Step: 4, Phase: 2}:     "2 for class 1, 1 for class 2:  class 1, which is  wrong",
		run.NewPositionAfter(5): "Every sample is stored",
	} {
		player.SeekTo(position)
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
	player.SeekTo(run.NewPositionAfter(4))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{3, 3}}, "the answer is class 2")
}

func TestDataEditsUpdateMemory(t *testing.T) {
	player := newFourSamplePlayer(t,
		run.Action{Step: 2, Kind: run.ActionErase, Coordinates: []float64{0.5, 1, 0.6, 0.1}}, // one stored sample and one pending sample
		run.Action{Step: 2, Kind: run.ActionAdd, ClassNumber: 3, Coordinates: []float64{7, 7}},
		run.Action{Step: 2, Kind: run.ActionPresent, UnitIndex: 1, Coordinates: []float64{8, 8}})
	player.SeekTo(run.NewPositionAfter(9))
	m := player.Runs[0].GetModel().(*model)
	nettest.AssertRowsNear(t, "the memory", player.Runs[0].ComputeResult().Weights, [][]float64{{0, 0}, {7, 7}, {8, 8}, {3, 4}}, 0)
	if classIndices := [4]int(m.getMemory(4).ClassIndices); classIndices != [4]int{0, 2, 0, 1} {
		t.Errorf("class indices = %v, expected [0 2 0 1]", classIndices)
	}
}

func TestInitialWeightsAreRejected(t *testing.T) {
	if _, err := run.NewRun(run.Spec{Settings: Scene.GetDefaultSettings(), InitialWeights: [][]float64{{0, 0}}}); err == nil ||
		!strings.Contains(err.Error(), "--start") {
		t.Errorf("error = %v, expected one that names --start", err)
	}
}

// BenchmarkDragK changes k in every frame, which invalidates every cached prediction.
func BenchmarkDragK(b *testing.B) {
	player := scenetest.NewPlayer(b, run.Spec{Settings: Scene.GetDefaultSettings()})
	player.SeekTo(run.NewPositionAfter(player.GetEndStep()))
	for k := 0; b.Loop(); k++ {
		_ = player.ApplyAction(run.NewSettingAction(neighborCountSetting.Key, settings.NewNumberValue(float64(1+k%30))), false, nil)
		scenetest.DrawScene(Scene, player, sceneview.View{}, nil)
	}
}
