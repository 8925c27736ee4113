// Package storage persists the preferences and the recovery files in the host's state directory.
package storage

import (
	"errors"
	"path/filepath"

	"selforg/sim/document"
	"selforg/sim/host"
)

// Store holds the preferences and writes them and the recovery files periodically. Only the frame loop may use it.
type Store struct {
	Preferences

	host              host.Host
	directory         string // the state directory, or "" if nothing is persisted
	storedPreferences []byte // content of the preferences file
	autosave          autosaveState
}

// OpenStore loads the preferences, and imports the autosave files of the first release as recovery files.
func OpenStore(h host.Host) *Store {
	s := &Store{host: h, directory: h.GetDirectories().State, Preferences: newDefaultPreferences()}
	if s.IsPersistent() {
		s.loadPreferences()
		s.importReleasedAutosaves()
	}
	return s
}

// IsPersistent reports whether the host has a state directory.
func (s *Store) IsPersistent() bool { return s.directory != "" }

func (s *Store) getPath(fileName string) string { return filepath.Join(s.directory, fileName) }

// Close calls FlushAutosave and writes the preferences.
func (s *Store) Close(openDocuments []*document.Document) error {
	return errors.Join(s.FlushAutosave(openDocuments), s.savePreferences())
}
