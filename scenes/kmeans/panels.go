package kmeans

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

// newIterationAxis spans 12 iterations, and doubles whenever the run exceeds it.
func newIterationAxis(dc *sceneview.DrawContext) chart.Axis {
	return sceneview.NewTimeAxisWithSpan(dc.Run, 12)
}

// getAnimatedCurve returns the curve of metric key, with its last segment interpolated during the Move phase.
func getAnimatedCurve(dc *sceneview.DrawContext, key string) []render.Point {
	values := dc.GetMetricSeries(key)
	if progress, step := dc.GetPhaseProgress(phaseMove), float64(dc.Run.GetStep()); progress < 1 {
		lastPoint := values[len(values)-1]
		values = slices.DeleteFunc(values, func(v render.Point) bool { return v.X >= step })
		values = append(values, values[len(values)-1].Lerp(lastPoint, progress))
	}
	return values
}

func newErrorChartPanel(key, name string) sceneview.Panel {
	return sceneview.MetricChart{Key: key, Name: name, GetSeries: getAnimatedCurve, GetXAxis: newIterationAxis}.BuildPanel()
}

func listReassignmentLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	return []sceneview.LegendEntry{{
		Label: i18n.Translate("changed cluster"), Color: dc.Winner, SlideVisibility: sceneview.OnSlideWithTrace,
		Help: "A sample that has joined another center in this iteration.",
	}}
}

var reassignmentPanel = sceneview.Panel{
	ID: "changed", Name: "Changed cluster", GetLegendEntries: listReassignmentLegendEntries,
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		trace := dc.GetModel[*model]().lastTrace
		if trace == nil || trace.previousCenters == nil || dc.Run.GetStopError() != nil {
			return nil
		}
		return []render.Formula{
			sceneview.FormatFormula("[winner:%s]", i18n.FormatPlural(trace.reassignedCount, "sample", "samples")),
			sceneview.FormatFormula("[winner:%s]", i18n.FormatInt(trace.reassignedCount)),
		}
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		values := dc.GetMetricSeries(reassignmentMetric)
		plot := chart.DrawAxes(c, r, newIterationAxis(dc),
			sceneview.NewCountAxis(max(sceneview.FindMaxY(values), float64(len(dc.GetModel[*model]().Sampler.Rows))/7)))
		width := render.ClampValue(0.6*plot.Area.W/plot.X.Max, 1, 10)
		for _, v := range values {
			if v.X == float64(dc.Run.GetStep()) {
				v.Y *= dc.GetPhaseProgress(phaseAssign)
			}
			if v.Y > 0 {
				barBase := plot.ProjectPoint(v.X, 0)
				c.DrawHairline(barBase, render.NewPoint(barBase.X, min(barBase.Y-2, plot.ProjectPoint(v.X, v.Y).Y)), width, dc.Winner)
			}
		}
	},
}

var clusterSizesPanel = sceneview.Panel{
	ID: "sizes", Name: "Cluster sizes", Help: "The number of samples in each cluster.",
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		sizes := make([]float64, m.Codebook.GetUnitCount())
		if m.lastTrace != nil {
			for j, cluster := range m.lastTrace.Clusters {
				sizes[j] = float64(cluster.Size)
			}
		}
		clusterCount, sampleCount := float64(len(sizes)), float64(len(m.Sampler.Rows))
		x := chart.Axis{Min: 0.5, Max: clusterCount + 0.5}
		for j := 0; j < len(sizes); j += 1 + (len(sizes)-1)/10 {
			x.Ticks = append(x.Ticks, float64(j+1))
		}
		plot := chart.DrawAxes(c, r, x, sceneview.NewCountAxis(max(min(sampleCount, 2*sampleCount/clusterCount), slices.Max(sizes))))
		width := render.ClampValue(0.7*plot.Area.W/clusterCount, 1, 40)
		for j, size := range sizes {
			if clusterNumber := float64(j + 1); size > 0 {
				c.DrawHairline(plot.ProjectPoint(clusterNumber, 0), plot.ProjectPoint(clusterNumber, size), width, dc.GetSeriesColor(j))
			}
			if dc.HoveredUnitNumber == j+1 {
				c.StrokeCircle(plot.ProjectPoint(float64(j+1), size), 5, 2, dc.Foreground)
			}
		}
	},
}

const maxImageCount = 60

var centerImagesPanel = sceneview.Panel{
	ID: "pictures", Name: "Centers as pictures", MinSize: render.NewPoint(220, 110),
	Help:      "Each center drawn as a picture: the mean of the pictures in its cluster.",
	IsVisible: func(s settings.Values) bool { return s.GetTable().ImageWidth > 0 },
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		if dc.GetModel[*model]().Codebook.GetUnitCount() > maxImageCount {
			return sceneview.NewFormulaList("the first %d", maxImageCount)
		}
		return nil
	},
	DrawContent: drawCenterImages,
}

func drawCenterImages(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const gap = 6
	m := dc.GetModel[*model]()
	centers := m.Sampler.Scaler.InverseTransformRows(computeViewState(dc).centers...)
	centers = centers[:min(len(centers), maxImageCount)]
	extremes := m.Sampler.Scaler.InverseTransformRows(m.Sampler.Summary.Min, m.Sampler.Summary.Max)
	minValue, maxValue := slices.Min(extremes[0]), slices.Max(extremes[1])
	grid := sceneview.NewPatternGrid(m.Sampler.Table, r, len(centers), gap)
	for j, w := range centers {
		for k := range w {
			w[k] = (w[k] - minValue) / max(maxValue-minValue, 1e-300)
		}
		sceneview.NewPixelGrid(m.Sampler.Table, grid.GetCell(j), render.NewPoint(0.5, 0.5)).DrawThumbnail(c, w, dc.GetSeriesColor(j))
	}
}
