package similarity

import (
	"cmp"
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/threshold"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var dualPlotPanel = sceneview.Panel{
	ID: "planes", Name: "By distance and by angle", HideHeader: true, MinSize: render.NewPoint(430, 220), AspectRatio: 1.8,
	Help:             "The same samples clustered twice: by their distance, and by their angle.",
	GetLegendEntries: listPlotLegendEntries,
	IsVisible:        ruleSetting.IsOneOf(ruleBoth),
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		for i := range 2 {
			drawScatterPlot(dc, c, r.GetCell(i, 2, 1, 18, 0), &dc.GetModel[*model]().clusterings[i])
		}
	},
}

var singlePlotPanel = sceneview.Panel{
	ID: "plane", Name: "Clusters in the input space", HideHeader: true, MinSize: render.NewPoint(210, 220),
	Help:             "The samples, colored by the cluster that each has joined.",
	GetLegendEntries: listPlotLegendEntries,
	IsVisible:        ruleSetting.IsOneOf(ruleEuclidean, ruleCosine),
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		drawScatterPlot(dc, c, r, &dc.GetModel[*model]().clusterings[0])
	},
}

func listPlotLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{
		{Label: i18n.Translate("waiting"), Color: dc.Data, Help: "A sample that has not been presented yet."},
		{
			Label: i18n.Translate("clusters A, B, …"), Color: dc.GetSeriesColor(0), Swatch: sceneview.SwatchClassMarker,
			Help: "Samples that were put together share a color and a letter.", SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("sample x"), Color: dc.Sample, Help: "The sample that the network sees now.",
			SlideVisibility: sceneview.OnSlideNever,
		},
		{
			Label: i18n.Translate("threshold"), Color: dc.Sample, Swatch: sceneview.SwatchRing,
			Help: "A cluster can take the sample only if all its members lie in here.",
		},
		{
			Label: i18n.Translate("within"), Color: dc.Truth, Swatch: sceneview.SwatchLine,
			Help: "This member is close enough to the sample.", SlideVisibility: sceneview.OnSlideWithTrace,
		},
		{
			Label: i18n.Translate("too far"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help: "This member is beyond the threshold, which rules out its cluster.", SlideVisibility: sceneview.OnSlideWithTrace,
		},
	}
}

// plotRenderer draws the scatter plot of one metric.
type plotRenderer struct {
	*sceneview.ScatterPlot
	viewState
	dc                 *sceneview.DrawContext
	m                  *model
	origin             render.Point
	samplePositions    []render.Point // of the presented samples
	showsSampleNumbers bool
}

func drawScatterPlot(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, clustering *tracedClustering) {
	m, descriptor := dc.GetModel[*model](), metricDescriptors[clustering.Metric]
	renderer := plotRenderer{
		viewState: computeViewState(dc, clustering), dc: dc, m: m, showsSampleNumbers: len(m.Sampler.Rows) <= maxNumberedSampleCount,
	}
	clusterCountText := sceneview.FormatFormula("[ink:%s]", i18n.FormatPlural(len(renderer.members), "cluster", "clusters"))
	thresholdText := descriptor.formatValue(clustering.Threshold)
	fullHeaderText := sceneview.FormatFormula("%s = %s,  %s", descriptor.thresholdSymbol, thresholdText, clusterCountText)
	dc.DrawHeader(c, &r, i18n.Translate(descriptor.name), fullHeaderText, clusterCountText)
	renderer.ScatterPlot = dc.NewScatterPlot(c, r, dc.GetProjection(newProjectionWithOrigin), &m.Sampler)
	renderer.origin = renderer.ProjectPoint(make([]float64, m.Sampler.GetDimension()))
	for _, sample := range m.presentedSamples {
		renderer.samplePositions = append(renderer.samplePositions, renderer.ProjectPoint(sample.x))
	}
	if m.Sampler.GetDimension() <= 2 {
		renderer.Canvas.DrawHairline(render.NewPoint(renderer.Area.X, renderer.origin.Y),
			render.NewPoint(renderer.Area.GetRight(), renderer.origin.Y), 1, dc.Border)
		renderer.Canvas.DrawHairline(render.NewPoint(renderer.origin.X, renderer.Area.Y),
			render.NewPoint(renderer.origin.X, renderer.Area.GetBottom()), 1, dc.Border)
	}
	renderer.drawRegions()
	handlePosition, center := renderer.drawThreshold()
	renderer.drawComparison()
	renderer.drawSamples()
	renderer.drawLabels()
	renderer.handleThresholdDrag(handlePosition, center)
	c.StrokeRect(renderer.Area, 0, 1, dc.Border)
	renderer.HandlePointer(sceneview.PointerOptions{CanPresent: true})
}

