package run

import "selforg/internal/settings"

// BaseModel implements the parts of Model that online learners share. A scene embeds it and adds TrainStep and ListPhases.
type BaseModel struct {
	Sampler Sampler
	// Rate follows settings.Rate if the scene declares that schedule. TrainStep calls its AdvanceValue.
	Rate ScheduledValue
}

// NewBaseModel returns the base of a model that learns from the table of s.
func NewBaseModel(s settings.Values) BaseModel { return BaseModel{Sampler: NewSampler(s)} }

// ApplySettings updates Sampler and Rate.
func (m *BaseModel) ApplySettings(s settings.Values) {
	m.Sampler.ApplySettings(s)
	if s.HasSetting(settings.Rate.Decay) {
		m.Rate.ApplySchedule(s, settings.Rate)
	}
}

// ApplyAction passes a to Sampler.
func (m *BaseModel) ApplyAction(a Action) error { return m.Sampler.ApplyAction(a) }

// GetStepNoun returns SampleNoun.
func (m *BaseModel) GetStepNoun() StepNoun { return SampleNoun }

// GetEpochLength returns the number of samples, at least 1.
func (m *BaseModel) GetEpochLength() int { return m.Sampler.GetEpochLength() }

// EstimateSizeBytes covers Sampler. A model adds the size of its network.
func (m *BaseModel) EstimateSizeBytes() int { return m.Sampler.EstimateSizeBytes() }

// GetRate returns the learning rate of the last step.
func (m *BaseModel) GetRate() float64 { return m.Rate.Value }

// NewRateMetric declares the curve of the learning rate, for an evaluation type that embeds a model.
func NewRateMetric[E interface{ GetRate() float64 }]() Metric[E] {
	return Metric[E]{
		Key: settings.Rate.Key, Label: "Learning rate", Help: "The learning rate used in the last step.",
		Usage: CurveOnly, ComputeValue: E.GetRate,
	}
}

// ScheduledValue is a schedule with the value that was last taken from it. Assignment copies it.
type ScheduledValue struct {
	// Value is the value used in the last step; before the first step, it is the schedule's initial value.
	Value float64

	schedule *settings.Schedule
}

// ApplySchedule reads the current parameters of setting. Call it from Model.ApplySettings.
func (v *ScheduledValue) ApplySchedule(s settings.Values, setting settings.ScheduleSetting) {
	if v.schedule == nil {
		v.Value = s.GetInitialScheduleValue(setting)
	}
	v.schedule = s.GetSchedule(setting)
}

// AdvanceValue sets Value to the schedule's value in step, and returns it.
func (v *ScheduledValue) AdvanceValue(step StepContext) float64 {
	v.Value = v.schedule.ComputeValue(step.ScheduleProgress)
	return v.Value
}
