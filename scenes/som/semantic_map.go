package som

import (
	"cmp"
	"slices"

	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/competitive"
	"selforg/scenes/kit/sceneview"
)

// getRowClusters returns the cluster of each row, cached per table.
func getRowClusters(dc *sceneview.DrawContext) []int {
	m := dc.GetModel[*model]()
	return dc.GetViewCache[viewCache]().rowClusters.GetOrCompute(m.Sampler.Table, m.clusterRows)
}

// listClusterLegendEntries labels each cluster's color with the name of its first row.
func listClusterLegendEntries(dc *sceneview.DrawContext) []sceneview.LegendEntry {
	m := dc.GetModel[*model]()
	var entries []sceneview.LegendEntry
	for cluster := range rowClusterCount {
		if row := slices.Index(getRowClusters(dc), cluster); row >= 0 {
			entries = append(entries, sceneview.LegendEntry{
				Label: i18n.Sprintf("like %s", builtin.GetLocalizedLabels(m.Sampler.Table)[row]), Color: getClusterColor(dc, cluster),
				Swatch: sceneview.SwatchSquare, Help: "The units that answer best to one group of similar rows.",
			})
		}
	}
	return append(entries, competitive.ListDisabledLegendEntries(dc)...)
}

func getClusterColor(dc *sceneview.DrawContext, cluster int) render.Color {
	return dc.Background.MixWith(dc.GetSeriesColor(cluster), 0.32)
}

// newSemanticMapPanel returns a panel that labels the units with row names. listUnitRows returns the row indices for each unit.
func newSemanticMapPanel(id, heading, headerText, help string, listUnitRows func(m *model) [][]int) sceneview.Panel {
	return sceneview.Panel{
		ID: id, Name: heading, Help: help, MinSize: render.NewPoint(390, 200), IsVisible: hasNamedRows,
		GetLegendEntries: listClusterLegendEntries,
		GetHeaderText:    func(*sceneview.DrawContext) []render.Formula { return sceneview.NewFormulaList(headerText) },
		DrawContent: func(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
			drawSemanticMap(dc, c, r, listUnitRows(dc.GetModel[*model]()))
		},
	}
}

var responsePanel = newSemanticMapPanel("response", "Strongest response", "each name on its best unit",
	"Each name stands on the unit that responds most strongly to it.",
	func(m *model) [][]int {
		rows := make([][]int, m.Codebook.GetUnitCount())
		for row, winner := range m.Codebook.FindWinners(m.buildRowQueries()) {
			if winner >= 0 {
				rows[winner] = append(rows[winner], row)
			}
		}
		return rows
	})

var electrodePanel = newSemanticMapPanel("electrode", "Electrode penetration", "each unit's best name",
	"Each unit shows the name to which it responds most strongly, as an electrode would find.",
	func(m *model) [][]int {
		rows := make([][]int, m.Codebook.GetUnitCount())
		for j, row := range m.Codebook.FindNearestSamples(m.buildRowQueries()) {
			if row >= 0 {
				rows[j] = []int{row}
			}
		}
		return rows
	})

// drawSemanticMap scales the lattice to r and draws each row name once, at the center of the units that unitRows assigns it to.
func drawSemanticMap(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, unitRows [][]int) {
	m := dc.GetModel[*model]()
	lattice, names := m.network.Lattice, builtin.GetLocalizedLabels(m.Sampler.Table)
	getCellBounds := func(j int) render.Rect { return r.GetCell(j, lattice.ColumnCount, lattice.RowCount, 0, 0) }
	cellCentersByRow := make([][]render.Point, len(names))
	for j, rows := range unitRows {
		for _, row := range rows {
			cellCentersByRow[row] = append(cellCentersByRow[row], getCellBounds(j).GetCenter())
		}
	}
	drawRegions(dc, c, unitRows, getCellBounds)
	if state := computeViewState(dc); state.Winner >= 0 && state.CompetitionProgress == 1 {
		c.StrokeRect(getCellBounds(state.Winner), 4, 2.5, dc.Winner)
	}
	var occupiedBounds sceneview.OccupiedBounds
	for row, positions := range cellCentersByRow {
		if len(positions) == 0 {
			continue
		}
		style := dc.GetSmallStyle().WithMedium().WithColor(dc.Foreground).AlignCenter()
		name := style.ElideText(names[row], 110)
		labelBounds, ok := findFreeLabelBounds(r,
			render.NewCenteredRect(findLabelAnchor(positions, getCellBounds(0)), style.MeasureText(name)+4, 17), occupiedBounds)
		if ok {
			c.DrawLabel(labelBounds, name, style)
			occupiedBounds = append(occupiedBounds, labelBounds)
		}
	}
	if len(occupiedBounds) == 0 {
		c.DrawLabel(r, i18n.Translate("no unit responds"), dc.GetSmallStyle().AlignCenter())
	}
}

