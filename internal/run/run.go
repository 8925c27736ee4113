package run

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// Run executes a Spec and can seek to any step of it. It is not safe for concurrent use.
type Run struct {
	state
	spec       Spec
	definition *Definition
	stepCount  int // length of the schedules
	stopError  *StopError

	checkpoints        []state // sorted by step; the first is at step 0
	checkpointInterval int
	futureHistory      History // recorded before a backward seek, and reused by the replay

	revision       int
	curveValues    []float64
	curvesRevision int // revision at which curveValues was computed
	attachments    []any
}

// NewRun starts a run that records curves and traces.
func NewRun(spec Spec) (*Run, error) { return startRun(spec, false) }

// NewHeadlessRun starts a run that records neither curves nor traces.
func NewHeadlessRun(spec Spec) (*Run, error) { return startRun(spec, true) }

func startRun(spec Spec, isHeadless bool) (*Run, error) {
	if err := spec.Settings.Validate(); err != nil {
		return nil, err
	}
	dimension := spec.Settings.GetTable().GetDimension()
	if i := slices.IndexFunc(spec.InitialWeights, func(w []float64) bool { return len(w) != dimension }); i >= 0 {
		return nil, i18n.Errorf("the starting weights have %d columns and the data has %d: give one weight per column of the data",
			len(spec.InitialWeights[i]), dimension)
	}
	definition := GetDefinition(spec.Settings)
	model, err := definition.NewModel(spec.Settings, spec.InitialWeights)
	if err != nil {
		return nil, err
	}
	model.ApplySettings(spec.Settings)
	spec.Actions = slices.Clip(spec.Actions)
	r := &Run{
		model: model, settings: spec.Settings, spec: spec, definition: definition,
		stepCount: spec.Settings.Get(settings.StepCount), checkpointInterval: initialCheckpointInterval, revision: 1,
	}
	if isHeadless {
		r.checkpointInterval = max(r.checkpointInterval, r.stepCount/4) // it seeks backward only to revert a failed step
	} else {
		r.history = newHistory(r.stepCount)
		r.recordHistoryEntry()
	}
	r.checkpoints = []state{r.cloneState()}
	r.applyDueActions()
	return r, nil
}

// GetSpec returns the run as a value, including the actions after the current step.
func (r *Run) GetSpec() Spec {
	spec := r.spec
	spec.Actions = slices.Clip(spec.Actions)
	return spec
}

// CreateRestartSpec returns a Spec without actions that starts with the current settings and data.
func (r *Run) CreateRestartSpec() Spec {
	settingValues := r.settings
	if exporter, ok := r.model.(DataExporter); ok {
		settingValues = exporter.ExportData(settingValues)
	}
	return Spec{Settings: settingValues, InitialWeights: r.spec.InitialWeights}
}

// GetModel returns the read-only model at the current step. A seek can replace it.
func (r *Run) GetModel() Model { return r.model }

// GetInitialModel returns the read-only model at step 0, before any action.
func (r *Run) GetInitialModel() Model { return r.checkpoints[0].model }

// GetRevision returns a positive number that changes whenever the model does, for use as a cache key.
func (r *Run) GetRevision() int { return r.revision }

// GetAttachment returns the run's value of type T, which is zero at first. It lets a caller cache derived data for the
// lifetime of the run, outside the model and its checkpoints.
func (r *Run) GetAttachment[T any]() *T {
	for _, attachment := range r.attachments {
		if value, ok := attachment.(*T); ok {
			return value
		}
	}
	value := new(T)
	r.attachments = append(r.attachments, value)
	return value
}

// GetSettings returns the settings at the current step.
func (r *Run) GetSettings() settings.Values { return r.settings }

// GetHistory returns the curves up to the current step.
func (r *Run) GetHistory() History { return r.history }

// GetStep returns the number of completed steps.
func (r *Run) GetStep() int { return r.step }

// GetEndStep returns the step at which the schedules end. The run can continue past it.
func (r *Run) GetEndStep() int { return r.scheduleStartStep + r.stepCount }

// GetScheduleProgress returns the progress in the last completed step, or in the first step if there is none.
func (r *Run) GetScheduleProgress() settings.ScheduleProgress {
	return settings.ScheduleProgress{ElapsedSteps: max(0, r.step-1-r.scheduleStartStep), TotalSteps: r.stepCount}
}

// GetStopError returns the reason why the last SeekTo stopped before its target, or nil.
func (r *Run) GetStopError() *StopError { return r.stopError }

// ListAppliedActions returns the actions up to the current step.
func (r *Run) ListAppliedActions() []Action {
	return slices.Clip(r.spec.Actions[:r.appliedActionCount])
}

// ComputeCurves returns the current value of each of Definition.ListCurves. The slice is cached and read-only.
func (r *Run) ComputeCurves() []float64 {
	if r.curvesRevision != r.revision {
		r.curveValues, r.curveCache = r.definition.Metrics.computeCurves(r.model, r.curveCache)
		r.curvesRevision = r.revision
	}
	return r.curveValues
}

// ComputeResult evaluates the current model on all the data.
func (r *Run) ComputeResult() Result { return r.definition.Metrics.computeResult(r.model) }

// ApplyAction applies a before the next step, and discards the actions after the current step.
func (r *Run) ApplyAction(a Action) error {
	a.Step = r.step
	if err := r.executeAction(a); err != nil {
		return err
	}
	retainedCount := r.appliedActionCount
	if retainedCount > 0 && a.isReplacementFor(r.spec.Actions[retainedCount-1]) {
		retainedCount--
	}
	if retainedCount < len(r.spec.Actions) {
		r.spec.Actions = slices.Clip(r.spec.Actions[:retainedCount]) // an earlier Spec can share the backing array
	}
	r.spec.Actions = append(r.spec.Actions, a)
	r.appliedActionCount = len(r.spec.Actions)
	r.stopError, r.futureHistory = nil, History{}
	r.checkpoints = slices.DeleteFunc(r.checkpoints, func(s state) bool { return s.step > r.step })
	r.revision++
	return nil
}
