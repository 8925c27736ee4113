package raster

import (
	"encoding/binary"
	"image"
	"image/draw"

	"selforg/render"
)

// blender blends one color at a time into an image. Each worker goroutine has its own.
type blender struct {
	image *image.RGBA
	color uint32 // opaque, in the image's byte order
	alpha uint32 // 0 to 256

	// A polyline accumulates its coverage here, so that joints are blended only once.
	coverageBuffer []uint8
	coverageSpans  [tileHeight]struct{ start, end int }
}

func newBlender(img *image.RGBA) blender {
	return blender{image: img, coverageBuffer: make([]uint8, img.Rect.Dx()*tileHeight)}
}

func packColor(c render.Color) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xFF<<24
}

// paintOp rasterizes the part of op inside clip. Pixel values are independent of clip.
func (b *blender) paintOp(op *render.Op, stencils []stencil, clip image.Rectangle) {
	b.color, b.alpha = packColor(op.Color), expandAlpha(op.Color.A)
	switch op.Kind {
	case render.OpBox:
		b.paintBox(op, clip)
	case render.OpCircle:
		b.paintCircle(op, clip)
	case render.OpPolyline:
		b.paintPolyline(op, clip)
	case render.OpBitmap:
		draw.Draw(b.image, clip, op.Image, clip.Min.Sub(image.Pt(int(op.A.X), int(op.A.Y))), draw.Src)
	case render.OpPolygon, render.OpText:
		if op.IsAliased {
			b.paintMeshFace(op, clip)
			return
		}
		for _, s := range stencils {
			b.paintStencil(s, clip)
		}
	}
}

// expandAlpha maps 0–255 to 0–256, so that blending can divide with a shift.
func expandAlpha(v uint8) uint32 { return uint32(v) + uint32(v>>7) }

func (b *blender) getRow(y, startX, endX int) []byte {
	rowOffset := y * b.image.Stride
	return b.image.Pix[rowOffset+4*startX : rowOffset+4*endX]
}

func (b *blender) clearRect(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(b.getRow(y, area.Min.X, area.Max.X))
	}
}

// blendPixel interpolates pixel toward color by weight/256, two channels at a time.
func blendPixel(pixel []byte, color, weight uint32) {
	const evenByteMask = 0x00FF00FF
	oldColor, inverseWeight := binary.LittleEndian.Uint32(pixel), 256-weight
	evenChannels := ((color&evenByteMask)*weight + (oldColor&evenByteMask)*inverseWeight + 0x00800080) >> 8 & evenByteMask
	oddChannels := ((color>>8&evenByteMask)*weight + (oldColor>>8&evenByteMask)*inverseWeight + 0x00800080) &^ evenByteMask
	binary.LittleEndian.PutUint32(pixel, evenChannels|oddChannels)
}

// blendCoverage blends pixel x of row with coverage clamped to [0, 1].
func (b *blender) blendCoverage(row []byte, x int, coverage float64) {
	if coverage <= 0 {
		return
	}
	weight := b.alpha
	if coverage < 1 {
		weight = uint32(coverage * float64(weight))
	}
	blendPixel(row[4*x:4*x+4], b.color, weight)
}

func (b *blender) fillSpan(y, start, end int) {
	if start >= end {
		return
	}
	row := b.getRow(y, start, end)
	if b.alpha < 256 {
		for ; len(row) >= 4; row = row[4:] {
			blendPixel(row, b.color, b.alpha)
		}
		return
	}
	binary.LittleEndian.PutUint32(row, b.color)
	for filledCount := 4; filledCount < len(row); filledCount *= 2 {
		copy(row[filledCount:], row[:filledCount])
	}
}

func (b *blender) blendMaskRow(y, startX int, coverage []uint8) {
	row := b.getRow(y, startX, startX+len(coverage))
	for x, c := range coverage {
		if c != 0 {
			blendPixel(row[4*x:4*x+4], b.color, expandAlpha(c)*b.alpha>>8)
		}
	}
}

func (b *blender) paintStencil(s stencil, clip image.Rectangle) {
	area := s.mask.Rect.Add(s.origin).Intersect(clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		start := s.mask.PixOffset(area.Min.X-s.origin.X, y-s.origin.Y)
		b.blendMaskRow(y, area.Min.X, s.mask.Pix[start:start+area.Dx()])
	}
}
