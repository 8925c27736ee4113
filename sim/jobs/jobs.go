// Package jobs runs long tasks in the background and delivers their results to the frame loop.
package jobs

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"selforg/sim/host"
)

// Task is the background part of a job. It must not access state that the frame loop uses.
// It returns a callback that may, which Queue.DeliverResults calls in a later frame.
type Task func(ctx context.Context, job *Job) (onComplete func())

// Job is a started Task. Its methods are safe for concurrent use.
type Job struct {
	// ID is unique within the job's Queue.
	ID int

	scheduler    host.Scheduler
	cancel       context.CancelFunc
	progressBits atomic.Uint64
	done         chan struct{} // closed once onComplete or panicErr is set
	onComplete   func()
	panicErr     *PanicError
}

// ReportProgress records the completed fraction, from 0 to 1, and yields to the host. Only the job's Task may call it.
func (j *Job) ReportProgress(fraction float64) {
	j.progressBits.Store(math.Float64bits(fraction))
	j.scheduler.YieldTask()
}

// GetProgress returns the fraction last passed to ReportProgress, or 0.
func (j *Job) GetProgress() float64 { return math.Float64frombits(j.progressBits.Load()) }

// CancelTask cancels the context of the job's Task. The callback that the Task returns is still called.
func (j *Job) CancelTask() { j.cancel() }

// IsFinished reports whether the job's Task has returned or panicked.
func (j *Job) IsFinished() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// PanicError is a recovered panic.
type PanicError struct {
	Value      any
	StackTrace []byte
}

// NewPanicError wraps the result of recover. Call it in the deferred function, so that the stack trace includes the panic.
func NewPanicError(value any) *PanicError {
	return &PanicError{Value: value, StackTrace: debug.Stack()}
}

// Error returns the quoted value, followed by the stack trace on further lines.
func (e *PanicError) Error() string { return fmt.Sprintf("%q\n%s", fmt.Sprint(e.Value), e.StackTrace) }

// Queue holds the jobs whose results have not been delivered. Only the frame loop may call its methods.
type Queue struct {
	scheduler host.Scheduler
	onPanic   func(*PanicError)
	pending   []*Job
	lastID    int
}

// NewQueue returns an empty queue that starts tasks on scheduler. DeliverResults and Close pass the panics of tasks to onPanic.
func NewQueue(scheduler host.Scheduler, onPanic func(*PanicError)) *Queue {
	return &Queue{scheduler: scheduler, onPanic: onPanic}
}

// StartJob runs task in the background.
func (q *Queue) StartJob(task Task) *Job {
	ctx, cancel := context.WithCancel(context.Background())
	q.lastID++
	job := &Job{ID: q.lastID, scheduler: q.scheduler, cancel: cancel, done: make(chan struct{})}
	q.pending = append(q.pending, job)
	q.scheduler.StartTask(func() {
		defer close(job.done)
		defer cancel()
		defer func() {
			if value := recover(); value != nil {
				job.panicErr = NewPanicError(value)
			}
		}()
		job.onComplete = task(ctx, job)
	})
	return job
}

// ListPending returns the jobs whose results have not been delivered, in start order.
func (q *Queue) ListPending() []*Job { return slices.Clone(q.pending) }

// DeliverResults removes the finished jobs and calls their callbacks, in start order. It returns their number and never blocks.
// A callback may start other jobs.
func (q *Queue) DeliverResults() (finishedCount int) {
	for _, job := range q.ListPending() {
		if !job.IsFinished() {
			continue
		}
		finishedCount++
		q.pending = slices.DeleteFunc(q.pending, func(other *Job) bool { return other == job })
		if job.panicErr != nil {
			q.onPanic(job.panicErr)
		} else {
			job.onComplete()
		}
	}
	return finishedCount
}

// Close cancels the pending jobs and waits for their tasks to return. It discards their callbacks.
func (q *Queue) Close() {
	for _, job := range q.pending {
		job.cancel()
	}
	for _, job := range q.pending {
		<-job.done
		if job.panicErr != nil {
			q.onPanic(job.panicErr)
		}
	}
	q.pending = nil
}
