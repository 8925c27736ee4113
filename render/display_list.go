// Package render is the drawing API of scenes and widgets. A Canvas appends operations to a DisplayList, which render/raster
// rasterizes and render/vector writes as SVG or PDF.
package render

import "image"

// OpKind is the shape that an Op draws.
type OpKind uint8

// The kinds of operation, with the Op fields that each uses.
const (
	OpBox      OpKind = iota // A to B, corners rounded by Radius; stroked inside its edge if Width > 0
	OpCircle                 // Radius around A; stroked along that radius if Width > 0
	OpPolyline               // through Points, Width wide, with round caps and joins
	OpPolygon                // the interior of Points
	OpBitmap                 // Image, opaque and unscaled, with its top left corner at A; raster output only
	OpText                   // Text at size Radius, its baseline starting at A
)

// Op is one drawing operation, in pixel coordinates.
type Op struct {
	Kind          OpKind
	Color         Color
	A, B          Point
	Radius, Width float64
	Points        []Point
	Image         *image.RGBA
	Text          *ShapedText
	IsAliased     bool // an OpPolygon of at most four vertices that is rasterized without antialiasing
	IsScript      bool // Text is a sub- or superscript
	Bounds        Rect // bounding box before clipping
	Clip          Rect // clip rectangle with integer coordinates
}

// DisplayList is a sequence of drawing operations in painting order, over a transparent background.
type DisplayList struct {
	Width, Height int
	Ops           []Op
	MissingRunes  []rune // the distinct ShapedText.MissingRunes of Ops, in drawing order

	points []Point // backing array of every Op.Points
}

// BeginFrame clears the list, reusing its memory, and returns a canvas of width × height pixels with scale pixels per unit.
func (l *DisplayList) BeginFrame(width, height int, scale float64, theme *Theme) *Canvas {
	l.Width, l.Height, l.Ops, l.points = width, height, l.Ops[:0], l.points[:0]
	l.MissingRunes = nil
	return &Canvas{Theme: theme, list: l, scale: scale, clip: Rect{W: float64(width), H: float64(height)}}
}