// drawRegions colors each unit by the cluster of its first row, and merges adjacent cells that have the same rows.
func drawRegions(dc *sceneview.DrawContext, c *render.Canvas, unitRows [][]int, getCellBounds func(j int) render.Rect) {
	m := dc.GetModel[*model]()
	columnCount, rowClusters := m.network.Lattice.ColumnCount, getRowClusters(dc)
	gap := min(1.2, getCellBounds(0).W/8, getCellBounds(0).H/8)
	for j, rows := range unitRows {
		tile := getCellBounds(j).Inset(gap, gap)
		switch {
		case m.Codebook.IsDisabled(j):
			c.DrawMarker(tile.GetCenter(), 3, 0.3*min(tile.W, tile.H), dc.Inhibition)
			continue
		case len(rows) == 0:
			c.FillRect(tile, 3, dc.Panel)
			continue
		}
		hasSameRows := func(otherUnit int) bool { return otherUnit < len(unitRows) && slices.Equal(unitRows[otherUnit], rows) }
		color, horizontalTile, verticalTile := getClusterColor(dc, rowClusters[rows[0]]), tile, tile
		if (j+1)%columnCount != 0 && hasSameRows(j+1) {
			horizontalTile.W += 3 * gap
		}
		if hasSameRows(j + columnCount) {
			verticalTile.H += 3 * gap
		}
		if horizontalTile.W > tile.W && verticalTile.H > tile.H && hasSameRows(j+columnCount+1) {
			horizontalTile.H = verticalTile.H
		}
		c.FillRect(horizontalTile, 0, color)
		c.FillRect(verticalTile, 0, color)
	}
}

// findLabelAnchor returns the mean of positions if it lies within a cell centered on one of them, and otherwise the position
// nearest to the mean.
func findLabelAnchor(positions []render.Point, cell render.Rect) render.Point {
	var mean render.Point
	for _, p := range positions {
		mean = mean.Add(p.Mul(1 / float64(len(positions))))
	}
	nearest := slices.MinFunc(positions, func(a, b render.Point) int { return cmp.Compare(a.Dist(mean), b.Dist(mean)) })
	if render.NewCenteredRect(nearest, cell.W+1, cell.H+1).Contains(mean) {
		return mean
	}
	return nearest
}

// findFreeLabelBounds shifts labelBounds vertically, by at most 3 lines, until it is inside r and outside occupiedBounds. It
// reports whether it succeeded.
func findFreeLabelBounds(r, labelBounds render.Rect, occupiedBounds sceneview.OccupiedBounds) (render.Rect, bool) {
	labelBounds.X = render.ClampValue(labelBounds.X, r.X, r.GetRight()-labelBounds.W)
	for _, lineOffset := range []float64{0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 3, -3} {
		candidate := labelBounds
		candidate.Y = render.ClampValue(labelBounds.Y+lineOffset*labelBounds.H, r.Y, r.GetBottom()-labelBounds.H)
		if !occupiedBounds.OverlapsRect(candidate.Inset(0, 0.1)) {
			return candidate, true
		}
	}
	return labelBounds, false
}
