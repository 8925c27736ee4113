package record

import (
	"cmp"
	"math"
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/scenes/kit/sceneview"
)

// The parameters of sceneview.PacingPhasesFirst.
const (
	maxPhaseStepOffset = 24  // the last step, counted from the start of the range, that can be played phase by phase
	maxPhaseSpeedup    = 2   // the largest factor by which phases are shortened, unless only one step has phases
	summaryStepSeconds = 0.6 // the nominal duration of a step of which only the last phase is animated
)

// segmentPlanner divides a step range into segments according to a pacing mode.
type segmentPlanner struct {
	firstStep, lastStep int
	pacing              string
	nominalSeconds      float64 // of the steps that are not played phase by phase
	slowStepCount       int     // see sceneview.RecordingDefaults
	phaseStepOffsets    []int   // the steps to play phase by phase, counted from firstStep

	phasesByOffset [][]run.Phase // at i: the phases of step firstStep+i+1
	stopsEarly     bool          // the run stops after the steps of phasesByOffset
}

// newSegmentPlanner takes the pacing from options, the lesson's speed or defaults, in decreasing priority.
func newSegmentPlanner(p *experiment.Player, defaults sceneview.RecordingDefaults, options Options) segmentPlanner {
	planner := segmentPlanner{
		firstStep: options.FirstStep, lastStep: options.LastStep, pacing: cmp.Or(options.Pacing, defaults.Pacing),
		nominalSeconds: cmp.Or(options.DurationSeconds, defaults.DurationSeconds, defaultDurationSeconds),
	}
	if options.Pacing != "" {
		return planner
	}
	planner.slowStepCount = defaults.SlowStepCount - options.FirstStep
	switch speed := p.Lesson.StepsPerSecond; {
	case speed == nil:
	case *speed == sceneview.PhaseByPhaseSpeed:
		planner.pacing = sceneview.PacingPhasesFirst
	case *speed <= sceneview.MaxAnimatedStepsPerSecond:
		planner.pacing = sceneview.PacingEven
		planner.nominalSeconds = cmp.Or(options.DurationSeconds, float64(ComputeDefaultLastStep(p)) / *speed, defaultDurationSeconds)
	}
	for _, caption := range p.Captions {
		if offset := caption.Step - options.FirstStep; caption.Text != "" && offset > 0 && offset <= maxPhaseStepOffset {
			planner.phaseStepOffsets = append(planner.phaseStepOffsets, offset)
		}
	}
	if planner.phaseStepOffsets == nil {
		planner.phaseStepOffsets = defaults.PhaseSteps
	}
	if planner.phaseStepOffsets == nil {
		planner.phaseStepOffsets = []int{1, 2, 3}
	}
	return planner
}

// collectPhases executes the steps that the pacing can play phase by phase, and stores their phases.
func (s *segmentPlanner) collectPhases(p *experiment.Player, fps float64, format Format) error {
	const minStepSeconds = 0.25
	stepCount, maxSeconds := s.lastStep-s.firstStep, math.Inf(1)
	switch {
	case s.pacing == sceneview.PacingPhasesFirst:
		stepCount = min(stepCount, maxPhaseStepOffset)
	case s.pacing == sceneview.PacingPhases && format.IsAnimated():
		maxSeconds = MaxFrameCount / fps
	case s.pacing == sceneview.PacingPhases: // any phase makes the static image display the trace
		stepCount = min(stepCount, 1)
	default:
		return nil
	}
	elapsedSeconds := 0.0
	exceedsLimit := float64(stepCount)*minStepSeconds > maxSeconds
	for step := s.firstStep + 1; step <= s.firstStep+stepCount && !exceedsLimit; step++ {
		p.SeekTo(run.NewPositionAfter(step))
		if p.GetPosition().Step < step {
			s.stopsEarly = true
			break
		}
		s.phasesByOffset = append(s.phasesByOffset, slices.Clone(p.ListPhases()))
		for _, phase := range p.ListPhases() {
			elapsedSeconds += phase.Seconds
		}
		exceedsLimit = elapsedSeconds > maxSeconds
	}
	if exceedsLimit {
		return i18n.Errorf("%d steps phase by phase need more than the limit of %d frames: record fewer steps, or at another pace",
			stepCount, MaxFrameCount)
	}
	return nil
}

