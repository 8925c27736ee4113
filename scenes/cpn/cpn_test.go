package cpn

import (
	"slices"
	"strings"
	"testing"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

// parseTextbookSettings applies assignments to the settings with which the published values were measured.
func parseTextbookSettings(t *testing.T, assignments string) settings.Values {
	t.Helper()
	return scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(),
		"rate=0.5 outstar-rate=0.5 steps=2000 instar-share=0.5 units=10 "+assignments)
}

func computeMedianMetric(t *testing.T, s settings.Values, metric string) float64 {
	t.Helper()
	return scenetest.ComputeMedianMetric(t, s, 9, metric)
}

func TestParabolaRMSEMatchesPublishedValues(t *testing.T) {
	for _, testCase := range []struct {
		assignments, metric string
		expected            float64
	}{
		{"", "rmse", 0.037}, {"recall=interpolate", "rmse", 0.022}, {"direction=both", "rmse", 0.03},
		{"direction=both", "rmse_inverse", 0.03},
	} {
		nettest.AssertNear(t, testCase.assignments+" "+testCase.metric,
			computeMedianMetric(t, parseTextbookSettings(t, testCase.assignments), testCase.metric), testCase.expected,
			0.15*testCase.expected)
	}
	m := scenetest.RunToEnd(t, run.Spec{Settings: parseTextbookSettings(t, "")}).GetModel().(*model)
	var outputs []float64
	for i := range 1001 {
		outputs = append(outputs, m.newPredictor(m.net, inputX).predictRow([]float64{float64(i) / 1000, 0}).Output[0])
	}
	if levels := slices.Compact(outputs); len(levels) != 10 || !slices.IsSorted(levels) {
		t.Errorf("output levels = %v, expected 10 in ascending order", levels)
	}
}

func TestThirtyUnitsApproachOptimalRMSEAtDefaultRates(t *testing.T) {
	// A step function with M equal intervals approximates y = x² with an RMSE of 1/(3M).
	nettest.AssertNear(t, "rmse of 30 units",
		computeMedianMetric(t, scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "units=30"), "rmse"), 1.0/90, 0.005)
}

func TestLeafClassificationAccuracy(t *testing.T) {
	nettest.AssertInRange(t, "accuracy by distance", computeMedianMetric(t, parseTextbookSettings(t, "data=leaves"), "accuracy"),
		0.97-0.015, 1)
	nettest.AssertInRange(t, "accuracy by direction",
		computeMedianMetric(t, parseTextbookSettings(t, "data=leaves rule=normalized"), "accuracy"), 0.78-0.015, 0.85+0.015)
	scenetest.RequirePhrases(t, Scene, scenetest.NewPlayer(t, run.Spec{Settings: parseTextbookSettings(t, "data=leaves")}),
		sceneview.View{}, "synthetic")
}

func TestSuperpositionSumsTwoImages(t *testing.T) {
	for _, rule := range []string{"euclidean", "normalized"} {
		m := scenetest.RunToEnd(t, run.Spec{
			Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "data=keyed-letters recall=superpose rule="+rule),
		}).GetModel().(*model)
		images, expected := builtin.NewCharacterTable("FL").Rows, make([]float64, 35)
		for k := range expected {
			expected[k] = images[0][k] + images[1][k]
		}
		nettest.AssertSliceNear(t, rule,
			m.newPredictor(m.net, inputX).predictRow(append([]float64{1, 1, 0}, make([]float64, 35)...)).Output, expected, 0.01)
	}
}

func TestEachStepUpdatesOneUnitInOneLayer(t *testing.T) {
	r, err := run.NewRun(run.Spec{Settings: parseTextbookSettings(t, "steps=60 init=noise")})
	if err != nil {
		t.Fatal(err)
	}
	for step := range 60 {
		previousWeights := r.ComputeResult().Weights
		r.SeekTo(step + 1)
		updateCounts := [2]int{}
		for j, row := range r.ComputeResult().Weights {
			for layer := range updateCounts {
				if row[layer] != previousWeights[j][layer] {
					updateCounts[layer]++
				}
			}
		}
		if expected := [2]int{1 - step/30, step / 30}; updateCounts != expected {
			t.Fatalf("step %d updated %v instars and outstars, expected %v", step+1, updateCounts, expected)
		}
	}
}

func newSingleSampleSpec(t *testing.T, assignments string) run.Spec {
	table := &dataset.Table{Columns: []string{"x", "y"}, Rows: [][]float64{{1, 8}}, IsSynthetic: true}
	return run.Spec{
		Settings: parseTextbookSettings(t, "steps=4 units=2 "+assignments).WithTable(table), InitialWeights: [][]float64{{0, 0}, {-9, 0}},
	}
}

