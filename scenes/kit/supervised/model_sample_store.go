package supervised

import (
	"slices"

	"selforg/internal/dataset"
	"selforg/internal/i18n"
	"selforg/internal/run"
)

// SampleStore holds the training samples of a network that stores one sample per step. Assignment clones it.
type SampleStore struct {
	entries     []storeEntry // stored samples, then pending ones; copy-on-write
	samples     LabeledSet   // entries as a LabeledSet
	storedCount int
	table       *dataset.Table
}

type storeEntry struct {
	rowIndex int // −1 for an interactively presented sample
	x        []float64
	class    int
}

// NewSampleStore queues one epoch of samples from sampler. All of them are pending.
func NewSampleStore(sampler run.Sampler) SampleStore {
	entries := make([]storeEntry, len(sampler.Rows))
	for i := range entries {
		x, row, _ := sampler.ReadSample() // cannot fail: the table has rows
		entries[i] = storeEntry{row, x, sampler.ClassIndices[row]}
	}
	s := SampleStore{table: sampler.Table}
	s.setEntries(entries)
	return s
}

func (s *SampleStore) setEntries(entries []storeEntry) {
	s.entries, s.samples = entries, LabeledSet{make([][]float64, len(entries)), make([]int, len(entries))}
	for i, e := range entries {
		s.samples.Rows[i], s.samples.ClassIndices[i] = e.x, e.class
	}
}

// ApplyDataEdit updates the store from sampler's edited table. Deleted rows are removed, and added rows are stored immediately.
func (s *SampleStore) ApplyDataEdit(sampler *run.Sampler) {
	newIndices, retainedCount := matchEditedRows(s.table, sampler.Table)
	filterRetained := func(entries []storeEntry) (retained []storeEntry) {
		for _, e := range entries {
			if e.rowIndex >= 0 {
				e.rowIndex = newIndices[e.rowIndex]
				if e.rowIndex < 0 {
					continue
				}
			}
			retained = append(retained, e)
		}
		return retained
	}
	storedEntries := filterRetained(s.entries[:s.storedCount])
	pendingEntries := filterRetained(s.entries[s.storedCount:])
	for row := retainedCount; row < len(sampler.Rows); row++ {
		storedEntries = append(storedEntries, storeEntry{row, sampler.Rows[row], sampler.ClassIndices[row]})
	}
	s.storedCount, s.table = len(storedEntries), sampler.Table
	s.setEntries(append(storedEntries, pendingEntries...))
}

// ApplyAction makes an interactively presented sample the first pending one, replacing any previous such sample. It rejects other
// actions.
func (s *SampleStore) ApplyAction(a run.Action, split *TrainTestSplit, sampler run.Sampler) error {
	if err := split.ApplyAction(a, &sampler); err != nil || a.Kind != run.ActionPresent {
		return err
	}
	x, row, err := sampler.ReadSample()
	pendingEntries := s.entries[s.storedCount:]
	if len(pendingEntries) > 0 && pendingEntries[0].rowIndex < 0 {
		pendingEntries = pendingEntries[1:]
	}
	s.setEntries(slices.Concat(s.entries[:s.storedCount], []storeEntry{{row, x, split.GetClassIndex(row)}}, pendingEntries))
	return err
}

// StoreNextSample stores the first pending sample. It returns a *run.StopError if there is none.
func (s *SampleStore) StoreNextSample() error {
	switch {
	case len(s.entries) == 0:
		return NewNoDataError()
	case s.storedCount == len(s.entries):
		return &run.StopError{Reason: i18n.Translate("Every sample is stored. Change a setting, add points, or test the answers.")}
	}
	s.storedCount++
	return nil
}

// NewNoDataError returns the *run.StopError of a run without samples.
func NewNoDataError() error {
	_, _, stopError := new(run.Sampler).ReadSample()
	return stopError
}

// GetStoredCount returns the number of stored samples.
func (s *SampleStore) GetStoredCount() int { return s.storedCount }

// GetFirstSamples returns the first count samples in storage order.
func (s *SampleStore) GetFirstSamples(count int) LabeledSet {
	return LabeledSet{s.samples.Rows[:count:count], s.samples.ClassIndices[:count:count]}
}

// HasSameSequence reports whether other is a copy of s that differs at most in its stored count.
func (s *SampleStore) HasSameSequence(other *SampleStore) bool {
	return s.table == other.table && len(s.entries) == len(other.entries) && (len(s.entries) == 0 || &s.entries[0] == &other.entries[0])
}