func (p *plotRenderer) usesAngleMetric() bool { return p.Metric == threshold.Angle }

func (p *plotRenderer) getMarkerRadius() float64 {
	if p.showsSampleNumbers {
		return 11
	}
	return render.ClampValue(min(p.Area.W, p.Area.H)/90, 2, 4)
}

// computeClusterPoints returns the member positions of cluster j. A sample being assigned is interpolated from the first member's
// position.
func (p *plotRenderer) computeClusterPoints(j int) []render.Point {
	var points []render.Point
	for _, i := range p.members[j] {
		points = append(points, p.samplePositions[i])
	}
	if lastIndex := len(points) - 1; p.dc.ShowsStepTrace() && p.assignProgress > 0 && j == p.trace.ClusterIndex {
		points[lastIndex] = points[0].Lerp(points[lastIndex], p.assignProgress)
	}
	return points
}

// drawRegions shades the convex hull of each cluster, which for the angle metric includes the origin.
func (p *plotRenderer) drawRegions() {
	if p.m.Sampler.GetDimension() > 2 && !p.showsSampleNumbers {
		return // projected regions would overlap
	}
	for j := range p.members {
		points, color := p.computeClusterPoints(j), p.dc.Background.MixWith(p.dc.GetSeriesColor(j), 0.2)
		hull := computeConvexHull(points)
		p.Canvas.FillPolygon(hull, color)
		p.Canvas.DrawPath(append(slices.Clip(hull), hull[0]), 2*p.getMarkerRadius()+10, color)
		if p.usesAngleMetric() && p.m.Sampler.GetDimension() == 2 {
			p.Canvas.FillPolygon(computeConvexHull(append(points, p.origin)), color)
			for _, point := range points[:min(len(points), maxNumberedSampleCount)] {
				p.Canvas.DrawLine(p.origin, point, 1.2, p.dc.Background.MixWith(p.dc.GetSeriesColor(j), 0.5))
			}
		}
	}
}

