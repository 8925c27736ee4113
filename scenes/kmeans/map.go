package kmeans

import (
	"math"

	"selforg/internal/i18n"
	"selforg/internal/nets/codebook"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// newMapPanel returns the main panel. The wide variant is visible for the default dataset. The square variant, which matches the
// other scenes in a comparison, is visible otherwise.
func newMapPanel(isWide bool) sceneview.Panel {
	panel := sceneview.Panel{
		ID: "map", Name: "Clusters", HideHeader: true, MinSize: render.NewPoint(210, 200), AspectRatio: 1,
		GetLegendEntries: listMapLegendEntries, DrawContent: drawMap,
		Help: "Each sample has the color and shape of its nearest center.",
	}
	if isWide {
		panel.AspectRatio = 1.45
	}
	panel.IsVisible = func(s settings.Values) bool { return (s.GetTable().Name == defaultDatasetName) == isWide }
	return panel
}

func listMapLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	m := dc.GetModel[*model]()
	entries := dc.ListDataLegendEntries(&m.Sampler, true)
	if !dc.ShowsOverlay(competitive.ClassesOverlayID) {
		entries = []sceneview.LegendEntry{{
			Label: i18n.Translate("data, colored by cluster"), Color: dc.GetSeriesColor(0),
			Help: "Each sample has the color and shape of its nearest center.",
		}}
	}
	entries = append(entries, sceneview.LegendEntry{
		Label: i18n.Translate("center"), Color: dc.Weights, Help: "A center: the point that stands for one cluster.",
	})
	if dc.InferenceMode {
		for _, entry := range competitive.ListSampleLegendEntries(dc, "winner")[1:] {
			entry.SlideVisibility = sceneview.OnSlideNever // the formula shows the colors of x and c
			entries = append(entries, entry)
		}
	} else {
		entries = append(entries, listReassignmentLegendEntries(dc)...)
	}
	return append(entries, competitive.ListDisabledLegendEntries(dc)...)
}

// viewState is the display state of one frame.
type viewState struct {
	centers          [][]float64
	partitionCenters *codebook.Codebook // the centers that define the displayed clusters
	previousCenters  *codebook.Codebook // the previous partitionCenters, while reassignments are highlighted
	// Animation values in [0, 1].
	colorProgress, linkOpacity, reassignmentOpacity float64
}

func computeViewState(dc *sceneview.DrawContext) viewState {
	m := dc.GetModel[*model]()
	state := viewState{centers: m.Codebook.GetWeightRows(), partitionCenters: m.Codebook, colorProgress: 1, linkOpacity: 1}
	trace, progress := m.lastTrace, dc.GetEasedProgress()
	switch {
	case dc.InferenceMode:
		state.linkOpacity = 0
	case dc.Run.GetStopError() != nil || m.isEdited:
	case trace == nil:
		state.colorProgress, state.linkOpacity = 0, 0
	case dc.ShowsAggregates() && dc.PendingStepFraction > 0:
		state.partitionCenters = interpolateCenters(trace.CentersBefore, trace.CentersAfter, 1-dc.PendingStepFraction)
		state.centers = state.partitionCenters.GetWeightRows()
	case dc.GetPhaseName() == phaseMove:
		state = viewState{
			centers:          interpolateCenters(trace.CentersBefore, trace.CentersAfter, progress).GetWeightRows(),
			partitionCenters: trace.CentersBefore, previousCenters: trace.previousCenters,
			colorProgress: 1, linkOpacity: min(1, 6*dc.PhaseFraction), reassignmentOpacity: 1 - progress,
		}
	case dc.GetPhaseName() == phaseAssign && trace.previousCenters == nil:
		state = viewState{centers: trace.CentersBefore.GetWeightRows(), partitionCenters: trace.CentersBefore, colorProgress: progress}
	case dc.GetPhaseName() == phaseAssign: // the cell boundaries move across the reassigned samples
		state = viewState{
			centers: trace.CentersBefore.GetWeightRows(), previousCenters: trace.previousCenters,
			partitionCenters: interpolateCenters(trace.previousCenters, trace.CentersBefore, progress),
			colorProgress:    1, linkOpacity: max(0, 1-6*dc.PhaseFraction), reassignmentOpacity: 1,
		}
	}
	return state
}

// interpolateCenters returns the centers between from (progress 0) and to (progress 1).
func interpolateCenters(from, to *codebook.Codebook, progress float64) *codebook.Codebook {
	centers := to.Clone()
	copy(centers.GetFlatWeights(), sceneview.InterpolateVectors(from.GetFlatWeights(), to.GetFlatWeights(), progress))
	return centers
}

