package wta

import (
	"strconv"

	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes/kit/sceneview"
)

var stepsPanel = sceneview.Panel{
	ID: "steps", Name: "Angles after each step", MinSize: render.NewPoint(250, 130), DrawContent: drawStepTable,
	Help:      "The direction of each unit after each sample, as one would tabulate it by hand.",
	IsVisible: func(s settings.Values) bool { return isOnUnitCircle(s) && s.Get(unitCountSetting) <= maxAngleCount },
}

// drawStepTable draws the page of the step table that contains the current step, one row per step.
func drawStepTable(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect) {
	const blockGap, minRowHeight = 20, 21
	m, currentStep := dc.GetModel[*model](), dc.Run.GetStep()
	columnWidths := []float64{36, 24, 24}
	for range m.getAngleCount() {
		columnWidths = append(columnWidths, 66)
	}
	blockCount, rowCount := max(1, int((r.W+blockGap)/(84+66*float64(m.getAngleCount())+blockGap))), max(1, int(r.H/minRowHeight)-1)
	if epochLength := m.GetEpochLength(); epochLength <= rowCount {
		rowCount -= rowCount % epochLength
	}
	blockCount = min(blockCount, (max(2, dc.Run.GetEndStep())+9)/10)
	rowCount = min(rowCount, max(5, (dc.Run.GetEndStep()+blockCount-1)/blockCount), maxStepEntryCount/blockCount)
	if dc.DrawNoticeIfTooFast(c, r, blockCount*rowCount) {
		return
	}
	firstStepIndex := max(0, currentStep-1) / (blockCount * rowCount) * (blockCount * rowCount)
	for blockIndex := range blockCount {
		blockBounds := r.GetCell(blockIndex, blockCount, 1, blockGap, 0)
		rowHeight := min(36, blockBounds.H/float64(rowCount+1))
		headerCells := []render.Formula{sceneview.FormatFormula("step"), "[sample:x]", "[winner:c]"}
		for j := range m.getAngleCount() {
			headerCells = append(headerCells, sceneview.FormatFormula("[weights:w_{%d}]", j+1))
		}
		drawTableRow(dc, c, blockBounds.CutTop(rowHeight), columnWidths, headerCells)
		for i := range rowCount {
			rowBounds, stepNumber := blockBounds.CutTop(rowHeight), firstStepIndex+blockIndex*rowCount+i+1
			if i%m.GetEpochLength() == 0 {
				c.DrawHairline(rowBounds.At(0, 0), rowBounds.At(1, 0), 1, dc.Border)
			}
			if stepNumber == currentStep && dc.ShowsStepTrace() {
				c.FillRect(rowBounds.Inset(0, 1), 5, dc.Background.MixWith(dc.Winner, 0.16))
			}
			drawTableRow(dc, c, rowBounds, columnWidths, m.formatStepCells(dc, stepNumber))
		}
	}
}

// formatStepCells returns the cells of row stepNumber, omitting those of phases that have not been reached.
func (m *model) formatStepCells(dc *sceneview.DrawContext, stepNumber int) []render.Formula {
	entry, cells := m.history.steps[(stepNumber-1)%maxStepEntryCount], sceneview.NewFormulaList("%d", stepNumber)
	if stepNumber > dc.Run.GetStep() {
		return cells
	}
	cells = append(cells, sceneview.FormatFormula("[ink:%s]", formatIndex(entry.rowIndex, "+")),
		sceneview.FormatFormula("[ink:%s]", formatIndex(entry.winner, "–")))
	for j, angle := range entry.angles[:m.getAngleCount()] {
		cell := sceneview.FormatFormula("%s°", i18n.FormatFixed(angle, 1))
		if j == entry.winner {
			cell = "[weights:" + cell + "]"
		}
		cells = append(cells, cell)
	}
	switch {
	case stepNumber < dc.Run.GetStep() || dc.GetPhaseProgress(phaseAdapt) > 0.5:
		return cells
	case dc.GetPhaseProgress(phaseCompete) > 0.7:
		return cells[:3]
	}
	return cells[:2]
}

// formatIndex returns index + 1, or placeholder if index is negative.
func formatIndex(index int, placeholder string) string {
	if index < 0 {
		return placeholder
	}
	return strconv.Itoa(index + 1)
}

// drawTableRow draws cells in columns of the relative widths, and omits a cell that does not fit its column.
func drawTableRow(dc *sceneview.DrawContext, c *render.Canvas, r render.Rect, widths []float64, cells []render.Formula) {
	totalWidth := 6.0
	for _, width := range widths {
		totalWidth += width
	}
	scale := r.W / totalWidth
	for i, cell := range cells {
		cellBounds := r.CutLeft(widths[i] * scale)
		c.DrawFormula(cellBounds.At(1, 0.5), sceneview.SelectFittingFormula(dc.GetSmallStyle(), cellBounds.W-1, cell),
			dc.GetSmallStyle().AlignRight())
	}
}

// buildEpochTable lists the winners in the history. The current step's winner is included from 70 % of the Compete phase.
func buildEpochTable(dc *sceneview.DrawContext) sceneview.EpochTable {
	m, winners := dc.GetModel[*model](), map[[2]int]int{}
	for _, entry := range m.history.steps {
		if entry.epoch > 0 && (entry.step < dc.Run.GetStep() || dc.GetPhaseProgress(phaseCompete) > 0.7) {
			winners[[2]int{entry.epoch - 1, entry.rowIndex}] = entry.winner + 1
		}
	}
	return sceneview.EpochTable{
		Sampler: &m.Sampler, PresentedCount: m.history.presentedRowCount,
		GetWinnerNumber: func(epoch, rowIndex int) int { return winners[[2]int{epoch, rowIndex}] },
	}
}
