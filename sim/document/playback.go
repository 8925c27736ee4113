package document

import (
	"context"
	"math"
	"time"

	"selforg/internal/run"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/record"
)

// playback is the part of a Document that determines how its position changes over time.
type playback struct {
	IsPlaying      bool
	StepsPerSecond float64 // or sceneview.PhaseByPhaseSpeed
	stepRemainder  float64 // fraction of a step carried over to the next frame

	seekTarget   *run.Position // target of a seek that spans several frames, or nil
	animation    animationScope
	furthestStep int // highest step reached since the last edit
}

// animationScope is how far a paused document still animates.
type animationScope uint8

const (
	animateNothing animationScope = iota
	animatePhase
	animateStep
)

// StepBudget limits the training time per frame, so that input stays responsive at any speed.
const StepBudget = 8 * time.Millisecond

// seekBudget replaces StepBudget during a seek that spans several frames, trading frame rate for throughput.
const seekBudget = 4 * StepBudget

// IsRunning reports whether the document is playing and not in inference mode.
func (d *Document) IsRunning() bool { return d.IsPlaying && !d.View.InferenceMode }

// IsSeeking reports whether a seek is still in progress.
func (d *Document) IsSeeking() bool { return d.seekTarget != nil }

// IsAnimating reports whether AdvanceTime would change the position.
func (d *Document) IsAnimating() bool {
	return d.IsRunning() || d.IsSeeking() || d.animation != animateNothing
}

// GetDisplayedSpeed returns the value for sceneview.View.StepsPerSecond: 0 while paused, and the static image speed while seeking.
func (d *Document) GetDisplayedSpeed() float64 {
	switch {
	case d.IsSeeking():
		return sceneview.StaticImageSpeed
	case d.IsRunning():
		return d.getEffectiveSpeed()
	}
	return 0
}

// getEffectiveSpeed returns StepsPerSecond, except that a built-in lesson at its own speed takes slowStartSeconds for the scene's
// SlowStepCount initial steps, as its recording does.
func (d *Document) getEffectiveSpeed() float64 {
	const slowStartSeconds = 4
	slowStepCount, lesson := d.Scene.RecordingDefaults.SlowStepCount, d.Player.Lesson
	hasLessonSpeed := lesson.IsBuiltin && lesson.StepsPerSecond != nil && *lesson.StepsPerSecond == d.StepsPerSecond
	if hasLessonSpeed && d.Player.GetPosition().Step < slowStepCount {
		return min(d.StepsPerSecond, float64(slowStepCount)/slowStartSeconds)
	}
	return d.StepsPerSecond
}

// GetPosition returns the current position, or the target while IsSeeking.
func (d *Document) GetPosition() run.Position {
	if d.IsSeeking() {
		return *d.seekTarget
	}
	return d.Player.GetPosition()
}

// SeekTo starts a seek to target. If it exceeds StepBudget, AdvanceTime continues it.
func (d *Document) SeekTo(target run.Position) {
	d.seekTarget = &target
	d.animation = animateNothing
	d.stepRemainder = 0
	if d.seekWithTimeout(target, StepBudget) {
		d.seekTarget = nil
	}
}

// seekWithTimeout moves toward target for at most timeout, and reports whether the seek completed.
func (d *Document) seekWithTimeout(target run.Position, timeout time.Duration) bool {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	err := d.Player.SeekContext(ctx, target)
	d.furthestStep = max(d.furthestStep, d.Player.GetPosition().Step)
	return err == nil
}

// AdvanceTime continues the seek, playback or phase animation for a frame that lasted seconds.
func (d *Document) AdvanceTime(seconds float64) {
	switch {
	case d.IsSeeking():
		if d.seekWithTimeout(*d.seekTarget, seekBudget) {
			d.seekTarget = nil
		}
	case d.IsRunning() && d.StepsPerSecond == sceneview.PhaseByPhaseSpeed:
		d.playPhases(seconds)
	case d.IsRunning():
		d.playSteps(seconds)
	case d.animation != animateNothing && d.Player.AdvanceAnimation(seconds) > 0:
		if d.animation == animateStep && d.Player.IsMidStep() {
			d.Player.GoToNextPhase()
		} else {
			d.animation = animateNothing
		}
	}
	d.furthestStep = max(d.furthestStep, d.Player.GetPosition().Step)
	if d.Player.GetStopError() != nil {
		d.IsPlaying = false
	}
	d.HasFinishedLesson = d.HasFinishedLesson || d.IsLessonFinished() && d.GetPosition().Step > 0
}

