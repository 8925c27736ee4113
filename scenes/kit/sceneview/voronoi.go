package sceneview

import (
	"math"

	"selforg/render"
)

// MaxVoronoiSiteCount is the site count above which ComputeVoronoiCells returns nil.
const MaxVoronoiSiteCount = 1000

// ComputeVoronoiCells returns the Voronoi cell of each site, clipped to Area. A NaN site has no cell and does not affect the others.
func (p *ScatterPlot) ComputeVoronoiCells(sites []render.Point) [][]render.Point {
	if len(sites) > MaxVoronoiSiteCount {
		return nil
	}
	cells := make([][]render.Point, len(sites))
	var buffer []render.Point
	for i, site := range sites {
		cell := []render.Point{p.Area.At(0, 0), p.Area.At(1, 0), p.Area.At(1, 1), p.Area.At(0, 1)}
		maxSiteDistance := math.Inf(1) // more distant sites cannot clip the cell
		for j, otherSite := range sites {
			if math.IsNaN(site.X) || otherSite == site && j < i {
				cell = nil
				break
			}
			if otherSite == site || !(site.Dist(otherSite) < maxSiteDistance) {
				continue
			}
			cell, buffer = ClipToBisector(buffer[:0], cell, site, otherSite), cell
			maxSiteDistance = 0
			for _, vertex := range cell {
				maxSiteDistance = max(maxSiteDistance, 2*vertex.Dist(site))
			}
		}
		cells[i] = cell
	}
	return cells
}

// DrawCellBorders draws the borders of cells.
func (p *ScatterPlot) DrawCellBorders(cells [][]render.Point, color render.Color) {
	innerCanvas := p.Canvas.WithClip(p.Area.Inset(2, 2))
	for _, cell := range cells {
		for i, vertex := range cell {
			innerCanvas.DrawLine(vertex, cell[(i+1)%len(cell)], 1, color)
		}
	}
}

// ClipToBisector appends to buffer the part of a polygon that is nearer to a than to b.
func ClipToBisector(buffer, vertices []render.Point, a, b render.Point) []render.Point {
	midpoint, normal := a.Lerp(b, 0.5), a.Sub(b)
	return render.ClipPolygon(buffer, vertices, func(p render.Point) float64 {
		return (p.X-midpoint.X)*normal.X + (p.Y-midpoint.Y)*normal.Y
	})
}
