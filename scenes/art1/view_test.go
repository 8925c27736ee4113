package art1

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

func TestDefaultRecordingShowsErosionAndNewCategoryAfterResets(t *testing.T) {
	player := scenetest.NewPlayerAt(t, parseSettings(t, ""), run.NewPositionAfter(5))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{IsSlide: true}, "#3 resonates and loses 4 pixels")
	player.SeekTo(run.NewPositionAfter(Scene.RecordingDefaults.StepCount))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{IsSlide: true}, "#4 is born after 3 resets", "0.76", "0.65", "0.41")
}

func TestPhaseFormulasMatchManualCalculation(t *testing.T) {
	settingValues := parseSettings(t, "vigilance=0.7").WithTable(builtin.NewBinaryTable("1100", "0001", "1000", "0011"))
	for phase, expected := range [][]string{
		{"Present", "gain G1 = 1", "no template", "2 categories"},
		{"Recognize", "1 / (0.5 + 1) = 0.67", "gain G1 = 1"},
		{"Compare", "1 / 2 = 0.50 < 0.70", "gain G1 = 0"},
		{"Search", "#2 is reset", "gain G1 = 1"},
		{"Recognize", "2 / (1 + 4) = 0.40"},
		{"Compare", "2 / 2 = 1.00 ≥ 0.70", "2 categories"},
		{"Resonate", "1 / (0.5 + 2) = 0.400", "3 categories"},
	} {
		player := scenetest.NewPlayerAt(t, settingValues, run.Position{Step: 4, Phase: phase, Fraction: 1})
		if actual := player.ListPhases()[phase].Name; actual != expected[0] {
			t.Errorf("phase %d is %s, expected %s", phase, actual, expected[0])
		}
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected[1:]...)
	}
	slowLearningPlayer := scenetest.NewPlayerAt(t, parseSettings(t, "rate=0.2").WithTable(builtin.NewBinaryTable("110")),
		run.NewPositionAfter(1))
	scenetest.RequirePhrases(t, Scene, slowLearningPlayer, sceneview.View{}, "0.2 (0 − 1.000) = −0.200",
		"0.2 (1 / (0.5 + 2) − 0.2500) = 0.0300")
	slowLearningPlayer.SeekTo(run.Position{Step: 2, Phase: 1, Fraction: 1})
	scenetest.RequirePhrases(t, Scene, slowLearningPlayer, sceneview.View{}, "2 × 0.2800 = 0.56")
}

func TestUnclassifiedAndZeroInputsAreExplained(t *testing.T) {
	player := scenetest.NewPlayerAt(t, parseSettings(t, "units=1"), run.NewPositionAfter(3))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "unclassified", "raise the capacity")
	for _, action := range []run.Action{{Kind: run.ActionDisable}, {Kind: run.ActionPresent, Coordinates: make([]float64, 35)}} {
		if err := player.ApplyAction(action, false, nil); err != nil {
			t.Fatal(err)
		}
	}
	player.SeekTo(run.NewPositionAfter(4))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "nothing happens", "G1 = G2 = 0", "deleted")
	player.SeekTo(run.NewPositionAfter(5))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "unclassified", "0 categories")
}

func TestMatchChartShowsVigilanceOfLastStep(t *testing.T) {
	player := scenetest.NewPlayerAt(t, parseSettings(t, ""), run.NewPositionAfter(3))
	err := player.ApplyAction(run.NewSettingAction(artview.VigilanceSetting.Key, artview.VigilanceSetting.EncodeValue(0.5)), false, nil)
	if err != nil {
		t.Fatal(err)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, "ρ = 0.80", "then 0.50")
}

func TestInferenceReportsCategoryOrUnknown(t *testing.T) {
	settingValues := parseSettings(t, "data=animals vigilance=0.9")
	player, rows := scenetest.NewPlayerAt(t, settingValues, run.NewPositionAfter(48)), settingValues.GetTable().Rows
	tigerCategory := player.Runs[0].ComputeResult().Winners[tigerIndex]
	if err := player.ApplyAction(run.Action{Kind: run.ActionDisable, UnitIndex: tigerCategory}, false, nil); err != nil {
		t.Fatal(err)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: rows[tigerIndex]},
		"recognized as", ": lion", "5 / 5 = 1.00 ≥ 0.90")
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: slices.Repeat([]float64{1}, 13)},
		"unknown", "6 / 13 = 0.46 < 0.90")
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: slices.Repeat([]float64{0.5}, 13)},
		"only patterns of 0s and 1s")
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true}, "draw a pattern")
}

// findTextPosition returns the left-center point of the first text operation that equals text.
func findTextPosition(t *testing.T, player *experiment.Player, text string) render.Point {
	t.Helper()
	for _, op := range scenetest.DrawScene(Scene, player, sceneview.View{}, &sceneview.PointerState{}).Ops {
		if op.Text != nil && op.Text.String == text {
			return op.Bounds.At(0, 0.5)
		}
	}
	t.Fatalf("the display list has no text %q", text)
	return render.Point{}
}

