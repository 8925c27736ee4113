package render

import (
	"image"
	"math"
)

// Canvas appends operations to a DisplayList, converting canvas units to pixels. It drops invisible and non-finite shapes and
// limits distant coordinates, so any float64 argument is safe.
type Canvas struct {
	*Theme

	list   *DisplayList
	origin Point
	scale  float64
	clip   Rect
}

// WithTransform returns a canvas with its origin at p and its scale multiplied by zoom.
func (c *Canvas) WithTransform(p Point, zoom float64) *Canvas {
	derivedCanvas := *c
	origin := c.ToPixels(p)
	derivedCanvas.origin = Point{math.Round(origin.X), math.Round(origin.Y)}
	derivedCanvas.scale = c.scale * zoom
	return &derivedCanvas
}

// WithClip returns a canvas that draws only inside r.
func (c *Canvas) WithClip(r Rect) *Canvas {
	derivedCanvas := *c
	derivedCanvas.clip = c.clip.Intersect(c.snapToPixels(r))
	return &derivedCanvas
}

// WithTheme returns a canvas that uses theme.
func (c *Canvas) WithTheme(theme *Theme) *Canvas {
	derivedCanvas := *c
	derivedCanvas.Theme = theme
	return &derivedCanvas
}

// ToPixels converts p from canvas units to pixels.
func (c *Canvas) ToPixels(p Point) Point { return c.origin.Add(p.Mul(c.scale)) }

// FromPixels converts p from pixels to canvas units.
func (c *Canvas) FromPixels(p Point) Point { return p.Sub(c.origin).Mul(1 / c.scale) }

// IsInsideClip reports whether a pixel position lies inside the canvas's clip.
func (c *Canvas) IsInsideClip(pixel Point) bool { return c.clip.Contains(pixel) }

// FillRect fills r, with corners rounded by radius. Its edges are snapped to pixel boundaries.
func (c *Canvas) FillRect(r Rect, radius float64, color Color) { c.addBox(r, radius, 0, color) }

// StrokeRect outlines r, inside its edge.
func (c *Canvas) StrokeRect(r Rect, radius, width float64, color Color) {
	c.addBox(r, radius, c.roundStrokeWidth(width), color)
}

// DrawCard fills r and gives it a hairline border.
func (c *Canvas) DrawCard(r Rect, radius float64, fill Color) {
	c.FillRect(r, radius, fill)
	c.StrokeRect(r, radius, 1, c.Border)
}

// DrawHairline draws a pixel-aligned horizontal or vertical line from a to b.
func (c *Canvas) DrawHairline(a, b Point, width float64, color Color) {
	w := c.roundStrokeWidth(width) / c.scale
	if a.Y == b.Y {
		c.FillRect(Rect{min(a.X, b.X), a.Y - w/2, math.Abs(b.X - a.X), w}, 0, color)
	} else {
		c.FillRect(Rect{a.X - w/2, min(a.Y, b.Y), w, math.Abs(b.Y - a.Y)}, 0, color)
	}
}

// FillCircle fills the circle with center p and the given radius.
func (c *Canvas) FillCircle(p Point, radius float64, color Color) {
	c.StrokeCircle(p, radius, 0, color)
}

// StrokeCircle outlines the circle with center p and the given radius.
func (c *Canvas) StrokeCircle(p Point, radius, width float64, color Color) {
	center := c.ToPixels(p)
	diameter := (2*radius + width) * c.scale
	bounds := NewCenteredRect(center, diameter, diameter)
	c.addOp(Op{Kind: OpCircle, Color: color, A: center, Radius: radius * c.scale, Width: width * c.scale, Bounds: bounds})
}

// DrawLine draws a segment with round ends.
func (c *Canvas) DrawLine(a, b Point, width float64, color Color) {
	c.DrawPath([]Point{a, b}, width, color)
}

