package gas

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var mapPanel = sceneview.Panel{
	ID: "map", Name: "Graph in the input space", HideHeader: true, MinSize: render.NewPoint(210, 200), AspectRatio: 1,
	GetLegendEntries: listMapLegendEntries, DrawContent: drawMap,
	Help: "Each unit is drawn at its weights, with the edges that the network has learned.",
}

func (p *parameters) getWinnerLabel() string {
	if p.rule == ruleHebbian {
		return "winner"
	}
	return "winner and neighbors"
}

func listMapLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	m, s := dc.GetModel[*model](), dc.Run.GetSettings()
	entries := m.ListLegendEntries(dc, m.getWinnerLabel())
	if dc.IsSlide && (isGrowingGas(s) || len(entries) > 4) { // the formula shows the color of x
		entries = slices.DeleteFunc(entries, func(entry sceneview.LegendEntry) bool { return entry.Color == dc.Sample })
	}
	if m.usesRunnerUp() && !dc.CompactFormulaBar {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("second"), Color: dc.Winner, Swatch: sceneview.SwatchRing, SlideVisibility: sceneview.OnSlideNever,
			Help: "The runner-up: the second nearest unit to the sample.",
		})
	}
	if isGrowingGas(s) || isGrowingGrid(s) {
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("new"), Color: dc.Truth, SlideVisibility: sceneview.OnSlideWithSamples,
			Help: "A unit that has just been inserted.",
		})
	}
	switch {
	case isGrowingGas(s) && !dc.IsCompared: // compared rules share one entry
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("aging, removed"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help: "An edge that no sample renews ages and goes, and so does a unit left without edges.",
		})
	case isGrowingGas(s) || hasEdgeAging(s):
		entries = append(entries, sceneview.LegendEntry{
			Label: i18n.Translate("aging edge"), Color: dc.Inhibition, Swatch: sceneview.SwatchLine,
			Help: "An edge that no sample renews ages, and is removed at the age limit.",
		})
	}
	return entries
}

func drawMap(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	plot := m.NewScatterPlot(dc, c, r)
	c = plot.Canvas
	weights := state.network.Codebook.GetWeightRows()
	positions := plot.ProjectPoints(weights)
	if state.isBeforeUnitChange {
		competitive.InterpolatePositions(plot, positions, m.lastTrace.InitialNetwork.Codebook.GetWeightRows(),
			dc.GetPhaseProgress(phaseAdapt))
	} else if dc.PendingStepFraction > 0 && m.lastTrace != nil && m.lastTrace.Change.IsEmpty() {
		competitive.InterpolatePositions(plot, positions, m.lastTrace.InitialNetwork.Codebook.GetWeightRows(), 1-dc.PendingStepFraction)
	}
	spacing := min(plot.Area.W, plot.Area.H) / math.Sqrt(float64(m.maxUnitCount))
	if m.Sampler.IsMoving() { // a moving source covers only part of the plot
		spacing *= 0.6
	}
	radius := render.ClampValue(spacing/9, 1, 5)

	// The base model's overlays use the current unit indices.
	currentPositions := positions
	if state.isBeforeUnitChange && !m.lastTrace.Change.IsEmpty() {
		weights = m.Codebook.GetWeightRows()
		currentPositions = plot.ProjectPoints(weights)
	}
	m.DrawBackground(dc, plot, currentPositions)
	state.DrawHalos(c, positions, radius, 7)
	drawEdges(dc, c, state, positions, render.ClampValue(spacing/22, 0.6, 2))
	drawUnits(dc, c, positions, radius)
	m.DrawUnitStatus(dc, plot, currentPositions, radius)
	if dc.ShowsAggregates() {
		drawRecentEvents(dc, plot, positions, radius)
	}
	if state.runnerUp >= 0 {
		c.StrokeCircle(positions[state.runnerUp], radius+4, 2.4, dc.Winner.MultiplyAlpha(3*state.CompetitionProgress-2))
	}
	state.DrawCompetition(plot, positions)
	if dc.ShowsStepTrace() && !state.isBeforeUnitChange {
		drawInsertedUnits(dc, c, positions, radius)
	}
	m.HandlePointer(plot, currentPositions, weights)
}

