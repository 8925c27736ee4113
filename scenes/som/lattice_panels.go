package som

import (
	"math"
	"slices"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

var gridPanel = sceneview.Panel{
	ID: "grid", Name: "Lattice", AspectRatio: 1, MinSize: render.NewPoint(132, 104),
	Help: "The fixed arrangement of the units. A cell has the same tint here as in the input space.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		lattice := dc.GetModel[*model]().network.Lattice
		return sceneview.NewFormulaList("%d × %d units", lattice.RowCount, lattice.ColumnCount)
	},
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		winnerEntry := competitive.ListSampleLegendEntries(dc, "winner and neighbors")[2]
		winnerEntry.SlideVisibility = sceneview.OnSlideWithSamples
		return append([]sceneview.LegendEntry{winnerEntry}, listInhibitionLegendEntries(dc)...)
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m, state := dc.GetModel[*model](), computeViewState(dc)
		layout := newLatticeLayout(m.network.Lattice, r)
		if dc.IsSlide && dc.SelectsPanel("map") { // as the map's key, it stands directly below its header
			layout.bounds.Y = r.Y
		}
		levels := make([]float64, m.Codebook.GetUnitCount())
		for j := range levels {
			levels[j] = state.GetStrength(j) * state.NeighborhoodProgress
		}
		if dc.IsHighSpeed() && state.NeighborhoodProgress == 0 && !dc.InferenceMode {
			for _, entry := range m.SampleHistory.ListRecentSamples(dc.StepsPerSecond) {
				if entry.Winner >= 0 {
					levels[entry.Winner] = max(levels[entry.Winner], entry.ComputeOpacity())
				}
			}
		}
		if showsLatticeTints(dc) {
			drawTintedLattice(dc, c, layout, levels)
			return
		}
		layout.drawChainPath(c, dc.Data)
		for j, level := range levels {
			color := dc.Border.MixWith(dc.Winner, level)
			if level < 0 {
				color = dc.Border.MixWith(dc.Inhibition, math.Sqrt(-level))
			}
			if layout.cellSize < 4 {
				layout.fillCell(c, j, color)
			} else {
				c.FillCircle(layout.getCellCenter(j), 0.42*layout.cellSize, color)
			}
		}
		layout.drawMarkersAndHandlePointer(dc, c)
	},
}

// drawTintedLattice draws the key to the map's tints, and marks the units by their neighborhood values, levels.
func drawTintedLattice(dc *sceneview.DrawContext, c *render.Canvas, layout latticeLayout, levels []float64) {
	positions := make([]render.Point, len(levels))
	for j := range positions {
		positions[j] = layout.getCellCenter(j)
	}
	var buffer [4]render.Point
	for _, cell := range getTintedCells(dc) {
		c.FillPolygon(cell.appendVertices(buffer[:0], positions), dc.Background.MixWith(cell.tint, cellOpacity))
	}
	width := render.ClampValue(layout.cellSize/16, 0.3, 1.5)
	for _, edge := range dc.GetModel[*model]().edges {
		if !edge.IsWraparound {
			c.DrawLine(positions[edge.A], positions[edge.B], width, dc.Weights)
		}
	}
	for j, level := range levels {
		color := dc.Winner
		if level < 0 {
			color, level = dc.Inhibition, math.Sqrt(-level)
		}
		if level > 0.02 {
			c.FillCircle(positions[j], max(1.5, 0.42*layout.cellSize)*math.Sqrt(level), color)
		}
	}
	layout.drawMarkersAndHandlePointer(dc, c)
}