// DrawPath draws a polyline through points. Self-intersections are blended only once.
func (c *Canvas) DrawPath(points []Point, width float64, color Color) {
	if len(points) >= 2 {
		c.addPath(OpPolyline, points, width*c.scale, color)
	}
}

// FillPolygon fills the polygon with the given vertices.
func (c *Canvas) FillPolygon(vertices []Point, color Color) {
	if len(vertices) >= 3 {
		c.addPath(OpPolygon, vertices, 0, color)
	}
}

// FillMeshFace is a faster FillPolygon for a triangle or quadrilateral whose edges are stroked afterward. It is not antialiased,
// so adjacent faces cover each pixel exactly once.
func (c *Canvas) FillMeshFace(vertices []Point, color Color) {
	opCount := len(c.list.Ops)
	c.FillPolygon(vertices, color)
	if len(c.list.Ops) > opCount {
		c.list.Ops[opCount].IsAliased = len(c.list.Ops[opCount].Points) <= 4
	}
}

// DrawImage draws bitmap with its top left corner at p. The bitmap must be opaque and must never be modified.
func (c *Canvas) DrawImage(p Point, bitmap *image.RGBA) {
	r := c.snapToPixels(Rect{X: p.X, Y: p.Y})
	r.W, r.H = float64(bitmap.Rect.Dx()), float64(bitmap.Rect.Dy())
	c.addOp(Op{Kind: OpBitmap, Color: White, A: r.At(0, 0), Image: bitmap, Bounds: r})
}

func (c *Canvas) addBox(r Rect, radius, width float64, color Color) {
	r = c.snapToPixels(r)
	radius = min(radius*c.scale, r.W/2, r.H/2)
	c.addOp(Op{Kind: OpBox, Color: color, A: r.At(0, 0), B: r.At(1, 1), Radius: radius, Width: width, Bounds: r})
}

// maxCoordinate limits coordinates, in pixels. A more distant point is scaled toward the origin, which keeps rasterization of the
// visible part accurate.
const maxCoordinate = 1e6

func (c *Canvas) addPath(kind OpKind, points []Point, width float64, color Color) {
	startIndex := len(c.list.points)
	minCorner, maxCorner := Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		p = c.ToPixels(p)
		if magnitude := max(math.Abs(p.X), math.Abs(p.Y)); magnitude > maxCoordinate {
			p = p.Mul(maxCoordinate / magnitude)
		}
		minCorner, maxCorner = Point{min(minCorner.X, p.X), min(minCorner.Y, p.Y)}, Point{max(maxCorner.X, p.X), max(maxCorner.Y, p.Y)}
		c.list.points = append(c.list.points, p)
	}
	bounds := Rect{minCorner.X, minCorner.Y, maxCorner.X - minCorner.X, maxCorner.Y - minCorner.Y}.Inset(-width/2, -width/2)
	c.addOp(Op{Kind: kind, Color: color, Points: c.list.points[startIndex:], Width: width, Bounds: bounds})
}

func (c *Canvas) addOp(op Op) {
	// Text outside the clip stays in the list, where layout checks can find it.
	if op.Color.A == 0 || op.Bounds.IsEmpty() || op.Kind != OpText && op.Bounds.Intersect(c.clip).IsEmpty() {
		return
	}
	op.Clip = c.clip
	c.list.Ops = append(c.list.Ops, op)
}

func (c *Canvas) snapToPixels(r Rect) Rect {
	const epsilon = 1e-6 // rounds an edge at a pixel center identically for both adjacent rectangles
	a, b := c.ToPixels(r.At(0, 0)).Shift(epsilon, epsilon), c.ToPixels(r.At(1, 1)).Shift(epsilon, epsilon)
	x, y := math.Round(a.X), math.Round(a.Y)
	return Rect{x, y, math.Round(b.X) - x, math.Round(b.Y) - y}
}

func (c *Canvas) roundStrokeWidth(width float64) float64 { return max(1, math.Round(width*c.scale)) }
