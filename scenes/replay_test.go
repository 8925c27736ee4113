package scenes_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/atomicfile"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

var addSavedFixtures = flag.Bool("add-saved", false, "write testdata's saved experiment for scenes that have none")

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "12")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestDrawingDoesNotChangeResults(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		settingValues := scene.GetDefaultSettings()
		stepCount := min(40, settingValues.Get(settings.StepCount))
		player := newPlayer(t, experiment.NewSingleRun(settingValues))
		panels, overlays := listPanelIDs(scene, settingValues)
		for step := range stepCount {
			player.SeekTo(run.Position{Step: step + 1, Phase: step % 5, Fraction: 0.5})
			player.PanelIDs = append([]string{panels[step%len(panels)]}, overlays...)
			view := sceneview.View{
				StepsPerSecond: float64(step % 3 * 30), InferenceMode: step%4 == 0,
				QueryInput: make([]float64, settingValues.GetTable().GetDimension()),
			}
			if rows := settingValues.GetTable().Rows; len(rows) > 0 {
				view.QueryInput = rows[step%len(rows)]
			}
			drawFrame(player, view, 1000, 600, &sceneview.PointerState{})
		}
		headlessRun, err := run.NewHeadlessRun(run.Spec{Settings: settingValues})
		if err != nil {
			t.Fatal(err)
		}
		headlessRun.SeekTo(stepCount)
		requireIdenticalRuns(t, "headless run", headlessRun, player.Runs[0])
	})
}

// generateAction generates a change of a live setting, or a pointer action. The scene may reject it.
func generateAction(t *rapid.T, s settings.Values) run.Action {
	liveSettings := slices.DeleteFunc(slices.Clone(s.GetSchema().ListSettings()), func(definition *settings.Definition) bool {
		return definition.RestartsRun || !s.IsVisible(definition)
	})
	if rows := s.GetTable().Rows; len(rows) > 0 && (len(liveSettings) == 0 || rapid.Bool().Draw(t, "isPointerAction")) {
		a := run.Action{
			Kind: rapid.SampledFrom([]string{
				run.ActionPresent, run.ActionMove, run.ActionDisable, run.ActionFollow, run.ActionReheat, run.ActionAdd, run.ActionErase,
			}).Draw(t, "actionKind"),
			UnitIndex: rapid.IntRange(0, 2).Draw(t, "unit"), Coordinates: rapid.SampledFrom(rows).Draw(t, "at"),
		}
		if a.Kind == run.ActionAdd {
			a.ClassNumber, a.UnitIndex = a.UnitIndex, 0
		}
		if a.Kind == run.ActionErase {
			a.Coordinates = slices.Concat(a.Coordinates, []float64{0.2, 0.2})
		}
		return a
	}
	if len(liveSettings) == 0 {
		return run.Action{Kind: run.ActionReheat}
	}
	definition := rapid.SampledFrom(liveSettings).Draw(t, "setting")
	if choices := definition.ListSelectableChoices(); choices != nil {
		return run.NewSettingAction(definition.Key, settings.NewChoiceValue(rapid.SampledFrom(choices).Draw(t, "choice")))
	}
	v := rapid.Float64Range(max(definition.Min, definition.Slider.Min), max(definition.Min, definition.Slider.Max)).Draw(t, "value")
	if definition.Kind == settings.KindInteger {
		v = math.Round(v)
	}
	return run.NewSettingAction(definition.Key, settings.NewNumberValue(v))
}

