package wta

// winnerHistory holds the last presentation of each data row, and the most recent steps.
type winnerHistory struct {
	rows              []rowEntry
	steps             [maxStepEntryCount]stepEntry // ring buffer
	presentedRowCount int                          // since the data last changed
}

const (
	maxStepEntryCount  = maxListRowCount * retainedEpochCount
	retainedEpochCount = 12 // what the epoch table displays
	maxAngleCount      = 4
)

// rowEntry describes the last presentation of a data row.
type rowEntry struct {
	winner                    int32
	wasPresented, wasRepeated bool // at least once; at least twice
	hasWinnerChanged          bool // between the last two presentations
	displacement              float64
}

// stepEntry describes one step.
type stepEntry struct {
	step, epoch      int // 1-based; step is 0 in an unused entry, and epoch is 0 for interactive input
	rowIndex, winner int
	angles           [maxAngleCount]float64 // after the step
}

// resetRows clears the per-row history and the epoch numbers for a dataset of rowCount rows.
func (h *winnerHistory) resetRows(rowCount int) {
	h.rows, h.presentedRowCount = make([]rowEntry, rowCount), 0
	for i := range h.steps {
		h.steps[i].epoch = 0
	}
}

func (h *winnerHistory) recordRow(rowIndex, winner int, displacement float64) {
	if rowIndex >= 0 {
		previousEntry := h.rows[rowIndex]
		h.rows[rowIndex] = rowEntry{
			winner: int32(winner), displacement: displacement, wasPresented: true, wasRepeated: previousEntry.wasPresented,
			hasWinnerChanged: previousEntry.wasPresented && previousEntry.winner != int32(winner),
		}
	}
}

// recordStep stores the step with the 0-based stepIndex. rowIndex is −1 for interactive input.
func (h *winnerHistory) recordStep(stepIndex, rowIndex, winner int, angles [maxAngleCount]float64) {
	entry := stepEntry{step: stepIndex + 1, rowIndex: rowIndex, winner: winner, angles: angles}
	if rowIndex >= 0 {
		entry.epoch = h.presentedRowCount/len(h.rows) + 1
		h.presentedRowCount++
	}
	h.steps[stepIndex%maxStepEntryCount] = entry
}

// computeChangedFraction returns the fraction of repeated rows whose last two winners differ, or NaN if no row has been repeated.
func (h *winnerHistory) computeChangedFraction() float64 {
	var changedCount, repeatedCount float64
	for _, row := range h.rows {
		if row.wasRepeated {
			repeatedCount++
		}
		if row.hasWinnerChanged {
			changedCount++
		}
	}
	return changedCount / repeatedCount
}

// computeMeanDisplacement returns the mean ‖Δw‖ of the last presentation of each row, or NaN if no row has been presented.
func (h *winnerHistory) computeMeanDisplacement() float64 {
	var displacementSum, presentedCount float64
	for _, row := range h.rows {
		if row.wasPresented {
			displacementSum += row.displacement
			presentedCount++
		}
	}
	return displacementSum / presentedCount
}

// countActiveUnits returns the number of units that won the last presentation of some row.
func (h *winnerHistory) countActiveUnits() int {
	winners := map[int32]bool{}
	for _, row := range h.rows {
		if row.wasPresented {
			winners[row.winner] = true
		}
	}
	return len(winners)
}

func (h *winnerHistory) estimateSizeBytes() int { return 16*len(h.rows) + 64*maxStepEntryCount }
