package hamming

import (
	"math"
	"slices"
	"testing"

	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

// newPlayerWithInput returns a player at step 1, whose first sample was x.
func newPlayerWithInput(t *testing.T, spec run.Spec, x ...float64) *experiment.Player {
	t.Helper()
	spec.Actions = []run.Action{{Kind: run.ActionPresent, Coordinates: x}}
	player := scenetest.NewPlayer(t, spec)
	player.SeekTo(run.NewPositionAfter(1))
	return player
}

func TestSubstitutedFormulasMatchStep(t *testing.T) {
	player := newPlayerWithInput(t, run.Spec{Settings: parseSettings(t, "epsilon=0.2").WithTable(newBipolarPairTable())}, 1, 1, -1, -1)
	for phase, expected := range []string{
		"2 are on", "#1: (4 + 2) / 2 = 3", "3.000 − 0.2 · 1.000 = 2.800", "2.800 − 0.2 · 0.4000 = 2.720", "#1  wins",
	} {
		player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
	}
	player.SeekTo(run.Position{Step: 1, Phase: 3, Fraction: 1})
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{HoveredUnitNumber: 2}, "#2: max(0, 0.4000 − 0.2 · 2.800) = 0")

	spec := run.Spec{
		Settings:       parseSettings(t, "rule=learning units=1 rate=0.25").WithTable(builtin.NewBinaryTable("1100")),
		InitialWeights: [][]float64{{.4, .3, .2, .1}},
	}
	scenetest.RequirePhrases(t, Scene, newPlayerWithInput(t, spec, 1, 1, 0, 0), sceneview.View{},
		"pixel 2: 0.250 · (1/2 − 0.3000) = 0.0500")
}

func TestEveryMaxnetOutcomeHasExplanation(t *testing.T) {
	table := builtin.NewBinaryTable("1100", "1010", "1110")
	for _, testCase := range []struct {
		assignments string
		x           []float64
		expected    string
	}{
		{"", []float64{1, 0, 0, 0}, "#1 = #2: equals inhibit one another equally"},
		{"saturation=3", []float64{1, 1, 0, 0}, "#1 = #3: equals inhibit"},
		{"saturation=2.5", []float64{1, 1, 0, 0}, "#1 = #3: the saturation S = 2.5"},
		{"epsilon=0.9", []float64{1, 1, 0, 0}, "ε = 0.9 has silenced the leader too; below 1/3"},
		{"threshold=4", []float64{1, 1, 0, 0}, "the best score, 4, does not pass θ = 4"},
		{"threshold=3", []float64{1, 1, 0, 0}, "there was no contest"},
		{"epsilon=0", []float64{1, 1, 0, 0}, "too weak to end the contest in 10,000 rounds"},
		{"epsilon=0.001", []float64{1, 1, 0, 0}, "only by the factor 1 + ε = 1.001"},
		{"rule=learning", []float64{0, 0, 0, 0}, "x has no active pixel"},
	} {
		player := newPlayerWithInput(t, run.Spec{Settings: parseSettings(t, testCase.assignments).WithTable(table)}, testCase.x...)
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, testCase.expected)
		phaseCount := len(player.ListPhases())
		if phaseCount > 15 {
			t.Errorf("%s has %d phases, expected at most 15", testCase.assignments, phaseCount)
		}
		for phase := range phaseCount {
			player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 0.4})
			faults := rendertest.FindLayoutErrors(scenetest.DrawScene(Scene, player, sceneview.View{IsSlide: true}, nil), 22)
			if faults != nil {
				t.Errorf("%s, phase %d: %v", testCase.assignments, phase, faults)
			}
		}
	}
}

func TestInvalidEpsilonWarningAppearsAtStepZero(t *testing.T) {
	for assignments, expected := range map[string]string{"epsilon=0.17": "ε ≥ 1/6", "epsilon=0": "no unit can drop out"} {
		player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, assignments)})
		for _, player.PanelIDs = range [][]string{nil, Scene.DiagramPanelIDs} {
			scenetest.RequirePhrases(t, Scene, player, sceneview.View{IsSlide: true}, expected)
		}
	}
}