func drawMap(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	plot := m.NewScatterPlot(dc, c, r)
	c = plot.Canvas
	positions := plot.ProjectPoints(state.centers)
	radius := render.ClampValue(min(r.W, r.H)/math.Sqrt(float64(len(positions)))/9, 2, 9)

	if dc.ShowsOverlay(competitive.VoronoiOverlayID) {
		cells := plot.ComputeVoronoiCells(m.GetVoronoiSites(plot.ProjectPoints(state.partitionCenters.GetWeightRows())))
		for j, cell := range cells {
			c.FillPolygon(cell, dc.Background.MixWith(dc.GetSeriesColor(j), 0.07*state.colorProgress))
		}
		plot.DrawCellBorders(cells, dc.Background.MixWith(dc.Muted, 0.55*state.colorProgress))
	}
	drawSamples(dc, plot, state, positions)
	for j, position := range positions {
		if dc.ShowsOverlay(competitive.TrailsOverlayID) && len(positions) <= sceneview.MaxVoronoiSiteCount {
			drawCenterTrail(dc, plot, j, position, radius)
		}
	}
	for j, position := range positions {
		c.FillCircle(position, 1.2*radius, dc.Background)
		c.FillCircle(position, radius, dc.Weights)
		if len(positions) <= competitive.MaxNumberedUnitCount {
			c.DrawMarker(position, j, 0.42*radius, dc.Background)
		}
	}
	m.DrawUnitStatus(dc, plot, positions, radius)
	m.ComputeQueryViewState(dc).DrawCompetition(plot, positions)
	plot.HandlePointer(sceneview.PointerOptions{UnitPositions: positions, Weights: state.centers, CanMove: true, CanDisable: true})
	plot.AddOnClick()
}

// drawSamples draws each sample with its cluster's marker and a line to its center.
func drawSamples(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, state viewState, centers []render.Point) {
	const maxSampleCount, maxLinkCount, multiplicationBudget = 2000, 600, 2_000_000
	m, c := dc.GetModel[*model](), plot.Canvas
	samples := m.Sampler.SubsampleRows(min(maxSampleCount, max(200, multiplicationBudget/len(m.Codebook.GetFlatWeights()))))
	positions, winners := plot.ProjectPoints(samples), state.partitionCenters.FindWinners(samples)
	radius := render.ClampValue(0.15*min(plot.Area.W, plot.Area.H)/math.Sqrt(float64(len(samples))), 1.4, 5)
	for i := 0; i < len(winners) && state.linkOpacity > 0; i += 1 + (len(winners)-1)/maxLinkCount {
		if j := winners[i]; j >= 0 {
			c.DrawLine(positions[i], centers[j], 0.8, dc.GetSeriesColor(j).MultiplyAlpha(0.25*state.linkOpacity))
		}
	}
	if state.previousCenters != nil && state.reassignmentOpacity > 0 {
		for i, previousWinner := range state.previousCenters.FindWinners(samples) {
			if previousWinner != winners[i] {
				c.FillCircle(positions[i], radius+3*state.reassignmentOpacity, dc.Winner.MultiplyAlpha(state.reassignmentOpacity))
			}
		}
	}
	if dc.ShowsOverlay(competitive.ClassesOverlayID) {
		plot.DrawSamples(true)
		return
	}
	backgroundFraction := 0.0
	if len(centers) > competitive.MaxNumberedUnitCount { // lighten the samples so that the small center markers remain visible
		backgroundFraction = 0.55
	}
	for i, j := range winners {
		if j < 0 || state.colorProgress < 0.2 {
			c.FillCircle(positions[i], radius, dc.Data)
		} else {
			clusterColor := dc.GetSeriesColor(j).MixWith(dc.Background, backgroundFraction)
			c.DrawMarker(positions[i], j, radius, dc.Data.MixWith(clusterColor, state.colorProgress))
		}
	}
}

// drawCenterTrail draws the previous positions of center j, with one dot per iteration.
func drawCenterTrail(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, j int, position render.Point, radius float64) {
	var path []render.Point
	for _, centers := range dc.GetModel[*model]().centerHistory {
		path = append(path, plot.ProjectPoint(centers.GetUnitWeights(j)))
	}
	plot.Canvas.DrawPath(append(path, position), max(1, radius/4), dc.Weights)
	for _, vertex := range path {
		plot.Canvas.FillCircle(vertex, radius/3.2, dc.Weights)
	}
}
