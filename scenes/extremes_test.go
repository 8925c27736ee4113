package scenes_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

func TestSceneDefinitionsAreValid(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		defaults, seenKeys := scene.GetDefaultSettings(), map[string]bool{}
		for _, definition := range scene.Settings {
			if _, err := definition.ParseValue(defaults.GetValue(definition.Key).String()); err != nil {
				t.Errorf("the default value is invalid: %v", err)
			}
			if seenKeys[definition.Key] || definition.Label == "" || definition.Group == "" || !strings.HasSuffix(definition.Help, ".") ||
				len([]rune(definition.Help)) > 95 {
				t.Errorf("%s needs a unique Key, a Label, a Group, and a Help sentence of at most 95 characters", definition.Key)
			}
			slider := definition.Slider
			if definition.ListSelectableChoices() == nil && slider != (settings.Slider{}) &&
				(slider.Min < definition.Min || slider.Max > definition.Max || slider.IsLogarithmic && slider.Min <= 0) {
				t.Errorf("the Slider of %s exceeds Min or Max", definition.Key)
			}
			seenKeys[definition.Key] = true
		}
		for name, settingValues := range listSettingVariants(scene) {
			for _, panelIDs := range [][]string{
				scene.GetDefaultPanels(settingValues, false)[:1], scene.GetDefaultPanels(settingValues, true)[:1], scene.DiagramPanelIDs,
			} {
				if err := scene.ValidatePanelIDs(settingValues, panelIDs[:min(1, len(panelIDs))]); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	})
}

func TestMetricDefinitionsAreValid(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		seenKeys := map[string]bool{}
		for _, metric := range scene.Metrics.Definitions {
			if seenKeys[metric.Key] || metric.Label == "" || !strings.HasSuffix(metric.Help, ".") {
				t.Errorf("metric %q needs a unique Key, a Label, and a Help sentence", metric.Key)
			}
			seenKeys[metric.Key] = true
		}
	})
}

// assertRunIsValid checks that settingValues either cause the expected validation error, or give finite weights and valid output
// in every panel for stepCount steps. Each of comparedSettings adds a compared run.
func assertRunIsValid(
	t *testing.T, caseName string, scene *sceneview.Scene, settingValues settings.Values, stepCount int,
	comparedSettings ...settings.Values,
) {
	t.Helper()
	defer func() {
		if panicValue := recover(); panicValue != nil {
			t.Errorf("%s panics", caseName)
			panic(panicValue)
		}
	}()
	exp := experiment.NewSingleRun(settingValues)
	for _, otherSettings := range comparedSettings {
		exp.Runs = append(exp.Runs, run.Spec{Settings: otherSettings})
	}
	player, err := experiment.NewPlayer(exp)
	assertExpectedRejection(t, caseName, settingValues, err)
	if err != nil {
		return
	}
	panels, overlays := listPanelIDs(scene, settingValues)
	player.PanelIDs = slices.Concat(panels, overlays)
	queryInput := make([]float64, settingValues.GetTable().GetDimension())
	checkFrame := func(view sceneview.View) {
		for _, defect := range rendertest.FindInvalidOutput(drawFrame(player, view, 1600, 1000, &sceneview.PointerState{})) {
			t.Errorf("%s at %+v: %s", caseName, player.GetPosition(), defect)
		}
	}
	checkFrame(sceneview.View{InferenceMode: true, QueryInput: queryInput})
	checkFrame(sceneview.View{})
	player.SeekTo(run.Position{Step: 1, Phase: 1, Fraction: 0.5})
	checkFrame(sceneview.View{})
	player.SeekTo(run.NewPositionAfter(stepCount))
	checkFrame(sceneview.View{})
	checkFrame(sceneview.View{StepsPerSecond: 60})
	checkFrame(sceneview.View{InferenceMode: true, QueryInput: queryInput})
	weights := slices.Concat(player.Runs[0].ComputeResult().Weights...)
	if slices.ContainsFunc(weights, func(w float64) bool { return math.IsNaN(w) || math.IsInf(w, 0) }) {
		t.Errorf("%s: the weights are not finite", caseName)
	}
}

func listExtremeValues(definition *settings.Definition) []float64 {
	if definition.Kind == settings.KindInteger && definition.Slider.Max > 0 {
		return []float64{definition.Min, definition.Slider.Max} // Max would only increase the run time
	}
	return []float64{definition.Min, definition.Max}
}

func TestExtremeSettingsRunOrAreRejected(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		const stepCount = 8
		testedCases := map[string]bool{}
		for name, baseSettings := range listSettingVariants(scene) {
			assertRunIsValid(t, name, scene, baseSettings, stepCount)
			for _, definition := range scene.Settings {
				// Test each numeric setting with the defaults or, if it is hidden there, with every variant in which it is
				// visible.
				if definition.ListSelectableChoices() != nil || !baseSettings.IsVisible(definition) ||
					name != "defaults" && scene.GetDefaultSettings().IsVisible(definition) {
					continue
				}
				for _, v := range listExtremeValues(definition) {
					caseName := fmt.Sprintf("%s with %s=%g", name, definition.Key, v)
					if settingValues, err := baseSettings.WithValue(definition.Key, settings.NewNumberValue(v)); err != nil {
						t.Errorf("%s: %v", caseName, err)
					} else if !testedCases[caseName] {
						testedCases[caseName] = true
						assertRunIsValid(t, caseName, scene, settingValues, stepCount)
					}
				}
			}
		}
	})
}

