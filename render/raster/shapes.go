package raster

import (
	"image"
	"math"
	"slices"

	"selforg/render"
)

// A pixel's coverage is the signed distance of its center from the shape's edge (positive inside) plus 0.5. In each row, a shape
// visits only the pixels that it can cover.

func (b *blender) paintBox(op *render.Op, clip image.Rectangle) {
	center := op.Bounds.GetCenter()
	halfSize := render.NewPoint(op.Bounds.W/2, op.Bounds.H/2)
	edgeWidth := math.Ceil(max(op.Radius, op.Width))
	left := max(clip.Min.X, min(clip.Max.X, int(op.A.X+edgeWidth)))
	right := min(clip.Max.X, max(left, int(op.B.X-edgeWidth)))
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		edgeDistanceY := halfSize.Y - math.Abs(float64(y)+0.5-center.Y)
		if op.Width == 0 && edgeDistanceY > op.Radius {
			b.fillSpan(y, clip.Min.X, clip.Max.X)
			continue
		}
		if op.Width == 0 || edgeDistanceY < op.Width {
			b.fillSpan(y, left, right)
		}
		row := b.getRow(y, 0, clip.Max.X)
		for _, span := range [...][2]int{{clip.Min.X, left}, {right, clip.Max.X}} {
			for x := span[0]; x < span[1]; x++ {
				edgeDistance := computeCornerDistance(halfSize.X-math.Abs(float64(x)+0.5-center.X), edgeDistanceY, op.Radius)
				if op.Width > 0 {
					edgeDistance = min(edgeDistance, op.Width-edgeDistance)
				}
				b.blendCoverage(row, x, edgeDistance+0.5)
			}
		}
	}
}

// computeCornerDistance returns the signed distance of a point from a rounded corner, given its distances dx and dy from the two edges.
func computeCornerDistance(dx, dy, radius float64) float64 {
	if dx >= radius || dy >= radius {
		return min(dx, dy)
	}
	return radius - math.Sqrt((radius-dx)*(radius-dx)+(radius-dy)*(radius-dy))
}

func (b *blender) paintCircle(op *render.Op, clip image.Rectangle) {
	outerRadius, innerRadius := op.Radius+op.Width/2+0.5, op.Radius-op.Width/2-0.5
	if op.Width == 0 {
		innerRadius = -1 // less than any distance by the 1-pixel antialiasing width
	}
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		dy := float64(y) + 0.5 - op.A.Y
		if math.Abs(dy) >= outerRadius {
			continue
		}
		outerHalfChord, innerHalfChord := math.Sqrt(outerRadius*outerRadius-dy*dy), 0.0
		if innerRadius > math.Abs(dy) {
			innerHalfChord = math.Sqrt(innerRadius*innerRadius - dy*dy)
		}
		row := b.getRow(y, 0, clip.Max.X)
		start, end := computePixelSpan(op.A.X-outerHalfChord, op.A.X+outerHalfChord, clip.Min.X, clip.Max.X)
		for x := start; x < end; x++ {
			dx := float64(x) + 0.5 - op.A.X
			if math.Abs(dx) < innerHalfChord-1 {
				x = max(x, int(op.A.X+innerHalfChord)-2)
				continue
			}
			distance := math.Sqrt(dx*dx + dy*dy)
			coverage := outerRadius - distance
			if distance-innerRadius < coverage {
				coverage = distance - innerRadius
			}
			b.blendCoverage(row, x, coverage)
		}
	}
}

// computePixelSpan returns the range of pixels in [clipStart, clipEnd) whose centers lie between lo and hi.
func computePixelSpan(lo, hi float64, clipStart, clipEnd int) (startIndex, endIndex int) {
	return max(clipStart, int(lo+0.5)), min(clipEnd, int(hi+0.5))
}

