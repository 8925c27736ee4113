package supervised

import (
	"math"
	"testing"

	"selforg/internal/nets/nettest"
	"selforg/render"
)

// newUnitGrid returns a grid on the integers 0 to 40 whose screen positions equal its coordinates.
func newUnitGrid() Grid {
	g := Grid{cellSize: 1}
	for i := range 41 {
		g.Xs, g.Ys = append(g.Xs, float64(i)), append(g.Ys, float64(i))
	}
	return g
}

func TestRegionContoursMatchAnalyticBoundary(t *testing.T) {
	// Class 1 is a ring from radius 5 to 15, with class 0 inside and around it.
	g, center := newUnitGrid(), render.NewPoint(20.3, 19.6)
	computeMargin := func(x []float64) float64 { return 5 - math.Abs(center.Dist(render.NewPoint(x[0], x[1]))-10) }
	classifyPoints := func(points [][]float64) (classes []int) {
		for _, x := range points {
			classes = append(classes, FindBestClass([]float64{0, computeMargin(x)}))
		}
		return classes
	}
	var scores [][]float64
	for _, x := range g.ListPoints() {
		scores = append(scores, []float64{0, computeMargin(x)})
	}
	for name, regions := range map[string]Regions{
		"by score": g.TraceRegionsByScore(scores), "by class": g.TraceRegionsByClass(classifyPoints(g.ListPoints()), classifyPoints),
	} {
		if p := regions.polygons; len(p) != 3 || p[0].class != 0 || p[1].class != 1 || p[2].class != 0 {
			t.Fatalf("%s: %d polygons, expected 3 of classes 0, 1 and 0", name, len(p))
		}
		for i, radius := range []float64{15, 5} {
			for _, p := range regions.polygons[i+1].outline {
				nettest.AssertNear(t, name+": the radius", p.Dist(center), radius, 0.035)
			}
		}
	}
}

func TestVoronoiDiagramFindsAdjacentSites(t *testing.T) {
	diagram := VoronoiDiagram{Sites: []render.Point{{X: 0}, {X: 4}, {X: 10}}, Vertices: [][]render.Point{{}, {}, {}}}
	actual := [...]int{
		diagram.findAdjacentSite(1, render.NewPoint(2, 5)), diagram.findAdjacentSite(1, render.NewPoint(7, 1)),
		diagram.findAdjacentSite(1, render.NewPoint(5, 9)),
	}
	if actual != [...]int{0, 2, -1} {
		t.Errorf("adjacent sites = %v, expected [0 2 -1]", actual)
	}
}
