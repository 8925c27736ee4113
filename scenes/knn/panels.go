package knn

import (
	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/knn"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

func listRegionLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := []sceneview.LegendEntry{supervised.NewPendingLegendEntry(dc), supervised.NewSampleLegendEntry(dc)}
	if dc.CompactFormulaBar { // a high-speed recording shows no neighbors, so the boundary entry replaces theirs
		entries[1].Swatch = sceneview.SwatchRing
		return append(entries, supervised.ListBoundaryLegendEntries(dc)...)
	}
	return append(entries, sceneview.LegendEntry{
		Label: i18n.Translate("neighbors"), Color: dc.Winner, Help: "The nearest stored samples, which vote.",
	})
}

// regionCache caches the decision regions between frames. It is valid while grid and the sequence of store are unchanged.
type regionCache struct {
	store       supervised.SampleStore
	grid        supervised.Grid
	predictions *knn.PredictionCache
	regions     supervised.Regions
}

// computeRegions returns the decision regions of the first storedCount samples.
func computeRegions(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, storedCount int) supervised.Regions {
	m, cache := dc.GetModel[*model](), dc.GetViewCache[regionCache]()
	if grid := supervised.NewGrid(plot, 3); !cache.grid.IsEqual(grid) || !cache.store.HasSameSequence(&m.store) {
		*cache = regionCache{store: m.store, grid: grid, predictions: knn.NewPredictionCache(grid.ListPoints())}
	}
	if memory := m.getMemory(storedCount); cache.predictions.UpdatePredictions(memory) {
		cache.regions = cache.grid.TraceRegionsByClass(cache.predictions.Predictions, memory.PredictClasses)
	}
	return cache.regions
}

func drawRegions(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	plot := supervised.NewScatterPlot(dc, c, r)
	storedCount := len(state.memory.Rows)
	if state.storeProgress > 0.5 {
		storedCount++
	}
	if supervised.HasRegions(dc) {
		regions := computeRegions(dc, plot, storedCount)
		regions.FillRegions(plot)
		regions.DrawBoundary(plot, 0.7, dc.Foreground)
	}
	m.store.DrawSamples(dc, plot, storedCount)
	supervised.DrawBayesBoundary(dc, plot)
	m.store.DrawRecentSamples(dc, plot)
	if state.x != nil {
		drawNeighbors(dc, plot, state)
		supervised.DrawSample(plot, state.x, state.class, state.presentProgress)
	}
	plot.HandlePointer(sceneview.PointerOptions{CanPresent: true})
}

// drawNeighbors draws a circle that expands from the input until it contains k samples, and marks the neighbors inside it.
func drawNeighbors(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, state viewState) {
	if len(state.neighbors) == 0 || state.searchProgress == 0 {
		return
	}
	c, inputPosition := plot.Canvas, plot.ProjectPoint(state.x)
	searchRadius := state.neighbors[len(state.neighbors)-1].Distance * state.searchProgress
	if len(state.x) <= 2 {
		c.StrokeCircle(inputPosition, searchRadius*plot.Scale, 1.6, dc.Sample)
	}
	radius := 4.6
	if len(state.neighbors) > 9 {
		radius = 3.2
	}
	for _, neighbor := range dataset.SubsampleRows(state.neighbors, 500) {
		if neighbor.Distance > searchRadius {
			break
		}
		position := plot.ProjectPoint(state.memory.Rows[neighbor.Index])
		class := state.memory.ClassIndices[neighbor.Index]
		c.DrawLine(position, position.Lerp(inputPosition, state.voteProgress), radius/2.5, supervised.GetClassColor(dc, class))
		c.FillCircle(position, 1.8*radius, dc.Winner)
		supervised.DrawOutlinedMarker(c, position, class, radius, supervised.GetClassColor(dc, class), dc.Background)
	}
}

var errorPanel = sceneview.Panel{
	ID: "error", Name: "Error", MinSize: render.NewPoint(245, 150),
	Help: "The share classified wrongly as more samples are stored, against its theoretical limits.", DrawContent: drawError,
}

// drawError plots the error rates, and the asymptotic bounds of the 1-NN error if they are known.
func drawError(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	computeErrorCurve := func(key string) []render.Point {
		values := dc.GetMetricSeries(key)
		for i := range values {
			values[i].Y = 1 - values[i].Y
		}
		return values
	}
	plot := supervised.TrainTestChart{
		Test:  computeErrorCurve(supervised.TestAccuracyMetric),
		Train: computeErrorCurve(supervised.TrainingAccuracyMetric),
		Axis:  chart.NewAxis(0, 0.5),
	}
	plot.Axis.FormatValue = chart.FormatPercent
	if dc.GetModel[*model]().Split.HasBayesBoundary {
		bayesError := 1 - supervised.BayesAccuracy
		upperBound := knn.ComputeCoverHartBound(bayesError, 2)
		plot.Axis = supervised.NewPercentAxis(0, 0.5)
		plot.ReferenceLines = []supervised.ReferenceLine{
			{Value: bayesError, Label: i18n.Sprintf("Bayes error %s", supervised.FormatPercent(bayesError)), Color: dc.Truth},
			{
				Value: upperBound, Label: i18n.Sprintf("Cover–Hart, 1-NN: %s", supervised.FormatPercent(upperBound)),
				Color: dc.Inhibition, IsLabelAbove: true,
			},
		}
	}
	plot.DrawChart(dc, c, r)
}
