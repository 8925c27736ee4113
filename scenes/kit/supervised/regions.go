package supervised

import (
	"cmp"
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// Grid is a row-major lattice of evenly spaced two-dimensional points in scaled input units. It extends two cells beyond the plot
// border.
type Grid struct {
	Xs, Ys []float64

	origin   render.Point // the screen position of the first point
	cellSize float64
}

// NewGrid covers the plot with points cellSize screen units apart. On a plot larger than 600 × 430, the spacing grows to bound
// the point count.
func NewGrid(plot *sceneview.ScatterPlot, cellSize float64) Grid {
	const margin, referenceArea = 2, 600 * 430
	cellSize *= max(1, math.Sqrt(plot.Area.W*plot.Area.H/referenceArea))
	g := Grid{origin: plot.Area.At(0, 0).Shift(-margin*cellSize, -margin*cellSize), cellSize: cellSize}
	firstPoint, step := plot.UnprojectPoint(g.origin), cellSize/plot.Scale
	for i := range int(plot.Area.W/cellSize) + 2*margin + 2 {
		g.Xs = append(g.Xs, firstPoint[0]+float64(i)*step)
	}
	for i := range int(plot.Area.H/cellSize) + 2*margin + 2 {
		g.Ys = append(g.Ys, firstPoint[1]-float64(i)*step)
	}
	return g
}

// IsEqual reports whether both grids have the same points at the same screen positions.
func (g Grid) IsEqual(other Grid) bool {
	return g.origin == other.origin && g.cellSize == other.cellSize && slices.Equal(g.Xs, other.Xs) && slices.Equal(g.Ys, other.Ys)
}

// ListPoints returns every grid point in row-major order.
func (g Grid) ListPoints() [][]float64 {
	points := dataset.NewRows(len(g.Xs)*len(g.Ys), 2)
	for i, point := range points {
		point[0], point[1] = g.getPoint(i).X, g.getPoint(i).Y
	}
	return points
}

func (g Grid) getPoint(i int) render.Point {
	return render.NewPoint(g.Xs[i%len(g.Xs)], g.Ys[i/len(g.Xs)])
}

// Regions holds the decision regions of a classifier, traced on a Grid.
type Regions struct {
	polygons []regionPolygon // by descending area, so that each is painted over those that enclose it
}

// regionPolygon is the outer contour of a connected region; it encloses the region's holes.
type regionPolygon struct {
	class   int
	outline []render.Point
	area    float64
}

// TraceRegionsByClass traces the regions from classes, the class of each grid point or −1. It locates the boundary between
// adjacent points by bisection, calling classifyPoints for the midpoints.
func (g Grid) TraceRegionsByClass(classes []int, classifyPoints func(points [][]float64) []int) Regions {
	const bisectionCount = 4
	columnCount := len(g.Xs)
	var pairs [][2]int
	for p, class := range classes {
		if (p+1)%columnCount != 0 && classes[p+1] != class {
			pairs = append(pairs, [2]int{p, p + 1})
		}
		if p+columnCount < len(classes) && classes[p+columnCount] != class {
			pairs = append(pairs, [2]int{p, p + columnCount})
		}
	}
	fractions, points := slices.Repeat([]float64{0.5}, len(pairs)), dataset.NewRows(len(pairs), 2)
	for bisection := range bisectionCount {
		for i, pair := range pairs {
			midpoint := g.getPoint(pair[0]).Lerp(g.getPoint(pair[1]), fractions[i])
			points[i][0], points[i][1] = midpoint.X, midpoint.Y
		}
		step := math.Ldexp(0.25, -bisection)
		for i, class := range classifyPoints(points) {
			if class == classes[pairs[i][0]] {
				fractions[i] += step
			} else {
				fractions[i] -= step
			}
		}
	}
	return g.traceContours(classes, func(p, q int) float64 {
		i, _ := slices.BinarySearchFunc(pairs, [2]int{min(p, q), max(p, q)}, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
		if p > q {
			return 1 - fractions[i]
		}
		return fractions[i]
	})
}

// TraceRegionsByScore traces the regions from the class scores of each grid point; the highest score wins. Either all rows of
// scores are nil or none is. Linear interpolation of the scores gives a smooth boundary on a coarse grid.
func (g Grid) TraceRegionsByScore(scores [][]float64) Regions {
	classes := make([]int, len(scores))
	for i := range classes {
		classes[i] = FindBestClass(scores[i])
	}
	return g.traceContours(classes, func(p, q int) float64 {
		marginAtP := scores[p][classes[p]] - scores[p][classes[q]]
		marginAtQ := scores[q][classes[q]] - scores[q][classes[p]]
		if fraction := marginAtP / (marginAtP + marginAtQ); fraction >= 0 && fraction <= 1 {
			return fraction
		}
		return 0.5
	})
}

// directionOffsets holds the grid offsets for up, right, down and left.
var directionOffsets = [4]struct{ x, y int }{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// traceContours traces every region clockwise. findCrossing returns the fraction of the distance from point p to its neighbor q
// at which the class changes.
func (g Grid) traceContours(classes []int, findCrossing func(p, q int) float64) Regions {
	columnCount, rowCount := len(g.Xs), len(g.Ys)
	isOnGrid := func(x, y int) bool { return x >= 0 && x < columnCount && y >= 0 && y < rowCount }
	var regions Regions
	isVisited := make([]bool, len(classes)) // whether a contour runs along the top edge of each point
	for startIndex, class := range classes {
		if class < 0 || isVisited[startIndex] || startIndex >= columnCount && classes[startIndex-columnCount] == class {
			continue
		}
		isInside := func(x, y int) bool { return isOnGrid(x, y) && classes[y*columnCount+x] == class }
		var outline []render.Point
		for x, y, directionIndex := startIndex%columnCount, startIndex/columnCount, 0; directionIndex != 0 || !isVisited[y*columnCount+x]; {
			outward := directionOffsets[directionIndex]
			tangent := directionOffsets[(directionIndex+1)%4]
			fraction := 0.5
			if isOnGrid(x+outward.x, y+outward.y) {
				fraction = findCrossing(y*columnCount+x, (y+outward.y)*columnCount+x+outward.x)
			}
			isVisited[y*columnCount+x] = isVisited[y*columnCount+x] || directionIndex == 0
			outline = append(outline,
				g.origin.Shift(g.cellSize*(float64(x)+fraction*float64(outward.x)), g.cellSize*(float64(y)+fraction*float64(outward.y))))
			switch {
			case !isInside(x+tangent.x, y+tangent.y):
				directionIndex = (directionIndex + 1) % 4
			case isInside(x+tangent.x+outward.x, y+tangent.y+outward.y):
				x, y, directionIndex = x+tangent.x+outward.x, y+tangent.y+outward.y, (directionIndex+3)%4
			default:
				x, y = x+tangent.x, y+tangent.y
			}
		}
		if signedArea := computeSignedArea(outline); signedArea > 0 { // the contour of a hole is counterclockwise
			regions.polygons = append(regions.polygons, regionPolygon{class, append(outline, outline[0]), signedArea})
		}
	}
	slices.SortStableFunc(regions.polygons, func(a, b regionPolygon) int { return cmp.Compare(b.area, a.area) })
	return regions
}

// FillRegions fills each region with the region color of its class.
func (r Regions) FillRegions(plot *sceneview.ScatterPlot) {
	for i, polygon := range r.polygons {
		if i == 0 {
			plot.Canvas.FillRect(plot.Area, 0, getRegionColor(plot.Canvas, polygon.class)) // faster than filling the largest polygon
		} else {
			plot.Canvas.FillPolygon(polygon.outline, getRegionColor(plot.Canvas, polygon.class))
		}
	}
}

// DrawBoundary draws the decision boundary with the default line width multiplied by widthScale.
func (r Regions) DrawBoundary(plot *sceneview.ScatterPlot, widthScale float64, color render.Color) {
	for _, polygon := range r.polygons[min(1, len(r.polygons)):] { // the other polygons already cover the boundary of the largest
		plot.Canvas.DrawPath(polygon.outline, widthScale*boundaryWidth, color)
	}
}
