package scenetest

import (
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes/kit/sceneview"
)

// DrawScene draws scene at 1280×720. The pointer may be nil.
func DrawScene(
	scene *sceneview.Scene, player *experiment.Player, view sceneview.View, pointer *sceneview.PointerState,
) *render.DisplayList {
	list := &render.DisplayList{}
	canvas := list.BeginFrame(1280, 720, 1, render.LightTheme)
	bounds := render.Rect{W: 1280, H: 720}
	canvas.FillRect(bounds, 0, canvas.Background)
	renderer := sceneview.ExperimentRenderer{Scenes: sceneview.Catalog{scene}, Player: player, View: view, Pointer: pointer}
	renderer.DrawExperiment(canvas, bounds)
	return list
}

// GetSceneText returns all the text that scene draws, joined by spaces.
func GetSceneText(scene *sceneview.Scene, player *experiment.Player, view sceneview.View) string {
	return strings.Join(rendertest.ListTexts(DrawScene(scene, player, view, nil)), " ")
}

// RequirePhrases fails the test unless the text that scene draws contains each of phrases.
func RequirePhrases(t testing.TB, scene *sceneview.Scene, player *experiment.Player, view sceneview.View, phrases ...string) {
	t.Helper()
	text := GetSceneText(scene, player, view)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("at position %+v, expected the phrase %q in the text: %s", player.GetPosition(), phrase, text)
		}
	}
}

// PressAt simulates a pointer press at position, in pixels, and returns the commands that scene emits.
func PressAt(scene *sceneview.Scene, player *experiment.Player, view sceneview.View, position render.Point) []sceneview.Command {
	pointer := &sceneview.PointerState{Position: position, IsOverView: true, IsButtonDown: true, WasPressed: true}
	DrawScene(scene, player, view, pointer)
	return pointer.Commands
}

// PressNearLabel simulates a pointer press at offset, in pixels, from the center of the last text equal to label, and returns the
// commands that scene emits.
func PressNearLabel(
	t testing.TB, scene *sceneview.Scene, player *experiment.Player, view sceneview.View, label string, offset render.Point,
) []sceneview.Command {
	t.Helper()
	for _, op := range slices.Backward(DrawScene(scene, player, view, &sceneview.PointerState{}).Ops) {
		if op.Text != nil && op.Text.String == label {
			return PressAt(scene, player, view, op.Bounds.GetCenter().Add(offset))
		}
	}
	t.Fatalf("no drawn text equals the label %q", label)
	return nil
}
