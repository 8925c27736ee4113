package app

import (
	"math"
	"slices"
	"testing"
	"time"

	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/widget"
)

func TestDefaultSpeedIsIndependentOfRefreshRate(t *testing.T) {
	for _, refreshRate := range []time.Duration{30, 60, 144} {
		d := launchApp(t, Config{})
		startStep := d.getDocument().GetPosition().Step
		for range refreshRate {
			d.input.ElapsedTime += time.Second/refreshRate - time.Second/60
			d.runFrames(1)
		}
		// On a loaded machine a frame may exceed its time budget and skip steps, but it never adds any.
		stepCount := d.getDocument().GetPosition().Step - startStep
		if stepCount > 61 || stepCount < 45 || d.output.IdleTimeout != 0 || d.getDocument().Scene.ID != "som" {
			t.Errorf("%d samples in a second at %d Hz", stepCount, refreshRate)
		}
	}
}

func TestPausedAppRequestsNoFrames(t *testing.T) {
	d := launchScene(t, "som", "")
	d.runFrames(5)
	if d.output.IdleTimeout < time.Second {
		t.Errorf("IdleTimeout = %v, expected at least 1s", d.output.IdleTimeout)
	}
}

func TestStepControlsUpdateCounterAndPhase(t *testing.T) {
	d := launchScene(t, "som", "points=3")
	d.clickControls("step")
	d.assertTextVisible("sample 1 of 3,000", "Adapt")
	d.clickControls("epoch")
	d.assertTextVisible("sample 4 of")
	d.pressKeys(widget.KeyRight, widget.KeyPageDown)
	d.assertTextVisible("sample 5 of", "argmin")
	d.pressKeys(widget.KeyPageUp, widget.KeyLeft)
	d.assertTextVisible("sample 4 of", "winner:")
	d.clickControls("back")
	d.assertTextVisible("sample 3 of")
}

func TestSliderOverridesScheduleAndSwitchRestoresIt(t *testing.T) {
	for _, scale := range []float64{1, 1.25, 1.5, 2} {
		d := launchScene(t, "som", "")
		d.input.Width, d.input.Height, d.input.Scale = int(1280*scale), int(720*scale), scale
		d.goToStep(100)
		d.dragSlider("slider/rate-hold", 2.0/3)
		actions := d.getDocument().GetSelectedRun().GetSpec().Actions
		if len(actions) != 1 || actions[0].Step != 100 || actions[0].Value != settings.NewNumberValue(0.1) {
			t.Fatalf("scale %g: actions = %+v, expected rate 0.1 at step 100", scale, actions)
		}
		d.clickControls("step")
		d.assertTextVisible("winner: 0.100 · 1", "follows schedule 0.15 → 0.03")
		d.clickControls("follow/rate")
		if d.getSettingValue("rate-hold") != settings.Off {
			t.Error("the rate is still overridden")
		}
	}
}

func TestTypedValueIsValidatedAndMayExceedSliderRange(t *testing.T) {
	d := launchScene(t, "som", "")
	d.fillField("value/rows", "55")
	d.fillField("value/rate-hold", "7")
	d.assertTextVisible("cannot be 7", "55 × 12")
	if d.getSettingValue("rate-hold") != settings.Off {
		t.Error("an out-of-range value was applied")
	}
}

func TestRestartIsDeterministicPerSeed(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(200)
	firstWeights := d.getWeights()
	d.clickControls("restart", "wiring", "speed", "menu/10 samples per frame", "play")
	d.runFrames(5)
	d.goToStep(200)
	if !slices.Equal(d.getWeights(), firstWeights) {
		t.Error("a restart at another speed gives other weights")
	}
	d.clickControls("new-seed")
	d.goToStep(200)
	if slices.Equal(d.getWeights(), firstWeights) || d.getSettingValue("seed") != settings.NewNumberValue(2) {
		t.Error("a new seed gives the same weights")
	}
}

