package record

import (
	"math"

	"selforg/internal/run"
	"selforg/scenes/kit/sceneview"
)

// speedProfile selects how the speed varies within a segment.
type speedProfile int

const (
	constantSpeed    speedProfile = iota
	exponentialSpeed              // grows by the factor exp(earlyPacingExponent)
	quadraticSpeed                // grows from segment.initialSlope
	singlePhase                   // the segment is one phase of one step
)

// earlyPacingExponent is the natural logarithm of the ratio of final to initial speed in early pacing.
const earlyPacingExponent = 3.2

// segment is a time interval that plays the stepCount steps after startStep.
type segment struct {
	profile               speedProfile
	startStep, stepCount  int
	startSeconds, seconds float64
	phaseIndex            int     // with singlePhase
	initialSlope          float64 // with quadraticSpeed: the initial speed divided by the mean speed
	// maxAnimatedSpeed is the speed in steps per second up to which frames animate individual steps.
	maxAnimatedSpeed float64
}

// newSegment returns a segment that animates every step if its mean speed allows it, and otherwise none.
func newSegment(profile speedProfile, startStep, stepCount int, seconds float64) segment {
	s := segment{profile: profile, startStep: startStep, stepCount: stepCount, seconds: seconds}
	if profile == singlePhase || s.getMeanSpeed() <= sceneview.MaxAnimatedStepsPerSecond {
		s.maxAnimatedSpeed = math.Inf(1)
	}
	return s
}

func (s segment) getEndStep() int { return s.startStep + s.stepCount }

func (s segment) getMeanSpeed() float64 { return float64(s.stepCount) / s.seconds }

func sumSegmentSeconds(segments []segment) float64 {
	seconds := 0.0
	for _, s := range segments {
		seconds += s.seconds
	}
	return seconds
}

// scaleSegments scales the durations of segments in place, so that they sum to totalSeconds.
func scaleSegments(segments []segment, totalSeconds float64) []segment {
	scale := totalSeconds / sumSegmentSeconds(segments)
	for i := range segments {
		segments[i].seconds *= scale
	}
	return segments
}

// computeState returns the state after the given fraction of the segment's duration.
func (s segment) computeState(timeFraction, fps float64) frameState {
	progress, slope := timeFraction, 1.0
	switch s.profile {
	case singlePhase:
		return frameState{position: run.Position{Step: s.getEndStep(), Phase: s.phaseIndex, Fraction: timeFraction}}
	case exponentialSpeed:
		progress = math.Expm1(earlyPacingExponent*timeFraction) / math.Expm1(earlyPacingExponent)
		slope = earlyPacingExponent * math.Exp(earlyPacingExponent*timeFraction) / math.Expm1(earlyPacingExponent)
	case quadraticSpeed:
		growth := (1 - s.initialSlope) * timeFraction * timeFraction
		progress, slope = (s.initialSlope+growth)*timeFraction, s.initialSlope+3*growth
	case constantSpeed:
	}
	elapsedSteps := min(progress, 1) * float64(s.stepCount)
	startedSteps := math.Ceil(elapsedSteps)
	state := frameState{position: run.NewPositionAfter(s.startStep + int(startedSteps)), stepsPerSecond: slope * s.getMeanSpeed()}
	if state.stepsPerSecond <= s.maxAnimatedSpeed { // animate the step's last phase, which updates the weights
		state.position.Fraction = 1 - (startedSteps - elapsedSteps)
		return state
	}
	state.viewSpeed = max(state.stepsPerSecond, sceneview.MaxAnimatedStepsPerSecond+1)
	if state.stepsPerSecond < fps {
		state.pendingStepFraction = startedSteps - elapsedSteps
	} else {
		state.position.Step = s.startStep + int(math.Round(elapsedSteps))
	}
	return state
}
