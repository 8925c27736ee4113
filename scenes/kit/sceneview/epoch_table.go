package sceneview

import (
	"strconv"

	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/render"
)

// The size limits of an EpochTable.
const (
	MaxEpochTableRowCount = 12
	RetainedEpochCount    = 12 // one page of epochs plus the preceding epoch
)

// EpochTable displays the winning unit for each data row in each epoch.
type EpochTable struct {
	Sampler        *run.Sampler
	PresentedCount int // rows presented since the data last changed
	// GetWinnerNumber returns the 1-based winner of row in a 0-based epoch, or 0 if unknown. The epoch is one of the latest
	// RetainedEpochCount.
	GetWinnerNumber func(epoch, row int) int
}

// FitsEpochTable reports whether the dataset of s has at most MaxEpochTableRowCount rows.
func FitsEpochTable(s settings.Values) bool { return len(s.GetTable().Rows) <= MaxEpochTableRowCount }

// NewEpochsPanel returns the panel that shows a scene's EpochTable.
func NewEpochsPanel(buildTable func(dc *DrawContext) EpochTable) Panel {
	return Panel{
		ID: "epochs", Name: "Winners by epoch", MinSize: render.NewPoint(200, 130), IsVisible: FitsEpochTable,
		Help: "The unit that won each sample, with a row for each sample and a column for each epoch.",
		GetLegendEntries: func(dc *DrawContext) []LegendEntry {
			return []LegendEntry{{
				Label: i18n.Translate("changed winner"), Color: dc.Inhibition, Swatch: SwatchSquare,
				Help: "Another unit won this sample in the epoch before.",
			}}
		},
		DrawContent: func(dc *DrawContext, c *render.Canvas, r render.Rect) { buildTable(dc).drawTable(dc, c, r) },
	}
}

// DrawNoticeIfTooFast reports whether a page of stepsPerPage steps would be visible for less than a second, and if so draws a notice in r.
func (dc *DrawContext) DrawNoticeIfTooFast(c *render.Canvas, r render.Rect, stepsPerPage int) bool {
	isTooFast := dc.IsHighSpeed() && dc.StepsPerSecond > float64(stepsPerPage) && dc.StepsPerSecond < StaticImageSpeed
	if isTooFast {
		c.DrawLabel(r, i18n.Translate("too fast to read"), dc.GetSmallStyle().AlignCenter())
	}
	return isTooFast
}

func (t EpochTable) drawTable(dc *DrawContext, c *render.Canvas, r render.Rect) {
	rowCount := len(t.Sampler.Rows)
	epochLength := t.Sampler.GetEpochLength()
	style := dc.GetSmallStyle().AlignCenter()
	nameBounds := r.CutLeft(26)
	epochCount := (dc.Run.GetEndStep() + epochLength - 1) / epochLength
	columnCount := max(1, min(RetainedEpochCount-1, int(r.W/26), max(4, epochCount)))
	if dc.DrawNoticeIfTooFast(c, r, columnCount*rowCount) {
		return
	}
	latestEpoch := max(0, t.PresentedCount-1) / epochLength
	firstEpoch := latestEpoch / columnCount * columnCount
	headerRow := r.CutTop(22)
	getWinnerNumber := func(epoch, row int) int {
		if epoch < 0 || epoch > latestEpoch {
			return 0
		}
		return t.GetWinnerNumber(epoch, row)
	}
	r.H = min(r.H, 72*float64(rowCount))
	for column := range columnCount {
		headerCell := headerRow.GetCell(column, columnCount, 1, 0, 0)
		c.DrawLabel(headerCell, style.SelectFittingText(headerCell.W-3, strconv.Itoa(firstEpoch+column+1)), style)
	}
	for row := range rowCount {
		if rowBounds := r.GetCell(row, 1, rowCount, 0, 0); rowBounds.H >= 14 {
			nameStyle := dc.GetSmallStyle().WithMedium().WithColor(dc.Foreground)
			c.DrawText(render.NewPoint(nameBounds.X, rowBounds.GetCenter().Y), t.formatRowName(dc, row, nameBounds.W), nameStyle)
		}
		for column := range columnCount {
			cell := r.GetCell(row*columnCount+column, columnCount, rowCount, 3, 3)
			currentWinner := getWinnerNumber(firstEpoch+column, row)
			previousWinner := getWinnerNumber(firstEpoch+column-1, row)
			fill, textColor := dc.Background.MixWith(dc.Weights, 0.18), dc.Foreground
			if currentWinner == 0 {
				fill = dc.Panel
			} else if previousWinner != 0 && previousWinner != currentWinner {
				fill, textColor = dc.Inhibition, dc.Background
			}
			c.FillRect(cell, 5, fill)
			if currentWinner > 0 && cell.H >= 11 {
				c.DrawLabel(cell, style.SelectFittingText(cell.W, strconv.Itoa(currentWinner)), style.WithMedium().WithColor(textColor))
			}
		}
	}
}

// formatRowName returns the label of row if the table is not synthetic and the label fits maxWidth, and otherwise the 1-based row number.
func (t EpochTable) formatRowName(dc *DrawContext, row int, maxWidth float64) string {
	table := t.Sampler.Table
	if table.LabelColumnNumber > 0 && !table.IsSynthetic && table.GetLabels()[row] != "" &&
		dc.GetSmallStyle().WithMedium().MeasureText(table.GetLabels()[row]) < maxWidth-2 {
		return table.GetLabels()[row]
	}
	return strconv.Itoa(row + 1)
}
