//go:build !js

package record

import (
	"math"
	"slices"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/raster"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

func openExperiment(t testing.TB, id string) experiment.Experiment {
	t.Helper()
	file, err := scenes.All.OpenExperiment(id)
	if err != nil {
		t.Fatal(err)
	}
	return file.Experiment
}

func listFrameStates(r *Recording) []frameState {
	states := make([]frameState, r.GetFrameCount())
	for i := range states {
		states[i] = r.timeline.getFrameState(i)
	}
	return states
}

func listSceneAndLessonIDs() []string {
	var ids []string
	for _, scene := range scenes.All {
		ids = append(ids, scene.ID)
		for _, lesson := range experiment.ListLessons(scene.ID) {
			ids = append(ids, lesson.ID)
		}
	}
	return ids
}

func TestDefaultRecordingReachesEndWithin25Seconds(t *testing.T) {
	t.Parallel()
	for _, id := range listSceneAndLessonIDs() {
		e, options := openExperiment(t, id), NewDefaultOptions()
		r := newTestRecording(t, e, "x.gif", options)
		states := listFrameStates(r)
		if seconds := float64(len(states))/options.FPS + options.HoldSeconds; seconds > 25 {
			t.Errorf("%s: duration = %.2f s; expected at most 25", id, seconds)
		}
		if actual, expected := states[len(states)-1].position, e.Runs[0].GetEndStep(); actual.Step < expected || actual.Fraction != 1 {
			t.Errorf("%s: last position = %+v; expected the end of step %d", id, actual, expected)
		}
		frameCountByCaption := map[string]int{}
		modeChangeCount := 0
		for i, state := range states {
			frameCountByCaption[e.GetCaptionAt(state.position.Step).Text]++
			if i == 0 {
				continue
			}
			previous := states[i-1]
			if state.position.Step < previous.position.Step {
				t.Errorf("%s: frame %d goes from step %d to %d", id, i, previous.position.Step, state.position.Step)
			}
			if (state.viewSpeed == 0) != (previous.viewSpeed == 0) && state.position != previous.position && i < len(states)-1 {
				modeChangeCount++
			}
		}
		if maxCount := 1 + 2*len(e.Captions); modeChangeCount > maxCount {
			t.Errorf("%s: %d changes between traces and aggregates; expected at most %d", id, modeChangeCount, maxCount)
		}
		for _, caption := range e.ListCaptions() {
			const maxCharactersPerSecond = 21
			seconds := float64(frameCountByCaption[caption.Text]) / options.FPS
			if float64(len(caption.Text)) > maxCharactersPerSecond*seconds {
				t.Errorf("%s: caption %q is displayed for %.1f s", id, caption.Text, seconds)
			}
		}
	}
}

func TestDefaultRecordingOfPhasedSceneShowsEveryPhaseOfFirstStep(t *testing.T) {
	for _, id := range []string{"kmeans", "similarity", "hamming", "art1", "art2", "fuzzy-art", "hopfield", "oja", "oja/first-component"} {
		r := newTestRecording(t, openExperiment(t, id), "x.gif", NewDefaultOptions())
		firstStep := 1
		if phaseSteps := scenes.All.GetScene(r.player.Runs[0].GetSettings()).RecordingDefaults.PhaseSteps; phaseSteps != nil {
			firstStep = phaseSteps[0]
		}
		r.player.SeekTo(run.NewPositionAfter(firstStep))
		phases := r.player.ListPhases()
		frameCounts := make([]int, len(phases))
		for _, state := range listFrameStates(r) {
			if state.position.Step == firstStep && state.position.Phase < len(phases) && state.viewSpeed == 0 {
				frameCounts[state.position.Phase]++
			}
		}
		for i, phase := range phases {
			if expected := int(phase.Seconds * 25 / 2); frameCounts[i] < expected {
				t.Errorf("%s: phase %s has %d frames; expected at least %d", id, phase.Name, frameCounts[i], expected)
			}
		}
	}
}

func TestPhasesPacingRecordsSceneStepCountAtNominalSpeed(t *testing.T) {
	options := NewDefaultOptions()
	options.Pacing = sceneview.PacingPhases
	for id, expected := range map[string]int{"som": 3, "art1": 6} {
		r := newTestRecording(t, openExperiment(t, id), "x.gif", options)
		if r.timeline.lastStep != expected || r.GetDurationSeconds() < 4*float64(expected)-0.1 {
			t.Errorf("%s: %d steps in %g s; expected %d of at least 4 s each", id, r.timeline.lastStep, r.GetDurationSeconds(), expected)
		}
	}
}

func TestDefaultSOMRecordingInterpolatesOrderingForThreeSeconds(t *testing.T) {
	const orderingStepCount = 30
	for _, id := range []string{"som", "som/unfolding"} {
		movingFrameCount, previousStep := 0, 0.0
		for _, state := range listFrameStates(newTestRecording(t, openExperiment(t, id), "x.gif", NewDefaultOptions())) {
			step := float64(state.position.Step) - state.pendingStepFraction
			if step < previousStep || step <= orderingStepCount && step > previousStep+0.5 {
				t.Errorf("%s: the interpolated step goes from %g to %g", id, previousStep, step)
			}
			if step > previousStep && step <= orderingStepCount {
				movingFrameCount++
			}
			previousStep = step
		}
		if movingFrameCount < 3*25 {
			t.Errorf("%s: the first %d steps have %d frames; expected at least 75", id, orderingStepCount, movingFrameCount)
		}
	}
}

func TestPendingStepFractionIsSetOnlyBelowOneStepPerFrame(t *testing.T) {
	options := NewDefaultOptions()
	options.Pacing, options.DurationSeconds, options.FPS = sceneview.PacingEven, 1, 21
	for stepCount, expected := range map[int][]float64{5: {0, 0.75, 0.5, 0.25, 0}, 30: {0, 0, 0, 0, 0}, 3: {0, 0, 0, 0, 0}} {
		options.LastStep = stepCount
		for i, state := range listFrameStates(newTestRecording(t, newExperiment(t, ""), "x.gif", options))[:len(expected)] {
			if math.Abs(state.pendingStepFraction-expected[i]) > 1e-9 {
				t.Errorf("%d steps, frame %d: pendingStepFraction = %g; expected %g", stepCount, i, state.pendingStepFraction, expected[i])
			}
		}
	}
}

func TestLastDefaultFrameEqualsStaticImage(t *testing.T) {
	t.Parallel()
	experiments := map[string]experiment.Experiment{"3-D map": newExperiment(t, "data=sphere")}
	for _, id := range []string{"som/unfolding", "som/batch", "kmeans", "hamming", "hamming/spare-units", "fuzzy-art", "oja"} {
		experiments[id] = openExperiment(t, id)
	}
	for id, e := range experiments {
		options := NewDefaultOptions()
		options.Size = Size{480, 270}
		r := newTestRecording(t, e, "x.gif", options)
		if err := r.findFinalStep(t.Context()); err != nil {
			t.Fatal(err)
		}
		displayList, _ := r.BuildDisplayList(t.Context(), r.GetFrameCount()-1)
		var painter raster.Painter
		painter.PaintList(displayList)
		if !slices.Equal(painter.Image.Pix, decodePNG(t, writeTestRecording(t, e, "x.png", options)).Pix) {
			t.Errorf("%s: the last frame differs from the static PNG", id)
		}
	}
}

func TestSnapshotsShowTracesOnlyInPhasedScenes(t *testing.T) {
	options := NewDefaultOptions()
	options.SnapshotSteps = []int{1, 2, 3, 60}
	for id, expected := range map[string]bool{"hamming": true, "art1": true, "som": false} {
		r := newTestRecording(t, openExperiment(t, id), "x.png", options)
		getFrameText(t, r, 0)
		for i, player := range r.snapshotPlayers {
			view := r.buildView(0, r.timeline.getFrameState(0))
			dc, _ := sceneview.ExperimentRenderer{Scenes: scenes.All, Player: player, View: view}.InspectFrame(render.LightTheme)
			if dc.ShowsStepTrace() != expected || player.IsMidStep() || dc.Run.GetStep() != options.SnapshotSteps[i] {
				t.Errorf("%s: position = %+v, ShowsStepTrace = %t; expected %t", id, player.GetPosition(), dc.ShowsStepTrace(), expected)
			}
		}
	}
}

func TestRecordingSecondsDecreaseToZero(t *testing.T) {
	r := newTestRecording(t, newExperiment(t, ""), "x.gif", newShortOptions())
	for frameIndex, expected := range map[int]float64{0: 0.6, 7: 0.3, 14: 0} {
		if actual := r.buildView(frameIndex, r.timeline.getFrameState(frameIndex)).RecordingSeconds; math.Abs(actual-expected) > 1e-9 {
			t.Errorf("frame %d: RecordingSeconds = %g; expected %g", frameIndex, actual, expected)
		}
	}
}

// The last caption of this lesson describes the answer to its last input, which only the trace displays.
func TestSlowLessonEndsWithItsStepTrace(t *testing.T) {
	states := listFrameStates(newTestRecording(t, openExperiment(t, "cpn/two-winners"), "x.gif", NewDefaultOptions()))
	if speed := states[len(states)-1].viewSpeed; speed != 0 {
		t.Errorf("view speed of the last frame = %g; expected 0", speed)
	}
}
