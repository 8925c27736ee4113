package art2

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/nets/art"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// templatesPanel shows every component of each template, so it needs no projection.
var templatesPanel = sceneview.Panel{
	ID: "templates", Name: "Template of each category", HideHeader: true, MinSize: artview.MinCardGridSize, AspectRatio: 1,
	Help: "The direction that each category has learned, with a bar for each column.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return append([]sceneview.LegendEntry{newActivityLegendEntry(dc), newTemplateLegendEntry(dc)},
			artview.ListStatusLegendEntries(dc)...)
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m, state := dc.GetModel[*model](), computeViewState(dc)
		vectorPlot := newVectorChart(dc, state)
		artview.CardGrid[*art.ART2]{Model: &m.BaseModel, State: state.ViewState, DrawContent: func(r render.Rect, j int) {
			vectorPlot.drawValues(c, r, sceneview.ScaleVector(1.0/art.MaxTemplateNorm, state.getDisplayedWeights(j).TopDown),
				func(int) render.Color { return dc.Weights })
			if state.Phase != "" && !state.IsZeroInput {
				vectorPlot.drawMarkers(c, r, state.f1.U, dc.Foreground.MultiplyAlpha(state.GetInputProgress()))
			}
		}}.DrawCards(dc, c, r)
	},
}

// vectorChart draws vectors with a norm of about 1 as bars, or as pixels for image data.
type vectorChart struct {
	table    *dataset.Table
	maxValue float64 // value of a full-height bar
}

// viewCache holds the display values that are computed once per run.
type viewCache struct {
	maxComponent sceneview.Memo[*model, float64] // keyed by the initial model
}

// findMaxComponent returns the largest component of u over a subsample of the data, but at least that of a uniform unit vector.
func (m *model) findMaxComponent() float64 {
	const maxRowCount = 200
	maxComponent := computeUniformComponent(m.Sampler.GetDimension())
	for _, x := range m.Sampler.SubsampleRows(maxRowCount) {
		maxComponent = max(maxComponent, slices.Max(m.Network.PresentInput(x).U))
	}
	return maxComponent
}

// newVectorChart returns a chart scaled to the initial data; the scale grows only if the displayed input exceeds it.
func newVectorChart(dc *sceneview.DrawContext, state viewState) vectorChart {
	initialModel := dc.Run.GetInitialModel().(*model)
	maxComponent := dc.GetViewCache[viewCache]().maxComponent.GetOrCompute(initialModel, initialModel.findMaxComponent)
	return vectorChart{dc.GetModel[*model]().Sampler.Table, max(maxComponent, slices.Max(state.bottomUpF1.U))}
}

func (p vectorChart) getBarBounds(r render.Rect, k int) render.Rect {
	barBounds := r.GetCell(k, p.table.GetDimension(), 1, 0, 0)
	return barBounds.Inset(max(0.1*barBounds.W, barBounds.W/2-13), 0)
}

func (p vectorChart) drawValues(c *render.Canvas, r render.Rect, values []float64, getColor func(k int) render.Color) {
	if p.table.ImageWidth > 0 {
		sceneview.NewPixelGrid(p.table, r, render.NewPoint(0.5, 0.5)).DrawColors(c, func(k int) render.Color {
			return c.Inactive.MixWith(getColor(k), min(1, values[k]/p.maxValue))
		})
		return
	}
	c.DrawHairline(r.At(0, 1), r.At(1, 1), 1, c.Border)
	for k, v := range values {
		if barBounds := p.getBarBounds(r, k); v > 0.004*p.maxValue {
			c.FillRect(barBounds.CutBottom(r.H*min(1, v/p.maxValue)), 1.5, getColor(k))
		}
	}
}

// drawMarkers draws a dot for each positive value, over the bars.
func (p vectorChart) drawMarkers(c *render.Canvas, r render.Rect, values []float64, color render.Color) {
	if p.table.ImageWidth > 0 {
		return
	}
	for k, v := range values {
		if barBounds := p.getBarBounds(r, k); v > 0 {
			c.FillCircle(barBounds.At(0.5, 1-min(1, v/p.maxValue)), render.ClampValue(0.4*barBounds.W, 1, 3.5), color)
		}
	}
}

// drawThreshold draws a horizontal line across the bars at threshold.
func (p vectorChart) drawThreshold(c *render.Canvas, r render.Rect, threshold float64, color render.Color) {
	if p.table.ImageWidth == 0 && threshold > 0 && threshold <= p.maxValue {
		c.DrawHairline(r.At(0, 1-threshold/p.maxValue), r.At(1, 1-threshold/p.maxValue), 1, color)
	}
}
