package window

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

func (desktopHost) ListDrives() []string {
	driveMask, _ := windows.GetLogicalDrives() // 0 on error
	return formatDriveRoots(driveMask)
}

// isProtectedEntry reports whether entry is both hidden and a system file, like the unreadable junction "My Documents".
func isProtectedEntry(entry fs.DirEntry) bool {
	const protectedAttributes = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM
	info, err := entry.Info()
	if err != nil {
		return false
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&protectedAttributes == protectedAttributes
}

// IsStderrClosed reports whether the process has no standard error. Ebiten closes the console that a double-click has opened.
func IsStderrClosed() bool {
	fileType, _ := windows.GetFileType(windows.Stderr)
	return fileType == windows.FILE_TYPE_UNKNOWN
}

// ShowErrorDialog shows message in a message box, and waits until it is closed. It does not need Ebiten's window.
func ShowErrorDialog(message string) {
	text, err := windows.UTF16PtrFromString(message)
	if err == nil {
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Selforg"), windows.MB_OK|windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	}
}