func TestUndoRestoresTruncatedActionsAndRestart(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(2000)
	d.dragSlider("slider/radius-hold", 0.5)
	d.dragSlider("timeline", 1)
	d.waitUntilIdle()
	originalWeights := d.getWeights()
	d.dragSlider("timeline", 0.25)
	d.dragSlider("slider/rate-hold", 0.9)
	if actions := d.getDocument().GetSelectedRun().GetSpec().Actions; len(actions) != 1 || actions[0].Step != 750 {
		t.Fatalf("actions = %+v, expected one at step 750", actions)
	}
	d.clickControls("set/lattice/1")
	d.pressKeys('z', 'z', widget.KeyEnd)
	d.waitUntilIdle()
	if !slices.Equal(d.getWeights(), originalWeights) {
		t.Error("undo did not restore the original weights")
	}
	d.pressKeys('y', 'y')
	if d.getSettingValue("lattice").Choice != "hex" || d.getSettingValue("rate-hold").Number != 0.5 {
		t.Errorf("after redo, lattice = %v and rate-hold = %v; expected hex and 0.5", d.getSettingValue("lattice"),
			d.getSettingValue("rate-hold"))
	}
}

func TestChangeAfterScheduleEndShowsWarning(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(3500)
	d.dragSlider("slider/radius-hold", 0.6)
	d.assertTextVisible("acts at the final, low learning rate", "Rerun with this value")
	d.clickControls("toast-action/schedule-expired/1")
	if d.getDocument().Player.GetEndStep() != 6500 || !d.getDocument().IsPlaying {
		t.Errorf("end step = %d after reheating, expected 6500 and playback", d.getDocument().Player.GetEndStep())
	}
}

func TestInferenceModeDoesNotModifyRun(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(3000)
	initialWeights := d.getWeights()
	d.clickControls("mode/1")
	d.dragPointer(render.NewPoint(200, 300), render.NewPoint(210, 310))
	d.assertTextVisible("nothing is learned", " wins: ")
	d.fillField("query", "0.25 0.75")
	d.assertTextVisible("‖(0.250, 0.750)")
	if !slices.Equal(d.getWeights(), initialWeights) || d.getDocument().CanUndo() {
		t.Error("inference mode modified the run")
	}
}

func TestSceneSwitchPreservesDocument(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(123)
	d.clickControls("scene", "menu/Hamming network")
	d.assertTextVisible("Match, then compete")
	d.clickControls("scene", "menu/Self-organizing map")
	d.assertTextVisible("sample 123 of")
}

func TestPointerInputIsRecordedAsActions(t *testing.T) {
	d := launchScene(t, "som", "rows=1 cols=2 steps=100")
	d.goToStep(100)
	unitPosition := d.findCircleByColor(render.LightTheme.Weights)
	d.input.Pointer = unitPosition
	d.runFrames(3)
	d.assertTextVisible("unit 1: (")
	initialWeights := d.getWeights()
	d.dragPointer(unitPosition, unitPosition.Shift(10, 0), unitPosition.Shift(40, 0))
	movedWeights := d.getWeights()
	pointerDistance := d.findCircleByColor(render.LightTheme.Weights).Dist(unitPosition.Shift(40, 0))
	if movedWeights[0] <= initialWeights[0]+0.05 || math.Abs(movedWeights[1]-initialWeights[1]) > 1e-9 || pointerDistance > 0.01 {
		t.Errorf("weights changed from %v to %v, expected a horizontal move to the pointer", initialWeights[:2], movedWeights[:2])
	}
	d.dragPointer(render.NewPoint(90, 200))
	d.runFrames(300)
	if d.findCircleByColor(render.LightTheme.Sample).Dist(render.NewPoint(90, 200)) > 0.01 {
		t.Error("the sample is not at the clicked position")
	}
	d.clickControls("tool/4")
	d.dragPointer(d.findCircleByColor(render.LightTheme.Weights))
	d.clickControls("tool/1", "class/1")
	d.dragPointer(render.NewPoint(200, 300), render.NewPoint(220, 300))
	d.clickControls("tool/3")
	d.dragPointer(render.NewPoint(400, 500))
	var actionKinds []string
	for _, action := range d.getDocument().GetSelectedRun().GetSpec().Actions {
		actionKinds = append(actionKinds, action.Kind)
	}
	d.assertTextVisible("disabled")
	expectedKinds := []string{run.ActionMove, run.ActionPresent, run.ActionDisable, run.ActionAdd, run.ActionAdd, run.ActionErase}
	if !slices.Equal(actionKinds, expectedKinds) {
		t.Errorf("actionKinds = %v, expected %v", actionKinds, expectedKinds)
	}
	d.input.WheelDelta = 4
	d.runFrames(2)
	if d.getDocument().View.Camera.Zoom != 1 {
		t.Errorf("camera = %+v, expected zoom 1", d.getDocument().View.Camera)
	}
	d.clickControls("camera")
	if d.getDocument().View.Camera != (sceneview.Camera{}) {
		t.Error("the camera was not reset")
	}
}

