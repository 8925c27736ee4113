package run

// SampleHistory stores recent samples and their winners in fixed memory: level l is a ring buffer of the steps that are multiples
// of 2^l. Assignment copies it.
type SampleHistory struct {
	entries   [historyLevelCount][historyLevelLength]struct{ row, winner int32 }
	stepCount int
}

const (
	historyLevelCount  = 16
	historyLevelLength = 12
)

// SampleHistoryEntry is a past sample. Row is −1 for a sample of ActionPresent, and Winner is −1 if no unit won.
type SampleHistoryEntry struct {
	Row, Winner int
	Age         float64 // from 0 (newest) to 1 (expired)
}

// AddSample records the row and the winner of the next step.
func (h *SampleHistory) AddSample(row, winner int) {
	for level, n := 0, h.stepCount; level < historyLevelCount; level, n = level+1, n/2 {
		h.entries[level][n%historyLevelLength] = struct{ row, winner int32 }{int32(row), int32(winner)}
		if n%2 == 1 {
			break
		}
	}
	h.stepCount++
}

// ListRecentSamples returns up to 12 samples of about the last second at stepsPerSecond, oldest first. Each remains listed for
// that second.
func (h *SampleHistory) ListRecentSamples(stepsPerSecond float64) []SampleHistoryEntry {
	spanSteps, level := max(stepsPerSecond, 2), 0
	for level < historyLevelCount && float64(int(historyLevelLength)<<level) < spanSteps {
		level++
	}
	if level == historyLevelCount || h.stepCount == 0 {
		return nil
	}
	var recentSamples []SampleHistoryEntry
	newestIndex := (h.stepCount - 1) >> level
	for n := max(0, newestIndex-historyLevelLength+1); n <= newestIndex; n++ {
		if age := float64(h.stepCount-n<<level) / spanSteps; age < 1 {
			entry := h.entries[level][n%historyLevelLength]
			recentSamples = append(recentSamples, SampleHistoryEntry{int(entry.row), int(entry.winner), age})
		}
	}
	return recentSamples
}

// ComputeOpacity rises quickly and falls slowly with Age, so that samples do not flicker.
func (e SampleHistoryEntry) ComputeOpacity() float64 { return min(e.Age/0.15, (1-e.Age)/0.85) }
