package app

import (
	"image"

	"selforg/render"
	"selforg/render/raster"
)

// DrawIcon returns the program's icon, a 3×3 lattice with its winner, as a square of sizePixels.
func DrawIcon(sizePixels int) image.Image {
	var displayList render.DisplayList
	c := displayList.BeginFrame(sizePixels, sizePixels, float64(sizePixels)/100, render.LightTheme)
	c.FillRect(render.Rect{X: 4, Y: 4, W: 92, H: 92}, 20, c.Weights)
	units := [9]render.Point{
		{X: 24, Y: 28}, {X: 48, Y: 22}, {X: 75, Y: 25},
		{X: 22, Y: 53}, {X: 52, Y: 49}, {X: 78, Y: 50},
		{X: 27, Y: 77}, {X: 53, Y: 78}, {X: 76, Y: 74},
	}
	for i := range 3 {
		c.DrawPath(units[3*i:3*i+3], 4, render.White)
		c.DrawPath([]render.Point{units[i], units[i+3], units[i+6]}, 4, render.White)
	}
	for _, unit := range units {
		c.FillCircle(unit, 6, render.White)
	}
	c.FillCircle(units[4], 11, c.Winner)
	var painter raster.Painter
	painter.PaintList(&displayList)
	return painter.Image
}
