package sceneview

import (
	"slices"

	"selforg/render"
)

// OccupiedBounds lists the rectangles that the next label must not overlap.
type OccupiedBounds []render.Rect

// OverlapsRect reports whether bounds overlaps any of the rectangles.
func (t OccupiedBounds) OverlapsRect(bounds render.Rect) bool {
	return slices.ContainsFunc(t, func(r render.Rect) bool { return !r.Intersect(bounds).IsEmpty() })
}
