package window

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"selforg/internal/atomicfile"
	"selforg/sim/host"
	"selforg/sim/record"
)

// desktopHost implements host.Host with the operating system's files, goroutines and ffmpeg.
type desktopHost struct{ directories host.Directories }

// NewDesktopHost returns the host of a desktop window, and creates its state directory. It needs no display.
func NewDesktopHost() host.Host {
	homeDirectory, _ := os.UserHomeDir()
	defaultDirectory, err := os.Getwd()
	if err != nil || defaultDirectory == filepath.Dir(defaultDirectory) { // desktop launchers start programs in the root directory
		defaultDirectory = homeDirectory
	}
	return desktopHost{host.Directories{State: createStateDirectory(), Home: homeDirectory, Default: defaultDirectory}}
}

// createStateDirectory returns "" if the user has no configuration directory, or it is not writable.
func createStateDirectory() string {
	configDirectory, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	stateDirectory := filepath.Join(configDirectory, "selforg")
	if os.MkdirAll(stateDirectory, 0o700) != nil {
		return ""
	}
	return stateDirectory
}

func (h desktopHost) GetDirectories() host.Directories           { return h.directories }
func (desktopHost) ReadFile(path string) ([]byte, error)         { return atomicfile.ReadFile(path) }
func (desktopHost) RenameFile(oldPath, newPath string) error     { return os.Rename(oldPath, newPath) }
func (desktopHost) GetFileInfo(path string) (fs.FileInfo, error) { return os.Stat(path) }
func (desktopHost) PathExists(path string) bool                  { return atomicfile.PathExists(path) }
func (desktopHost) CanEncodeMP4() bool                           { return record.HasFFmpeg() }
func (desktopHost) StartTask(task func())                        { go task() }

// ReadDirectory omits the entries that the system's own file manager hides as protected.
func (desktopHost) ReadDirectory(path string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(path)
	return slices.DeleteFunc(entries, isProtectedEntry), err
}

func (desktopHost) RemoveFile(path string) error { return os.Remove(path) }

// YieldTask does nothing, because goroutines are preempted.
func (desktopHost) YieldTask() {}

func (desktopHost) WriteFile(path string, writeContent func(io.Writer) error) error {
	return atomicfile.WriteFile(path, writeContent)
}

func (desktopHost) WriteRecording(ctx context.Context, recording *record.Recording, path string, useUnusedPath bool) (string, error) {
	if useUnusedPath {
		return recording.WriteUniqueFile(ctx, path)
	}
	return path, recording.WriteOutput(ctx, path)
}

// formatDriveRoots converts the result of Windows' GetLogicalDrives, in which bit 0 is drive A, to root directories.
func formatDriveRoots(driveMask uint32) (roots []string) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		if driveMask&(1<<(letter-'A')) != 0 {
			roots = append(roots, string(letter)+`:\`)
		}
	}
	return roots
}
