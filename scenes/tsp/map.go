package tsp

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/tour"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var mapPanel = sceneview.Panel{
	ID: "map", Name: "Ring among the cities", HideHeader: true, MinSize: render.NewPoint(210, 200), AspectRatio: 1,
	Help: "A closed chain of units, each drawn at its weights, which the cities pull toward them.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		entries := dc.GetModel[*model]().ListLegendEntries(dc, "winner and neighbors")
		entries[0] = sceneview.LegendEntry{
			Label: i18n.Translate("cities"), Color: dc.Foreground, Swatch: sceneview.SwatchRing,
			Help: "The points that the tour must visit; each is a sample.",
		}
		return entries
	},
	DrawContent: drawMap,
}

const tourHelp = "The cities, joined in the order of their winners along the ring."

var tourOverlay = sceneview.Panel{
	ID: "tour", Name: "Tour", IsOverlay: true, Help: tourHelp,
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{{Label: i18n.Translate("tour"), Color: dc.Truth, Swatch: sceneview.SwatchLine, Help: tourHelp}}
	},
}

var namesOverlay = sceneview.Panel{
	ID: "names", Name: "Names of the cities", IsOverlay: true, Help: "Writes each city's label beside it.",
	IsVisible: func(s settings.Values) bool { return s.GetTable().LabelColumnNumber > 0 && !s.GetTable().IsSynthetic },
}

type viewCache struct {
	visitOrder sceneview.Memo[tourKey, []int]
}

// tourKey identifies the weights and the cities from which a tour was computed.
type tourKey struct {
	snapshot *competitive.MetricsSnapshot
	cities   *dataset.Table
}

// getDisplayedTour returns the visit order to draw. During high-speed playback it changes only with the periodic snapshots.
func getDisplayedTour(dc *sceneview.DrawContext) []int {
	m := dc.GetModel[*model]()
	snapshot := m.GetSnapshot(dc)
	return dc.GetViewCache[viewCache]().visitOrder.GetOrCompute(tourKey{snapshot, m.Sampler.Table}, func() []int {
		return tour.ComputeVisitOrder(snapshot.Codebook, m.Sampler.Rows)
	})
}

func drawMap(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	plot := m.NewScatterPlot(dc, c, r)
	c = plot.Canvas
	weights := m.Codebook.GetWeightRows()
	positions, cityPositions := plot.ProjectPoints(weights), plot.ProjectPoints(m.Sampler.Rows)
	if dc.ShowsStepTrace() {
		competitive.InterpolatePositions(plot, positions, m.lastTrace.PreviousCodebook.GetWeightRows(), dc.GetPhaseProgress(phaseAdapt))
	} else if dc.PendingStepFraction > 0 && m.lastTrace != nil {
		competitive.InterpolatePositions(plot, positions, m.lastTrace.PreviousCodebook.GetWeightRows(), 1-dc.PendingStepFraction)
	}
	cityRadius := render.ClampValue(min(r.W, r.H)/math.Sqrt(float64(len(cityPositions)))/11, 1.6, 5.5)

	m.DrawBackground(dc, plot, positions)
	if dc.ShowsOverlay(tourOverlay.ID) {
		order := getDisplayedTour(dc)
		for i, city := range order {
			c.DrawLine(cityPositions[city], cityPositions[order[(i+1)%len(order)]], 1.3*cityRadius, dc.Background.MixWith(dc.Truth, 0.3))
		}
	}
	state.DrawHalos(c, positions, cityRadius/2, 7)
	for j, position := range positions {
		c.DrawLine(position, positions[(j+1)%len(positions)], max(1, 0.38*cityRadius), dc.Weights)
	}
	for _, city := range cityPositions {
		c.FillCircle(city, cityRadius, dc.Background)
		c.StrokeCircle(city, cityRadius, 0.34*cityRadius, dc.Foreground)
	}
	for _, position := range positions {
		c.FillCircle(position, 0.5*cityRadius, dc.Weights)
	}
	m.DrawUnitStatus(dc, plot, positions, cityRadius/2)
	if dc.ShowsOverlay(namesOverlay.ID) {
		drawCityNames(dc, plot, cityPositions, cityRadius)
	}
	if dc.ShowsAggregates() {
		plot.DrawSampleHistory(&m.SampleHistory, positions)
	}
	state.DrawCompetition(plot, positions)
	if dc.IsInteractive() && len(cityPositions) < 3 && m.Codebook.GetDimension() == 2 {
		c.DrawText(plot.Area.At(0.5, 1).Shift(0, -12), i18n.Translate("click to add cities"), dc.GetSmallStyle().AlignCenter())
	}
	plot.HandlePointer(sceneview.PointerOptions{UnitPositions: positions, Weights: weights, CanMove: true, CanDisable: true})
	plot.AddOnClick()
}

// drawCityNames draws each city's label at the first of eight offsets that overlaps nothing, and omits it if there is none.
func drawCityNames(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, cityPositions []render.Point, cityRadius float64) {
	const maxNameCount, labelHeight = 100, 18
	if len(cityPositions) > maxNameCount {
		return
	}
	style := dc.GetSmallStyle().WithMedium().WithColor(dc.Foreground).AlignCenter()
	var occupiedBounds sceneview.OccupiedBounds
	for _, city := range cityPositions {
		occupiedBounds = append(occupiedBounds, render.NewCenteredRect(city, 2*cityRadius, 2*cityRadius))
	}
	for i, name := range dc.GetModel[*model]().Sampler.Table.GetLabels() {
		name = style.ElideText(name, 110)
		width := style.MeasureText(name) + 4
		dx, dy := width/2+cityRadius+2, labelHeight/2+cityRadius+1
		for _, offset := range []render.Point{
			{X: dx}, {X: -dx}, {Y: -dy}, {Y: dy}, {X: dx, Y: -dy}, {X: dx, Y: dy}, {X: -dx, Y: -dy}, {X: -dx, Y: dy},
		} {
			labelBounds := render.NewCenteredRect(cityPositions[i].Add(offset), width, labelHeight)
			isInsidePlot := plot.Area.Contains(labelBounds.At(0, 0)) && plot.Area.Contains(labelBounds.At(1, 1))
			if isInsidePlot && !occupiedBounds.OverlapsRect(labelBounds) {
				plot.Canvas.FillRect(labelBounds, 4, dc.Background.MultiplyAlpha(0.7))
				plot.Canvas.DrawLabel(labelBounds, name, style)
				occupiedBounds = append(occupiedBounds, labelBounds)
				break
			}
		}
	}
}