func (d *Document) playPhases(seconds float64) {
	stopStep, startStep := d.findNextStop(), d.Player.GetPosition().Step
	if d.Player.AdvanceAnimation(seconds) == 0 {
		return
	}
	// On reaching a stop, the remaining phases of its step are animated before the pause.
	d.Player.GoToNextPhase()
	if d.Player.GetPosition().Step == stopStep && startStep < stopStep {
		d.IsPlaying, d.animation = false, animateStep
	}
}

func (d *Document) playSteps(seconds float64) {
	// Frame times within 10 % of 1/60 s are rounded to it, so that every frame of a 60 Hz display takes the same number of steps.
	if math.Abs(60*seconds-1) < 0.1 {
		seconds = 1.0 / 60
	}
	dueStepCount, remainder := math.Modf(d.stepRemainder + d.getEffectiveSpeed()*seconds + 1e-9)
	stopStep, isInterpolated := d.findNextStop(), d.StepsPerSecond <= sceneview.MaxAnimatedStepsPerSecond
	target := run.NewPositionAfter(min(d.Player.GetPosition().Step+int(dueStepCount), stopStep))
	d.stepRemainder = remainder
	if target.Step == stopStep {
		d.IsPlaying = !d.seekWithTimeout(target, StepBudget)
		return
	}
	if isInterpolated && (dueStepCount > 0 || d.Player.IsMidStep()) {
		target.Fraction = remainder
	}
	d.seekWithTimeout(target, StepBudget)
}

func (d *Document) togglePlayback() {
	wasRunning := d.IsRunning()
	d.pausePlayback()
	d.IsPlaying = !wasRunning
	if !d.IsPlaying && d.StepsPerSecond != sceneview.PhaseByPhaseSpeed {
		d.SeekTo(run.NewPositionAfter(d.GetPosition().Step))
	}
}

// PlayOrPause toggles playback. A stopped run is rewound to step 0 first.
func (d *Document) PlayOrPause() {
	if d.Player.GetStopError() != nil {
		d.GoToStep(0)
	}
	d.togglePlayback()
}

// pausePlayback stops playback and the phase animation, and leaves inference mode.
func (d *Document) pausePlayback() {
	d.IsPlaying = false
	d.View.InferenceMode = false
	d.animation = animateNothing
}

// PlayNextPhase pauses and animates the next phase.
func (d *Document) PlayNextPhase() {
	d.pausePlayback()
	d.seekTarget, d.animation = nil, animatePhase
	d.Player.GoToNextPhase()
}

// GoToPreviousPhase pauses at the previous phase.
func (d *Document) GoToPreviousPhase() {
	d.pausePlayback()
	d.seekTarget = nil
	d.Player.GoToPreviousPhase()
}

// SkipSteps pauses stepCount steps later, or earlier if it is negative. Going forward, a partly shown step counts as one.
func (d *Document) SkipSteps(stepCount int) {
	showsPhases := d.StepsPerSecond == sceneview.PhaseByPhaseSpeed || !d.IsPlaying
	if stepCount > 0 && !d.IsSeeking() && d.Player.IsMidStep() && showsPhases {
		stepCount--
	}
	d.pausePlayback()
	d.SeekTo(run.NewPositionAfter(max(0, d.GetPosition().Step+stepCount)))
}

// animateNextStep animates the phases of the next step, unless the document is playing at high speed.
func (d *Document) animateNextStep() {
	if d.IsPlaying && d.StepsPerSecond > sceneview.MaxAnimatedStepsPerSecond {
		return
	}
	d.Player.SeekTo(run.Position{Step: d.Player.GetPosition().Step + 1})
	d.animation = animateStep
}

// GoToStep pauses at the end of step.
func (d *Document) GoToStep(step int) {
	d.pausePlayback()
	d.SeekTo(run.NewPositionAfter(step))
}

// GetTimelineLength returns the last step of the timeline: the end step, doubled until it covers every step reached.
func (d *Document) GetTimelineLength() int {
	stepCount, lastStep := max(1, d.Player.GetEndStep()), max(d.furthestStep, d.GetPosition().Step)
	for _, r := range d.Player.Runs {
		lastStep = max(lastStep, r.GetSpec().GetEndStep())
	}
	for stepCount < lastStep {
		stepCount *= 2
	}
	return stepCount
}

// GetRecordingEndStep returns the current step, limited to the default last step of a recording.
func (d *Document) GetRecordingEndStep() int {
	step := d.GetPosition().Step
	if d.Player.GetStopError() != nil {
		step++ // the failed step shows the stop reason
	}
	if d.Player.GetEndStep() == 0 { // a run that started on an empty dataset has no end step
		return step
	}
	return min(step, record.ComputeDefaultLastStep(d.Player))
}
