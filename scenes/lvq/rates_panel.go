package lvq

import (
	"cmp"
	"slices"

	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kit/supervised"
)

var ratesPanel = sceneview.Panel{
	ID: "rates", Name: "Own rates", IsVisible: isOptimized, DrawContent: drawRates,
	Help:          "Each prototype’s own rate, which falls when it is right and rises when it is wrong.",
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula { return sceneview.NewFormulaList("η_{j}, by class") },
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return dc.ListDataLegendEntries(&dc.GetModel[*model]().Sampler, true)
	},
}

// drawRates draws one bar per prototype for its OLVQ1 learning rate, grouped by class.
func drawRates(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, maxRate := dc.GetModel[*model](), dc.GetScheduledValue(settings.Rate)
	unitIndices := make([]int, m.Codebook.GetUnitCount())
	for j := range unitIndices {
		unitIndices[j] = j
	}
	slices.SortStableFunc(unitIndices, func(a, b int) int { return cmp.Compare(m.network.Labels[a], m.network.Labels[b]) })
	r.H += 16 // reclaims the height of the x axis labels, which this chart omits
	plot := chart.DrawAxes(c, r, chart.Axis{Max: float64(len(unitIndices))},
		chart.NewAxis(0, chart.RoundUpLimit(max(maxRate, dc.Run.GetSettings().Get(settings.Rate.Setting)))))
	for i, j := range unitIndices {
		topLeft, bottomRight := plot.ProjectPoint(float64(i)+0.12, m.network.GetUnitRate(j, maxRate)), plot.ProjectPoint(float64(i)+0.88, 0)
		c.FillRect(render.Rect{X: topLeft.X, Y: topLeft.Y, W: bottomRight.X - topLeft.X, H: bottomRight.Y - topLeft.Y},
			0, supervised.GetClassColor(dc, m.network.Labels[j]))
	}
}
