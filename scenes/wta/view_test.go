package wta

import (
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

func isTextDisplayed(player *experiment.Player, view sceneview.View, text string) bool {
	return strings.Contains(scenetest.GetSceneText(Scene, player, view), text)
}

func TestSubstitutedFormulasMatchStep(t *testing.T) {
	for _, testCase := range []struct {
		assignments         string
		x                   []float64
		initialWeights      [][]float64
		expectedCompetition string
		expectedUpdate      string
	}{
		{
			"rate=0.25", []float64{3, 4}, [][]float64{{0, 0}, {-9, 0}}, "‖(3.000, 4.000) − (0.000, 0.000)‖ = 5.000",
			"0.250 · ((3.000, 4.000) − (0.000, 0.000)) = (0.7500, 1.0000)",
		},
		{
			"rule=normalized", []float64{4, 3}, [][]float64{{2, 0}, {-1, 0}}, "(1.000, 0.000) · (0.800, 0.600) = 0.800",
			"= (0.900, 0.300) → (0.949, 0.316)",
		},
		{
			"rule=sum-to-one", []float64{1, 1, 0, 0}, [][]float64{{4, 3, 2, 1}, {0, 0, 1, 1}}, "= 0.700",
			"input 2: 0.5 · (1/2 − 0.300) = 0.100      input 3: 0.5 · (0/2 − 0.200) = −0.100",
		},
		{"rule=normalized", []float64{0, 0}, [][]float64{{1, 0}, {-1, 0}}, "no direction", "no direction"},
		{"rule=sum-to-one", []float64{0, 0}, [][]float64{{1, 0}, {0, 1}}, "needs an active input", "needs an active input"},
	} {
		player := scenetest.NewPlayer(t, run.Spec{
			Settings:       applyCustomRows(parseSettings(t, "scale=none "+testCase.assignments), testCase.x),
			InitialWeights: testCase.initialWeights,
		})
		if !isTextDisplayed(player, sceneview.View{InferenceMode: true, QueryInput: testCase.x}, testCase.expectedCompetition) {
			t.Errorf("%s: inference mode does not display %q", testCase.assignments, testCase.expectedCompetition)
		}
		for phase, expected := range []string{testCase.expectedCompetition, testCase.expectedUpdate} {
			player.SeekTo(run.Position{Step: 1, Phase: phase + 1, Fraction: 1})
			if !isTextDisplayed(player, sceneview.View{}, expected) {
				t.Errorf("%s does not contain %q: %s", testCase.assignments, expected,
					scenetest.GetSceneText(Scene, player, sceneview.View{}))
			}
		}
	}
}

func TestStepTableRevealsCellsByPhase(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "rule=normalized")})
	for phase, expected := range []string{"23.9° 180.0° 7 2 8 9", "23.9° 180.0° 7 2 2 8 9", "23.9° 180.0° 7 2 2 23.9° −130.0° 8 9"} {
		player.SeekTo(run.Position{Step: 7, Phase: phase, Fraction: 1})
		if !isTextDisplayed(player, sceneview.View{}, expected) {
			t.Errorf("phase %d does not contain %q: %s", phase, expected, scenetest.GetSceneText(Scene, player, sceneview.View{}))
		}
	}
	player.SeekTo(run.NewPositionAfter(23))
	if !isTextDisplayed(player, sceneview.View{}, "21 1 1") || isTextDisplayed(player, sceneview.View{StepsPerSecond: 600}, "21 1 1") {
		t.Errorf("expected step 21 on page 2 at low speed, and no table at 600 steps per second")
	}
}

func TestWinnersAreListedByEpoch(t *testing.T) {
	settingValues := parseSettings(t, "rule=sum-to-one data=restless rate=0.8")
	player := scenetest.NewPlayer(t, run.Spec{Settings: settingValues, InitialWeights: settingValues.GetTable().Rows[:2]})
	player.SeekTo(run.NewPositionAfter(14))
	if !isTextDisplayed(player, sceneview.View{}, "A 1 2 1 2 B 2 1 2 1 C 2 1 2 D 1 2 1") {
		t.Error(scenetest.GetSceneText(Scene, player, sceneview.View{}))
	}
}

func TestPixelClickSubmitsEditedInput(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, "rule=sum-to-one")})
	player.SeekTo(run.NewPositionAfter(1))
	for applyMode, view := range map[sceneview.ApplyMode]sceneview.View{
		sceneview.ApplyBeforeStep: {}, sceneview.ApplyAsQueryInput: {InferenceMode: true, QueryInput: []float64{1, 1, 0, 0, 0, 0}},
	} {
		ops := scenetest.DrawScene(Scene, player, view, &sceneview.PointerState{}).Ops
		pixelBounds := ops[slices.IndexFunc(ops, func(op render.Op) bool {
			return op.Kind == render.OpBox && op.Color == render.LightTheme.Sample
		})].Bounds
		pointer := &sceneview.PointerState{Position: pixelBounds.GetCenter(), IsOverView: true, IsButtonDown: true, WasPressed: true}
		scenetest.DrawScene(Scene, player, view, pointer)
		if len(pointer.Commands) != 1 || pointer.Commands[0].Mode != applyMode ||
			!slices.Equal(pointer.Commands[0].Coordinates, []float64{0, 1, 0, 0, 0, 0}) {
			t.Errorf("the click emitted %+v", pointer.Commands)
		}
	}
}

func TestMoveActionPreservesNormalization(t *testing.T) {
	for rule, expected := range map[string][]float64{"euclidean": {3, 4}, "normalized": {0.6, 0.8}, "sum-to-one": {3. / 7, 4. / 7}} {
		trainedRun := scenetest.RunToEnd(t, run.Spec{
			Settings: parseSettings(t, "data=square steps=0 rule="+rule),
			Actions:  []run.Action{{Kind: run.ActionMove, UnitIndex: 1, Coordinates: []float64{3, 4}}},
		})
		nettest.AssertSliceNear(t, rule, trainedRun.ComputeResult().Weights[1], expected, 1e-15)
	}
}

func TestInvalidSpecsAreRejected(t *testing.T) {
	for expected, spec := range map[string]run.Spec{
		"negative values":  {Settings: parseSettings(t, "rule=sum-to-one data=five-patterns")},
		"init=small":       {Settings: parseSettings(t, "rule=sum-to-one init=small")},
		"init=even":        {Settings: parseSettings(t, "init=even")},
		"row 2":            {Settings: parseSettings(t, "rule=normalized"), InitialWeights: [][]float64{{1, 0}, {0, 0}}},
		"one row per unit": {Settings: parseSettings(t, ""), InitialWeights: [][]float64{{1, 0}}},
	} {
		if _, err := run.NewRun(spec); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error %v, expected a message containing %q", err, expected)
		}
	}
}
