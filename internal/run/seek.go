package run

import (
	"errors"
	"slices"
)

const (
	initialCheckpointInterval = 64
	maxCheckpointCount        = 256
	maxCheckpointBytes        = 32 << 20
)

// SeekTo goes to the state after step steps and the actions of that step. It stops earlier if a step returns an error; see
// GetStopError.
func (r *Run) SeekTo(step int) {
	if step == r.step {
		r.stopError = nil
		return
	}
	if step > r.step && r.stopError != nil {
		return
	}
	if checkpoint := r.findCheckpointBefore(step); step < r.step || checkpoint.step > r.step {
		r.restoreCheckpoint(checkpoint)
	}
	r.trainUntil(step)
}

// FindNearestCheckpoint returns the latest step, at most step, that SeekTo reaches with almost no training.
func (r *Run) FindNearestCheckpoint(step int) int {
	nearestStep := r.findCheckpointBefore(step).step
	if r.step <= step {
		nearestStep = max(nearestStep, r.step)
	}
	return nearestStep
}

// findCheckpointBefore returns the last checkpoint strictly before step, so that the final step is trained again with a
// trace. For step 0 it returns the initial state.
func (r *Run) findCheckpointBefore(step int) *state {
	i, _ := slices.BinarySearchFunc(r.checkpoints, step, func(s state, step int) int { return s.step - step })
	return &r.checkpoints[max(0, i-1)]
}

func (r *Run) restoreCheckpoint(checkpoint *state) {
	if r.history.getLastStep() > r.futureHistory.getLastStep() {
		r.futureHistory = r.history
	}
	r.state, r.stopError = checkpoint.cloneState(), nil
	r.revision++
	r.applyDueActions()
}

func (r *Run) trainUntil(targetStep int) {
	isHeadless := r.history.Stride == 0
	for r.step < targetStep {
		err := r.model.TrainStep(StepContext{
			ElapsedSteps: r.step - r.scheduleStartStep, TotalSteps: r.stepCount,
			StepIndex:    r.step,
			TraceEnabled: !isHeadless && r.step+1 == targetStep,
			Headless:     isHeadless,
		})
		if err != nil {
			r.revertFailedStep(err)
			return
		}
		r.step++
		r.revision++
		if !isHeadless && r.step%r.history.Stride == 0 {
			r.recordHistoryEntry()
		}
		if r.step >= r.checkpoints[len(r.checkpoints)-1].step+r.checkpointInterval {
			r.saveCheckpoint()
		}
		r.applyDueActions()
	}
}

// revertFailedStep replays to the last completed step, because the failed step may have modified the model.
func (r *Run) revertFailedStep(err error) {
	stopError, ok := errors.AsType[*StopError](err)
	if !ok {
		stopError = &StopError{Reason: err.Error(), IsFailure: true}
	}
	lastStep := r.step
	r.restoreCheckpoint(r.findCheckpointBefore(lastStep))
	r.trainUntil(lastStep)
	r.stopError = stopError
}

func (r *Run) recordHistoryEntry() {
	values := r.futureHistory.getEntry(r.step)
	if values == nil {
		values = r.ComputeCurves()
	}
	r.history.appendEntry(values)
}

// saveCheckpoint runs before the actions of the current step, so that a new action at this step leaves the checkpoint valid.
func (r *Run) saveCheckpoint() {
	r.checkpoints = append(r.checkpoints, r.cloneState())
	checkpointBytes := r.model.EstimateSizeBytes()
	if r.curveCache != nil {
		checkpointBytes += r.curveCache.EstimateSizeBytes()
	}
	if len(r.checkpoints) > max(2, min(maxCheckpointCount, maxCheckpointBytes/max(1, checkpointBytes))) {
		r.checkpointInterval *= 2
		r.checkpoints = slices.DeleteFunc(r.checkpoints, func(s state) bool { return s.step%r.checkpointInterval != 0 })
	}
}

func (r *Run) applyDueActions() {
	for r.appliedActionCount < len(r.spec.Actions) && r.spec.Actions[r.appliedActionCount].Step <= r.step {
		// Actions were validated when they were created or read. One that is invalid in the current state has no effect.
		_ = r.executeAction(r.spec.Actions[r.appliedActionCount])
		r.appliedActionCount++
		r.revision++
	}
}