func TestComparedRunsHaveNoLayoutFaults(t *testing.T) {
	var exp experiment.Experiment
	for _, assignments := range []string{"epsilon=0.7", "epsilon=0.05", "epsilon=0.1", "epsilon=0.15"} {
		exp.Runs = append(exp.Runs, run.Spec{Settings: parseSettings(t, assignments)})
		player, err := experiment.NewPlayer(exp)
		if err != nil {
			t.Fatal(err)
		}
		player.SeekTo(run.NewPositionAfter(1))
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{IsSlide: true}, "can silence every unit")
		faults := rendertest.FindLayoutErrors(scenetest.DrawScene(Scene, player, sceneview.View{IsSlide: true}, nil), 18)
		if faults != nil {
			t.Errorf("%d runs: %v", len(exp.Runs), faults)
		}
	}
}

func TestManyUnitsHaveNoLayoutFaults(t *testing.T) {
	for _, assignments := range []string{
		"data=characters", "data=animals", "rule=learning units=256 data=alphabet", "rule=learning units=12",
	} {
		player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, assignments)})
		for _, panelIDs := range [][]string{nil, Scene.DiagramPanelIDs} {
			player.PanelIDs = panelIDs
			for _, view := range []sceneview.View{{IsSlide: true}, {IsSlide: true, StepsPerSecond: 60}, {InferenceMode: true}} {
				player.SeekTo(run.Position{Step: 2, Phase: 2, Fraction: 0.3})
				if faults := rendertest.FindLayoutErrors(scenetest.DrawScene(Scene, player, view, nil), 15); faults != nil {
					t.Errorf("%s, %+v: %v", assignments, view, faults)
				}
			}
		}
	}
}

// clickFirstBox clicks the first box of color above the formula bar and returns the single resulting command.
func clickFirstBox(t *testing.T, player *experiment.Player, view sceneview.View, color render.Color) sceneview.Command {
	t.Helper()
	ops := scenetest.DrawScene(Scene, player, view, &sceneview.PointerState{}).Ops
	i := slices.IndexFunc(ops, func(op render.Op) bool {
		return op.Kind == render.OpBox && op.Color == color && op.Bounds.W > 20 && op.Bounds.Y < 600
	})
	pointer := &sceneview.PointerState{Position: ops[i].Bounds.GetCenter(), IsOverView: true, IsButtonDown: true, WasPressed: true}
	scenetest.DrawScene(Scene, player, view, pointer)
	if len(pointer.Commands) != 1 {
		t.Fatalf("the click emitted %d commands, expected 1", len(pointer.Commands))
	}
	return pointer.Commands[0]
}

func TestClickEditsInput(t *testing.T) {
	spec := run.Spec{Settings: Scene.GetDefaultSettings().WithTable(newBipolarPairTable())}
	steppedPlayer, theme := newPlayerWithInput(t, spec, -1, 1, -1, 1), render.LightTheme
	for _, testCase := range []struct {
		name      string
		player    *experiment.Player
		view      sceneview.View
		color     render.Color
		applyMode sceneview.ApplyMode
		expected  []float64
	}{
		{
			"before the first sample", scenetest.NewPlayer(t, spec), sceneview.View{}, theme.Inactive, sceneview.ApplyThenStep,
			[]float64{1, -1, -1, -1},
		},
		{"a pixel that is on", steppedPlayer, sceneview.View{}, theme.Sample, sceneview.ApplyBeforeStep, []float64{-1, -1, -1, 1}},
		{"a pixel that is off", steppedPlayer, sceneview.View{}, theme.Inactive, sceneview.ApplyBeforeStep, []float64{1, 1, -1, 1}},
		{"the first unit's score", steppedPlayer, sceneview.View{}, theme.Border, sceneview.ApplyBeforeStep, []float64{1, -1, -1, -1}},
		{
			"inference on the last sample", steppedPlayer, sceneview.View{InferenceMode: true}, theme.Inactive, sceneview.ApplyAsQueryInput,
			[]float64{1, 1, -1, 1},
		},
		{
			"inference on a query input", steppedPlayer, sceneview.View{InferenceMode: true, QueryInput: []float64{1, 1, 1, -1}},
			theme.Inactive, sceneview.ApplyAsQueryInput, []float64{1, 1, 1, 1},
		},
	} {
		command := clickFirstBox(t, testCase.player, testCase.view, testCase.color)
		nettest.AssertSliceNear(t, testCase.name, command.Coordinates, testCase.expected, 0)
		if command.Mode != testCase.applyMode {
			t.Errorf("%s: apply mode %d, expected %d", testCase.name, command.Mode, testCase.applyMode)
		}
	}
	scenetest.RequirePhrases(t, Scene, steppedPlayer, sceneview.View{}, "#2  wins")
	scenetest.RequirePhrases(t, Scene, steppedPlayer, sceneview.View{InferenceMode: true, QueryInput: []float64{1, 1, -1, -1}}, "#1  wins")
	if err := steppedPlayer.ApplyAction(clickFirstBox(t, steppedPlayer, sceneview.View{}, theme.Inactive).Action, true, nil); err != nil {
		t.Fatal(err)
	}
	scenetest.RequirePhrases(t, Scene, steppedPlayer, sceneview.View{}, "a tie")
}

