package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes"
)

// windowProcess is a running selforg with a visible window.
type windowProcess struct {
	*environment
	command       *exec.Cmd
	controlBounds map[string]render.Rect // of the first scene
}

// openWindow launches selforg with arguments, and waits until its window covers the screen's origin and has the focus.
func (e *environment) openWindow(arguments ...string) windowProcess {
	e.t.Helper()
	w := windowProcess{e, e.newSelforgCommand(arguments...), computeControlBounds(e.t)}
	e.movePointer(render.Point{})
	e.startProcess(w.command)
	windowID := e.runXdotool("search --sync --onlyvisible --all --pid %d --name Selforg", w.command.Process.Pid)
	e.runXdotool("windowmove --sync %[1]s 0 0 windowraise %[1]s windowfocus --sync %[1]s", windowID)
	e.waitUntil("the window is drawn", w.isMainScreenVisible)
	return w
}

func (w windowProcess) isMainScreenVisible() bool {
	return w.readPixel(w.controlBounds["record"].At(0.1, 0.2)) == render.LightTheme.Sample
}

// pressAndWait holds the pointer button at position until that has changed the pixel at probe.
func (w windowProcess) pressAndWait(position, probe render.Point) {
	w.t.Helper()
	initialColor := w.readPixel(probe)
	w.movePointer(position)
	w.runXdotool("mousedown 1")
	w.waitUntil("the press changes the window", func() bool { return w.readPixel(probe) != initialColor })
	w.runXdotool("mouseup 1")
}

// pressKey presses key, and waits until a dialog has opened or closed.
func (w windowProcess) pressKey(key string) {
	w.t.Helper()
	wasVisible := w.isMainScreenVisible()
	w.runXdotool("key %s", key)
	w.waitUntil(key+" opens or closes a dialog", func() bool { return w.isMainScreenVisible() != wasVisible })
}

// drawPoints sprays points on an empty table at pixel column x, and waits until a new recovery file holds them. It returns the
// coordinates of the first action.
func (w windowProcess) drawPoints(x float64) (coordinates []float64) {
	w.t.Helper()
	earlierFiles, drawButtonCenter := w.readRecoveryFiles(), w.controlBounds["data/draw"].GetCenter()
	findNewFile := func() (experiment.File, bool) {
		for path, file := range w.readRecoveryFiles() {
			if _, isEarlier := earlierFiles[path]; !isEarlier {
				return file, true
			}
		}
		return experiment.File{}, false
	}
	w.pressAndWait(drawButtonCenter, w.controlBounds["data/draw"].At(0.5, 0.15))
	w.waitUntil("the empty table is autosaved", func() bool {
		_, ok := findNewFile()
		return ok
	})
	w.movePointer(render.NewPoint(x, 300))
	w.runXdotool("mousedown 1")
	w.waitUntil("the points are autosaved", func() bool {
		file, _ := findNewFile()
		coordinates = findDrawnCoordinates(file)
		return coordinates != nil
	})
	w.runXdotool("mouseup 1")
	w.movePointer(render.Point{})
	return coordinates
}

func (w windowProcess) stopProcess(signal os.Signal) {
	_ = w.command.Process.Signal(signal)
	_ = w.command.Wait()
}

// findDrawnCoordinates returns the coordinates of the first action of file that adds points, or nil.
func findDrawnCoordinates(file experiment.File) []float64 {
	for _, spec := range file.Runs {
		if i := slices.IndexFunc(spec.Actions, func(action run.Action) bool { return action.Kind == run.ActionAdd }); i >= 0 {
			return spec.Actions[i].Coordinates
		}
	}
	return nil
}

func TestDrawingSurvivesKillAndTwoLaunches(t *testing.T) {
	e := newEnvironment(t)
	e.startDisplay()
	w := e.openWindow()
	coordinates := w.drawPoints(200)
	w.stopProcess(os.Kill)
	e.openWindow("tsp").stopProcess(os.Interrupt)

	w = e.openWindow("tsp")
	w.pressKey("l")
	firstCardCenter := render.NewPoint(150, 220)
	e.movePointer(firstCardCenter)
	e.runXdotool("click 1")
	e.runXdotool("search --sync --onlyvisible --name Self-organizing")
	e.waitUntil("the gallery is closed", w.isMainScreenVisible)
	e.runXdotool("keydown ctrl")
	w.pressKey("s")
	e.runXdotool("keyup ctrl key Return")
	e.waitForFile("som.toml")
	file, err := experiment.OpenFile(filepath.Join(e.workingDirectory, "som.toml"), scenes.All.FindDefinition)
	if actual := findDrawnCoordinates(file); err != nil || !slices.Equal(actual, coordinates) {
		t.Errorf("saved coordinates = %v (error %v), expected %v", actual, err, coordinates)
	}
	e.waitUntil("the recovery file is removed", func() bool { return len(e.readRecoveryFiles()) == 0 })
}

func TestTwoWindowsKeepBothDrawings(t *testing.T) {
	e := newEnvironment(t)
	e.startDisplay()
	var windows []windowProcess
	var drawings [][]float64
	for i := range 2 {
		w := e.openWindow("som", "--seed", strconv.Itoa(i+1))
		windows, drawings = append(windows, w), append(drawings, w.drawPoints(200+100*float64(i)))
		e.runXdotool("search --onlyvisible --all --pid %d --name Selforg windowunmap --sync", w.command.Process.Pid)
	}
	for _, w := range windows {
		w.stopProcess(os.Interrupt)
	}
	files := slices.Collect(maps.Values(e.readRecoveryFiles()))
	for i, expected := range drawings {
		if len(files) != 2 || !slices.ContainsFunc(files, func(f experiment.File) bool {
			return slices.Equal(findDrawnCoordinates(f), expected)
		}) {
			t.Errorf("the drawing of window %d is missing from %d recovery files, expected 2", i, len(files))
		}
	}
}
