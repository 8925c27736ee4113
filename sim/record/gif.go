package record

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"
)

// gifFrame holds the reusable buffers of one frame in the rasterize, compress and write pipeline.
type gifFrame struct {
	bounds            image.Rectangle // the region that is encoded
	pixels            []uint8         // palette indices within bounds; transparentIndex where unchanged
	displayedPixels   []uint8         // palette indices within bounds, unchanged pixels included
	delayCentiseconds int             // grows while the frames that follow are identical

	compressor   *lzwCompressor
	encodedBytes []byte
	encodingDone chan struct{}
}

// writeGIF streams the frames to w, compressing a bounded number concurrently, so memory use is independent of the frame count.
func (r *Recording) writeGIF(ctx context.Context, w io.Writer) error {
	palette, err := r.buildPalette(ctx)
	if err != nil {
		return err
	}
	pixelCount := r.options.Size.Width * r.options.Size.Height
	if _, err := w.Write(r.encodeGIFHeader(palette)); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	bufferCount := getEncoderCount() + 1
	freeFrames := make(chan *gifFrame, bufferCount)
	writeQueue := make(chan *gifFrame, bufferCount)
	writeResult := make(chan error)
	for range bufferCount {
		compressor := newLZWCompressor(len(palette.colors))
		if !r.options.IsTransparent { // full frames would get different substitutes, and flicker
			compressor.substitutes = palette.listSubstitutes()
		}
		freeFrames <- &gifFrame{
			pixels: make([]uint8, 0, pixelCount), displayedPixels: make([]uint8, 0, pixelCount),
			compressor: compressor, encodingDone: make(chan struct{}),
		}
	}
	go func() {
		var writeErr error
		for frame := range writeQueue {
			<-frame.encodingDone
			if writeErr == nil {
				binary.LittleEndian.PutUint16(frame.encodedBytes[delayOffset:], uint16(frame.delayCentiseconds))
				_, writeErr = w.Write(frame.encodedBytes)
				if writeErr != nil {
					cancel(writeErr)
				}
			}
			freeFrames <- frame
		}
		writeResult <- writeErr
	}()

	screen := gifScreen{displayedPixels: make([]uint8, pixelCount), changedPixels: make([]uint8, pixelCount)}
	var pendingFrame *gifFrame // queued for writing once its delay is final
	err = r.rasterizeFrames(ctx, func(i int, frameImage *image.RGBA, dirtyBounds []image.Rectangle) error {
		bounds, delay := screen.applyFrame(frameImage, dirtyBounds, palette), r.computeGIFDelay(i)
		if bounds.Empty() && i > 0 && pendingFrame.delayCentiseconds+delay <= math.MaxUint16 {
			pendingFrame.delayCentiseconds += delay
			return nil
		}
		if r.options.IsTransparent { // a transparent pixel cannot overwrite an opaque one, so encode full frames
			bounds = frameImage.Rect
			copy(screen.changedPixels, screen.displayedPixels)
		} else if bounds.Empty() {
			bounds = image.Rect(0, 0, 1, 1)
		}
		if pendingFrame != nil {
			writeQueue <- pendingFrame
		}
		frame := <-freeFrames
		frame.bounds, frame.delayCentiseconds = bounds, delay
		screen.moveChangesTo(frame, frameImage.Rect.Dx())
		pendingFrame = frame
		go func() {
			frame.encodeImageBlock(r.options.IsTransparent)
			frame.encodingDone <- struct{}{}
		}()
		return nil
	})
	if pendingFrame != nil {
		writeQueue <- pendingFrame
	}
	close(writeQueue)
	err = cmp.Or(<-writeResult, err)
	if err != nil {
		return err
	}
	_, err = w.Write([]byte{0x3B}) // GIF trailer
	return err
}

// computeGIFDelay returns the delay of frame i in centiseconds. It rounds end times, so that the delays sum to the duration.
func (r *Recording) computeGIFDelay(i int) int {
	const minDelay = 100 / MaxGIFFPS
	frameDelay := max(minDelay, 100*r.timeline.getFrameSeconds())
	endTime := frameDelay * float64(i+1)
	if i == r.GetFrameCount()-1 {
		endTime += 100 * r.options.HoldSeconds
	}
	return min(math.MaxUint16, int(math.Round(endTime)-math.Round(frameDelay*float64(i))))
}

func (r *Recording) encodeGIFHeader(p *palette) []byte {
	header := appendUint16([]byte("GIF89a"), r.options.Size.Width, r.options.Size.Height)
	header = append(header, 0xF7, transparentIndex, 0) // a global table of 256 colors
	for _, c := range append(slices.Clone(p.colors), make([]rgb, 256-len(p.colors))...) {
		header = append(header, byte(c[0]), byte(c[1]), byte(c[2]))
	}
	if !r.options.PlayOnce {
		header = append(header, "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"...)
	}
	return header
}

