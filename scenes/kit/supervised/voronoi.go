package supervised

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// boundaryWidth is the line width of a decision boundary.
const boundaryWidth = 1.8

func getRegionColor(c *render.Canvas, class int) render.Color {
	return c.Background.MixWith(c.GetSeriesColor(class), 0.15)
}

// VoronoiDiagram holds the exact decision regions of a classifier that predicts the class of the nearest site.
type VoronoiDiagram struct {
	Sites         []render.Point // NaN for an excluded site
	ClassIndices  []int
	Vertices      [][]render.Point // the polygon of each site's cell
	AdjacentSites [][]int          // the index of the site across the edge that starts at each vertex, or −1 at the plot border
}

// NewVoronoiDiagram partitions the plot among sites. classIndices holds the class of each site.
func NewVoronoiDiagram(plot *sceneview.ScatterPlot, sites []render.Point, classIndices []int) VoronoiDiagram {
	diagram := VoronoiDiagram{Sites: sites, ClassIndices: classIndices, Vertices: plot.ComputeVoronoiCells(sites)}
	for j, vertices := range diagram.Vertices {
		adjacentSites := make([]int, len(vertices))
		for i, vertex := range vertices {
			adjacentSites[i] = diagram.findAdjacentSite(j, vertex.Lerp(vertices[(i+1)%len(vertices)], 0.5))
		}
		diagram.AdjacentSites = append(diagram.AdjacentSites, adjacentSites)
	}
	return diagram
}

// findAdjacentSite returns the index of another site that has a cell and is as near to p as site j, or −1.
func (d VoronoiDiagram) findAdjacentSite(j int, p render.Point) int {
	maxDistance := p.Dist(d.Sites[j]) + 1e-6
	for otherIndex, site := range d.Sites {
		if math.Abs(site.X-p.X) <= maxDistance && otherIndex != j && d.Vertices[otherIndex] != nil && p.Dist(site) <= maxDistance {
			return otherIndex
		}
	}
	return -1
}

// FillCells fills each cell with the region color of its class.
func (d VoronoiDiagram) FillCells(plot *sceneview.ScatterPlot) {
	areas := make([]float64, len(plot.Canvas.Series))
	for j, vertices := range d.Vertices {
		areas[d.ClassIndices[j]] += computeSignedArea(vertices)
	}
	largestClass := floats.MaxIdx(areas)
	if areas[largestClass] == 0 {
		return
	}
	plot.Canvas.FillRect(plot.Area, 0, getRegionColor(plot.Canvas, largestClass)) // faster than filling each cell of largestClass
	for j, vertices := range d.Vertices {
		if d.ClassIndices[j] != largestClass {
			plot.Canvas.FillPolygon(vertices, getRegionColor(plot.Canvas, d.ClassIndices[j]))
		}
	}
}

// DrawEdges draws the edges between cells of one class if isWithinClass, and otherwise the decision boundary.
func (d VoronoiDiagram) DrawEdges(plot *sceneview.ScatterPlot, isWithinClass bool) {
	for j, vertices := range d.Vertices {
		for i, adjacentSite := range d.AdjacentSites[j] {
			if adjacentSite < j || (d.ClassIndices[adjacentSite] == d.ClassIndices[j]) != isWithinClass {
				continue
			}
			if a, b := vertices[i], vertices[(i+1)%len(vertices)]; isWithinClass {
				plot.Canvas.DrawLine(a, b, 1, plot.Canvas.Background.MixWith(plot.Canvas.GetSeriesColor(d.ClassIndices[j]), 0.4))
			} else {
				plot.Canvas.DrawLine(a, b, boundaryWidth, plot.Canvas.Foreground)
			}
		}
	}
}

// computeSignedArea returns the area of a polygon. It is positive if vertices run clockwise on screen.
func computeSignedArea(vertices []render.Point) float64 {
	sum := 0.0
	for i, p := range vertices {
		q := vertices[(i+1)%len(vertices)]
		sum += p.X*q.Y - q.X*p.Y
	}
	return sum / 2
}
