package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes"
	"selforg/scenes/kit/scenetest"
	"selforg/sim/app"
	"selforg/sim/host/hosttest"
	"selforg/sim/widget"
)

// runMainVariable is the environment variable that makes the test binary run main instead of the tests.
const runMainVariable = "SELFORG_TEST_RUN_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(runMainVariable) != "" {
		main()
	}
	os.Exit(m.Run())
}

// environment runs processes in temporary working and configuration directories, optionally on a virtual display.
type environment struct {
	t                *testing.T
	workingDirectory string
	configDirectory  string
	displayName      string
	framebufferPath  string // the screen of the virtual display, in XWD format
}

func newEnvironment(t *testing.T) *environment {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("this test requires X11 and a POSIX shell")
	}
	return &environment{t: t, workingDirectory: t.TempDir(), configDirectory: t.TempDir()}
}

func (e *environment) newCommand(program string, arguments ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	e.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, arguments...)
	command.Dir = e.workingDirectory
	command.Env = append(os.Environ(), runMainVariable+"=1", "DISPLAY="+e.displayName, "XDG_CONFIG_HOME="+e.configDirectory, "LC_ALL=C")
	return command
}

func (e *environment) newSelforgCommand(arguments ...string) *exec.Cmd {
	executablePath, _ := os.Executable()
	return e.newCommand(executablePath, arguments...)
}

// startProcess starts command, and interrupts it when the test ends.
func (e *environment) startProcess(command *exec.Cmd) {
	e.t.Helper()
	if err := command.Start(); err != nil {
		e.t.Fatal(err)
	}
	e.t.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	})
}

// startDisplay starts an X server on whose screen the window is 1280×720.
func (e *environment) startDisplay() {
	scenetest.RequirePrograms(e.t, "Xvfb", "xdotool")
	framebufferDirectory := e.t.TempDir()
	server := e.newCommand("Xvfb", "-displayfd", "1", "-screen", "0", "1280x784x24", "-nolisten", "tcp", "-fbdir", framebufferDirectory)
	stdout, _ := server.StdoutPipe()
	e.startProcess(server)
	displayNumber, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		e.t.Fatal(err)
	}
	e.displayName = ":" + strings.TrimSpace(displayNumber)
	e.framebufferPath = filepath.Join(framebufferDirectory, "Xvfb_screen0")
}