func TestEachRateScheduleSpansItsStage(t *testing.T) {
	player := scenetest.NewPlayer(t, newSingleSampleSpec(t, ""))
	for step, expected := range []string{
		"0.500 · (1.000 − 0.000) = 0.5000", "0.250 · (1.000 − 0.500) = 0.1250", "0.500 · (8.000 − 0.000) = 4.0000",
		"0.250 · (8.000 − 4.000) = 1.0000",
	} {
		player.SeekTo(run.NewPositionAfter(step + 1))
		scenetest.RequirePhrases(t, Scene, player, sceneview.View{}, expected)
		r, schedule := player.Runs[0], []settings.ScheduleSetting{settings.Rate, outstarRateSetting}[step/2]
		nettest.AssertNear(t, schedule.Key, r.GetSettings().GetSchedule(schedule).ComputeValue(r.GetScheduleProgress()),
			[]float64{0.5, 0.25}[step%2], 0)
	}
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{2, 0}}, "unit 1 wins: 5.000")
	scenetest.RequirePhrases(t, Scene, player, sceneview.View{InferenceMode: true, QueryInput: []float64{-8, 0}}, "has not learned yet")
	player.SeekTo(run.NewPositionAfter(50))
	nettest.AssertRowsNear(t, "weights", player.Runs[0].ComputeResult().Weights, [][]float64{{0.625, 5}, {-9, 0}}, 0)
}

func TestUntrainedWinnersAreCounted(t *testing.T) {
	nettest.AssertNear(t, "without stage 2",
		scenetest.RunToEnd(t, newSingleSampleSpec(t, "instar-share=1")).ComputeResult().Metrics["untrained_winners"], 1, 0)
	nettest.AssertNear(t, "with it", scenetest.RunToEnd(t, newSingleSampleSpec(t, "")).ComputeResult().Metrics["untrained_winners"], 0, 0)
}

func TestPresentedSampleIncludesTarget(t *testing.T) {
	spec := newSingleSampleSpec(t, "instar-share=0 steps=1")
	spec.Actions = []run.Action{{Kind: run.ActionPresent, Coordinates: []float64{-7, 6}}}
	nettest.AssertRowsNear(t, "weights", scenetest.RunToEnd(t, spec).ComputeResult().Weights, [][]float64{{0, 0}, {-9, 3}}, 0)
}

func TestAddedClassGetsOutput(t *testing.T) {
	table := dataset.NewEmptyDrawing().AppendRows([][]float64{{0, 0}}, 1).AppendRows([][]float64{{1, 0}}, 2)
	r := scenetest.RunToEnd(t, run.Spec{
		Settings: parseTextbookSettings(t, "units=3 steps=40").WithTable(table), InitialWeights: [][]float64{{0, 0}, {1, 0}, {0, 1}},
		Actions: []run.Action{{Step: 30, Kind: run.ActionAdd, ClassNumber: 3, Coordinates: []float64{0, 1}}},
	})
	nettest.AssertNear(t, "accuracy", r.ComputeResult().Metrics["accuracy"], 1, 0)
}

func TestClickOnKeyPixelSetsQueryInput(t *testing.T) {
	player := scenetest.NewPlayer(t, run.Spec{Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "data=keyed-letters")})
	view := sceneview.View{InferenceMode: true, QueryInput: append([]float64{0, 1, 0}, make([]float64, 35)...)}
	ops := scenetest.DrawScene(Scene, player, view, &sceneview.PointerState{}).Ops
	activePixelBounds := ops[slices.IndexFunc(ops, func(op render.Op) bool {
		return op.Kind == render.OpBox && op.Color == render.LightTheme.Sample
	})].Bounds
	pointer := &sceneview.PointerState{
		Position: activePixelBounds.GetCenter().Shift(-activePixelBounds.W, 0), IsOverView: true, IsButtonDown: true, WasPressed: true,
	}
	scenetest.DrawScene(Scene, player, view, pointer)
	if len(pointer.Commands) != 1 || pointer.Commands[0].Mode != sceneview.ApplyAsQueryInput ||
		!slices.Equal(pointer.Commands[0].Coordinates[:4], []float64{1, 1, 0, 0}) {
		t.Errorf("the click produced %+v", pointer.Commands)
	}
}

func TestBidirectionalRecallRendersForEachInputRange(t *testing.T) {
	for _, assignments := range []string{"data=parabola", "data=keyed-letters", "data=leaves target=columns"} {
		for _, inputChoice := range []string{"x", "y", "both"} {
			player := scenetest.NewPlayer(t, run.Spec{
				Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(),
					assignments+" direction=both recall=interpolate steps=200 given="+inputChoice),
			})
			player.SeekTo(run.NewPositionAfter(200))
			view := sceneview.View{InferenceMode: true, QueryInput: player.Runs[0].GetSettings().GetTable().Rows[1]}
			for _, panel := range []string{"map", "table", "wiring"} {
				player.PanelIDs = []string{panel}
				faults := rendertest.FindLayoutErrors(scenetest.DrawScene(Scene, player, view, &sceneview.PointerState{}), 15)
				if faults != nil {
					t.Errorf("%s given %s, %s: %v", assignments, inputChoice, panel, faults)
				}
			}
			scenetest.RequirePhrases(t, Scene, player, view, " win: ")
		}
	}
}

func TestInvalidSettingsAreRejected(t *testing.T) {
	for expected, settingValues := range map[string]settings.Values{
		"one column":     Scene.GetDefaultSettings().WithTable(&dataset.Table{Columns: []string{"x"}}),
		"leaves none":    parseTextbookSettings(t, "outputs=2"),
		"only its sign":  parseTextbookSettings(t, "data=parabola rule=normalized"),
		"direction=both": parseTextbookSettings(t, "data=leaves direction=both"),
	} {
		if err := settingValues.Validate(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error = %v, expected one that contains %q", err, expected)
		}
	}
}
