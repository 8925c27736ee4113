package artview

// The size of a winnerHistory.
const historyEpochCount, maxHistoryRowCount = 12, 12

// winnerHistory records each row's winner in the most recent epochs of a small table. Assignment makes a deep copy.
type winnerHistory struct {
	// winners is a ring buffer of epochs. It holds category numbers, from 1, and 0 for no winner.
	winners           [historyEpochCount][maxHistoryRowCount]int16
	presentationCount int // rows presented since the data last changed
}

func (h *winnerHistory) recordWinner(rowIndex, rowCount, winner int) {
	if rowIndex < 0 || rowCount > maxHistoryRowCount {
		return
	}
	epochWinners := &h.winners[h.presentationCount/rowCount%historyEpochCount]
	if h.presentationCount%rowCount == 0 {
		clear(epochWinners[:])
	}
	epochWinners[rowIndex] = int16(winner + 1)
	h.presentationCount++
}
