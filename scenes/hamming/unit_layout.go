package hamming

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"selforg/internal/i18n"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

// drawColumns draws one column per unit with its weights, score, activity bar and name, and the lateral links below.
func (u unitRenderer) drawColumns(r render.Rect) {
	unitCount := len(u.unitIndices)
	isTall := r.H >= 200 // the scores and the links also fit
	var linkBounds render.Rect
	if isTall {
		linkBounds = r.CutBottom(render.ClampValue(0.09*r.H, 22, 44))
	}
	imageHeightFraction := 0.27
	if isTall && !u.displayedNetwork.HasStoredPrototypes {
		imageHeightFraction = 0.38 // learned weights change, so they get more height
	}
	linkAnchors := make([]render.Point, unitCount)
	for j := range unitCount {
		columnBounds := r.GetCell(j, unitCount, 1, 0, 0)
		u.handlePointer(j, columnBounds)
		imageBounds := render.Rect{
			X: columnBounds.X + 0.1*columnBounds.W, Y: columnBounds.Y, W: 0.8 * columnBounds.W, H: imageHeightFraction * columnBounds.H,
		}
		pixels := sceneview.NewPixelGrid(u.m.table, imageBounds, render.NewPoint(0.5, 0))
		u.drawWeights(j, pixels, true)
		columnBounds.CutTop(pixels.Area.H + 2)
		if isTall {
			u.drawScore(j, columnBounds.CutTop(textRowHeight))
		}
		u.drawName(j, columnBounds.CutBottom(textRowHeight+4))
		columnBounds.CutTop(17) // reserved for the value above a full bar
		barBounds := render.NewCenteredRect(columnBounds.GetCenter(), render.ClampValue(0.66*columnBounds.W, 35, 72), columnBounds.H)
		u.drawBar(j, barBounds)
		u.drawBarValue(j, barBounds)
		linkAnchors[j] = render.NewPoint(columnBounds.GetCenter().X, linkBounds.Y)
	}
	if isTall {
		u.drawLateralLinks(linkAnchors, linkBounds.H)
	}
}

// drawName draws unit j's name, circled if it is a learned unit that wins no pattern.
func (u unitRenderer) drawName(j int, r render.Rect) {
	u.c.DrawLabel(r, u.dc.GetSmallStyle().WithBold().ElideText(u.m.formatUnitName(j), r.W-4), u.getTextStyle(j).WithBold())
	if !u.displayedNetwork.HasStoredPrototypes && getEvaluation(u.dc).WinCounts[j] == 0 {
		u.c.StrokeCircle(r.GetCenter(), 10.5, 1.6, u.dc.Inhibition)
	}
}

// drawScore draws unit j's net input.
func (u unitRenderer) drawScore(j int, r render.Rect) {
	if u.matchProgress == 0 {
		return
	}
	scoreText := formatActivity(u.NetInputs[j])
	maxScoreText := i18n.FormatInt(len(u.Input))
	if u.Network.HasStoredPrototypes && u.dc.GetSmallStyle().MeasureText(maxScoreText+"/"+maxScoreText) <= r.W-6 {
		scoreText += "/" + maxScoreText
	}
	u.c.DrawLabel(r, scoreText, u.dc.GetSmallStyle().AlignCenter().WithColor(u.dc.Muted.MultiplyAlpha(u.matchProgress)))
}

// drawBarValue draws unit j's value above its bar in r.
func (u unitRenderer) drawBarValue(j int, r render.Rect) {
	topFraction := min(1, u.computeBarFraction(j))
	if u.phaseStartActivities != nil {
		topFraction = u.phaseStartActivities[j] / u.m.getMaxScore()
	}
	if u.dc.GetPhaseName() != phaseMatch {
		u.c.DrawText(r.At(0.5, 1-topFraction).Shift(0, -10), u.formatBarValue(j), u.getTextStyle(j))
	}
}