// planSegments returns at least one segment. Their total duration is the nominal one, or maxSeconds if that is less.
func (s *segmentPlanner) planSegments(maxSeconds float64) []segment {
	stepCount, seconds := s.lastStep-s.firstStep, min(s.nominalSeconds, maxSeconds)
	hasPhases := slices.ContainsFunc(s.phasesByOffset, func(phases []run.Phase) bool { return len(phases) > 0 })
	switch {
	case hasPhases && s.pacing == sceneview.PacingPhases:
		segments := s.listPhaseSegments(len(s.phasesByOffset), func(int) bool { return true })
		return scaleSegments(segments, min(sumSegmentSeconds(segments), maxSeconds))
	case hasPhases:
		return s.planPhasesFirst(maxSeconds)
	case s.pacing != sceneview.PacingEarly:
		return []segment{newSegment(constantSpeed, s.firstStep, stepCount, seconds)}
	case s.slowStepCount > 0 && stepCount > 10*s.slowStepCount: // otherwise exponentialSpeed is as slow at first
		slowSegment := segment{startStep: s.firstStep, stepCount: s.slowStepCount, seconds: seconds / 3}
		fastSegment := newSegment(quadraticSpeed, slowSegment.getEndStep(), stepCount-s.slowStepCount, seconds-slowSegment.seconds)
		fastSegment.initialSlope = slowSegment.getMeanSpeed() / fastSegment.getMeanSpeed()
		slowSegment.maxAnimatedSpeed = fastSegment.maxAnimatedSpeed
		return []segment{slowSegment, fastSegment}
	}
	return []segment{newSegment(exponentialSpeed, s.firstStep, stepCount, seconds)}
}

// listPhaseSegments returns the segments of the first stepCount steps at their nominal durations: one for each phase if
// playsPhases accepts the step's offset from firstStep, and otherwise one for the step.
func (s *segmentPlanner) listPhaseSegments(stepCount int, playsPhases func(offset int) bool) []segment {
	var segments []segment
	for i, phases := range s.phasesByOffset[:stepCount] {
		if len(phases) == 0 || !playsPhases(i+1) {
			segments = append(segments, newSegment(constantSpeed, s.firstStep+i, 1, summaryStepSeconds))
			continue
		}
		for phaseIndex, phase := range phases {
			phaseSegment := newSegment(singlePhase, s.firstStep+i, 1, phase.Seconds)
			phaseSegment.phaseIndex = phaseIndex
			segments = append(segments, phaseSegment)
		}
	}
	return segments
}

// planPhasesFirst plays phase by phase the first of these that fits in maxSeconds at maxPhaseSpeedup: every step, a prefix of
// phaseStepOffsets, or the first step.
func (s *segmentPlanner) planPhasesFirst(maxSeconds float64) []segment {
	collectedCount, stepCount := len(s.phasesByOffset), s.lastStep-s.firstStep
	if s.stopsEarly {
		stepCount = collectedCount
	}
	computeTailSeconds := func(headStepCount int) float64 {
		return min(float64(stepCount-headStepCount)*summaryStepSeconds, s.nominalSeconds)
	}
	headStepCount := collectedCount
	segments := s.listPhaseSegments(headStepCount, func(int) bool { return true })
	exceedsLimit := func() bool {
		return sumSegmentSeconds(segments)+computeTailSeconds(headStepCount) > maxPhaseSpeedup*maxSeconds
	}
	if stepCount > collectedCount || exceedsLimit() {
		for _, lastOffset := range slices.Backward(append([]int{1}, s.phaseStepOffsets...)) {
			headStepCount = min(lastOffset, collectedCount)
			segments = s.listPhaseSegments(headStepCount, func(offset int) bool {
				return offset == lastOffset || slices.Contains(s.phaseStepOffsets, offset)
			})
			if !exceedsLimit() {
				break
			}
		}
	}
	headSeconds, tailSeconds := sumSegmentSeconds(segments), computeTailSeconds(headStepCount)
	scale := min(1, maxSeconds/(headSeconds+tailSeconds))
	scaleSegments(segments, scale*headSeconds)
	if headStepCount == stepCount {
		return segments
	}
	tail := newSegment(constantSpeed, s.firstStep+headStepCount, stepCount-headStepCount, scale*tailSeconds)
	if tail.maxAnimatedSpeed == 0 { // start with animated steps, and switch to high speed once
		tail.profile = quadraticSpeed
		tail.initialSlope = 1 / summaryStepSeconds / tail.getMeanSpeed()
		tail.maxAnimatedSpeed = sceneview.MaxAnimatedStepsPerSecond
	}
	return append(segments, tail)
}
