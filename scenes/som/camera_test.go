package som

import (
	"math"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/scenetest"
	"selforg/scenes/kit/sceneview"
)

var plotBounds = render.Rect{W: 500, H: 500}

func createMapPlot(player *experiment.Player, view sceneview.View, pointer *sceneview.PointerState) (*sceneview.ScatterPlot, *model) {
	renderer := sceneview.ExperimentRenderer{Scenes: sceneview.Catalog{Scene}, Player: player, View: view, Pointer: pointer}
	dc, _ := renderer.InspectFrame(render.LightTheme)
	var list render.DisplayList
	return newMapPlot(dc, list.BeginFrame(500, 500, 1, render.LightTheme), plotBounds), dc.GetModel[*model]()
}

func TestCameraKeepsMapInViewAndOnlyPullsBack(t *testing.T) {
	for _, assignments := range []string{"seed=1", "seed=2 lattice=hex", "seed=3 data=strip", "seed=4 lattice=chain data=spiral"} {
		player := scenetest.NewPlayer(t, run.Spec{Settings: scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), assignments)})
		fullPlot, _ := createMapPlot(player, sceneview.View{InferenceMode: true}, nil)
		plot, _ := createMapPlot(player, sceneview.View{}, nil)
		var m *model
		if plot.Scale < 4*fullPlot.Scale {
			t.Errorf("%s: the initial magnification is %.1f, expected at least 4", assignments, plot.Scale/fullPlot.Scale)
		}
		for step := 1; step <= 1500; step += 1 + step/50 {
			previousScale := plot.Scale
			player.SeekTo(run.NewPositionAfter(step))
			if plot, m = createMapPlot(player, sceneview.View{StepsPerSecond: 60}, nil); plot.Scale > previousScale {
				t.Fatalf("%s: the camera zooms in at step %d", assignments, step)
			}
			for j, position := range plot.ProjectPoints(m.Codebook.GetWeightRows()) {
				if !plotBounds.Contains(position) {
					t.Fatalf("%s: unit %d is out of view at step %d", assignments, j, step)
				}
			}
		}
		if plot.Scale != fullPlot.Scale {
			t.Errorf("%s: the final scale is %g, expected %g", assignments, plot.Scale, fullPlot.Scale)
		}
	}
}

func TestUserZoomTakesOverCameraWithoutJump(t *testing.T) {
	player := scenetest.NewPlayerAt(t, Scene.GetDefaultSettings(), run.NewPositionAfter(10))
	pointer := &sceneview.PointerState{Position: render.NewPoint(100, 150), IsOverView: true, WheelDelta: 4}
	plot, _ := createMapPlot(player, sceneview.View{}, pointer)
	pivot := plot.UnprojectPoint(pointer.Position)
	plot.HandlePointer(sceneview.PointerOptions{})
	for _, step := range []int{10, 2000} {
		player.SeekTo(run.NewPositionAfter(step))
		zoomedPlot, _ := createMapPlot(player, sceneview.View{Camera: pointer.Camera}, nil)
		if math.Abs(zoomedPlot.Scale/plot.Scale-2) > 1e-9 || zoomedPlot.ProjectPoint(pivot).Dist(pointer.Position) > 1e-6 {
			t.Errorf("at step %d the scale has grown by %g, expected 2 about the pointer", step, zoomedPlot.Scale/plot.Scale)
		}
	}
}

func TestMovingUnitLeavesCameraUnchanged(t *testing.T) {
	actions := []run.Action{{Step: 3, Kind: run.ActionMove, Coordinates: []float64{0.9, 0.9}}}
	movedPlayer := scenetest.NewPlayer(t, run.Spec{Settings: Scene.GetDefaultSettings(), Actions: actions})
	movedPlayer.SeekTo(run.NewPositionAfter(5))
	movedPlot, _ := createMapPlot(movedPlayer, sceneview.View{}, nil)
	plot, _ := createMapPlot(scenetest.NewPlayerAt(t, Scene.GetDefaultSettings(), run.NewPositionAfter(5)), sceneview.View{}, nil)
	if origin := []float64{0, 0}; movedPlot.ProjectPoint(origin) != plot.ProjectPoint(origin) {
		t.Error("moving a unit has moved the camera")
	}
}

func TestHigherPointIsNearerToViewerAboveSheet(t *testing.T) {
	s := scenetest.ApplyAssignments(t, Scene.GetDefaultSettings(), "data=s-curve")
	plot, _ := createMapPlot(scenetest.NewPlayer(t, run.Spec{Settings: s}), sceneview.View{}, nil)
	if plot.ComputeDepth([]float64{0.5, 0.5, 1}) >= plot.ComputeDepth([]float64{0.5, 0.5, 0}) {
		t.Error("the default camera looks down, so depth must decrease with z")
	}
}
