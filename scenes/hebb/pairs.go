package hebb

import (
	"math"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var pairsPanel = sceneview.Panel{
	ID: "pairs", Name: "Pairs", MinSize: render.NewPoint(200, 120), DrawContent: drawPairs,
	Help: "How often each pair of activities occurred, over the sign of the change that it causes.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return append(listSynapseLegendEntries(dc), sceneview.LegendEntry{
			Label: i18n.Translate("how often"), Color: dc.Muted, Help: "A larger dot is a pair of activities that occurred more often.",
		})
	},
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula {
		return sceneview.NewFormulaList("[winner:y] against [sample:x]")
	},
}

// drawPairs draws the frequency of each activity pair over the four quadrants, which are colored by the sign of Δw.
func drawPairs(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	computeAxis := func(k int) chart.Axis {
		lo, hi := min(0, m.source.Min[k]), max(0, m.source.Max[k])
		margin := 0.3 * max(hi-lo, 1e-9)
		return chart.NewAutoTickAxis(lo-margin, hi+margin, 4)
	}
	plot := chart.DrawAxes(c, r, computeAxis(0), computeAxis(1))
	origin := plot.ProjectPoint(m.rule.MeanX, m.rule.MeanY)
	for i := range 4 {
		corner := plot.Area.At(float64(i%2), float64(i/2))
		quadrant := render.Rect{
			X: min(origin.X, corner.X), Y: min(origin.Y, corner.Y), W: math.Abs(corner.X - origin.X), H: math.Abs(corner.Y - origin.Y),
		}
		c.FillRect(quadrant, 0, dc.GetSignColor((corner.X-origin.X)*(origin.Y-corner.Y)).MultiplyAlpha(0.16))
	}
	maxRadius, clippedCanvas := 0.24*min(plot.Area.W, plot.Area.H), c.WithClip(plot.Area)
	pairs, frequencies := m.computePairFrequencies()
	for i, p := range pairs {
		clippedCanvas.FillCircle(plot.ProjectPoint(p.x, p.y), maxRadius*math.Sqrt(frequencies[i]), dc.Muted)
	}
	clippedCanvas.StrokeCircle(plot.ProjectPoint(state.X, state.Y), 8, 3, dc.Sample.MultiplyAlpha(state.activityProgress))

	if pointerPosition, isDragged := dc.TrackDrag(c, "pairs", plot.Area); isDragged && plot.Area.Contains(pointerPosition) {
		x, y := sceneview.UnprojectPlotPoint(plot, pointerPosition)
		if dc.InferenceMode {
			dc.SetQueryInput([]float64{x, y})
		} else if dc.WasPressed() {
			dc.EmitCommand(sceneview.ApplyThenStep, run.Action{Kind: run.ActionPresent, Coordinates: []float64{x, y}})
		}
	}
}

// computePairFrequencies returns the distinct pairs that the source generates from up to 150 rows, and their relative
// frequencies.
func (m *model) computePairFrequencies() (pairs []activityPair, frequencies []float64) {
	rows, indexByPair := dataset.SubsampleRows(m.Sampler.Rows, 150), map[activityPair]int{}
	addPair := func(p activityPair, weight float64) {
		if _, ok := indexByPair[p]; !ok {
			indexByPair[p] = len(pairs)
			pairs = append(pairs, p)
			frequencies = append(frequencies, 0)
		}
		frequencies[indexByPair[p]] += weight / float64(len(rows))
	}
	for _, row := range rows {
		addPair(activityPair{row[0], row[1]}, 1-math.Abs(m.source.correlation))
		addPair(m.source.newCorrelatedPair(row[0]), math.Abs(m.source.correlation))
	}
	return pairs, frequencies
}
