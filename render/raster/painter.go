// Package raster paints display lists on the CPU, repainting only what changed.
package raster

import (
	"hash/maphash"
	"image"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"selforg/render"
)

// The image is divided into tiles. Each tile has a hash of the operations that overlap it, and is repainted when the hash
// changes. A row of tiles, a band, is the unit of parallel work.
const (
	tileWidth  = 32
	tileHeight = 32
)

// Painter rasterizes successive display lists incrementally. The zero value is ready to use.
type Painter struct {
	// Image is the output, with premultiplied alpha. It is reallocated when the size changes.
	Image *image.RGBA

	columnCount                int
	tileHashes, nextTileHashes []uint64
	bands                      []band
	opBounds                   []image.Rectangle // pixel bounds of each op
	stencils                   [][]stencil       // masks of each text or polygon op
	masks                      maskCache
	blenders                   []blender
	dirtyRects                 []image.Rectangle
}

type band struct {
	opIndices  []int32
	dirtyRects []image.Rectangle
}

// PaintList updates Image to match list and returns the repainted rectangles, top to bottom. The slice is valid until the next call.
func (p *Painter) PaintList(list *render.DisplayList) []image.Rectangle {
	p.resizeImage(list.Width, list.Height)
	p.binOps(list.Ops)
	p.findDirtyRects()
	if len(p.dirtyRects) == 0 {
		return nil
	}
	p.prepareStencils(list.Ops)

	var nextBandIndex atomic.Int32
	paintBands := func(b *blender) {
		for i := int(nextBandIndex.Add(1)) - 1; i < len(p.bands); i = int(nextBandIndex.Add(1)) - 1 {
			for _, area := range p.bands[i].dirtyRects {
				p.repaintRect(b, area, p.bands[i].opIndices, list.Ops)
			}
		}
	}
	var workers sync.WaitGroup
	for i := 1; i < min(len(p.blenders), len(p.dirtyRects)/4); i++ {
		workers.Go(func() { paintBands(&p.blenders[i]) })
	}
	paintBands(&p.blenders[0])
	workers.Wait()
	return p.dirtyRects
}

func (p *Painter) resizeImage(width, height int) {
	if p.Image != nil && p.Image.Rect.Size() == image.Pt(width, height) {
		return
	}
	p.Image = image.NewRGBA(image.Rect(0, 0, width, height))
	p.columnCount = (width + tileWidth - 1) / tileWidth
	p.bands = make([]band, (height+tileHeight-1)/tileHeight)
	p.tileHashes = make([]uint64, p.columnCount*len(p.bands))
	p.nextTileHashes = make([]uint64, p.columnCount*len(p.bands))
	p.blenders = make([]blender, min(runtime.GOMAXPROCS(0), 8))
	for i := range p.blenders {
		p.blenders[i] = newBlender(p.Image)
	}
}

// binOps adds each op to the bands that it overlaps and combines its hash into the hashes of its tiles.
func (p *Painter) binOps(ops []render.Op) {
	for i := range p.nextTileHashes {
		p.nextTileHashes[i] = 1 // differs from the initial 0, so the first call reports every tile
	}
	for i := range p.bands {
		p.bands[i].opIndices = p.bands[i].opIndices[:0]
	}
	p.opBounds = p.opBounds[:0]
	for i := range ops {
		bounds := computePixelBounds(&ops[i])
		p.opBounds = append(p.opBounds, bounds)
		if bounds.Empty() {
			continue
		}
		hash := hashOp(&ops[i])
		firstColumn, lastColumn := bounds.Min.X/tileWidth, (bounds.Max.X-1)/tileWidth
		for row := bounds.Min.Y / tileHeight; row <= (bounds.Max.Y-1)/tileHeight; row++ {
			p.bands[row].opIndices = append(p.bands[row].opIndices, int32(i))
			tileHashes := p.nextTileHashes[row*p.columnCount+firstColumn : row*p.columnCount+lastColumn+1]
			for t := range tileHashes {
				tileHashes[t] = combineHash(tileHashes[t], hash)
			}
		}
	}
}

