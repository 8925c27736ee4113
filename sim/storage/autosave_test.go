package storage

import (
	"errors"
	"io"
	"testing"
	"time"

	"selforg/sim/document"
	"selforg/sim/host/hosttest"
)

// deferringHost counts the writes, and runs a task only when the test calls it.
type deferringHost struct {
	*hosttest.MemoryHost
	tasks      []func()
	writeCount int
}

func (h *deferringHost) StartTask(task func()) { h.tasks = append(h.tasks, task) }

func (h *deferringHost) WriteFile(path string, writeContent func(io.Writer) error) error {
	h.writeCount++
	return h.MemoryHost.WriteFile(path, writeContent)
}

func (h *deferringHost) runTasks() {
	for _, task := range h.tasks {
		task()
	}
	h.tasks = nil
}

func runAutosave(t *testing.T, store *Store, second int, documents ...*document.Document) {
	t.Helper()
	if err := store.RunAutosave(documents, time.Duration(second)*time.Second); err != nil {
		t.Fatal(err)
	}
}

func TestAutosaveWritesEachVersionOnceAfterInterval(t *testing.T) {
	h, doc := &deferringHost{MemoryHost: hosttest.NewMemoryHost()}, newModifiedDocument(t, 2, 0)
	store := OpenStore(h)
	assertWriteCount := func(startSecond, endSecond, expected int) {
		t.Helper()
		for second := startSecond; second <= endSecond; second++ {
			runAutosave(t, store, second, doc)
			h.runTasks()
		}
		if actual := h.writeCount - 1; actual != expected { // the first write is that of the preferences
			t.Fatalf("write count = %d at %d s, expected %d", actual, endSecond, expected)
		}
	}
	assertWriteCount(0, 1, 1)
	doc.GoToStep(1)
	assertWriteCount(2, 3, 1) // within the interval
	assertWriteCount(4, 100, 2)
	files := OpenStore(h).ListRecoveryFiles()
	if len(files) != 1 || readExperiment(t, h, files[0].Path).Step != 1 || store.IsAutosavePending() {
		t.Errorf("files = %v, IsAutosavePending = %t; expected one file at step 1, and false", files, store.IsAutosavePending())
	}
}

func TestDocumentClosedDuringWriteKeepsFileOnlyIfModified(t *testing.T) {
	for isSaved, expectedFileCount := range map[bool]int{true: 0, false: 1} {
		h, doc := &deferringHost{MemoryHost: hosttest.NewMemoryHost()}, newModifiedDocument(t, 2, 0)
		store := OpenStore(h)
		runAutosave(t, store, 0, doc)
		if isSaved {
			doc.MarkSaved(doc.GetRevision())
		}
		for _, second := range []int{1, 10, 20, 30} {
			runAutosave(t, store, second)
			h.runTasks()
		}
		files := store.ListRecoveryFiles()
		if len(files) != expectedFileCount || len(OpenStore(h).ListRecoveryFiles()) != expectedFileCount {
			t.Errorf("isSaved = %t: files = %v, expected %d", isSaved, files, expectedFileCount)
		}
	}
}

func TestCloseReturnsWriteErrorAndRepeatsWrite(t *testing.T) {
	h, documents := newSynchronousHost(), []*document.Document{newModifiedDocument(t, 2, 0), newModifiedDocument(t, 3, 0)}
	store := OpenStore(h)
	h.WriteErr = errors.New("disk full")
	if err := store.Close(documents); !errors.Is(err, h.WriteErr) || store.IsRecoverable(documents[0]) {
		t.Errorf("err = %v, IsRecoverable = %t; expected WriteErr and false", err, store.IsRecoverable(documents[0]))
	}
	h.WriteErr = nil
	if err := store.Close(documents); err != nil || len(OpenStore(h).ListRecoveryFiles()) != 2 {
		t.Errorf("err = %v, files = %v; expected 2 files", err, OpenStore(h).ListRecoveryFiles())
	}
}
