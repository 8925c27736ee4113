package competitive

import (
	"math"
	"slices"
	"strconv"

	"selforg/internal/dataset"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// MaxNumberedUnitCount is the largest unit count at which units are labeled with their numbers.
const MaxNumberedUnitCount = 12

// ComputeUnitRadius returns the radius at which DrawNumberedUnits draws unitCount units.
func ComputeUnitRadius(unitCount int) float64 {
	if unitCount <= MaxNumberedUnitCount {
		return 11
	}
	return render.ClampValue(30/math.Sqrt(float64(unitCount)), 1.5, 6)
}

// DrawNumberedUnits draws the enabled units as circles, and numbers those that are not occluded. topUnit is drawn last, unless it
// is −1.
func (m *BaseModel) DrawNumberedUnits(
	dc *sceneview.DrawContext, plot *sceneview.ScatterPlot, positions []render.Point, topUnit int, getColor func(j int) render.Color,
) {
	radius, drawOrder := ComputeUnitRadius(len(positions)), make([]int, 0, len(positions))
	for j := range slices.Backward(positions) {
		if j != topUnit {
			drawOrder = append(drawOrder, j)
		}
	}
	if topUnit >= 0 {
		drawOrder = append(drawOrder, topUnit)
	}
	for i, j := range drawOrder {
		if m.Codebook.IsDisabled(j) {
			continue
		}
		position, style := positions[j], dc.GetSmallStyle().WithBold().WithColor(dc.Background).AlignCenter()
		plot.Canvas.FillCircle(position, radius*1.14, dc.Background)
		plot.Canvas.FillCircle(position, radius, getColor(j))
		if len(positions) > MaxNumberedUnitCount || !plot.Area.Inset(10, 8).Contains(position) {
			continue
		}
		if !slices.ContainsFunc(drawOrder[i+1:], func(coveringUnit int) bool { return positions[coveringUnit].Dist(position) < 2*radius }) {
			plot.Canvas.DrawText(position, strconv.Itoa(j+1), style)
		}
	}
}

// DrawNormalizedSamples draws up to 1,000 normalized samples, for the dot product metric.
func (m *BaseModel) DrawNormalizedSamples(plot *sceneview.ScatterPlot, colorByClass bool) {
	const maxSampleCount = 1000
	c := plot.Canvas
	classes := dataset.SubsampleRows(m.Sampler.ClassIndices, maxSampleCount)
	rows := m.NormalizeInputs(m.Sampler.SubsampleRows(maxSampleCount))
	radius := render.ClampValue(30/math.Sqrt(float64(len(rows))), 2.2, 4.5)
	for i, x := range rows {
		switch {
		case x == nil:
		case colorByClass && sceneview.HasFewClasses(&m.Sampler) && classes[i] != dataset.NoClass:
			c.DrawMarker(plot.ProjectPoint(x), classes[i], radius, c.Background.MixWith(c.GetSeriesColor(classes[i]), 0.7))
		default:
			c.FillCircle(plot.ProjectPoint(x), radius, c.Data)
		}
	}
}

// ComputeRecentWinIntensities returns an intensity in [0, 1] for each recent winner. The map is empty unless the frame shows
// aggregates.
func (m *BaseModel) ComputeRecentWinIntensities(dc *sceneview.DrawContext) map[int]float64 {
	intensities := map[int]float64{}
	if dc.ShowsAggregates() {
		for _, entry := range m.SampleHistory.ListRecentSamples(dc.StepsPerSecond) {
			intensities[entry.Winner] = min(1, intensities[entry.Winner]+entry.ComputeOpacity()/3)
		}
	}
	return intensities
}
