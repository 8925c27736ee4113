package app

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"selforg/sim/app/dialogs"
	"selforg/sim/host/hosttest"
	"selforg/sim/jobs"
)

// panickingDialog injects a panic into a frame.
type panickingDialog struct{}

func (*panickingDialog) DrawDialog(*dialogs.Environment) bool { panic("injected") }

// consumePanic runs one frame without the driver's check, and requires that it recovers the injected panic.
func (d *driver) consumePanic() {
	d.t.Helper()
	d.RunFrame(d.input)
	if d.lastPanic == nil || d.lastPanic.Value != "injected" {
		d.t.Fatalf("lastPanic = %v, expected the injected panic", d.lastPanic)
	}
	d.lastPanic = nil
	d.runFrames(2)
}

func TestFramePanicSavesCrashReportAndResetsScene(t *testing.T) {
	h := hosttest.NewMemoryHost()
	d := launchApp(t, Config{Host: h})
	d.clickControls("new-seed")
	d.dialog = &panickingDialog{}
	d.consumePanic()
	d.assertTextVisible("(injected)", "crash.toml", "sample 0 of")
	report, err := h.ReadFile(filepath.Join(h.Directories.State, "crash.toml"))
	if err != nil || !bytes.Contains(report, []byte("seed = 2")) || !bytes.Contains(report, []byte("panickingDialog")) {
		t.Errorf("the report lacks the settings or the stack trace (error %v):\n%s", err, report)
	}
}

func TestJobPanicIsShownAndKeepsDocument(t *testing.T) {
	h := hosttest.NewMemoryHost()
	h.IsSynchronous = true
	d := launchApp(t, Config{Host: h})
	doc := d.getDocument()
	d.startJob("Failing job", func(context.Context, *jobs.Job) func() { panic("injected") })
	d.consumePanic()
	d.assertTextVisible("(injected), and could not finish")
	if d.getDocument() != doc || strings.Contains(d.getVisibleText(), "Failing job") {
		t.Errorf("the document was replaced or the progress toast remains: %s", d.getVisibleText())
	}
}