func (p *Painter) findDirtyRects() {
	p.dirtyRects = p.dirtyRects[:0]
	for row := range p.bands {
		dirtyRects := p.bands[row].dirtyRects[:0]
		for column := range p.columnCount {
			if tileIndex := row*p.columnCount + column; p.tileHashes[tileIndex] == p.nextTileHashes[tileIndex] {
				continue
			}
			tile := image.Rect(column*tileWidth, row*tileHeight, (column+1)*tileWidth, (row+1)*tileHeight).Intersect(p.Image.Rect)
			if n := len(dirtyRects) - 1; n >= 0 && dirtyRects[n].Max.X == tile.Min.X {
				dirtyRects[n].Max = tile.Max
			} else {
				dirtyRects = append(dirtyRects, tile)
			}
		}
		p.bands[row].dirtyRects = dirtyRects
		p.dirtyRects = append(p.dirtyRects, dirtyRects...)
	}
	p.tileHashes, p.nextTileHashes = p.nextTileHashes, p.tileHashes
}

// prepareStencils looks up the masks of the text and polygons to repaint, before the workers start.
func (p *Painter) prepareStencils(ops []render.Op) {
	p.masks.clearIfFull()
	for len(p.stencils) < len(ops) {
		p.stencils = append(p.stencils, nil)
	}
	for i := range ops {
		if op := &ops[i]; (op.Kind == render.OpText || op.Kind == render.OpPolygon && !op.IsAliased) && p.overlapsDirtyRect(p.opBounds[i]) {
			p.stencils[i] = p.masks.appendStencils(p.stencils[i][:0], op, p.opBounds[i])
		}
	}
}

func (p *Painter) overlapsDirtyRect(bounds image.Rectangle) bool {
	for row := bounds.Min.Y / tileHeight; row*tileHeight < bounds.Max.Y; row++ {
		for _, area := range p.bands[row].dirtyRects {
			if area.Overlaps(bounds) {
				return true
			}
		}
	}
	return false
}

func (p *Painter) repaintRect(b *blender, area image.Rectangle, opIndices []int32, ops []render.Op) {
	// Skip the ops that are occluded by the last opaque box that covers area.
	occluderIndex := len(opIndices) - 1
	for occluderIndex >= 0 && (!area.In(p.opBounds[opIndices[occluderIndex]]) || !isOccluder(&ops[opIndices[occluderIndex]], area)) {
		occluderIndex--
	}
	if occluderIndex < 0 {
		b.clearRect(area)
	}
	for _, i := range opIndices[max(occluderIndex, 0):] {
		if clip := p.opBounds[i].Intersect(area); !clip.Empty() {
			b.paintOp(&ops[i], p.stencils[i], clip)
		}
	}
}

func isOccluder(op *render.Op, area image.Rectangle) bool {
	if op.Kind != render.OpBox || op.Width > 0 || op.Color.A != 255 {
		return false
	}
	return float64(area.Min.Y) >= op.A.Y+op.Radius && float64(area.Max.Y) <= op.B.Y-op.Radius ||
		float64(area.Min.X) >= op.A.X+op.Radius && float64(area.Max.X) <= op.B.X-op.Radius
}

func computePixelBounds(op *render.Op) image.Rectangle {
	r := op.Bounds
	if op.Kind != render.OpBox {
		r = r.Inset(-1, -1) // antialiasing extends an edge by half a pixel
	}
	r = r.Intersect(op.Clip)
	if r.IsEmpty() {
		return image.Rectangle{}
	}
	return image.Rect(int(r.X), int(r.Y), int(math.Ceil(r.GetRight())), int(math.Ceil(r.GetBottom())))
}

var hashSeed = maphash.MakeSeed()

func hashOp(op *render.Op) uint64 {
	hash := combineHash(uint64(op.Kind)<<40|uint64(op.Color.A)<<32, uint64(packColor(op.Color)))
	for _, v := range [...]float64{op.A.X, op.A.Y, op.B.X, op.B.Y, op.Radius, op.Width, op.Clip.X, op.Clip.Y, op.Clip.W, op.Clip.H} {
		hash = combineHash(hash, math.Float64bits(v))
	}
	if op.IsAliased {
		hash = combineHash(hash, 1)
	}
	if op.Text != nil {
		hash = combineHash(combineHash(hash, uint64(op.Text.Weight)), maphash.String(hashSeed, op.Text.String))
	}
	if op.Image != nil {
		hash = combineHash(hash, maphash.Comparable(hashSeed, op.Image))
	}
	return hashPoints(hash, op.Points)
}

func hashPoints(hash uint64, points []render.Point) uint64 {
	for _, p := range points {
		hash = combineHash(combineHash(hash, math.Float64bits(p.X)), math.Float64bits(p.Y))
	}
	return hash
}

func combineHash(hash, v uint64) uint64 {
	hash = (hash ^ v) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}
