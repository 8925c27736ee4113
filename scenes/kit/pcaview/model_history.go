package pcaview

import "selforg/internal/nets/oja"

// MaxAnimatedOutputCount is the number of outputs that the scatter plot and the charts show individually.
const MaxAnimatedOutputCount = 3

const historyCapacity = 250

// weightHistory is a ring buffer of the first outputs' weights that spans one run length. Assignment copies it.
type weightHistory struct {
	stride     int // steps between entries
	entryCount int // including overwritten entries
	entries    [historyCapacity]oja.Network
}

func newWeightHistory(stepCount int) weightHistory {
	return weightHistory{stride: (stepCount + historyCapacity - 1) / historyCapacity}
}

func (h *weightHistory) addEntry(network oja.Network) {
	const maxDim = 256
	if len(network[0]) <= maxDim {
		h.entries[h.entryCount%historyCapacity] = network[:min(len(network), MaxAnimatedOutputCount)].Clone()
		h.entryCount++
	}
}

// getOldestIndex returns the index of the first entry that has not been overwritten.
func (h *weightHistory) getOldestIndex() int { return max(0, h.entryCount-historyCapacity) }

func (h *weightHistory) getEntry(index int) oja.Network { return h.entries[index%historyCapacity] }

func (h *weightHistory) estimateSizeBytes() int {
	entryBytes := 24
	for _, w := range h.entries[0] {
		entryBytes += 24 + 8*len(w)
	}
	return historyCapacity * entryBytes
}
