package render

import "math"

// Point is a position or an offset. Y grows downward.
type Point struct{ X, Y float64 }

// NewPoint returns the point (x, y).
func NewPoint(x, y float64) Point { return Point{x, y} }

// NewPolarPoint returns the offset with the given length and angle. Angles run clockwise on screen from the x axis.
func NewPolarPoint(length, radians float64) Point {
	sin, cos := math.Sincos(radians)
	return Point{length * cos, length * sin}
}

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Shift returns p moved by (dx, dy).
func (p Point) Shift(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// Dist returns the distance from p to q.
func (p Point) Dist(q Point) float64 { return math.Sqrt((p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y)) }

// Lerp returns the linear interpolation p + t·(q − p).
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// MoveToward returns p moved by distance in the direction of q.
func (p Point) MoveToward(q Point, distance float64) Point {
	return p.Lerp(q, distance/max(p.Dist(q), 1e-12))
}

// Rect is a rectangle given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// NewCenteredRect returns the w × h rectangle centered on p.
func NewCenteredRect(p Point, w, h float64) Rect { return Rect{p.X - w/2, p.Y - h/2, w, h} }

// GetRight returns the x coordinate of the right edge.
func (r Rect) GetRight() float64 { return r.X + r.W }

// GetBottom returns the y coordinate of the bottom edge.
func (r Rect) GetBottom() float64 { return r.Y + r.H }

// At returns the point at fractions (u, v) of the width and height: At(0, 0.5) is the midpoint of the left edge.
func (r Rect) At(u, v float64) Point { return Point{r.X + u*r.W, r.Y + v*r.H} }

// GetCenter returns the center of r.
func (r Rect) GetCenter() Point { return r.At(0.5, 0.5) }

// IsEmpty reports whether r has no area.
func (r Rect) IsEmpty() bool { return !(r.W > 0 && r.H > 0) }

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.GetRight() && p.Y >= r.Y && p.Y < r.GetBottom()
}

// Inset shrinks r by dx on the left and right and dy on the top and bottom.
func (r Rect) Inset(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W - 2*dx, r.H - 2*dy} }

// Intersect returns the intersection of r and s, which may be empty.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, min(r.GetRight(), s.GetRight()) - x, min(r.GetBottom(), s.GetBottom()) - y}
}

// FitAspect returns the largest rectangle centered in r whose width divided by its height is aspectRatio.
func (r Rect) FitAspect(aspectRatio float64) Rect {
	w := min(r.W, r.H*aspectRatio)
	return NewCenteredRect(r.GetCenter(), w, w/aspectRatio)
}

// GetCell divides r into a columnCount × rowCount grid with gaps and returns cell i in row-major order.
func (r Rect) GetCell(i, columnCount, rowCount int, gapX, gapY float64) Rect {
	w, h := (r.W+gapX)/float64(columnCount), (r.H+gapY)/float64(rowCount)
	return Rect{r.X + float64(i%columnCount)*w, r.Y + float64(i/columnCount)*h, w - gapX, h - gapY}
}

// CutTop removes a strip of height h from the top of r and returns it.
func (r *Rect) CutTop(h float64) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom removes a strip of height h from the bottom of r and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{r.X, r.GetBottom(), r.W, h}
}

// CutLeft removes a strip of width w from the left of r and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight removes a strip of width w from the right of r and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{r.GetRight(), r.Y, w, r.H}
}

// ClampValue returns v limited to [lo, hi].
func ClampValue(v, lo, hi float64) float64 { return max(lo, min(hi, v)) }

// ApplyEasing returns the smoothstep function of t, with t clamped to [0, 1].
func ApplyEasing(t float64) float64 {
	t = ClampValue(t, 0, 1)
	return t * t * (3 - 2*t)
}

// ClipPolygon appends to buffer the part of a polygon where getSignedDistance, a linear function, is not negative.
func ClipPolygon(buffer, vertices []Point, getSignedDistance func(Point) float64) []Point {
	for i, p := range vertices {
		q := vertices[(i+1)%len(vertices)]
		startDistance, endDistance := getSignedDistance(p), getSignedDistance(q)
		if startDistance >= 0 {
			buffer = append(buffer, p)
		}
		if (startDistance < 0) != (endDistance < 0) {
			buffer = append(buffer, p.Lerp(q, startDistance/(startDistance-endDistance)))
		}
	}
	return buffer
}
