package som

import (
	"maps"
	"math"
	"slices"

	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

func listClassLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	if samples := &dc.GetModel[*model]().Sampler; sceneview.HasFewClasses(samples) {
		return append(dc.ListDataLegendEntries(samples, true), competitive.ListDisabledLegendEntries(dc)...)
	}
	return competitive.ListDisabledLegendEntries(dc)
}

var labelsPanel = sceneview.Panel{
	MinSize: render.NewPoint(200, 190), // fits the class names of a 10 × 10 lattice
	ID:      "labels", Name: "Class of each unit", AspectRatio: 0.95, IsVisible: competitive.HasClasses,
	GetLegendEntries: listClassLegendEntries,
	Help:             "Each unit of the lattice takes the most common class among the samples that it wins.",
	GetHeaderText: func(dc *sceneview.DrawContext) []render.Formula {
		snapshot := dc.GetModel[*model]().GetSnapshot(dc)
		_, sampleClasses := snapshot.GetSamples()
		if accuracy := snapshot.GetAssignment().ComputeAccuracy(snapshot.GetUnitLabels(), sampleClasses); !math.IsNaN(accuracy) {
			return []render.Formula{
				sceneview.FormatFormula("%s of the samples right", chart.FormatPercent(accuracy)),
				sceneview.FormatFormula("%s right", chart.FormatPercent(accuracy)),
			}
		}
		return nil
	},
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		layout, labels := newLatticeLayout(m.network.Lattice, r), m.GetSnapshot(dc).GetUnitLabels()
		for j, class := range labels {
			if class >= 0 && class < len(m.Sampler.ClassNames) {
				layout.fillCell(c, j, dc.Background.MixWith(dc.GetSeriesColor(class), 0.22))
			}
		}
		for j, class := range labels {
			if class < 0 || class >= len(m.Sampler.ClassNames) {
				continue
			}
			name := m.Sampler.ClassNames[class]
			style := dc.GetSmallStyle().WithBold().WithColor(dc.GetSeriesColor(class)).AlignCenter()
			if len(name) <= 2 && layout.cellSize >= 19 ||
				!sceneview.HasFewClasses(&m.Sampler) && style.MeasureText(name) < layout.cellSize-2 && layout.cellSize >= 19 {
				c.DrawText(layout.getCellCenter(j), name, style)
			} else {
				c.DrawMarker(layout.getCellCenter(j), class, 0.22*layout.cellSize, dc.GetSeriesColor(class))
			}
		}
		layout.drawMarkersAndHandlePointer(dc, c)
	},
}

var classVotesPanel = sceneview.Panel{
	ID: "pies", Name: "Classes won", AspectRatio: 0.95, IsVisible: competitive.HasClasses, GetLegendEntries: listClassLegendEntries,
	Help:          "A pie for each unit: the classes of the samples that it wins.",
	GetHeaderText: func(*sceneview.DrawContext) []render.Formula { return sceneview.NewFormulaList("area shows the hits") },
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		layout, snapshot := newLatticeLayout(m.network.Lattice, r), m.GetSnapshot(dc)
		_, sampleClasses := snapshot.GetSamples()
		if sampleClasses == nil {
			return
		}
		assignment := snapshot.GetAssignment()
		for j, votes := range assignment.CountClassVotes(sampleClasses) {
			center, hitCount := layout.getCellCenter(j), float64(assignment.HitCounts[j])
			radius := 0.48 * layout.cellSize * math.Sqrt(hitCount/float64(slices.Max(assignment.HitCounts)))
			angle := -math.Pi / 2
			c.FillCircle(center, 0.06*layout.cellSize, dc.Border)
			voteCount := 0
			for _, count := range votes {
				voteCount += count
			}
			if voteCount < assignment.HitCounts[j] { // the sector that stays uncovered is that of the unlabeled samples
				c.FillCircle(center, radius, dc.Data)
			}
			for _, class := range slices.Sorted(maps.Keys(votes)) {
				nextAngle := angle + 2*math.Pi*float64(votes[class])/hitCount
				if votes[class] == assignment.HitCounts[j] {
					c.FillCircle(center, radius, dc.GetSeriesColor(class))
				} else {
					c.FillPolygon(append(render.NewArcPath(center, radius, angle, nextAngle), center), dc.GetSeriesColor(class))
				}
				angle = nextAngle
			}
		}
		layout.drawMarkersAndHandlePointer(dc, c)
	},
}
