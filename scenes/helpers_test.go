package scenes_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

// runForEachScene runs checkScene as a parallel subtest for every scene.
func runForEachScene(t *testing.T, checkScene func(t *testing.T, scene *sceneview.Scene)) {
	t.Helper()
	t.Parallel()
	runForEachSceneExclusively(t, checkScene)
}

// runForEachSceneExclusively is runForEachScene without running in parallel with other top-level tests.
func runForEachSceneExclusively(t *testing.T, checkScene func(t *testing.T, scene *sceneview.Scene)) {
	t.Helper()
	for _, scene := range scenes.All {
		t.Run(scene.ID, func(t *testing.T) {
			t.Parallel()
			checkScene(t, scene)
		})
	}
}

type fatalReporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func newPlayer(t fatalReporter, e experiment.Experiment) *experiment.Player {
	t.Helper()
	player, err := experiment.NewPlayer(e)
	if err != nil {
		t.Fatalf("NewPlayer: %v", err)
	}
	return player
}

func drawFrame(player *experiment.Player, view sceneview.View, width, height int, pointer *sceneview.PointerState) *render.DisplayList {
	displayList := &render.DisplayList{}
	canvas := displayList.BeginFrame(width, height, 1, render.LightTheme)
	bounds := render.Rect{W: float64(width), H: float64(height)}
	canvas.FillRect(bounds, 0, canvas.Background)
	sceneview.ExperimentRenderer{Scenes: scenes.All, Player: player, View: view, Pointer: pointer}.DrawExperiment(canvas, bounds)
	return displayList
}

// encodeResultBits returns the step of r and the IEEE 754 bits of its weights and metrics. NaN metrics are omitted.
func encodeResultBits(r *run.Run) map[string][]uint64 {
	result, bitsByKey := r.ComputeResult(), map[string][]uint64{"step": {uint64(r.GetStep())}}
	for _, w := range slices.Concat(result.Weights...) {
		bitsByKey["weights"] = append(bitsByKey["weights"], math.Float64bits(w))
	}
	for key, v := range result.Metrics {
		if !math.IsNaN(v) {
			bitsByKey[key] = []uint64{math.Float64bits(v)}
		}
	}
	return bitsByKey
}

func requireIdenticalRuns(t fatalReporter, operation string, actual, expected *run.Run) {
	t.Helper()
	if !reflect.DeepEqual(encodeResultBits(actual), encodeResultBits(expected)) {
		t.Fatalf("%s: the result at step %d differs from the live run at step %d", operation, actual.GetStep(), expected.GetStep())
	}
}

// listSettingVariants returns the defaults of scene, and every valid variant that differs in one choice or switch. Only featured
// datasets are included.
func listSettingVariants(scene *sceneview.Scene) map[string]settings.Values {
	defaults := scene.GetDefaultSettings()
	variants := map[string]settings.Values{"defaults": defaults}
	for _, definition := range scene.Settings {
		choices := definition.ListSelectableChoices()
		if definition.Key == settings.Dataset.Key {
			choices = definition.FeaturedDatasets
		}
		for _, choice := range choices {
			changedSettings, err := defaults.ApplyValidatedChange(definition.Key, settings.NewChoiceValue(choice))
			if err == nil && choice != defaults.GetValue(definition.Key).Choice {
				variants[definition.Key+"="+choice] = changedSettings
			}
		}
	}
	return variants
}

// listPanelIDs returns the IDs of the panels and overlays that are available with s.
func listPanelIDs(scene *sceneview.Scene, s settings.Values) (panels, overlays []string) {
	for _, panel := range scene.ListVisiblePanels(s) {
		if panel.IsOverlay {
			overlays = append(overlays, panel.ID)
		} else {
			panels = append(panels, panel.ID)
		}
	}
	return panels, overlays
}
