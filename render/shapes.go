package render

import "math"

// DrawArrow draws an arrow from a to b, with its tip exactly at b.
func (c *Canvas) DrawArrow(a, b Point, width float64, color Color) {
	length := a.Dist(b)
	if !(length > 0.5) {
		return
	}
	headLength := min(3*width+5, length)
	headBase := b.MoveToward(a, headLength)
	normal := Point{a.Y - b.Y, b.X - a.X}.Mul(1 / length)
	headOffset, shaftOffset := normal.Mul(0.46*headLength), normal.Mul(min(width/2, 0.46*headLength))
	c.FillPolygon([]Point{
		a.Add(shaftOffset), headBase.Add(shaftOffset), headBase.Add(headOffset),
		b,
		headBase.Sub(headOffset), headBase.Sub(shaftOffset), a.Sub(shaftOffset),
	}, color)
}

// DrawDashedPath draws a dashed line through points.
func (c *Canvas) DrawDashedPath(points []Point, width float64, color Color) {
	const maxSegmentLength = 4000 // the excess is outside any viewport
	dashLength, period := 2.5*width+2, 5*width+4
	phase := 0.0
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		length := min(a.Dist(b), maxSegmentLength)
		for start := -phase; start < length; start += period {
			if dashStart, dashEnd := max(start, 0), min(start+dashLength, length); dashEnd > dashStart {
				c.DrawLine(a.MoveToward(b, dashStart), a.MoveToward(b, dashEnd), width, color)
			}
		}
		phase = math.Mod(phase+length, period)
	}
}

// NewBezierPath returns points along the quadratic Bézier curve from a to b with the given control point.
func NewBezierPath(a, control, b Point) []Point {
	const segmentCount = 24
	points := make([]Point, segmentCount+1)
	for i := range points {
		t := float64(i) / segmentCount
		points[i] = a.Lerp(control, t).Lerp(control.Lerp(b, t), t)
	}
	return points
}

// NewArcPath returns points along the circular arc from startAngle to endAngle, measured as in NewPolarPoint.
func NewArcPath(center Point, radius, startAngle, endAngle float64) []Point {
	segmentCount := 2 + int(min(math.Abs(endAngle-startAngle), 2*math.Pi)*12)
	points := make([]Point, segmentCount+1)
	for i := range points {
		points[i] = center.Add(NewPolarPoint(radius, startAngle+(endAngle-startAngle)*float64(i)/float64(segmentCount)))
	}
	return points
}

// FillHexagon fills the pointy-top regular hexagon with center p and the given circumradius.
func (c *Canvas) FillHexagon(p Point, radius float64, color Color) {
	x, y := radius*math.Sqrt(3)/2, radius/2
	c.FillPolygon([]Point{p.Shift(0, -radius), p.Shift(x, -y), p.Shift(x, y), p.Shift(0, radius), p.Shift(-x, y), p.Shift(-x, -y)}, color)
}

// DrawMarker draws the marker shape for classIndex, so that classes are distinguishable without color.
func (c *Canvas) DrawMarker(p Point, classIndex int, radius float64, color Color) {
	const strokeRatio = 0.62 // stroke width divided by radius
	r := radius
	switch classIndex % 5 {
	case 0:
		c.FillCircle(p, r, color)
	case 1:
		c.FillPolygon([]Point{p.Shift(0, -1.3*r), p.Shift(1.2*r, 0.9*r), p.Shift(-1.2*r, 0.9*r)}, color)
	case 2:
		c.FillRect(NewCenteredRect(p, 1.8*r, 1.8*r), 0, color)
	case 3:
		c.DrawPath([]Point{p.Shift(-r, -r), p.Shift(r, r), p, p.Shift(r, -r), p.Shift(-r, r)}, strokeRatio*r, color)
	default:
		c.StrokeCircle(p, 0.9*r, strokeRatio*r, color)
	}
}
