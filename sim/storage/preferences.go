package storage

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"selforg/internal/experiment"
	"selforg/sim/host"
	"selforg/sim/record"
)

const (
	preferencesFileName = "preferences.toml"
	maxRecentPathCount  = 6
)

// Preferences are the user's choices that persist between launches. The TOML keys are a released format.
type Preferences struct {
	ThemeName           string   `toml:"Theme"`
	Language            string   `toml:"Language"`
	WindowWidth         int      `toml:"Width"`  // in points
	WindowHeight        int      `toml:"Height"` // in points
	LastDirectory       string   `toml:"Folder"` // directory of the file last opened or saved
	RecentPaths         []string `toml:"Recent"` // experiment files, newest first
	HasShownStartupHint bool     `toml:"Greeted"`
	// AnnouncedRecoveryTime is the modification time, in Unix milliseconds, of the newest recovery file that a launch has offered.
	AnnouncedRecoveryTime int64 `toml:"Announced,omitempty"`

	ExportFormat  record.Format  `toml:"Format"`
	ExportOptions record.Options `toml:"Export"`
}

func newDefaultPreferences() Preferences {
	return Preferences{ExportFormat: record.GIF, ExportOptions: record.NewDefaultOptions()}
}

// loadPreferences keeps the defaults if the file is missing or corrupt.
func (s *Store) loadPreferences() {
	s.storedPreferences, _ = s.host.ReadFile(s.getPath(preferencesFileName))
	if toml.Unmarshal(s.storedPreferences, &s.Preferences) != nil {
		s.Preferences = newDefaultPreferences()
	}
}

// savePreferences writes the file only if its content has changed.
func (s *Store) savePreferences() error {
	content, err := toml.Marshal(s.Preferences)
	if err != nil || !s.IsPersistent() || bytes.Equal(content, s.storedPreferences) {
		return err
	}
	s.storedPreferences = content
	return host.WriteBytes(s.host, s.getPath(preferencesFileName), content)
}

// RecordFileUse sets LastDirectory from the absolute path of a file that the user opened or saved.
// An experiment file also moves to the front of RecentPaths.
func (s *Store) RecordFileUse(path string) {
	path = filepath.Clean(path)
	s.LastDirectory = filepath.Dir(path)
	if filepath.Ext(path) == experiment.FileExtension {
		otherPaths := slices.DeleteFunc(s.RecentPaths, func(recentPath string) bool { return recentPath == path })
		s.RecentPaths = append([]string{path}, otherPaths[:min(len(otherPaths), maxRecentPathCount-1)]...)
	}
}

// GetWorkingDirectory returns LastDirectory if it still exists, and otherwise the host's default directory.
func (s *Store) GetWorkingDirectory() string {
	if host.IsDirectory(s.host, s.LastDirectory) {
		return s.LastDirectory
	}
	return s.host.GetDirectories().Default
}
