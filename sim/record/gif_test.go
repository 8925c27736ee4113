//go:build !js

package record

import (
	"image"
	"math"
	"slices"
	"testing"

	"selforg/internal/experiment"
)

// computeAreaErrors returns the largest channel error of the mean of a 2×2 tile, and the root mean square of those errors,
// over the tiles that lie in a solid area of expected.
func computeAreaErrors(actual, expected *image.RGBA) (maxError, rmsError float64) {
	const margin = 4
	sampleCount := 0
	for y := margin; y < expected.Rect.Dy()-margin; y += 2 {
		for x := margin; x < expected.Rect.Dx()-margin; x += 2 {
			c, isSolid := expected.RGBAAt(x, y), true
			for offset := -2; offset < margin && isSolid; offset++ {
				isSolid = expected.RGBAAt(x+offset, y) == c && expected.RGBAAt(x+offset, y+1) == c
			}
			if !isSolid || c == expected.RGBAAt(0, 0) {
				continue
			}
			for channel := range 3 {
				i := actual.PixOffset(x, y) + channel
				sum := int(actual.Pix[i]) + int(actual.Pix[i+4]) + int(actual.Pix[i+actual.Stride]) + int(actual.Pix[i+actual.Stride+4])
				channelError := math.Abs(float64(sum)/4 - float64(expected.Pix[i]))
				maxError = max(maxError, channelError)
				rmsError += channelError * channelError
				sampleCount++
			}
		}
	}
	return maxError, math.Sqrt(rmsError / float64(max(1, sampleCount)))
}

func TestGIFKeepsColorsOfFadingAreas(t *testing.T) {
	t.Parallel()
	e, options := openExperiment(t, "hamming"), NewDefaultOptions()
	options.Size, options.LastStep = Size{640, 360}, 1
	path := writeTestRecording(t, e, "x.gif", options)
	compareGIFFrames(t, path, newTestRecording(t, e, "x.gif", options), func(i int, actual, expected *image.RGBA) {
		if maxError, _ := computeAreaErrors(actual, expected); maxError > 12 {
			t.Errorf("frame %d: maximum channel error in solid areas = %g; expected at most 12", i, maxError)
		}
	})
}

func TestGIFOfColorMapHasNoBands(t *testing.T) {
	t.Parallel()
	e, options := openExperiment(t, "som/colors"), newShortOptions()
	options.Size = Size{960, 540}
	path := writeTestRecording(t, e, "x.gif", options)
	compareGIFFrames(t, path, newTestRecording(t, e, "x.gif", options), func(i int, actual, expected *image.RGBA) {
		if _, rmsError := computeAreaErrors(actual, expected); i == 14 && rmsError > 4 {
			t.Errorf("RMS channel error in solid areas = %.1f; expected at most 4", rmsError)
		}
	})
}

func TestGIFMergesIdenticalFrames(t *testing.T) {
	e, options := newExperiment(t, ""), NewDefaultOptions()
	e.Captions = []experiment.Caption{{Step: 50, Text: "Twenty-five letters long."}}
	options.Size, options.FPS, options.LastStep, options.Pacing = Size{320, 180}, 2, 120, "even"
	for _, options.IsTransparent = range []bool{false, true} {
		// 12 s of playback in 24 frames, a pause of 2 s and a hold of 1 s.
		delays := decodeGIF(t, writeTestRecording(t, e, "x.gif", options), nil).Delay
		expected := slices.Concat(slices.Repeat([]int{50}, 10), []int{200}, slices.Repeat([]int{50}, 13), []int{150})
		if !slices.Equal(delays, expected) {
			t.Errorf("IsTransparent = %t: delays = %v; expected %v", options.IsTransparent, delays, expected)
		}
	}
}

func TestGIFSplitsDelayAboveFormatLimit(t *testing.T) {
	options := NewDefaultOptions()
	options.Size, options.FPS, options.LastStep, options.DurationSeconds = Size{64, 64}, 0.1, 0, 1000
	delays := decodeGIF(t, writeTestRecording(t, newExperiment(t, ""), "x.gif", options), nil).Delay
	if expected := []int{65_000, 35_100}; !slices.Equal(delays, expected) {
		t.Errorf("delays = %v; expected %v", delays, expected)
	}
}