func newDegenerateTables() map[string]*dataset.Table {
	newTable := func(dim int, rows ...[]float64) *dataset.Table {
		return &dataset.Table{Name: "test", Columns: []string{"a", "b", "c", "d", "e"}[:dim], Rows: rows}
	}
	tables := map[string]*dataset.Table{
		"no points":          newTable(2),
		"one point":          newTable(2, []float64{1, 0}),
		"equal points":       newTable(2, []float64{1, 1}, []float64{1, 1}),
		"zeros":              newTable(2, []float64{0, 0}, []float64{0, 0}, []float64{0, 0}),
		"one column":         newTable(1, []float64{0}, []float64{1}, []float64{1}),
		"extreme magnitudes": newTable(2, []float64{1e90, -1e-90}, []float64{-1e90, 0}, []float64{3, 4}),
		"collinear points":   newTable(3, []float64{1, 2, 3}, []float64{2, 4, 6}, []float64{3, 6, 9}),
		"constant column":    newTable(5, []float64{1, 0, 1, 0, 1}, []float64{1, 1, 0, 0, 1}, []float64{1, 0, 0, 1, 1}),
	}
	allTables := map[string]*dataset.Table{}
	for name, table := range tables {
		allTables[name], allTables[name+", labeled"] = table, table.WithLabels("class", []string{"甲", "b]", "甲"}[:len(table.Rows)])
	}
	return allTables
}

func TestDegenerateDataRunsOrIsRejected(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		for name, baseSettings := range listSettingVariants(scene) {
			if name != "defaults" && !strings.HasPrefix(name, "rule=") && !strings.HasPrefix(name, "metric=") && name != "init=pca" {
				continue
			}
			for tableName, table := range newDegenerateTables() {
				settingValues := baseSettings.WithTable(table)
				assertRunIsValid(t, name+" on "+tableName, scene, settingValues, 8)
				if name == "defaults" {
					assertRunIsValid(t, "two runs on "+tableName, scene, settingValues, 8, settingValues)
				}
			}
		}
	})
}

var combinationCount = flag.Int("combinations", 12, "how many random combinations of extremes each scene gets")

func TestRandomExtremeCombinationsRunOrAreRejected(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		random, tables := rand.New(rand.NewPCG(1, 2)), newDegenerateTables()
		tableNames := slices.Sorted(maps.Keys(tables))
		for range *combinationCount {
			settingValues, caseName := scene.GetDefaultSettings(), "default data"
			if random.IntN(2) == 0 {
				caseName = tableNames[random.IntN(len(tableNames))]
				settingValues = settingValues.WithTable(tables[caseName])
			}
			for _, definition := range scene.Settings {
				if definition.Key == settings.Dataset.Key || random.IntN(3) > 0 {
					continue
				}
				v := settings.NewNumberValue(listExtremeValues(definition)[random.IntN(2)])
				if choices := definition.ListSelectableChoices(); choices != nil {
					v = settings.NewChoiceValue(choices[random.IntN(len(choices))])
				}
				// Keep only valid changes: otherwise most combinations would fail validation and never run.
				changedSettings, err := settingValues.WithValue(definition.Key, v)
				if err != nil {
					t.Fatalf("%s: %v", caseName, err)
				}
				changedCaseName := fmt.Sprintf("%s, %s=%s", caseName, definition.Key, v)
				err = changedSettings.Validate()
				assertExpectedRejection(t, changedCaseName, changedSettings, err)
				if err == nil {
					settingValues, caseName = changedSettings, changedCaseName
				}
			}
			assertRunIsValid(t, caseName, scene, settingValues, 8)
		}
	})
}

func TestBuiltinDatasetsRunOrAreRejected(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		for _, name := range []string{"square", "moons", "sphere", "colors", "letters", "iris", "digits", "named-animals", "rabbit-lens"} {
			settingValues, err := scene.GetDefaultSettings().WithValue(settings.Dataset.Key, settings.NewChoiceValue(name))
			if err != nil {
				t.Fatal(err)
			}
			assertRunIsValid(t, name, scene, settingValues, 2)
		}
	})
}

func TestDatasetTransfersBetweenScenes(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		for _, sourceScene := range scenes.All {
			sourceSettings := sourceScene.GetDefaultSettings()
			actual := scene.GetDefaultSettings().WithDataFrom(sourceSettings).Get(settings.Dataset)
			if actual != sourceSettings.GetTable().Name {
				t.Errorf("with the table %s of %s, the dataset setting is %s", sourceSettings.GetTable().Name, sourceScene.ID, actual)
			}
		}
	})
}
