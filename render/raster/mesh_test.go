package raster

import (
	"math/rand/v2"
	"testing"

	"selforg/render"
)

func TestMeshFacesCoverEachPixelOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var list render.DisplayList
		c := list.BeginFrame(60, 40, 1, render.LightTheme)
		corners := []render.Point{{X: -1, Y: -1}, {X: 61, Y: -1}, {X: 61, Y: 41}, {X: -1, Y: 41}}
		center := render.NewPoint(60*random.Float64(), 40*random.Float64())
		color := render.Color{A: 100}
		c.FillMeshFace([]render.Point{corners[0], corners[1], corners[2], center}, color)
		c.FillMeshFace([]render.Point{corners[2], corners[3], center}, color)
		c.FillMeshFace([]render.Point{corners[3], corners[0], center}, color)
		var painter Painter
		painter.PaintList(&list)
		for i := 3; i < len(painter.Image.Pix); i += 4 {
			if alpha := painter.Image.Pix[i]; alpha < 99 || alpha > 101 {
				t.Fatalf("center %v: pixel %d has alpha %d, expected 100", center, i/4, alpha)
			}
		}
	}
}
