package scenes_test

import (
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

// visitDrawContexts calls visit in each phase of an early step, at high speed and in inference mode, for every setting variant
// and lesson of scene. If isSlide, the default overlays are those of a slide.
func visitDrawContexts(
	t *testing.T, scene *sceneview.Scene, isSlide bool, visit func(name string, dc *sceneview.DrawContext, panels []sceneview.Panel),
) {
	t.Helper()
	experiments := map[string]experiment.Experiment{}
	for name, settingValues := range listSettingVariants(scene) {
		experiments[name] = experiment.NewSingleRun(settingValues)
	}
	for _, entry := range experiment.ListLessons(scene.ID) {
		experiments[entry.ID] = openLesson(t, entry.ID).Experiment
	}
	for name, e := range experiments {
		player := newPlayer(t, e)
		visitView := func(view sceneview.View) {
			view.IsSlide = isSlide
			dc, panels := sceneview.ExperimentRenderer{Scenes: scenes.All, Player: player, View: view}.InspectFrame(render.LightTheme)
			visit(name, dc, panels)
		}
		player.SeekTo(run.NewPositionAfter(3))
		visitView(sceneview.View{StepsPerSecond: 60})
		visitView(sceneview.View{InferenceMode: true, QueryInput: make([]float64, e.Runs[0].Settings.GetTable().GetDimension())})
		for phase := range min(12, len(player.ListPhases())) {
			player.SeekTo(run.Position{Step: 3, Phase: phase, Fraction: 1})
			visitView(sceneview.View{})
		}
	}
}

func TestEveryElementHasHelpInBothLanguages(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		isReported := map[string]bool{}
		checkHelp := func(element, help string) {
			isSentence := strings.HasSuffix(help, ".") && len([]rune(help)) <= 140
			if (!isSentence || i18n.GetCatalog()[help] == "") && !isReported[element] {
				isReported[element] = true
				t.Errorf("%s needs one translated sentence of at most 140 characters, and has %q", element, help)
			}
		}
		for _, metric := range scene.Metrics.Definitions {
			checkHelp("metric "+metric.Key, metric.Help)
		}
		for _, diagnosis := range scene.Diagnoses {
			checkHelp("diagnosis "+diagnosis.ID, diagnosis.Help)
		}
		for _, panel := range scene.Panels {
			checkHelp("panel "+panel.ID, scene.GetPanelHelp(&panel))
		}
		visitDrawContexts(t, scene, false, func(_ string, dc *sceneview.DrawContext, _ []sceneview.Panel) {
			settingValues := dc.Run.GetSettings()
			for _, entry := range dc.ListLegendEntries(scene.ListVisiblePanels(settingValues)) {
				checkHelp("legend entry "+entry.Label, entry.Help)
			}
			annotations := scene.BuildAnnotations(dc)
			for _, formula := range []render.Formula{annotations.LearningRule, annotations.PhaseFormula, annotations.SummaryValues} {
				for _, symbol := range formula.LocateSymbols(render.Point{}, dc.GetSmallStyle()) {
					isArticle := symbol.Letter == "a" && symbol.Role == ""
					if !isArticle && !slices.Contains(settingValues.GetTable().GetLabels(), symbol.Letter) {
						checkHelp("symbol "+symbol.Letter, scene.FindSymbol(settingValues, symbol.Letter).Help)
					}
				}
			}
		})
	})
}

func TestSlideLegendNeedsNoTruncation(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		isReported := map[string]bool{}
		visitDrawContexts(t, scene, true, func(name string, dc *sceneview.DrawContext, panels []sceneview.Panel) {
			var labels []string
			for _, entry := range dc.ListLegendEntries(panels) {
				if !entry.IsClassName {
					labels = append(labels, entry.Label)
				}
			}
			if legend := strings.Join(labels, "; "); len(labels) > sceneview.MaxSlideLegendEntryCount && !isReported[legend] {
				isReported[legend] = true
				t.Errorf("%s: the slide's legend has %d entries: %s", name, len(labels), legend)
			}
		})
	})
}

func TestPointingExplainsAndEmphasizesSymbol(t *testing.T) {
	player := newPlayer(t, experiment.NewSingleRun(scenes.All[0].GetDefaultSettings()))
	player.SeekTo(run.NewPositionAfter(500))
	view := sceneview.View{StepsPerSecond: 60}
	plain := drawFrame(player, view, 1200, 700, &sceneview.PointerState{})
	countShapes := func(list *render.DisplayList, color render.Color) (count int) {
		for _, op := range list.Ops {
			if op.Text == nil && op.Color == color && op.Bounds.Y > 80 {
				count++
			}
		}
		return count
	}
	i := slices.IndexFunc(plain.Ops, func(op render.Op) bool { return op.Text != nil && op.Text.String == "w" && op.Bounds.Y > 600 })
	pointer := &sceneview.PointerState{Position: plain.Ops[i].Bounds.GetCenter(), IsOverView: true}
	pointed := drawFrame(player, view, 1200, 700, pointer)
	const help = "The weights: what a unit has learned."
	if !slices.Contains(rendertest.ListTexts(pointed), help) || slices.Contains(rendertest.ListTexts(plain), help) {
		t.Errorf("%q must appear only while the pointer is on w", help)
	}
	theme := render.LightTheme
	if countShapes(plain, theme.Data) == 0 || countShapes(pointed, theme.Data) != 0 ||
		countShapes(pointed, theme.Weights) != countShapes(plain, theme.Weights) {
		t.Error("pointing at w must fade the data and keep the weights")
	}
	view.IsSlide = true
	if slices.Contains(rendertest.ListTexts(drawFrame(player, view, 1200, 700, pointer)), help) {
		t.Error("a slide shows help")
	}
}
