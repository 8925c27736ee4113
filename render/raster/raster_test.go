package raster

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/render"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

var black = render.Color{A: 255}

func paintImage(scale float64, drawShapes func(c *render.Canvas)) *image.RGBA {
	var list render.DisplayList
	var painter Painter
	drawShapes(list.BeginFrame(200, 200, scale, render.LightTheme))
	painter.PaintList(&list)
	return painter.Image
}

func TestCoverageEqualsShapeArea(t *testing.T) {
	center := render.NewPoint(90.3, 100.6)
	for name, testCase := range map[string]struct {
		area      float64
		drawShape func(c *render.Canvas)
	}{
		"disc":       {math.Pi * 900, func(c *render.Canvas) { c.FillCircle(center, 30, black) }},
		"ring":       {2 * math.Pi * 50 * 3, func(c *render.Canvas) { c.StrokeCircle(center, 50, 3, black) }},
		"line":       {100*4 + math.Pi*4, func(c *render.Canvas) { c.DrawLine(center, center.Shift(60, -80), 4, black) }},
		"horizontal": {70*2 + math.Pi, func(c *render.Canvas) { c.DrawLine(center, center.Shift(70, 0), 2, black) }},
		"very long":  {200 * 3, func(c *render.Canvas) { c.DrawLine(render.NewPoint(-1e5, 50), render.NewPoint(1e5, 50), 3, black) }},
		"retraced": {(70*6 + math.Pi*9) / 2, func(c *render.Canvas) {
			c.DrawPath([]render.Point{center, center.Shift(0, 70), center}, 6, black.MultiplyAlpha(0.5))
		}},
		"rounded box": {80*60 - (4-math.Pi)*400, func(c *render.Canvas) { c.FillRect(render.NewCenteredRect(center, 80, 60), 20, black) }},
		"outline":     {80*60 - 76*56, func(c *render.Canvas) { c.StrokeRect(render.NewCenteredRect(center, 80, 60), 0, 2, black) }},
		"hexagon":     {1.5 * math.Sqrt(3) * 1600, func(c *render.Canvas) { c.FillHexagon(center, 40, black) }},
		"clipped": {math.Pi * 900 / 4, func(c *render.Canvas) {
			c.WithClip(render.Rect{W: 50, H: 50}).FillCircle(render.NewPoint(50, 50), 30, black)
		}},
		"not finite": {0, func(c *render.Canvas) { c.DrawLine(center, render.NewPoint(math.NaN(), math.Inf(1)), 3, black) }},
	} {
		coveredArea := 0.0
		for pixel := range slices.Chunk(paintImage(1, testCase.drawShape).Pix, 4) {
			coveredArea += float64(pixel[3]) / 255
		}
		nettest.AssertNear(t, name, coveredArea, testCase.area, 0.01*testCase.area)
	}
}

func TestHairlinesArePixelAlignedAtFractionalScales(t *testing.T) {
	for _, scale := range []float64{1, 1.25, 1.5, 2} {
		bitmap := paintImage(scale, func(c *render.Canvas) {
			c.DrawHairline(render.NewPoint(3.3, 7.7), render.NewPoint(80, 7.7), 1, black)
			c.StrokeRect(render.Rect{X: 10.1, Y: 20.3, W: 33.3, H: 41.7}, 0, 1, black)
		})
		if slices.ContainsFunc(bitmap.Pix, func(v byte) bool { return v != 0 && v != 255 }) || !slices.Contains(bitmap.Pix, 255) {
			t.Errorf("scale %g: a line is antialiased or missing", scale)
		}
	}
}

func generateShape(t *rapid.T) func(c *render.Canvas) {
	pointGenerator := rapid.Custom(func(t *rapid.T) render.Point {
		return render.NewPoint(float64(rapid.IntRange(-300, 2300).Draw(t, "x"))/10, float64(rapid.IntRange(-300, 2300).Draw(t, "y"))/10)
	})
	points := rapid.SliceOfN(pointGenerator, 3, 5).Draw(t, "points")
	size := float64(rapid.IntRange(1, 400).Draw(t, "size")) / 10
	color := render.GetViridisColor(size / 40).MultiplyAlpha(rapid.SampledFrom([]float64{1, 0.4}).Draw(t, "alpha"))
	bounds := render.NewCenteredRect(points[0], points[1].X, points[1].Y)
	kind := rapid.IntRange(0, 7).Draw(t, "kind")
	return func(c *render.Canvas) {
		[]func(){
			func() { c.FillRect(bounds, size, color) },
			func() { c.StrokeRect(bounds, size, 2, color) },
			func() { c.FillCircle(points[0], size, color) },
			func() { c.StrokeCircle(points[0], 3*size, 2, color) },
			func() { c.DrawLine(points[0], points[1], size/4, color) },
			func() { c.WithClip(bounds).DrawPath(points, size/4, color) },
			func() { c.FillPolygon(points, color) },
			func() { c.DrawText(points[0], "Wη∧学", render.TextStyle{Size: size + 5, Color: color}) },
		}[kind]()
	}
}

func TestIncrementalRepaintEqualsFullRepaint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list render.DisplayList
		var painter Painter
		shapes := rapid.SliceOfN(rapid.Custom(generateShape), 2, 8).Draw(t, "shapes")
		drawShapes := func(c *render.Canvas) {
			for _, drawShape := range shapes {
				drawShape(c)
			}
		}
		for range 4 {
			shapes[rapid.IntRange(0, len(shapes)-1).Draw(t, "replaced")] = generateShape(t)
			shapes[0], shapes[1] = shapes[1], shapes[0]
			drawShapes(list.BeginFrame(200, 200, 1, render.LightTheme))
			painter.PaintList(&list)
			if !bytes.Equal(painter.Image.Pix, paintImage(1, drawShapes).Pix) {
				t.Fatal("the incremental repaint differs from a full repaint")
			}
			if dirtyRects := painter.PaintList(&list); dirtyRects != nil {
				t.Fatalf("an unchanged list repainted %v, expected nil", dirtyRects)
			}
		}
	})
}
