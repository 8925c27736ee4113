package competitive

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// IDs of the overlays of the input space plot.
const (
	VoronoiOverlayID   = "voronoi"
	TrailsOverlayID    = "trails"
	DeadUnitsOverlayID = "dead"
	ClassesOverlayID   = "classes"
)

// ClassesOverlay colors the samples in an input space plot by class.
var ClassesOverlay = sceneview.Panel{
	ID: ClassesOverlayID, Name: "Classes of the data", IsOverlay: true, IsVisible: HasClasses,
	Help: "Colors each sample by its class.",
}

// ListOverlays returns the overlays that DrawBackground and DrawUnitStatus draw.
func ListOverlays() []sceneview.Panel {
	addLegend := func(
		overlay sceneview.Panel, label string, swatch sceneview.Swatch, getColor func(*sceneview.DrawContext) render.Color,
	) sceneview.Panel {
		overlay.IsOverlay = true
		overlay.GetLegendEntries = func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
			entry := sceneview.LegendEntry{Label: i18n.Translate(label), Swatch: swatch, Color: getColor(dc), Help: overlay.Help}
			if overlay.ID == TrailsOverlayID {
				entry.SlideVisibility = sceneview.OnSlideNever
			}
			return []sceneview.LegendEntry{entry}
		}
		return overlay
	}
	return []sceneview.Panel{
		ClassesOverlay,
		addLegend(sceneview.Panel{
			ID: VoronoiOverlayID, Name: "Voronoi cells", IsVisible: sceneview.IsTwoDimensional,
			Help: "Each cell holds the inputs that one unit wins.",
		}, "Voronoi cells", sceneview.SwatchLine, getCellColor),
		addLegend(sceneview.Panel{
			ID: TrailsOverlayID, Name: "Unit trails", Help: "The path along which each unit has lately moved.",
			IsVisible: func(s settings.Values) bool { return s.GetTable().GetDimension() <= 3 },
		}, "trails", sceneview.SwatchLine, getTrailColor),
		addLegend(sceneview.Panel{ID: DeadUnitsOverlayID, Name: "Dead units", Help: "A dead unit wins no sample of the data."},
			"dead", sceneview.SwatchRing, func(dc *sceneview.DrawContext) render.Color { return dc.Inhibition }),
	}
}

func getCellColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Muted, 0.55)
}
func getTrailColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Weights, 0.35)
}

// ListLegendEntries returns the legend of the input space plot. winnerLabel is the text for the winner's color. A slide
// omits the gray data, and the marks whose color the formula shows: the weights and, beside named classes, the sample.
func (m *BaseModel) ListLegendEntries(dc *sceneview.DrawContext, winnerLabel string) []sceneview.LegendEntry {
	dataEntries := dc.ListDataLegendEntries(&m.Sampler, dc.ShowsOverlay(ClassesOverlayID))
	sampleEntries := ListSampleLegendEntries(dc, winnerLabel)
	sampleEntries[1].SlideVisibility, sampleEntries[2].SlideVisibility = sceneview.OnSlideWithSamples, sceneview.OnSlideWithSamples
	if len(dataEntries) == 1 {
		dataEntries[0].SlideVisibility = sceneview.OnSlideNever
	} else if dataEntries[0].SlideVisibility == sceneview.OnSlideAlways {
		sampleEntries[1].SlideVisibility = sceneview.OnSlideNever
	}
	sampleEntries[0].SlideVisibility = sceneview.OnSlideNever
	return slices.Concat(dataEntries, sampleEntries, ListDisabledLegendEntries(dc))
}

// ListDisabledLegendEntries returns the legend entry for disabled units if any action of the run disables one.
func ListDisabledLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	if slices.ContainsFunc(dc.Run.GetSpec().Actions, func(a run.Action) bool { return a.Kind == run.ActionDisable }) {
		return []sceneview.LegendEntry{{
			Label: i18n.Translate("disabled"), Color: dc.Inhibition, Swatch: sceneview.SwatchCross,
			Help: "A disabled unit neither wins nor learns.",
		}}
	}
	return nil
}

// GetVoronoiSites returns a copy of positions in which disabled units have X = NaN, which excludes them from the Voronoi diagram.
func (m *BaseModel) GetVoronoiSites(positions []render.Point) []render.Point {
	sites := slices.Clone(positions)
	for _, j := range m.Codebook.GetDisabledUnits() {
		sites[j].X = math.NaN()
	}
	return sites
}

// DrawBackground draws the samples and, if enabled, the Voronoi cells and trails of the units at positions.
func (m *BaseModel) DrawBackground(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point) {
	plot.DrawSamples(dc.ShowsOverlay(ClassesOverlayID))
	m.DrawCellsAndTrails(dc, plot, positions)
}

// DrawCellsAndTrails is DrawBackground without the samples.
func (m *BaseModel) DrawCellsAndTrails(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point) {
	if dc.ShowsOverlay(VoronoiOverlayID) {
		plot.DrawCellBorders(plot.ComputeVoronoiCells(m.GetVoronoiSites(positions)), getCellColor(dc))
	}
	if !dc.ShowsOverlay(TrailsOverlayID) {
		return
	}
	for j, position := range positions {
		var path []render.Point
		for _, snapshot := range m.snapshots {
			if j < snapshot.codebook.GetUnitCount() {
				path = append(path, plot.ProjectPoint(snapshot.codebook.GetUnitWeights(j)))
			}
		}
		plot.Canvas.DrawPath(append(path, position), 1.6, getTrailColor(dc))
	}
}

// DrawUnitStatus marks disabled units and, if that overlay is enabled, dead units. radius is the unit radius.
func (m *BaseModel) DrawUnitStatus(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point, radius float64) {
	if dc.ShowsOverlay(DeadUnitsOverlayID) {
		snapshot := m.GetSnapshot(dc)
		for _, j := range snapshot.Codebook.FindDeadUnits(snapshot.GetAssignment()) {
			plot.Canvas.FillCircle(positions[j], radius+1.5, dc.Background)
			plot.Canvas.StrokeCircle(positions[j], radius+1.2, 1.8, dc.Inhibition)
		}
	}
	for _, j := range m.Codebook.GetDisabledUnits() {
		plot.Canvas.FillCircle(positions[j], radius+3, dc.Background)
		plot.Canvas.DrawMarker(positions[j], 3, radius+1, dc.Inhibition)
	}
}

// HandlePointer handles pointer input that presents a sample, drags a unit or disables a unit.
func (m *BaseModel) HandlePointer(plot *sceneview.ScatterPlot, positions []render.Point, weights [][]float64) {
	plot.HandlePointer(sceneview.PointerOptions{
		UnitPositions: positions, Weights: weights, CanPresent: true, CanMove: true, CanDisable: true,
	})
}

// DrawUnitCircle draws the circle on which normalized vectors lie.
func DrawUnitCircle(plot *sceneview.ScatterPlot, dimension int) {
	plot.Canvas.StrokeCircle(plot.ProjectPoint(make([]float64, dimension)), plot.Scale, 1, plot.Canvas.Border)
}
