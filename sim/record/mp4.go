package record

import (
	"context"
	"image"
	"io"

	"selforg/internal/i18n"
)

// ErrNoFFmpeg is returned for MP4 output if ffmpeg is not installed.
const ErrNoFFmpeg = i18n.Error(
	"MP4 needs the program ffmpeg, which is not on the PATH: install it (apt install ffmpeg, brew install ffmpeg or winget install " +
		"ffmpeg), or record a GIF, which needs nothing")

func (r *Recording) roundSizeUpToEven() {
	size := &r.options.Size
	if evenSize := (Size{(size.Width + 1) &^ 1, (size.Height + 1) &^ 1}); evenSize != *size {
		*size = evenSize
		r.Notices = append(r.Notices, i18n.Sprintf("an MP4 has even sides, so this one is %dx%d", evenSize.Width, evenSize.Height))
	}
}

// warnAboveH264Level adds a notice if the video exceeds level 5.1 (ITU-T H.264, table A-1), the limit of many hardware decoders.
func (r *Recording) warnAboveH264Level() {
	const macroblockSide, maxMacroblocksPerFrame, maxMacroblocksPerSecond = 16, 36_864, 983_040
	size := r.options.Size
	columnCount, rowCount := (size.Width+macroblockSide-1)/macroblockSide, (size.Height+macroblockSide-1)/macroblockSide
	if columnCount*rowCount > maxMacroblocksPerFrame || float64(columnCount*rowCount)*r.options.FPS > maxMacroblocksPerSecond {
		r.Notices = append(r.Notices, i18n.Sprintf(
			"%dx%d at %g frames a second is above H.264 level 5.1, so some players may refuse it: 4k at 30 and 1080p at 120 are within it",
			size.Width, size.Height, r.options.FPS))
	}
}

// WriteRawVideo replays the experiment and writes its frames to w as limited-range BT.709 YUV 4:2:0, the input of an MP4 encoder.
func (r *Recording) WriteRawVideo(ctx context.Context, w io.Writer) error {
	if err := r.findFinalStep(ctx); err != nil {
		return err
	}
	planes := make([]byte, r.options.Size.Width*r.options.Size.Height*3/2)
	return r.rasterizeFrames(ctx, func(i int, frameImage *image.RGBA, dirtyBounds []image.Rectangle) error {
		for _, bounds := range dirtyBounds {
			convertToYUV(planes, frameImage, bounds)
		}
		for range r.getFrameRepeatCount(i) {
			if _, err := w.Write(planes); err != nil {
				return err
			}
		}
		return nil
	})
}

// convertToYUV converts bounds, whose coordinates are even, to limited-range BT.709 4:2:0 planes. Converting only dirty
// rectangles is much faster than ffmpeg's conversion of full frames.
func convertToYUV(planes []byte, frameImage *image.RGBA, bounds image.Rectangle) {
	width, pixelCount := frameImage.Rect.Dx(), frameImage.Rect.Dx()*frameImage.Rect.Dy()
	cbPlane, crPlane := planes[pixelCount:], planes[pixelCount*5/4:]
	for y := bounds.Min.Y; y < bounds.Max.Y; y += 2 {
		for x := bounds.Min.X; x < bounds.Max.X; x += 2 {
			var sumR, sumG, sumB int
			for _, offset := range [...]int{y*width + x, y*width + x + 1, (y+1)*width + x, (y+1)*width + x + 1} {
				pixel := frameImage.Pix[4*offset : 4*offset+3]
				r, g, b := int(pixel[0]), int(pixel[1]), int(pixel[2])
				planes[offset] = byte((11966*r + 40254*g + 4064*b + 16<<16 + 1<<15) >> 16)
				sumR, sumG, sumB = sumR+r, sumG+g, sumB+b
			}
			offset := y/2*(width/2) + x/2
			cbPlane[offset] = byte((-6596*sumR - 22188*sumG + 28784*sumB + 128<<18 + 1<<17) >> 18)
			crPlane[offset] = byte((28784*sumR - 26145*sumG - 2639*sumB + 128<<18 + 1<<17) >> 18)
		}
	}
}
