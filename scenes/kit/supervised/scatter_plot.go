package supervised

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

func getTrainingData(dc *sceneview.DrawContext) (*TrainTestSplit, *run.Sampler) {
	return dc.GetModel[Model]().GetTrainingData()
}

func getSplit(dc *sceneview.DrawContext) *TrainTestSplit {
	split, _ := getTrainingData(dc)
	return split
}

// NewRegionsPanel declares the main panel, which shows the input space. listLegendEntries returns the scene-specific legend
// entries.
func NewRegionsPanel(
	listLegendEntries func(*sceneview.DrawContext) []sceneview.LegendEntry, drawPanel func(*sceneview.DrawContext,
		*render.Canvas, render.Rect),
) sceneview.Panel {
	return sceneview.Panel{
		ID: "regions", Name: "Decision regions", HideHeader: true, MinSize: render.NewPoint(245, 175), AspectRatio: 1.4,
		Help: "The input space, tinted by the class that the network would answer.",
		DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
			drawPanel(dc, c, r)
			if dc.IsCompared {
				drawAccuracyLabel(dc, c, r)
			}
		},
		GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
			split, sampler := getTrainingData(dc)
			sharedEntries := dc.ListDataLegendEntries(sampler, true)
			if split.HasBayesBoundary {
				sharedEntries = append(sharedEntries, sceneview.LegendEntry{
					Label: i18n.Translate("Bayes circle"), Color: dc.Truth, Swatch: sceneview.SwatchDashes,
					Help: "The best possible boundary, known because the data was generated.",
				})
			}
			sceneEntries := listLegendEntries(dc)
			// On a slide, the marks of the learning rule have priority over the reference boundary.
			isOmitted := func(entry sceneview.LegendEntry) bool { return entry.SlideVisibility == sceneview.OnSlideNever }
			if len(slices.DeleteFunc(slices.Concat(sharedEntries, sceneEntries), isOmitted)) > sceneview.MaxSlideLegendEntryCount {
				for i := range sharedEntries {
					sharedEntries[i].SlideVisibility = sceneview.OnSlideNever
				}
			}
			return slices.Concat(sharedEntries, sceneEntries)
		},
	}
}

// HasRegions reports whether decision regions can be drawn: the data is two-dimensional and each class has a distinct color.
func HasRegions(dc *sceneview.DrawContext) bool {
	_, sampler := getTrainingData(dc)
	return sampler.GetDimension() == 2 && sceneview.HasFewClasses(sampler)
}

// ListBoundaryLegendEntries returns the legend entry of the decision boundary, or nil unless HasRegions.
func ListBoundaryLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	if !HasRegions(dc) {
		return nil
	}
	return []sceneview.LegendEntry{
		{
			Label: i18n.Translate("boundary"), Color: dc.Foreground, Swatch: sceneview.SwatchLine,
			Help: "Where the network’s answer changes from one class to another.", SlideVisibility: sceneview.OnSlideNever,
		},
	}
}

// DrawBayesBoundary draws the Bayes decision boundary if it is known.
func DrawBayesBoundary(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot) {
	if split, sampler := getTrainingData(dc); split.HasBayesBoundary {
		drawBayesCircle(plot, sampler)
	}
}

// GetClassColor returns the color of class, or the weight color if there are more classes than distinct colors.
func GetClassColor(dc *sceneview.DrawContext, class int) render.Color {
	if _, sampler := getTrainingData(dc); !sceneview.HasFewClasses(sampler) {
		return dc.Weights
	}
	return dc.GetSeriesColor(class)
}

// DrawOutlinedMarker draws the marker of class at position with an outline, which distinguishes it from the data points.
func DrawOutlinedMarker(c *render.Canvas, position render.Point, class int, radius float64, fillColor, outlineColor render.Color) {
	if isStrokeMarker := class%5 >= 3; isStrokeMarker { // crosses and rings have no interior to fill
		c.FillCircle(position, 1.5*radius, outlineColor)
		c.FillCircle(position, 1.25*radius, c.Background)
		c.DrawMarker(position, class, 0.7*radius, fillColor)
		return
	}
	c.DrawMarker(position, class, 1.3*radius, outlineColor)
	c.DrawMarker(position.Shift(0, 0.03*radius*float64(class%5%2)), class, radius, fillColor)
}

// DrawSample draws the input x with the marker of class, which is −1 in inference mode. scale, from 0 to 1, multiplies the marker
// size.
func DrawSample(plot *sceneview.ScatterPlot, x []float64, class int, scale float64) {
	if class < 0 {
		plot.MarkSample(x, scale)
		return
	}
	DrawOutlinedMarker(plot.Canvas, plot.ProjectPoint(x), class, 6*scale, plot.Canvas.Sample, plot.Canvas.Background)
}

// NewSampleLegendEntry returns the legend entry for DrawSample.
func NewSampleLegendEntry(dc *sceneview.DrawContext) sceneview.LegendEntry {
	return sceneview.LegendEntry{
		Label: i18n.Translate("sample x"), Color: dc.Sample, Help: "The sample that the network sees now.",
		SlideVisibility: sceneview.OnSlideNever,
	}
}

// DrawWarning draws the first of variants that fits, at the bottom of the plot.
func DrawWarning(dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, variants ...render.Formula) {
	style := dc.GetSmallStyle().WithMedium().WithColor(dc.Background).AlignCenter()
	if text := sceneview.SelectFittingFormula(style, plot.Area.W-28, variants...); text != "" {
		labelBounds := render.NewCenteredRect(plot.Area.At(0.5, 1).Shift(0, -19), text.MeasureWidth(style)+20, 26)
		plot.Canvas.FillRect(labelBounds, 13, dc.Inhibition)
		plot.Canvas.DrawFormula(labelBounds.GetCenter(), text, style)
	}
}

// NewProjection returns a projection whose range covers the data and, in two dimensions, points.
func (t *TrainTestSplit) NewProjection(sampler *run.Sampler, points ...[]float64) *sceneview.Projection {
	rows := sampler.Rows
	if t.HasBayesBoundary {
		rows = sampler.Scaler.TransformRows(twoGaussiansViewBounds...)
	}
	if sampler.GetDimension() == 2 {
		rows = slices.Concat(rows, points)
	}
	return sceneview.NewProjection(sampler.Table, rows)
}

// NewScatterPlot returns a plot of the input space in r, for a model that embeds BaseModel.
func NewScatterPlot(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) *sceneview.ScatterPlot {
	projection := dc.GetProjection(func(initialModel Model) *sceneview.Projection {
		split, sampler := initialModel.GetTrainingData()
		return split.NewProjection(sampler)
	})
	_, sampler := getTrainingData(dc)
	return dc.NewScatterPlot(c, r, projection, sampler)
}
