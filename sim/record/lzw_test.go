package record

import (
	"bytes"
	"compress/lzw"
	"io"
	"math/rand/v2"
	"testing"
)

func TestLZWRoundTripsThroughStandardDecoder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, colorCount := range []int{2, 5, 70, 256} {
		compressor := newLZWCompressor(colorCount)
		// The short inputs end at every code width, and the long ones fill the code table several times.
		for trial := range 700 {
			pixels, changedFraction := make([]uint8, 1+trial), []float64{0, 0.002, 0.2, 1}[trial%4]
			if trial%97 == 0 {
				pixels = make([]uint8, 200_000)
			}
			for i := range pixels {
				if random.Float64() < changedFraction {
					pixels[i] = uint8(random.IntN(colorCount))
				}
			}
			actual, err := io.ReadAll(lzw.NewReader(bytes.NewReader(compressor.compressPixels(pixels, pixels, 10)),
				lzw.LSB, compressor.bitDepth))
			if err != nil || !bytes.Equal(actual, pixels) {
				t.Fatalf("%d pixels of %d colors decoded to %d different pixels (%v)", len(pixels), colorCount, len(actual), err)
			}
		}
	}
}

func TestLZWSubstitutesOnlyIsolatedPixels(t *testing.T) {
	const width = 100
	random := rand.New(rand.NewPCG(2, 2))
	pixels, displayedPixels := make([]uint8, 500*width), make([]uint8, 500*width)
	for i := range pixels {
		displayedPixels[i] = uint8(1 + random.IntN(7))
		pixels[i] = displayedPixels[i] * uint8(random.IntN(2))
	}
	compressor := newLZWCompressor(8)
	exactByteCount := len(compressor.compressPixels(pixels, pixels, width))
	compressor.substitutes[2] = []uint8{3}
	compressed := compressor.compressPixels(pixels, displayedPixels, width)
	actual, err := io.ReadAll(lzw.NewReader(bytes.NewReader(compressed), lzw.LSB, compressor.bitDepth))
	if err != nil || len(actual) != len(pixels) || len(compressed) >= exactByteCount {
		t.Fatalf("%d pixels in %d bytes (%v); expected %d in under %d", len(actual), len(compressed), err, len(pixels), exactByteCount)
	}
	for i, index := range actual {
		isSubstitute := pixels[i] == 2 && index == 3 && displayedPixels[i-1] != 2 && displayedPixels[i-width] != 2
		if index != pixels[i] && !isSubstitute {
			t.Fatalf("pixel %d = %d; expected %d", i, index, pixels[i])
		}
	}
}
