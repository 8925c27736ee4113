package supervised

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// NewPendingLegendEntry returns the legend entry for the pending samples of DrawSamples.
func NewPendingLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{Label: i18n.Translate("not yet stored"), Color: dc.Data, Help: "Samples that the network has yet to see."}
}

// DrawSamples draws the first storedCount samples with their class markers, and the others in gray.
func (s *SampleStore) DrawSamples(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, storedCount int) {
	const maxDrawnCount = 3000
	totalCount := len(s.entries)
	drawnCount := min(totalCount, maxDrawnCount)
	radius := render.ClampValue(0.18*min(plot.Area.W, plot.Area.H)/math.Sqrt(float64(drawnCount)), 1.4, 5)
	for n := drawnCount - 1; n >= 0; n-- {
		if i := dataset.ComputeStratifiedIndex(n, drawnCount, totalCount); i >= storedCount {
			plot.Canvas.FillCircle(plot.ProjectPoint(s.entries[i].x), 0.55*radius, dc.Data)
		} else {
			e := s.entries[i]
			plot.Canvas.DrawMarker(plot.ProjectPoint(e.x), e.class, radius, GetClassColor(dc, e.class))
		}
	}
}

// DrawRecentSamples circles up to 24 of the most recently stored samples during high-speed playback.
func (s *SampleStore) DrawRecentSamples(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	const maxRecentCount = 24
	if !dc.ShowsAggregates() || dc.StepsPerSecond > 4*maxRecentCount || dc.Run.GetStopError() != nil {
		return // above 96 steps per second the circles would flicker
	}
	recentCount := min(dc.StepsPerSecond, maxRecentCount)
	for i := max(0, s.storedCount-int(recentCount)); i < s.storedCount; i++ {
		historyEntry := run.SampleHistoryEntry{Age: float64(s.storedCount-i) / (recentCount + 1)}
		plot.Canvas.StrokeCircle(plot.ProjectPoint(s.entries[i].x), 7, 2, dc.Sample.MultiplyAlpha(historyEntry.ComputeOpacity()))
	}
}