func TestColorsChangeGraduallyAtHighSpeed(t *testing.T) {
	for _, assignments := range []string{"", "rule=learning data=letters noise=0.2"} {
		player := scenetest.NewPlayer(t, run.Spec{Settings: parseSettings(t, assignments)})
		listBoxColors := func(step int) (colors []render.Color) {
			player.SeekTo(run.NewPositionAfter(step))
			for _, op := range scenetest.DrawScene(Scene, player, sceneview.View{IsSlide: true, StepsPerSecond: 60}, nil).Ops {
				if op.Kind == render.OpBox {
					colors = append(colors, op.Color)
				}
			}
			return colors
		}
		areColorsClose := func(a, b render.Color) bool { return max(a.G, b.G)-min(a.G, b.G) <= 8 }
		if !slices.EqualFunc(listBoxColors(200), listBoxColors(201), areColorsClose) {
			t.Errorf("%q: a box color changed by more than 8 levels between steps 200 and 201", assignments)
		}
	}
}

func TestInputAndOutputHaveEqualSizes(t *testing.T) {
	player := scenetest.NewPlayerAt(t, parseSettings(t, ""), run.NewPositionAfter(1))
	for _, view := range []sceneview.View{{}, {IsSlide: true}, {IsSlide: true, StepsPerSecond: 60}} {
		maxPixelWidths := map[render.Color]float64{}
		for _, op := range scenetest.DrawScene(Scene, player, view, nil).Ops {
			if op.Kind == render.OpBox && math.Abs(op.Bounds.W-op.Bounds.H) < 1 {
				maxPixelWidths[op.Color] = max(maxPixelWidths[op.Color], op.Bounds.W)
			}
		}
		inputWidth, outputWidth := maxPixelWidths[render.LightTheme.Sample], maxPixelWidths[render.LightTheme.Winner]
		if inputWidth < 25 || math.Abs(inputWidth-outputWidth) > 1 {
			t.Errorf("%+v: input pixels are %g px and output pixels %g px, expected equal widths of at least 25",
				view, inputWidth, outputWidth)
		}
	}
}

func TestCaptionWaitsForResultOfItsStep(t *testing.T) {
	file, err := experiment.OpenLesson("hamming/maxnet", sceneview.Catalog{Scene}.FindDefinition)
	if err != nil {
		t.Fatal(err)
	}
	player, err := experiment.NewPlayer(file.Experiment)
	if err != nil {
		t.Fatal(err)
	}
	player.SeekTo(run.NewPositionAfter(1))
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{IsSlide: true}, "After five rounds")
	for phase := range len(player.ListPhases()) - 1 {
		player.SeekTo(run.Position{Step: 1, Phase: phase, Fraction: 1})
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{IsSlide: true}, "Four units score")
	}
}

func TestDeadUnitsAreDiagnosedOnlyWithSpareUnits(t *testing.T) {
	scenetest.RequireDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "hamming/spare-units", 0), "dead-units")
	scenetest.RequireNoDiagnosis(t, Scene, parseSettings(t, ""))
	scenetest.RequireNoDiagnosis(t, Scene, scenetest.OpenLessonRun(t, Scene, "hamming/learning", 0).Settings)
}