// runXdotool splits the formatted text into arguments at spaces, and returns the output.
func (e *environment) runXdotool(format string, args ...any) string {
	e.t.Helper()
	output, err := e.newCommand("xdotool", strings.Fields(fmt.Sprintf(format, args...))...).CombinedOutput()
	if err != nil {
		e.t.Fatalf("xdotool %s: %v %s", format, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (e *environment) movePointer(position render.Point) {
	e.t.Helper()
	e.runXdotool("mousemove %.0f %.0f", position.X, position.Y)
}

// readPixel returns the color of the screen at position.
func (e *environment) readPixel(position render.Point) render.Color {
	e.t.Helper()
	content, err := os.ReadFile(e.framebufferPath)
	if err != nil {
		e.t.Fatal(err)
	}
	// An XWD file is a header of big-endian 32-bit fields, a color map of 12-byte entries, and rows of BGRX pixels.
	readField := func(index int) int { return int(binary.BigEndian.Uint32(content[4*index:])) }
	headerSize, rowStride, colorCount := readField(0), readField(12), readField(19)
	pixel := content[headerSize+12*colorCount+int(position.Y)*rowStride+4*int(position.X):]
	return render.Color{R: pixel[2], G: pixel[1], B: pixel[0], A: 255}
}

func (e *environment) waitUntil(description string, isSatisfied func() bool) {
	e.t.Helper()
	const timeout, pollInterval = 90 * time.Second, 50 * time.Millisecond
	for deadline := time.Now().Add(timeout); !isSatisfied(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			e.t.Fatalf("timed out after %v waiting until %s", timeout, description)
		}
	}
}

func (e *environment) listFileNames() (fileNames []string) {
	entries, _ := os.ReadDir(e.workingDirectory)
	for _, entry := range entries {
		fileNames = append(fileNames, entry.Name())
	}
	return fileNames
}

func (e *environment) waitForFile(fileName string) {
	e.t.Helper()
	e.waitUntil(fileName+" exists", func() bool { return slices.Contains(e.listFileNames(), fileName) })
}

// readRecoveryFiles returns the experiments in the recovery files, by path.
func (e *environment) readRecoveryFiles() map[string]experiment.File {
	paths, _ := filepath.Glob(filepath.Join(e.configDirectory, "selforg", "unsaved-*.toml"))
	files := map[string]experiment.File{}
	for _, path := range paths {
		if file, err := experiment.OpenFile(path, scenes.All.FindDefinition); err == nil {
			files[path] = file
		}
	}
	return files
}

// decodeLastFrame composites all frames of a 1280×720 GIF.
func (e *environment) decodeLastFrame(fileName string) *image.RGBA {
	e.t.Helper()
	content, _ := os.ReadFile(filepath.Join(e.workingDirectory, fileName))
	animation, err := gif.DecodeAll(bytes.NewReader(content))
	if err != nil || len(animation.Image) < 2 {
		e.t.Fatalf("%s is not an animated GIF: %v", fileName, err)
	}
	composite := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	for _, frame := range animation.Image {
		draw.Draw(composite, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	return composite
}

// computeControlBounds returns the bounds of the controls in a window of 1280×720, by ID.
func computeControlBounds(t *testing.T) map[string]render.Rect {
	t.Helper()
	application, err := app.NewApp(app.Config{Host: hosttest.NewMemoryHost(), Scenes: scenes.All})
	if err != nil {
		t.Fatal(err)
	}
	input := widget.Input{Width: 1280, Height: 720, Scale: 1}
	application.RunFrame(input) // the scene reports its tools, which add controls to the next frame
	return application.RunFrame(input).ControlBounds
}

// findRateOverride returns the value of the last action of file, if it overrides the rate and a step has been taken since.
func findRateOverride(file experiment.File) (value settings.Value, ok bool) {
	if len(file.Runs) == 0 || len(file.Runs[0].Actions) == 0 {
		return value, false
	}
	action := file.Runs[0].Actions[len(file.Runs[0].Actions)-1]
	return action.Value, action.Key == "rate-hold" && action.Step < file.Step
}

func TestWindowRecordsDraggedRateAsCommandLineDoes(t *testing.T) {
	e, controlBounds := newEnvironment(t), computeControlBounds(t)
	e.startDisplay()
	e.startProcess(e.newSelforgCommand())
	windowID := e.runXdotool("search --sync --onlyvisible --name Self-organizing")
	e.runXdotool("windowmove --sync %[1]s 0 0 windowfocus --sync %[1]s", windowID)

	// The fill of the Record button shows that the window is drawn, that the pointer is over it, or that a dialog dims it.
	hasDefaultButtonColor := func() bool { return e.readPixel(controlBounds["record"].At(0.1, 0.2)) == render.LightTheme.Sample }
	readAutosavedRate := func() (settings.Value, bool) {
		for _, file := range e.readRecoveryFiles() {
			return findRateOverride(file)
		}
		return settings.Value{}, false
	}
	e.waitUntil("the window is drawn", hasDefaultButtonColor)

	sliderBounds, maxRate := controlBounds["slider/rate-hold"], settings.NewNumberValue(1)
	e.movePointer(sliderBounds.GetCenter())
	e.runXdotool("mousedown 1")
	e.waitUntil("the press is autosaved", func() bool {
		_, ok := readAutosavedRate()
		return ok
	})
	e.movePointer(sliderBounds.At(1, 0.5))
	e.waitUntil("the drag is autosaved", func() bool {
		rate, ok := readAutosavedRate()
		return ok && rate == maxRate
	})

	playIconCenter := controlBounds["play"].GetCenter() // between the bars of the pause icon, and inside the play icon
	playingColor := e.readPixel(playIconCenter)
	e.runXdotool("mouseup 1 key space")
	e.waitUntil("the run is paused", func() bool { return e.readPixel(playIconCenter) != playingColor })

	e.movePointer(controlBounds["record"].At(0.9, 0.5))
	e.waitUntil("the Record button is hovered", func() bool { return !hasDefaultButtonColor() })
	e.runXdotool("click 1")
	e.waitForFile("som.gif")

	e.movePointer(render.Point{})
	e.waitUntil("the Record button is not hovered", hasDefaultButtonColor)
	e.runXdotool("keydown ctrl key s")
	e.waitUntil("the save dialog is open", func() bool { return !hasDefaultButtonColor() })
	e.runXdotool("keyup ctrl key Return")
	e.waitForFile("som.toml")

	file, err := experiment.OpenFile(filepath.Join(e.workingDirectory, "som.toml"), scenes.All.FindDefinition)
	if rate, ok := findRateOverride(file); err != nil || !ok || rate != maxRate {
		t.Fatalf("saved rate override = %v (error %v), expected %v before step %d", rate, err, maxRate, file.Step)
	}
	windowFrame := e.decodeLastFrame("som.gif")
	for source, expectsEqualFrame := range map[string]bool{"som.toml": true, "som": false} {
		output, err := e.newSelforgCommand("record", source, "--to", strconv.Itoa(file.Step), "-o", "replay.gif").CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		if isEqual := bytes.Equal(windowFrame.Pix, e.decodeLastFrame("replay.gif").Pix); isEqual != expectsEqualFrame {
			t.Errorf("last frames of the window's GIF and of %s are equal: %t, expected %t", source, isEqual, expectsEqualFrame)
		}
	}
}

func TestMissingDisplaySuggestsRecordCommand(t *testing.T) {
	for _, displayName := range []string{"", ":4077"} {
		e := newEnvironment(t)
		e.displayName = displayName
		command := e.newSelforgCommand()
		output, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != 1 || !bytes.Contains(output, []byte("selforg record som -o som.gif")) {
			t.Errorf("DISPLAY=%s: %v, output: %s", displayName, command.ProcessState, output)
		}
	}
}

func TestInterruptLeavesNoTemporaryFile(t *testing.T) {
	e := newEnvironment(t)
	var stderr bytes.Buffer
	command := e.newSelforgCommand("record", "som", "-o", "x.gif", "--duration", "1000s")
	command.Stderr = &stderr
	e.startProcess(command)
	e.waitUntil("the temporary file exists", func() bool { return len(e.listFileNames()) > 0 })
	_ = command.Process.Signal(os.Interrupt)
	_ = command.Wait()
	if command.ProcessState.ExitCode() != 1 || len(e.listFileNames()) > 0 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("%v, stderr = %q, files = %q", command.ProcessState, &stderr, e.listFileNames())
	}
}

// A file size limit makes a write fail partway, as a full disk does.
func TestFailedWritePreservesExistingFile(t *testing.T) {
	for _, fileName := range []string{"x.gif", "x.svg", "x.mp4"} {
		t.Run(fileName, func(t *testing.T) {
			e := newEnvironment(t)
			if fileName == "x.mp4" {
				scenetest.RequirePrograms(t, "ffmpeg")
			}
			path := filepath.Join(e.workingDirectory, fileName)
			_ = os.WriteFile(path, []byte("old"), 0o644)
			const script = `ulimit -f 40; exec "$0" record som --duration 1s -o "$1"`
			command := e.newCommand("sh", "-c", script, e.newSelforgCommand().Path, fileName)
			output, _ := command.CombinedOutput()
			if command.ProcessState.ExitCode() != 1 || !bytes.Contains(output, []byte("cannot write "+fileName)) {
				t.Errorf("%v, output: %s", command.ProcessState, output)
			}
			if content, _ := os.ReadFile(path); len(e.listFileNames()) != 1 || string(content) != "old" {
				t.Errorf("files = %q, content = %.20q; expected only the unchanged file", e.listFileNames(), content)
			}
		})
	}
}
