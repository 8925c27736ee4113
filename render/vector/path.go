// Package vector writes display lists as SVG and PDF. Text becomes outlines, so a file needs no fonts.
package vector

import "selforg/render"

// vectorPath is a path that is filled, or stroked if strokeWidth is not 0.
type vectorPath struct {
	segments    []render.PathSegment
	isClosed    bool
	strokeWidth float64
}

// convertToPath returns the outline of op.
func convertToPath(op *render.Op) vectorPath {
	path := vectorPath{isClosed: op.Kind != render.OpPolyline, strokeWidth: op.Width}
	switch op.Kind {
	case render.OpBox:
		path.addRoundedRect(op.Bounds.Inset(op.Width/2, op.Width/2), max(0, op.Radius-op.Width/2))
	case render.OpCircle:
		path.addRoundedRect(render.NewCenteredRect(op.A, 2*op.Radius, 2*op.Radius), op.Radius)
	case render.OpPolyline, render.OpPolygon:
		for _, p := range op.Points {
			path.addLine(p)
		}
	case render.OpBitmap: // bitmaps appear only in raster output, and have no outline
	case render.OpText:
		for _, glyph := range op.Text.Glyphs {
			transformPoint := func(p render.Point) render.Point { return op.A.Add(glyph.Offset.Add(p).Mul(op.Radius)) }
			for _, segment := range glyph.Segments {
				path.segments = append(path.segments, render.PathSegment{
					IsMoveTo: segment.IsMoveTo,
					C1:       transformPoint(segment.C1),
					C2:       transformPoint(segment.C2),
					End:      transformPoint(segment.End),
				})
			}
		}
	}
	return path
}

func (path *vectorPath) addLine(p render.Point) {
	if n := len(path.segments); n == 0 {
		path.segments = append(path.segments, render.PathSegment{IsMoveTo: true, End: p})
	} else {
		path.segments = append(path.segments, render.PathSegment{C1: path.segments[n-1].End, C2: p, End: p})
	}
}

// isLineSegment reports whether segment is a straight line, as addLine creates.
func isLineSegment(segment render.PathSegment) bool { return segment.C2 == segment.End }

func (path *vectorPath) addRoundedRect(r render.Rect, radius float64) {
	const kappa = 0.5523 // control point distance of a Bézier curve that approximates a quarter circle
	corners := [...]render.Point{r.At(0, 0), r.At(1, 0), r.At(1, 1), r.At(0, 1)}
	for i, corner := range corners {
		arcStart, arcEnd := corner.MoveToward(corners[(i+3)%4], radius), corner.MoveToward(corners[(i+1)%4], radius)
		path.addLine(arcStart)
		if radius > 0 {
			path.segments = append(path.segments, render.PathSegment{
				C1: arcStart.Lerp(corner, kappa), C2: arcEnd.Lerp(corner, kappa), End: arcEnd,
			})
		}
	}
}

// getEffectiveClip returns op.Clip, or the zero Rect if op lies entirely inside it.
func getEffectiveClip(op *render.Op) render.Rect {
	bounds, clip := op.Bounds, op.Clip
	if bounds.X >= clip.X && bounds.Y >= clip.Y && bounds.GetRight() <= clip.GetRight() && bounds.GetBottom() <= clip.GetBottom() {
		return render.Rect{}
	}
	return clip
}