// drawEdges draws the graph. An edge changes color and thins as it nears the age limit.
func drawEdges(dc *sceneview.DrawContext, c *render.Canvas, state viewState, positions []render.Point, width float64) {
	const ageThreshold = 0.35 // fraction of the age limit below which regularly renewed edges remain
	m := dc.GetModel[*model]()
	for _, e := range state.network.Graph {
		ageLevel := render.ClampValue((float64(e.Age)/max(m.maxAge.Value, 1)-ageThreshold)/(1-ageThreshold), 0, 1)
		color, thickness := dc.Weights.MixWith(dc.Inhibition, 1.6*ageLevel), width*(1-0.3*ageLevel)
		switch {
		case !state.isBeforeUnitChange || dc.GetPhaseProgress(phaseConnect) < 1:
		case !e.IsExpired(m.maxAge.Value) && !m.lastTrace.removesUnit(e.A) && !m.lastTrace.removesUnit(e.B):
		case dc.GetPhaseName() == phasePrune:
			color, thickness = dc.Inhibition.MultiplyAlpha(1-dc.GetEasedProgress()), 2.5*width
		}
		c.DrawLine(positions[e.A], positions[e.B], thickness, color)
	}
	if dc.GetPhaseName() == phaseConnect && state.runnerUp >= 0 {
		winnerPosition := positions[state.Winner]
		c.DrawLine(winnerPosition, winnerPosition.Lerp(positions[state.runnerUp], dc.GetEasedProgress()), 2.5*width, dc.Winner)
	}
}

func (t *stepTrace) removesUnit(j int) bool { return t.Change.RemapIndex(j) < 0 }

func drawUnits(dc *sceneview.DrawContext, c *render.Canvas, positions []render.Point, radius float64) {
	m := dc.GetModel[*model]()
	for j, position := range positions {
		switch {
		case dc.GetPhaseName() == phasePrune && m.lastTrace.removesUnit(j):
			c.FillCircle(position, radius*(1-dc.GetEasedProgress()), dc.Inhibition)
			c.DrawMarker(position, 3, radius+2, dc.Inhibition.MultiplyAlpha(3*dc.GetEasedProgress()))
		case dc.GetPhaseName() == phaseGrow && slices.Contains(m.lastTrace.Change.InsertedUnits, j): // drawn by drawInsertedUnits
		default:
			c.FillCircle(position, radius, dc.Weights)
		}
	}
}

// drawInsertedUnits draws the units that the step inserted and, during the Grow phase, marks their two parents.
func drawInsertedUnits(dc *sceneview.DrawContext, c *render.Canvas, positions []render.Point, radius float64) {
	trace := dc.GetModel[*model]().lastTrace
	for _, j := range trace.Change.InsertedUnits {
		c.FillCircle(positions[j], (radius+2.5)*dc.GetPhaseProgress(phaseGrow), dc.Truth)
	}
	if dc.GetPhaseName() == phaseGrow {
		for _, j := range trace.ParentUnits {
			c.StrokeCircle(positions[j], radius+3.5, 2, dc.Truth)
		}
	}
}

// drawRecentEvents draws the samples, insertions and removals of the last 0.7 seconds, fading in and out.
func drawRecentEvents(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point, radius float64) {
	const fadeSeconds = 0.7
	if dc.StepsPerSecond >= sceneview.StaticImageSpeed {
		return
	}
	m := dc.GetModel[*model]()
	computeIntensity := func(step int) float64 {
		if step == 0 {
			return 0
		}
		return max(0, run.SampleHistoryEntry{Age: float64(dc.Run.GetStep()-step) / (fadeSeconds * dc.StepsPerSecond)}.ComputeOpacity())
	}
	winnerPositions := positions
	if m.rule == ruleGrowingGrid || m.rule == ruleGrowingGasWithUtility { // frequent renumbering invalidates the recorded winner indices
		winnerPositions = nil
	}
	plot.DrawSampleHistory(&m.SampleHistory, winnerPositions)
	for _, removal := range m.recentRemovals {
		plot.Canvas.DrawMarker(plot.ProjectPoint(removal.weights), 3, radius+1.5,
			dc.Inhibition.MultiplyAlpha(computeIntensity(removal.step)))
	}
	for j, step := range m.insertionSteps {
		plot.Canvas.FillCircle(positions[j], radius+2.5*computeIntensity(step), dc.Truth.MultiplyAlpha(1.5*computeIntensity(step)))
	}
}
