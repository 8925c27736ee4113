package record

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// timeline maps frame indices to run positions.
type timeline struct {
	segmentPlanner
	fps                float64
	segments           []segment
	durationSeconds    float64 // of the segments
	playbackFrameCount int
	captionPauses      []captionPause // their frames are not included in playbackFrameCount
	// tracesStaticFrames reports whether a frame without motion displays the trace of its step even after high-speed playback.
	tracesStaticFrames bool
	// isSlowLesson reports that the captions describe single steps, so they need their trace even if every moving frame is fast.
	isSlowLesson bool
}

const (
	defaultDurationSeconds = 8
	defaultPhaseStepCount  = 3
	// maxDefaultSeconds limits playback plus caption pauses, unless a duration or pacing is explicit. With the default hold
	// and rounding to frames, the total is at most 25 seconds.
	maxDefaultSeconds = 23.8
)

// ComputeDefaultLastStep returns the default end of a recording: the latest of the runs' ends, the last caption, and a quarter of
// the schedule length after the last action.
func ComputeDefaultLastStep(p *experiment.Player) int {
	// A nonempty last caption marks the intended end, so no steps are added after the last action.
	endsWithCaption := len(p.Captions) > 0 && p.Captions[len(p.Captions)-1].Text != ""
	lastStep := 0
	for _, r := range p.Runs {
		spec := r.GetSpec()
		lastStep = max(lastStep, spec.GetEndStep())
		if n := len(spec.Actions); n > 0 && !endsWithCaption {
			lastStep = max(lastStep, spec.Actions[n-1].Step+r.GetScheduleProgress().TotalSteps/4+1)
		}
	}
	for _, caption := range p.Captions {
		lastStep = max(lastStep, caption.Step)
	}
	return lastStep
}

func newTimeline(p *experiment.Player, scene *sceneview.Scene, options Options, format Format) (*timeline, error) {
	t := &timeline{segmentPlanner: newSegmentPlanner(p, scene.RecordingDefaults, options), fps: options.FPS, playbackFrameCount: 1}
	speed := *cmp.Or(p.Lesson.StepsPerSecond, new(scene.GetDefaultSpeed(p.Runs[0].GetSpec().Settings)))
	t.tracesStaticFrames = speed == sceneview.PhaseByPhaseSpeed
	t.isSlowLesson = p.Lesson.StepsPerSecond != nil && speed <= sceneview.MaxAnimatedStepsPerSecond && options.Pacing == ""
	if options.LastStep < 0 {
		t.lastStep = max(t.firstStep, ComputeDefaultLastStep(p))
		spec := p.Runs[0].GetSpec()
		isDefaultRun := spec.Settings.GetRawValue(settings.StepCount.Key) == settings.Auto && len(spec.Actions) == 0 && len(p.Captions) == 0
		if isDefaultRun && t.pacing == sceneview.PacingPhases && format != CSV {
			t.lastStep = min(t.lastStep, t.firstStep+cmp.Or(scene.RecordingDefaults.StepCount, defaultPhaseStepCount))
		}
	}
	if format == CSV {
		return t, nil
	}
	if err := t.collectPhases(p, options.FPS, format); err != nil {
		return nil, err
	}
	var captions []experiment.Caption
	if options.DurationSeconds == 0 && !options.HideCaptions {
		captions = p.ListCaptions()
	}
	switch {
	case options.DurationSeconds > 0:
		t.setSegments(scaleSegments(t.planSegments(options.DurationSeconds), options.DurationSeconds))
	case options.Pacing != "":
		t.setSegments(t.planSegments(math.Inf(1)))
		t.captionPauses = t.planCaptionPauses(captions, math.Inf(1))
	default:
		t.fitDefaultDuration(captions)
	}
	if !format.IsAnimated() {
		t.captionPauses = nil
		return t, nil
	}
	if err := validateFrameCount((t.durationSeconds + options.HoldSeconds) * options.FPS); err != nil {
		return nil, err
	}
	t.playbackFrameCount = max(1, int(math.Round(t.durationSeconds*options.FPS)))
	return t, validateFrameCount(float64(t.getTotalFrameCount()))
}

func validateFrameCount(frameCount float64) error {
	if frameCount > MaxFrameCount {
		return i18n.Errorf("that makes %.0f frames, and the limit is %d: lower the duration or the frame rate", frameCount, MaxFrameCount)
	}
	return nil
}

