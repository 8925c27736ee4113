package scenes_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/raster"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

// viewportSize is a supported size of the scene area, with its minimum font size in pixels.
type viewportSize struct {
	name          string
	width, height int
	isSlide       bool
	minFontSize   float64
}

var viewportSizes = []viewportSize{
	{"window 1280x720", 972, 584, false, 15},
	{"window 1024x768", 716, 632, false, 15},
	{"window 1920x1080", 1612, 944, false, 15},
	{"slide 16:9", 1280, 720, true, 22},
	{"slide 4:3", 1200, 900, true, 22},
	{"slide square", 1080, 1080, true, 22},
}

type layoutChecker struct {
	t               *testing.T
	reportedDefects map[string]bool
}

func (l layoutChecker) checkFrame(name string, player *experiment.Player, view sceneview.View, sizes []viewportSize) {
	l.t.Helper()
	for _, size := range sizes {
		var pointer *sceneview.PointerState
		view.IsSlide = size.isSlide
		if !size.isSlide {
			pointer = &sceneview.PointerState{}
		}
		displayList := drawFrame(player, view, size.width, size.height, pointer)
		defects := rendertest.FindLayoutErrors(displayList, size.minFontSize)
		if table := player.Runs[0].GetSettings().GetTable(); i18n.GetLanguage() == i18n.Chinese {
			defects = append(defects, rendertest.FindUntranslatedTexts(displayList, slices.Concat(table.Columns, table.GetLabels()))...)
		}
		for _, defect := range defects {
			if !l.reportedDefects[defect] && len(l.reportedDefects) < 15 {
				l.reportedDefects[defect] = true
				l.t.Errorf("%s, %s, at %+v: %s", name, size.name, player.GetPosition(), defect)
			}
		}
	}
}

// checkStepPhases checks the first 7 and the last 2 phases of step.
func (l layoutChecker) checkStepPhases(name string, player *experiment.Player, step int, sizes []viewportSize) {
	l.t.Helper()
	player.SeekTo(run.NewPositionAfter(step))
	for phase, phaseCount := 0, len(player.ListPhases()); phase < phaseCount; phase++ {
		if phase < 7 || phase >= phaseCount-2 {
			player.SeekTo(run.Position{Step: step, Phase: phase, Fraction: 0.5 + float64(phase%2)/2})
			l.checkFrame(name, player, sceneview.View{}, sizes)
		}
	}
}

func TestNoTextIsClippedSmallOrOverlapping(t *testing.T) { runForEachScene(t, checkLayout) }

// The language is global state, so this test must not run in parallel with others.
func TestChineseLayoutIsValidAndTranslated(t *testing.T) {
	i18n.SetLanguage(i18n.Chinese)
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	runForEachSceneExclusively(t, func(t *testing.T, scene *sceneview.Scene) {
		checkLayout(t, scene)
		checkLessonLayout(t, scene)
	})
}

func checkLayout(t *testing.T, scene *sceneview.Scene) {
	t.Helper()
	checker := layoutChecker{t, map[string]bool{}}
	for name, settingValues := range listSettingVariants(scene) {
		player, sizes := newPlayer(t, experiment.NewSingleRun(settingValues)), viewportSizes
		isFullCheck := name == "defaults" || strings.HasPrefix(name, "rule=")
		if !isFullCheck {
			sizes = []viewportSize{viewportSizes[1], viewportSizes[3]}
		}
		checker.checkFrame(name, player, sceneview.View{}, sizes)
		checker.checkStepPhases(name, player, 3, sizes)
		if !isFullCheck {
			continue
		}
		panels, _ := listPanelIDs(scene, settingValues)
		queryInput := make([]float64, settingValues.GetTable().GetDimension())
		if rows := settingValues.GetTable().Rows; len(rows) > 0 {
			queryInput = rows[0]
		}
		checker.checkStepPhases(name, player, player.GetEndStep(), sizes)
		checker.checkFrame(name+", high speed", player, sceneview.View{StepsPerSecond: 60}, sizes)
		checker.checkFrame(name+", inference mode", player, sceneview.View{InferenceMode: true}, sizes)
		checker.checkFrame(name+", query input", player, sceneview.View{InferenceMode: true, QueryInput: queryInput}, sizes)
		for _, id := range panels {
			player.PanelIDs = []string{id}
			checker.checkFrame(fmt.Sprintf("%s, %s alone", name, id), player, sceneview.View{}, sizes)
		}
		player.PanelIDs = scene.DiagramPanelIDs
		if scene.DiagramPanelIDs != nil {
			checker.checkStepPhases(name+", network diagram", player, 3, sizes)
		}
	}
}

func TestComparedRunsHaveNoOverlappingText(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		checker := layoutChecker{t, map[string]bool{}}
		for _, seeds := range [][]settings.Value{
			{settings.NewNumberValue(1), settings.NewNumberValue(2)},
			{settings.NewNumberValue(1), settings.NewNumberValue(2), settings.NewNumberValue(3), settings.NewNumberValue(4)},
		} {
			exp, err := experiment.NewSingleRun(scene.GetDefaultSettings()).CreateVariants(settings.Seed.Key, seeds)
			if err != nil {
				t.Fatal(err)
			}
			player := newPlayer(t, exp)
			player.SeekTo(run.NewPositionAfter(5))
			checker.checkFrame("compared", player, sceneview.View{},
				[]viewportSize{{"window", 972, 584, false, 6}, {"slide", 1280, 720, true, 6}})
		}
	})
}

func TestIncrementalRepaintEqualsFullRepaint(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		player := newPlayer(t, experiment.NewSingleRun(scene.GetDefaultSettings()))
		var incrementalPainter raster.Painter
		for frame := range 6 {
			player.SeekTo(run.Position{Step: frame, Phase: frame % 3, Fraction: 0.4})
			displayList := drawFrame(player, sceneview.View{StepsPerSecond: float64(frame / 4 * 60)}, 801, 533, nil)
			var fullPainter raster.Painter
			incrementalPainter.PaintList(displayList)
			fullPainter.PaintList(displayList)
			if string(incrementalPainter.Image.Pix) != string(fullPainter.Image.Pix) {
				t.Fatalf("frame %d differs from a full repaint", frame)
			}
		}
	})
}

// BenchmarkStepAndPaintScene steps and paints each scene with its defaults; sim/app benchmarks the whole window.
func BenchmarkStepAndPaintScene(b *testing.B) {
	for _, scene := range scenes.All {
		b.Run(scene.ID, func(b *testing.B) {
			player := newPlayer(b, experiment.NewSingleRun(scene.GetDefaultSettings()))
			stepsPerSecond := scene.GetDefaultSpeed(scene.GetDefaultSettings())
			var painter raster.Painter
			var displayList render.DisplayList
			for frame := 1; b.Loop(); frame++ {
				if stepsPerSecond != sceneview.PhaseByPhaseSpeed {
					player.SeekTo(run.NewPositionAfter(int(float64(frame)*stepsPerSecond/60) % (player.GetEndStep() + 1)))
				} else if player.AdvanceAnimation(1.0/60) > 0 {
					player.GoToNextPhase()
				}
				canvas, bounds := displayList.BeginFrame(1292, 764, 1, render.LightTheme), render.Rect{W: 1292, H: 764}
				canvas.FillRect(bounds, 0, canvas.Background)
				sceneview.ExperimentRenderer{
					Scenes: scenes.All, Player: player, View: sceneview.View{StepsPerSecond: stepsPerSecond},
				}.DrawExperiment(canvas, bounds)
				painter.PaintList(&displayList)
			}
		})
	}
}
