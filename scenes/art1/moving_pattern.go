package art1

import (
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// movingPattern is a pattern in transit between F2 and F1. The zero value is no pattern.
type movingPattern struct {
	grid    sceneview.PixelGrid
	values  []float64
	color   render.Color
	opacity float64
}

// computeMovingPattern returns the template that moves to F1 in the comparison phase, or the F1 activity that moves to F2 in the
// resonance phase.
func (state viewState) computeMovingPattern(dc *sceneview.DrawContext, categoryGrid patternGrid, f1 f1Layout) movingPattern {
	trial, _ := state.GetCurrentTrial()
	progress := state.PhaseProgress
	opacity := min(1, 12*progress, 12*(1-progress))
	switch {
	case opacity <= 0:
	case state.Phase == artview.PhaseCompare:
		grid := interpolateGrid(categoryGrid.getPixelGrid(trial.Category), f1.grids[templateSignal], progress)
		return movingPattern{grid, state.getCandidateTemplate(), dc.Weights, opacity}
	case state.Phase == artview.PhaseResonate:
		grid := interpolateGrid(categoryGrid.getPixelGrid(trial.Category), f1.grids[activitySignal], 1-progress)
		return movingPattern{grid, state.computeIntersection(), dc.Foreground, opacity}
	}
	return movingPattern{}
}

// interpolateGrid returns the grid at fraction of the path from f2Grid to f1Grid. The path is horizontal in F2 and vertical in
// F1, so that it avoids the operators between the grids of F1.
func interpolateGrid(f2Grid, f1Grid sceneview.PixelGrid, fraction float64) sceneview.PixelGrid {
	horizontalFraction, verticalFraction := render.ApplyEasing(fraction/0.6), render.ApplyEasing((fraction-0.4)/0.6)
	from, to := f2Grid.Area, f1Grid.Area
	center := render.NewPoint(from.GetCenter().Lerp(to.GetCenter(), horizontalFraction).X,
		from.GetCenter().Lerp(to.GetCenter(), verticalFraction).Y)
	size := render.NewPoint(from.W, from.H).Lerp(render.NewPoint(to.W, to.H), verticalFraction)
	f2Grid.Area = render.NewCenteredRect(center, size.X, size.Y)
	return f2Grid
}

// overlapsRect reports whether p covers a part of textBounds. Such text is not drawn.
func (p movingPattern) overlapsRect(textBounds render.Rect) bool {
	return p.values != nil && !p.grid.Area.Intersect(textBounds).IsEmpty()
}

// drawPattern draws p on an opaque background, so that it does not mix with the templates below it.
func (p movingPattern) drawPattern(c *render.Canvas) {
	if p.values == nil {
		return
	}
	c.FillRect(p.grid.Area.Inset(-1, -1), 3, c.Background.MultiplyAlpha(p.opacity))
	p.grid.DrawColors(c, func(i int) render.Color { return c.Inactive.MixWith(p.color, p.values[i]).MultiplyAlpha(p.opacity) })
}
