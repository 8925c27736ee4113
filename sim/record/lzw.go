package record

import (
	"encoding/binary"
	"math/bits"
)

// lzwCompressor is a GIF LZW encoder for mostly transparent frames. It matches a run of transparent pixels with one lookup,
// whereas compress/lzw spends most of a recording's time on such runs.
type lzwCompressor struct {
	bitDepth            int      // bits of a palette index
	codeTable           []uint16 // at code<<bitDepth | index: the code of that string with one more pixel, or 0
	usedTableIndices    []int    // indices of the nonzero entries of codeTable
	transparentRunCodes []uint16 // at n: the code of n+1 transparent pixels
	// substitutes lists, by index, the similar colors that can replace an isolated pixel to extend a match. It is empty by default.
	substitutes [maxPaletteSize][]uint8

	output          []byte
	pendingBits     uint64 // bits not yet appended to output
	pendingBitCount int
}

const maxCodeCount = 1 << 12

func newLZWCompressor(colorCount int) *lzwCompressor {
	bitDepth := max(2, bits.Len(uint(colorCount-1)))
	return &lzwCompressor{bitDepth: bitDepth, codeTable: make([]uint16, maxCodeCount<<bitDepth)}
}

// compressPixels returns the LZW stream of the palette indices in pixels, in rows of width. It is valid until the next call.
// displayedPixels is pixels with each transparent index replaced by the one that remains displayed.
func (c *lzwCompressor) compressPixels(pixels, displayedPixels []uint8, width int) []byte {
	clearCode, endCode := 1<<c.bitDepth, 1<<c.bitDepth+1
	c.output = c.output[:0]
	c.resetCodeTable()
	c.writeCode(clearCode, c.bitDepth+1)
	for offset := 0; offset < len(pixels); {
		code, length := int(pixels[offset]), 1
		if code == transparentIndex {
			length = countLeadingZeroBytes(pixels[offset:min(len(pixels), offset+len(c.transparentRunCodes))])
			code = int(c.transparentRunCodes[length-1])
		}
		for offset += length; offset < len(pixels); offset++ {
			nextCode := c.codeTable[code<<c.bitDepth|int(pixels[offset])]
			if nextCode == 0 && isIsolatedPixel(displayedPixels, offset, width) {
				nextCode = c.findSubstituteCode(code, pixels[offset])
			}
			if nextCode == 0 {
				break
			}
			code = int(nextCode)
		}
		lastCode := endCode + len(c.usedTableIndices)
		c.writeCode(code, bits.Len(uint(lastCode)))
		switch {
		case offset == len(pixels):
			c.writeCode(endCode, bits.Len(uint(lastCode+1)))
		case lastCode+1 == maxCodeCount-1:
			c.writeCode(clearCode, bits.Len(maxCodeCount-1))
			c.resetCodeTable()
		default:
			tableIndex := code<<c.bitDepth | int(pixels[offset])
			c.codeTable[tableIndex] = uint16(lastCode + 1)
			c.usedTableIndices = append(c.usedTableIndices, tableIndex)
			if pixels[offset] == transparentIndex && code == int(c.transparentRunCodes[len(c.transparentRunCodes)-1]) {
				c.transparentRunCodes = append(c.transparentRunCodes, uint16(lastCode+1))
			}
		}
	}
	c.writeCode(0, -c.pendingBitCount&7)
	return c.output
}

// isIsolatedPixel reports whether the pixel at offset differs from its left, right and upper neighbors, so that it is part of
// neither an area nor a horizontal or vertical line.
func isIsolatedPixel(pixels []uint8, offset, width int) bool {
	index := pixels[offset]
	return offset >= width && offset+1 < len(pixels) && pixels[offset-1] != index && pixels[offset+1] != index &&
		pixels[offset-width] != index
}

// findSubstituteCode returns the code of the string code followed by a substitute for index, or 0 if there is none.
func (c *lzwCompressor) findSubstituteCode(code int, index uint8) uint16 {
	for _, substitute := range c.substitutes[index] {
		if nextCode := c.codeTable[code<<c.bitDepth|int(substitute)]; nextCode != 0 {
			return nextCode
		}
	}
	return 0
}

func (c *lzwCompressor) resetCodeTable() {
	for _, tableIndex := range c.usedTableIndices {
		c.codeTable[tableIndex] = 0
	}
	c.usedTableIndices = c.usedTableIndices[:0]
	c.transparentRunCodes = append(c.transparentRunCodes[:0], transparentIndex)
}

func (c *lzwCompressor) writeCode(code, width int) {
	c.pendingBits |= uint64(code) << c.pendingBitCount
	for c.pendingBitCount += width; c.pendingBitCount >= 8; c.pendingBitCount -= 8 {
		c.output = append(c.output, byte(c.pendingBits))
		c.pendingBits >>= 8
	}
}

func countLeadingZeroBytes(values []uint8) (n int) {
	for n+8 <= len(values) && binary.LittleEndian.Uint64(values[n:]) == 0 {
		n += 8
	}
	for n < len(values) && values[n] == 0 {
		n++
	}
	return n
}