// drawLateralLinks draws an arc between each pair of anchors, highlighted if both units are active in the current round.
func (u unitRenderer) drawLateralLinks(anchors []render.Point, height float64) {
	totalWidth := anchors[len(anchors)-1].X - anchors[0].X
	drawLink := func(a, b int, width float64, color render.Color) {
		controlOffset := 2 * (height - 2) * math.Sqrt((anchors[b].X-anchors[a].X)/totalWidth)
		u.c.DrawPath(render.NewBezierPath(anchors[a], anchors[a].Lerp(anchors[b], 0.5).Shift(0, controlOffset), anchors[b]), width, color)
	}
	for b := range anchors {
		for a := range b {
			drawLink(a, b, 1, getInactiveLinkColor(u.dc))
		}
	}
	activeUnits := listActiveUnits(u.phaseStartActivities)
	activeCount := float64(len(activeUnits))
	for i, a := range activeUnits {
		for _, b := range activeUnits[i+1:] {
			strength := (u.phaseStartActivities[a] + u.phaseStartActivities[b]) / 2 / floats.Max(u.phaseStartActivities)
			drawLink(a, b, 0.8+4*strength/math.Sqrt(activeCount), u.dc.Inhibition.MultiplyAlpha(0.3+1.3/activeCount))
		}
	}
}

func getInactiveLinkColor(dc *sceneview.DrawContext) render.Color {
	return dc.Background.MixWith(dc.Inhibition, 0.18)
}

// drawGrid draws one cell per unit with its weights, a narrow activity bar and a label. It picks the column count that maximizes
// the image width.
func (u unitRenderer) drawGrid(r render.Rect) {
	const gap, barWidthFraction = 6, 0.2
	unitCount, style := len(u.unitIndices), u.dc.GetSmallStyle()
	showsNames := !u.m.network.HasStoredPrototypes || u.m.table.ImageWidth == 0 // a character image needs no label
	valueWidth, minCellWidth := style.MeasureText("00.0"), style.MeasureText("00.0")
	if showsNames {
		minCellWidth = max(minCellWidth, u.measureMaxNameWidth())
	}
	layoutCell := func(i, columnCount int) (cell render.Rect, pixels sceneview.PixelGrid) {
		cell = r.GetCell(i, columnCount, (unitCount+columnCount-1)/columnCount, gap, gap-2)
		imageBounds := render.Rect{X: cell.X, Y: cell.Y, W: cell.W * (1 - barWidthFraction) * 0.94, H: cell.H - textRowHeight}
		return cell, sceneview.NewPixelGrid(u.m.table, imageBounds, render.NewPoint(0.5, 1))
	}
	columnCount, maxImageWidth := 1, math.Inf(-1)
	for candidateColumnCount := 1; candidateColumnCount <= unitCount; candidateColumnCount++ {
		if cell, pixels := layoutCell(0, candidateColumnCount); cell.W+gap/2 >= minCellWidth && pixels.Area.W > maxImageWidth {
			columnCount, maxImageWidth = candidateColumnCount, pixels.Area.W
		}
	}
	for i, j := range u.unitIndices {
		cell, pixels := layoutCell(i, columnCount)
		u.handlePointer(j, cell)
		u.drawWeights(j, pixels, false)
		imageBounds := pixels.Area
		u.drawBar(j, render.Rect{
			X: imageBounds.GetRight() + 2, Y: imageBounds.Y, W: min(barWidthFraction*cell.W, 0.3*imageBounds.W), H: imageBounds.H,
		})
		name, text := u.m.formatUnitName(j), u.formatBarValue(j)
		switch {
		case cell.W >= u.measureMaxNameWidth()+valueWidth+4 && showsNames:
			text = style.WithBold().ElideText(name, cell.W-valueWidth-4) + " " + text
		case showsNames:
			text = style.WithBold().ElideText(name, cell.W+gap/2)
		}
		u.c.DrawText(cell.At(0.5, 1).Shift(0, 10-textRowHeight), text, u.getTextStyle(j))
	}
}
