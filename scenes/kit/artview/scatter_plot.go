package artview

import (
	"slices"

	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// GetUnitColors returns the colors of the weights and of the name of unit j in the input space.
func (state ViewState[N]) GetUnitColors(dc *sceneview.DrawContext, j int) (markColor, textColor render.Color) {
	if status, _ := state.GetCandidateStatus(j); status != StatusUntested {
		return status.GetColors(dc.Theme)
	}
	return dc.Weights, dc.Weights
}

// ComputeDrawingOrder returns the indices of the active categories: the untested ones, then the candidates in trial order.
func (state ViewState[N]) ComputeDrawingOrder() []int {
	var order []int
	for j, isDeleted := range state.Deleted {
		if status, _ := state.GetCandidateStatus(j); !isDeleted && status == StatusUntested {
			order = append(order, j)
		}
	}
	for _, trial := range state.Trials[:state.StartedTrialCount] {
		if j := trial.Category; j < len(state.Deleted) && !state.Deleted[j] {
			order = append(order, j)
		}
	}
	return order
}

// ListPlotLegendEntries returns the legend of an input space plot: the data, the input, sceneEntries and the candidate statuses.
func (m *BaseModel[N]) ListPlotLegendEntries(dc *sceneview.DrawContext, sceneEntries ...sceneview.LegendEntry) []sceneview.LegendEntry {
	dataEntries := dc.ListDataLegendEntries(&m.Sampler, dc.ShowsOverlay(competitive.ClassesOverlayID))
	if dc.IsSlide && !dataEntries[0].IsClassName && len(dataEntries)+1+len(sceneEntries) > sceneview.MaxSlideLegendEntryCount {
		dataEntries = nil
	}
	return slices.Concat(dataEntries,
		[]sceneview.LegendEntry{NewInputLegendEntry(dc, sceneview.SwatchDot)}, sceneEntries, ListStatusLegendEntries(dc))
}

// LabelLayout draws labels on a scatter plot, omitting those that would be clipped or overlap an earlier label.
type LabelLayout struct {
	Plot           *sceneview.ScatterPlot
	occupiedBounds sceneview.OccupiedBounds
}

// DrawLabel centers text at the first of positions where it fits.
func (l *LabelLayout) DrawLabel(text string, style render.TextStyle, positions ...render.Point) {
	for _, position := range positions {
		bounds := render.NewCenteredRect(position, style.MeasureText(text)+4, style.Size+1)
		visibleBounds := bounds.Intersect(l.Plot.Area)
		if visibleBounds.W > bounds.W-0.01 && visibleBounds.H > bounds.H-0.01 && !l.occupiedBounds.OverlapsRect(bounds) {
			l.Plot.Canvas.FillRect(bounds, 4, l.Plot.Canvas.Background.MultiplyAlpha(0.75))
			l.Plot.Canvas.DrawLabel(bounds, text, style.AlignCenter())
			l.ReserveBounds(bounds)
			return
		}
	}
}

// ReserveBounds prevents later labels from overlapping r.
func (l *LabelLayout) ReserveBounds(r render.Rect) { l.occupiedBounds = append(l.occupiedBounds, r) }
