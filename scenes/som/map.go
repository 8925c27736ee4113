package som

import (
	"math"
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var mapPanel = sceneview.Panel{
	ID: "map", Name: "Lattice in the input space", HideHeader: true, MinSize: render.NewPoint(210, 200), AspectRatio: 1,
	Help: "Each unit is drawn at its weights, joined to its neighbors on the lattice.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		m := dc.GetModel[*model]()
		entries := m.ListLegendEntries(dc, "winner and neighbors")
		if showsLatticeTints(dc) && !dc.SelectsPanel(gridPanel.ID) {
			entries = append(entries, sceneview.LegendEntry{
				Label: i18n.Translate("lattice position"), Swatch: sceneview.SwatchLatticeTints,
				Help: "Each corner of the lattice has its own tint, so an ordered map shows one smooth blend.",
			})
		}
		if m.isBatch {
			return slices.DeleteFunc(entries, func(k sceneview.LegendEntry) bool { return k.Color == dc.Sample })
		}
		return append(entries, listInhibitionLegendEntries(dc)...)
	},
	DrawContent: drawMap,
}

const principalComponentHelp = "The straight line that passes nearest to the samples."

var principalComponentOverlay = sceneview.Panel{
	ID: "line", Name: "First principal component", IsOverlay: true, IsVisible: sceneview.IsTwoDimensional,
	Help: principalComponentHelp,
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{{
			Label: i18n.Translate("best straight line"), Color: dc.Truth, Swatch: sceneview.SwatchDashes, Help: principalComponentHelp,
		}}
	},
}

// drawPrincipalComponent draws the first principal component over the mean ± 2 standard deviations.
func drawPrincipalComponent(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	if components := dc.GetModel[*model]().computePrincipalComponents(); len(components.Variances) > 0 {
		halfLength := 2 * math.Sqrt(max(0, components.Variances[0]))
		plot.Canvas.DrawDashedPath([]render.Point{
			plot.ProjectPoint(components.ReconstructSample(-halfLength)), plot.ProjectPoint(components.ReconstructSample(halfLength)),
		}, 2.2, dc.Truth)
	}
}

func listInhibitionLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	if dc.GetModel[*model]().network.Neighborhood.HasInhibition() {
		return []sceneview.LegendEntry{{
			Label: i18n.Translate("pushed away"), Color: dc.Inhibition, SlideVisibility: sceneview.OnSlideWithTrace,
			Help: "Units at the kernel's rim move away from the sample.",
		}}
	}
	return nil
}

func drawMap(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	plot := newMapPlot(dc, c, r)
	c = plot.Canvas
	weights := m.Codebook.GetWeightRows()
	displayedWeights := weights
	if pendingFraction := computePendingFraction(dc); pendingFraction > 0 {
		displayedWeights = m.lastTrace.PreviousCodebook.GetWeightRows()
		for j, w := range displayedWeights {
			displayedWeights[j] = sceneview.InterpolateVectors(w, weights[j], 1-pendingFraction)
		}
	}
	positions := plot.ProjectPoints(displayedWeights)
	spacing := min(plot.Area.W, plot.Area.H) / math.Sqrt(float64(len(positions)))
	radius, width := render.ClampValue(spacing/12, 0.9, 4.5), render.ClampValue(spacing/26, 0.5, 1.7)
	if m.network.Lattice.RowCount == 1 {
		radius, width = render.ClampValue(spacing/9, 0.9, 5.5), render.ClampValue(spacing/16, 0.5, 2.4)
	}
	cells := getTintedCells(dc)
	overdraw := computeOverdraw(cells, positions, plot.Area)
	isShaded := len(cells) > 0 && m.Codebook.GetDimension() == 3 && overdraw < maxOverdraw

	if usesDotProduct(dc.Run.GetSettings()) {
		competitive.DrawUnitCircle(plot, m.Codebook.GetDimension())
	}
	if isShaded {
		drawShadedSheet(dc, plot, displayedWeights, positions, 0.8*width)
	} else {
		plot.DrawSamples(dc.ShowsOverlay(competitive.ClassesOverlayID))
		if showsLatticeTints(dc) {
			fillCells(c, cells, positions, cellOpacity*min(1, 2*(1-overdraw/maxOverdraw)))
		}
	}
	m.DrawCellsAndTrails(dc, plot, positions)
	if dc.ShowsOverlay(principalComponentOverlay.ID) {
		drawPrincipalComponent(dc, plot)
	}
	if dc.ShowsStepTrace() && m.isBatch {
		drawAssignment(dc, plot, positions)
	}
	state.DrawHalos(c, positions, radius, render.ClampValue(spacing/4, 2, 9))
	drawEdges(dc, c, positions, width, isShaded)
	if spacing > 9 && !isShaded { // at a smaller spacing the unit markers would hide the edges
		for _, position := range positions {
			c.FillCircle(position, radius, dc.Weights)
		}
	}
	m.DrawUnitStatus(dc, plot, positions, radius)
	if dc.ShowsAggregates() {
		plot.DrawSampleHistory(&m.SampleHistory, positions)
	}
	if dc.DraggedSettingKey == radiusSchedule.Key {
		outlineNeighbors(dc, c, positions, state, radius)
	}
	state.DrawCompetition(plot, positions)
	if state.Winner >= 0 {
		plot.PointToHiddenSample(positions[state.Winner], state.Input, state.InputProgress)
	}
	plot.DrawMagnification()
	m.HandlePointer(plot, positions, weights)
}

// drawEdges draws the lattice's edges or, if isWraparoundOnly, those that bound no cell.
func drawEdges(dc *sceneview.DrawContext, c *render.Canvas, positions []render.Point, width float64, isWraparoundOnly bool) {
	m := dc.GetModel[*model]()
	for _, edge := range m.edges {
		if edge.IsWraparound && m.network.Lattice.RowCount > 1 {
			c.DrawLine(positions[edge.A], positions[edge.B], width, dc.Background.MixWith(dc.Weights, 0.4))
		} else if !isWraparoundOnly {
			c.DrawLine(positions[edge.A], positions[edge.B], width, dc.Weights)
		}
	}
}

// outlineNeighbors outlines the units within σ of the neighborhood's center.
func outlineNeighbors(
	dc *sceneview.DrawContext, c *render.Canvas, positions []render.Point, state competitive.SampleViewState, radius float64,
) {
	sigma := dc.GetScheduledValue(radiusSchedule)
	minStrength := dc.GetModel[*model]().network.Neighborhood.EvaluateKernel(sigma, sigma)
	for j, position := range positions {
		if h := state.GetStrength(j); h > 0 && h >= minStrength-1e-9 {
			c.StrokeCircle(position, radius+2.5, 1.5, dc.WinnerText)
		}
	}
}

// drawAssignment draws a line from each sample to its winner in a batch step.
func drawAssignment(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point) {
	const maxSampleCount = 1000
	m := dc.GetModel[*model]()
	if len(m.lastTrace.BatchWinners) != len(m.Sampler.Rows) {
		return // the dataset was edited after the step
	}
	winners := dataset.SubsampleRows(m.lastTrace.BatchWinners, maxSampleCount)
	color := dc.Background.MixWith(dc.Winner, 0.8*(1-dc.GetPhaseProgress(phaseAdapt)))
	for i, x := range m.NormalizeInputs(m.Sampler.SubsampleRows(maxSampleCount)) {
		if winners[i] >= 0 && color != dc.Background {
			plot.Canvas.DrawLine(plot.ProjectPoint(x), plot.ProjectPoint(x).Lerp(positions[winners[i]], dc.GetPhaseProgress(phaseCompete)),
				1, color)
		}
	}
}