func TestPadEditsAndPresentsPattern(t *testing.T) {
	player := scenetest.NewPlayerAt(t, parseSettings(t, ""), run.NewPositionAfter(2))
	strokeCommands := scenetest.PressAt(Scene, player, sceneview.View{}, findTextPosition(t, player, "Draw a pattern").Shift(80, 80))
	if len(strokeCommands) != 1 || strokeCommands[0].Mode != sceneview.ApplyAsQueryInput ||
		strings.Count(fmt.Sprint(strokeCommands[0].Coordinates), "1") != 1 {
		t.Fatalf("a click on the pad issues the commands %+v", strokeCommands)
	}
	padPattern, letters := strokeCommands[0].Coordinates, player.Runs[0].GetSettings().GetTable().Rows
	for _, testCase := range []struct {
		buttonLabel string
		queryInput  []float64
		expected    sceneview.Command
	}{
		{
			"Present", padPattern,
			sceneview.Command{Mode: sceneview.ApplyThenStep, Kind: run.ActionPresent, Coordinates: padPattern},
		},
		{"Clear", padPattern, sceneview.Command{Mode: sceneview.ApplyAsQueryInput, Coordinates: make([]float64, 35)}},
		{"Example", letters[1], sceneview.Command{Mode: sceneview.ApplyAsQueryInput, Coordinates: letters[2]}},
		{"Example", letters[5], sceneview.Command{Mode: sceneview.ApplyAsQueryInput, Coordinates: letters[0]}},
	} {
		position := findTextPosition(t, player, "Clear").Shift(0, map[string]float64{"Example": -40, "Present": 40}[testCase.buttonLabel])
		actual := scenetest.PressAt(Scene, player, sceneview.View{QueryInput: testCase.queryInput}, position)
		if !reflect.DeepEqual(actual, []sceneview.Command{testCase.expected}) {
			t.Errorf("%s issues the commands %+v, expected %+v", testCase.buttonLabel, actual, testCase.expected)
		}
	}
}

func TestDeleteButtonDisablesCategory(t *testing.T) {
	player := scenetest.NewPlayerAt(t, parseSettings(t, ""), run.NewPositionAfter(4))
	corner := findTextPosition(t, player, "#3").Shift(-26, 0) // the corner of the preceding card
	expected := []sceneview.Command{{Mode: sceneview.ApplyImmediately, Kind: run.ActionDisable, UnitIndex: 1}}
	if actual := scenetest.PressAt(Scene, player, sceneview.View{}, corner); !reflect.DeepEqual(actual, expected) {
		t.Errorf("the corner issues the commands %+v, expected %+v", actual, expected)
	}
	inferenceCommands := scenetest.PressAt(Scene, player, sceneview.View{InferenceMode: true}, corner)
	templateCommands := scenetest.PressAt(Scene, player, sceneview.View{}, corner.Shift(-30, 60))
	if actual := slices.Concat(inferenceCommands, templateCommands); actual != nil {
		t.Errorf("a click in inference mode, or on the template, issues the commands %+v", actual)
	}
}

func TestManyCategoriesHaveNoLayoutFaults(t *testing.T) {
	sizes := []struct {
		w, h    int
		isSlide bool
	}{{972, 584, false}, {716, 632, false}, {1280, 720, true}, {1200, 900, true}, {1080, 1080, true}}
	player := scenetest.NewPlayerAt(t, parseSettings(t, "data=characters vigilance=1"), run.NewPositionAfter(0))
	for _, step := range []int{9, 16, 25, 39, 45, 120} {
		player.SeekTo(run.NewPositionAfter(step))
		for _, size := range sizes {
			for _, stepsPerSecond := range []float64{0, 60} {
				list := &render.DisplayList{}
				canvas := list.BeginFrame(size.w, size.h, 1, render.LightTheme)
				renderer := sceneview.ExperimentRenderer{
					Scenes: sceneview.Catalog{Scene}, Player: player,
					View: sceneview.View{IsSlide: size.isSlide, StepsPerSecond: stepsPerSecond},
				}
				renderer.
					DrawExperiment(canvas, render.Rect{W: float64(size.w), H: float64(size.h)})
				for _, fault := range rendertest.FindLayoutErrors(list, 15) {
					t.Errorf("step %d, %+v, %g steps per second: %s", step, size, stepsPerSecond, fault)
				}
				if texts := rendertest.ListTexts(list); step == 120 && (!slices.Contains(texts, "23") || !slices.Contains(texts, "40")) {
					t.Errorf("%+v does not number all 40 categories", size)
				}
			}
		}
	}
}

func TestConvergedRunIsStaticAtHighSpeed(t *testing.T) {
	player := scenetest.NewPlayerAt(t, parseSettings(t, ""), run.NewPositionAfter(600))
	player.PanelIDs = []string{"layers"}
	listBoxOps := func() []render.Op {
		return slices.DeleteFunc(scenetest.DrawScene(Scene, player, sceneview.View{StepsPerSecond: 60}, nil).Ops,
			func(op render.Op) bool { return op.Kind != render.OpBox })
	}
	previousOps := listBoxOps()
	player.SeekTo(run.NewPositionAfter(601))
	if !reflect.DeepEqual(listBoxOps(), previousOps) {
		t.Error("the layers change from one sample to the next")
	}
}

