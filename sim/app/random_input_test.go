package app

import (
	"flag"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/render"
	"selforg/render/raster"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/sim/host/hosttest"
	"selforg/sim/widget"
)

var (
	randomEventCount = flag.Int("random.events", 6000, "number of events that TestRandomInput sends")
	randomEventSeed  = flag.Uint64("random.seed", 1, "seed of the events of TestRandomInput")
)

// inputFuzzer generates random input events.
type inputFuzzer struct {
	*driver
	*rand.Rand
	droppablePaths []string
}

func (f inputFuzzer) pickRandom[T any](items ...T) T { return items[f.IntN(len(items))] }

func (f inputFuzzer) pickPointerPosition() render.Point {
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(f.ui.ControlBounds)), func(id string) bool { return !f.ui.IsControlEnabled(id) })
	if len(ids) == 0 || f.IntN(3) == 0 {
		return render.NewPoint(f.Float64()*float64(f.input.Width), f.Float64()*float64(f.input.Height))
	}
	return f.ui.ControlBounds[f.pickRandom(ids...)].At(f.Float64(), f.Float64())
}

func (f inputFuzzer) generateEvent() {
	switch percentile := f.IntN(100); {
	case percentile < 35 && !f.input.IsButtonDown:
		f.input.Pointer, f.input.WasPressed, f.input.IsButtonDown = f.pickPointerPosition(), true, f.IntN(3) == 0
	case percentile < 35:
		f.input.IsButtonDown = false
	case percentile < 55:
		f.input.Pointer = f.input.Pointer.Shift(f.NormFloat64()*40, f.NormFloat64()*40)
	case percentile < 75:
		key := f.pickRandom(widget.KeySpace-widget.Key(f.IntN(15)), widget.KeyTab, widget.KeyEnter, widget.KeyEscape)
		f.input.Keys, f.input.Shift = []widget.Key{key}, f.IntN(4) == 0
	case percentile < 79:
		f.input.Keys, f.input.Ctrl = []widget.Key{f.pickRandom[widget.Key]('z', 'z', 'z', 'y', 'y', 'o', 's', 'e', 'a', 'l')}, true
	case percentile < 87:
		f.input.Text = f.pickRandom("0", "1", "-1", "0.5", "3", "1e9", "nan", "auto", "学", "e", "r", "n", "t", "w", "d", "?")
	case percentile < 92:
		f.input.WheelDelta = f.NormFloat64() * 3
	case percentile < 93:
		f.input.DroppedPaths = []string{f.pickRandom(f.droppablePaths...)}
	case percentile < 94:
		f.input.Width, f.input.Height, f.input.Scale = 300+f.IntN(1700), 200+f.IntN(1000), f.pickRandom(1, 1.25, 2)
	}
}

func TestRandomInput(t *testing.T) {
	d := launchApp(t, Config{Host: hosttest.NewMemoryHost()})
	directory := d.store.GetWorkingDirectory()
	fuzzer := inputFuzzer{d, rand.New(rand.NewPCG(*randomEventSeed, 0)), []string{
		d.writeTestFile("points.csv", "x;y;kind\n1,5;2;a\n3;4,5;b\n0;1;a\n"), d.writeTestFile("bits.txt", "1 0 1 1\n0 1 1 0\n0 0 0 0\n"),
		d.writeTestFile("one.csv", "x\n1\n"),
		d.writeTestFile("corrupt.csv", "a,b\n1,x\n\xff"), d.writeTestFile("corrupt.png", "no"),
		d.writeTestFile("corrupt.toml", "format = 1"), d.getTestPath("missing.xlsx"), directory, d.getTestPath("saved.toml"),
	}}
	savedFile := newDefaultFile(scenes.All[1])
	savedFile.Step = 2
	if err := d.host.WriteFile(d.getTestPath("saved.toml"), savedFile.Write); err != nil {
		t.Fatal(err)
	}
	var painter raster.Painter
	for eventIndex := range *randomEventCount {
		if eventsPerScene := max(1, min(500, *randomEventCount/len(scenes.All))); eventIndex%eventsPerScene == 0 {
			d.dialog = nil
			scene := scenes.All[eventIndex/eventsPerScene%len(scenes.All)]
			d.switchToScene(scene)
			if fuzzer.IntN(2) == 0 {
				d.openLesson(fuzzer.pickRandom(experiment.ListLessons(scene.ID)...).ID, nil)
			}
		}
		fuzzer.generateEvent()
		d.runFrames(1)
		if eventIndex%50 == 0 {
			painter.PaintList(d.output.DisplayList)
			for _, job := range d.jobs.ListPending() { // recordings would exceed the test's time limit
				job.CancelTask()
			}
		}
		for _, defect := range rendertest.FindInvalidOutput(d.output.DisplayList) {
			// The validation message for a typed "nan" legitimately contains NaN.
			if !strings.Contains(defect, "cannot be NaN") && !strings.Contains(defect, "不能取 NaN") {
				t.Fatalf("event %d in %s: %s", eventIndex, d.getDocument().Scene.ID, defect)
			}
		}
		if eventIndex%50_000 == 49_999 {
			var memoryStats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memoryStats)
			if memoryStats.HeapAlloc > 1<<30 {
				t.Fatalf("the heap is %d MiB after %d events", memoryStats.HeapAlloc>>20, eventIndex+1)
			}
			t.Logf("%d events, heap %d MiB", eventIndex+1, memoryStats.HeapAlloc>>20)
		}
	}
	d.assertModifiedDocumentsAreRecoverable()
}
