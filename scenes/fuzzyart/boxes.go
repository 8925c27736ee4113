package fuzzyart

import (
	"cmp"
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// maxProjectedDimension is the highest dimension at which projected boxes remain distinguishable.
const maxProjectedDimension = 16

var boxesPanel = sceneview.Panel{
	ID: "boxes", Name: "Boxes in the input space", HideHeader: true, MinSize: render.NewPoint(200, 190), AspectRatio: 1,
	Help:        "Each category is the smallest box around the inputs that it has learned.",
	DrawContent: drawBoxes,
	IsVisible:   func(s settings.Values) bool { return s.GetTable().GetDimension() <= maxProjectedDimension },
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		m := dc.GetModel[*model]()
		switch boxEntry := newBoxLegendEntry(dc); {
		case m.Sampler.GetDimension() == 2:
			return m.ListPlotLegendEntries(dc, boxEntry, sceneview.LegendEntry{
				Label: i18n.Translate("its reach"), Color: dc.Foreground, Swatch: sceneview.SwatchDashes,
				Help:            "The box can take any input inside the dashes without failing the vigilance test.",
				SlideVisibility: sceneview.OnSlideWithTrace,
			})
		case m.Sampler.GetDimension() > 3:
			return m.ListPlotLegendEntries(dc, sceneview.LegendEntry{
				Label: i18n.Translate("shadow of a box"), Color: dc.Weights, Swatch: sceneview.SwatchLine,
				Help: "The outline of a box, projected onto this plane.",
			})
		default:
			return m.ListPlotLegendEntries(dc, boxEntry)
		}
	},
}

func newBoxLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("box w"), Color: dc.Weights, Swatch: sceneview.SwatchSquare,
		Help: "A category's weights, which hold two opposite corners of its box.",
	}
}

// boxPlot draws boxes of any dimension on a scatter plot.
type boxPlot struct {
	*sceneview.ScatterPlot
	axes []render.Point // projection of each axis's unit vector
}

func newBoxPlot(scatterPlot *sceneview.ScatterPlot, dimension int) boxPlot {
	p, x := boxPlot{ScatterPlot: scatterPlot}, make([]float64, dimension)
	origin := scatterPlot.ProjectPoint(x)
	for k := range x {
		x[k] = 1
		p.axes, x[k] = append(p.axes, scatterPlot.ProjectPoint(x).Sub(origin)), 0
	}
	return p
}

// computeOutline returns the closed polygon of the projection of box, built by concatenating the projected edges in order of
// angle.
func (p boxPlot) computeOutline(box art.Box) []render.Point {
	const barHeight = 36 // height of a one-dimensional box
	lowerCorner, upperCorner := box.GetCorners()
	var edges []render.Point
	for k, axis := range p.axes {
		edges = append(edges, axis.Mul(upperCorner[k]-lowerCorner[k]))
	}
	if len(edges) == 1 {
		edges = append(edges, render.NewPoint(0, barHeight))
	}
	corner := p.ProjectPoint(computeBoxCenter(box))
	for k, edge := range edges {
		if edge.Y < 0 || edge.Y == 0 && edge.X < 0 {
			edges[k] = edge.Mul(-1)
		}
		corner = corner.Sub(edges[k].Mul(0.5))
	}
	slices.SortFunc(edges, func(a, b render.Point) int {
		return cmp.Compare(math.Atan2(math.Abs(a.Y), a.X), math.Atan2(math.Abs(b.Y), b.X))
	})
	corners := []render.Point{corner}
	for _, direction := range []float64{1, -1} {
		for _, edge := range edges {
			corner = corner.Add(edge.Mul(direction))
			corners = append(corners, corner)
		}
	}
	return corners
}

func computeBoxCenter(box art.Box) []float64 {
	lowerCorner, upperCorner := box.GetCorners()
	return sceneview.InterpolateVectors(lowerCorner, upperCorner, 0.5)
}

// computeBounds returns the bounding rectangle of the projection of box.
func (p boxPlot) computeBounds(box art.Box) render.Rect {
	var halfWidth, halfHeight float64
	center := p.ProjectPoint(computeBoxCenter(box))
	for _, corner := range p.computeOutline(box) {
		halfWidth, halfHeight = max(halfWidth, corner.X-center.X), max(halfHeight, corner.Y-center.Y)
	}
	return render.NewCenteredRect(center, 2*halfWidth, 2*halfHeight)
}

