package record

import (
	"context"
	"encoding/binary"
	"image"
	"math"

	"selforg/render/raster"
)

// histogramBin holds the pixels of one color bin that lie in solid areas, or those that lie on edges.
type histogramBin struct {
	color        rgb // of the longest horizontal run
	maxRunLength int32
	isArea       bool
	weight       float32 // the number of pixels times the number of frames that display them
	squaredError int32   // distance to the nearest palette color
}

func (b *histogramBin) computeCost() float64 { return float64(b.weight) * float64(b.squaredError) }

// colorHistogram holds the colors of a recording.
type colorHistogram struct {
	bins        []histogramBin
	binNumbers  [colorBinCount][2]int32 // 1-based indices into bins, of the edge bin and the area bin; 0 if absent
	totalWeight float64
}

// addRun adds runLength pixels of the given total weight.
func (h *colorHistogram) addRun(pixel uint32, isArea bool, runLength int32, weight float32) {
	binNumber := &h.binNumbers[computeColorBin(pixel)][0]
	if isArea {
		binNumber = &h.binNumbers[computeColorBin(pixel)][1]
	}
	if *binNumber == 0 {
		h.bins = append(h.bins, histogramBin{color: unpackPixel(pixel), isArea: isArea, squaredError: math.MaxInt32})
		*binNumber = int32(len(h.bins))
	}
	bin := &h.bins[*binNumber-1]
	bin.weight += weight
	h.totalWeight += float64(weight)
	if runLength > bin.maxRunLength {
		bin.color, bin.maxRunLength = unpackPixel(pixel), runLength
	}
}

// containsColor reports whether any pixel is in the color bin of c.
func (h *colorHistogram) containsColor(c rgb) bool {
	return h.binNumbers[computeColorBin(c.packPixel())] != [2]int32{}
}

// addFrame adds the pixels of frameImage, composited over the background of p, as displayed for frameCount frames.
func (h *colorHistogram) addFrame(frameImage *image.RGBA, p *palette, frameCount float32) {
	const minAreaHeight = 3
	pixelBytes := frameImage.Pix
	for offset := 0; offset < len(pixelBytes); {
		startOffset, pixel := offset, binary.LittleEndian.Uint32(pixelBytes[offset:])
		for pair := uint64(pixel)<<32 | uint64(pixel); offset+8 <= len(pixelBytes) &&
			binary.LittleEndian.Uint64(pixelBytes[offset:]) == pair; {
			offset += 8
		}
		if offset < len(pixelBytes) && binary.LittleEndian.Uint32(pixelBytes[offset:]) == pixel {
			offset += 4
		}
		runLength := (offset - startOffset) / 4
		// The edge of a horizontal line also produces long runs, but only one pixel high.
		centerOffset, verticalOffset := startOffset+4*(runLength/2), (minAreaHeight-1)*frameImage.Stride
		matchesPixel := func(i int) bool {
			return i >= 0 && i < len(pixelBytes) && binary.LittleEndian.Uint32(pixelBytes[i:]) == pixel
		}
		isArea := runLength >= minAreaWidth && (matchesPixel(centerOffset+verticalOffset) || matchesPixel(centerOffset-verticalOffset))
		if pixel>>24 != 0xFF {
			pixel = p.blendOverBackground(pixel)
		}
		h.addRun(pixel, isArea, int32(runLength), float32(runLength)*frameCount)
	}
}

// buildHistogram rasterizes evenly spaced frames, the first and the last included, and weights each by its display time.
func (r *Recording) buildHistogram(ctx context.Context, p *palette) (*colorHistogram, error) {
	const minSampleCount, maxSampleCount, framesPerSample = 12, 80, 8
	frameCount := r.GetFrameCount()
	sampleCount := min(frameCount, max(minSampleCount, min(frameCount/framesPerSample, maxSampleCount)))
	histogram := &colorHistogram{}
	var painter raster.Painter
	for sampleIndex := range sampleCount {
		frameIndex := (frameCount - 1) * sampleIndex / max(1, sampleCount-1)
		displayList, err := r.BuildDisplayList(ctx, frameIndex)
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		painter.PaintList(displayList)
		holdFrameCount := min(r.getFrameRepeatCount(frameIndex)-1, frameCount)
		histogram.addFrame(painter.Image, p, float32(frameCount)/float32(sampleCount)+float32(holdFrameCount))
	}
	return histogram, nil
}
