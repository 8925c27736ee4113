package record

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// frameNumberPattern matches "%04d" or the like, and "%d" with the ASCII letters and digits that follow it.
var frameNumberPattern = regexp.MustCompile(`%0\dd|%d[[:alnum:]]*`)

// FormatFramePath returns the path of the 0-based frame i for a pattern such as "frames/%04d.png".
func FormatFramePath(pattern string, i int) string {
	directory, name := filepath.Split(pattern)
	return directory + frameNumberPattern.ReplaceAllStringFunc(name, func(match string) string {
		if match != "%d" && match[1] == 'd' { // a word, as in "100%done.png"
			return match
		}
		return fmt.Sprintf(match, i)
	})
}

// WriteFrameSequence replays the experiment and calls writeFrame with the PNG content of each frame, including the repeated frames of
// the final hold. The calls are concurrent and unordered; frameIndex covers a contiguous range from 0.
func (r *Recording) WriteFrameSequence(ctx context.Context, writeFrame func(frameIndex int, content []byte) error) error {
	if err := r.findFinalStep(ctx); err != nil {
		return err
	}
	encoders, encoderContext := errgroup.WithContext(ctx)
	encoders.SetLimit(getEncoderCount())
	err := r.rasterizeFrames(encoderContext, func(i int, frameImage *image.RGBA, _ []image.Rectangle) error {
		imageCopy := *frameImage
		imageCopy.Pix = slices.Clone(frameImage.Pix)
		encoders.Go(func() error {
			var buffer bytes.Buffer
			encoder := png.Encoder{CompressionLevel: png.BestSpeed}
			if err := encoder.Encode(&buffer, &imageCopy); err != nil {
				return err
			}
			for repeatIndex := range r.getFrameRepeatCount(i) {
				if err := writeFrame(i+repeatIndex, buffer.Bytes()); err != nil {
					return err
				}
			}
			return nil
		})
		return nil
	})
	return cmp.Or(encoders.Wait(), err, ctx.Err())
}

// getEncoderCount returns the number of frames that are compressed concurrently.
func getEncoderCount() int { return min(runtime.GOMAXPROCS(0), 4) }