// drawBox fills box and, unless lineWidth is 0, strokes its edges. A box smaller than 4·lineWidth is drawn as a marker.
func (p boxPlot) drawBox(box art.Box, color render.Color, fillOpacity, lineWidth float64) {
	switch r, markerSize := p.computeBounds(box), 4*lineWidth; {
	case max(r.W, r.H) < markerSize:
		p.Canvas.FillRect(render.NewCenteredRect(r.GetCenter(), markerSize, markerSize), 1, color)
	case len(p.axes) <= 2:
		p.Canvas.FillRect(r, 0, color.MultiplyAlpha(fillOpacity))
		if lineWidth > 0 {
			p.Canvas.StrokeRect(r.Inset(-lineWidth/2, -lineWidth/2), 1, lineWidth, color)
		}
	default:
		outline := p.computeOutline(box)
		p.Canvas.FillPolygon(outline, color.MultiplyAlpha(fillOpacity))
		if lineWidth > 0 {
			p.Canvas.DrawPath(outline, lineWidth, color)
			p.drawFrontEdges(box, color)
		}
	}
}

// drawFrontEdges draws the three edges at the corner of a 3-D box that is nearest to the viewer.
func (p boxPlot) drawFrontEdges(box art.Box, color render.Color) {
	if len(p.axes) != 3 {
		return
	}
	lowerCorner, upperCorner := box.GetCorners()
	nearestCorner, edges := slices.Clone(lowerCorner), make([]render.Point, 3)
	for k, axis := range p.axes {
		a, b := p.axes[(k+1)%3], p.axes[(k+2)%3]
		edges[k] = axis.Mul(upperCorner[k] - lowerCorner[k])
		if a.X*b.Y < a.Y*b.X { // the axis points at the viewer
			nearestCorner[k], edges[k] = upperCorner[k], edges[k].Mul(-1)
		}
	}
	for _, edge := range edges {
		p.Canvas.DrawLine(p.ProjectPoint(nearestCorner), p.ProjectPoint(nearestCorner).Add(edge), 1, color)
	}
}

// drawAcceptanceRegion outlines the inputs that a 2-D box accepts: those whose Manhattan distance from it is at most maxSideSum
// minus its side lengths.
func (p boxPlot) drawAcceptanceRegion(box art.Box, maxSideSum float64, color render.Color) {
	if len(p.axes) != 2 || box.SumSideLengths() > maxSideSum {
		return
	}
	r, margin := p.computeBounds(box), (maxSideSum-box.SumSideLengths())*p.Scale
	corners := []render.Point{
		r.At(0, 0).Shift(0, -margin), r.At(1, 0).Shift(0, -margin), r.At(1, 0).Shift(margin, 0), r.At(1, 1).Shift(margin, 0),
		r.At(1, 1).Shift(0, margin), r.At(0, 1).Shift(0, margin), r.At(0, 1).Shift(-margin, 0), r.At(0, 0).Shift(-margin, 0),
	}
	p.Canvas.WithClip(p.computeBounds(make(art.Box, 4))).DrawDashedPath(append(corners, corners[0]), 1.4, color)
}

// newProjection returns a projection that contains the unit cube in up to three dimensions, and the data otherwise.
func newProjection(m *model) *sceneview.Projection {
	extentPoints := m.Sampler.Rows
	if dimension := m.Sampler.GetDimension(); dimension <= 3 {
		extentPoints = [][]float64{make([]float64, dimension), slices.Repeat([]float64{1}, dimension)}
	}
	return sceneview.NewProjection(m.Sampler.Table, extentPoints)
}

