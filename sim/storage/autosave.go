package storage

import (
	"cmp"
	"slices"
	"time"

	"selforg/internal/i18n"
	"selforg/sim/document"
)

const minAutosaveInterval = 3 * time.Second

// errNoStateDirectory is the write error of a host that persists nothing.
const errNoStateDirectory = i18n.Error("there is no writable folder for this program's settings")

// documentVersion is equal for two states of a document only if they give the same file.
type documentVersion struct {
	revision document.Revision
	step     int
}

func getVersion(doc *document.Document) documentVersion {
	return documentVersion{doc.GetRevision(), doc.GetPosition().Step}
}

// autosaveEntry associates a document with its recovery file.
type autosaveEntry struct {
	document       *document.Document
	path           string
	hasFile        bool
	writtenVersion documentVersion // valid if hasFile
}

// isStale reports whether the file must be written, or removed because the document is no longer modified.
func (e *autosaveEntry) isStale() bool {
	if e.document.IsModified() {
		return !e.hasFile || e.writtenVersion != getVersion(e.document)
	}
	return e.hasFile
}

type autosaveState struct {
	entries       []*autosaveEntry
	nextWriteTime time.Duration
	nextPollTime  time.Duration
	pendingBatch  chan autosaveBatch // not nil while a batch runs in the background
	hasFailed     bool               // the last batch had a write error
}

// autosaveBatch holds one update per stale entry. Only one batch runs at a time, so a removal never precedes an earlier write.
type autosaveBatch struct {
	updates  []autosaveUpdate
	duration time.Duration
}

type autosaveUpdate struct {
	entry     *autosaveEntry
	version   documentVersion
	isRemoval bool
	apply     func() error // accesses neither the entry nor its document
	err       error
}

// AttachRecoveryFile makes the file at path, which ClaimRecoveryFile has claimed, the recovery file of doc, which was read from it.
func (s *Store) AttachRecoveryFile(doc *document.Document, path string) {
	s.autosave.entries = append(s.autosave.entries, &autosaveEntry{
		document: doc, path: path, hasFile: true, writtenVersion: getVersion(doc),
	})
}

func (s *Store) findEntry(doc *document.Document) *autosaveEntry {
	for _, entry := range s.autosave.entries {
		if entry.document == doc {
			return entry
		}
	}
	return nil
}

// IsRecoverable reports whether the recovery file of doc holds all its edits. The step in the file may be an earlier one.
func (s *Store) IsRecoverable(doc *document.Document) bool {
	entry := s.findEntry(doc)
	return entry != nil && entry.hasFile && entry.writtenVersion.revision == doc.GetRevision()
}

// IsAutosavePending reports whether, as of the last RunAutosave, a recovery file remains to be written or removed.
func (s *Store) IsAutosavePending() bool {
	return s.autosave.pendingBatch != nil || s.IsPersistent() && slices.ContainsFunc(s.autosave.entries, (*autosaveEntry).isStale)
}

// RunAutosave must be called in every frame, with the time since launch. In the background it writes the recovery file of each
// modified document and removes that of each unmodified one, at most every 3 s or every 10 write durations, whichever is longer.
// A closed document keeps its file if it is modified. A failed write is repeated; of consecutive errors only the first is returned.
func (s *Store) RunAutosave(openDocuments []*document.Document, elapsedTime time.Duration) (err error) {
	state := &s.autosave
	select {
	case batch := <-state.pendingBatch:
		writeErr := batch.recordResults()
		if !state.hasFailed {
			err = writeErr
		}
		state.pendingBatch, state.hasFailed = nil, writeErr != nil
		state.nextWriteTime = elapsedTime + max(minAutosaveInterval, 10*batch.duration)
	default:
	}
	if state.pendingBatch != nil {
		return nil
	}
	if elapsedTime >= state.nextPollTime {
		state.nextPollTime = elapsedTime + minAutosaveInterval
		_ = s.savePreferences() // an unwritable directory is reported by the first recovery file
		s.detectMissingFiles()
	}
	s.updateEntries(openDocuments)
	if elapsedTime < state.nextWriteTime {
		return err
	}
	if batch := s.createBatch(); len(batch.updates) > 0 {
		result := make(chan autosaveBatch, 1)
		state.pendingBatch = result
		s.host.StartTask(func() {
			batch.applyUpdates()
			result <- batch
		})
	}
	return err
}

// FlushAutosave waits for a pending batch, brings every recovery file up to date, and returns the first write error.
func (s *Store) FlushAutosave(openDocuments []*document.Document) error {
	if state := &s.autosave; state.pendingBatch != nil {
		pendingBatch := <-state.pendingBatch
		_ = pendingBatch.recordResults() // a failed write is repeated below
		state.pendingBatch = nil
	}
	s.detectMissingFiles()
	s.updateEntries(openDocuments)
	batch := s.createBatch()
	batch.applyUpdates()
	return batch.recordResults()
}

// detectMissingFiles makes the entries stale whose files another window has claimed or discarded.
func (s *Store) detectMissingFiles() {
	for _, entry := range s.autosave.entries {
		entry.hasFile = entry.hasFile && s.host.PathExists(entry.path)
	}
}

// updateEntries adds an entry for each modified open document, and drops those of closed documents once they are up to date.
func (s *Store) updateEntries(openDocuments []*document.Document) {
	s.autosave.entries = slices.DeleteFunc(s.autosave.entries, func(e *autosaveEntry) bool {
		return !e.isStale() && !slices.Contains(openDocuments, e.document)
	})
	for _, doc := range openDocuments {
		if doc.IsModified() && s.findEntry(doc) == nil {
			s.autosave.entries = append(s.autosave.entries, &autosaveEntry{document: doc, path: s.generateRecoveryPath()})
		}
	}
}

// createBatch takes a snapshot of each document whose entry is stale.
func (s *Store) createBatch() (batch autosaveBatch) {
	for _, entry := range s.autosave.entries {
		if !entry.isStale() {
			continue
		}
		doc, path := entry.document, entry.path
		update := autosaveUpdate{entry: entry, version: getVersion(doc), isRemoval: !doc.IsModified()}
		switch {
		case !s.IsPersistent():
			update.apply = func() error { return errNoStateDirectory }
		case update.isRemoval:
			update.apply = func() error { return removeIfExists(s.host, path) }
		default:
			file, documentPath := doc.ToFile(), doc.Path
			update.apply = func() error { return writeRecoveryFile(s.host, path, file, documentPath) }
		}
		batch.updates = append(batch.updates, update)
	}
	return batch
}

func (b *autosaveBatch) applyUpdates() {
	startTime := time.Now()
	for i := range b.updates {
		b.updates[i].err = b.updates[i].apply()
	}
	b.duration = time.Since(startTime)
}

// recordResults updates the entries, and returns the first write error. A failed removal loses nothing, and is only repeated.
func (b *autosaveBatch) recordResults() (err error) {
	for _, update := range b.updates {
		if update.err == nil {
			update.entry.hasFile, update.entry.writtenVersion = !update.isRemoval, update.version
		} else if !update.isRemoval {
			err = cmp.Or(err, update.err)
		}
	}
	return err
}
