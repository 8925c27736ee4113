package raster

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"selforg/render"
)

// stencil is an alpha mask positioned at a pixel.
type stencil struct {
	mask   *image.Alpha
	origin image.Point
}

// maskKey identifies a glyph by size and subpixel offset (in quarter pixels), or a polygon by hash and bounds.
type maskKey struct {
	glyph          *render.Glyph
	size           float64
	subpixelOffset int
	polygonHash    uint64
	bounds         image.Rectangle
}

// maskCache caches the alpha masks of glyphs and polygons across frames.
type maskCache struct {
	masks      map[maskKey]*image.Alpha
	sizeBytes  int
	rasterizer vector.Rasterizer
}

const maxMaskCacheBytes = 6 << 20

func (c *maskCache) clearIfFull() {
	if c.masks == nil || c.sizeBytes > maxMaskCacheBytes {
		c.masks, c.sizeBytes = map[maskKey]*image.Alpha{}, 0
	}
}

func (c *maskCache) appendStencils(stencils []stencil, op *render.Op, bounds image.Rectangle) []stencil {
	if op.Kind == render.OpPolygon {
		return append(stencils, stencil{mask: c.getPolygonMask(op.Points, bounds)})
	}
	for _, g := range op.Text.Glyphs {
		position := op.A.Add(g.Offset.Mul(op.Radius))
		quarterPixelX := int(math.Round(position.X * 4))
		mask := c.getGlyphMask(g.Glyph, op.Radius, quarterPixelX&3)
		stencils = append(stencils, stencil{mask, image.Pt(quarterPixelX>>2, int(math.Round(position.Y)))})
	}
	return stencils
}

func (c *maskCache) getPolygonMask(vertices []render.Point, bounds image.Rectangle) *image.Alpha {
	key := maskKey{polygonHash: hashPoints(1, vertices), bounds: bounds}
	if mask, ok := c.masks[key]; ok {
		return mask
	}
	c.rasterizer.Reset(bounds.Dx(), bounds.Dy())
	convertToLocal := func(p render.Point) (x, y float32) {
		return float32(p.X - float64(bounds.Min.X)), float32(p.Y - float64(bounds.Min.Y))
	}
	vertices = cropPolygon(vertices, bounds)
	for i, p := range vertices {
		if i == 0 {
			c.rasterizer.MoveTo(convertToLocal(p))
		} else {
			c.rasterizer.LineTo(convertToLocal(p))
		}
	}
	return c.storeMask(key, bounds)
}

// cropPolygon clips a polygon to bounds, one edge at a time. The rasterizer is slow and inexact on edges far outside its bounds.
func cropPolygon(vertices []render.Point, bounds image.Rectangle) []render.Point {
	edges := [...]struct{ x, y, offset int }{{1, 0, -bounds.Min.X}, {-1, 0, bounds.Max.X}, {0, 1, -bounds.Min.Y}, {0, -1, bounds.Max.Y}}
	for _, edge := range edges {
		getSignedDistance := func(p render.Point) float64 { return float64(edge.x)*p.X + float64(edge.y)*p.Y + float64(edge.offset) }
		vertices = render.ClipPolygon(nil, vertices, getSignedDistance)
	}
	return vertices
}

func (c *maskCache) getGlyphMask(g *render.Glyph, size float64, subpixelOffset int) *image.Alpha {
	key := maskKey{glyph: g, size: size, subpixelOffset: subpixelOffset}
	if mask, ok := c.masks[key]; ok {
		return mask
	}
	bounds := image.Rect(int(math.Floor(g.Bounds.X*size)), int(math.Floor(g.Bounds.Y*size)),
		int(math.Ceil(g.Bounds.GetRight()*size))+1, int(math.Ceil(g.Bounds.GetBottom()*size)))
	c.rasterizer.Reset(bounds.Dx(), bounds.Dy())
	transformX := func(p render.Point) float32 {
		return float32(p.X*size + float64(subpixelOffset)/4 - float64(bounds.Min.X))
	}
	transformY := func(p render.Point) float32 { return float32(p.Y*size - float64(bounds.Min.Y)) }
	for _, segment := range g.Segments {
		if segment.IsMoveTo {
			c.rasterizer.ClosePath()
			c.rasterizer.MoveTo(transformX(segment.End), transformY(segment.End))
		} else {
			c.rasterizer.CubeTo(
				transformX(segment.C1), transformY(segment.C1),
				transformX(segment.C2), transformY(segment.C2),
				transformX(segment.End), transformY(segment.End),
			)
		}
	}
	return c.storeMask(key, bounds)
}

// storeMask rasterizes the current path into a mask and caches it under key.
func (c *maskCache) storeMask(key maskKey, bounds image.Rectangle) *image.Alpha {
	const overheadBytes = 160 // the key and the image's header
	mask := image.NewAlpha(bounds)
	c.rasterizer.ClosePath()
	c.rasterizer.DrawOp = draw.Src
	c.rasterizer.Draw(mask, bounds, image.Opaque, image.Point{})
	c.masks[key] = mask
	c.sizeBytes += len(mask.Pix) + overheadBytes
	return mask
}
