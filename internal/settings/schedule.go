package settings

import (
	"math"

	"selforg/internal/i18n"
)

// The decay curves of a schedule.
const (
	DecayConstant    = "constant"
	DecayLinear      = "linear"
	DecayExponential = "exponential"
	DecayInverse     = "inverse"
	DecayTwoPhase    = "two-phase"
)

// ScheduleProgress is the argument at which a schedule is evaluated.
type ScheduleProgress struct {
	ElapsedSteps int // steps since the start, or since the last reheating
	TotalSteps   int
}

// ScheduleInterval is a part of a run, given as fractions of its length.
type ScheduleInterval struct{ From, To float64 }

// ConvertProgress converts runProgress to the progress within s, which is 0 until the interval begins.
func (s ScheduleInterval) ConvertProgress(runProgress ScheduleProgress) ScheduleProgress {
	from, to := int(math.Round(s.From*float64(runProgress.TotalSteps))), int(math.Round(s.To*float64(runProgress.TotalSteps)))
	return ScheduleProgress{max(0, runProgress.ElapsedSteps-from), to - from}
}

// Schedule is a value that changes over a run, and keeps its last value afterward.
type Schedule struct {
	Start, Middle, End float64
	Decay              string
	OrderingStepCount  int // length of the first phase of DecayTwoPhase
	UpdatePeriod       int // steps between changes of the value
	Override           Value
	Interval           *ScheduleInterval // nil for the whole run
}

// IsOverridden reports whether a constant replaces the schedule.
func (s *Schedule) IsOverridden() bool { return s.Override != Off }

// GetFinalValue returns the value after the last step, ignoring Override.
func (s *Schedule) GetFinalValue() float64 {
	if s.Decay == DecayConstant {
		return s.Start
	}
	return s.End
}

// ComputeValue returns the value at progress.
func (s *Schedule) ComputeValue(progress ScheduleProgress) float64 {
	if s.Interval != nil {
		progress = s.Interval.ConvertProgress(progress)
	}
	switch {
	case s.Override.Choice == "":
		return s.Override.Number
	case s.Decay == DecayConstant || progress.ElapsedSteps >= progress.TotalSteps:
		return s.GetFinalValue()
	}
	t := progress.ElapsedSteps
	if s.UpdatePeriod > 1 {
		t -= t % s.UpdatePeriod
	}
	u := float64(t) / float64(progress.TotalSteps)
	switch s.Decay {
	case DecayLinear:
		return s.Start + float64((s.End-s.Start)*u) // the conversion prevents a fused multiply-add
	case DecayInverse:
		return s.Start / (1 + (s.Start/s.End-1)*u)
	case DecayTwoPhase:
		orderingStepCount := min(s.OrderingStepCount, progress.TotalSteps)
		if t < orderingStepCount {
			return interpolateGeometrically(s.Start, s.Middle, float64(t)/float64(orderingStepCount))
		}
		return s.Middle + (s.End-s.Middle)*float64(t-orderingStepCount)/float64(progress.TotalSteps-orderingStepCount)
	}
	return interpolateGeometrically(s.Start, s.End, u)
}

func interpolateGeometrically(from, to, u float64) float64 {
	return from * math.Exp(u*math.Log(to/from))
}

func (s *Schedule) validateEndpoints(setting ScheduleSetting) error {
	const minEndpoint = 1e-100 // keeps the ratio of the ends finite
	endpoint, endpointKey := s.End, setting.End.Key
	if s.Decay == DecayTwoPhase {
		endpoint, endpointKey = s.Middle, setting.Middle.Key
	}
	if s.Decay != DecayConstant && s.Decay != DecayLinear && min(s.Start, endpoint) < minEndpoint {
		return i18n.Errorf("%s decay needs %s and %s above 0: raise them, or set %s to linear or constant", s.Decay,
			setting.Key, endpointKey, setting.Decay.Key)
	}
	return nil
}
