package lvq

import (
	"math"
	"slices"

	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

func getWindowColor(theme *render.Theme) render.Color {
	return theme.Background.MixWith(theme.Winner, 0.27)
}

// drawWindow shades the region where the two nearest prototypes differ in class and the ratio of their distances exceeds
// minRatio. Only samples in it move the boundary.
func drawWindow(plot *sceneview.ScatterPlot, cells supervised.VoronoiDiagram, minRatio float64) {
	if minRatio > 0.999 {
		return
	}
	for j, neighbors := range cells.AdjacentSites {
		for _, neighbor := range neighbors {
			if neighbor < 0 || cells.ClassIndices[neighbor] == cells.ClassIndices[j] {
				continue
			}
			region := cells.Vertices[j] // clipped below to where neighbor is the second nearest
			for _, otherNeighbor := range neighbors {
				if otherNeighbor >= 0 && otherNeighbor != neighbor {
					region = sceneview.ClipToBisector(nil, region, cells.Sites[neighbor], cells.Sites[otherNeighbor])
				}
			}
			plot.Canvas.FillPolygon(subtractPolygon(region, computeApolloniusCircle(cells.Sites[j], cells.Sites[neighbor], minRatio)),
				getWindowColor(plot.Canvas.Theme))
		}
	}
}

// computeApolloniusCircle returns the counterclockwise circle of points p with ‖p − a‖ = ratio · ‖p − b‖. ratio must be below 1.
func computeApolloniusCircle(a, b render.Point, ratio float64) []render.Point {
	scale := 1 / (1 - ratio*ratio)
	return render.NewArcPath(b.Lerp(a, scale), a.Dist(b)*ratio*scale, 2*math.Pi, 0)
}

// subtractPolygon returns a single outline of the convex, clockwise polygon vertices minus the counterclockwise polygon hole.
func subtractPolygon(vertices, hole []render.Point) []render.Point {
	for i, vertex := range vertices {
		edge := vertices[(i+1)%len(vertices)].Sub(vertex)
		if edge.Dist(render.Point{}) > 1e-6 {
			hole = render.ClipPolygon(nil, hole, func(p render.Point) float64 { return edge.X*(p.Y-vertex.Y) - edge.Y*(p.X-vertex.X) })
		}
	}
	if len(vertices) == 0 || len(hole) == 0 {
		return vertices
	}
	return slices.Concat(vertices, vertices[:1], hole, hole[:1])
}
