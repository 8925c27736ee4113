package art1

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/nets/art"
	"selforg/internal/run"
	"selforg/render"
	"selforg/scenes/kit/artview"
	"selforg/scenes/kit/sceneview"
)

// padPanel is the pattern editor. It edits the view's QueryInput, which inference mode classifies.
var padPanel = sceneview.Panel{
	ID: "pad", Name: "Draw a pattern", HideHeader: true, MinSize: render.NewPoint(200, 140), DrawContent: drawPad,
	Help: "Click pixels to draw a pattern of your own, and present it to the network.",
	GetLegendEntries: func(dc *sceneview.DrawContext) []sceneview.LegendEntry {
		return []sceneview.LegendEntry{newInputLegendEntry(dc)}
	},
}

func drawPad(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const buttonWidth, buttonHeight, gap = 88, 30, 7
	table, padPattern := dc.GetModel[*model]().Sampler.Table, getPadPattern(dc)
	headerBounds := r
	r.CutTop(sceneview.HeaderHeight)
	var buttonBounds render.Rect
	if dc.IsInteractive() {
		buttonBounds = r.CutRight(buttonWidth)
		r.CutRight(12)
	}
	padGrid := sceneview.NewPixelGrid(table, r, render.NewPoint(0.5, 0))

	// For non-image data, the heading is the name of the hovered column.
	heading := i18n.Translate("Draw a pattern")
	if position, isHovered := dc.GetHoverPosition(c, padGrid.Area); isHovered && table.ImageWidth == 0 {
		if i := padGrid.FindIndexAt(position); i >= 0 {
			heading = dc.GetHeaderStyle().ElideText(table.Columns[i], headerBounds.W)
		}
	}
	dc.DrawHeader(c, &headerBounds, heading)
	padGrid.DrawValues(c, padPattern, dc.Sample)
	editPadPattern(dc, c, padGrid)

	drawButton := func(label string) bool {
		defer buttonBounds.CutTop(gap)
		return dc.DrawButton(c, buttonBounds.CutTop(buttonHeight), label)
	}
	if drawButton(i18n.Translate("Example")) && len(table.Rows) > 0 {
		dc.SetQueryInput(findNextExample(table.Rows, padPattern))
	}
	if drawButton(i18n.Translate("Clear")) {
		dc.SetQueryInput(make([]float64, len(padPattern)))
	}
	if !dc.InferenceMode && drawButton(i18n.Translate("Present")) {
		dc.EmitCommand(sceneview.ApplyThenStep, run.Action{Kind: run.ActionPresent, Coordinates: slices.Clone(padPattern)})
	}
}

// getPadPattern returns QueryInput, or zeros if that is nil or not binary.
func getPadPattern(dc *sceneview.DrawContext) []float64 {
	if dc.QueryInput == nil || !art.IsBinary(dc.QueryInput) {
		return make([]float64, dc.GetModel[*model]().Sampler.GetDimension())
	}
	return dc.QueryInput
}

// editPadPattern applies pointer edits on grid to QueryInput.
func editPadPattern(dc *sceneview.DrawContext, c *render.Canvas, grid sceneview.PixelGrid) {
	if editedPattern := grid.EditPattern(dc, c, getPadPattern(dc)); editedPattern != nil {
		dc.SetQueryInput(editedPattern)
	}
}

// findNextExample returns the next distinct row after x, wrapping around to the first row.
func findNextExample(rows [][]float64, x []float64) []float64 {
	for i := artview.FindRowIndex(rows, x) + 1; i < len(rows); i++ {
		if artview.FindRowIndex(rows, rows[i]) == i {
			return rows[i]
		}
	}
	return rows[0]
}
