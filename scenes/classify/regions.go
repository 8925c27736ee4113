package classify

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

func listRegionLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return append(supervised.ListBoundaryLegendEntries(dc), getLearnerView(dc).listLegendEntries(dc)...)
}

func drawRegions(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	plot := supervised.NewScatterPlot(dc, c, r)
	displayedView := &classifierView{}
	if supervised.HasRegions(dc) {
		displayedView = computeDisplayedRegions(dc, plot)
	}
	displayedView.regions.FillRegions(plot)
	getLearnerView(dc).drawUnderlay(dc, plot)
	displayedView.margins.DrawBoundary(plot, 0.6, dc.Muted)
	supervised.DrawBayesBoundary(dc, plot)
	displayedView.regions.DrawBoundary(plot, 1.2, dc.Foreground)
	getLearnerView(dc).drawOverlay(dc, plot)
	plot.HandlePointer(sceneview.PointerOptions{CanPresent: dc.Run.GetModel().GetStepNoun() == run.SampleNoun})
}

// computeDisplayedRegions returns the regions to draw. During the last phase of a step, it interpolates the scores of the
// previous and the current classifier.
func computeDisplayedRegions(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) *classifierView {
	cellSize := render.ClampValue(math.Round(getCurrentView(dc).getLengthScale()*plot.Scale/2), 3, 6)
	grid, showsMargins := supervised.NewGrid(plot, cellSize), hasMargins(dc)
	updateRegions := func(v *classifierView) *classifierView {
		if !v.grid.IsEqual(grid) {
			v.traceRegions(grid, v.ScoreGrid(grid.Xs, grid.Ys), showsMargins)
		}
		return v
	}
	progress := getUpdateProgress(dc)
	switch {
	case progress == 0:
		return updateRegions(getPreviousView(dc))
	case progress == 1 || updateRegions(getPreviousView(dc)).gridScores[0] == nil:
		return updateRegions(getCurrentView(dc))
	}
	previousScores := getPreviousView(dc).gridScores
	currentScores := updateRegions(getCurrentView(dc)).gridScores
	interpolatedScores := dataset.NewRows(len(currentScores), len(currentScores[0]))
	interpolated := &classifierView{}
	for i, scores := range interpolatedScores {
		floats.AddScaled(floats.ScaleTo(scores, 1-progress, previousScores[i]), progress, currentScores[i])
	}
	interpolated.traceRegions(grid, interpolatedScores, showsMargins)
	return interpolated
}

// traceRegions traces the decision regions from scores on grid and, if showsMargins, the contours on which the first score is ±1.
func (v *classifierView) traceRegions(grid supervised.Grid, scores [][]float64, showsMargins bool) {
	v.grid, v.gridScores, v.regions = grid, scores, grid.TraceRegionsByScore(scores)
	if showsMargins {
		marginScores := dataset.NewRows(len(scores), 2)
		for i := range marginScores {
			marginScores[i][1] = math.Abs(scores[i][0]) - 1
		}
		v.margins = grid.TraceRegionsByScore(marginScores)
	}
}
