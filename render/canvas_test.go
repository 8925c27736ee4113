package render_test

import (
	"testing"

	"selforg/render"
)

func TestAdjacentRectsSnapWithoutGap(t *testing.T) {
	for width := 100.0; width < 700; width++ {
		var list render.DisplayList
		c := list.BeginFrame(800, 100, 1, render.LightTheme)
		sideLength := width / 10
		for i := range 10 {
			c.FillRect(render.NewCenteredRect(render.NewPoint(22+(float64(i)+0.5)*sideLength, 50), sideLength, sideLength), 0, render.White)
		}
		for i, op := range list.Ops[1:] {
			if previousRight := list.Ops[i].Bounds.GetRight(); op.Bounds.X != previousRight {
				t.Fatalf("row width %g: a rectangle ends at x = %g, but the next starts at %g", width, previousRight, op.Bounds.X)
			}
		}
	}
}
