//go:build !windows

package window

import "io/fs"

func (desktopHost) ListDrives() []string { return nil }

func isProtectedEntry(fs.DirEntry) bool { return false }

// IsStderrClosed reports whether the process has no standard error, which happens only on Windows.
func IsStderrClosed() bool { return false }

// ShowErrorDialog does nothing, because IsStderrClosed is false.
func ShowErrorDialog(string) {}
