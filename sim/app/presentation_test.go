package app

import (
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/render"
	"selforg/scenes"
	"selforg/sim/widget"
)

// movePointer moves the pointer by one pixel.
func (d *driver) movePointer() {
	d.input.Pointer.X++
	d.runFrames(2)
}

func TestPresenterBarStaysAtTopOfWindow(t *testing.T) {
	d := launchScene(t, "som", "")
	d.input.Width, d.input.Height = 1024, 768
	d.pressKeys(widget.KeyF5)
	assertBarAtTop := func(caseName string) {
		d.movePointer()
		for id, bounds := range d.ui.ControlBounds {
			if bounds.X < 0 || bounds.GetRight() > 1024 || bounds.Y < 0 || bounds.GetBottom() > 100 {
				t.Errorf("%s: %s is at %v", caseName, id, bounds)
			}
		}
	}
	for _, scene := range scenes.All {
		d.switchToScene(scene)
		assertBarAtTop(scene.ID)
		for _, entry := range experiment.ListLessons(scene.ID) {
			d.openLesson(entry.ID, nil)
			assertBarAtTop(entry.ID)
		}
	}
}

func TestHiddenPointerHighlightsNoUnit(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(3000)
	d.pressKeys(widget.KeyF5)
	unitOps := slices.DeleteFunc(slices.Clone(d.output.DisplayList.Ops), func(op render.Op) bool {
		return op.Kind != render.OpCircle || op.Color != render.LightTheme.Weights
	})
	d.input.Pointer = unitOps[len(unitOps)/2].A
	d.movePointer()
	d.assertTextVisible("unit ")
	d.runFrames(180)
	if strings.Contains(d.getVisibleText(), "unit ") {
		t.Errorf("a unit is described while the pointer is hidden: %s", d.getVisibleText())
	}
}

func TestPresenterBarStaysVisibleWhileTyping(t *testing.T) {
	d := launchScene(t, "som", "")
	d.pressKeys(widget.KeyF5)
	d.movePointer()
	d.clickControls("value/rate-hold")
	d.runFrames(180)
	d.typeText("0.4")
	d.pressKeys(widget.KeyEnter)
	if d.getSettingValue("rate-hold").Number != 0.4 {
		t.Errorf("rate-hold = %v, expected 0.4", d.getSettingValue("rate-hold"))
	}
}

func TestPageDownFinishesModifiedLessonBeforeNextLesson(t *testing.T) {
	d := launchScene(t, "som", "")
	d.openLesson("som/twisted-map", experiment.FindPlaylist("playlist/maps"))
	d.pressKeys(widget.KeyF5)
	d.movePointer()
	d.dragSlider("slider/radius-hold", 0.9)
	d.pressKeys(widget.KeyPageDown, widget.KeyPageDown)
	d.waitUntilIdle()
	d.movePointer()
	d.assertTextVisible("A twisted map", "sample 3,000 of", d.getDocument().Player.Lesson.Exercise[:30])
	d.pressKeys(widget.KeyPageDown)
	if strings.Contains(d.getVisibleText(), "A twisted map") {
		t.Error("PageDown did not open the next lesson")
	}
}
