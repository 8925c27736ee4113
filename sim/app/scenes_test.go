package app

import (
	"testing"

	"selforg/internal/settings"
	"selforg/render"
	"selforg/sim/widget"
)

func TestVariantsOfAnotherSceneOpenInThatScene(t *testing.T) {
	d := launchScene(t, "classify", "")
	d.clickControls("compare", "menu/LVQ", "run/2", "views")
	d.pressKeys(widget.KeyEscape)
	d.clickControls("compare", "menu/Seed")
	if d.output.Title != "LVQ – Selforg" || len(d.getDocument().Player.Runs) != 3 {
		t.Errorf("%q shows %d runs", d.output.Title, len(d.getDocument().Player.Runs))
	}
}

func TestRecordingOfDrawnDataEndsAtCurrentStep(t *testing.T) {
	d := launchScene(t, "classify", "")
	d.clickControls("data/draw")
	d.dragPointer(render.NewPoint(200, 250), render.NewPoint(300, 300))
	d.goToStep(2000)
	if d.getDocument().GetRecordingEndStep() != 2000 {
		t.Errorf("recording end step = %d, expected 2000", d.getDocument().GetRecordingEndStep())
	}
}

func TestUnlistedSpeedIsLabeledAndIncreasesToNextPreset(t *testing.T) {
	d := launchScene(t, "som", "")
	d.getDocument().StepsPerSecond = 1000
	d.runFrames(1)
	d.assertTextVisible("1,000 samples a second")
	d.pressKeys(widget.KeyUp)
	d.assertTextVisible("100 samples per frame")
}

func TestTruthTableThumbnailsShowBits(t *testing.T) {
	d := launchScene(t, "boltzmann", "")
	d.changeSetting(settings.Dataset.Key, settings.NewChoiceValue("one-of-four"))
	d.runFrames(1)
	for name, expected := range map[string]string{"xor-rows": "000011101110", "and-rows": "000010100111"} {
		bits := ""
		for _, op := range d.output.DisplayList.Ops {
			if op.Kind == render.OpBox && op.Bounds.W < 15 && d.getControlBounds("data/"+name).Contains(op.Bounds.GetCenter()) {
				bits += map[bool]string{true: "0", false: "1"}[op.Color == render.LightTheme.Inactive]
			}
		}
		if bits != expected {
			t.Errorf("%s shows %s", name, bits)
		}
	}
}

func TestPlayRewindsStoppedRun(t *testing.T) {
	d := launchScene(t, "kmeans", "")
	d.pressKeys(widget.KeyEnd)
	d.waitUntilIdle()
	d.assertTextVisible("Done:")
	d.pressKeys(widget.KeySpace)
	if !d.getDocument().IsPlaying || d.getDocument().GetPosition().Step > 1 {
		t.Errorf("position = %v, expected playback from step 0", d.getDocument().GetPosition())
	}
}

func TestComparisonValuesExcludeSliderLimits(t *testing.T) {
	d := launchScene(t, "fuzzy-art", "")
	d.clickControls("compare", "menu/Vigilance ρ")
	for _, settingValues := range d.getDocument().Player.ListSettings() {
		if vigilance := settingValues.GetValue("vigilance").Number; vigilance <= 0 || vigilance >= 1 {
			t.Errorf("a run has a vigilance of %g", vigilance)
		}
	}
}
