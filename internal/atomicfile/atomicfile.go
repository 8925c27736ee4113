// Package atomicfile writes files atomically, by writing a temporary file and renaming it.
package atomicfile

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"selforg/internal/i18n"
)

// TempFile is a temporary file in the directory of its destination. The destination is unchanged until CommitFile.
type TempFile struct {
	Path string // absolute path of the temporary file

	displayPath, destination string
}

// NewTempFile creates an empty temporary file for the destination path, and removes stale ones from its directory. If path is a
// symbolic link, the destination is its target. The caller must always call DiscardFile.
func NewTempFile(path string) (*TempFile, error) {
	f := &TempFile{displayPath: path}
	var err error
	f.destination, err = resolveDestination(path)
	if err != nil {
		return nil, f.WrapError(err)
	}
	mode := fs.FileMode(0o666)
	info, err := os.Stat(f.destination)
	if err == nil && !info.Mode().IsRegular() {
		return nil, f.WrapError(i18n.Error("it is a folder or a device, not a file"))
	} else if err == nil {
		mode = info.Mode().Perm()
		if mode&0o200 == 0 {
			return nil, f.WrapError(i18n.Error("it is read-only"))
		}
	}
	directory := filepath.Dir(f.destination)
	removeStaleFilesOnce(directory)
	f.Path, err = filepath.Abs(filepath.Join(directory, formatTempName(getHostID(), os.Getpid())))
	if err != nil {
		return nil, f.WrapError(err)
	}
	file, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, f.WrapError(err)
	}
	return f, f.WrapError(file.Close())
}

// resolveDestination returns path without symbolic links. Unlike with filepath.EvalSymlinks, the final target need not exist.
func resolveDestination(path string) (string, error) {
	const maxLinkCount = 40
	for range maxLinkCount {
		directory, name := filepath.Split(path) // filepath.Dir would remove "link/.." lexically
		resolvedDirectory, err := filepath.EvalSymlinks(directory + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", i18n.Errorf("there is no folder %s", filepath.Dir(path))
		} else if err != nil { // EvalSymlinks fails on some writable Windows volumes; opening the file reports a real error
			resolvedDirectory = directory
		}
		path = filepath.Join(resolvedDirectory, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // path is not a link
		}
		path = target
		if !filepath.IsAbs(target) {
			path = resolvedDirectory + string(filepath.Separator) + target
		}
	}
	return "", i18n.Error("its symbolic links form a loop")
}

// WriteContent calls writeContent with a buffered writer for the file, then flushes and syncs it.
func (f *TempFile) WriteContent(writeContent func(io.Writer) error) error {
	file, err := os.OpenFile(f.Path, os.O_WRONLY, 0)
	if err != nil {
		return f.WrapError(err)
	}
	buffer := bufio.NewWriterSize(file, 1<<16)
	err = writeContent(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return f.WrapError(err)
	}
	return err
}

// SyncFile flushes content that another process wrote to Path.
func (f *TempFile) SyncFile() error { return f.WriteContent(func(io.Writer) error { return nil }) }

// CommitFile renames the temporary file to its destination.
func (f *TempFile) CommitFile() error {
	return f.WrapError(explainRenameError(runtime.GOOS, os.Rename(f.Path, f.destination)))
}

// explainRenameError adds the remedy to the errors with which Windows refuses to replace a file that another process has open.
func explainRenameError(goos string, err error) error {
	const accessDenied, sharingViolation, lockViolation = 5, 32, 33
	errno, _ := errors.AsType[syscall.Errno](err)
	if goos == "windows" && (errno == accessDenied || errno == sharingViolation || errno == lockViolation) {
		return i18n.Errorf("it seems to be in use (%w): close it in Excel or any other program, or choose another name", errno)
	}
	return err
}

// uniqueNameMutex prevents two commits from selecting the same unused path.
var uniqueNameMutex sync.Mutex

// CommitWithUniqueName renames the file to FindUnusedPath(path) and returns that path. The path must be in the same directory.
func (f *TempFile) CommitWithUniqueName(path string) (string, error) {
	uniqueNameMutex.Lock()
	defer uniqueNameMutex.Unlock()
	f.destination = FindUnusedPath(path)
	return f.destination, f.CommitFile()
}

// DiscardFile removes the temporary file. It has no effect after a commit.
func (f *TempFile) DiscardFile() { _ = os.Remove(f.Path) }

// WrapError wraps err in a message that names the destination instead of the temporary file. It returns nil for nil.
func (f *TempFile) WrapError(err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	} else if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkError.Err
	}
	return i18n.Errorf("cannot write %s: %w", f.displayPath, err)
}

// WriteFile atomically creates or replaces the file at path. On error, the file is unchanged.
func WriteFile(path string, writeContent func(io.Writer) error) error {
	tempFile, err := NewTempFile(path)
	if err != nil {
		return err
	}
	defer tempFile.DiscardFile()
	if err := tempFile.WriteContent(writeContent); err != nil {
		return err
	}
	return tempFile.CommitFile()
}

// PathExists reports whether a directory entry exists at path.
func PathExists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// FindUnusedPath returns the first of path, name-2.ext, name-3.ext, … that does not exist.
func FindUnusedPath(path string) string { return FindUnusedPathFunc(path, PathExists) }

// FindUnusedPathFunc is FindUnusedPath for another file system, in which pathExists tests a path.
func FindUnusedPathFunc(path string, pathExists func(string) bool) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	for n := 2; pathExists(path); n++ {
		path = stem + "-" + strconv.Itoa(n) + extension
	}
	return path
}