// fitDefaultDuration shortens first the caption pauses and then the playback until their sum is at most maxDefaultSeconds. The
// sum remains larger if the reading time of captions leaves less than minPlaybackSeconds.
func (t *timeline) fitDefaultDuration(captions []experiment.Caption) {
	const minPlaybackSeconds, decrementSeconds = 6, 0.2
	for maxSeconds := maxDefaultSeconds; ; maxSeconds -= decrementSeconds {
		t.setSegments(t.planSegments(maxSeconds))
		availableSeconds := maxDefaultSeconds - t.durationSeconds
		t.captionPauses = t.planCaptionPauses(captions, availableSeconds)
		if sumPauseSeconds(t.captionPauses) <= availableSeconds+1e-6 || maxSeconds <= minPlaybackSeconds {
			return
		}
	}
}

func (t *timeline) setSegments(segments []segment) {
	t.segments = segments
	t.durationSeconds = 0
	for i := range segments {
		segments[i].startSeconds = t.durationSeconds
		t.durationSeconds += segments[i].seconds
	}
}

// truncateAtStep limits the step range to end at step or earlier. The frame count is unchanged.
func (t *timeline) truncateAtStep(step int) {
	t.lastStep = min(t.lastStep, step)
	t.firstStep = min(t.firstStep, t.lastStep)
	if t.segments != nil && t.segments[len(t.segments)-1].getEndStep() > t.lastStep {
		t.setSegments(scaleSegments(t.planSegments(t.durationSeconds), t.durationSeconds))
	}
}

// isHighSpeed reports whether no frame animates an individual step.
func (t *timeline) isHighSpeed() bool {
	return !t.isSlowLesson && !slices.ContainsFunc(t.segments, func(s segment) bool { return s.maxAnimatedSpeed > 0 })
}

// getTotalFrameCount returns the number of frames, pauses included.
func (t *timeline) getTotalFrameCount() int {
	frameCount := t.playbackFrameCount
	for _, pause := range t.captionPauses {
		frameCount += pause.getFrameCount(t.fps)
	}
	return frameCount
}

// getFrameSeconds returns the display time of one frame.
func (t *timeline) getFrameSeconds() float64 {
	return t.durationSeconds / float64(t.playbackFrameCount)
}

// frameState is the run position and playback speed of one frame.
type frameState struct {
	position            run.Position
	pendingStepFraction float64 // see sceneview.View
	viewSpeed           float64 // speed passed to sceneview.View
	stepsPerSecond      float64
	remainingSeconds    float64 // of playback; constant during a caption pause
}

// getFrameState returns the state at frameIndex, which includes the caption pauses.
func (t *timeline) getFrameState(frameIndex int) frameState {
	for _, pause := range t.captionPauses {
		// A pause comes before the first frame that is past its step.
		resumeIndex := sort.Search(t.playbackFrameCount-1, func(i int) bool {
			return t.getPlaybackFrameState(i).position.Step > pause.step
		})
		if frameIndex < resumeIndex {
			break
		}
		frameIndex -= pause.getFrameCount(t.fps)
		if frameIndex < resumeIndex {
			return t.getStaticState(min(pause.step, t.lastStep), t.getPlaybackSeconds(resumeIndex))
		}
	}
	return t.getPlaybackFrameState(frameIndex)
}

// getPlaybackSeconds returns the time within the segments of frameIndex, which excludes the caption pauses.
func (t *timeline) getPlaybackSeconds(frameIndex int) float64 {
	if frameIndex == t.playbackFrameCount-1 {
		return t.durationSeconds
	}
	return t.durationSeconds * float64(frameIndex) / float64(t.playbackFrameCount-1)
}

// getPlaybackFrameState returns the state at frameIndex, which excludes the caption pauses.
func (t *timeline) getPlaybackFrameState(frameIndex int) frameState {
	if frameIndex == t.playbackFrameCount-1 {
		return t.getStaticState(t.lastStep, t.durationSeconds)
	}
	return t.getMovingState(t.getPlaybackSeconds(frameIndex))
}

// getMovingState returns the state at a time within the segments.
func (t *timeline) getMovingState(seconds float64) frameState {
	s := t.segments[sort.Search(len(t.segments)-1, func(i int) bool { return t.segments[i+1].startSeconds > seconds })]
	state := s.computeState((seconds-s.startSeconds)/s.seconds, t.fps)
	state.remainingSeconds = t.durationSeconds - seconds
	return state
}

// getStaticState returns the state of a frame that stops after step, at a time within the segments.
func (t *timeline) getStaticState(step int, seconds float64) frameState {
	movingState := t.getMovingState(seconds)
	state := frameState{
		position: run.NewPositionAfter(step), stepsPerSecond: movingState.stepsPerSecond, remainingSeconds: movingState.remainingSeconds,
	}
	if !t.isSlowLesson && (t.isHighSpeed() || movingState.viewSpeed > 0 && !t.tracesStaticFrames) {
		state.viewSpeed = sceneview.StaticImageSpeed
	}
	return state
}
