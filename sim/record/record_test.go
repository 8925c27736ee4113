//go:build !js

package record

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render/raster"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/scenes/kit/scenetest"
)

func newExperiment(t testing.TB, assignments string) experiment.Experiment {
	t.Helper()
	return experiment.NewSingleRun(scenetest.ApplyAssignments(t, scenes.All[0].GetDefaultSettings(), assignments))
}

// newShortOptions returns options for a 480×270 recording of 0.6 seconds.
func newShortOptions() Options {
	options := NewDefaultOptions()
	options.Size, options.DurationSeconds = Size{480, 270}, 0.6
	return options
}

func newTestRecording(t testing.TB, e experiment.Experiment, name string, options Options) *Recording {
	t.Helper()
	format, err := DetectFormat(name)
	if err != nil {
		t.Fatal(err)
	}
	r, err := NewRecording(scenes.All, e, format, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func writeTestRecording(t testing.TB, e experiment.Experiment, name string, options Options) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := newTestRecording(t, e, name, options).WriteOutput(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func decodePNG(t testing.TB, path string) *image.RGBA {
	t.Helper()
	frameImage, err := png.Decode(bytes.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	rgba := image.NewRGBA(frameImage.Bounds())
	draw.Draw(rgba, rgba.Rect, frameImage, image.Point{}, draw.Src)
	return rgba
}

// decodeGIF decodes path with the standard library and, if handleFrame is not nil, calls it with each composited frame.
func decodeGIF(t testing.TB, path string, handleFrame func(i int, screen *image.RGBA)) *gif.GIF {
	t.Helper()
	animation, err := gif.DecodeAll(bytes.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	for i := 0; i < len(animation.Image) && handleFrame != nil; i++ {
		frame := animation.Image[i]
		compositeGIFFrame(screen, frame)
		handleFrame(i, screen)
		if animation.Disposal[i] == gif.DisposalBackground {
			clear(screen.Pix)
		}
	}
	return animation
}

// compositeGIFFrame is draw.Draw with draw.Over, which has no fast path for a paletted source.
func compositeGIFFrame(screen *image.RGBA, frame *image.Paletted) {
	for i, index := range frame.Pix {
		if c := frame.Palette[index].(color.RGBA); c.A != 0 {
			screen.SetRGBA(frame.Rect.Min.X+i%frame.Stride, frame.Rect.Min.Y+i/frame.Stride, c)
		}
	}
}

func computeMeanSquaredError(a, b *image.RGBA) float64 {
	sum := 0
	for i, v := range a.Pix {
		sum += (int(v) - int(b.Pix[i])) * (int(v) - int(b.Pix[i]))
	}
	return float64(sum) / float64(len(a.Pix)*3/4)
}

func computePSNR(meanSquaredError float64) float64 { return 10 * math.Log10(255*255/meanSquaredError) }

// compareGIFFrames calls compareFrame with each frame of reference and the image that the GIF at path displays at its time.
func compareGIFFrames(t testing.TB, path string, reference *Recording, compareFrame func(i int, actual, expected *image.RGBA)) {
	t.Helper()
	var painter raster.Painter
	if err := reference.findFinalStep(t.Context()); err != nil {
		t.Fatal(err)
	}
	delays, frameCount := decodeGIF(t, path, nil).Delay, reference.GetFrameCount()
	frameIndex, endSeconds := 0, 0.0
	decodeGIF(t, path, func(i int, screen *image.RGBA) {
		endSeconds += float64(delays[i]) / 100
		for ; frameIndex < frameCount && (float64(frameIndex)+0.5)/reference.options.FPS < endSeconds; frameIndex++ {
			displayList, _ := reference.BuildDisplayList(t.Context(), frameIndex)
			painter.PaintList(displayList)
			compareFrame(frameIndex, screen, painter.Image)
		}
	})
	if frameIndex != frameCount {
		t.Errorf("the GIF lasts %d frames; expected %d", frameIndex, frameCount)
	}
}

// computeGIFPSNR returns the peak signal-to-noise ratio in dB of the GIF at path against the frames of reference.
func computeGIFPSNR(t testing.TB, path string, reference *Recording) float64 {
	t.Helper()
	sum := 0.0
	compareGIFFrames(t, path, reference, func(_ int, actual, expected *image.RGBA) { sum += computeMeanSquaredError(actual, expected) })
	return computePSNR(sum / float64(reference.GetFrameCount()))
}

func TestGIFOfEverySceneMeetsMinPSNR(t *testing.T) {
	t.Parallel()
	for i, scene := range scenes.All {
		options, e := newShortOptions(), experiment.NewSingleRun(scene.GetDefaultSettings())
		options.Size = Size{960, 540}
		options.DurationSeconds = 0.4
		options.ThemeName = []string{"light", "dark"}[i%2]
		if actual := computeGIFPSNR(t, writeTestRecording(t, e, "x.gif", options), newTestRecording(t, e, "x.gif", options)); actual < 40 {
			t.Errorf("%s: PSNR = %.1f dB; expected at least 40", scene.ID, actual)
		}
	}
}

func TestGIFDelaysSumToDurationAndRespectMinimum(t *testing.T) {
	for _, testCase := range []struct {
		fps, duration, hold float64
		frames              int
	}{{25, 1, 1, 25}, {30, 1, 0, 30}, {60, 1, 2, 50}, {7, 1.3, 0.25, 9}, {50, 0.33, 0, 17}} {
		options := newShortOptions()
		options.Size = Size{64, 64}
		options.FPS = testCase.fps
		options.DurationSeconds = testCase.duration
		options.HoldSeconds = testCase.hold
		animation, totalDelay := decodeGIF(t, writeTestRecording(t, newExperiment(t, ""), "x.gif", options), nil), 0
		for _, delay := range animation.Delay {
			totalDelay += delay
		}
		if len(animation.Delay) != testCase.frames || slices.Min(animation.Delay) < 2 ||
			math.Abs(float64(totalDelay)-100*(testCase.duration+testCase.hold)) > 1.01 || animation.LoopCount != 0 {
			t.Errorf("%+v gives delays %v", testCase, animation.Delay)
		}
		if hasNotice := len(newTestRecording(t, newExperiment(t, ""), "x.gif", options).Notices) > 0; hasNotice != (testCase.fps > 50) {
			t.Errorf("fps = %g: hasNotice = %t", testCase.fps, hasNotice)
		}
	}
}

func TestNonLoopingGIFEndsOnFinalState(t *testing.T) {
	options, e := newShortOptions(), newExperiment(t, "")
	options.Size, options.PlayOnce, options.HoldSeconds = Size{1280, 720}, true, 2
	e.PanelIDs = []string{"map", "u-matrix"}
	path := writeTestRecording(t, e, "x.gif", options)
	var previousActual, previousExpected []uint8
	compareGIFFrames(t, path, newTestRecording(t, e, "x.gif", options), func(i int, actual, expected *image.RGBA) {
		const blockByteCount, marginByteCount = 4 * 16, 4 * minAreaWidth
		for start := blockByteCount; i > 0 && start+2*blockByteCount <= len(actual.Pix); start += blockByteCount {
			end := start + blockByteCount
			isStatic := bytes.Equal(expected.Pix[start-marginByteCount:end+marginByteCount],
				previousExpected[start-marginByteCount:end+marginByteCount])
			if isStatic && !bytes.Equal(actual.Pix[start:end], previousActual[start:end]) {
				t.Fatalf("frame %d: the static pixels from index %d change", i, start/4)
			}
		}
		previousActual, previousExpected = append(previousActual[:0], actual.Pix...), append(previousExpected[:0], expected.Pix...)
	})
	var lastFrame *image.RGBA
	animation := decodeGIF(t, path, func(_ int, screen *image.RGBA) { lastFrame = screen })
	actual := computePSNR(computeMeanSquaredError(lastFrame, decodePNG(t, writeTestRecording(t, e, "x.png", options))))
	if actual < 40 || animation.LoopCount != -1 || animation.Delay[14] != 204 {
		t.Errorf("%.1f dB from the final state, loop count %d, delays %v", actual, animation.LoopCount, animation.Delay)
	}
	if !bytes.Equal(lastFrame.Pix[:4], []byte{255, 255, 255, 255}) || animation.Image[5].Rect == lastFrame.Rect {
		t.Errorf("white is %v, and frame 5 covers %v", lastFrame.Pix[:4], animation.Image[5].Rect)
	}
}

func TestTransparentBackgroundMatchesInPNGAndGIF(t *testing.T) {
	options, e := newShortOptions(), newExperiment(t, "")
	options.IsTransparent = true
	staticImage := decodePNG(t, writeTestRecording(t, e, "x.png", options))
	decodeGIF(t, writeTestRecording(t, e, "x.gif", options), func(i int, screen *image.RGBA) {
		for offset := 3; i == 14 && offset < len(staticImage.Pix); offset += 4 {
			if expected := staticImage.Pix[offset]; (expected == 0 || expected == 255) && screen.Pix[offset] != expected {
				t.Fatalf("pixel %d has alpha %d; expected %d", offset/4, screen.Pix[offset], expected)
			}
		}
	})
	if staticImage.Pix[3] != 0 {
		t.Error("the PNG background is opaque")
	}
}

func TestLastSequenceFrameEqualsStaticImage(t *testing.T) {
	options, e := newShortOptions(), newExperiment(t, "")
	options.HoldSeconds = 0.2
	directory := filepath.Dir(writeTestRecording(t, e, "100%/frames/%04d.png", options))
	entries, _ := os.ReadDir(directory)
	if len(entries) != 20 || entries[0].Name() != "0000.png" {
		t.Fatalf("entries = %v; expected 0000.png to 0019.png", entries)
	}
	if !bytes.Equal(decodePNG(t, filepath.Join(directory, "0019.png")).Pix, decodePNG(t, writeTestRecording(t, e, "x.png", options)).Pix) {
		t.Error("the last frame differs from the static PNG")
	}
}

func getFrameText(t *testing.T, r *Recording, frameIndex int) string {
	t.Helper()
	displayList, err := r.BuildDisplayList(t.Context(), frameIndex)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(rendertest.ListTexts(displayList), "|")
}

func TestFrameTextFollowsPacingAndStepRange(t *testing.T) {
	e := newExperiment(t, "steps=1000")
	e.Title, e.Captions = "Mine", []experiment.Caption{{Step: 400, Text: "It opens"}, {Step: 700}}
	e.Runs[0].Actions = []run.Action{{Step: 500, Key: "rate-hold", Value: settings.NewNumberValue(0.3)}}
	for _, testCase := range []struct {
		pacing                          string
		firstStep, lastStep, frameIndex int
		expected, unexpected            string
	}{
		{"even", 0, -1, 0, "Mine|sample 0 of 1,000", "It opens"},
		{"even", 0, -1, 55, "sample 550 of", "Present"},
		{"even", 0, -1, 55, "It opens", "Present"},
		{"even", 0, -1, 55, "Learning rate η → 0.3", "Present"},
		{"even", 0, -1, 99, "η = 0.300", "It opens"},
		{"even", 200, 600, 50, "sample 400 of", "→"},
		{"early", 0, -1, 50, "sample 168 of", "→"},
		{"phases", 10, 12, 20, "argmin", "→"},
		{"phases", 10, 12, 100, "sample 12 of", "argmin"},
	} {
		options := NewDefaultOptions()
		options.Pacing = testCase.pacing
		options.FirstStep = testCase.firstStep
		options.LastStep = testCase.lastStep
		options.DurationSeconds = 10.1
		options.FPS = 10
		frameText := getFrameText(t, newTestRecording(t, e, "x.gif", options), testCase.frameIndex)
		if !strings.Contains(frameText, testCase.expected) || strings.Contains(frameText, testCase.unexpected) {
			t.Errorf("%+v shows %s", testCase, frameText)
		}
	}
	options := NewDefaultOptions()
	options.SnapshotSteps = []int{0, 100, 1000}
	frameText := getFrameText(t, newTestRecording(t, e, "x.pdf", options), 0)
	if !strings.HasSuffix(frameText, "|sample 0|sample 100|sample 1,000") {
		t.Errorf("text with SnapshotSteps = %s; expected a label for each step", frameText)
	}
}

func TestNewRecordingRejectsOutOfRangeOptions(t *testing.T) {
	for expected, invalidateOptions := range map[string]func(*Options){
		"8192": func(options *Options) { options.Size.Width = 8193 }, "100000": func(options *Options) { options.DurationSeconds = 4001 },
		"frame rate": func(options *Options) { options.FPS = math.NaN() }, "empty": func(options *Options) {
			options.FirstStep = 5
			options.LastStep = 4
		},
		"fewer steps": func(options *Options) { options.Pacing, options.LastStep = "phases", settings.MaxStepCount },
	} {
		options := NewDefaultOptions()
		invalidateOptions(&options)
		if _, err := NewRecording(scenes.All, newExperiment(t, ""), GIF, options); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("error = %v; expected it to contain %q", err, expected)
		}
	}
}

// assertDirectoryUnchanged checks that path is the only file in its directory and has its original content.
func assertDirectoryUnchanged(t *testing.T, path string) {
	t.Helper()
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 || string(readFile(t, path)) != "old" {
		t.Errorf("the directory of %s changed; entries = %v", path, entries)
	}
}

func createExistingFile(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCanceledRecordingLeavesDirectoryUnchanged(t *testing.T) {
	for name, existingName := range map[string]string{"x.gif": "x.gif", "%d.png": "0.png", "new/deep/%d.png": "other", "x.mp4": "x.mp4"} {
		t.Run(name, func(t *testing.T) {
			if name == "x.mp4" {
				requirePrograms(t, "ffmpeg")
			}
			path, r := createExistingFile(t, existingName), newTestRecording(t, newExperiment(t, ""), name, newShortOptions())
			ctx, cancel := context.WithCancel(t.Context())
			r.ReportFrameProgress = func(completedCount, _ int) {
				if completedCount == 5 {
					cancel()
				}
			}
			if err := r.WriteOutput(ctx, filepath.Join(filepath.Dir(path), name)); ctx.Err() == nil || err == nil {
				t.Errorf("error = %v; expected a cancellation error", err)
			}
			assertDirectoryUnchanged(t, path)
		})
	}
}

func TestWriteUniqueFileDoesNotOverwrite(t *testing.T) {
	path := createExistingFile(t, "som.gif")
	writtenPath, err := newTestRecording(t, newExperiment(t, ""), path, newShortOptions()).WriteUniqueFile(t.Context(), path)
	if err != nil || filepath.Base(writtenPath) != "som-2.gif" || string(readFile(t, path)) != "old" ||
		len(decodeGIF(t, writtenPath, nil).Image) != 15 {
		t.Errorf("wrote %s: %v", writtenPath, err)
	}
}

func TestHeapSizeIsIndependentOfFrameCount(t *testing.T) {
	measureFinalHeap := func(frameCount int) (heapBytes uint64) {
		options := newShortOptions()
		options.Size, options.DurationSeconds = Size{320, 180}, float64(frameCount)/options.FPS
		r := newTestRecording(t, newExperiment(t, ""), "x.gif", options)
		r.ReportFrameProgress = func(completedCount, totalCount int) {
			if completedCount == totalCount {
				runtime.GC()
				var stats runtime.MemStats
				runtime.ReadMemStats(&stats)
				heapBytes = stats.HeapAlloc
			}
		}
		if err := r.WriteOutput(t.Context(), filepath.Join(t.TempDir(), "x.gif")); err != nil {
			t.Fatal(err)
		}
		return heapBytes
	}
	// 2,000 such frames are 115 MB as indices. The allowance is for the cache of shaped text.
	if shortHeapBytes, longHeapBytes := measureFinalHeap(100), measureFinalHeap(2000); longHeapBytes > shortHeapBytes+4<<20 {
		t.Errorf("the heap is %d bytes after 100 frames and %d after 2,000", shortHeapBytes, longHeapBytes)
	}
}

// BenchmarkRecord writes 300 frames at 720p of a 20×20 map on 2,000 points, at 50 steps per frame.
func BenchmarkRecord(b *testing.B) {
	e := newExperiment(b,
		"rows=20 cols=20 points=2000 steps=15000 rate=0.5 rate-end=0.01 rate-decay=linear radius-end=1 radius-decay=linear")
	options := NewDefaultOptions()
	options.DurationSeconds, options.HoldSeconds, options.Pacing = 12, 0, "even"
	for _, name := range []string{"x.gif", "x.mp4"} {
		b.Run(name[2:], func(b *testing.B) {
			var path string
			for b.Loop() {
				path = writeTestRecording(b, e, name, options)
			}
			b.ReportMetric(float64(len(readFile(b, path)))/1e6, "MB")
			if name == "x.gif" {
				b.ReportMetric(computeGIFPSNR(b, path, newTestRecording(b, e, name, options)), "dB")
			}
		})
	}
}
