package app

import (
	"slices"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/sim/widget"
)

func TestGalleryOpensLessonsAndPlaylistsAdvance(t *testing.T) {
	d := launchScene(t, "som", "")
	d.clickControls("lessons")
	d.typeText("twisted map")
	d.waitUntilIdle()
	if !slices.ContainsFunc(d.output.DisplayList.Ops, func(op render.Op) bool { return op.Kind == render.OpBitmap }) {
		t.Error("the gallery draws no preview image")
	}
	d.pressKeys(widget.KeyEnter)
	d.assertTextVisible("A twisted map", "PREDICT", "sample 0 of")
	if d.getDocument().IsPlaying || d.ui.ControlBounds["slider/rows"] != (render.Rect{}) {
		t.Error("the lesson is playing, or shows a control that it does not list")
	}
	for _, playlist := range experiment.ListPlaylists() {
		d.clickControls("lessons", playlist.ID)
		for pressCount := 0; d.getDocument().PlaylistPosition.Index < len(playlist.LessonIDs)-1; pressCount++ {
			d.pressKeys(widget.KeyPageDown)
			if pressCount > 40*len(playlist.LessonIDs) {
				t.Fatalf("%s does not advance beyond %s", playlist.ID, playlist.LessonIDs[d.getDocument().PlaylistPosition.Index])
			}
			d.waitUntilIdle()
		}
	}
}

func TestEditTruncatesLessonCaptionsAndUndoRestoresThem(t *testing.T) {
	d := launchScene(t, "som", "")
	d.openLesson("som/twisted-map", nil)
	originalCaptions := d.getDocument().Player.Captions
	firstCaption, lastCaption := originalCaptions[0], originalCaptions[len(originalCaptions)-1]
	d.getDocument().GoToStep(firstCaption.Step + 5)
	d.waitUntilIdle()
	d.showError(d.getDocument().RestartRuns(nil))
	if d.getDocument().Player.GetCaptionAt(lastCaption.Step).Text != lastCaption.Text {
		t.Error("restarting an unchanged lesson lost its captions")
	}
	d.getDocument().GoToStep(firstCaption.Step + 5)
	d.waitUntilIdle()
	d.showError(d.getDocument().ChangeSetting("radius-hold", settings.NewNumberValue(6)))
	p := d.getDocument().Player
	keepsFirstCaption := p.GetCaptionAt(firstCaption.Step).Text == firstCaption.Text
	if !keepsFirstCaption || p.GetCaptionAt(lastCaption.Step).Text != "" || p.Lesson.Assertions != nil {
		t.Errorf("after the change, the captions are %v", p.Captions)
	}
	d.getDocument().UndoEdit()
	if d.getDocument().Player.GetCaptionAt(lastCaption.Step).Text != lastCaption.Text {
		t.Error("undo did not restore the last caption")
	}
	d.getDocument().Player.Lesson.IsBuiltin = false
	d.restartWithNewSeed()
	if len(d.getDocument().Player.Captions) != len(originalCaptions) {
		t.Error("a restart removed user-written captions")
	}
}

func TestRunOfAnotherSceneIsSelectableAndEditable(t *testing.T) {
	d := launchScene(t, "som", "")
	d.openLesson("som/region-or-cell", nil)
	d.getDocument().SelectedRunIndex = 1
	d.showError(d.getDocument().ChangeSetting(settings.Seed.Key, settings.NewNumberValue(2)))
	d.clickControls("views")
	d.pressKeys(widget.KeyEscape)
	d.buildCompareMenu()[0].OnSelect()
	d.runFrames(1)
	if len(d.getDocument().Player.Runs) != 1 || d.getDocument().GetSelectedSettings().GetSchema().GetID() != "som" {
		t.Errorf("remaining scene = %s, expected one run of som", d.getDocument().GetSelectedSettings().GetSchema().GetID())
	}
}
