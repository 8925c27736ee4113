package importer

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
)

// readOrientation returns the EXIF orientation of a PNG or JPEG, from 1 to 8, or 0 if it has none.
func readOrientation(content []byte) (orientation uint16) {
	format := imagemeta.JPEG
	if hasSignature(content, pngSignature) {
		format = imagemeta.PNG
	}
	// Invalid metadata does not invalidate the pixels, so the error is ignored.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(content), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			orientation, _ = tag.Value.(uint16)
			return nil
		},
	})
	return orientation
}

// applyOrientation returns source rotated and mirrored as the EXIF orientation specifies.
func applyOrientation(source *image.NRGBA, orientation uint16) *image.NRGBA {
	if orientation < 2 || orientation > 8 {
		return source
	}
	isTransposed, size := orientation >= 5, source.Rect.Size()
	mirrorsX, mirrorsY := orientation%4 == 2 || orientation%4 == 3, orientation%4 == 3 || orientation%4 == 0
	if isTransposed {
		size.X, size.Y = size.Y, size.X
	}
	result := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			sourceX, sourceY := x, y
			if mirrorsX {
				sourceX = size.X - 1 - x
			}
			if mirrorsY {
				sourceY = size.Y - 1 - y
			}
			if isTransposed {
				sourceX, sourceY = sourceY, sourceX
			}
			result.SetNRGBA(x, y, source.NRGBAAt(sourceX, sourceY))
		}
	}
	return result
}