func TestMembersPanelListsEveryLabel(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "data=animals vigilance=0.7")})
	player.SeekTo(run.NewPositionAfter(48))
	player.PanelIDs = []string{"members"}
	text := scenetest.GetSceneText(Scene, player, sceneview.View{})
	for _, animal := range player.Runs[0].GetSettings().GetTable().GetLabels() {
		if !strings.Contains(text, animal) {
			t.Errorf("label %q is missing from the scene text: %s", animal, text)
		}
	}
}

func TestEpochTableHighlightsReassignedPattern(t *testing.T) {
	settingValues := parseSettings(t, "vigilance=0.7").WithTable(builtin.NewBinaryTable("1100", "0001", "1000", "0011"))
	player := scenetest.NewPlayer(t, run.Spec{Settings: settingValues})
	player.PanelIDs = []string{"epochs"}
	countHighlightedCells := func(position run.Position) (count int) {
		player.SeekTo(position)
		for _, op := range scenetest.DrawScene(Scene, player, sceneview.View{}, nil).Ops {
			if op.Kind == render.OpBox && op.Color == render.LightTheme.Inhibition && op.Bounds.W > 40 {
				count++
			}
		}
		return count
	}
	// Only 1100 moves, from #1 to #4, when it resonates in step 5.
	actual := [...]int{
		countHighlightedCells(run.Position{Step: 5, Phase: 1}), countHighlightedCells(run.NewPositionAfter(5)),
		countHighlightedCells(run.NewPositionAfter(12)),
	}
	if actual != [...]int{0, 1, 1} {
		t.Errorf("highlighted cell counts are %v, expected [0 1 1]", actual)
	}
}

func TestMovingPatternOverlapsNoText(t *testing.T) {
	for _, assignments := range []string{"", "data=animals vigilance=0.9"} {
		player, frameCount := scenetest.NewPlayerAt(t, parseSettings(t, assignments), run.NewPositionAfter(14)), 0
		for phaseIndex, phase := range player.ListPhases() {
			if phase.Name != artview.PhaseCompare && phase.Name != artview.PhaseResonate {
				continue
			}
			for fraction := 0.2; fraction < 0.55; fraction += 0.025 {
				player.SeekTo(run.Position{Step: 14, Phase: phaseIndex, Fraction: fraction})
				for _, view := range []sceneview.View{{}, {IsSlide: true}} {
					ops := scenetest.DrawScene(Scene, player, view, nil).Ops
					// The background of the moving pattern is the only box in the background color between the frame's and the badges.
					i := 1 + slices.IndexFunc(ops[1:], func(op render.Op) bool {
						return op.Kind == render.OpBox && op.Color == render.LightTheme.Background && op.Bounds.Y < 600
					})
					if i == 0 {
						continue
					}
					frameCount++
					for _, op := range ops {
						if op.Text != nil && !op.Bounds.Intersect(ops[i].Bounds.Inset(4, 4)).IsEmpty() {
							t.Fatalf("%q at %+v, IsSlide %t: the pattern overlaps %q", assignments, player.GetPosition(),
								view.IsSlide, op.Text.String)
						}
					}
				}
			}
		}
		if frameCount < 40 {
			t.Errorf("%q: %d frames have a moving pattern, expected at least 40", assignments, frameCount)
		}
	}
}

func TestSlideHasNoUnexplainedSymbol(t *testing.T) {
	symbolPattern := regexp.MustCompile(`[τβλ∧]|\b([GF][12]|[Tbtxz])\b`)
	for _, assignments := range []string{"", "rate=0.2"} {
		player := scenetest.NewPlayerAt(t, parseSettings(t, assignments), run.NewPositionAfter(6))
		for phase := range player.ListPhases() {
			player.SeekTo(run.Position{Step: 6, Phase: phase, Fraction: 1})
			for _, view := range []sceneview.View{{IsSlide: true}, {IsSlide: true, StepsPerSecond: 60}} {
				if symbols := symbolPattern.FindAllString(scenetest.GetSceneText(Scene, player, view), -1); symbols != nil {
					t.Errorf("%q, phase %d: the slide has the symbols %q", assignments, phase, symbols)
				}
			}
		}
	}
}

func TestExhaustionIsDiagnosedUntilCapacitySuffices(t *testing.T) {
	spec := scenetest.OpenLessonRun(t, Scene, "art1/full", 0)
	const id = "categories-exhausted"
	ids, expected := scenetest.ListDiagnoses(t, Scene, spec), []string{"", "", "", "", id, id, id, id, id}
	if !slices.Equal(ids, expected) {
		t.Errorf("the diagnoses by step are %q, expected %q", ids, expected)
	}
	spec.Actions = []run.Action{{Step: 4, Key: "units", Value: settings.NewNumberValue(4)}}
	scenetest.RequireDiagnosis(t, Scene, spec, "")
	scenetest.RequireNoDiagnosis(t, Scene, parseSettings(t, ""))
}
