package similarity

import (
	"strings"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/chart"
	"selforg/scenes/kit/sceneview"
)

var memberListPanel = sceneview.Panel{
	ID: "members", Name: "Members", HideHeader: true, MinSize: render.NewPoint(212, 150),
	Help: "The members of each cluster, and how far the farthest is from the sample.",
	DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
		m := dc.GetModel[*model]()
		columnCount, rowCount := 1, len(m.clusterings)
		if r.W > 1.5*r.H {
			columnCount, rowCount = rowCount, columnCount
		}
		for i := range m.clusterings {
			drawMemberList(dc, c, r.GetCell(i, columnCount, rowCount, 18, 8), computeViewState(dc, &m.clusterings[i]))
		}
	},
}

// drawMemberList draws one row per cluster, with the comparison result for each cluster that the sample has been compared with.
func drawMemberList(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, state viewState) {
	const rowHeight = 25
	m, descriptor := dc.GetModel[*model](), metricDescriptors[state.Metric]
	heading := i18n.Translate("Members")
	if len(m.clusterings) > 1 {
		heading = i18n.Translate(descriptor.name)
	}
	dc.DrawHeader(c, &r, heading, sceneview.FormatFormula("largest %s from x", descriptor.symbol),
		sceneview.FormatFormula("largest %s", descriptor.symbol))
	visibleRowCount, comparedCount := int(r.H/rowHeight), state.countComparedClusters(dc)
	if len(state.members) > visibleRowCount {
		visibleRowCount--
		c.DrawLabel(render.Rect{X: r.X, Y: r.Y + float64(visibleRowCount)*rowHeight, W: r.W, H: rowHeight},
			i18n.Sprintf("%s in all", i18n.FormatPlural(len(state.members), "cluster", "clusters")), dc.GetSmallStyle())
	}
	firstCluster := max(0, comparedCount-visibleRowCount)
	for j := firstCluster; j < min(len(state.members), firstCluster+visibleRowCount); j++ {
		rowBounds := r.CutTop(rowHeight).Inset(0, 1.5)
		if j == state.comparedCluster || state.assignProgress > 0 && j == state.trace.ClusterIndex {
			c.FillRect(rowBounds, 6, dc.Inactive)
		}
		nameBounds := rowBounds.CutLeft(max(22, dc.GetSmallStyle().WithBold().MeasureText(formatClusterName(j))+8))
		c.FillRect(nameBounds, 6, dc.GetSeriesColor(j))
		c.DrawLabel(nameBounds, formatClusterName(j), dc.GetSmallStyle().WithBold().WithColor(dc.Background).AlignCenter())
		rowBounds = rowBounds.Inset(7, 0)
		resultBounds := rowBounds.CutRight(68)
		if j < comparedCount {
			dissimilarity := state.trace.Comparisons[j].Dissimilarity
			style, resultSymbol := dc.GetSmallStyle().WithMedium().AlignRight().WithColor(dc.Inhibition), " ✗"
			if state.IsWithinThreshold(dissimilarity) {
				style, resultSymbol = style.WithColor(dc.Truth), " ✓"
			}
			c.DrawLabel(resultBounds,
				style.SelectFittingText(resultBounds.W+4, descriptor.formatValue(dissimilarity)+resultSymbol, resultSymbol), style)
		}
		c.DrawLabel(rowBounds, m.formatMembers(dc.GetSmallStyle(), state.members[j], rowBounds.W),
			dc.GetSmallStyle().WithColor(dc.Foreground))
	}
}

// formatMembers returns the names of members if they fit in width, and otherwise their count.
func (m *model) formatMembers(style render.TextStyle, members []int, width float64) string {
	countText := i18n.FormatPlural(len(members), "sample", "samples")
	if len(m.Sampler.Rows) > maxNumberedSampleCount {
		return style.SelectFittingText(width, countText, i18n.FormatInt(len(members)))
	}
	names := make([]string, len(members))
	for n, i := range members {
		names[n] = m.formatSampleName(i)
	}
	return style.SelectFittingText(width, strings.Join(names, ", "), strings.Join(names, " "), countText)
}

func computeCountAxis(_ *sceneview.DrawContext, values []render.Point) chart.Axis {
	return chart.NewIntegerAxis(int(chart.RoundUpLimit(max(6, sceneview.FindMaxY(values)))))
}