// computeConvexHull returns the hull vertices of points, by Andrew's monotone chain.
func computeConvexHull(points []render.Point) []render.Point {
	if len(points) < 3 {
		return points
	}
	points = slices.SortedFunc(slices.Values(points), func(a, b render.Point) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	var vertices []render.Point
	for range 2 {
		chainStart := len(vertices)
		for _, p := range points {
			for n := len(vertices); n >= chainStart+2; n-- {
				if u, v := vertices[n-1].Sub(vertices[n-2]), p.Sub(vertices[n-2]); u.X*v.Y > u.Y*v.X {
					break
				}
				vertices = vertices[:n-1]
			}
			vertices = append(vertices, p)
		}
		vertices = vertices[:len(vertices)-1]
		slices.Reverse(points)
	}
	return vertices
}

func (p *plotRenderer) drawSamples() {
	dc := p.dc
	for rowIndex, isPresented := range p.m.isRowPresented {
		if !isPresented {
			p.Canvas.FillCircle(p.ProjectPoint(p.m.Sampler.Rows[rowIndex]), min(p.getMarkerRadius(), 5), dc.Data)
		}
	}
	for j, members := range p.members {
		for _, i := range members {
			if p.showsSampleNumbers {
				p.Canvas.FillCircle(p.samplePositions[i], p.getMarkerRadius(), dc.GetSeriesColor(j))
			} else {
				p.Canvas.DrawMarker(p.samplePositions[i], j, p.getMarkerRadius(), dc.GetSeriesColor(j))
			}
		}
	}
	switch {
	case p.x == nil:
	case !p.showsSampleNumbers || dc.InferenceMode:
		p.MarkSample(p.x, p.presentProgress)
	case p.trace.ClusterIndex >= 0:
		p.Canvas.FillCircle(p.ProjectPoint(p.x), 5+(p.getMarkerRadius()-3)*p.presentProgress, dc.Sample)
		p.Canvas.FillCircle(p.ProjectPoint(p.x), (p.getMarkerRadius()-1)*p.assignProgress, dc.GetSeriesColor(p.trace.ClusterIndex))
	default:
		p.Canvas.FillCircle(p.ProjectPoint(p.x), p.getMarkerRadius()+2, dc.Sample)
	}
}

// drawLabels draws sample numbers and cluster letters if showsSampleNumbers, omitting labels that would overlap.
func (p *plotRenderer) drawLabels() {
	var occupiedBounds sceneview.OccupiedBounds
	drawLabel := func(position render.Point, text string, style render.TextStyle) {
		labelBounds := render.NewCenteredRect(position, style.MeasureText(text)+2, 14)
		isUnoccupied := p.Area.Inset(labelBounds.W/2+2, 9).Contains(position) && !occupiedBounds.OverlapsRect(labelBounds)
		if isUnoccupied {
			occupiedBounds = append(occupiedBounds, labelBounds)
			p.Canvas.DrawText(position, text, style.WithBold().AlignCenter())
		}
	}
	for i, samplePosition := range slices.Backward(p.samplePositions) {
		if p.showsSampleNumbers && (i < len(p.samplePositions)-1 || p.presentProgress > 0.8) {
			drawLabel(samplePosition, p.m.formatSampleName(i), p.dc.GetSmallStyle().WithColor(p.dc.Background))
		}
	}
	if !p.showsSampleNumbers {
		return
	}
	for j, members := range p.members {
		drawLabel(p.findLabelPosition(p.samplePositions[members[0]]), formatClusterName(j),
			p.dc.GetHeaderStyle().WithColor(p.dc.GetSeriesColor(j)))
	}
}

// findLabelPosition returns the position with the lowest sample density among eight around samplePosition. It includes
// unpresented rows, so the result is stable during a run.
func (p *plotRenderer) findLabelPosition(samplePosition render.Point) (bestPosition render.Point) {
	minDensity := math.Inf(1)
	for directionIndex := range 8 {
		candidate, density := samplePosition.Add(render.NewPolarPoint(28, float64(directionIndex)*math.Pi/4)), 0.0
		for _, x := range append(slices.Clip(p.m.Sampler.Rows), make([]float64, p.m.Sampler.GetDimension())) {
			density += math.Pow(p.ProjectPoint(x).Dist(candidate), -2)
		}
		if density < minDensity && p.Area.Inset(10, 10).Contains(candidate) {
			bestPosition, minDensity = candidate, density
		}
	}
	return bestPosition
}

// newProjectionWithOrigin returns a projection of the data that includes the origin, the vertex of all angles, and a margin for labels.
func newProjectionWithOrigin(m *model) *sceneview.Projection {
	sampler := &m.Sampler
	if sampler.GetDimension() > 2 {
		return sceneview.NewProjection(sampler.Table, sampler.Rows)
	}
	lowerBounds, upperBounds := slices.Clone(sampler.Summary.Min), slices.Clone(sampler.Summary.Max)
	for k := range lowerBounds {
		margin := 0.08 * (max(upperBounds[k], 0) - min(lowerBounds[k], 0))
		lowerBounds[k], upperBounds[k] = min(lowerBounds[k]-margin, -margin/4), max(upperBounds[k]+margin, margin/4)
	}
	return sceneview.NewProjection(sampler.Table, [][]float64{lowerBounds, upperBounds})
}
