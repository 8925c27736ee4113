// Package hosttest provides an in-memory host.Host, and the conformance test that every host must pass.
package hosttest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"testing/fstest"
	"time"

	"selforg/sim/host"
	"selforg/sim/record"
)

// MemoryHost is a host.Host whose files are in memory. Its fields must not change while a task is running.
type MemoryHost struct {
	Directories host.Directories
	// IsSynchronous makes StartTask call the task before it returns, instead of in a goroutine.
	IsSynchronous bool
	// WriteErr, if not nil, is returned by every write.
	WriteErr error
	// Drives is the result of ListDrives.
	Drives []string

	clipboardText string
	mutex         sync.Mutex
	files         fstest.MapFS
	writeCount    int64 // serves as the clock for modification times
}

// NewMemoryHost returns a host with empty default and state directories.
func NewMemoryHost() *MemoryHost {
	homeDirectory := filepath.FromSlash("/home")
	directories := host.Directories{
		Home: homeDirectory, Default: filepath.Join(homeDirectory, "documents"), State: filepath.Join(homeDirectory, ".config"),
	}
	return &MemoryHost{Directories: directories, files: fstest.MapFS{
		convertToKey(directories.Default): {Mode: fs.ModeDir},
		convertToKey(directories.State):   {Mode: fs.ModeDir},
	}}
}

// convertToKey converts an absolute path to the unrooted form that fstest.MapFS requires. The empty path stays invalid.
func convertToKey(path string) string {
	if path == "" {
		return ""
	}
	return cmp.Or(strings.TrimPrefix(filepath.ToSlash(filepath.Clean(path)), "/"), ".")
}

// GetDirectories implements host.FileSystem.
func (h *MemoryHost) GetDirectories() host.Directories { return h.Directories }

// ListDrives implements host.FileSystem.
func (h *MemoryHost) ListDrives() []string { return h.Drives }

// ReadClipboardText implements host.Clipboard.
func (h *MemoryHost) ReadClipboardText() (string, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.clipboardText, nil
}

// WriteClipboardText implements host.Clipboard.
func (h *MemoryHost) WriteClipboardText(text string) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.WriteErr == nil {
		h.clipboardText = text
	}
	return h.WriteErr
}

// ReadFile implements host.FileSystem.
func (h *MemoryHost) ReadFile(path string) ([]byte, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.files.ReadFile(convertToKey(path))
}

// WriteFile implements host.FileSystem.
func (h *MemoryHost) WriteFile(path string, writeContent func(io.Writer) error) error {
	if !host.IsDirectory(h, filepath.Dir(path)) {
		return fmt.Errorf("cannot write %s: %w", path, fs.ErrNotExist)
	}
	var content bytes.Buffer
	if err := writeContent(&content); err != nil {
		return err
	}
	return h.storeFile(path, content.Bytes())
}

func (h *MemoryHost) storeFile(path string, content []byte) error {
	if h.WriteErr != nil {
		return h.WriteErr
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.writeCount++
	h.files[convertToKey(path)] = &fstest.MapFile{Data: content, ModTime: time.Unix(h.writeCount, 0)}
	return nil
}

// RenameFile implements host.FileSystem.
func (h *MemoryHost) RenameFile(oldPath, newPath string) error {
	if h.WriteErr != nil {
		return h.WriteErr
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	file := h.files[convertToKey(oldPath)]
	if file == nil {
		return &fs.PathError{Op: "rename", Path: oldPath, Err: fs.ErrNotExist}
	}
	delete(h.files, convertToKey(oldPath))
	h.files[convertToKey(newPath)] = file
	return nil
}

// RemoveFile implements host.FileSystem.
func (h *MemoryHost) RemoveFile(path string) error {
	if h.WriteErr != nil {
		return h.WriteErr
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.files[convertToKey(path)] == nil {
		return &fs.PathError{Op: "remove", Path: path, Err: fs.ErrNotExist}
	}
	delete(h.files, convertToKey(path))
	return nil
}

// ReadDirectory implements host.FileSystem.
func (h *MemoryHost) ReadDirectory(path string) ([]fs.DirEntry, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.files.ReadDir(convertToKey(path))
}

// GetFileInfo implements host.FileSystem.
func (h *MemoryHost) GetFileInfo(path string) (fs.FileInfo, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.files.Stat(convertToKey(path))
}

// PathExists implements host.FileSystem.
func (h *MemoryHost) PathExists(path string) bool {
	_, err := h.GetFileInfo(path)
	return err == nil
}

// StartTask implements host.Scheduler.
func (h *MemoryHost) StartTask(task func()) {
	if h.IsSynchronous {
		task()
	} else {
		go task()
	}
}

// YieldTask implements host.Scheduler.
func (h *MemoryHost) YieldTask() {}

// CanEncodeMP4 implements host.Host. It returns false.
func (h *MemoryHost) CanEncodeMP4() bool { return false }

// WriteRecording implements host.Host.
func (h *MemoryHost) WriteRecording(ctx context.Context, recording *record.Recording, path string, useUnusedPath bool) (string, error) {
	if useUnusedPath {
		path = host.FindUnusedPath(h, path)
	}
	if recording.GetFormat() != record.FrameSequence {
		return path, h.WriteFile(path, func(w io.Writer) error { return recording.WriteContent(ctx, w) })
	}
	var frames sync.Map // PNG content by path
	err := recording.WriteFrameSequence(ctx, func(frameIndex int, content []byte) error {
		frames.Store(record.FormatFramePath(path, frameIndex), content)
		return nil
	})
	for framePath, content := range frames.Range {
		if err == nil {
			err = h.storeFile(framePath.(string), content.([]byte))
		}
	}
	return path, err
}
