package oja

import (
	"slices"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/nets/nettest"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/pcaview"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

// pointerFixture is a run with the weights (0, 1), on data with mean (5, 7) and standard deviation 1 along x.
type pointerFixture struct {
	t          *testing.T
	player     *experiment.Player
	view       sceneview.View
	unitCircle render.Op
}

func newPointerFixture(t *testing.T) *pointerFixture {
	settingValues := withRows(parseSettings(t, "scale=none"), []float64{6, 7.5}, []float64{6, 6.5}, []float64{4, 7.5}, []float64{4, 6.5})
	fixture := &pointerFixture{t: t, player: scenetest.NewPlayer(t, run.Spec{Settings: settingValues, InitialWeights: [][]float64{{0, 1}}})}
	fixture.unitCircle = fixture.findUnitCircle()
	return fixture
}

func (f *pointerFixture) findUnitCircle() render.Op {
	ops := scenetest.DrawScene(Scene, f.player, f.view, nil).Ops
	return ops[slices.IndexFunc(ops, func(op render.Op) bool { return op.Kind == render.OpCircle && op.Radius > 50 })]
}

// dragPointer drags from (fromX, fromY) to (toX, toY) in centered coordinates, then applies and returns the resulting commands.
func (f *pointerFixture) dragPointer(fromX, fromY, toX, toY float64) (commands []sceneview.Command) {
	pointer := &sceneview.PointerState{IsOverView: true}
	for frame, position := range []render.Point{{X: fromX, Y: -fromY}, {X: toX, Y: -toY}, {X: toX, Y: -toY}} {
		pointer.Position = f.unitCircle.A.Add(position.Mul(f.unitCircle.Radius))
		pointer.WasPressed = frame == 0
		pointer.IsButtonDown = frame < 2
		scenetest.DrawScene(Scene, f.player, f.view, pointer)
		for _, command := range pointer.Commands {
			if err := f.player.ApplyAction(command.Action, false, nil); err != nil {
				f.t.Fatal(err)
			}
		}
		commands = append(commands, pointer.Commands...)
	}
	return commands
}

func TestDraggingWeightVectorSetsWeights(t *testing.T) {
	fixture := newPointerFixture(t)
	fixture.dragPointer(0, 1, -0.5, -1.25)
	nettest.AssertRowsNear(t, "weights", fixture.player.Runs[0].ComputeResult().Weights, [][]float64{{-0.5, -1.25}}, 1e-9)
}

func TestDraggingKnobTransformsDataWithFixedAxes(t *testing.T) {
	fixture := newPointerFixture(t)
	fixture.dragPointer(1.5, 0, 0, -1.2)
	settingValues := fixture.player.Runs[0].GetSettings()
	nettest.AssertNear(t, "rotation", settingValues.Get(pcaview.RotationSetting), -90, 0)
	nettest.AssertNear(t, "stretch", settingValues.Get(pcaview.StretchSetting), 0.8, 1e-12)
	nettest.AssertNear(t, "angle", fixture.player.Runs[0].ComputeResult().Metrics["angle"], 0, 1e-9)
	if circleAfterDrag := fixture.findUnitCircle(); circleAfterDrag.Bounds != fixture.unitCircle.Bounds {
		t.Errorf("unit circle bounds changed from %v to %v", fixture.unitCircle.Bounds, circleAfterDrag.Bounds)
	}
}

func TestClickCoordinatesAreInDataUnits(t *testing.T) {
	for tool, actionKind := range map[sceneview.Tool]string{sceneview.ToolPointer: run.ActionPresent, sceneview.ToolPen: run.ActionAdd} {
		fixture := newPointerFixture(t)
		fixture.view.Tool = tool
		commands := fixture.dragPointer(-1, 0.25, -1, 0.25)
		if len(commands) != 1 || commands[0].Kind != actionKind {
			t.Fatalf("commands are %v, expected one of kind %s", commands, actionKind)
		}
		nettest.AssertSliceNear(t, actionKind, commands[0].Coordinates, []float64{4, 7.25}, 1e-9)
	}
}