func TestSeekReplayAndSaveReproduceLiveRun(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		variants := listSettingVariants(scene)
		variantNames := slices.Sorted(maps.Keys(variants))
		rapid.Check(t, func(t *rapid.T) {
			settingValues := variants[rapid.SampledFrom(variantNames).Draw(t, "settings")]
			stride := max(1, min(90, settingValues.Get(settings.StepCount)/10))
			livePlayer := newPlayer(t, experiment.NewSingleRun(settingValues))
			for range rapid.IntRange(1, 8).Draw(t, "actions") {
				livePlayer.SeekTo(run.NewPositionAfter(livePlayer.GetPosition().Step + rapid.IntRange(-stride/2, stride).Draw(t, "steps")))
				_ = livePlayer.ApplyAction(generateAction(t, livePlayer.Runs[0].GetSettings()), rapid.Bool().Draw(t, "amend"), nil)
			}
			livePlayer.SeekTo(run.NewPositionAfter(livePlayer.GetPosition().Step + 3))
			endPosition, exp := run.NewPositionAfter(livePlayer.GetPosition().Step), livePlayer.GetExperiment()
			livePlayer.SeekTo(endPosition)

			replayPlayer := newPlayer(t, exp)
			replayPlayer.SeekTo(endPosition)
			requireIdenticalRuns(t, "replaying", replayPlayer.Runs[0], livePlayer.Runs[0])

			replayPlayer.SeekTo(run.NewPositionAfter(endPosition.Step + stride))
			replayPlayer.SeekTo(run.NewPositionAfter(rapid.IntRange(0, endPosition.Step).Draw(t, "rewindStep")))
			replayPlayer.SeekTo(endPosition)
			requireIdenticalRuns(t, "seeking", replayPlayer.Runs[0], livePlayer.Runs[0])
			view := sceneview.View{StepsPerSecond: 60}
			if !reflect.DeepEqual(drawFrame(replayPlayer, view, 1000, 600, nil).Ops, drawFrame(livePlayer, view, 1000, 600, nil).Ops) {
				t.Fatalf("the picture depends on how step %d was reached", endPosition.Step)
			}

			var buffer bytes.Buffer
			if err := (experiment.File{Experiment: exp}).Write(&buffer); err != nil {
				t.Fatal(err)
			}
			file, err := experiment.ParseFile("saved.toml", buffer.Bytes(), scenes.All.FindDefinition)
			if err != nil {
				t.Fatalf("%v\n%s", err, &buffer)
			}
			reloadedPlayer := newPlayer(t, file.Experiment)
			reloadedPlayer.SeekTo(endPosition)
			requireIdenticalRuns(t, "saving and opening", reloadedPlayer.Runs[0], livePlayer.Runs[0])
		})
	})
}

// The fixtures in testdata were saved by a released version and must not be regenerated.
func TestSavedExperimentsStillReplay(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		path := "testdata/" + scene.ID
		if *addSavedFixtures && !atomicfile.PathExists(path+".toml") {
			saveFixture(t, scene, path)
		}
		file, err := experiment.OpenFile(path+".toml", scenes.All.FindDefinition)
		if err != nil {
			t.Fatalf("%v (for a new scene, run this test with -add-saved)", err)
		}
		var expected [][]float64
		if content, err := os.ReadFile(path + ".json"); err != nil || json.Unmarshal(content, &expected) != nil {
			t.Fatalf("cannot read the weights of %s", path)
		}
		player := newPlayer(t, file.Experiment)
		player.SeekTo(run.NewPositionAfter(file.Step))
		actual := player.Runs[0].ComputeResult().Weights
		isNear := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9 }
		if !slices.EqualFunc(slices.Concat(actual...), slices.Concat(expected...), isNear) {
			t.Errorf("%s.toml no longer replays to its weights", path)
		}
	})
}

// saveFixture saves a default run in which the first live numeric setting changes at the midpoint.
func saveFixture(t *testing.T, scene *sceneview.Scene, path string) {
	t.Helper()
	settingValues := scene.GetDefaultSettings()
	player := newPlayer(t, experiment.NewSingleRun(settingValues))
	player.SeekTo(run.NewPositionAfter(player.GetEndStep() / 2))
	for _, definition := range scene.Settings {
		if definition.RestartsRun || definition.Kind != settings.KindNumber || !settingValues.IsVisible(definition) {
			continue
		}
		value := settings.NewNumberValue(0.9 * settingValues.GetValue(definition.Key).Number)
		if player.ApplyAction(run.NewSettingAction(definition.Key, value), false, nil) == nil {
			break
		}
	}
	player.SeekTo(run.NewPositionAfter(player.GetEndStep()))
	weights, err := json.Marshal(player.Runs[0].ComputeResult().Weights)
	if err == nil {
		err = os.WriteFile(path+".json", append(weights, '\n'), 0o644)
	}
	if err == nil {
		err = experiment.File{Experiment: player.GetExperiment(), Step: player.GetPosition().Step}.SaveToPath(path + ".toml")
	}
	if err != nil {
		t.Fatal(err)
	}
}