func appendUint16(buffer []byte, values ...int) []byte {
	for _, v := range values {
		buffer = binary.LittleEndian.AppendUint16(buffer, uint16(v))
	}
	return buffer
}

// gifScreen holds the palette indices of the whole image.
type gifScreen struct {
	displayedPixels []uint8
	changedPixels   []uint8 // transparentIndex where unchanged since the last moveChangesTo
}

// moveChangesTo copies the pixels within the bounds of f to it, and resets changedPixels. width is that of the screen.
func (s gifScreen) moveChangesTo(f *gifFrame, width int) {
	f.pixels, f.displayedPixels = f.pixels[:0], f.displayedPixels[:0]
	for y := f.bounds.Min.Y; y < f.bounds.Max.Y; y++ {
		start, end := y*width+f.bounds.Min.X, y*width+f.bounds.Max.X
		f.pixels = append(f.pixels, s.changedPixels[start:end]...)
		f.displayedPixels = append(f.displayedPixels, s.displayedPixels[start:end]...)
		clear(s.changedPixels[start:end])
	}
}

// applyFrame quantizes frameImage within dirtyBounds, and returns the bounds of the pixels whose index changes.
func (s gifScreen) applyFrame(frameImage *image.RGBA, dirtyBounds []image.Rectangle, p *palette) (changedBounds image.Rectangle) {
	width := frameImage.Rect.Dx()
	for _, bounds := range dirtyBounds {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			rowOffset := y*width + bounds.Min.X
			imageRow := frameImage.Pix[4*y*width:][:4*width]
			row := imageRow[4*bounds.Min.X:][:4*bounds.Dx()]
			displayedRow := s.displayedPixels[rowOffset:][:bounds.Dx()]
			outputRow := s.changedPixels[rowOffset:][:bounds.Dx()]
			startX, endX := -1, 0
			previousPixel, pattern := ^binary.LittleEndian.Uint32(row), indexPattern(0)
			for x := range displayedRow {
				if pixel := binary.LittleEndian.Uint32(row[4*x:]); pixel != previousPixel {
					previousPixel, pattern = pixel, p.quantizePixel(pixel, isAreaPixel(imageRow, bounds.Min.X+x))
				}
				index := pattern.getIndex(bounds.Min.X+x, y)
				if displayedRow[x] != index {
					displayedRow[x], outputRow[x] = index, index
					endX = x + 1
					if startX < 0 {
						startX = x
					}
				}
			}
			if startX >= 0 {
				changedBounds = changedBounds.Union(image.Rect(bounds.Min.X+startX, y, bounds.Min.X+endX, y+1))
			}
		}
	}
	return changedBounds
}

// minAreaWidth is the length of a horizontal run of equal pixels from which it counts as part of a solid area.
const minAreaWidth = 4

// isAreaPixel reports whether the pixel at x in an RGBA row is in a run of at least minAreaWidth equal pixels.
func isAreaPixel(row []uint8, x int) bool {
	pixel, start, end := binary.LittleEndian.Uint32(row[4*x:]), x, x+1
	for end-start < minAreaWidth && 4*end < len(row) && binary.LittleEndian.Uint32(row[4*end:]) == pixel {
		end++
	}
	for end-start < minAreaWidth && start > 0 && binary.LittleEndian.Uint32(row[4*start-4:]) == pixel {
		start--
	}
	return end-start == minAreaWidth
}

// delayOffset is the offset of the delay in gifFrame.encodedBytes.
const delayOffset = 4

// encodeImageBlock sets encodedBytes, with a delay of 0.
func (f *gifFrame) encodeImageBlock(isFullFrame bool) {
	const doNotDispose, restoreBackground, hasTransparency = 1 << 2, 2 << 2, 1
	flags := byte(doNotDispose | hasTransparency)
	if isFullFrame {
		flags = restoreBackground | hasTransparency
	}
	header := []byte{0x21, 0xF9, 4, flags, 0, 0, transparentIndex, 0, 0x2C}
	header = append(appendUint16(header, f.bounds.Min.X, f.bounds.Min.Y, f.bounds.Dx(), f.bounds.Dy()), 0, byte(f.compressor.bitDepth))

	f.encodedBytes = append(f.encodedBytes[:0], header...)
	for block := range slices.Chunk(f.compressor.compressPixels(f.pixels, f.displayedPixels, f.bounds.Dx()), 255) {
		f.encodedBytes = append(append(f.encodedBytes, byte(len(block))), block...)
	}
	f.encodedBytes = append(f.encodedBytes, 0)
}
