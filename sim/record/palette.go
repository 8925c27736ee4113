package record

import (
	"cmp"
	"math"
	"slices"

	"selforg/render"
)

// transparentIndex is the palette index of the transparent color, which keeps the previous frame's pixel.
const transparentIndex = 0

type rgb [3]int32

func convertColorToRGB(c render.Color) rgb { return rgb{int32(c.R), int32(c.G), int32(c.B)} }

func (c rgb) computeSquaredDistance(d rgb) int32 {
	return (c[0]-d[0])*(c[0]-d[0]) + (c[1]-d[1])*(c[1]-d[1]) + (c[2]-d[2])*(c[2]-d[2])
}

// colorBinCount is the number of color bins: six high bits for each of three channels.
const colorBinCount = 1 << 18

func computeColorBin(pixel uint32) uint32 { return pixel>>2&0x3F | pixel>>4&0xFC0 | pixel>>6&0x3F000 }

func (c rgb) packPixel() uint32 { return uint32(c[0]) | uint32(c[1])<<8 | uint32(c[2])<<16 }

func unpackPixel(pixel uint32) rgb {
	return rgb{int32(pixel & 0xFF), int32(pixel >> 8 & 0xFF), int32(pixel >> 16 & 0xFF)}
}

// palette is the global color table of a GIF. One table for all frames prevents flicker.
type palette struct {
	colors []rgb // the color at transparentIndex is unused
	// edgeColorCount is the length of the prefix of colors that edges use. More shades on antialiased edges would
	// increase the file size without a visible gain.
	edgeColorCount int
	background     rgb
	// dithersAreas reports whether the areas have too many colors for the palette, and would otherwise show bands.
	dithersAreas bool
	// The patterns are computed lazily; 0 until then.
	edgePatternByBin, areaPatternByBin [colorBinCount]indexPattern
}

// indexPattern packs the four palette indices of a 2×2 tile. The tiles are fixed to the image, so static areas do not flicker.
type indexPattern uint32

func newUniformPattern(index uint8) indexPattern { return 0x01010101 * indexPattern(index) }

func (p indexPattern) getIndex(x, y int) uint8 { return uint8(p >> (8 * (x&1 | y&1<<1))) }

// computeDitherPattern returns four colors whose mean approximates c. Each compensates for two thirds of the error of
// those before it; full compensation makes the pattern visible.
func (p *palette) computeDitherPattern(c rgb) indexPattern {
	var pattern indexPattern
	target := c
	for _, tileIndex := range []int{0, 3, 1, 2} {
		index, _ := p.findNearestColor(target, len(p.colors))
		pattern |= indexPattern(index) << (8 * tileIndex)
		for channel := range target {
			target[channel] += (c[channel] - p.colors[index][channel]) * 2 / 3
		}
	}
	return pattern
}

// getColorCount returns the number of colors that a pixel of a solid area, or of an edge, can use.
func (p *palette) getColorCount(isArea bool) int {
	if isArea {
		return len(p.colors)
	}
	return p.edgeColorCount
}

// findNearestColor searches the first colorCount colors.
func (p *palette) findNearestColor(c rgb, colorCount int) (index uint8, squaredDistance int32) {
	squaredDistance = math.MaxInt32
	for i, entry := range p.colors[1:colorCount] {
		if d := c.computeSquaredDistance(entry); d < squaredDistance {
			index, squaredDistance = uint8(i+1), d
		}
	}
	return index, squaredDistance
}

// maxSubstituteSquaredError limits the error that the compressor can add to an edge pixel.
const maxSubstituteSquaredError = 900

// listSubstitutes returns for each edge color the similar edge colors, nearest first. Dithered pixels must be exact, so a
// dithering palette has none.
func (p *palette) listSubstitutes() (substitutes [maxPaletteSize][]uint8) {
	for i := 1; i < p.edgeColorCount && !p.dithersAreas; i++ {
		computeError := func(j uint8) int32 { return p.colors[i].computeSquaredDistance(p.colors[j]) }
		for j := 1; j < p.edgeColorCount; j++ {
			if j != i && computeError(uint8(j)) <= maxSubstituteSquaredError {
				substitutes[i] = append(substitutes[i], uint8(j))
			}
		}
		slices.SortFunc(substitutes[i], func(a, b uint8) int { return cmp.Compare(computeError(a), computeError(b)) })
	}
	return substitutes
}

// quantizePixel returns the palette indices for a premultiplied pixel of a solid area or of an edge.
func (p *palette) quantizePixel(pixel uint32, isArea bool) indexPattern {
	if pixel>>24 != 0xFF {
		const minAlpha = 24
		if pixel>>24 < minAlpha {
			return transparentIndex
		}
		pixel = p.blendOverBackground(pixel)
	}
	pattern := &p.edgePatternByBin[computeColorBin(pixel)]
	if isArea {
		pattern = &p.areaPatternByBin[computeColorBin(pixel)]
	}
	if *pattern == 0 {
		binCenter := unpackPixel(pixel&0xFCFCFC | 0x020202)
		index, squaredError := p.findNearestColor(binCenter, p.getColorCount(isArea))
		*pattern = newUniformPattern(index)
		if isArea && p.dithersAreas && squaredError > targetAreaSquaredError {
			*pattern = p.computeDitherPattern(binCenter)
		}
	}
	return *pattern
}

// blendOverBackground composites pixel over the theme's background, since GIF has no partial transparency.
func (p *palette) blendOverBackground(pixel uint32) uint32 {
	c := unpackPixel(pixel)
	for k := range c {
		c[k] = min(255, c[k]+p.background[k]*int32(255-pixel>>24)/255)
	}
	return c.packPixel()
}