func drawBoxes(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	p := newBoxPlot(dc.NewScatterPlot(c, r, dc.GetProjection(newProjection), &m.Sampler), m.Sampler.GetDimension())
	if len(p.axes) == 2 {
		p.Canvas.StrokeRect(p.computeBounds(make(art.Box, 4)), 0, 1, dc.Border)
	}
	p.DrawSamples(dc.ShowsOverlay(competitive.ClassesOverlayID))
	trial, _ := state.GetCurrentTrial()
	order := state.ComputeDrawingOrder()
	for _, j := range order {
		color, _ := state.GetUnitColors(dc, j)
		lineWidth := render.ClampValue(12/math.Sqrt(float64(len(order))), 1, 2)
		if j == trial.Category {
			lineWidth = 3
		}
		if expandedBox := state.computeExpandedBox(j); expandedBox != nil {
			p.drawBox(expandedBox, color, 0.2, 0)
		}
		p.drawBox(state.getDisplayedBox(j), color, 0.12, lineWidth)
	}
	for _, j := range order {
		switch {
		case j == trial.Category && dc.DraggedSettingKey != artview.VigilanceSetting.Key:
			p.drawAcceptanceRegion(state.getDisplayedBox(j), state.computeMaxSideSum(state.Vigilance), dc.Foreground)
		case j == dc.HoveredUnitNumber-1 || dc.DraggedSettingKey == artview.VigilanceSetting.Key:
			p.drawAcceptanceRegion(state.getDisplayedBox(j), state.computeMaxSideSum(m.Network.Vigilance), dc.Foreground)
		}
	}
	if dc.ShowsAggregates() {
		p.DrawSampleHistory(&m.SampleHistory, nil)
	}
	handles := sceneview.PointerOptions{CanPresent: true, CanDisable: true}
	for j, isDeleted := range state.Deleted {
		center := computeBoxCenter(state.getDisplayedBox(j))
		handles.UnitPositions = append(handles.UnitPositions, p.ProjectPoint(center))
		handles.Weights = append(handles.Weights, center)
		if isDeleted {
			p.Canvas.DrawMarker(p.ProjectPoint(center), 3, 5, dc.Muted)
		}
	}
	drawInput(dc, p, state)
	drawUnitNames(dc, p, state, order)
	p.HandlePointer(handles)
}

// drawInput marks the clamped input, its unclamped position, and the free unit if that is the current candidate.
func drawInput(dc *sceneview.DrawContext, p boxPlot, state viewState) {
	position := p.ProjectPoint(state.getClampedInput())
	if !unitCube.ContainsVector(state.X) {
		p.Canvas.DrawLine(p.ProjectPoint(state.X), position, 1.4, dc.Sample.MultiplyAlpha(state.GetInputProgress()))
		p.Canvas.StrokeCircle(p.ProjectPoint(state.X), 5, 1.6, dc.Sample.MultiplyAlpha(state.GetInputProgress()))
	}
	if trial, _ := state.GetCurrentTrial(); state.IsFree(trial.Category) {
		color, _ := state.GetUnitColors(dc, trial.Category)
		sideLength := 24.0
		if state.Phase == artview.PhaseRecognize {
			sideLength *= state.PhaseProgress
		}
		p.Canvas.StrokeRect(render.NewCenteredRect(position, sideLength, sideLength), 2, 3, color)
	}
	p.MarkSample(state.getClampedInput(), state.GetInputProgress())
}

// drawUnitNames labels the current candidate first, then the other boxes if there are at most maxLabelCount.
func drawUnitNames(dc *sceneview.DrawContext, p boxPlot, state viewState, order []int) {
	const maxLabelCount = 12
	labelLayout := artview.LabelLayout{Plot: p.ScatterPlot}
	if state.Phase != "" {
		labelLayout.ReserveBounds(render.NewCenteredRect(p.ProjectPoint(state.getClampedInput()), 14, 14))
	}
	drawName := func(j int, r render.Rect) {
		_, color := state.GetUnitColors(dc, j)
		positions := []render.Point{
			r.At(0.5, 0).Shift(0, -12), r.At(0.5, 1).Shift(0, 12), r.At(1, 0.5).Shift(18, 0), r.At(0, 0.5).Shift(-18, 0),
		}
		if r.W > 34 && r.H > 22 {
			positions = slices.Insert(positions, 0, r.GetCenter())
		}
		labelLayout.DrawLabel(artview.FormatUnitName(j), dc.GetSmallStyle().WithBold().WithColor(color), positions...)
	}
	trial, hasTrial := state.GetCurrentTrial()
	switch {
	case state.IsFree(trial.Category):
		drawName(trial.Category, render.NewCenteredRect(p.ProjectPoint(state.getClampedInput()), 22, 22))
	case hasTrial && !state.IsDeleted(trial.Category):
		drawName(trial.Category, p.computeBounds(state.getDisplayedBox(trial.Category)).Inset(-3, -3))
	}
	for _, j := range order {
		if j != trial.Category && len(order) <= maxLabelCount && !dc.IsHighSpeed() {
			drawName(j, p.computeBounds(state.getDisplayedBox(j)).Inset(-3, -3))
		}
	}
}