var uMatrixPanel = sceneview.Panel{
	ID: "u-matrix", Name: "U-matrix", AspectRatio: 1.15,
	Help: "How far each unit's weights are from its neighbors'; bright ridges part the clusters.",
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula {
		return sceneview.NewFormulaList("distance to neighbors")
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		values := m.network.ComputeUMatrix()
		// For a stable color scale, derive it from the data's deviation and the unit count, and enlarge it only when a value
		// exceeds it.
		totalDeviation := 0.0
		for _, deviation := range m.Sampler.Summary.StandardDeviation {
			totalDeviation = math.Hypot(totalDeviation, deviation)
		}
		scaleMax := chart.RoundUpLimit(2.4 * totalDeviation / math.Sqrt(float64(len(values))))
		for maxDistance := findNonnegativeMax(values); scaleMax < maxDistance; {
			scaleMax = chart.RoundUpLimit(1.15 * scaleMax)
		}
		scaleMin := 0.0
		if m.Codebook.GetDimension() > 3 && !slices.ContainsFunc(values, func(v float64) bool { return v < scaleMax/4 }) {
			scaleMin = scaleMax / 4 // in high dimensions all distances are far from 0
		}
		drawHeatMap(dc, c, r, values, scaleMin, scaleMax, formatScaleLabel)
	},
}

func formatScaleLabel(v float64) string {
	if text := i18n.FormatCompact(v); len([]rune(text)) <= 5 {
		return text
	}
	return i18n.FormatSignificant(v, 1)
}

func findNonnegativeMax(values []float64) float64 {
	maxValue := 0.0
	for _, v := range values {
		if v > maxValue {
			maxValue = v
		}
	}
	return maxValue
}

var hitsPanel = sceneview.Panel{
	ID: "hits", Name: "Hits", AspectRatio: 1.15,
	Help: "How many samples each unit of the lattice wins.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		sampleCount := len(dc.GetModel[*model]().GetSnapshot(dc).GetAssignment().WinnerIndices)
		return []render.Formula{
			sceneview.FormatFormula("wins among %s samples", i18n.FormatInt(sampleCount)),
			sceneview.FormatFormula("wins per unit"),
		}
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		assignment := dc.GetModel[*model]().GetSnapshot(dc).GetAssignment()
		values := make([]float64, len(assignment.HitCounts))
		for j, hitCount := range assignment.HitCounts {
			values[j] = float64(hitCount)
		}
		minScaleMax := 4 * float64(len(assignment.WinnerIndices)) / float64(len(values))
		scaleMax := math.Ceil(chart.RoundUpLimit(max(minScaleMax, findNonnegativeMax(values))))
		drawHeatMap(dc, c, r, values, 0, scaleMax, formatScaleLabel)
	},
}

var kernelPanel = sceneview.Panel{
	ID: "kernel", Name: "Neighborhood h",
	Help: "How strongly a unit learns, by its distance from the winner on the lattice.",
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula {
		return []render.Formula{
			sceneview.FormatFormula("by lattice distance"), sceneview.FormatFormula("by distance"), sceneview.FormatFormula("by d"),
		}
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		const segmentCount = 120
		network, radius := dc.GetModel[*model]().network, dc.GetScheduledValue(radiusSchedule)
		x := chart.NewIntegerAxis((max(network.Lattice.RowCount, network.Lattice.ColumnCount) + 1) / 2 * 2)
		y := chart.NewAxis(0, 1)
		if network.Neighborhood.HasInhibition() {
			y.Min = -max(0.12, network.Neighborhood.InhibitionStrength)
		}
		plot := chart.DrawAxes(c, r, x, y)
		var curve, positivePart, negativePart []render.Point
		for i := range segmentCount + 1 {
			d := x.Max * float64(i) / segmentCount
			h := network.Neighborhood.EvaluateKernel(d, radius)
			curve = append(curve, render.NewPoint(d, h))
			positivePart = append(positivePart, render.NewPoint(d, max(h, 0)))
			negativePart = append(negativePart, render.NewPoint(d, min(h, 0)))
		}
		plot.FillArea(positivePart, dc.Winner.MultiplyAlpha(0.2))
		plot.FillArea(negativePart, dc.Inhibition.MultiplyAlpha(0.45))
		plot.DrawLine(curve, 2, dc.Winner)
	},
}
