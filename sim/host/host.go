// Package host defines what the application needs from the platform that it runs on: files, the clipboard and background tasks.
// Package window implements it for the desktop, and package hosttest in memory.
package host

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"selforg/internal/atomicfile"
	"selforg/sim/record"
)

// Host is a platform. All methods are safe for concurrent use.
type Host interface {
	FileSystem
	Scheduler
	Clipboard

	// WriteRecording encodes recording to path, and returns the path written. If useUnusedPath is true, it replaces no file but
	// writes to FindUnusedPath(path). After an error or a cancellation of ctx, no file has changed.
	WriteRecording(ctx context.Context, recording *record.Recording, path string, useUnusedPath bool) (string, error)
	// CanEncodeMP4 reports whether WriteRecording supports record.MP4.
	CanEncodeMP4() bool
}

// FileSystem holds the user's files and the application's state. Paths are absolute, in the syntax of package filepath.
type FileSystem interface {
	GetDirectories() Directories
	// ListDrives returns the root directory of each drive, such as C:\. It returns nil if all files are below one root.
	ListDrives() []string
	// ReadFile returns the content of the file at path. It may reject a file that is too large.
	ReadFile(path string) ([]byte, error)
	// WriteFile atomically creates or replaces the file at path, in an existing directory. On error the file is unchanged.
	WriteFile(path string, writeContent func(io.Writer) error) error
	// RenameFile moves a file, replacing any file at newPath.
	RenameFile(oldPath, newPath string) error
	// RemoveFile deletes the file at path. The error matches fs.ErrNotExist if there is none.
	RemoveFile(path string) error
	// ReadDirectory returns the entries of the directory at path, sorted by name.
	ReadDirectory(path string) ([]fs.DirEntry, error)
	// GetFileInfo describes the file or directory at path, following symbolic links.
	GetFileInfo(path string) (fs.FileInfo, error)
	// PathExists reports whether there is a directory entry at path, even a dangling symbolic link.
	PathExists(path string) bool
}

// Directories are the well-known directories of a FileSystem.
type Directories struct {
	State   string // holds the preferences and recovery files; "" if the host cannot persist them
	Home    string // "" if the user has none
	Default string // where the file picker starts until the user has opened or saved a file
}

// Scheduler runs long tasks outside the frame loop.
type Scheduler interface {
	// StartTask arranges for task to be called once, and should return without waiting for it.
	StartTask(task func())
	// YieldTask is called periodically by a running task, so that a single-threaded host can draw a frame.
	YieldTask()
}

// Clipboard exchanges text with other programs.
type Clipboard interface {
	// ReadClipboardText returns the text on the clipboard, or "" if it holds none.
	ReadClipboardText() (string, error)
	WriteClipboardText(text string) error
}

// IsDirectory reports whether path is a directory or a symbolic link to one.
func IsDirectory(files FileSystem, path string) bool {
	info, err := files.GetFileInfo(path)
	return err == nil && info.IsDir()
}

// IsSameFile reports whether two paths name one existing file, also through links and case-insensitive names.
func IsSameFile(files FileSystem, firstPath, secondPath string) bool {
	firstInfo, firstErr := files.GetFileInfo(firstPath)
	secondInfo, secondErr := files.GetFileInfo(secondPath)
	// os.SameFile accesses no file, and is false for the file information of any other host.
	return firstErr == nil && secondErr == nil &&
		(filepath.Clean(firstPath) == filepath.Clean(secondPath) || os.SameFile(firstInfo, secondInfo))
}

// FindUnusedPath returns the first of path, name-2.ext, name-3.ext, … that does not exist in files.
func FindUnusedPath(files FileSystem, path string) string {
	return atomicfile.FindUnusedPathFunc(path, files.PathExists)
}

// WriteBytes atomically creates or replaces the file at path with content.
func WriteBytes(files FileSystem, path string, content []byte) error {
	return files.WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
