package fuzzyart

import (
	"reflect"
	"slices"
	"testing"

	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var trainingView sceneview.View

func newInferenceView(x ...float64) sceneview.View {
	return sceneview.View{InferenceMode: true, QueryInput: x}
}

// newThreePointSettings returns settings whose first two points expand a box to its size limit, and whose third lies outside it.
func newThreePointSettings(t *testing.T, assignments string) settings.Values {
	t.Helper()
	table := newMeasuredTable([]float64{0.2, 0.6}, []float64{0.5, 0.4}, []float64{0.6, 0.5})
	table.IsSynthetic = true
	return parseSettings(t, "vigilance=0.75 alpha=0.5 order=cyclic "+assignments).WithTable(table)
}

func TestPhaseFormulasMatchManualCalculation(t *testing.T) {
	for phase, expected := range []string{
		"(0.60, 0.50, 0.40, 0.50)", "1.400 / (0.5 + 1.500) = 0.700", "sum to 0.600, and N (1 − ρ) = 0.5 is allowed",
		"1.400 / 2 = 0.70 < 0.75, so #1 is barred", "2.000 / (0.5 + 4.000) = 0.444", "always matches", "#2 is born",
	} {
		scenetest.RequirePhrases(t, Scene,
			scenetest.NewPlayerAt(t, newThreePointSettings(t, ""), run.Position{Step: 3, Phase: phase, Fraction: 1}),
			trainingView, expected)
	}
	scenetest.RequirePhrases(t, Scene, scenetest.NewPlayerAt(t, newThreePointSettings(t, "rate=0.4"), run.NewPositionAfter(2)),
		trainingView, "0.4 × 0.500 + 0.6 × 0.800 = 0.680")
	scenetest.RequirePhrases(t, Scene, scenetest.NewPlayerAt(t, newThreePointSettings(t, ""), run.NewPositionAfter(4)),
		trainingView, "x lies inside #1")
	scenetest.RequirePhrases(t, Scene, scenetest.NewPlayerAt(t, newThreePointSettings(t, "units=1"), run.NewPositionAfter(3)),
		trainingView, "unclassified")
	scenetest.RequirePhrases(t, Scene, scenetest.NewPlayerAt(t, newThreePointSettings(t, ""), run.NewPositionAfter(2)),
		newInferenceView(0.9, 0.9), "0.800 / 2 = 0.40 < 0.75, so it is unknown")
}

// findOutlinedBounds returns the rectangles of list that are stroked in color.
func findOutlinedBounds(list *render.DisplayList, color render.Color) (rectangles []render.Rect) {
	for _, op := range list.Ops {
		if op.Kind == render.OpBox && op.Width > 0 && op.Color == color {
			rectangles = append(rectangles, op.Bounds)
		}
	}
	return rectangles
}

func TestDrawnBoxCornersMapToWeights(t *testing.T) {
	player := scenetest.NewPlayerAt(t, newThreePointSettings(t, ""), run.NewPositionAfter(2))
	box := findOutlinedBounds(scenetest.DrawScene(Scene, player, newInferenceView(), &sceneview.PointerState{}),
		render.LightTheme.Weights)[0]
	for corner, expected := range map[render.Point][]float64{box.At(0, 1): {0.2, 0.4}, box.At(1, 0): {0.5, 0.6}} {
		pointer := &sceneview.PointerState{Position: corner, IsOverView: true}
		scenetest.DrawScene(Scene, player, newInferenceView(), pointer)
		nettest.AssertSliceNear(t, "a corner", pointer.Commands[0].Coordinates, expected, 0.005)
	}
	pointer := &sceneview.PointerState{Position: box.GetCenter(), IsOverView: true, IsButtonDown: true, WasPressed: true}
	scenetest.DrawScene(Scene, player, sceneview.View{Tool: sceneview.ToolDisable}, pointer)
	if expected := []sceneview.Command{{Kind: run.ActionDisable}}; !reflect.DeepEqual(pointer.Commands, expected) {
		t.Errorf("ToolDisable at the center of the box issues the commands %+v", pointer.Commands)
	}
}

func TestMatchEqualsVigilanceOnAcceptanceBoundary(t *testing.T) {
	player := scenetest.NewPlayerAt(t, newThreePointSettings(t, "vigilance=0.7"), run.NewPositionAfter(2))
	player.PanelIDs = []string{"boxes"}
	view, dashCount := newInferenceView(0.3, 0.5), 0
	for _, op := range scenetest.DrawScene(Scene, player, view, &sceneview.PointerState{}).Ops {
		if op.Kind != render.OpPolyline || op.Color != render.LightTheme.Foreground || op.Points[0].Y < 100 { // the legend has dashes too
			continue
		}
		pointer := &sceneview.PointerState{Position: op.Points[0], IsOverView: true}
		scenetest.DrawScene(Scene, player, view, pointer)
		x, y := pointer.Commands[0].Coordinates[0], pointer.Commands[0].Coordinates[1]
		nettest.AssertNear(t, "the sides of the box with a point of its acceptance boundary",
			max(x, 0.5)-min(x, 0.2)+max(y, 0.6)-min(y, 0.4), 0.6, 1e-9)
		dashCount++
	}
	nettest.AssertInRange(t, "the dashes", float64(dashCount), 20, 200)
}

func TestNextRowButtonSelectsNextDistinctRow(t *testing.T) {
	const duplicateIndex = 142 // duplicates row 101
	player := scenetest.NewPlayerAt(t, parseSettings(t, "data=iris"), run.NewPositionAfter(20))
	rows := player.Runs[0].GetSettings().GetTable().Rows
	ops := scenetest.DrawScene(Scene, player, newInferenceView(), &sceneview.PointerState{}).Ops
	buttonBounds := ops[slices.IndexFunc(ops, func(op render.Op) bool { return op.Text != nil && op.Text.String == "Next row" })].Bounds
	for currentIndex, expectedIndex := range map[int]int{0: 1, duplicateIndex - 1: duplicateIndex + 1, len(rows) - 1: 0} {
		pointer := &sceneview.PointerState{Position: buttonBounds.GetCenter(), IsOverView: true, IsButtonDown: true, WasPressed: true}
		scenetest.DrawScene(Scene, player, newInferenceView(rows[currentIndex]...), pointer)
		nettest.AssertSliceNear(t, "the query input", pointer.Commands[0].Coordinates, rows[expectedIndex], 0)
	}
}

func TestConvergedRunIsStaticAtHighSpeed(t *testing.T) {
	for _, assignments := range []string{"points=100", "data=iris"} {
		player := scenetest.NewPlayerAt(t, parseSettings(t, assignments), run.NewPositionAfter(600))
		player.PanelIDs = []string{"boxes", "ranges", "coding"}
		listBoxOps := func() []render.Op {
			return slices.DeleteFunc(scenetest.DrawScene(Scene, player, sceneview.View{StepsPerSecond: 60}, nil).Ops,
				func(op render.Op) bool { return op.Kind != render.OpBox })
		}
		previousOps := listBoxOps()
		player.SeekTo(run.NewPositionAfter(601))
		if !reflect.DeepEqual(listBoxOps(), previousOps) {
			t.Errorf("with %s the display list changes between steps 600 and 601", assignments)
		}
	}
}

func TestExhaustionIsDiagnosedOnlyAtLowCapacity(t *testing.T) {
	scenetest.RequireDiagnosis(t, Scene, run.Spec{Settings: parseSettings(t, "units=1")}, "categories-exhausted")
	scenetest.RequireNoDiagnosis(t, Scene, parseSettings(t, ""))
}
