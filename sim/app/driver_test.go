package app

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/scenes/kit/scenetest"
	"selforg/sim/host"
	"selforg/sim/host/hosttest"
	"selforg/sim/widget"
)

// driver operates an App through synthetic input frames.
type driver struct {
	*App
	t      testing.TB
	input  widget.Input
	output Output
}

// launchApp starts an App with all scenes, on a new in-memory host unless config has one.
func launchApp(t testing.TB, config Config) *driver {
	t.Helper()
	config.Scenes = scenes.All
	if config.Host == nil {
		config.Host = newHostWithoutStartupHint(t)
	}
	a, err := NewApp(config)
	if err != nil {
		t.Fatal(err)
	}
	d := &driver{App: a, t: t, input: widget.Input{Width: 1280, Height: 720, Scale: 1}}
	t.Cleanup(func() {
		_ = a.Close()
		i18n.SetLanguage(i18n.English)
		d.assertNoPanic()
	})
	d.runFrames(2)
	return d
}

// newHostWithoutStartupHint returns a host on which no toast covers the scene at launch.
func newHostWithoutStartupHint(t testing.TB) *hosttest.MemoryHost {
	t.Helper()
	h := hosttest.NewMemoryHost()
	if err := host.WriteBytes(h, filepath.Join(h.Directories.State, "preferences.toml"), []byte("Greeted = true")); err != nil {
		t.Fatal(err)
	}
	return h
}

// launchScene opens scene id with assignments such as "rows=3 cols=4", paused at step 0.
func launchScene(t testing.TB, id, assignments string) *driver {
	t.Helper()
	scene, err := scenes.All.FindScene(id)
	if err != nil {
		t.Fatal(err)
	}
	settingValues := scenetest.ApplyAssignments(t, scene.GetDefaultSettings(), assignments)
	d := launchApp(t, Config{InitialFile: experiment.File{Experiment: experiment.NewSingleRun(settingValues)}})
	d.pressKeys(widget.KeyHome)
	return d
}

func (d *driver) runFrames(frameCount int) {
	d.t.Helper()
	for range frameCount {
		d.input.ElapsedTime += time.Second / 60
		d.output = d.RunFrame(d.input)
		d.input = widget.Input{ // keep the state, and clear the events
			ElapsedTime: d.input.ElapsedTime, Width: d.input.Width, Height: d.input.Height, Scale: d.input.Scale,
			Pointer: d.input.Pointer, IsButtonDown: d.input.IsButtonDown,
		}
		d.assertNoPanic()
	}
}

// assertNoPanic fails the test if the application recovered from a panic in a frame or in a background job.
func (d *driver) assertNoPanic() {
	d.t.Helper()
	if err := d.lastPanic; err != nil {
		d.lastPanic = nil
		d.t.Fatalf("recovered panic: %v", err)
	}
}

// waitUntilIdle runs frames until no job or seek is pending.
func (d *driver) waitUntilIdle() {
	d.t.Helper()
	for d.runFrames(2); len(d.jobs.ListPending()) > 0 || d.getDocument().IsSeeking(); d.runFrames(1) {
		time.Sleep(time.Millisecond)
	}
	d.runFrames(2)
}

func (d *driver) getControlBounds(id string) render.Rect {
	d.t.Helper()
	bounds, ok := d.ui.ControlBounds[id]
	if !ok {
		d.t.Fatalf("no control %q among %q", id, slices.Sorted(maps.Keys(d.ui.ControlBounds)))
	}
	return bounds
}

func (d *driver) dragPointer(points ...render.Point) {
	d.t.Helper()
	d.input.Pointer = points[0]
	d.runFrames(1)
	d.input.WasPressed, d.input.IsButtonDown = true, true
	for _, d.input.Pointer = range points {
		d.runFrames(1)
	}
	d.input.IsButtonDown = false
	d.runFrames(3)
}

func (d *driver) clickControls(ids ...string) {
	d.t.Helper()
	for _, id := range ids {
		d.dragPointer(d.getControlBounds(id).GetCenter())
	}
}

// dragSlider drags slider id to fraction of its track.
func (d *driver) dragSlider(id string, fraction float64) {
	d.t.Helper()
	track := d.getControlBounds(id).Inset(8*d.input.Scale, 0)
	d.dragPointer(track.GetCenter(), track.At(0.4, 0.5), track.At(fraction, 0.5))
}

func (d *driver) pressKeys(keys ...widget.Key) {
	d.t.Helper()
	for _, key := range keys {
		d.input.Keys, d.input.Ctrl = []widget.Key{key}, key > 0
		d.runFrames(3)
	}
}

func (d *driver) typeText(text string) {
	d.t.Helper()
	d.input.Text = text
	d.runFrames(3)
}

func (d *driver) fillField(id, text string) {
	d.t.Helper()
	d.clickControls(id)
	d.pressKeys('a')
	d.typeText(text)
	d.pressKeys(widget.KeyEnter)
}

func (d *driver) dropFile(path string) {
	d.t.Helper()
	d.input.DroppedPaths = []string{path}
	d.waitUntilIdle()
}

func (d *driver) getVisibleText() string {
	return strings.Join(rendertest.ListTexts(d.output.DisplayList), " ")
}

func (d *driver) assertTextVisible(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if !strings.Contains(d.getVisibleText(), text) {
			d.t.Fatalf("visible text does not contain %q: %s", text, d.getVisibleText())
		}
	}
}

func (d *driver) getWeights() []float64 {
	return slices.Concat(d.getDocument().GetSelectedRun().ComputeResult().Weights...)
}

func (d *driver) getSettingValue(key string) settings.Value {
	return d.getDocument().GetSelectedSettings().GetValue(key)
}

// goToStep pauses at step directly, because the timeline slider is too coarse.
func (d *driver) goToStep(step int) {
	d.getDocument().GoToStep(step)
	d.waitUntilIdle()
}

// findCircleByColor returns the center of the first filled circle of color in the main panel, below the legend.
func (d *driver) findCircleByColor(color render.Color) render.Point {
	d.t.Helper()
	for _, op := range d.output.DisplayList.Ops {
		isInMainPanel := op.A.Y > 135*d.input.Scale && op.A.Y < float64(d.input.Height)-100 && op.A.X < float64(d.input.Width)/2
		if op.Kind == render.OpCircle && op.Color == color && isInMainPanel {
			return op.A
		}
	}
	d.t.Fatalf("the main panel has no circle of color %v", color)
	return render.Point{}
}
