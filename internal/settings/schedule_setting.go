package settings

import (
	"slices"
	"strings"
)

// The suffixes that turn the key of a schedule into the key of one of its parameters.
const (
	DecaySuffix    = "-decay"
	OverrideSuffix = "-hold" // its value is a number or Off
)

const (
	scheduleGroup = "Schedules"

	updateEveryStep  = "step"
	updateEveryEpoch = "epoch"
)

// ScheduleSetting is the handle of a schedule. The embedded Setting is its start value.
type ScheduleSetting struct {
	Setting[float64]
	Middle, End Setting[float64]
	Decay       Setting[string]
}

// NewSchedule returns the handle of the schedule whose start value has the given key.
func NewSchedule(key string) ScheduleSetting {
	return ScheduleSetting{NewNumber(key), NewNumber(key + "-mid"), NewNumber(key + "-end"), NewChoice(key + DecaySuffix)}
}

// Rate is the learning rate schedule.
var Rate = NewSchedule("rate")

// The settings that all schedules of a scene share.
var (
	OrderingStepCount = NewInteger("ordering-steps")
	DecayPeriod       = NewChoice("decay-every")
)

// GetSchedule returns the current parameters of the schedule setting.
func (s Values) GetSchedule(setting ScheduleSetting) *Schedule {
	schedule := &Schedule{
		Start: s.Get(setting.Setting), Middle: s.Get(setting.Middle), End: s.Get(setting.End), Decay: s.Get(setting.Decay),
		OrderingStepCount: s.Get(OrderingStepCount), UpdatePeriod: 1, Override: s.GetValue(setting.Key + OverrideSuffix),
	}
	if s.Get(DecayPeriod) == updateEveryEpoch {
		schedule.UpdatePeriod = len(s.GetTable().Rows)
	}
	if getInterval := s.MustFindDefinition(setting.Key).GetInterval; getInterval != nil {
		schedule.Interval = new(getInterval(s))
	}
	return schedule
}

// GetScheduleByKey is GetSchedule for the key of a Definition with IsScheduleStart.
func (s Values) GetScheduleByKey(key string) *Schedule { return s.GetSchedule(NewSchedule(key)) }

// GetInitialScheduleValue returns the value of the schedule setting in the first step.
func (s Values) GetInitialScheduleValue(setting ScheduleSetting) float64 {
	return s.GetSchedule(setting).ComputeValue(ScheduleProgress{TotalSteps: max(1, s.Get(StepCount))})
}

// ScheduleDefinition declares a schedule: the definition of its start value, and the defaults of its other parameters.
type ScheduleDefinition struct {
	Start       *Definition
	Middle, End float64
	Decay       string
}

// DefineRateSchedule declares Rate, with a range of 0 to 1.
func DefineRateSchedule(start, end float64, decay string) ScheduleDefinition {
	return ScheduleDefinition{
		Start: Rate.Define(start, Definition{
			Label: "Learning rate", Symbol: "η", Help: "How far one sample moves the weights.", Group: LearningGroup,
			Max: 1, Slider: Slider{0.001, 1, true},
		}),
		Middle: min(start, max(0.05, end)), End: end, Decay: decay,
	}
}

// DefineSchedules declares the parameters of schedules, followed by OrderingStepCount and DecayPeriod. A scene calls it once.
func DefineSchedules(schedules ...ScheduleDefinition) []*Definition {
	var definitions []*Definition
	for _, schedule := range schedules {
		definitions = append(definitions, schedule.listDefinitions()...)
	}
	hasVisibleDecay := func(decays ...string) func(Values) bool {
		return func(s Values) bool {
			return slices.ContainsFunc(schedules, func(schedule ScheduleDefinition) bool {
				return s.IsVisible(schedule.Start) && slices.Contains(decays, s.Get(NewSchedule(schedule.Start.Key).Decay))
			})
		}
	}
	return append(definitions,
		OrderingStepCount.DefineAuto(func(s Values) int { return max(1, min(1000, s.Get(StepCount)/3)) }, Definition{
			Label: "Ordering phase", Help: "The steps that a two-phase schedule takes to reach its middle value.",
			Group: scheduleGroup, Section: SectionAdvanced, Min: 1, Max: MaxStepCount, Slider: Slider{10, 10_000, true},
			IsVisible: hasVisibleDecay(DecayTwoPhase),
		}),
		DecayPeriod.Define(updateEveryStep, Definition{
			Label: "Decay every", Help: "Whether schedules move on after each step or once per epoch.",
			Group: scheduleGroup, Section: SectionAdvanced, IsVisible: hasVisibleDecay(varyingDecays...),
			Options: []Option{{Choice: updateEveryStep, Label: "Step"}, {Choice: updateEveryEpoch, Label: "Epoch"}},
		}),
	)
}

var varyingDecays = []string{DecayLinear, DecayExponential, DecayInverse, DecayTwoPhase}

func (d ScheduleDefinition) listDefinitions() []*Definition {
	start, setting := *d.Start, NewSchedule(d.Start.Key)
	start.IsScheduleStart, start.Section = true, SectionPrimary
	// A parameter inherits the range of the start value. It is visible under decays, or under every decay if none is given.
	defineParameter := func(key, label, help string, defaultValue Value, decays ...string) *Definition {
		parameter := *d.Start
		parameter.Key, parameter.Default, parameter.ComputeAuto = key, defaultValue, nil
		parameter.Label, parameter.Symbol, parameter.Help = strings.Replace(label, "%s", start.Symbol, 1), "", help
		parameter.Group, parameter.Section = scheduleGroup, SectionAdvanced
		parameter.IsVisible = func(s Values) bool {
			return s.IsVisible(&start) && (decays == nil || slices.Contains(decays, s.Get(setting.Decay)))
		}
		return &parameter
	}
	decay := defineParameter(setting.Decay.Key, "Decay of %s", "The curve from the start value to the end value.", NewChoiceValue(d.Decay))
	decay.Kind = KindChoice
	decay.Options = []Option{
		{Choice: DecayConstant, Label: "Constant"}, {Choice: DecayLinear, Label: "Linear"},
		{Choice: DecayExponential, Label: "Exponential"}, {Choice: DecayInverse, Label: "Inverse time"},
		{Choice: DecayTwoPhase, Label: "Two-phase"},
	}
	middle := defineParameter(setting.Middle.Key, "%s after ordering", "The value between the two phases.",
		NewNumberValue(d.Middle), DecayTwoPhase)
	end := defineParameter(setting.End.Key, "%s at the end", "The value at the end of the run, and after it.",
		NewNumberValue(d.End), varyingDecays...)
	override := defineParameter(setting.Key+OverrideSuffix, "%s",
		"A fixed value used in place of the schedule; dragging the slider sets it.", Off)
	override.Label, override.Symbol, override.Section, override.isOverride = start.Label, start.Symbol, SectionHidden, true
	return []*Definition{&start, decay, middle, end, override}
}
