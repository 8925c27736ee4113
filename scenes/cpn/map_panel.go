package cpn

import (
	"gonum.org/v1/gonum/floats"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/nets/wta"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var mapPanel = sceneview.Panel{
	ID: "map", Name: "Units in the input space", HideHeader: true, MinSize: render.NewPoint(250, 200), AspectRatio: 1.1,
	Help: "The instars among the inputs, and the answer that each of them gives.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		m := dc.GetModel[*model]()
		if m.data.isScalarFunction() {
			return listFunctionLegendEntries(dc)
		}
		return append(m.listDataLegendEntries(dc),
			sceneview.LegendEntry{Label: i18n.Translate("instars v"), Color: dc.Weights, Help: "Where each unit sits among the inputs."},
			sceneview.LegendEntry{
				Label: i18n.Translate("sample"), Color: dc.Sample, Help: "The sample that the network sees now.",
				SlideVisibility: sceneview.OnSlideNever,
			},
			sceneview.LegendEntry{
				Label: i18n.Translate("winner"), Color: dc.Winner, Help: "The unit that matches the sample best.",
				SlideVisibility: sceneview.OnSlideNever,
			})
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		if dc.GetModel[*model]().data.isScalarFunction() {
			drawGraph(dc, c, r)
		} else {
			drawInputSpace(dc, c, r)
		}
	},
}

// hasClassColors reports whether the outputs are classes and each has a distinct color.
func (m *model) hasClassColors() bool {
	return m.data.isClassification() && sceneview.HasFewClasses(&m.Sampler)
}

// leavesDatasetName names the dataset that must be labeled as synthetic.
const leavesDatasetName = "leaves"

// listDataLegendEntries returns the legend entries of the data. The classes of the leaves dataset are labeled by name alone.
func (m *model) listDataLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	entries := dc.ListDataLegendEntries(&m.Sampler, m.data.isClassification())
	if m.hasClassColors() && m.data.fullTable.Name == leavesDatasetName {
		for k, name := range m.Sampler.ClassNames {
			entries[k].Label = i18n.Translate(name)
		}
	}
	return entries
}

// mixClassColor mixes the color of the class that outstar predicts into color, in proportion to its largest component and up to
// maxFraction.
func (m *model) mixClassColor(dc *sceneview.DrawContext, color render.Color, outstar []float64, maxFraction float64) render.Color {
	if class := findPredictedClass(outstar); class >= 0 && m.hasClassColors() {
		return color.MixWith(dc.GetSeriesColor(class), maxFraction*min(1, 2*floats.Max(outstar)))
	}
	return color
}

func newProjection(m *model) *sceneview.Projection {
	if m.rule != wta.Normalized {
		return m.NewDefaultProjection()
	}
	// The normalized samples can cover a small part of the unit sphere, so the range is fitted to them.
	table := &dataset.Table{Columns: m.data.instarTable.Columns, IsSynthetic: m.Codebook.GetDimension() == 2}
	return sceneview.NewProjection(table, append(m.GetNormalizedSamples(), m.Codebook.GetWeightRows()...))
}

// drawInputSpace draws the instars in the input space, each colored by the class that its outstar predicts.
func drawInputSpace(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	m, state := dc.GetModel[*model](), computeViewState(dc)
	if m.data.isClassification() {
		var label render.Formula
		if accuracy := dc.GetLatestMetric(accuracyMetric); accuracy >= 0 {
			label = sceneview.FormatFormula("[weights:%s %%] right", i18n.FormatFixed(100*accuracy, 1))
		}
		dc.DrawHeader(c, &r, i18n.Translate("Inputs"), label)
	}
	plot := dc.NewScatterPlot(c, r, dc.GetProjection(newProjection), &m.Sampler)
	weights := state.net.Instars.GetWeightRows()
	positions, radius := plot.ProjectPoints(weights), competitive.ComputeUnitRadius(len(weights))
	if m.Codebook.GetDimension() <= 2 {
		cells := plot.ComputeVoronoiCells(m.GetVoronoiSites(positions))
		for j, cell := range cells {
			plot.Canvas.FillPolygon(cell, m.mixClassColor(dc, dc.Background, state.net.Outstars[j], 0.14))
		}
		plot.DrawCellBorders(cells, dc.Background.MixWith(dc.Muted, 0.4))
	}
	if m.rule == wta.Normalized {
		m.DrawNormalizedSamples(plot, m.data.isClassification())
	} else {
		plot.DrawSamples(m.data.isClassification())
	}
	if state.Input != nil && len(state.Input) != m.Codebook.GetDimension() { // a partial input is not a point of this space
		state.Input = nil
	}
	state.DrawSearchRadius(plot, positions)
	recentWinHighlights := m.ComputeRecentWinIntensities(dc)
	for j, position := range positions {
		plot.Canvas.FillCircle(position, radius+6, dc.Winner.MultiplyAlpha(max(state.getHighlight(j), recentWinHighlights[j])))
	}
	m.DrawNumberedUnits(dc, plot, positions, state.Winner, func(j int) render.Color {
		return m.mixClassColor(dc, dc.Weights, state.net.Outstars[j], 1)
	})
	m.DrawUnitStatus(dc, plot, positions, radius)
	if state.Input != nil {
		plot.MarkSample(state.Input, state.InputProgress)
	}
	if m.Codebook.GetDimension() == m.data.fullTable.GetDimension() { // otherwise a position does not determine a complete row
		plot.HandlePointer(sceneview.PointerOptions{
			UnitPositions: positions, Weights: weights, CanPresent: !m.data.isClassification(), CanMove: true, CanDisable: true,
		})
	}
}
