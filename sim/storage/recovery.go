package storage

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/sim/host"
)

// Several windows can share the state directory without a lock, because no two documents ever write to the same name. A window
// renames a recovery file before it reads it, and a window whose file has disappeared writes it again.

const (
	recoveryFilePrefix = "unsaved-"
	// sourceComment starts the first line of a recovery file whose document has a path. The quoted path follows.
	sourceComment = "# Unsaved changes to "
)

// releasedAutosaveNames are the two autosave files of the first release.
var releasedAutosaveNames = []string{"autosave.toml", "previous.toml"}

// RecoveryFile is an experiment file in the state directory that holds a modified document.
type RecoveryFile struct {
	Path    string
	ModTime time.Time
}

func (s *Store) generateRecoveryPath() string {
	return s.getPath(recoveryFilePrefix + strings.ToLower(rand.Text()[:16]) + experiment.FileExtension)
}

// importReleasedAutosaves renames the files of the first release, which would overwrite them if it were launched again.
func (s *Store) importReleasedAutosaves() {
	for _, fileName := range releasedAutosaveNames {
		s.ClaimRecoveryFile(s.getPath(fileName))
	}
}

// ListRecoveryFiles returns the recovery files that belong to no open document of this window, newest first.
func (s *Store) ListRecoveryFiles() (files []RecoveryFile) {
	if !s.IsPersistent() {
		return nil
	}
	entries, _ := s.host.ReadDirectory(s.directory) // an inaccessible directory is reported by the first write
	for _, entry := range entries {
		name, path := entry.Name(), s.getPath(entry.Name())
		isRecoveryName := strings.HasPrefix(name, recoveryFilePrefix) && filepath.Ext(name) == experiment.FileExtension ||
			slices.Contains(releasedAutosaveNames, name)
		if !isRecoveryName || slices.ContainsFunc(s.autosave.entries, func(e *autosaveEntry) bool { return e.path == path }) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			files = append(files, RecoveryFile{path, info.ModTime()})
		}
	}
	slices.SortStableFunc(files, func(a, b RecoveryFile) int { return b.ModTime.Compare(a.ModTime) })
	return files
}

// ClaimRecoveryFile moves the file at path to a name that no other window writes to, and returns the new path. If the file cannot
// be moved, it returns path and false: the file may then be read, but not passed to AttachRecoveryFile.
func (s *Store) ClaimRecoveryFile(path string) (currentPath string, isClaimed bool) {
	claimedPath := s.generateRecoveryPath()
	if s.host.RenameFile(path, claimedPath) != nil {
		return path, false
	}
	return claimedPath, true
}

// DiscardRecoveryFile deletes file, unless another window has written it since it was listed.
func (s *Store) DiscardRecoveryFile(file RecoveryFile) error {
	if info, err := s.host.GetFileInfo(file.Path); err == nil && !info.ModTime().Equal(file.ModTime) {
		return i18n.Error("another window has just changed this experiment, so it was kept")
	}
	return removeIfExists(s.host, file.Path)
}

func removeIfExists(files host.FileSystem, path string) error {
	if err := files.RemoveFile(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// writeRecoveryFile writes file to path, and records documentPath in it unless that is "".
func writeRecoveryFile(files host.FileSystem, path string, file experiment.File, documentPath string) error {
	return files.WriteFile(path, func(w io.Writer) error {
		if documentPath != "" {
			if _, err := fmt.Fprintf(w, "%s%q\n", sourceComment, documentPath); err != nil {
				return err
			}
		}
		return file.Write(w)
	})
}

// ReadRecoveryFile parses the recovery file at path. The documentPath is the file that its document was opened from or saved to,
// or "". It may be called in the background.
func ReadRecoveryFile(files host.FileSystem, path string, findScene experiment.SceneLookup) (
	file experiment.File, documentPath string, err error,
) {
	content, err := files.ReadFile(path)
	if err != nil {
		return file, "", err
	}
	firstLine, _, _ := bytes.Cut(content, []byte("\n"))
	if quotedPath, ok := strings.CutPrefix(string(firstLine), sourceComment); ok {
		documentPath, _ = strconv.Unquote(quotedPath)
	}
	file, err = experiment.ParseFile(path, content, findScene)
	return file, documentPath, err
}
