package jobs

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

// manualScheduler holds tasks until the test runs them.
type manualScheduler struct {
	tasks      []func()
	yieldCount int
}

func (s *manualScheduler) StartTask(task func()) { s.tasks = append(s.tasks, task) }
func (s *manualScheduler) YieldTask()            { s.yieldCount++ }

type goroutineScheduler struct{}

func (goroutineScheduler) StartTask(task func()) { go task() }
func (goroutineScheduler) YieldTask()            {}

func newPanicHandler(t *testing.T) func(*PanicError) {
	return func(err *PanicError) { t.Errorf("unexpected panic: %v", err) }
}

func TestOnlyFinishedJobsAreDeliveredInStartOrder(t *testing.T) {
	scheduler := &manualScheduler{}
	queue := NewQueue(scheduler, newPanicHandler(t))
	var deliveredIDs []int
	for range 3 {
		queue.StartJob(func(_ context.Context, job *Job) func() {
			return func() { deliveredIDs = append(deliveredIDs, job.ID) }
		})
	}
	scheduler.tasks[2]()
	scheduler.tasks[0]()
	if deliveredIDs != nil {
		t.Fatalf("callbacks of jobs %v ran before DeliverResults", deliveredIDs)
	}
	finishedCount := queue.DeliverResults() + queue.DeliverResults()
	pending := queue.ListPending()
	if finishedCount != 2 || !slices.Equal(deliveredIDs, []int{1, 3}) || len(pending) != 1 || pending[0].ID != 2 {
		t.Errorf("finishedCount = %d, deliveredIDs = %v, pending = %v; expected 2, [1 3] and job 2", finishedCount, deliveredIDs, pending)
	}
}

func TestCallbackCanStartAnotherJob(t *testing.T) {
	scheduler := &manualScheduler{}
	queue := NewQueue(scheduler, newPanicHandler(t))
	queue.StartJob(func(context.Context, *Job) func() {
		return func() { queue.StartJob(func(context.Context, *Job) func() { return func() {} }) }
	})
	scheduler.tasks[0]()
	queue.DeliverResults()
	if pending := queue.ListPending(); len(pending) != 1 || pending[0].ID != 2 {
		t.Errorf("pending = %v, expected job 2", pending)
	}
}

func TestReportProgressStoresFractionAndYields(t *testing.T) {
	scheduler := &manualScheduler{}
	job := NewQueue(scheduler, newPanicHandler(t)).StartJob(func(_ context.Context, job *Job) func() {
		job.ReportProgress(0.25)
		return func() {}
	})
	scheduler.tasks[0]()
	if job.GetProgress() != 0.25 || scheduler.yieldCount != 1 {
		t.Errorf("progress = %g, yieldCount = %d; expected 0.25 and 1", job.GetProgress(), scheduler.yieldCount)
	}
}

func TestCanceledJobDeliversItsCallback(t *testing.T) {
	scheduler := &manualScheduler{}
	queue := NewQueue(scheduler, newPanicHandler(t))
	var deliveredErr error
	job := queue.StartJob(func(ctx context.Context, _ *Job) func() {
		err := ctx.Err()
		return func() { deliveredErr = err }
	})
	job.CancelTask()
	scheduler.tasks[0]()
	queue.DeliverResults()
	if !errors.Is(deliveredErr, context.Canceled) {
		t.Errorf("deliveredErr = %v, expected context.Canceled", deliveredErr)
	}
}

func TestPanicIsReportedWithStackTrace(t *testing.T) {
	for name, finishJobs := range map[string]func(*Queue){
		"DeliverResults": func(q *Queue) { q.DeliverResults() }, "Close": (*Queue).Close,
	} {
		scheduler := &manualScheduler{}
		var panics []*PanicError
		queue := NewQueue(scheduler, func(err *PanicError) { panics = append(panics, err) })
		queue.StartJob(func(context.Context, *Job) func() { panic("injected") })
		scheduler.tasks[0]()
		finishJobs(queue)
		if len(panics) != 1 || panics[0].Value != "injected" || !strings.Contains(panics[0].Error(), t.Name()) {
			t.Errorf("%s reported %v, expected one panic with this test in its stack trace", name, panics)
		}
	}
}

func TestCloseCancelsAndWaitsForTasks(t *testing.T) {
	queue := NewQueue(goroutineScheduler{}, newPanicHandler(t))
	hasReturned := false
	queue.StartJob(func(ctx context.Context, _ *Job) func() {
		<-ctx.Done()
		hasReturned = true
		return func() { t.Error("Close called a callback") }
	})
	queue.Close()
	if !hasReturned || queue.DeliverResults() != 0 {
		t.Errorf("hasReturned = %t and pending = %v after Close", hasReturned, queue.ListPending())
	}
}