func TestAddingPointsToEmptyDatasetStartsTraining(t *testing.T) {
	d := launchApp(t, Config{})
	d.clickControls("data/draw")
	d.assertTextVisible("no data to learn from")
	d.dragPointer(render.NewPoint(200, 300), render.NewPoint(220, 300), render.NewPoint(240, 320))
	d.runFrames(10)
	if d.getDocument().GetPosition().Step == 0 || len(d.getDocument().GetSelectedSettings().GetTable().Rows) != 12 {
		t.Errorf("step = %d, rowCount = %d; expected a positive step and 12", d.getDocument().GetPosition().Step,
			len(d.getDocument().GetSelectedSettings().GetTable().Rows))
	}
}

func TestComparedRunsAreSynchronizedAndSelectable(t *testing.T) {
	d := launchScene(t, "som", "")
	d.clickControls("compare", "menu/Learning rate η")
	d.goToStep(500)
	d.assertTextVisible("0.02", "0.15", "Quantization error")
	singleRunDriver := launchScene(t, "som", "")
	singleRunDriver.goToStep(500)
	d.clickControls("run/2")
	if len(d.getDocument().Player.Runs) != 3 || !slices.Equal(d.getWeights(), singleRunDriver.getWeights()) {
		t.Error("run B of the comparison differs from the single run")
	}
	d.dragSlider("slider/radius-hold", 0.1)
	if runs := d.getDocument().Player.Runs; len(runs[0].GetSpec().Actions) != 0 || len(runs[1].GetSpec().Actions) != 1 {
		t.Error("the slider did not apply to the selected run only")
	}
}

func TestPageKeysNavigateCaptionsInPresentation(t *testing.T) {
	d := launchScene(t, "som", "")
	for step, text := range map[int]string{30: "It opens", 900: "It settles"} {
		d.goToStep(step)
		d.clickControls("file", "menu/Title and caption…")
		d.typeText(text)
		d.pressKeys(widget.KeyEnter)
	}
	d.pressKeys(widget.KeyHome, widget.KeyF5, widget.KeyPageDown)
	d.runFrames(120)
	d.assertTextVisible("sample 30 of", "It opens")
	if !d.output.IsFullScreen || len(d.ui.ControlBounds) > 0 || d.output.Cursor != CursorHidden {
		t.Errorf("the presentation is not full screen, or shows the cursor or controls %v", d.ui.ControlBounds)
	}
	d.pressKeys(widget.KeyPageDown, widget.KeyPageDown)
	d.waitUntilIdle()
	d.assertTextVisible("sample 900 of", "It settles")
	d.pressKeys(widget.KeyPageUp)
	d.input.Pointer = render.NewPoint(300, 300)
	d.runFrames(2)
	d.assertTextVisible("It opens", "Learning rate η", "Neighborhood σ")
	d.pressKeys(widget.KeyEscape)
	if d.output.IsFullScreen {
		t.Error("IsFullScreen = true after Escape")
	}
}

func TestTabFocusesEveryControlAt1024x768(t *testing.T) {
	d := launchScene(t, "som", "")
	d.input.Width, d.input.Height = 1024, 768
	d.runFrames(1)
	d.clickControls("more")
	windowBounds, focusedIDs := render.Rect{W: 1024, H: 768}, map[string]bool{}
	for range len(d.ui.ControlBounds) {
		d.pressKeys(widget.KeyTab)
		id := d.ui.GetFocusedID()
		focusedIDs[id] = true
		if d.getControlBounds(id).Intersect(windowBounds) != d.getControlBounds(id).Intersect(d.getControlBounds(id)) {
			t.Errorf("focused control %s is outside the window at %v", id, d.getControlBounds(id))
		}
		if id == "slider/rate-end" {
			d.pressKeys(widget.KeyRight)
		}
	}
	// One control may be missed, because the Undo button appears only after the edit.
	if len(focusedIDs) < len(d.ui.ControlBounds)-1 || d.getSettingValue("rate-end").Number <= 0.03 {
		t.Errorf("focused %d of %d controls; rate-end = %v", len(focusedIDs), len(d.ui.ControlBounds), d.getSettingValue("rate-end"))
	}
}
