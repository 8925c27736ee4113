package lvq

import (
	"math"

	"selforg/internal/i18n"
	"selforg/internal/nets/lvq"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

func listPlotLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	m := dc.GetModel[*model]()
	entries := append([]sceneview.LegendEntry{
		{
			Label: i18n.Translate("prototype"), Color: dc.Foreground, Swatch: sceneview.SwatchRing,
			Help: "A labeled unit. An input gets the class of the nearest one.",
		}, supervised.NewSampleLegendEntry(dc),
	}, listUpdateLegendEntries(dc)...)
	if m.network.Rule.IsPaired() && supervised.HasRegions(dc) {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("window"), Color: getWindowColor(dc.Theme), Swatch: sceneview.SwatchSquare,
			Help: "Only samples in this band along the boundary move the prototypes.",
		})
	}
	return append(entries, competitive.ListDisabledLegendEntries(dc)...)
}

func listUpdateLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{
		{
			Label: i18n.Translate("pull"), Color: dc.Truth, Swatch: sceneview.SwatchLine,
			Help: "The prototype has the sample’s class, and moves toward it.",
		},
		{
			Label: i18n.Translate("push"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help: "The prototype has another class, and moves away from the sample.",
		},
	}
	if dc.CompactFormulaBar { // a high-speed recording displays no winner, so the boundary entries replace that entry
		return append(entries, supervised.ListBoundaryLegendEntries(dc)...)
	}
	return append([]sceneview.LegendEntry{
		{
			Label: i18n.Translate("winner"), Color: dc.Winner, Help: "The unit that matches the sample best.",
			SlideVisibility: sceneview.OnSlideNever,
		},
	}, entries...)
}

// newProjection returns a projection that includes the training samples and the initial prototypes.
func newProjection(m *model) *sceneview.Projection {
	return m.split.NewProjection(&m.Sampler, m.Codebook.GetWeightRows()...)
}

func drawScatterPlot(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	plot := dc.NewScatterPlot(c, r, dc.GetProjection(newProjection), &m.Sampler)
	weights := m.Codebook.GetWeightRows()
	positions := plot.ProjectPoints(weights)
	for _, update := range state.Updates {
		if update.Gain != 0 && state.adaptProgress < 1 {
			previousPosition := plot.ProjectPoint(state.PreviousCodebook.GetUnitWeights(update.UnitIndex))
			positions[update.UnitIndex] = previousPosition.Lerp(positions[update.UnitIndex], state.adaptProgress)
		}
	}
	radius := render.ClampValue(min(plot.Area.W, plot.Area.H)/math.Sqrt(float64(len(positions)))/14, 3, 6.5)

	var cells supervised.VoronoiDiagram
	if supervised.HasRegions(dc) {
		cells = supervised.NewVoronoiDiagram(plot, m.GetVoronoiSites(positions), m.network.Labels)
	}
	cells.FillCells(plot)
	if m.network.Rule.IsPaired() {
		drawWindow(plot, cells, lvq.ComputeWindowRatio(m.network.Window))
	}
	cells.DrawEdges(plot, true)
	plot.DrawSamples(true)
	supervised.DrawBayesBoundary(dc, plot)
	cells.DrawEdges(plot, false)

	if dc.ShowsAggregates() {
		drawRecentSamples(dc, plot, positions, radius)
	}
	for j, position := range positions {
		if !m.Codebook.IsDisabled(j) {
			drawPrototype(dc, plot.Canvas, j, position, radius)
		}
	}
	m.DrawUnitStatus(dc, plot, positions, radius)
	drawCompetition(dc, plot, positions, state, radius)
	if state.Input != nil {
		supervised.DrawSample(plot, state.Input, state.Class, state.presentProgress)
	}
	if unrepresentedClasses := m.listUnrepresentedClasses(); unrepresentedClasses != nil {
		className := supervised.FormatClassName(dc, unrepresentedClasses[0])
		supervised.DrawWarning(dc, plot, sceneview.FormatFormula("no prototype for %s, so it is never the answer", className),
			sceneview.FormatFormula("no prototype for %s", className))
	}
	m.HandlePointer(plot, positions, weights)
}

func drawPrototype(dc *sceneview.DrawContext, c *render.Canvas, j int, position render.Point, radius float64) {
	class := dc.GetModel[*model]().network.Labels[j]
	supervised.DrawOutlinedMarker(c, position, class, radius, supervised.GetClassColor(dc, class), dc.Foreground)
}

// drawRecentSamples connects each recent sample to its winner, in the color of attraction or repulsion.
func drawRecentSamples(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point, radius float64) {
	m := dc.GetModel[*model]()
	for _, entry := range m.SampleHistory.ListRecentSamples(dc.StepsPerSecond) {
		x := m.Sampler.GetRow(entry.Row)
		if x == nil {
			continue
		}
		class := m.split.GetClassIndex(entry.Row)
		if j := entry.Winner; j >= 0 {
			color := getUpdateColor(dc, m.network.Labels[j] == class).MultiplyAlpha(entry.ComputeOpacity())
			plot.Canvas.DrawLine(plot.ProjectPoint(x), positions[j].MoveToward(plot.ProjectPoint(x), radius), 2.2, color)
		}
		plot.Canvas.DrawMarker(plot.ProjectPoint(x), class, 3.8, dc.Sample.MultiplyAlpha(entry.ComputeOpacity()))
	}
}

// drawCompetition draws a circle that expands from the sample to each selected prototype, then an arrow for each update.
func drawCompetition(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point, state viewState, radius float64) {
	if state.Input == nil || state.competeProgress == 0 {
		return
	}
	c, samplePosition, highlightProgress := plot.Canvas, plot.ProjectPoint(state.Input), render.ClampValue(3*state.competeProgress-2, 0, 1)
	for _, update := range state.Updates {
		if update.UnitIndex < 0 {
			continue
		}
		position := positions[update.UnitIndex]
		if dc.GetPhaseName() == phaseCompete && len(state.Input) <= 2 {
			c.StrokeCircle(samplePosition, samplePosition.Dist(position)*min(1, 1.4*state.competeProgress), 1.4, dc.Sample)
		}
		c.DrawLine(samplePosition, position, 1.6, dc.Sample.MultiplyAlpha(highlightProgress))
		c.FillCircle(position, (1.6*radius+4)*highlightProgress, dc.Winner)
		if update.Gain != 0 && state.judgeProgress > 0 {
			// The update is often too small to see, so the arrow has a fixed length.
			arrowTip := position.MoveToward(samplePosition, math.Copysign((1.6*radius+32)*state.judgeProgress, update.Gain))
			c.DrawArrow(position, arrowTip.MoveToward(position, -3), 6.5, dc.Background)
			c.DrawArrow(position, arrowTip, 4, getUpdateColor(dc, update.Gain > 0))
		}
		drawPrototype(dc, c, update.UnitIndex, position, radius)
	}
}

// getUpdateColor returns the color of attraction if isCorrect, and otherwise that of repulsion.
func getUpdateColor(dc *sceneview.DrawContext, isCorrect bool) render.Color {
	if isCorrect {
		return dc.Truth
	}
	return dc.Inhibition
}