func (b *blender) paintPolyline(op *render.Op, clip image.Rectangle) {
	if len(op.Points) == 2 {
		b.paintSegment(op.Points[0], op.Points[1], op.Width, clip, false)
		return
	}
	for i := range clip.Dy() {
		b.coverageSpans[i].start, b.coverageSpans[i].end = clip.Max.X, clip.Min.X
	}
	for i := 1; i < len(op.Points); i++ {
		b.paintSegment(op.Points[i-1], op.Points[i], op.Width, clip, true)
	}
	for i, span := range b.coverageSpans[:clip.Dy()] {
		if span.start < span.end {
			coverage := b.coverageBuffer[i*b.image.Rect.Max.X:][span.start:span.end]
			b.blendMaskRow(clip.Min.Y+i, span.start, coverage)
			clear(coverage)
		}
	}
}

// paintSegment rasterizes a segment with round caps. If shouldAccumulate, it writes to coverageBuffer instead of the image.
func (b *blender) paintSegment(p, q render.Point, width float64, clip image.Rectangle, shouldAccumulate bool) {
	if p.Y > q.Y {
		p, q = q, p
	}
	radius := width/2 + 0.5
	top, bottom := computePixelSpan(p.Y-radius, q.Y+radius, clip.Min.Y, clip.Max.Y)
	if top >= bottom {
		return
	}
	left, right := computePixelSpan(min(p.X, q.X)-radius, max(p.X, q.X)+radius, clip.Min.X, clip.Max.X)
	length := p.Dist(q)
	ux, uy := 1.0, 0.0
	if length > 1e-9 {
		ux, uy = (q.X-p.X)/length, (q.Y-p.Y)/length
	}
	slope, halfSpan := 0.0, 1e9 // a row intersects the line at p.X + slope·dy ± halfSpan
	if uy > 1e-6 {
		slope, halfSpan = ux/uy, radius/uy
	}
	for y := top; y < bottom; y++ {
		dy := float64(y) + 0.5 - p.Y
		start, end := computePixelSpan(p.X+slope*dy-halfSpan, p.X+slope*dy+halfSpan, left, right)
		if start >= end {
			continue
		}
		row := b.getRow(y, 0, end)
		var coverageRow []uint8
		if shouldAccumulate {
			span := &b.coverageSpans[y-clip.Min.Y]
			span.start, span.end = min(span.start, start), max(span.end, end)
			coverageRow = b.coverageBuffer[(y-clip.Min.Y)*b.image.Rect.Max.X:]
		}
		for x := start; x < end; x++ {
			dx := float64(x) + 0.5 - p.X
			projection, distance := dx*ux+dy*uy, math.Abs(dx*uy-dy*ux)
			if projection < 0 {
				distance = math.Sqrt(distance*distance + projection*projection)
			} else if projection > length {
				distance = math.Sqrt(distance*distance + (projection-length)*(projection-length))
			}
			switch coverage := radius - distance; {
			case !shouldAccumulate:
				b.blendCoverage(row, x, coverage)
			case coverage >= 1:
				coverageRow[x] = 255
			case coverage > 0:
				coverageRow[x] = max(coverageRow[x], uint8(coverage*255))
			}
		}
	}
}

// paintMeshFace fills the pixels whose centers are inside op.Points, by the even-odd rule.
func (b *blender) paintMeshFace(op *render.Op, clip image.Rectangle) {
	var buffer [4]float64
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		centerY, crossings := float64(y)+0.5, buffer[:0]
		for i, p := range op.Points {
			q := op.Points[(i+1)%len(op.Points)]
			if p.Y > q.Y { // both faces of an edge must compute the same crossing
				p, q = q, p
			}
			if p.Y <= centerY && centerY < q.Y {
				x := p.X + (q.X-p.X)*(centerY-p.Y)/(q.Y-p.Y)
				crossings = append(crossings, render.ClampValue(x, float64(clip.Min.X), float64(clip.Max.X)))
			}
		}
		slices.Sort(crossings)
		for i := 1; i < len(crossings); i += 2 {
			start, end := computePixelSpan(crossings[i-1], crossings[i], clip.Min.X, clip.Max.X)
			b.fillSpan(y, start, max(start, end))
		}
	}
}
