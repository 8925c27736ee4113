package importer

import (
	"bytes"
	"image"
	_ "image/jpeg" // registers the format
	_ "image/png"  // likewise
	"math/rand/v2"
	"slices"

	"golang.org/x/image/draw"
	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
)

// The ways to read a picture.
const (
	ImageModeDensity = "density" // points, dense where it is dark
	ImageModeColors  = "colors"  // the red, green and blue of its pixels
)

// MaxPixelCount is the size of the largest picture that is read.
const MaxPixelCount = 100_000_000

const pngSignature, jpegSignature = "\x89PNG\r\n", "\xFF\xD8\xFF"

// IsImage reports whether content has the signature of a PNG or JPEG.
func IsImage(content []byte) bool { return hasSignature(content, pngSignature, jpegSignature) }

// readImage draws a fixed number of samples from a picture, always the same ones.
func readImage(name string, content []byte, imageMode string) (*dataset.Table, error) {
	const points, maxSideLength = 3000, 512
	config, _, err := image.DecodeConfig(bytes.NewReader(content))
	if err == nil && config.Width*config.Height > MaxPixelCount {
		return nil, i18n.Errorf("it has more than %d million pixels, which is the limit: make it smaller", MaxPixelCount/1_000_000)
	}
	sourceImage, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, i18n.Errorf("it cannot be read as a PNG or JPEG (%w)", err)
	}
	size := sourceImage.Bounds().Size()
	scaleDivisor := max(1, float64(max(size.X, size.Y))/maxSideLength)
	resizedImage := image.NewNRGBA(image.Rect(0, 0, max(1, int(float64(size.X)/scaleDivisor)), max(1, int(float64(size.Y)/scaleDivisor))))
	draw.BiLinear.Scale(resizedImage, resizedImage.Rect, sourceImage, sourceImage.Bounds(), draw.Src, nil)
	resizedImage = applyOrientation(resizedImage, readOrientation(content))

	weights := computePixelWeights(resizedImage, imageMode)
	floats.CumSum(weights, weights)
	if weights[len(weights)-1] == 0 {
		return nil, i18n.Error("it is blank: a density needs something dark, and colors something that is not transparent")
	}
	table, random := &dataset.Table{Name: name, IsSynthetic: true, Columns: []string{"x", "y"}}, rand.New(rand.NewPCG(1, 2))
	if imageMode == ImageModeColors {
		table.Columns = dataset.ColorColumns
	}
	w, h := resizedImage.Rect.Dx(), resizedImage.Rect.Dy()
	for range points {
		i, _ := slices.BinarySearch(weights, (1-random.Float64())*weights[len(weights)-1])
		x, y, side := float64(i%w)+random.Float64()-float64(w)/2, float64(i/w)+random.Float64()-float64(h)/2, float64(max(w, h))
		row := []float64{0.5 + x/side, 0.5 - y/side}
		if pixel := resizedImage.Pix[4*i:]; imageMode == ImageModeColors {
			row = []float64{float64(pixel[0]) / 255, float64(pixel[1]) / 255, float64(pixel[2]) / 255}
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

// computePixelWeights returns how likely each pixel is to be drawn.
func computePixelWeights(sourceImage *image.NRGBA, imageMode string) []float64 {
	weights := make([]float64, len(sourceImage.Pix)/4)
	for i := range weights {
		pixel := sourceImage.Pix[4*i:]
		weights[i] = float64(pixel[3])
		if imageMode != ImageModeColors {
			weights[i] *= float64(255_000 - 299*int(pixel[0]) - 587*int(pixel[1]) - 114*int(pixel[2]))
		}
	}
	// The paper of a scan is never quite white: count darkness from the lightest pixel.
	if minWeight := floats.Min(weights); imageMode != ImageModeColors && minWeight < floats.Max(weights) {
		floats.AddConst(-minWeight, weights)
	}
	return weights
}
